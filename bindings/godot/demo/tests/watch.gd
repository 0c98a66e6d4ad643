extends SceneTree
## Runs the game as usual, and prints its state whenever that changes, for `check` to wait on.

var _last := ""


func _initialize() -> void:
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))


func _process(_delta: float) -> bool:
	var game := current_scene as Game
	if game == null:
		return false
	if game.has_node("Sounds"):
		game.get_node("Sounds").free()  # Godot warns if it quits while one is playing.
	var guard: WatchkeepAgent = game.get_node("People/Arno/WatchkeepAgent")
	var gossip: WatchkeepAgent = game.get_node("People/Dirk/WatchkeepAgent")
	var state := {
		"x": int(game.player.position.x),
		"speed": int(game.player.velocity.length()),
		"coins": game.player.coins,
		"saved": int(FileAccess.file_exists(Timeline.SAVE_PATH)),
		"tick": game.world.get_tick(),
		"overlays": int(game.world.debug_draw),
		"hard": int(game.difficulty == "hard"),
		"sight": maxi(_get_sight(guard), _get_sight(gossip)),
	}
	var line := " ".join(
		state.keys().map(func(key: String) -> String: return "%s=%d" % [key, state[key]])
	)
	if line != _last:
		print("state ", line)
		_last = line
	return false


## The length of an agent's cone, in tiles.
func _get_sight(agent: WatchkeepAgent) -> int:
	var longest := 0.0
	for point in agent.get_sight_polygon():
		longest = maxf(longest, point.distance_to(agent.global_position))
	return roundi(longest / Game.TILE)
