extends Figure
## Draws the thief, in his own clothes or the servant's.

@export var own_clothes: Texture2D
@export var disguise: Texture2D

@onready var _player: Player = get_parent()


func _process(delta: float) -> void:
	_player.visible = not _player.is_hiding()
	texture = disguise if _player.is_disguised() else own_clothes
	pose(_player.facing, _player.target.crouching, delta)
	self_modulate = self_modulate.lightened(0.4)
	if fmod(_player.recovery, 0.2) > 0.1:
		self_modulate = Color(2.0, 0.5, 0.5)
