extends "../case.gd"
## The thief's tricks, and how the keep answers them.


func test_a_body_is_dragged_found_and_woken() -> void:
	keep_only(["Arno", "Bruno", "Egon"])
	hold("Arno", Vector2(12, 15), Vector2.LEFT)
	hold("Bruno", Vector2(28, 15), Vector2.RIGHT)
	await use("People/Arno", Vector2(1.2, 0.0))
	check(not agent("Arno").enabled, "he is knocked out")
	await tap("use")
	await walk_to(Vector2(18, 15))
	await tap("use")
	check(npc("Arno").position.x > at(Vector2(17, 15)).x, "he has been dragged")
	await use("Lockers/Laundry")
	check(not game.is_on_alert(), "nobody knows yet")
	agent("Bruno").release()
	await expect("Bruno wakes him", 25.0, func() -> bool: return agent("Arno").enabled)
	check(agent("Egon").is_in_state("on_edge"), "the alert reaches another squad")


func test_a_hunter_opens_the_locker() -> void:
	keep_only(["Arno"])
	hold("Arno", Vector2(9, 15), Vector2.LEFT)
	await use("Lockers/Yard")
	agent("Arno").face(Vector2.RIGHT)
	await wait(2.0)
	check(agent("Arno").get_suspicion() == 0.0, "the locker hides the thief")
	agent("Arno").release()
	game.world.tip_off(0, player.global_position)
	await expect("he is found", 15.0, func() -> bool: return not player.is_hiding())


func test_the_disguise_passes_only_in_public() -> void:
	keep_only(["Conrad"])
	await use("Things/Clothes")
	hold("Conrad", Vector2(16.5, 10), Vector2.DOWN)
	player.global_position = at(Vector2(16.5, 12))
	await wait(2.0)
	check(agent("Conrad").get_suspicion() == 0.0, "it passes in the hall")
	await walk_to(Vector2(16.5, 14))
	await expect("it fails in the yard", 4.0, game.is_thief_seen)
	await walk_to(Vector2(16.5, 12))
	check(agent("Conrad").sees_target(), "he is not fooled again")


func test_each_noise_has_its_own_answer() -> void:
	keep_only(["Arno"])
	hold("Arno", Vector2(12, 15), Vector2.RIGHT)
	player.global_position = at(Vector2(3, 15))
	await walk_to(Vector2(9, 15))
	check(agent("Arno").get_suspicion() == 0.0, "walking is silent")
	var quiet := game.timeline.capture()

	Input.action_press("run")
	await walk_to(Vector2(11, 14))
	Input.action_release("run")
	check(agent("Arno").get_suspicion() > 0.0, "he hears a footstep")
	check(agent("Arno").is_in_state("patrol"), "he ignores it")

	game.timeline.restore(quiet)
	await tap("throw")
	await use("Lockers/Laundry")
	agent("Arno").release()
	await expect_state("Arno", "pocket_coin", 6.0)

	await use("Lockers/Laundry")
	await use("Things/Keg")
	await use("Lockers/Laundry")
	await expect_state("Arno", "shelter", 5.0)


func test_a_guard_relights_a_lamp() -> void:
	keep_only(["Arno"])
	var place := (game.get_node("Lamps/KitchenDoor") as Node2D).global_position
	await use("Lamps/KitchenDoor")
	await use("Lockers/Laundry")
	check(game.world.get_light_at(place) < 0.2, "it is dark")
	await expect("it is relit", 20.0, func() -> bool: return game.world.get_light_at(place) > 0.9)


func test_the_cook_fetches_a_guard() -> void:
	keep_only(["Cook", "Dirk"])
	hold("Dirk", Vector2(17.4, 8), Vector2.RIGHT)
	player.global_position = at(Vector2(3, 8))
	agent("Cook").face(Vector2.RIGHT)
	await expect_state("Cook", "flee", 3.0)
	await use("Lockers/Yard")
	await expect_state("Cook", "fetch_guard", 5.0)
	await expect_state("Dirk", "notice", 15.0)


func test_the_dog_follows_the_scent() -> void:
	keep_only(["Dog"])
	hold("Dog", Vector2(31, 21), Vector2.RIGHT)
	player.global_position = at(Vector2(28.5, 21))
	for place: Vector2 in [Vector2(23, 21.3), Vector2(23, 19), Vector2(24, 16)]:
		await walk_to(place)
	agent("Dog").release()
	await expect_state("Dog", "track", 2.0)
	await expect("he bites", 15.0, func() -> bool: return player.health < Player.FULL_HEALTH)
