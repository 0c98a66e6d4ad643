extends Marker2D
## Has the HUD show a piece of advice, the first time that the thief comes near.

signal reached(text: String, seconds: float)

const SECONDS: float = 7.0

@export_multiline var text := ""
@export var radius := 128.0

@onready var _game := Game.of(self)


func _physics_process(_delta: float) -> void:
	if _game.player.global_position.distance_to(global_position) < radius:
		reached.emit(text, SECONDS)
		set_physics_process(false)
