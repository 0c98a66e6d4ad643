extends "../case.gd"
## Fights and hunts, and saving and rewinding in the middle of them.


func test_guards_shoot_reload_in_cover_and_flank() -> void:
	var states := {}
	var covered := {}
	_start_fight()
	for who: String in ["Conrad", "Dirk"]:
		agent(who).state_changed.connect(func(_from: String, to: String) -> void: states[to] = true)
	var has_seen_all := func() -> bool:
		player.health = Player.FULL_HEALTH
		for who: String in ["Conrad", "Dirk"]:
			if agent(who).is_crouching() and _is_beside_a_table(npc(who)):
				covered[who] = true
		return states.has_all(["fire", "take_cover", "flank"]) and not covered.is_empty()
	await expect("they fire, crouch behind a table, and flank", 20.0, has_seen_all)


func test_standing_still_loses_and_a_rewind_undoes_it() -> void:
	_start_fight()
	await expect("he loses", 25.0, func() -> bool: return game.outcome == Game.Outcome.LOST)
	Input.action_press("rewind")
	await expect("he heals", 6.0, func() -> bool: return player.health == Player.FULL_HEALTH)
	Input.action_release("rewind")
	var tick := game.world.get_tick()
	await frames(5)
	check(game.outcome == Game.Outcome.PLAYING and game.world.get_tick() > tick, "play goes on")


func test_the_captain_backs_off_facing_the_thief() -> void:
	keep_only(["Captain"])
	hold("Captain", Vector2(16, 8), Vector2.LEFT)
	player.global_position = at(Vector2(14, 8))
	await expect_state("Captain", "fire", 3.0)
	agent("Captain").release()
	var is_far := func() -> bool:
		var way := npc("Captain").position.direction_to(player.position)
		check(agent("Captain").get_facing().dot(way) > 0.8, "he faces the thief")
		return distance(npc("Captain"), player) > 3.8
	await expect("he backs off", 3.0, is_far)


func test_the_keeper_strikes() -> void:
	keep_only(["Keeper"])
	player.global_position = at(UPSTAIRS + Vector2(4, 4))
	await expect("he strikes", 10.0, func() -> bool: return player.health < Player.FULL_HEALTH)


func test_a_hunt_goes_up_the_stairs() -> void:
	keep_only(["Captain"])
	game.world.tip_off(1, at(Vector2(32, 1)))
	await expect("he goes up", 15.0, func() -> bool: return agent("Captain").get_floor() == 1)


func test_a_fight_goes_on_alike_after_a_rewind_and_a_load() -> void:
	npc("Arno").knock_out()
	await use("Lamps/Gate")
	_start_fight()
	await expect("a bolt flies", 6.0, func() -> bool: return not game.missiles.bolts.is_empty())
	var moment := game.timeline.capture()
	check(game.timeline.quick_save(), "it saves")
	var first := await _play_on()
	game.timeline.restore(moment)
	check(await _play_on() == first, "a rewind gives the same future")
	load_level()
	await frames(2)
	check(game.timeline.quick_load(), "it loads into a new level")
	check(not agent("Arno").enabled, "Arno is still down")
	check(await _play_on() == first, "a load gives the same future")


func _start_fight() -> void:
	player.global_position = at(Vector2(16.5, 8))
	agent("Conrad").face(Vector2.RIGHT)
	agent("Dirk").face(Vector2.LEFT)
	for who: String in ["Conrad", "Dirk"]:
		agent(who).add_lead(player.global_position)


func _is_beside_a_table(body: Node2D) -> bool:
	var furniture: TileMapLayer = game.get_node("Downstairs/Furniture")
	return furniture.get_used_cells().any(
		func(cell: Vector2i) -> bool: return at(cell).distance_to(body.position) < 1.5 * Game.TILE
	)


func _play_on() -> Array:
	await wait(3.0)
	return [game.world.get_checksum(), player.health, player.position, game.missiles.bolts]
