extends Camera2D
## Follows the thief, keeps to the floor that he is on, and shakes when he is hurt.

## Room for the top and bottom bars.
const MARGIN: int = 56

## The walls of each floor.
@export var floors: Array[TileMapLayer] = []

var _floor := -1

@onready var _game := Game.of(self)


func _process(_delta: float) -> void:
	var player := _game.player
	global_position = player.global_position
	var shake := maxf(player.recovery - Player.RECOVERY_SECONDS + 0.3, 0.0)
	offset = Vector2.ZERO if get_tree().paused else Vector2.from_angle(shake * 90.0) * shake * 40.0
	for index in floors.size():
		var cells := Rect2(floors[index].get_used_rect())
		var area := floors[index].global_transform.scaled_local(Vector2.ONE * Game.TILE) * cells
		if index != _floor and area.has_point(global_position):
			_floor = index
			_keep_within(area)


func _keep_within(area: Rect2i) -> void:
	limit_left = area.position.x
	limit_right = area.end.x
	limit_top = area.position.y - MARGIN
	limit_bottom = area.end.y + MARGIN
	reset_smoothing()
