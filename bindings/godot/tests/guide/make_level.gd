## Follows the steps of the guide in the add-on's README, with the code that is printed there, and
## saves the result as `res://level.tscn`.
extends SceneTree

const Level := preload("../support/level.gd")
const Tiles := preload("../support/tiles.gd")
const PICTURE: PackedStringArray = [
	"########################",
	"#.........#............#",
	"#.........#............#",
	"#..##..........##..##..#",
	"#..##.....#....##..##..#",
	"#.........#............#",
	"#####.#####............#",
	"#.........######.#######",
	"#.........#............#",
	"#..##..........###.....#",
	"#.........#............#",
	"########################",
]

var _level := Node2D.new()


func _initialize() -> void:
	_write("res://player.gd", _block("gdscript", 0))
	_write("res://guard.gd", _block("gdscript", 1))
	_write("res://sniper.toml", _block("toml", 0))
	# No scene names this base, and an export must include it all the same.
	_write("res://base.toml", "version = 1\nextends = 'guard'")
	_write("res://watchman.toml", "version = 1\nextends = 'base.toml'")

	_level.name = "Level"
	_level.add_child(Tiles.make_layer(PICTURE))
	var world := WatchkeepWorld.new()
	world.debug_draw = true
	world.recording = true
	_level.add_child(world, true)

	var guard := _add_guard(
		"Guard", [Vector2i(1, 1), Vector2i(8, 1), Vector2i(8, 5), Vector2i(1, 5)]
	)
	guard.behavior = load("res://watchman.toml")
	var sniper := _add_guard("Guard2", [Vector2i(12, 5), Vector2i(21, 5), Vector2i(21, 1)])
	sniper.behavior = load("res://sniper.toml")
	sniper.get_parent().set_script(load("res://guard.gd"))
	var player := _add_body("Player", Vector2i(5, 8), Color("2cc7a8"))
	player.add_child(WatchkeepTarget.new(), true)
	player.set_script(load("res://player.gd"))

	quit(save(_level, "res://level.tscn"))


## Saves a tree as a scene, and frees it.
static func save(tree: Node, path: String) -> Error:
	for node in tree.find_children("*", "", true, false):
		node.owner = tree
	var scene := PackedScene.new()
	scene.pack(tree)
	tree.free()
	return ResourceSaver.save(scene, path)


static func add_sprite(body: Node2D, color: Color) -> void:
	var sprite := Polygon2D.new()
	var corners: PackedVector2Array = []
	for corner in 24:
		corners.append(Vector2.from_angle(TAU * corner / 24) * 12)
	sprite.polygon = corners
	sprite.color = color
	body.add_child(sprite, true)


func _add_body(body_name: String, cell: Vector2i, color: Color) -> CharacterBody2D:
	var body := Level.make_body(body_name)
	body.position = Tiles.center(cell.x, cell.y)
	add_sprite(body, color)
	_level.add_child(body)
	return body


func _add_guard(guard_name: String, route: Array[Vector2i]) -> WatchkeepAgent:
	var path := Path2D.new()
	path.curve = Curve2D.new()
	for cell in route:
		path.curve.add_point(Tiles.center(cell.x, cell.y))
	_level.add_child(path, true)
	var agent := WatchkeepAgent.new()
	agent.route = path
	agent.squad = 0
	_add_body(guard_name, route[0], Color("ff5468")).add_child(agent, true)
	return agent


## A block of code from the README, without the indentation of a list.
static func _block(language: String, index: int) -> String:
	var readme := FileAccess.get_file_as_string("res://addons/watchkeep/README.md")
	return (
		readme
		. split("```%s\n" % language)[index + 1]
		. split("```")[0]
		. replace("\n   ", "\n")
		. lstrip(" ")
	)


static func _write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
