extends "../support/case.gd"

## It goes to its place "a" or "b" in the state of that name, and is in "lost" while it has no "a".
const WALKER: String = """
start = "idle"
optional_places = ["a", "b"]
body = {}
states.idle.rules = [{ if = { has_place = { a = false } }, enter = "lost" }]
states.lost = {}
states.a.on_entry = [{ go_to = "a" }]
states.b.on_entry = [{ go_to = "b" }]
"""
const RUNNER: String = """
start = "run"
places = ["goal"]
body = {}
states.run.on_entry = [{ go_to = "goal" }]
"""

var _level: Level
var _agent: WatchkeepAgent


func _ready() -> void:
	_level = make_level()
	_level.add_floor(["...", "..."], Vector2(1024, 0))
	_agent = _level.add_agent(1, 1, Level.behavior(WALKER))
	_agent.places = {"a": at(4, 1), "b": at(1, 4)}


func _check_goes_to(state: String, point: Vector2) -> void:
	_agent.enter_state(state)
	_level.step(300)
	check_near(_agent.position, point)


func test_setting_one_place_does_not_undo_the_load_of_another() -> void:
	var bytes := _level.world.save_state()
	_agent.set_place("a", at(7, 1))
	_level.world.load_state(bytes)
	_agent.set_place("b", at(2, 5))
	_check_goes_to("a", at(4, 1))
	_check_goes_to("b", at(2, 5))


func test_a_freed_node_does_not_hold_up_another_place() -> void:
	var mark := _level.put(Marker2D.new(), 6, 1)
	_agent.set_place("a", mark)
	_level.step()
	mark.free()
	_agent.set_place("b", at(2, 5))
	_check_goes_to("b", at(2, 5))
	_check_goes_to("a", at(6, 1))


func test_a_place_that_is_left_out_of_the_dictionary_is_removed() -> void:
	_level.step(30)
	check_equal(_agent.get_state(), "idle")
	_agent.places.erase("a")
	_agent.places = _agent.places
	check(_level.step_until_state(_agent, "lost"))


func test_a_place_may_be_changed_to_points_on_several_floors() -> void:
	_level.step()
	_agent.set_place("a", [at(33, 1), at(6, 1)])
	_check_goes_to("a", at(6, 1))
	check_logged([])


func test_a_behavior_that_requires_a_new_place_restarts_it_in_either_order() -> void:
	for sets_place_first: bool in [true, false]:
		var agent := _level.add_agent(1, 3)
		_level.step()
		var changes := watch(agent.state_changed)
		if sets_place_first:
			agent.set_place("goal", at(6, 3))
		agent.behavior = Level.behavior(RUNNER)
		if not sets_place_first:
			agent.set_place("goal", at(6, 3))
		_level.step(200)
		await frames(1)
		check_near(agent.position, at(6, 3))
		check_equal(changes, [["patrol", "run"]])
		agent.free()


func test_a_behavior_waits_for_the_place_that_it_requires() -> void:
	_level.step()
	_agent.behavior = Level.behavior(RUNNER)
	_level.step(5)
	check_logged(['needs a place called "goal"'])
	check_equal(_agent.get_state(), "idle")
	_agent.set_place("goal", at(6, 3))
	check_equal(_agent.get_state(), "run")


func test_an_optional_place_waits_for_its_behavior_without_a_restart() -> void:
	var guard := _level.add_agent(1, 3)
	guard.send_to(at(5, 3))
	guard.places = {"b": at(9, 5)}
	guard.behavior = _agent.behavior
	_level.step(200)
	check_near(guard.position, at(5, 3))
	guard.release()
	_agent = guard
	_check_goes_to("b", at(9, 5))


func test_a_restart_keeps_the_post_and_the_followers() -> void:
	var guard := _level.add_agent(12, 4)
	_agent.leader = guard
	guard.send_to(at(8, 4))
	_level.step(200)
	guard.sighted_by_script = true
	_level.step(200)
	check_near(guard.position, at(12, 4))
	# A restore sets `leader` to whoever the agent really follows.
	_level.world.restore_snapshot(_level.world.take_snapshot())
	check_equal(_agent.leader, guard)
