extends Usable
## A door. Agents open it by themselves, and notice when the thief has left it open.

## Nearer than this, the thief is in the doorway.
const CLEARANCE: float = 44.0

@onready var _door: WatchkeepDoor = $Body/WatchkeepDoor
@onready var _sprite: Sprite2D = $Sprite
@onready var _occluder: LightOccluder2D = $Occluder


func _process(_delta: float) -> void:
	_sprite.frame = int(_is_open())
	_occluder.visible = not _is_open()


func get_prompt() -> String:
	if not _is_open():
		return "Open"
	return "Shut" if game.player.global_position.distance_to(global_position) > CLEARANCE else ""


func use() -> void:
	_door.state = WatchkeepDoor.SHUT if _is_open() else WatchkeepDoor.OPEN


func _is_open() -> bool:
	return _door.state == WatchkeepDoor.OPEN
