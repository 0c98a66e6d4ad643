extends "../support/case.gd"


func _write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


## Files are looked at twice in a second of real time.
func _wait_for_reload() -> void:
	OS.delay_msec(550)
	await frames(2)


func test_every_stock_behavior_loads_without_a_mistake() -> void:
	var files := ResourceLoader.list_directory("res://addons/watchkeep/behaviors")
	check("soldier.toml" in files)
	for file in files:
		var behavior := Level.stock(file.get_basename())
		check(behavior.get_errors().is_empty() and not behavior.get_states().is_empty())


func test_a_saved_file_or_base_reaches_a_running_agent() -> void:
	_write("user://reload/bases/base.toml", "version = 1\nextends = 'guard'\nspeed = 1")
	_write("user://reload/own.toml", "version = 1\nextends = 'bases/base.toml'")
	var level := make_level()
	var guard := level.add_agent(1, 3, load("user://reload/own.toml") as WatchkeepBehavior)
	guard.send_to(at(14, 3))
	var speed := func() -> float:
		level.step(3)
		return roundf(guard.get_velocity().x / Tiles.SIZE)
	check_equal(speed.call(), 1.0)

	_write("user://reload/bases/base.toml", "version = 1\nextends = 'guard'\nspeed = 2")
	await _wait_for_reload()
	check_equal(speed.call(), 2.0)
	_write("user://reload/own.toml", "version = 1\nextends = 'guard'\n\nsped = 3")
	await _wait_for_reload()
	check_equal(speed.call(), 2.0)
	check_logged(["user://reload/own.toml:4:1: "])
	_write("user://reload/own.toml", "version = 1\nextends = 'guard'\n\nspeed = 3")
	await _wait_for_reload()
	check_equal(speed.call(), 3.0)


func test_an_agent_waits_for_a_broken_behavior_to_be_mended() -> void:
	var level := make_level()
	var guard := level.add_agent(1, 3, Level.behavior("extends = 'missing.toml'"))
	level.step()
	check_logged(["there is no file res://missing.toml", "its behaviour has a mistake"])
	guard.behavior.source = "version = 1\nextends = 'guard'"
	level.step()
	check(guard.has_joined())


func test_an_agent_keeps_its_memory_when_its_behavior_is_replaced() -> void:
	var level := make_level()
	var guard := level.add_agent(1, 3)
	level.world.make_noise(at(5, 3))
	level.step(2)
	guard.behavior = Level.behavior("extends = 'guard'\nsignals = { rank = 2 }")
	level.step()
	check_equal([guard.get_state(), guard.get_signal_value("rank")], ["notice", 2.0])


func test_a_behavior_is_saved_as_its_text_and_loads_on_a_thread() -> void:
	var behavior := Level.behavior("extends = 'dog'\n")
	check_equal(ResourceSaver.save(behavior, "user://saved.toml"), OK)
	check_equal(FileAccess.get_file_as_string("user://saved.toml"), behavior.source)
	ResourceLoader.load_threaded_request("user://saved.toml")
	var loaded: WatchkeepBehavior = ResourceLoader.load_threaded_get("user://saved.toml")
	check_equal(loaded.get_states(), Level.stock("dog").get_states())


func test_a_likely_mistake_is_a_warning() -> void:
	var behavior := Level.behavior("start = 'a'\nstates.a = {}\nstates.never = {}")
	check_equal([behavior.get_errors().size(), behavior.get_warnings().size()], [0, 1])
