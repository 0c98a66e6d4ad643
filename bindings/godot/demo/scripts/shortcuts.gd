extends Node
## The keys that act on the game as a whole.

signal announced(text: String)

@onready var _game := Game.of(self)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("quick_save"):
		announced.emit("Saved" if _game.timeline.quick_save() else "Could not save")
	elif event.is_action_pressed("quick_load"):
		announced.emit("Loaded" if _game.timeline.quick_load() else "No save to load")
	elif event.is_action_pressed("overlays"):
		_game.world.debug_draw = not _game.world.debug_draw
	elif event.is_action_pressed("difficulty"):
		var levels := Game.DIFFICULTIES.keys()
		_game.set_difficulty(levels[(levels.find(_game.difficulty) + 1) % levels.size()])
		announced.emit("Difficulty: " + _game.difficulty)
	elif event.is_action_pressed("restart") and _game.outcome != Game.Outcome.PLAYING:
		get_tree().paused = false
		get_tree().reload_current_scene()
	elif event.is_action_pressed("quit"):
		get_tree().quit()
