## Times 300 WatchkeepAgents beside 300 NavigationAgent2Ds. Run it with `--headless --fixed-fps 60`.
##
## Each agent walks to a random goal, and gets the next within a tile of it. The bodies are plain
## nodes, so no physics is measured. The kinds take turns, and each is shown by its fastest round.
extends SceneTree

enum Kind { WALKERS, GUARDS, NAVIGATION, NAVIGATION_WITH_AVOIDANCE }

const Level := preload("../tests/support/level.gd")
const Maps := preload("maps.gd")
const Tiles := preload("../tests/support/tiles.gd")
const TITLES: PackedStringArray = [
	"`WatchkeepAgent`, which walks and avoids",
	"The same as a stock guard, who also senses",
	"`NavigationAgent2D`, without avoidance",
	"`NavigationAgent2D`, with avoidance",
]
const AGENTS: int = 300
const FRAMES: int = 1800
const ROUNDS: int = 3
const SPEED: float = 80
const RADIUS: float = 0.4 * Tiles.SIZE

var _map: Maps
var _trips: int


func _initialize() -> void:
	await process_frame
	var best: Array[Array] = [[INF], [INF], [INF], [INF]]
	for _round in ROUNDS:
		for kind: Kind in Kind.values():
			var result := await _measure(kind)
			if result[0] < best[kind][0]:
				best[kind] = result
	print("| Agent | Processor time | Median | Goals reached | Overlaps | In a wall |")
	print("|---|---|---|---|---|---|")
	for kind: Kind in Kind.values():
		print("| %s | %.2f ms | %.2f ms | %d | %d | %d |" % ([TITLES[kind]] + best[kind]))
	quit()


func _measure(kind: Kind) -> Array:
	_map = Maps.new(64)
	_map.add_rooms(16)
	_trips = 0
	var level := _make_level(kind)
	var bodies: Array[Node2D] = []
	var goals: PackedVector2Array = []
	var senders: Array[Callable] = []
	var walker := Level.behavior("start = 'a'\nspeed = 2.5\nbody.radius = 0.4\nstates.a = {}")
	for _agent in AGENTS:
		var body := _add_ours(walker, kind) if kind <= Kind.GUARDS else _add_theirs(kind)
		body.position = _any_point()
		level.add_child(body)
		bodies.append(body)
		goals.append(_any_point())
		senders.append(body.get_meta("send"))
	# Godot builds its navigation map on other threads.
	for _frame in 10:
		OS.delay_msec(20)
		await physics_frame
	for index in AGENTS:
		senders[index].call(goals[index])

	var times: PackedFloat64Array = []
	var start := _processor_milliseconds()
	for frame in FRAMES:
		var before := Time.get_ticks_usec()
		await physics_frame
		for index in range(frame % 10, AGENTS, 10):
			if bodies[index].position.distance_to(goals[index]) < Tiles.SIZE:
				_trips += 1
				goals[index] = _any_point()
				senders[index].call(goals[index])
		times.append((Time.get_ticks_usec() - before) / 1e3)
	var mean := (_processor_milliseconds() - start) / FRAMES
	times.sort()
	var overlaps := _count_overlaps(bodies)
	var in_walls := bodies.filter(_is_in_a_wall).size()
	level.free()
	return [mean, times[FRAMES >> 1], _trips, overlaps, in_walls]


func _make_level(kind: Kind) -> Level:
	var level := Level.new([])
	for y in _map.side:
		for x in _map.side:
			Tiles.paint(level.tiles, Vector2i(x, y), "#" if _map.walls[y * _map.side + x] else ".")
	root.add_child(level)
	if kind <= Kind.GUARDS:
		level.world.auto_step = true
		return level
	level.world.free()
	var region := NavigationRegion2D.new()
	var polygon := NavigationPolygon.new()
	var far := _map.side * Tiles.SIZE
	polygon.add_outline([Vector2(0, 0), Vector2(far, 0), Vector2(far, far), Vector2(0, far)])
	polygon.agent_radius = RADIUS
	var geometry := NavigationMeshSourceGeometryData2D.new()
	NavigationServer2D.parse_source_geometry_data(polygon, geometry, level)
	NavigationServer2D.bake_from_source_geometry_data(polygon, geometry)
	region.navigation_polygon = polygon
	level.add_child(region)
	return level


func _add_ours(walker: WatchkeepBehavior, kind: Kind) -> Node2D:
	var agent := WatchkeepAgent.new()
	agent.behavior = walker if kind == Kind.WALKERS else null
	agent.turns = WatchkeepAgent.TURN_NOTHING
	agent.set_meta("send", agent.send_to)
	return agent


func _add_theirs(kind: Kind) -> Node2D:
	var body := NavigatingBody.new()
	body.agent.avoidance_enabled = kind == Kind.NAVIGATION_WITH_AVOIDANCE
	body.set_meta("send", body.agent.set_target_position)
	return body


## On Linux, the time that all of Godot's threads have run. Elsewhere, the time on the clock.
func _processor_milliseconds() -> float:
	var file := FileAccess.open("/proc/self/stat", FileAccess.READ)
	if not file:
		return Time.get_ticks_msec()
	var fields := file.get_line().rsplit(") ", true, 1)[1].split(" ")
	return 10.0 * (fields[11].to_int() + fields[12].to_int())


func _any_point() -> Vector2:
	var cell := _map.any_floor(Vector2i.ZERO, _map.side)
	return Tiles.center(cell.x, cell.y)


func _is_in_a_wall(body: Node2D) -> bool:
	var cell := Vector2i((body.position / Tiles.SIZE).floor())
	return cell != cell.clampi(0, _map.side - 1) or _map.walls[cell.y * _map.side + cell.x] == 1


## The pairs of bodies that are less than one radius apart.
func _count_overlaps(bodies: Array[Node2D]) -> int:
	var count := 0
	for first in bodies.size():
		for second in first:
			count += int(bodies[first].position.distance_to(bodies[second].position) < RADIUS)
	return count


## The usual script for a NavigationAgent2D.
class NavigatingBody:
	extends Node2D

	var agent := NavigationAgent2D.new()

	func _ready() -> void:
		agent.radius = RADIUS
		agent.max_speed = SPEED
		agent.neighbor_distance = 3 * Tiles.SIZE
		agent.velocity_computed.connect(_move)
		add_child(agent)

	func _physics_process(_delta: float) -> void:
		var velocity := position.direction_to(agent.get_next_path_position()) * SPEED
		if agent.avoidance_enabled:
			agent.velocity = velocity
		else:
			_move(velocity)

	func _move(velocity: Vector2) -> void:
		position += velocity / 60
