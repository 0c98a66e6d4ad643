## A level with a tile layer and a world, and short ways to put nodes in it.
extends Node2D

const Tiles := preload("tiles.gd")

var world := WatchkeepWorld.new()
var tiles: TileMapLayer


func _init(picture: PackedStringArray = []) -> void:
	name = "Level"
	tiles = Tiles.make_layer(picture)
	add_child(tiles)
	world.name = "World"
	world.auto_step = false
	add_child(world)


static func behavior(text: String) -> WatchkeepBehavior:
	var result := WatchkeepBehavior.new()
	result.source = "version = 1\n" + text
	return result


static func stock(kind: String) -> WatchkeepBehavior:
	return load("res://addons/watchkeep/behaviors/%s.toml" % kind)


## A round body, as a top-down game has them.
static func make_body(body_name: String) -> CharacterBody2D:
	var circle := CircleShape2D.new()
	circle.radius = 12
	var shape := CollisionShape2D.new()
	shape.name = "CollisionShape2D"
	shape.shape = circle
	var body := CharacterBody2D.new()
	body.name = body_name
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.add_child(shape)
	return body


static func make_box(size: Vector2) -> StaticBody2D:
	var rectangle := RectangleShape2D.new()
	rectangle.size = size
	var shape := CollisionShape2D.new()
	shape.name = "Shape"
	shape.shape = rectangle
	var body := StaticBody2D.new()
	body.add_child(shape)
	return body


## Adds any node at a tile's centre.
func put(node: Node2D, x: int, y: int) -> Node2D:
	node.position = Tiles.center(x, y)
	add_child(node, true)
	return node


## An agent without a physics body. It faces right.
func add_agent(x: int, y: int, what: WatchkeepBehavior = null) -> WatchkeepAgent:
	var agent := WatchkeepAgent.new()
	agent.behavior = what
	return put(agent, x, y)


## A stock guard under a CharacterBody2D. It faces right.
func add_guard(x: int, y: int) -> WatchkeepAgent:
	var agent := WatchkeepAgent.new()
	agent.name = "Agent"
	var body := make_body("Guard")
	body.add_child(agent)
	put(body, x, y)
	return agent


func add_target(x: int, y: int) -> WatchkeepTarget:
	return put(WatchkeepTarget.new(), x, y)


func add_path(points: Array[Vector2]) -> Path2D:
	var path := Path2D.new()
	path.curve = Curve2D.new()
	for point in points:
		path.curve.add_point(point)
	add_child(path, true)
	return path


## Adds a floor whose top left corner is at `corner`.
func add_floor(picture: PackedStringArray, corner: Vector2) -> WatchkeepFloor:
	var upper := WatchkeepFloor.new()
	upper.position = corner
	upper.add_child(Tiles.make_layer(picture))
	add_child(upper, true)
	return upper


func step(ticks: int = 1) -> void:
	for _tick in ticks:
		world.step()


## Steps until the condition holds, and says whether it did within that many ticks.
func step_until(condition: Callable, ticks: int = 1200) -> bool:
	for _tick in ticks:
		if condition.call():
			return true
		world.step()
	return condition.call()


func step_until_state(agent: WatchkeepAgent, state: String) -> bool:
	return step_until(func() -> bool: return agent.is_in_state(state))
