class_name Noises
extends Node2D
## Makes the noises that agents hear, and shows each as a ring.

signal made(point: Vector2, kind: String)

const LOUDNESS: Dictionary[String, float] = {
	"footstep": 0.5, "coin": 0.8, "gunshot": 1.0, "explosion": 3.0
}
## How far a guard hears a noise of loudness 1.
const HEARING: float = 8.0 * Game.TILE
const RING_SECONDS: float = 0.6
const COLORS: Dictionary[String, Color] = {
	"footstep": Color(1.0, 1.0, 1.0, 0.3),
	"coin": Color(1.0, 0.8, 0.35, 0.9),
	"gunshot": Color(1.0, 0.4, 0.4, 0.25),
	"explosion": Color(1.0, 0.55, 0.2, 1.0),
}

var _rings: Array[Ring] = []

@onready var _game := Game.of(self)


class Ring:
	var center: Vector2
	var kind: String
	var progress := 0.0


func _process(delta: float) -> void:
	for ring in _rings:
		ring.progress += delta / RING_SECONDS
	_rings = _rings.filter(func(ring: Ring) -> bool: return ring.progress < 1.0)
	queue_redraw()


func _draw() -> void:
	for ring in _rings:
		var radius := HEARING * LOUDNESS[ring.kind] * ease(ring.progress, 0.5)
		var color := COLORS[ring.kind]
		color.a *= 1.0 - ring.progress
		draw_arc(ring.center, radius, 0.0, TAU, 64, color, 4.0)
		if ring.kind == "explosion":
			draw_circle(ring.center, radius / 5.0, color)


func make(point: Vector2, kind: String) -> void:
	_game.world.make_noise(point, kind, LOUDNESS[kind])
	var ring := Ring.new()
	ring.center = point
	ring.kind = kind
	_rings.append(ring)
	made.emit(point, kind)
