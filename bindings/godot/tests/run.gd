## Runs each function whose name begins with `test_` in `cases`. An argument after `--` picks those
## whose file or name holds it.
extends SceneTree

const Case := preload("support/case.gd")
const Log := preload("support/log.gd")
const FOLDER: String = "res://tests/cases"

var _log := Log.new()


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	var wanted := "".join(OS.get_cmdline_user_args())
	var count := 0
	var failed := 0
	for file in ResourceLoader.list_directory(FOLDER):
		var script: GDScript = load(FOLDER.path_join(file))
		failed += int(not script.can_instantiate())
		for method in script.get_script_method_list():
			var test: String = method.name
			if test.begins_with("test_") and (wanted == "" or wanted in file + test):
				var failures := await _run(script, test)
				count += 1
				failed += int(not failures.is_empty())
				for failure in failures:
					print("FAILED %s %s: %s" % [file, test, failure])
	print("%d tests, %d failed" % [count, failed])
	quit(1 if failed > 0 or count == 0 else 0)


func _run(script: GDScript, test: String) -> PackedStringArray:
	var case: Case = script.new()
	case.errors = _log
	root.add_child(case)
	await case.call(test)
	var failures := case.failures
	if case.checks == 0:
		failures.append("it checks nothing")
	case.queue_free()
	await process_frame
	await process_frame
	return failures + _log.take()
