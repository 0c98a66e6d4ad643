extends Label
## Says, under the nearest usable thing, what the key would do.

@onready var _game := Game.of(self)


func _process(_delta: float) -> void:
	var usable := _game.player.hands.find_usable()
	visible = usable != null and not get_tree().paused
	if visible:
		text = "E  " + usable.get_prompt()
		reset_size()
		global_position = usable.global_position + Vector2(-size.x / 2.0, 36.0)
