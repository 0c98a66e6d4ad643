class_name Player
extends CharacterBody2D
## The thief's movement, health and belongings. Agents know him by his WatchkeepTarget.

signal was_hurt

const SAVED: Array[StringName] = [
	&"health", &"coins", &"purses", &"has_ruby", &"facing", &"stride", &"recovery"
]
const FULL_HEALTH: int = 4
const SLOW_SPEED: float = 2.0 * Game.TILE
const WALK_SPEED: float = 3.3 * Game.TILE
const RUN_SPEED: float = 5.5 * Game.TILE
const ACCELERATION: float = 20.0 * Game.TILE
const STRIDE_LENGTH: float = 1.6 * Game.TILE
const RECOVERY_SECONDS: float = 1.2

## The layer whose tiles say whether they hold a scent.
@export var ground: TileMapLayer

var health := FULL_HEALTH
var coins := 5
var purses := 0
var has_ruby := false
var facing := Vector2.RIGHT
## How far he has run since his last footstep.
var stride := 0.0
## For so many more seconds he cannot be hurt.
var recovery := 0.0

@onready var target: WatchkeepTarget = $WatchkeepTarget
@onready var hands: Hands = $Hands
@onready var _game := Game.of(self)


func _physics_process(delta: float) -> void:
	recovery = maxf(recovery - delta, 0.0)
	if is_hiding():
		velocity = Vector2.ZERO
		return
	var direction := Input.get_vector("left", "right", "up", "down")
	if direction != Vector2.ZERO:
		facing = direction.normalized()
	target.crouching = Input.is_action_pressed("crouch")
	velocity = velocity.move_toward(direction * _get_speed(), ACCELERATION * delta)
	move_and_slide()
	_make_footsteps(delta)
	_leave_scent()


func hurt(direction: Vector2) -> void:
	if recovery == 0.0:
		health -= 1
		recovery = RECOVERY_SECONDS
		velocity = direction * RUN_SPEED
		was_hurt.emit()


func is_hiding() -> bool:
	return target.get_hiding_place() != null


func is_disguised() -> bool:
	return target.kind == "servant"


func _get_speed() -> float:
	if target.crouching or hands.get_dragged() != null:
		return SLOW_SPEED
	return RUN_SPEED if Input.is_action_pressed("run") else WALK_SPEED


func _make_footsteps(delta: float) -> void:
	if velocity.length() > WALK_SPEED + 1.0:
		stride += velocity.length() * delta
	if stride > STRIDE_LENGTH:
		stride = 0.0
		_game.noises.make(global_position, "footstep")


func _leave_scent() -> void:
	var tile := ground.get_cell_tile_data(ground.local_to_map(ground.to_local(global_position)))
	target.trail_kind = "scent" if tile != null and tile.get_custom_data("holds_scent") else ""
