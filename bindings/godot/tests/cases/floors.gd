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
