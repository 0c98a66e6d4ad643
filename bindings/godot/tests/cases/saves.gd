extends "../support/case.gd"

const ATTIC: PackedStringArray = ["......", "......", "......"]


## A level with one of everything, whose squad will chase the thief.
func _make_heist() -> Level:
	var level := make_level(TWO_ROOMS)
	var exit := Marker2D.new()
	exit.position = at(0, 0)
	level.add_floor(ATTIC, Vector2(900, 0)).add_child(exit)
	(level.put(WatchkeepLink.new(), 11, 3) as WatchkeepLink).exit = exit
	level.put(WatchkeepDoor.new(), 6, 2)
	level.put(WatchkeepLamp.new(), 3, 2)
	level.put(WatchkeepZone.new(), 9, 2)
	level.put(WatchkeepSpot.new(), 8, 1)
	level.put(WatchkeepObstacle.new(), 8, 3)
	level.put(WatchkeepHidingPlace.new(), 5, 3)
	for x: int in [1, 10]:
		var guard := level.add_agent(x, 1)
		guard.squad = 0
		guard.acceleration = 600
		guard.route = level.add_path([at(x, 3), at(x, 1)])
	level.add_target(4, 2).trail_kind = "scent"
	return level


func _play(level: Level, ticks: int) -> Array:
	var thief: WatchkeepTarget = level.get_node("WatchkeepTarget")
	var history: Array = []
	for _tick in ticks:
		if level.world.get_tick() == 130:
			thief.hide_in(level.get_node("WatchkeepHidingPlace") as WatchkeepHidingPlace)
		level.step()
		history.append([level.world.get_checksum(), level.world.get_agents()[1].position])
	return history


func test_going_on_from_a_snapshot_of_any_moment_repeats_the_same_ticks() -> void:
	var level := _make_heist()
	for _moment in 30:
		var snapshot := level.world.take_snapshot()
		var checksum := level.world.get_checksum()
		var first := _play(level, 17)
		check_equal(level.world.restore_snapshot(snapshot), OK)
		check_equal(
			[level.world.get_checksum(), level.world.get_tick()], [checksum, snapshot.get_tick()]
		)
		check(_play(level, 17) == first)
	check(level.world.get_agents()[1].get_suspicion() > 0)


func test_a_save_and_a_snapshot_go_on_in_a_scene_that_was_made_anew() -> void:
	var level := _make_heist()
	_play(level, 140)
	var bytes := level.world.save_state(var_to_bytes({"gold": 3}))
	var snapshot := level.world.take_snapshot()
	var expected := _play(level, 200)
	level.free()
	check_equal(bytes_to_var(WatchkeepWorld.get_saved_data(bytes)), {"gold": 3})

	level = _make_heist()
	check_equal(level.world.load_state(bytes), OK)
	check(_play(level, 200) == expected)
	level = _make_heist()
	check_equal(level.world.restore_snapshot(snapshot), OK)
	check(_play(level, 200) == expected)


func test_properties_come_back() -> void:
	var level := _make_heist()
	var guard := level.world.get_agents()[0]
	var changes: Array[Array] = [
		[guard, "enabled", false],
		[guard, "kind", "body"],
		[guard, "keys", PackedInt32Array([4])],
		[guard, "behavior", Level.stock("dog")],
		[guard, "route", level.get_node("Path2D2")],
		[guard, "leader", level.get_node("WatchkeepTarget")],
		[level.world, "ambient_light", 0.25],
		[level.get_node("WatchkeepTarget"), "crouching", true],
		[level.get_node("WatchkeepDoor"), "state", WatchkeepDoor.OPEN],
		[level.get_node("WatchkeepLamp"), "lit", false],
		[level.get_node("WatchkeepLink"), "open", false],
		[level.get_node("WatchkeepZone"), "kind", "vault"],
	]
	var read := func(change: Array) -> Variant: return (change[0] as Object).get(str(change[1]))
	var before := changes.map(read)
	var snapshot := level.world.take_snapshot()
	for change in changes:
		(change[0] as Object).set(str(change[1]), change[2])
	var after := changes.map(read)
	var bytes := level.world.save_state()
	level.world.restore_snapshot(snapshot)
	check_equal(changes.map(read), before)
	level.world.load_state(bytes)
	check_equal(changes.map(read), after)


