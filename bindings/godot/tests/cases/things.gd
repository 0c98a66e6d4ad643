extends "../support/case.gd"


func _add_door(level: Level) -> WatchkeepDoor:
	var door := WatchkeepDoor.new()
	door.add_child(Level.make_box(Vector2(8, 32)))
	return level.put(door, 6, 2)


func test_a_guard_opens_a_solid_door_and_shuts_it_again() -> void:
	var level := make_level(TWO_ROOMS)
	level.world.subdivision = 2
	var door := _add_door(level)
	var guard := level.add_guard(4, 2)
	var states := watch(door.state_changed)
	var used := watch(guard.door_used)
	check(not level.world.has_line_of_sight(at(4, 2), at(9, 2)))
	guard.send_to(at(9, 2))
	level.world.auto_step = true
	await frames(200)
	check_near(guard.global_position, at(9, 2))
	check_equal(states, [[WatchkeepDoor.OPEN], [WatchkeepDoor.SHUT]])
	check_equal(used, [[door, WatchkeepDoor.OPEN], [door, WatchkeepDoor.SHUT]])


func test_a_script_opens_a_door_and_its_shape_follows() -> void:
	var level := make_level(TWO_ROOMS)
	var door := _add_door(level)
	var shape: CollisionShape2D = door.get_child(0).get_child(0)
	var states := watch(door.state_changed)
	level.step()
	door.state = WatchkeepDoor.OPEN
	check(level.world.has_line_of_sight(at(4, 2), at(9, 2)))
	await frames(1)
	check_equal([states, shape.disabled], [[[WatchkeepDoor.OPEN]], true])


func test_a_locked_door_needs_its_key() -> void:
	var level := make_level(TWO_ROOMS)
	var door := _add_door(level)
	door.state = WatchkeepDoor.LOCKED
	door.key = 5
	var guard := level.add_agent(4, 2)
	var stuck := watch(guard.stuck)
	guard.send_to(at(9, 2))
	level.step(60)
	check_equal([stuck, guard.get_stuck_cause()], [[["unreachable"]], "unreachable"])
	guard.keys = [5]
	level.step(400)
	check_near(guard.position, at(9, 2))
	check_equal(door.state, WatchkeepDoor.LOCKED)


func test_a_door_comes_back_when_a_wall_on_it_is_removed() -> void:
	var level := make_level(TWO_ROOMS)
	_add_door(level)
	level.step()
	var crate := level.put(Level.make_box(Vector2(20, 20)), 6, 2)
	check(not level.world.is_walkable(at(6, 2)))
	crate.free()
	check(level.world.is_walkable(at(6, 2)))
	check(not level.world.has_line_of_sight(at(4, 2), at(9, 2)))


func test_a_lamp_shows_a_target_in_the_dark() -> void:
	var level := make_level()
	level.world.ambient_light = 0
	var guard := level.add_agent(1, 3)
	level.add_target(7, 3)
	var lamp: WatchkeepLamp = level.put(WatchkeepLamp.new(), 7, 2)
	lamp.lit = false
	level.step(5)
	check(not guard.sees_target())
	lamp.lit = true
	level.step()
	check(guard.sees_target())
	lamp.position = at(14, 5)
	level.step()
	check_equal(
		[level.world.get_light_at(at(7, 3)), level.world.get_light_at(at(14, 4))], [0.0, 1.0]
	)


func test_a_low_wall_hides_a_target_that_crouches() -> void:
	var level := make_level(["......_..", "......_..", "......_.."])
	var guard := level.add_agent(1, 1)
	var thief := level.add_target(7, 1)
	thief.crouching = true
	level.step(5)
	check(not guard.sees_target())
	thief.crouching = false
	level.step()
	check(guard.sees_target())


func test_a_disguise_passes_only_in_its_zone() -> void:
	var level := make_level()
	var text := "extends = 'guard'\nkinds.servant.allowed_in = ['public']"
	var guard := level.add_agent(1, 3, Level.behavior(text))
	var zone: WatchkeepZone = level.put(WatchkeepZone.new(), 5, 3)
	var thief := level.add_target(5, 3)
	thief.kind = "servant"
	level.step(120)
	check_equal(guard.get_suspicion(), 0.0)
	zone.position = at(12, 3)
	check(level.step_until_state(guard, "chase"))
	check(guard.has_recognized(thief, "servant"))


func test_a_guard_opens_the_locker_that_he_saw_a_target_enter() -> void:
	var level := make_level()
	var guard := level.add_agent(1, 3)
	var locker: WatchkeepHidingPlace = level.put(WatchkeepHidingPlace.new(), 8, 3)
	var thief := level.add_target(8, 2)
	var opened := watch(locker.opened)
	var found := watch(thief.found)
	level.step(40)
	thief.hide_in(locker)
	check_equal(thief.get_hiding_place(), locker)
	check(level.step_until(func() -> bool: return guard.get_opening_hiding_place() == locker))
	check(level.step_until(func() -> bool: return thief.get_hiding_place() == null))
	check_equal([opened, found], [[[guard, thief]], [[guard]]])
	level.step(30)
	check_equal(guard.get_target_position(), at(8, 2))


