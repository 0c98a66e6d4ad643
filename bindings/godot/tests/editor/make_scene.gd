## Saves `res://editor.tscn`, which has one of every node, and a guard who stands in a wall.
extends SceneTree

const Guide := preload("../guide/make_level.gd")
const Level := preload("../support/level.gd")
const Tiles := preload("../support/tiles.gd")
const GROUND: PackedStringArray = [
	"####################",
	"#.......#..........#",
	"#..................#",
	"#..##...#...##..__.#",
	"#..##...=...##.....#",
	"#.......=..........#",
	"#.......#......33..#",
	"####.####%%#####.###",
	"#..................#",
	"#.....__...........#",
	"#..................#",
	"####################",
]
const ATTIC: PackedStringArray = ["######", "#....#", "#....#", "#....#", "#....#", "######"]

var _level := Node2D.new()


func _initialize() -> void:
	_level.name = "Level"
	_level.add_child(Tiles.make_layer(GROUND))
	_level.add_child(WatchkeepWorld.new(), true)
	var attic := _put(WatchkeepFloor.new(), "Attic", 0, 0)
	attic.position = Vector2(14, 13) * Tiles.SIZE
	attic.add_child(Tiles.make_layer(ATTIC))
	var stairs: WatchkeepLink = _put(WatchkeepLink.new(), "Stairs", 18, 10)
	stairs.exit = _put(Marker2D.new(), "Landing", 18, 14)

	_put(WatchkeepDoor.new(), "Door", 4, 7)
	var vault: WatchkeepDoor = _put(WatchkeepDoor.new(), "VaultDoor", 16, 7)
	vault.state = WatchkeepDoor.LOCKED
	vault.key = 1
	(_put(WatchkeepLamp.new(), "Lamp", 16, 16) as WatchkeepLamp).radius = 64
	_put(WatchkeepHidingPlace.new(), "Locker", 1, 8)
	_put(WatchkeepObstacle.new(), "Barrel", 9, 10)
	(_put(WatchkeepZone.new(), "Hall", 14, 9) as WatchkeepZone).size = Vector2(9, 3) * Tiles.SIZE
	var chat: WatchkeepSpot = _put(WatchkeepSpot.new(), "Chat", 15, 9)
	chat.kind = "chat"
	chat.partner = _put(Marker2D.new(), "Partner", 17, 9)

	var path := Path2D.new()
	path.name = "Round"
	path.curve = Curve2D.new()
	for cell: Vector2i in [Vector2i(10, 2), Vector2i(14, 2), Vector2i(14, 5), Vector2i(10, 5)]:
		path.curve.add_point(Tiles.center(cell.x, cell.y))
	_level.add_child(path)
	var soldier := _add_guard("Soldier", 10, 2, 0.5)
	soldier.behavior = Level.stock("soldier")
	soldier.route = path
	soldier.places = {"alarm": Tiles.center(18, 5)}
	_add_guard("Guard", 1, 2, 0.6)
	_level.move_child(soldier.get_parent(), 2)
	_level.move_child(_add_guard("Misplaced", 12, 7, 0).get_parent(), 2)
	var player := _put(Level.make_body("Player"), "Player", 3, 10)
	Guide.add_sprite(player, Color("2cc7a8"))
	player.add_child(WatchkeepTarget.new(), true)
	quit(Guide.save(_level, "res://editor.tscn"))


func _put(node: Node2D, node_name: String, x: int, y: int) -> Node2D:
	node.name = node_name
	node.position = Tiles.center(x, y)
	_level.add_child(node)
	return node


func _add_guard(guard_name: String, x: int, y: int, angle: float) -> WatchkeepAgent:
	var agent := WatchkeepAgent.new()
	agent.rotation = angle
	var body := _put(Level.make_body(guard_name), guard_name, x, y)
	Guide.add_sprite(body, Color("ff5468"))
	body.add_child(agent, true)
	return agent
