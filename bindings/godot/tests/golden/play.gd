## Plays the golden scenes with the add-on's nodes, and writes their traces to the file after `--`.
## The golden crate's behaviours must be in `res://golden_behaviors`.
extends SceneTree

const Cast := preload("cast.gd")
const Creatures := preload("creatures.gd")
const Guards := preload("guards.gd")
const Host := preload("host.gd")
const WATCHES: PackedStringArray = ["guards", "shouting-squads", "radio-squads", "sentries"]
const CREATURES: Dictionary[String, String] = {
	"creatures": "", "creatures-with-bodies": Creatures.GUARD_TABLES
}

var _file: FileAccess


func _initialize() -> void:
	await process_frame
	_file = FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE)
	var guards := Guards.new()
	for movement: Host.Movement in Host.Movement.values():
		var suffix := "/" + str(Host.Movement.keys()[movement]).to_lower()
		for watch in WATCHES.size():
			_play(
				WATCHES[watch] + suffix, Host.new(Guards.KEEP, movement), guards.patrol.bind(watch)
			)
		_play("every-call" + suffix, Host.new(Guards.KEEP, movement), guards.every_call)
		_play("corridor" + suffix, Host.new(Guards.CORRIDOR, movement), guards.corridor)
		_play("cast" + suffix, Host.new(Cast.YARD, movement), Cast.play)
		for kind in CREATURES:
			_play(
				kind + suffix,
				Host.new(Creatures.YARD, movement),
				Creatures.roam.bind(CREATURES[kind])
			)
	for kind in CREATURES:
		_play(
			kind + "/open", Host.new([], Host.Movement.FREE), Creatures.roam.bind(CREATURES[kind])
		)
	_file.close()
	quit()


func _play(scene: String, host: Host, script: Callable) -> void:
	root.add_child(host)
	script.call(host)
	_file.store_line("scene %s\n%s" % [scene, "\n".join(host.trace.lines)])
	host.free()
