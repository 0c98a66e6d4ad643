extends "../support/case.gd"

const ATTIC: PackedStringArray = ["......", "......", "......"]

var _level: Level
var _attic: WatchkeepFloor
var _stairs: WatchkeepLink
var _guard: WatchkeepAgent


func _build(corner: Vector2) -> void:
	_level = make_level()
	_attic = _level.add_floor(ATTIC, corner)
	_stairs = _level.put(WatchkeepLink.new(), 10, 1)
	var exit := Marker2D.new()
	exit.position = at(0, 0)
	_attic.add_child(exit)
	_stairs.exit = exit
	_guard = _level.add_agent(8, 1)


func test_a_guard_follows_a_noise_to_a_floor_beside_his_own() -> void:
	_build(Vector2(1000, 7))
	var entered := watch(_guard.link_entered)
	_level.world.make_noise(_attic.position + at(3, 2))
	check(_level.step_until_state(_guard, "search"))
	check_equal(entered, [[_stairs, _attic.position + at(0, 0), 1]])
	check_equal([_guard.get_floor(), _guard.floor_index], [1, -1])
	check_near(_guard.position, _attic.position + at(0, 0))
	_level.step(900)
	check_near(_guard.position, at(8, 1))


func test_overlaid_floors_go_by_the_parent_and_the_floor_index() -> void:
	_build(Vector2(8, 1) * Tiles.SIZE)
	var thief := WatchkeepTarget.new()
	thief.position = at(3, 0)
	_attic.add_child(thief)
	_level.step(10)
	check_equal([thief.get_floor(), _guard.get_floor(), _guard.sees_target()], [1, 0, false])
	_guard.send_to(at(12, 1), 1)
	check(_level.step_until(_guard.sees_target))
	check_equal(_guard.floor_index, 1)
	thief.floor_index = 0
	_level.step()
	check(not _guard.sees_target())


func test_a_script_can_carry_an_agent_over_a_link_in_its_own_time() -> void:
	_build(Vector2(1000, 0))
	_guard.crosses_links = false
	var entered := watch(_guard.link_entered)
	_guard.send_to(_attic.position + at(4, 1))
	_level.step(200)
	check_equal([entered.size(), _guard.get_floor()], [1, 0])
	_level.world.load_state(_level.world.save_state())
	check_equal(entered[1], entered[0])
	_guard.finish_link()
	_level.step(200)
	check_near(_guard.position, _attic.position + at(4, 1))


func test_a_shut_link_passes_nobody() -> void:
	_build(Vector2(1000, 0))
	_stairs.open = false
	_guard.send_to(_attic.position + at(4, 1))
	_level.step(30)
	check_equal(_guard.get_stuck_cause(), "unreachable")
	_stairs.open = true
	check(_level.step_until(func() -> bool: return _guard.get_floor() == 1))


func test_a_route_can_span_floors() -> void:
	_build(Vector2(1000, 0))
	_guard.route = _level.add_path([_attic.position + at(4, 1), at(12, 4)])
	check(_level.step_until(func() -> bool: return _guard.get_floor() == 1))
	check(_level.step_until(func() -> bool: return _guard.position.distance_to(at(12, 4)) < 2))


func test_a_target_may_go_far_off_the_map() -> void:
	_build(Vector2(5000, 0))
	var thief := _level.add_target(11, 1)
	check(_level.step_until(_guard.sees_target))
	thief.position.x = 2500
	_level.step()
	check(not _guard.sees_target())


func test_arrivals_reports_and_tasks_give_their_floor() -> void:
	_build(Vector2(8, 1) * Tiles.SIZE)
	var arrivals := watch(_guard.arrived)
	_guard.send_to(at(9, 2), 1)
	_level.step(300)
	check_equal(arrivals, [[at(9, 2), 1]])

	var mate := _level.add_agent(1, 5)
	for guard: WatchkeepAgent in [_guard, mate]:
		guard.squad = 0
		guard.has_radio = true
	var told := watch(mate.told)
	_guard.face(Vector2.RIGHT)
	_level.add_target(11, 2).floor_index = 1
	check(_level.step_until(func() -> bool: return not told.is_empty()))
	check_equal(told[0], [_guard, at(11, 2), 1])

	var text := "start = 'a'\nstates.a.on_entry = [{ task = { name = 'nap' } }]"
	var sleeper := _level.add_agent(13, 3, Level.behavior(text))
	sleeper.floor_index = 1
	var tasks := watch(sleeper.task_started)
	_level.step()
	_level.world.load_state(_level.world.save_state())
	check_equal(tasks.size(), 2)
	for arguments in tasks:
		var task: WatchkeepTask = arguments[0]
		check_equal([task.position, task.floor_index], [Vector2.INF, 1])


func test_a_route_under_no_floor_is_on_floor_0_wherever_the_agent_is() -> void:
	_build(Vector2(8, 1) * Tiles.SIZE)
	for route: Node2D in [_level.add_path([at(12, 2)]), _level.put(Marker2D.new(), 12, 2)]:
		_guard.floor_index = 1
		_guard.route = route
		_level.step(400)
		check_equal(_guard.get_floor(), 0)
		check_near(_guard.position, at(12, 2))


func test_a_bare_position_of_a_place_is_on_the_given_floor_or_the_agents_own() -> void:
	_build(Vector2(8, 1) * Tiles.SIZE)
	_guard.behavior = Level.behavior(
		"start = 'go'\nplaces = ['goal']\nbody = {}\nstates.go.on_entry = [{ go_to = 'goal' }]"
	)
	_guard.set_place("goal", at(12, 2), 1)
	_level.step(400)
	check_equal(_guard.get_floor(), 1)
	_guard.set_place("goal", at(10, 3))
	_level.step(400)
	check_equal(_guard.get_floor(), 1)
	check_near(_guard.position, at(10, 3))
