@tool
## Opens `res://editor.tscn` in the real editor, checks its drawing, warnings and help, and quits.
## It saves pictures in the folder after `--`, and does nothing without one.
extends EditorPlugin

var _failures: PackedStringArray = []


func _ready() -> void:
	if OS.get_cmdline_user_args().is_empty():
		return
	await _wait(3)
	EditorInterface.open_scene_from_path("res://editor.tscn")
	EditorInterface.set_main_screen_editor("2D")
	await _wait(2)
	var level := EditorInterface.get_edited_scene_root()
	await _check_drawing(level)
	await _check_warnings(level)
	await _check_help()
	print("FAILED: " + "; ".join(_failures) if _failures else "The editor shows what it should.")
	get_tree().quit(int(not _failures.is_empty()))


func _check_drawing(level: Node) -> void:
	EditorInterface.edit_node(level.get_node("Soldier/WatchkeepAgent"))
	await _wait(2)
	await _save_picture("editor.png")
	var viewport := EditorInterface.get_editor_viewport_2d()
	var on_route := viewport.global_canvas_transform * Vector2(14.5 * 32, 4.5 * 32)
	var image := viewport.get_texture().get_image()
	var is_route := func(offset: int) -> bool:
		var color := image.get_pixelv(Vector2i(on_route) + Vector2i(offset, 0))
		return color.r > 0.8 and color.b < 0.6
	_check(range(-2, 3).any(is_route), "the route is not drawn")


func _check_warnings(level: Node) -> void:
	_check_warning("is in a wall")
	(level.get_node("Misplaced") as Node2D).position.y += 32
	await _wait(1)
	_check_warning("")

	var agent: WatchkeepAgent = level.get_node("Guard/WatchkeepAgent")
	agent.behavior = WatchkeepBehavior.new()
	agent.behavior.source += "sped = 3"
	await _wait(1)
	_check_warning(":3:1: ")
	agent.behavior = null
	(agent.get_parent() as CharacterBody2D).motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED
	await _wait(1)
	_check_warning("Set it to Floating")
	(agent.get_parent() as CharacterBody2D).motion_mode = CharacterBody2D.MOTION_MODE_FLOATING

	var world: WatchkeepWorld = level.get_node("WatchkeepWorld")
	world.subdivision = 99
	await _wait(1)
	_check_warning("must be from 1 to 8")
	world.free()
	await _wait(1)
	_check(_warnings().count("belongs to no world") == 12, "without a world: " + _warnings())


func _check_help() -> void:
	EditorInterface.set_main_screen_editor("Script")
	EditorInterface.get_script_editor().goto_help("class_name:WatchkeepAgent")
	await _wait(2)
	await _save_picture("help.png")
	var text := ""
	for label: RichTextLabel in _controls(EditorInterface.get_script_editor(), "RichTextLabel"):
		text += label.get_parsed_text()
	for words: String in [
		"sees, hears", "Its patrol route", "Sends it to a point", "How sure it is"
	]:
		_check(words in text, 'the help lacks "%s"' % words)
	_check("no description" not in text, "the help has something without a description")


## With no words, there must be no warning.
func _check_warning(words: String) -> void:
	var warnings := _warnings()
	_check(words in warnings if words else warnings == "", '"%s" is not "%s"' % [warnings, words])


## The text behind the warning signs in the scene dock.
func _warnings() -> String:
	var dock := _controls(EditorInterface.get_base_control(), "SceneTreeDock")[0]
	var text := ""
	for tree: Tree in _controls(dock, "Tree"):
		var item := tree.get_root() if tree.is_visible_in_tree() else null
		while item:
			for button in item.get_button_count(0):
				var tooltip := item.get_button_tooltip_text(0, button).replace("\n", " ")
				text += " ".join(tooltip.split(" ", false)) if "warning" in tooltip else ""
			item = item.get_next_in_tree()
	return text


func _controls(under: Node, type: String) -> Array[Node]:
	return under.find_children("*", type, true, false)


func _check(holds: bool, problem: String) -> void:
	if not holds:
		_failures.append(problem)


func _save_picture(file: String) -> void:
	EditorInterface.get_base_control().queue_redraw()
	await RenderingServer.frame_post_draw
	get_viewport().get_texture().get_image().save_png(OS.get_cmdline_user_args()[0].path_join(file))


## Waits for both time and frames, since a frame may take long without a graphics card.
func _wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout
	for _frame in 10:
		await get_tree().process_frame
