## The base of a file of tests. A test fails if a check does, or if it leaves anything in the log.
extends Node

const Level := preload("level.gd")
const Log := preload("log.gd")
const Tiles := preload("tiles.gd")

const ROOM: PackedStringArray = [
	"################",
	"#..............#",
	"#..............#",
	"#..............#",
	"#..............#",
	"#..............#",
	"################",
]
const TWO_ROOMS: PackedStringArray = [
	"#############",
	"#.....#.....#",
	"#...........#",
	"#.....#.....#",
	"#############",
]

var errors: Log
var checks: int = 0
var failures: PackedStringArray = []


static func at(x: int, y: int) -> Vector2:
	return Tiles.center(x, y)


func make_level(picture: PackedStringArray = ROOM) -> Level:
	var level := Level.new(picture)
	add_child(level, true)
	return level


func check(holds: bool, problem: String = "the check failed") -> void:
	checks += 1
	if not holds:
		var stack := Engine.capture_script_backtraces()[0]
		var frame := 0
		while stack.get_frame_file(frame).ends_with("/case.gd"):
			frame += 1
		failures.append("line %d: %s" % [stack.get_frame_line(frame), problem])


func check_equal(actual: Variant, expected: Variant) -> void:
	check(actual == expected, "%s is not %s" % [actual, expected])


func check_near(actual: Vector2, expected: Vector2, pixels: float = 2.0) -> void:
	check(actual.distance_to(expected) <= pixels, "%s is not near %s" % [actual, expected])


## Checks that the log has had just one message for each text, which holds that text.
func check_logged(texts: PackedStringArray) -> void:
	var messages := errors.take()
	var agree := messages.size() == texts.size()
	for index in texts.size():
		agree = agree and texts[index] in messages[index]
	check(agree, "the log has %s, and not %s" % [messages, texts])


## Gives a list that gets the arguments of each emission of the signal.
func watch(emitted: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	emitted.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


## Waits until that many physics frames have run.
func frames(count: int) -> void:
	for _frame in count:
		await get_tree().physics_frame
	await get_tree().process_frame
