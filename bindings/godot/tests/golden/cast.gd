## The scene of the golden crate's `cast.rs`.
extends RefCounted

const Host := preload("host.gd")
const Tiles := preload("../support/tiles.gd")
const YARD: PackedStringArray = [
	"......#...........",
	"......#...........",
	"......D.....__....",
	"###D###...........",
	"..................",
	"..........##......",
	"...._.....##..._..",
	"...._.............",
	"..................",
]


static func play(host: Host) -> void:
	var locker: WatchkeepHidingPlace = host.put(WatchkeepHidingPlace.new(), 0, 0)
	host.put(WatchkeepHidingPlace.new(), 17, 8)
	var chat: WatchkeepSpot = host.put(WatchkeepSpot.new(), 2, 1)
	chat.kind = "chat"
	chat.task = "talk"
	chat.partner = host.put(Marker2D.new(), 4, 1)
	_add_cast(host)
	var intruder := host.add_target(16, 1)

	var rate := host.world.ticks_per_second
	for tick in 60 * rate:
		if tick % (30 * rate) < 15 * rate:
			intruder.position = locker.position
			intruder.hide_in(locker)
		else:
			intruder.leave_hiding_place()
			host.move_intruder(intruder)
			host.world.leave_trail(intruder.position, "scent", 10)
		for agent in host.agents:
			if agent.get_task() and host.random.one_in(rate >> 1):
				agent.get_task().finish()
		host.tick()


static func _add_cast(host: Host) -> void:
	for x: int in [1, 7]:
		host.spawn(Tiles.center(x, 8), Host.stock("soldier"), ["ammo", "alert"])
	host.spawn(Tiles.center(13, 8), Host.stock("dog"))
	for guard in host.agents:
		guard.squad = 0
		guard.kind = "guard"
	for x: int in [1, 5]:
		host.spawn(Tiles.center(x, 2), Host.stock("civilian")).places = {
			"guard": Tiles.center(6, 7)
		}
	var leader := host.spawn(Tiles.center(8, 0), Host.stock("guard"))
	host.spawn(Tiles.center(9, 0), Host.stock("companion")).leader = leader
