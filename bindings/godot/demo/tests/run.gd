extends SceneTree
## Runs each function in `cases` whose name begins with `test_`, in a new copy of the level.
## An argument after `--` picks those whose name holds it.

const Case := preload("case.gd")
const FOLDER: String = "res://tests/cases"


func _initialize() -> void:
	await process_frame
	var wanted := "".join(OS.get_cmdline_user_args())
	var count := 0
	var failed := 0
	for file in ResourceLoader.list_directory(FOLDER):
		var script: GDScript = load(FOLDER.path_join(file))
		for method in script.get_script_method_list():
			var test: String = method.name
			if test.begins_with("test_") and (wanted == "" or wanted in test):
				count += 1
				failed += int(not await _passes(script.new(), test))
	OS.delay_msec(300)  # For the audio thread to let go of the last sounds.
	await process_frame
	print("%d tests, %d failed" % [count, failed])
	quit(int(failed > 0 or count == 0))


func _passes(case: Case, test: String) -> bool:
	paused = false
	root.add_child(case)
	await case.frames(2)
	await case.call(test)
	var passed := case.checks > 0 and case.failures.is_empty()
	print("ok " if passed else "FAILED ", test, " ", "; ".join(case.failures))
	case.queue_free()
	await process_frame
	await process_frame
	return passed
