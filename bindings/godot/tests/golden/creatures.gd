## The scenes of the golden crate's `creatures.rs`.
extends RefCounted

const Host := preload("host.gd")
const Tiles := preload("../support/tiles.gd")
const GUARD_TABLES: String = """
[body]
[memory]
capacity = 3
forget_after = 4000
[suspicion]
noise = 20
levels = [{ name = 'wary', enter = 30 }]"""
const YARD: PackedStringArray = [
	"..............",
	"...#.....#....",
	"...#.....D....",
	".........#....",
	"..22..........",
	"..22..##......",
	"..............",
	"...#......=...",
	"...#......=...",
	"..............",
]


static func roam(host: Host, tables: String) -> void:
	if host.size == Vector2i.ZERO:
		host.size = Vector2i(14, 10)
		host.world.wrap_size = host.size * Tiles.SIZE
		host.world.random_seed = 3
	var medley := WatchkeepBehavior.new()
	medley.source = FileAccess.get_file_as_string("res://golden_behaviors/medley.toml") + tables
	for x in range(2, 12):
		host.spawn(Tiles.center(x, 0), medley, ["nerve", "echo"]).team = int(x >= 8)
	var intruder := host.add_target(8, 6)
	for _tick in 600:
		var agent: WatchkeepAgent = host.random.pick(host.agents)
		var nerve: float = host.random.pick([-1.5, 0.0, 1.0])
		agent.set_signal_value("nerve", nerve)
		host.move_intruder(intruder)
		host.tick()
