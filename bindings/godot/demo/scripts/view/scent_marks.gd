extends Node2D
## Draws the scent that the dog can follow.

const COLOR := Color(0.7, 1.0, 0.5)

@onready var _game := Game.of(self)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	for mark in _game.world.get_trail("scent"):
		for index in 3:
			var drift := Vector2.from_angle(mark.x + mark.y + index * 2.1 + _game.seconds) * 14.0
			draw_circle(Vector2(mark.x, mark.y) + drift, 4.0, Color(COLOR, 0.5 * mark.z))
