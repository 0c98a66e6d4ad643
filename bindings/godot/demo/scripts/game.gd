class_name Game
extends Node2D
## The root of the level: the goal, the difficulty, and how the heist ends.

enum Outcome { PLAYING, WON, LOST }

const TILE: float = 64.0
const GROUP: StringName = &"game"
const SAVED: Array[StringName] = [&"outcome", &"difficulty", &"seconds", &"was_seen"]
const RECORD_ARGUMENT: String = "--record="
## The factor on everybody's sight and speed at each difficulty.
const DIFFICULTIES: Dictionary[String, float] = {"easy": 0.8, "normal": 1.0, "hard": 1.2}

@export var world: WatchkeepWorld
@export var player: Player
@export var missiles: Missiles
@export var noises: Noises
@export var timeline: Timeline
@export var cat: WatchkeepAgent

var outcome := Outcome.PLAYING
var difficulty := "normal"
var seconds := 0.0
var was_seen := false


## The game that a node is part of.
static func of(node: Node) -> Game:
	return node.get_tree().get_first_node_in_group(GROUP)


func _enter_tree() -> void:
	add_to_group(GROUP)
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with(RECORD_ARGUMENT):
			world.recording_path = argument.trim_prefix(RECORD_ARGUMENT)
			world.recording = true


func _physics_process(delta: float) -> void:
	seconds += delta
	was_seen = was_seen or is_thief_seen()
	if player.health <= 0:
		outcome = Outcome.LOST


func set_difficulty(level: String) -> void:
	difficulty = level
	for agent in world.get_agents():
		if agent != cat:
			agent.sight_scale = DIFFICULTIES[level]
			agent.speed_scale = DIFFICULTIES[level]


func is_thief_seen() -> bool:
	return world.get_agents().any(
		func(agent: WatchkeepAgent) -> bool:
			return agent.enabled and agent.sees_target() and agent.get_suspicion() >= 1.0
	)


func is_thief_hunted() -> bool:
	return world.get_agents().any(
		func(agent: WatchkeepAgent) -> bool:
			return agent.enabled and agent.get_role() in ["chase", "search", "cut_off"]
	)


func is_on_alert() -> bool:
	return world.get_signal_value("alert") > 0.0
