class_name Figure
extends Sprite2D
## Draws a person or an animal. Frame 0 shows the front, and frame 1 the back.

const IN_SHADOW := Color(0.62, 0.66, 0.88)
const STEP_LENGTH: float = 40.0

var _steps := 0.0

@onready var game := Game.of(self)
@onready var _body: CharacterBody2D = get_parent()


func pose(facing: Vector2, is_crouching: bool, delta: float) -> void:
	frame = int(facing.y < -0.5)
	if absf(facing.x) > 0.1:
		flip_h = facing.x < 0.0
	var speed := _body.velocity.length()
	if not get_tree().paused:
		_steps += speed * delta / STEP_LENGTH
	var swing := sin(_steps * PI) * minf(speed / Game.TILE, 1.0)
	rotation = 0.09 * swing
	position = Vector2(0.0, 10.0 - 4.0 * absf(swing))
	scale = Vector2(1.08, 0.72) if is_crouching else Vector2.ONE
	self_modulate = IN_SHADOW.lerp(Color.WHITE, game.world.get_light_at(_body.global_position))
