extends "../case.gd"
## Plays the whole heist with the player's own actions, against everybody, without being seen.
##
## The way is fixed, and the timing is not: when a leg goes wrong, it is rewound and tried later.

const USE := Vector2.INF
const U := UPSTAIRS
const PAUSE_SECONDS: float = 1.5
const MOST_PAUSES: int = 12
## Each leg ends where it is safe to wait. USE presses the key, unless that would shut a door.
const LEGS: Array[Array] = [
	[Vector2(3, 17), Vector2(2, 17)],
	[Vector2(4, 14), USE, Vector2(4, 12), Vector2(3, 11), Vector2(3, 4), Vector2(2, 2), USE],
	[Vector2(6, 2), USE, Vector2(23, 2)],
	[Vector2(31, 2), Vector2(32, 1), USE],
	[U + Vector2(25, 6), U + Vector2(25, 8)],
	[
		U + Vector2(25, 11),
		U + Vector2(18, 11),
		U + Vector2(16, 14),
		USE,
		U + Vector2(13, 14),
		U + Vector2(13, 16),
		U + Vector2(6, 16)
	],
	[U + Vector2(6, 11), USE, U + Vector2(5, 14), U + Vector2(2, 14), U + Vector2(2, 10)],
	[USE, U + Vector2(2, 5), USE, U + Vector2(2, 14)],
	[U + Vector2(5, 14), U + Vector2(6, 16), U + Vector2(13, 16)],
	[
		U + Vector2(14, 14),
		USE,
		U + Vector2(16, 14),
		U + Vector2(18, 11),
		U + Vector2(25, 11),
		U + Vector2(25, 8)
	],
	[U + Vector2(25, 5), U + Vector2(27, 1)],
	[USE, Vector2(31, 2), Vector2(25, 2), Vector2(20, 2)],
	[Vector2(8, 2), USE, Vector2(3, 2), Vector2(3, 11), Vector2(4, 12)],
	[USE, Vector2(4, 14), Vector2(2, 17), Vector2(2, 21), USE],
]


func test_the_heist_can_be_won_unseen() -> void:
	for leg in LEGS:
		if not await _play_leg(leg):
			check(false, "the leg from %s can be played" % (player.position / Game.TILE).floor())
			return
	check(game.outcome == Game.Outcome.WON, "he wins")
	check(not game.was_seen and player.health == Player.FULL_HEALTH, "he is never seen")
	print("The heist took %d seconds." % game.seconds)


func _play_leg(leg: Array) -> bool:
	for pause in MOST_PAUSES:
		var start := game.timeline.capture()
		if await _follow(leg):
			return true
		game.timeline.restore(start)
		await wait(PAUSE_SECONDS)
	return false


func _follow(leg: Array) -> bool:
	for step: Vector2 in leg:
		if step != USE:
			if not await walk_to(step, _is_noticed):
				return false
			continue
		var usable := player.hands.find_usable()
		if usable != null and usable.get_prompt() != "Shut":
			await tap("use")
	return not _is_noticed()


func _is_noticed() -> bool:
	return game.world.get_agents().any(
		func(each: WatchkeepAgent) -> bool: return each.sees_target() and each.get_suspicion() > 0.2
	)