func test_a_missing_node_is_dropped_and_a_new_one_starts_anew() -> void:
	var level := make_level()
	var gone := level.add_agent(1, 3)
	gone.name = "Gone"
	var stays := level.add_agent(1, 4)
	level.add_target(7, 3)
	check(level.step_until_state(stays, "chase"))
	var bytes := level.world.save_state()
	gone.free()
	var newcomer := level.add_agent(14, 1)
	level.put(WatchkeepLamp.new(), 2, 2).name = "Gone"
	check_equal(level.world.load_state(bytes), OK)
	check_equal(level.world.get_agents(), [stays, newcomer])
	check_equal([stays.get_state(), newcomer.get_state()], ["chase", "patrol"])


func test_the_scene_decides_the_walls_after_a_restore() -> void:
	var level := make_level()
	var snapshot := level.world.take_snapshot()
	Tiles.paint(level.tiles, Vector2i(3, 3), "#")
	level.step(6)
	level.world.restore_snapshot(snapshot)
	level.step()
	check(not level.world.is_walkable(at(3, 3)))


func test_bodies_can_be_left_where_they_are() -> void:
	var level := make_level()
	var thief := level.add_target(1, 1)
	var snapshot := level.world.take_snapshot()
	thief.position = at(2, 2)
	level.world.restore_snapshot(snapshot, false)
	check_equal(thief.position, at(2, 2))


func test_bad_bytes_and_another_map_change_nothing() -> void:
	var level := _make_heist()
	level.step(10)
	var checksum := level.world.get_checksum()
	var bytes := level.world.save_state()
	var damaged := bytes.duplicate()
	damaged[99] ^= 1
	var foreign := make_level(["..", ".."]).world.save_state()
	check_equal(level.world.load_state(var_to_bytes("no save at all")), ERR_FILE_UNRECOGNIZED)
	for bad: PackedByteArray in [bytes.slice(0, 50), damaged]:
		check_equal(level.world.load_state(bad), ERR_FILE_CORRUPT)
	check_equal(level.world.load_state(foreign), ERR_INVALID_DATA)
	check_equal(level.world.load_state(PackedByteArray()), ERR_FILE_CORRUPT)
	check_logged(["load_state() failed", "cut short", "damaged", "another map", "cut short"])
	check_equal(level.world.get_checksum(), checksum)


func test_a_recording_is_written_as_it_goes_and_goes_on_after_a_load() -> void:
	var level := _make_heist()
	var path := "user://test.wkrec"
	DirAccess.remove_absolute(path)
	level.world.recording_path = path
	level.world.recording = true
	level.world.load_state(level.world.save_state())
	var before := FileAccess.get_file_as_bytes(path)
	level.step(30)
	check(FileAccess.get_file_as_bytes(path).size() > before.size())
	check_equal(before.slice(0, 8).get_string_from_ascii(), "WKEEPSTR")
	level.world.recording = false
	level.world.recording_path = "user://no/such/folder.wkrec"
	level.world.recording = true
	check_logged(["cannot be written"])


func test_a_snapshot_can_be_taken_and_restored_in_a_handler() -> void:
	var level := _make_heist()
	var snapshots: Array[WatchkeepSnapshot] = []
	var take := func() -> void: snapshots.append(level.world.take_snapshot())
	level.step(5)
	level.world.stepped.connect(take, CONNECT_ONE_SHOT)
	level.step()
	take.call()
	var expected := _play(level, 20)
	for snapshot in snapshots:
		level.world.restore_snapshot(snapshot)
		check(_play(level, 20) == expected)
		level.world.stepped.connect(level.world.restore_snapshot.bind(snapshot), CONNECT_ONE_SHOT)
		level.step()
		check(_play(level, 20) == expected)


func test_a_physics_body_is_rolled_back_in_a_running_game() -> void:
	var level := make_level(TWO_ROOMS)
	var guard := level.add_guard(1, 1)
	guard.acceleration = 300
	guard.send_to(at(10, 3))
	level.world.auto_step = true
	await frames(30)
	var snapshot := level.world.take_snapshot()
	await frames(150)
	var expected: Array = [level.world.get_checksum(), guard.global_position]
	level.world.restore_snapshot(snapshot)
	await frames(150)
	check_equal([level.world.get_checksum(), guard.global_position], expected)


func test_a_load_brings_back_the_default_behavior_and_a_missing_partner_or_exit() -> void:
	var level := _make_heist()
	var guard := level.world.get_agents()[0]
	var spot: WatchkeepSpot = level.get_node("WatchkeepSpot")
	var link: WatchkeepLink = level.get_node("WatchkeepLink")
	var exit := link.exit
	var bytes := level.world.save_state()
	guard.behavior = Level.stock("dog")
	spot.partner = level.put(Marker2D.new(), 9, 1)
	link.exit = null
	check_logged(["leads nowhere"])
	level.world.load_state(bytes)
	check_equal([guard.behavior, spot.partner, link.exit], [null, null, exit])
