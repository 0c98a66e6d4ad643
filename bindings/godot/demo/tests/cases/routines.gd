extends "../case.gd"
## What the keep does while it is left alone, and the orders that the game gives.


func test_squads_patrol_and_two_guards_chat() -> void:
	var starts := {}
	var walkers := {}
	var tasks := {}
	for each in game.world.get_agents():
		starts[each] = each.global_position
		each.stuck.connect(func(cause: String) -> void: check(false, "nobody is " + cause))
	game.world.task_started.connect(func(task: WatchkeepTask) -> void: tasks[task.name] = true)
	var have_chatted := func() -> bool:
		for each: WatchkeepAgent in starts:
			if each.squad >= 0 and each.global_position.distance_to(starts[each]) > 2 * Game.TILE:
				walkers[each] = true
		return npc("Dirk").tasks.get_current() == "talk" and npc("Dirk").tasks.elapsed > 1.0
	await expect("two guards chat", 30.0, have_chatted)
	check(agent("Dirk").get_facing().dot(agent("Conrad").get_facing()) < -0.95, "face to face")
	check(walkers.size() == 9, "all nine members of the squads walk")
	check("stir" in tasks, "the cook works")
	check(not game.was_seen, "the start is safe")
	game.noises.make(at(Vector2(16, 11)), "coin")
	await frames(10)
	check(agent("Dirk").get_task() == null, "a noise cancels the chat")


func test_the_bell_sends_the_keeper_to_his_mark_and_back() -> void:
	keep_only(["Keeper"])
	var mark: Marker2D = game.get_node("Marks/BellAnswer")
	await use("Things/Bell")
	await expect("he comes", 15.0, func() -> bool: return distance(npc("Keeper"), mark) < 0.2)
	var vault_door := at(UPSTAIRS + Vector2(9, 4)).x
	await expect("he returns", 20.0, func() -> bool: return npc("Keeper").position.x < vault_door)


func test_the_keeper_is_too_wide_for_a_door() -> void:
	keep_only(["Keeper"])
	agent("Keeper").send_to(at(UPSTAIRS + Vector2(7, 13)))
	await expect(
		"he has no way", 5.0, func() -> bool: return agent("Keeper").get_stuck_cause() != ""
	)
	check(agent("Keeper").get_stuck_cause() == "unreachable", "the bedroom is out of his reach")


func test_the_theft_changes_a_route_and_raises_the_alert() -> void:
	keep_only(["Bruno", "Keeper"])
	hold("Keeper", UPSTAIRS + Vector2(15, 4), Vector2.RIGHT)
	await use("Things/Ruby")
	await use("Lockers/Laundry")
	agent("Keeper").release()
	await expect("the keeper misses the ruby", 15.0, game.is_on_alert)
	var ladder: Node2D = game.get_node("Things/WayOut")
	await expect("Bruno comes", 20.0, func() -> bool: return distance(npc("Bruno"), ladder) < 3.5)


func test_the_difficulty_changes_during_a_hunt() -> void:
	keep_only(["Arno"])
	game.world.tip_off(0, at(Vector2(25, 15)))
	await expect_state("Arno", "hunt", 2.0)
	await wait(1.0)
	var speed := npc("Arno").velocity.length()
	game.set_difficulty("hard")
	await wait(0.5)
	check(agent("Arno").is_in_state("hunt"), "the hunt goes on")
	check(npc("Arno").velocity.length() > speed * 1.1, "he is faster")


func test_the_cat_follows_down_the_stairs() -> void:
	keep_only([])
	var before := game.timeline.capture()
	await use("People/Cat", Vector2(0.8, 0.0))
	player.global_position = at(Vector2(30, 2))
	await expect("she follows", 20.0, func() -> bool: return distance(npc("Cat"), player) < 3.0)
	game.timeline.restore(before)
	check(game.cat.leader == null, "a rewind undoes the friendship")
