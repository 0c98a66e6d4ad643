extends Node
## What the tests share: the level, the keys, and ways to wait. Places are given in tiles.

const LEVEL: PackedScene = preload("res://heist.tscn")
## Add this to a place on the upper floor.
const UPSTAIRS := Vector2(50, 0)

var checks := 0
var failures: PackedStringArray = []
var game: Game
var player: Player


func _ready() -> void:
	load_level()


func _exit_tree() -> void:
	release_keys()


func load_level() -> void:
	if game != null:
		game.free()
	game = LEVEL.instantiate()
	add_child(game)
	player = game.player
	for cone in game.find_children("VisionCone"):
		cone.free()  # They would take most of the time.


func check(holds: bool, claim: String) -> void:
	checks += 1
	if not holds:
		failures.append("not true that " + claim)


## Plays until the condition holds, and fails if that takes too long.
func expect(claim: String, seconds: float, condition: Callable) -> void:
	for frame in int(seconds * Engine.physics_ticks_per_second):
		if condition.call():
			break
		await frames(1)
	check(condition.call(), claim)


func expect_state(who: String, state: String, seconds: float) -> void:
	await expect("%s enters %s" % [who, state], seconds, agent(who).is_in_state.bind(state))


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func wait(seconds: float) -> void:
	await frames(int(seconds * Engine.physics_ticks_per_second))


func tap(action: String) -> void:
	Input.action_press(action)
	await frames(2)
	Input.action_release(action)
	await frames(1)


func release_keys() -> void:
	for action in InputMap.get_actions():
		Input.action_release(action)


func at(place: Vector2) -> Vector2:
	return (place + Vector2(0.5, 0.5)) * Game.TILE


func npc(who: String) -> Npc:
	return game.get_node("People/" + who)


func agent(who: String) -> WatchkeepAgent:
	return npc(who).agent


## In tiles.
func distance(one: Node2D, other: Node2D) -> float:
	return one.global_position.distance_to(other.global_position) / Game.TILE


## Takes everybody else out of the level.
func keep_only(names: Array[String]) -> void:
	for person in game.get_node("People").get_children():
		if person.name not in names and person.name != "Cat":
			person.free()


## Puts somebody at a place, and keeps him there until his agent is released.
func hold(who: String, place: Vector2, facing: Vector2) -> void:
	npc(who).global_position = at(place)
	agent(who).send_to(at(place))
	agent(who).face(facing)


## Puts the thief beside a thing, and presses the key.
func use(path: String, offset := Vector2.ZERO) -> void:
	player.global_position = (game.get_node(path) as Node2D).global_position + offset * Game.TILE
	await tap("use")


## Steers the thief in a straight line, and returns whether he got there.
func walk_to(place: Vector2, give_up := func() -> bool: return false) -> bool:
	var way := at(place) - player.global_position
	var frames_left := int(way.length()) + 30
	while way.length() > 12.0 and frames_left > 0 and not give_up.call():
		var direction := way.normalized()
		Input.action_press("right", maxf(direction.x, 0.0))
		Input.action_press("left", maxf(-direction.x, 0.0))
		Input.action_press("down", maxf(direction.y, 0.0))
		Input.action_press("up", maxf(-direction.y, 0.0))
		await frames(1)
		frames_left -= 1
		way = at(place) - player.global_position
	for action: String in ["left", "right", "up", "down"]:
		Input.action_release(action)
	return way.length() <= 12.0
