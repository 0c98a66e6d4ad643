## Each misuse gives one message that names its cause.
extends "../support/case.gd"


func test_an_agent_in_a_wall_joins_once_it_is_moved_out() -> void:
	var level := make_level()
	var guard := level.add_agent(0, 0)
	level.step(5)
	check_logged(["WatchkeepAgent: its position, (16, 16), is in a wall"])
	guard.release()
	check_logged(["release() failed: it has not joined its world, because its position"])
	check_equal([guard.get_state(), guard.get_destination()], ["", Vector2.INF])
	guard.position = at(1, 1)
	level.step()
	check(guard.has_joined())


func test_a_route_and_a_place_say_which_point_is_wrong() -> void:
	var level := make_level()
	level.add_agent(1, 1).route = level.add_path([at(1, 1), at(40, 1)])
	level.add_agent(1, 2).places = {"alarm": ^"Missing"}
	level.step(3)
	check_logged(["route, (1296, 48), is outside the map", 'its place "alarm" is Missing'])


func test_a_refused_property_leaves_the_agent_running() -> void:
	var level := make_level()
	var guard := level.add_agent(1, 1)
	level.step()
	guard.sight_scale = 99
	guard.send_to(at(5, 1))
	level.step(200)
	check_logged(["99"])
	check_near(guard.position, at(5, 1))


func test_bad_arguments_are_named() -> void:
	var level := make_level()
	var guard := level.add_agent(1, 1)
	guard.enter_state("dancing")
	guard.send_to(at(0, 0))
	guard.send_to(Vector2(NAN, 0))
	guard.send_to(at(1, 1), 4)
	guard.report_sighting(null)
	level.add_target(2, 2).hide_in(null)
	level.world.set_relation(0, 1, 7)
	level.world.ambient_light = 3
	level.world.restore_snapshot(null)
	level.world.save_recording("user://none.wkrec")
	check_logged(
		[
			"dancing",
			"the point, (16, 16), is in a wall",
			"NaN",
			"floor 4",
			"no target of this world",
			"no hiding place",
			"the relation is 7",
			"light",
			"the snapshot is null",
			"`recording` is off",
		]
	)


func test_members_that_are_set_up_wrongly_say_so() -> void:
	var level := make_level()
	level.put(WatchkeepLink.new(), 1, 1)
	level.put(WatchkeepDoor.new(), 0, 0)
	level.put(WatchkeepSpot.new(), 0, 1)
	level.add_agent(2, 2).leader = level.tiles
	level.step(3)
	check_logged(
		["it leads nowhere", "is in a wall", "is in a wall", "neither an agent nor a target"]
	)


func test_a_wrong_terrain_word_lists_the_right_ones() -> void:
	var level := make_level()
	level.put(Level.make_box(Vector2(9, 9)), 3, 3).set_meta("watchkeep_terrain", "glas")
	level.step(20)
	check_logged(['watchkeep_terrain is "glas", but must be wall, low_wall, glass'])
	check(not level.world.is_walkable(at(3, 3)))


func test_an_agent_without_a_world_says_so() -> void:
	var guard := WatchkeepAgent.new()
	guard.release()
	add_child(guard)
	await frames(1)
	guard.release()
	check_logged(["not in the scene tree", "it belongs to no world", "it belongs to no world"])


func test_a_world_that_cannot_be_built_says_why_once_and_can_be_rebuilt() -> void:
	var level := make_level()
	var guard := level.add_agent(1, 1)
	level.world.tile_size = 0.01
	level.world.auto_step = true
	await frames(5)
	check_logged(["the map would be"])
	level.world.tile_size = 0
	level.world.rebuild()
	check(guard.has_joined())


func test_a_position_that_is_not_a_number_is_logged_once() -> void:
	var level := make_level()
	var thief := level.add_target(1, 1)
	level.step()
	thief.position = Vector2(NAN, 0)
	level.step(5)
	check_logged(["NaN"])


func test_another_thread_is_refused() -> void:
	var level := make_level()
	level.step()
	var thread := Thread.new()
	thread.start(level.world.make_noise.bind(at(1, 1)))
	thread.wait_to_finish()
	check_logged(["main thread"])


func test_a_place_that_the_behavior_lacks_is_warned_of() -> void:
	make_level().add_agent(1, 1).set_place("alram", at(2, 2))
	await frames(1)
	check_logged(['no place called "alram". It has [alarm]'])
