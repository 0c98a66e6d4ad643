extends Node2D
## Draws an agent's suspicion over its head, or that it is asleep.

const VisionCone := preload("vision_cone.gd")
const INK := Color("12131f")
const RADIUS: float = 15.0

@export var agent: WatchkeepAgent

@onready var _game := Game.of(self)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var suspicion := agent.get_suspicion()
	if not agent.enabled:
		for index in 3:
			var rise := fmod(_game.seconds / 2.0 + index / 3.0, 1.0)
			_draw_letter("z", Vector2(-20.0, 60.0) + Vector2(20.0, -50.0) * rise, Color.WHITE)
	elif suspicion > 0.02:
		var color := VisionCone.get_color(suspicion)
		draw_circle(Vector2.ZERO, RADIUS + 4.0, INK)
		draw_arc(Vector2.ZERO, RADIUS, -PI / 2.0, TAU * suspicion - PI / 2.0, 32, color, 5.0)
		_draw_letter("!" if suspicion > 0.9 else "?", Vector2.ZERO, color)


func _draw_letter(letter: String, center: Vector2, color: Color) -> void:
	var font := ThemeDB.fallback_font
	var corner := center + Vector2(-RADIUS, 8.0)
	draw_string(font, corner, letter, HORIZONTAL_ALIGNMENT_CENTER, 2.0 * RADIUS, 22, color)
