extends "../support/case.gd"

const COOK: String = """
start = "cooking"
sight = {}
states.cooking.on_entry = [{ task = { name = "stir", args = { turns = 3, with = "spoon" } } }]
states.cooking.rules = [
	{ if = { task = "done" }, enter = "serving" },
	{ if = { task = "failed" }, enter = "cursing" },
]
states.serving = {}
states.cursing = {}
"""

var _level: Level
var _cook: WatchkeepAgent


func _ready() -> void:
	_level = make_level()
	_cook = _level.add_agent(1, 1, Level.behavior(COOK))


func _start() -> WatchkeepTask:
	var tasks := watch(_cook.task_started)
	_level.step()
	return tasks[0][0]


func test_a_task_has_its_arguments_and_target() -> void:
	var guest := _level.add_target(4, 1)
	var task := _start()
	check_equal([task.name, task.args], ["stir", {"turns": 3.0, "with": "spoon"}])
	check_equal([task.agent, task.target, task.position], [_cook, guest, at(4, 1)])
	check_equal(_cook.get_task(), task)
	guest.free()
	check_equal([task.target, task.target_body], [null, null])


func test_a_task_can_be_failed_in_its_handler() -> void:
	_cook.task_started.connect(func(task: WatchkeepTask) -> void: task.finish(false))
	_level.step(2)
	check_equal(_cook.get_state(), "cursing")


func test_a_task_can_be_finished_after_an_await() -> void:
	_cook.task_started.connect(
		func(task: WatchkeepTask) -> void:
			await get_tree().create_timer(0.5).timeout
			check(task.finish())
			check(not task.finish())
	)
	_level.world.auto_step = true
	await frames(25)
	check_equal(_cook.get_state(), "cooking")
	await frames(10)
	check_equal(_cook.get_state(), "serving")


func test_disabling_cancels_a_task_once() -> void:
	var task := _start()
	var own := watch(task.cancelled)
	var of_agent := watch(_cook.task_cancelled)
	_cook.enabled = false
	check(not task.is_running() and not task.finish())
	_level.step(3)
	check_equal([own, of_agent], [[[]], [[task]]])


func test_freeing_the_agent_cancels_its_task() -> void:
	var task := _start()
	var cancelled := watch(task.cancelled)
	_cook.free()
	_level.step()
	check_equal([cancelled.size(), task.agent, task.finish()], [1, null, false])


func test_a_task_outlives_its_world() -> void:
	var task := _start()
	_level.free()
	check(not task.is_running() and not task.finish())


func test_rebuilding_cancels_tasks() -> void:
	var task := _start()
	var cancelled := watch(task.cancelled)
	_level.world.rebuild()
	_level.step()
	check_equal([cancelled.size(), task.finish(), _cook.get_task().finish()], [1, false, true])


func test_a_task_that_nobody_answers_is_warned_of_once() -> void:
	_level.add_agent(3, 3, _cook.behavior)
	_level.step(3)
	check_logged(['nothing answers its task "stir"'])


func test_a_restore_cancels_a_later_task_and_resumes_an_earlier_one() -> void:
	var before := _level.world.take_snapshot()
	var first := _start()
	var during := _level.world.take_snapshot()
	var cancelled := watch(first.cancelled)
	var started := watch(_cook.task_started)
	_level.world.restore_snapshot(during)
	check(first.is_running() and started.is_empty())

	_level.world.restore_snapshot(before)
	check_equal([cancelled.size(), first.is_running()], [1, false])
	_level.world.restore_snapshot(during)
	var resumed: WatchkeepTask = started[0][0]
	check(resumed.is_resumed and not first.finish() and resumed.finish())
	_level.step()
	check_equal(_cook.get_state(), "serving")
