extends Usable
## The goal. Taking it leaves evidence, and gives a guard a new route past the way out.

@export var guard: WatchkeepAgent
@export var new_route: Node2D

@onready var _evidence: WatchkeepTarget = $Evidence
@onready var _gem: Sprite2D = $Gem


func _process(_delta: float) -> void:
	_gem.visible = not game.player.has_ruby
	_gem.offset.y = 3.0 * sin(game.seconds * 3.0)


func get_prompt() -> String:
	return "" if game.player.has_ruby else "Steal the ruby"


func use() -> void:
	game.player.has_ruby = true
	_evidence.kind = "missing_ruby"
	_evidence.exposure = 1.0
	guard.route = new_route
