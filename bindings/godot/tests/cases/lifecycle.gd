## What Godot games do to their nodes.
extends "../support/case.gd"

var _level: Level
var _guard: WatchkeepAgent
var _thief: WatchkeepTarget


func _ready() -> void:
	_level = make_level()
	_guard = _level.add_guard(1, 3)
	_thief = _level.add_target(8, 3)


func _exit_tree() -> void:
	Engine.time_scale = 1
	Engine.physics_ticks_per_second = 60
	get_tree().paused = false


func test_a_target_can_be_freed_in_mid_chase() -> void:
	check(_level.step_until_state(_guard, "chase"))
	_thief.free()
	check_equal(_guard.get_target(), null)
	check(_level.step_until_state(_guard, "patrol"))


func test_an_agent_keeps_its_chase_when_it_is_reparented() -> void:
	check(_level.step_until_state(_guard, "chase"))
	_guard.get_body().reparent(_level.put(Node2D.new(), 5, 5))
	_level.step()
	check_equal([_guard.get_state(), _guard.get_target()], ["chase", _thief])


func test_an_agent_that_was_out_of_the_tree_for_a_tick_starts_anew() -> void:
	check(_level.step_until_state(_guard, "chase"))
	var body := _guard.get_body()
	_level.remove_child(body)
	check_equal([_guard.has_joined(), _level.world.get_agents()], [false, []])
	_level.add_child(body)
	check_equal([_guard.get_state(), _guard.get_suspicion()], ["patrol", 0.0])


func test_a_whole_level_keeps_its_state_out_of_the_tree() -> void:
	check(_level.step_until_state(_guard, "chase"))
	_level.world.refresh()
	var checksum := _level.world.get_checksum()
	remove_child(_level)
	await frames(2)
	add_child(_level)
	check_equal([_level.world.get_checksum(), _guard.get_state()], [checksum, "chase"])


func test_a_freed_route_and_leader_read_as_null() -> void:
	_guard.route = _level.add_path([at(1, 1)])
	_guard.leader = _thief
	_level.step()
	_guard.route.free()
	_thief.free()
	_guard.squad = 1
	_level.step(100)
	check_equal([_guard.route, _guard.leader], [null, null])
	check_near(_guard.global_position, at(1, 1))


func test_a_handler_can_call_back_into_everything() -> void:
	var world := _level.world
	var on_change := func(_from: String, _to: String) -> void:
		_guard.kind = "busy"
		_guard.send_to(at(1, 1))
		_thief.exposure = 0
		world.ambient_light = 0.5
		world.make_noise(at(3, 3))
		check(_level.add_agent(5, 5).has_joined())
		check_equal(world.load_state(world.save_state()), OK)
		world.refresh()
		world.step()
	_guard.state_changed.connect(on_change, CONNECT_ONE_SHOT)
	_level.step(200)
	check_logged(["step() failed: the world is in the middle of a step"])
	check_near(_guard.global_position, at(1, 1))


func test_a_handler_can_free_the_agents_whose_signals_are_still_to_come() -> void:
	var other := _level.add_guard(1, 4)
	var body := other.get_body()
	var states := watch(other.state_changed)
	_thief.exposure = 0
	_guard.state_changed.connect(func(_from: String, _to: String) -> void: body.free())
	_level.world.make_noise(at(3, 3))
	_level.step(5)
	check_equal([states, _level.world.get_agents()], [[], [_guard]])


func test_a_handler_can_free_the_whole_level() -> void:
	_guard.state_changed.connect(func(_from: String, _to: String) -> void: _level.queue_free())
	_guard.emitted.connect(func(_event: String) -> void: _level.world.free())
	_level.world.auto_step = true
	await frames(60)
	check(not is_instance_valid(_level))


func test_a_handler_can_rebuild_the_world() -> void:
	var rebuilt := watch(_level.world.rebuilt)
	_guard.emitted.connect(_level.world.rebuild.unbind(1), CONNECT_ONE_SHOT)
	check(_level.step_until(func() -> bool: return not rebuilt.is_empty()))
	check_equal([_level.world.get_tick(), _guard.get_state()], [0, "patrol"])


func test_a_handler_can_change_the_scene() -> void:
	var tree := get_tree()
	var next := PackedScene.new()
	var empty := Node.new()
	next.pack(empty)
	empty.free()
	_level.reparent(tree.root)
	tree.current_scene = _level
	_guard.emitted.connect(func(_event: String) -> void: tree.change_scene_to_packed(next))
	_level.world.auto_step = true
	await frames(60)
	check(not is_instance_valid(_level))
	tree.unload_current_scene()


