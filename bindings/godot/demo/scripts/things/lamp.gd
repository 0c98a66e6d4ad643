class_name Lamp
extends Usable
## A lamp that the thief can put out. Guards then notice its Evidence, and go to its Switch.

@onready var _lamp: WatchkeepLamp = $WatchkeepLamp
@onready var _evidence: WatchkeepTarget = $Evidence
@onready var _light: PointLight2D = $Light
@onready var _sprite: Sprite2D = $Sprite


func _ready() -> void:
	_light.texture_scale = 2.0 * _lamp.radius / _light.texture.get_width()


func _process(_delta: float) -> void:
	_light.enabled = _lamp.lit
	_light.energy = 1.0 + 0.04 * sin(game.seconds * 9.0 + position.x)
	_sprite.frame = 0 if _lamp.lit else 1


func get_prompt() -> String:
	return "Put out" if _lamp.lit else ""


func use() -> void:
	set_lit(false)


func set_lit(lit: bool) -> void:
	_lamp.lit = lit
	_evidence.kind = "" if lit else "doused_lamp"
	_evidence.exposure = 0.0 if lit else 1.0
