extends "../support/case.gd"


func test_a_guard_walks_its_path_round_a_wall_with_its_body() -> void:
	var level := make_level(TWO_ROOMS)
	var guard := level.add_guard(1, 1)
	guard.route = level.add_path([at(10, 1), at(1, 1)])
	level.world.auto_step = true
	for stop: Vector2 in [at(10, 1), at(1, 1)]:
		for _frame in 400:
			await get_tree().physics_frame
			if guard.get_body().position.distance_to(stop) < 2:
				break
		check_near(guard.get_body().position, stop)


func test_a_guard_notices_a_target_and_gives_chase() -> void:
	var level := make_level()
	var guard := level.add_agent(1, 3)
	var thief := level.add_target(7, 3)
	var states := watch(guard.state_changed)
	var levels := watch(guard.suspicion_changed)
	var emitted := watch(guard.emitted)
	check(level.step_until_state(guard, "chase"))
	check_equal(states[0], ["patrol", "notice"])
	check_equal(levels, [["curious"], ["wary"], ["sure"]])
	check_equal(emitted[0], ["huh"])
	check_equal([guard.get_suspicion(), guard.get_suspicion_level()], [1.0, "sure"])
	check_equal([guard.get_target(), guard.get_target_position()], [thief, at(7, 3)])
	check(guard.sees_target())
	guard.clear_memory()
	check(guard.get_suspicion() == 0 and guard.get_target() == null)


func test_a_script_can_move_the_body_by_the_computed_velocity() -> void:
	var level := make_level()
	var guard := level.add_guard(1, 3)
	var body: CharacterBody2D = guard.get_body()
	guard.moves_body = false
	var velocities := watch(guard.velocity_computed)
	guard.send_to(at(8, 3))
	level.step(5)
	check_equal([body.position, velocities.size(), velocities[4]], [at(1, 3), 5, [Vector2(80, 0)]])
	guard.velocity_computed.connect(func(velocity: Vector2) -> void: body.position += velocity / 60)
	var arrivals := watch(guard.arrived)
	level.step(240)
	check_equal(arrivals.size(), 1)
	check_near(body.position, at(8, 3))
	guard.release()
	level.step(240)
	check_near(body.position, at(1, 3))


func test_acceleration_limits_the_change_of_velocity() -> void:
	var level := make_level()
	var guard := level.add_guard(1, 3)
	var body: CharacterBody2D = guard.get_body()
	guard.acceleration = 120
	guard.send_to(at(12, 3))
	level.step(10)
	check_near(body.velocity, Vector2(20, 0), 2.1)
	level.step(600)
	check_near(body.position, at(12, 3), 4)


func test_it_turns_itself_its_body_or_nothing() -> void:
	var level := make_level()
	var guards: Array[WatchkeepAgent] = []
	for turns: int in [
		WatchkeepAgent.TURN_NOTHING, WatchkeepAgent.TURN_SELF, WatchkeepAgent.TURN_BODY
	]:
		guards.append(level.add_guard(2 + 3 * turns, 1))
		guards[-1].turns = turns
		guards[-1].send_to(at(2 + 3 * turns, 5))
	level.step(40)
	var angles: Array[Array] = []
	for guard in guards:
		angles.append([roundi(guard.rotation_degrees), roundi(guard.get_body().rotation_degrees)])
	check_equal(angles, [[0, 0], [90, 0], [0, 90]])
	check_near(guards[0].get_facing(), Vector2.DOWN, 0.01)


func test_a_waypoint_has_its_own_pause_and_facing() -> void:
	var level := make_level()
	var stop := WatchkeepWaypoint.new()
	stop.pause = 10
	stop.sets_facing = true
	stop.rotation = -PI / 2
	var route := level.put(Node2D.new(), 4, 3)
	route.add_child(stop)
	var marker := Marker2D.new()
	marker.position.x = 200
	route.add_child(marker)
	var guard := level.add_agent(1, 3)
	guard.route = route
	level.step(400)
	check_near(guard.position, at(4, 3))
	check_near(guard.get_facing(), Vector2.UP, 0.01)
	guard.route = level.add_path([at(4, 5)])
	level.step(100)
	check_near(guard.position, at(4, 5))


func test_a_curved_path_is_followed_along_its_curve() -> void:
	var level := make_level()
	var guard := level.add_agent(1, 1)
	var path := level.add_path([at(1, 1), at(9, 1)])
	path.curve.set_point_out(0, Vector2(0, 150))
	path.curve.set_point_in(1, Vector2(0, 150))
	guard.route = path
	check(level.step_until(func() -> bool: return guard.position.y > at(0, 4).y))


func test_places_come_from_paths_nodes_and_positions() -> void:
	var level := make_level()
	var walker := Level.behavior(
		"start = 'go'\nplaces = ['goal']\nbody = {}\nstates.go.on_entry = [{ go_to = 'goal' }]"
	)
	var mark := level.put(Marker2D.new(), 6, 1)
	var agent := level.add_agent(1, 1, walker)
	agent.places = {"goal": agent.get_path_to(mark)}
	level.step(200)
	check_near(agent.position, at(6, 1))
	agent.set_place("goal", [at(14, 5), level.put(Node2D.new(), 6, 4)])
	level.step(200)
	check_near(agent.position, at(6, 4))


func test_noises_have_kinds_loudness_and_teams() -> void:
	var level := make_level()
	var guard := level.add_agent(
		1, 1, Level.behavior("extends = 'guard'\nkinds.bang.suspicion = 90")
	)
	level.world.make_noise(at(14, 5))
	level.world.make_noise(at(3, 1), "", 1.0, 0)
	level.step(2)
	check_equal(guard.get_suspicion(), 0.0)
	level.world.make_noise(at(14, 5), "bang", 3.0)
	level.step(2)
	check(guard.get_suspicion() > 0.5)
	check_equal(guard.get_leads(), PackedVector2Array([at(14, 5)]))


