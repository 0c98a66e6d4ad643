## Writes what the nodes show of each tick, in the text of the golden crate's `trace.rs`.
extends RefCounted

const Tiles := preload("../support/tiles.gd")
const DOOR_STATES: PackedStringArray = ["Open", "Shut", "Locked"]

var lines: PackedStringArray = []

var _events: PackedStringArray = []


static func cell_of(point: Vector2) -> Vector2i:
	return Vector2i((point / Tiles.SIZE).floor())


## Notes the agent's signals as the events of the agent with that number.
func listen_to(agent: WatchkeepAgent, number: int) -> void:
	var note := func(text: String) -> void: _events.append("event %d %s" % [number, text])
	agent.state_changed.connect(
		func(from: String, to: String) -> void: note.call("state %s to %s" % [from, to])
	)
	agent.emitted.connect(func(event: String) -> void: note.call("emitted " + event))
	agent.suspicion_changed.connect(func(level: String) -> void: note.call("suspicion " + level))
	agent.stuck.connect(func(cause: String) -> void: note.call("stuck " + cause.capitalize()))
	agent.door_used.connect(
		func(door: WatchkeepDoor, state: int) -> void:
			note.call("door %s %s" % [cell_of(door.position), DOOR_STATES[state]])
	)
	agent.task_started.connect(note.bind("TaskStarted").unbind(1))
	agent.task_cancelled.connect(note.bind("TaskCancelled").unbind(1))
	agent.hiding_place_opened.connect(note.bind("HidingPlaceOpened").unbind(2))


## `at` is in cells, and `signals` has the names that its behaviour lists.
func add_agent(agent: WatchkeepAgent, number: int, at: Vector2, signals: PackedStringArray) -> void:
	var path: PackedStringArray = []
	for point in agent.get_path_points():
		path.append("%d,%d" % [cell_of(point).x, cell_of(point).y])
	var values: PackedStringArray = []
	for signal_name in signals:
		values.append(_number(agent.get_signal_value(signal_name)))
	var suspicion := _number(agent.get_suspicion()) + agent.get_suspicion_level()
	var fields: Dictionary[String, String] = {
		"at": _vector(at),
		"velocity": _vector(agent.get_velocity() / Tiles.SIZE),
		"facing": _vector(agent.get_facing()),
		"next": _cell(agent.get_next_cell_position()),
		"destination": _cell(agent.get_destination()),
		"path": " ".join(path),
		"stuck": agent.get_stuck_cause().capitalize(),
		"suspicion": suspicion if agent.get_meta("has_suspicion") else "",
		"role": agent.get_role(),
		"pattern": agent.get_pattern(),
		"signals": " ".join(values),
	}
	var line := "agent %d %s" % [number, agent.get_state()]
	for field in fields:
		if fields[field] != "":
			line += "; %s %s" % [field, fields[field]]
	lines.append(line)


func end_tick(doors: Array[WatchkeepDoor]) -> void:
	for door in doors:
		lines.append("door %s %s" % [cell_of(door.position), DOOR_STATES[door.state]])
	lines.append_array(_events)
	_events.clear()


static func _cell(point: Vector2) -> String:
	return str(cell_of(point)) if point.is_finite() else ""


static func _vector(vector: Vector2) -> String:
	return "%s,%s" % [_number(vector.x), _number(vector.y)]


static func _number(number: float) -> String:
	return String.num(number, 15)