func test_two_civilians_meet_at_a_spot_and_start_its_task() -> void:
	var level := make_level()
	var spot: WatchkeepSpot = level.put(WatchkeepSpot.new(), 6, 3)
	spot.kind = "chat"
	spot.task = "talk"
	spot.partner = level.put(Marker2D.new(), 8, 3)
	var talker := Level.behavior(
		"start = 'a'\nbody = {}\nstates.a.on_entry = [{ use_spot = 'chat' }]"
	)
	var first := level.add_agent(1, 3, talker)
	level.add_agent(14, 3, talker)
	var tasks := watch(level.world.task_started)
	check(level.step_until(func() -> bool: return tasks.size() == 2))
	check_equal(
		[first.get_task().name, first.get_task().spot, first.get_spot()], ["talk", spot, spot]
	)


func test_a_guard_steers_round_an_obstacle() -> void:
	var level := make_level()
	var barrel: WatchkeepObstacle = level.put(WatchkeepObstacle.new(), 5, 3)
	barrel.radius = 20
	var guard := level.add_agent(1, 3)
	guard.send_to(at(9, 3))
	var nearest := INF
	for _tick in 400:
		level.step()
		nearest = minf(nearest, guard.position.distance_to(barrel.position))
	check(nearest > 30)
	check_near(guard.position, at(9, 3))


func test_a_door_stays_in_its_doorway_when_its_node_swings() -> void:
	var level := make_level(TWO_ROOMS)
	var door := _add_door(level)
	level.step()
	door.position = at(5, 1)
	door.key = 2
	level.step()
	check(not level.world.has_line_of_sight(at(4, 2), at(9, 2)))


func test_a_guard_notices_a_door_that_was_left_open() -> void:
	var level := make_level(TWO_ROOMS)
	var door := _add_door(level)
	var guard := level.add_agent(2, 2)
	level.step()
	door.state = WatchkeepDoor.OPEN
	door.muffling = 5
	check(level.step_until_state(guard, "notice"))


func test_a_locked_door_that_is_changed_while_a_guard_holds_it_is_locked_again() -> void:
	for change: Array in [["key", 6], ["muffling", 9], ["size", Vector2(8, 8)], []]:
		var level := make_level(TWO_ROOMS)
		var door := _add_door(level)
		door.state = WatchkeepDoor.LOCKED
		door.key = 5
		var guard := level.add_agent(4, 2)
		guard.keys = [5, 6]
		guard.send_to(at(9, 2))
		check(level.step_until(func() -> bool: return door.state == WatchkeepDoor.OPEN))
		level.world.load_state(level.world.save_state())
		if change.is_empty():
			level.world.rebuild()
		else:
			door.set(str(change[0]), change[1])
		check_equal(door.state, WatchkeepDoor.LOCKED)
		guard.send_to(at(9, 2))
		level.step(400)
		check_near(guard.position, at(9, 2))
		check_equal(door.state, WatchkeepDoor.LOCKED)
		check(not level.world.has_line_of_sight(at(4, 2), at(9, 2)))
		level.free()


func test_a_door_can_be_restored_from_the_signal_of_a_collision() -> void:
	var level := make_level(TWO_ROOMS)
	var door := _add_door(level)
	var shape: CollisionShape2D = door.get_child(0).get_child(0)
	var snapshot := level.world.take_snapshot()
	door.state = WatchkeepDoor.OPEN
	await frames(1)
	check(shape.disabled)
	var trap := Area2D.new()
	trap.add_child(shape.duplicate())
	(trap.get_child(0) as CollisionShape2D).disabled = false
	trap.body_entered.connect(level.world.restore_snapshot.bind(snapshot).unbind(1))
	level.put(trap, 3, 2)
	level.put(Level.make_body("Victim"), 3, 2)
	await frames(4)
	check_equal([door.state, shape.disabled], [WatchkeepDoor.SHUT, false])


func test_the_shape_of_a_restored_door_follows_before_the_next_step_moves_anybody() -> void:
	var level := make_level(TWO_ROOMS)
	var door := _add_door(level)
	var shape: CollisionShape2D = door.get_child(0).get_child(0)
	door.state = WatchkeepDoor.OPEN
	var snapshot := level.world.take_snapshot()
	door.state = WatchkeepDoor.SHUT
	await frames(1)
	level.step()
	check(not shape.disabled)
	level.world.restore_snapshot(snapshot)
	level.step()
	check(shape.disabled)


func test_a_hiding_place_that_is_moved_or_changed_keeps_whoever_hides_in_it() -> void:
	var level := make_level()
	var locker: WatchkeepHidingPlace = level.put(WatchkeepHidingPlace.new(), 5, 3)
	var thief := level.add_target(5, 3)
	thief.hide_in(locker)
	level.step(2)
	var guard := level.add_agent(1, 3)
	locker.open_time = 3
	for _tick in 32:
		locker.position.x += 1
		level.step()
	level.world.load_state(level.world.save_state())
	check_equal([thief.get_hiding_place(), guard.get_suspicion()], [locker, 0.0])
	check_equal(locker.open_time, 3.0)
	level.step()
	thief.position = at(1, 5)
	thief.leave_hiding_place()
	level.step()
	thief.hide_in(locker)
	level.step()
	check_equal(guard.get_target_position(), at(6, 3))