func test_a_squad_is_told_by_radio_and_hunts() -> void:
	var level := make_level(TWO_ROOMS)
	var first := level.add_agent(1, 1)
	var second := level.add_agent(10, 1)
	for guard: WatchkeepAgent in [first, second]:
		guard.squad = 3
		guard.has_radio = true
	level.add_target(4, 1)
	var told := watch(second.told)
	check(level.step_until_state(second, "hunt"))
	check_equal(told[-1], [first, at(4, 1), 0])
	check(second.get_role() != "")


func test_a_soldier_finds_a_body_wakes_it_and_raises_the_alert() -> void:
	var level := make_level()
	level.add_agent(1, 3, Level.stock("soldier"))
	var mate := level.add_guard(7, 3)
	mate.enabled = false
	mate.kind = "body"
	var tasks := watch(level.world.task_started)
	check(level.step_until(func() -> bool: return not tasks.is_empty()))
	var task: WatchkeepTask = tasks[0][0]
	check_equal([task.name, task.target, task.target_body], ["wake", mate, mate.get_body()])
	check_equal(level.world.get_signal_value("alert"), 1.0)


func test_hostile_teams_see_each_other() -> void:
	var level := make_level()
	var red := level.add_agent(1, 3)
	var blue := level.add_agent(5, 3)
	blue.team = 1
	level.step(60)
	check_equal(red.get_target(), null)
	level.world.set_relation(0, 1, WatchkeepWorld.HOSTILE)
	level.step(2)
	check_equal(red.get_target(), blue)


func test_a_companion_follows_the_body_of_a_leader_that_joins_after_it() -> void:
	var level := make_level()
	var companion := level.add_agent(1, 1, Level.stock("companion"))
	var player := level.put(Level.make_body("Player"), 13, 5)
	var target := WatchkeepTarget.new()
	target.team = 0
	player.add_child(target)
	companion.leader = player
	level.step(300)
	check_near(companion.position, player.position, 3 * Tiles.SIZE)


func test_a_dog_follows_the_trail_of_a_target() -> void:
	var level := make_level()
	var thief := level.add_target(2, 3)
	thief.trail_kind = "scent"
	thief.exposure = 0
	for _tick in 110:
		thief.position.x += 3.2
		level.step()
	check_equal(level.world.get_trail("scent").size(), 12)
	var dog := level.add_agent(1, 3, Level.stock("dog"))
	check(level.step_until(func() -> bool: return dog.position.distance_to(thief.position) < 32))


func test_scales_signals_states_and_leads_reach_the_agent() -> void:
	var level := make_level()
	var agent := level.add_agent(1, 3, Level.behavior("extends = 'guard'\nsignals = ['fear']"))
	agent.set_signal_value("fear", 0.5)
	check_equal(agent.get_signal_value("fear"), 0.5)
	level.world.set_signal_value("fear", 2)
	check_equal(agent.get_signal_value("fear"), 2.0)
	agent.enter_state("search")
	level.step()
	check_equal(agent.get_state(), "search")
	agent.speed_scale = 2
	agent.add_lead(at(12, 3))
	level.step(40)
	check_near(agent.get_velocity(), Vector2(2 * 3.75 * Tiles.SIZE, 0))
	check_equal([agent.get_destination(), agent.get_path_points()[-1]], [at(12, 3), at(12, 3)])


func test_the_sight_polygon_ends_at_walls_and_can_be_drawn() -> void:
	var level := make_level(TWO_ROOMS)
	level.position = Vector2(500, -70)
	var guard := level.add_agent(2, 2)
	var polygon := guard.get_sight_polygon()
	var is_inside := func(x: int, y: int) -> bool:
		return Geometry2D.is_point_in_polygon(level.position + at(x, y), polygon)
	check(is_inside.call(9, 2) and is_inside.call(5, 1))
	check(not is_inside.call(7, 1) and not is_inside.call(11, 2))
	check(not Geometry2D.triangulate_polygon(polygon).is_empty())
	check_near(guard.get_sight_polygon(0.0)[0], level.position + at(4, 2))
	guard.enabled = false
	check(guard.get_sight_polygon().is_empty())


func test_an_agent_that_is_sighted_by_script_sees_only_what_is_reported() -> void:
	var level := make_level()
	var guard := level.add_agent(1, 3)
	guard.sighted_by_script = true
	var thief := level.add_target(3, 3)
	level.step(5)
	check(not guard.sees_target())
	guard.report_sighting(thief)
	level.step()
	check(guard.sees_target())


func test_a_waypoint_without_a_pause_of_its_own_waits_for_route_pause() -> void:
	var level := make_level()
	var route := level.put(Node2D.new(), 3, 3)
	for x: float in [0, 200]:
		var stop := WatchkeepWaypoint.new()
		stop.position.x = x
		route.add_child(stop)
	var guard := level.add_agent(1, 3)
	guard.route = route
	guard.route_pause = 5
	level.step(300)
	check_near(guard.position, at(3, 3))
	level.step(120)
	check(guard.position.x > at(4, 3).x)


func test_sight_can_be_handed_to_a_script_in_play() -> void:
	var level := make_level()
	var guard := level.add_agent(1, 3)
	level.add_target(5, 3)
	check(level.step_until(guard.sees_target))
	guard.sighted_by_script = true
	level.step(10)
	check(not guard.sees_target())
	guard.sighted_by_script = false
	check(level.step_until(guard.sees_target))
