class_name Timeline
extends Node
## Quick save, quick load and rewind. It also pauses the game while it rewinds, and once it is over.
##
## The world keeps the AI and the people's bodies. The rest of the game's state is in the nodes of
## the group "saved", each of which lists its variables in a constant called SAVED.

const SAVE_PATH: String = "user://quick.wksave"
const FRAMES_PER_MOMENT: int = 4
## Twenty seconds.
const MOST_MOMENTS: int = 300

var is_rewinding := false

var _history: Array[Moment] = []

@onready var _game := Game.of(self)


class Moment:
	var snapshot: WatchkeepSnapshot
	var variables: Dictionary


func _physics_process(_delta: float) -> void:
	is_rewinding = Input.is_action_pressed("rewind")
	if is_rewinding:
		if not _history.is_empty():
			restore(_history.pop_back())
	elif not get_tree().paused and _game.world.get_tick() % FRAMES_PER_MOMENT == 0:
		_history.append(capture())
		if _history.size() > MOST_MOMENTS:
			_history.pop_front()
	get_tree().paused = is_rewinding or _game.outcome != Game.Outcome.PLAYING


func capture() -> Moment:
	var moment := Moment.new()
	moment.snapshot = _game.world.take_snapshot()
	moment.variables = _read_variables()
	return moment


func restore(moment: Moment) -> void:
	if _game.world.restore_snapshot(moment.snapshot) == OK:
		_write_variables(moment.variables)


func quick_save() -> bool:
	var bytes := _game.world.save_state(var_to_bytes(_read_variables()))
	var file := FileAccess.open(SAVE_PATH, FileAccess.WRITE)
	return file != null and file.store_buffer(bytes)


func quick_load() -> bool:
	if not FileAccess.file_exists(SAVE_PATH):
		return false
	var bytes := FileAccess.get_file_as_bytes(SAVE_PATH)
	if _game.world.load_state(bytes) != OK:
		return false
	_write_variables(bytes_to_var(WatchkeepWorld.get_saved_data(bytes)))
	_history.clear()
	return true


func _read_variables() -> Dictionary:
	var variables := {}
	for node in get_tree().get_nodes_in_group("saved"):
		var values := {}
		for variable: StringName in node.get("SAVED"):
			values[variable] = node.get(variable)
		variables[_game.get_path_to(node)] = values
	return variables.duplicate(true)


func _write_variables(variables: Dictionary) -> void:
	var copy := variables.duplicate(true)
	for node in get_tree().get_nodes_in_group("saved"):
		var values: Dictionary = copy.get(_game.get_path_to(node), {})
		for variable: StringName in values:
			node.set(variable, values[variable])
