extends Usable
## Sends an agent to a mark, as a cutscene would, and then hands him back to his behaviour.

const SAVED: Array[StringName] = [&"seconds_left"]

@export var agent: WatchkeepAgent
@export var mark: Marker2D
@export var seconds := 18.0

var seconds_left := 0.0

@onready var _sprite: Sprite2D = $Sprite


func _physics_process(delta: float) -> void:
	if seconds_left > 0.0:
		seconds_left -= delta
		if seconds_left <= 0.0 or agent.get_suspicion_level() == "sure":
			seconds_left = 0.0
			agent.release()
	_sprite.skew = 0.2 * sin(seconds_left * 20.0) if seconds_left > seconds - 1.5 else 0.0


func get_prompt() -> String:
	return "Ring for the vault's keeper" if seconds_left == 0.0 else ""


func use() -> void:
	seconds_left = seconds
	agent.send_to(mark.global_position)
