class_name Missiles
extends Node2D
## Crossbow bolts and thrown coins. They are plain data, so that they can be saved and rewound.

const SAVED: Array[StringName] = [&"bolts", &"coins"]
const COIN: Texture2D = preload("res://art/coin.svg")
const BOLT_SPEED: float = 11.0 * Game.TILE
const HIT_RADIUS: float = 22.0
const THROW_RANGE: float = 5.0 * Game.TILE
const THROW_SECONDS: float = 0.5
const COIN_SECONDS: float = 8.0

## Each has a position and a velocity.
var bolts: Array = []
## Each has the points from and to, and an age.
var coins: Array = []

@onready var _game := Game.of(self)


func _ready() -> void:
	_game.world.restored.connect(queue_redraw)


func _physics_process(delta: float) -> void:
	bolts = bolts.filter(_move_bolt.bind(delta))
	coins = coins.filter(_move_coin.bind(delta))
	queue_redraw()


func _draw() -> void:
	for bolt: Dictionary in bolts:
		var tip: Vector2 = bolt.position + Vector2(0.0, -14.0)
		var back: Vector2 = -bolt.velocity.normalized()
		draw_line(tip, tip + back * 70.0, Color(1.0, 0.6, 0.3, 0.35), 7.0)
		draw_line(tip, tip + back * 28.0, Color.WHITE, 4.0)
	for coin: Dictionary in coins:
		var progress := minf(coin.age / THROW_SECONDS, 1.0)
		var point: Vector2 = coin.from.lerp(coin.to, progress)
		draw_texture(COIN, point + Vector2.UP * sin(progress * PI) * 60.0 - COIN.get_size() / 2.0)


func shoot(from: Vector2, at: Vector2) -> void:
	bolts.append({"position": from, "velocity": from.direction_to(at) * BOLT_SPEED})
	_game.noises.make(from, "gunshot")


## The coin lands on the farthest floor in range that is in sight.
func throw_coin(from: Vector2, direction: Vector2) -> void:
	var to := from
	for distance in range(0, THROW_RANGE + 1, 16):
		var point := from + direction * distance
		if _game.world.is_walkable(point) and _game.world.has_line_of_sight(from, point):
			to = point
	coins.append({"from": from, "to": to, "age": 0.0})


## Returns whether the bolt flies on.
func _move_bolt(bolt: Dictionary, delta: float) -> bool:
	var from: Vector2 = bolt.position
	bolt.position += bolt.velocity * delta
	var player := _game.player
	if not player.is_hiding() and player.global_position.distance_to(from) < HIT_RADIUS:
		player.hurt(bolt.velocity.normalized())
		return false
	if player.target.crouching and not _game.world.is_walkable(from):
		return false  # Low walls shield a thief who crouches.
	return _game.world.has_line_of_sight(from, bolt.position)


## Returns whether the coin is still there.
func _move_coin(coin: Dictionary, delta: float) -> bool:
	if coin.age < THROW_SECONDS and coin.age + delta >= THROW_SECONDS:
		_game.noises.make(coin.to, "coin")
	coin.age += delta
	return coin.age < COIN_SECONDS