func test_a_paused_tree_stops_the_world() -> void:
	_level.world.auto_step = true
	await frames(90)
	get_tree().paused = true
	var before: Array = [_level.world.get_tick(), _guard.global_position]
	await frames(30)
	check_equal([_level.world.get_tick(), _guard.global_position], before)
	get_tree().paused = false
	await frames(3)
	check_equal([before[0], _level.world.get_tick()], [90, 93])


func test_agents_keep_to_game_time_at_any_physics_rate_and_time_scale() -> void:
	for setting: Vector2 in [
		Vector2(60, 1), Vector2(30, 1), Vector2(144, 1), Vector2(60, 0.25), Vector2(50, 5)
	]:
		Engine.physics_ticks_per_second = int(setting.x)
		Engine.time_scale = setting.y
		await frames(2)
		var level := make_level(TWO_ROOMS)
		level.position.y = 1000
		var guard := level.add_guard(1, 2)
		guard.send_to(level.position + at(10, 2))
		level.world.auto_step = true
		for _frame in roundi(2 * setting.x / setting.y):
			await get_tree().physics_frame
		check(absi(level.world.get_tick() - 120) <= 60 * setting.y / setting.x + 1)
		check_near(guard.get_body().position, at(6, 2), 80 * setting.y / setting.x + 3)
		await frames(roundi(3 * setting.x / setting.y))
		check_near(guard.get_body().position, at(10, 2))
		level.free()


func test_a_time_scale_of_zero_stops_the_world() -> void:
	Engine.time_scale = 0
	await frames(2)
	_level.world.auto_step = true
	await frames(5)
	check_equal(_level.world.get_tick(), 0)


func test_two_worlds_keep_apart_and_an_agent_can_move_between_them() -> void:
	var other := make_level(TWO_ROOMS)
	var stranger := other.add_agent(1, 3)
	check(_level.step_until_state(_guard, "chase"))
	other.step(120)
	check_equal(stranger.get_suspicion(), 0.0)
	check(_level.world.is_walkable(at(6, 1)) and not other.world.is_walkable(at(6, 1)))
	stranger.reparent(_level)
	check_equal([_level.world.get_agents(), other.world.get_agents()], [[_guard, stranger], []])
	_level.step()
	check(stranger.sees_target())


func test_a_world_in_a_viewport_is_its_own() -> void:
	var viewport := SubViewport.new()
	_level.add_child(viewport)
	var box := Level.make_box(Vector2(20, 20))
	box.position = at(3, 3)
	viewport.add_child(box)
	check(_level.world.is_walkable(at(3, 3)))


func test_a_script_that_extends_the_world_does_not_stop_it() -> void:
	var script := GDScript.new()
	script.source_code = (
		"extends WatchkeepWorld\nfunc _enter_tree() -> void: pass\n"
		+ "func _physics_process(_delta: float) -> void: make_noise(Vector2(48, 48))"
	)
	script.reload()
	var level := Level.new(ROOM)
	level.world.set_script(script)
	level.world.auto_step = true
	add_child(level)
	var guard := level.add_agent(3, 3)
	await frames(5)
	check_equal(guard.get_state(), "notice")


func test_a_script_that_moves_the_body_copes_with_several_ticks_in_a_frame() -> void:
	Engine.physics_ticks_per_second = 30
	Engine.time_scale = 2
	var body: CharacterBody2D = _guard.get_body()
	_guard.moves_body = false
	_guard.velocity_computed.connect(
		func(velocity: Vector2) -> void:
			body.velocity = velocity
			body.move_and_slide()
	)
	var arrivals := watch(_guard.arrived)
	_guard.send_to(at(6, 5))
	_level.world.auto_step = true
	await frames(90)
	check_equal(arrivals.size(), 1)
	check_near(body.position, at(6, 5), 6)


func test_a_mirrored_body_and_a_rigid_body_are_moved() -> void:
	_thief.free()
	_guard.get_body().scale.x = -1
	_guard.send_to(at(6, 5))
	var rigid := RigidBody2D.new()
	rigid.gravity_scale = 0
	rigid.can_sleep = false
	var agent := WatchkeepAgent.new()
	rigid.add_child(agent)
	_level.put(rigid, 14, 1)
	agent.send_to(at(9, 1))
	_level.world.auto_step = true
	await frames(240)
	check_near(_guard.global_position, at(6, 5))
	check_near(_guard.global_transform.x, _guard.get_facing(), 0.01)
	check_near(rigid.position, at(9, 1), 4)
