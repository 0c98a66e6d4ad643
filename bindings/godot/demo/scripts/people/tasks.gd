class_name Tasks
extends Node
## Carries out the tasks that an agent's behaviour starts. Each takes some time, and then acts.
##
## The time is counted here, and not awaited, so that it can be saved and rewound.

const SAVED: Array[StringName] = [&"elapsed"]
const SECONDS: Dictionary[String, float] = {
	"shoot": 0.6,
	"reload": 2.2,
	"bite": 0.35,
	"smash": 0.5,
	"wake": 2.0,
	"relight": 1.5,
	"pocket": 3.5,
	"talk": 9.0,
	"stir": 6.0,
}
const STRIKE_RANGE: Dictionary[String, float] = {"bite": 1.3 * Game.TILE, "smash": 2.0 * Game.TILE}

@export var agent: WatchkeepAgent

var elapsed := 0.0

@onready var _game := Game.of(self)


func _ready() -> void:
	agent.task_started.connect(_on_task_started)


func _physics_process(delta: float) -> void:
	var task := agent.get_task()
	if task == null:
		return
	elapsed += delta
	if get_progress() >= 1.0:
		_act(task)
		task.finish()


## The name of the running task, or an empty string.
func get_current() -> String:
	var task := agent.get_task()
	return "" if task == null else task.name


func get_progress() -> float:
	return elapsed / SECONDS.get(get_current(), 1.0)


func _on_task_started(task: WatchkeepTask) -> void:
	if not task.is_resumed:
		elapsed = 0.0


func _act(task: WatchkeepTask) -> void:
	match task.name:
		"shoot":
			if agent.get_target_position().is_finite():
				_game.missiles.shoot(agent.global_position, agent.get_target_position())
		"bite", "smash":
			var way := _game.player.global_position - agent.global_position
			if way.length() < STRIKE_RANGE[task.name] and not _game.player.is_hiding():
				_game.player.hurt(way.normalized())
		"wake":
			if task.target_body is Npc:
				(task.target_body as Npc).wake()
		"relight":
			(task.spot.get_parent() as Lamp).set_lit(true)
