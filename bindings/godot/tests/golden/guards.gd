## The scenes of the golden crate's `guards.rs`.
extends RefCounted

enum Watch { ALONE, SHOUTING, RADIOS, SENTRIES }

const Host := preload("host.gd")
const Tiles := preload("../support/tiles.gd")
const TICKS: int = 600
const KEEP: PackedStringArray = [
	"......#.........#.......",
	"......D....#....L....#..",
	"..#...#....#....#....#..",
	"......#.........#.......",
	"###D######D#########.###",
	".......=................",
	"..%....=...##...333..#..",
	"..%....D...##...333..#..",
	".......#................",
	"####.#####L######D######",
	".......#.......#......#.",
	"..##...........#..##..#.",
	".......#..............#.",
]
const CORRIDOR: PackedStringArray = [
	"....####.###....",
	"................",
	"....########....",
	"....########....",
	"....########....",
]

var _host: Host
var _intruder: WatchkeepTarget
var _decoy: WatchkeepTarget
var _lamps: Array[WatchkeepLamp] = []


func patrol(host: Host, watch: Watch) -> void:
	_furnish(host, watch)
	for tick in TICKS:
		_intruder.exposure = 0.0 if tick % 300 < 150 else 1.0
		host.move_intruder(_intruder)
		host.tick()


func every_call(host: Host) -> void:
	_furnish(host, Watch.RADIOS)
	for _tick in TICKS:
		host.move_intruder(_intruder)
		var agent: WatchkeepAgent = host.random.pick(host.agents)
		var door: int = host.random.pick(range(host.doors.size()))
		var lamp: int = host.random.pick(range(_lamps.size()))
		var place := host.any_floor()
		var is_on := host.random.one_in(2)
		var choice := host.random.between(0, 90)
		_call_about_agent(choice, agent, place, is_on)
		_call_about_world(choice, door, lamp, place, is_on)
		host.world.refresh()
		host.tick()


func corridor(host: Host) -> void:
	var walker: WatchkeepBehavior = load("res://golden_behaviors/walker.toml")
	for number in 12:
		var x := number & 2
		var y := (number >> 2) * 2
		var goes_right := number % 2 == 0
		var agent := host.spawn(Tiles.center(x if goes_right else 15 - x, y), walker)
		agent.places = {"goal": Tiles.center(15 if goes_right else 0, y)}
	for _tick in TICKS:
		host.tick()


func _furnish(host: Host, watch: Watch) -> void:
	_host = host
	host.world.ambient_light = 0.3
	_lamps = [_add_lamp(Tiles.center(4, 6), 6), _add_lamp(Tiles.center(14, 5), 8)]
	for number in 8:
		_add_guard(watch, number)
	_intruder = host.add_target(13, 8)


func _add_lamp(at: Vector2, tiles: float) -> WatchkeepLamp:
	var lamp := WatchkeepLamp.new()
	lamp.position = at
	lamp.radius = tiles * Tiles.SIZE
	_host.add_child(lamp)
	return lamp


func _add_guard(watch: Watch, number: int) -> void:
	var post := _host.any_floor()
	var route := Node2D.new()
	for pause: float in [2, 0]:
		var stop := WatchkeepWaypoint.new()
		stop.position = _host.any_floor()
		stop.pause = pause
		route.add_child(stop)
	_host.add_child(route)
	var guard := _host.spawn(post, Host.stock("sentry" if watch == Watch.SENTRIES else "guard"))
	var facing: Vector2 = _host.random.pick(Host.DIRECTIONS)
	guard.rotation = facing.angle()
	guard.route = route
	guard.places = {"alarm": [Tiles.center(23, 11), Tiles.center(19, 1), Tiles.center(0, 12)]}
	guard.keys = [number % 3]
	guard.squad = int(number >= 5) if watch in [Watch.SHOUTING, Watch.RADIOS] else -1
	guard.has_radio = watch == Watch.RADIOS and number != 3


func _call_about_agent(choice: int, agent: WatchkeepAgent, place: Vector2, is_on: bool) -> void:
	match choice:
		0:
			agent.position = place + Vector2(0.7, -0.3) * Tiles.SIZE
		1:
			agent.face(place - Tiles.center(9, 20))
		2:
			var others := Array(agent.keys).filter(func(key: int) -> bool: return key != 1)
			agent.keys = others + ([1] if is_on else [])
		3:
			agent.has_radio = is_on
		4:
			agent.squad = 1 if is_on else -1
		6:
			agent.report_sighting(_intruder, 0.6)
		18:
			_host.despawn(agent)
			_add_guard(Watch.SHOUTING if is_on else Watch.SENTRIES, 1)
		19:
			_host.held = agent if is_on else null


func _call_about_world(choice: int, door: int, lamp: int, place: Vector2, is_on: bool) -> void:
	var cell := Host.Trace.cell_of(place)
	match choice:
		5:
			_host.world.tip_off(int(is_on), place)
		7:
			_host.world.make_noise(place, "", 3, int(is_on))
		8:
			_intruder.exposure = 1.0 if is_on else 0.4
		9:
			_intruder.team = int(is_on)
		10 when cell.y in range(2, 11):
			Tiles.paint(_host.tiles, cell, "#")
		11, 12:
			_host.doors[door].state = WatchkeepDoor.LOCKED if choice == 11 else WatchkeepDoor.SHUT
		13:
			cell = Host.Trace.cell_of(_host.doors[door].position)
			_host.doors[door].free()
			_host.doors[door] = _host.put(WatchkeepDoor.new(), cell.x, cell.y)
			_host.doors[door].key = 1
			_host.doors[door].muffling = 9
		14:
			_host.world.ambient_light = 0.1 if is_on else 0.8
		15:
			_lamps[lamp].position = place
			_lamps[lamp].radius = 5 * Tiles.SIZE
		16:
			_lamps[lamp].free()
			_lamps[lamp] = _add_lamp(place, 7)
		17 when is_instance_valid(_decoy):
			_decoy.free()
		17:
			_decoy = _host.add_target(cell.x, cell.y)
