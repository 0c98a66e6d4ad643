extends Usable
## A locker to hide in. Hunters open it by themselves.

enum Frame { SHUT, OCCUPIED, OPEN }

@onready var _place: WatchkeepHidingPlace = $WatchkeepHidingPlace
@onready var _sprite: Sprite2D = $Sprite
@onready var _ajar: Timer = $Ajar


func _ready() -> void:
	_place.opened.connect(_ajar.start.unbind(2))


func _process(_delta: float) -> void:
	if _is_occupied():
		_sprite.frame = Frame.OCCUPIED
	else:
		_sprite.frame = Frame.SHUT if _ajar.is_stopped() else Frame.OPEN


func get_prompt() -> String:
	return "Come out" if _is_occupied() else "Hide"


func use() -> void:
	if _is_occupied():
		game.player.target.leave_hiding_place()
		_ajar.start()
	else:
		game.player.global_position = global_position
		game.player.target.hide_in(_place)


func _is_occupied() -> bool:
	return game.player.target.get_hiding_place() == _place
