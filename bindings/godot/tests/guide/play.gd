## Plays the guide's level with key presses, and fails unless what its last step promises happens.
## With a window, it saves a picture of the hunt to the file after `--`.
extends SceneTree

var _guard: WatchkeepAgent
var _sniper: WatchkeepAgent


func _initialize() -> void:
	change_scene_to_file("res://level.tscn")
	await scene_changed
	_guard = current_scene.get_node("Guard/WatchkeepAgent")
	_sniper = current_scene.get_node("Guard2/WatchkeepAgent")
	var problem := await _play()
	print("The guide's level plays as promised." if problem == "" else "FAILED: " + problem)
	quit(int(problem != ""))


func _play() -> String:
	await _until(func() -> bool: return _guard.global_position.y > 150)
	await _hold(KEY_UP, 10)
	await _hold(KEY_SPACE, 2)
	if not await _until(_guard.is_in_state.bind("investigate")):
		return "no guard came to look"
	if not await _until(_guard.is_in_state.bind("chase")):
		return "the guard gave no chase"
	await _hold(KEY_DOWN, 20)
	await _hold(KEY_RIGHT, 100)
	if not await _until(_sniper.is_in_state.bind("hunt")):
		return "the other guard did not join the hunt"
	if not OS.get_cmdline_user_args().is_empty():
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0])
	if not await _until(func() -> bool: return _sniper.get_signal_value("ammo") < 6):
		return "no shot was answered"
	return ""


func _hold(key: Key, frames: int) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.pressed = is_pressed
		Input.parse_input_event(event)
		for _frame in frames if is_pressed else 1:
			await physics_frame


func _until(condition: Callable) -> bool:
	for _frame in 1800:
		if condition.call():
			return true
		await physics_frame
	return false
