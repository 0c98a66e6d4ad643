extends Label
## Shows what an agent says when it enters a state or starts a task.

const SECONDS: float = 2.0
const GOSSIP: Array[String] = [
	"The ruby's upstairs, you know.",
	"That keeper can't fit through a door.",
	"He comes when the bedroom bell rings.",
	"Nobody looks twice at a servant.",
	"The captain does.",
	"Who feeds the baron's cat?",
]

@export var agent: WatchkeepAgent
## The line for each state or task.
@export var lines: Dictionary[String, String] = {}

var _seconds_left := 0.0

@onready var _game := Game.of(self)


func _ready() -> void:
	agent.state_changed.connect(func(_from: String, to: String) -> void: _say(to))
	agent.task_started.connect(func(task: WatchkeepTask) -> void: _say(task.name))
	agent.hiding_place_opened.connect(_say.bind("open_locker").unbind(2))
	_game.world.restored.connect(func() -> void: _seconds_left = 0.0)


func _process(delta: float) -> void:
	_seconds_left -= delta
	_gossip()
	visible = _seconds_left > 0.0 and agent.enabled and not get_tree().paused
	reset_size()
	position.x = -size.x / 2.0


func _say(cue: String) -> void:
	if cue in lines:
		text = lines[cue]
		_seconds_left = SECONDS


## The two who talk take turns, by which of them stands on the left.
func _gossip() -> void:
	var task := agent.get_task()
	if task == null or task.name != "talk":
		return
	var turn := int(_game.seconds / SECONDS)
	if turn % 2 == int(agent.get_facing().x < 0.0):
		text = GOSSIP[turn % GOSSIP.size()]
		_seconds_left = 0.1
