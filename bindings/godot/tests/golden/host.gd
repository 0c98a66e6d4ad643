## The golden crate's `host.rs`: a game that moves its agents as they ask, with an intruder in it.
##
## It computes in cells with 32-bit floats, as that does. A tile is 32 pixels, which scales exactly.
extends "../support/level.gd"

enum Movement { CELLS, FREE, INERTIA }

const Random := preload("random.gd")
const Trace := preload("trace.gd")
const DIRECTIONS: Array[Vector2] = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]
const ACCELERATION: float = 20

var random := Random.new(7, 0)
var trace := Trace.new()
## Each is at the index that is its number in the library.
var agents: Array[WatchkeepAgent] = []
## In reading order.
var doors: Array[WatchkeepDoor] = []
## An agent that is not moved.
var held: WatchkeepAgent
var size: Vector2i

var _movement: Movement
var _velocities: Dictionary[int, Vector2] = {}


func _init(picture: PackedStringArray, movement: Movement) -> void:
	super(picture)
	_movement = movement
	world.moves_by_cells = movement == Movement.CELLS
	world.ticks_per_second = 5 if world.moves_by_cells else 20
	world.stepped.connect(_write_tick)
	for y in picture.size():
		size = Vector2i(picture[y].length(), y + 1)
		for x in size.x:
			if picture[y][x] in "DL":
				doors.append(put(WatchkeepDoor.new(), x, y))
			if picture[y][x] == "L":
				doors[-1].state = WatchkeepDoor.LOCKED
				doors[-1].key = 1


## Rounds to a 32-bit float.
static func single(number: float) -> float:
	return Vector2(number, 0).x


## An agent that faces down, as the library's do. It takes the first free number.
func spawn(at: Vector2, what: WatchkeepBehavior, signals: PackedStringArray = []) -> WatchkeepAgent:
	var agent := WatchkeepAgent.new()
	agent.behavior = what
	agent.position = at
	agent.rotation = PI / 2
	agent.set_meta("signals", signals)
	var has_suspicion := RegEx.create_from_string(r"(?m)^(\[?suspicion|extends)")
	agent.set_meta("has_suspicion", has_suspicion.search(what.source) != null)
	add_child(agent, true)
	if null not in agents:
		agents.append(null)
	var number := agents.find(null)
	agents[number] = agent
	trace.listen_to(agent, number)
	return agent


func despawn(agent: WatchkeepAgent) -> void:
	agents[agents.find(agent)] = null
	held = null if held == agent else held
	agent.free()


## The centre of a random cell that has neither a wall nor a door.
func any_floor() -> Vector2:
	while true:
		var point := Tiles.center(random.between(0, size.x - 1), random.between(0, size.y - 1))
		var is_there := func(door: WatchkeepDoor) -> bool: return door.position == point
		if world.is_walkable(point) and not doors.any(is_there):
			return point
	return Vector2.INF


func move_intruder(intruder: WatchkeepTarget) -> void:
	if not random.one_in(1 if _movement == Movement.CELLS else 6):
		return
	var from := _cells_of(intruder) * Tiles.SIZE
	var to: Vector2 = (
		any_floor() if random.one_in(40) else from + random.pick(DIRECTIONS) * Tiles.SIZE
	)
	if world.is_walkable(to):
		intruder.position = to
	if random.one_in(12):
		world.make_noise(from)
	if not doors.is_empty() and random.one_in(25):
		var door: WatchkeepDoor = random.pick(doors)
		door.state = WatchkeepDoor.OPEN


## In a world that moves by cells, the nodes move themselves.
func tick() -> void:
	for agent in agents:
		agent.moves_body = _movement == Movement.CELLS and agent != held
	world.step()
	for agent in agents:
		if _movement != Movement.CELLS and agent != held:
			agent.position = _next_position(agent) * Tiles.SIZE
	world.refresh()


func _next_position(agent: WatchkeepAgent) -> Vector2:
	var seconds := single(1.0 / world.ticks_per_second)
	var from := _cells_of(agent)
	var wanted := agent.get_velocity() / Tiles.SIZE
	if _movement == Movement.FREE:
		return from + wanted * seconds
	var velocity: Vector2 = _velocities.get(agent.get_instance_id(), Vector2.ZERO)
	var change := wanted - velocity
	velocity += change * minf(single(ACCELERATION * seconds) / change.length(), 1)
	_velocities[agent.get_instance_id()] = velocity
	var to := from + velocity * seconds
	return to if world.is_walkable(to * Tiles.SIZE) else from


## A node's position as the library keeps it: in cells, to 1/1024, and within edges that wrap.
func _cells_of(node: Node2D) -> Vector2:
	var cells := Vector2(_round(node.position.x), _round(node.position.y))
	return cells if world.wrap_size == Vector2.ZERO else cells.posmodv(size)


## From pixels to cells. A tie goes to the even number, and nothing is rounded into the next cell.
static func _round(pixels: float) -> float:
	var exact := pixels / Tiles.SIZE * 1024
	var nearest := 2 * roundi(exact / 2) if exact - floorf(exact) == 0.5 else roundi(exact)
	return (nearest - int(nearest % 1024 == 0 and nearest > exact)) / 1024.0


func _write_tick() -> void:
	trace.lines.append("tick %d" % world.get_tick())
	for number in agents.size():
		var signals: PackedStringArray = agents[number].get_meta("signals")
		trace.add_agent(agents[number], number, _cells_of(agents[number]), signals)
	trace.end_tick(doors)
