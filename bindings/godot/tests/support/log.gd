## Collects the errors and warnings that reach Godot's log.
extends Logger

var _messages: PackedStringArray = []
var _mutex := Mutex.new()


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	add(code + rationale)


func add(message: String) -> void:
	_mutex.lock()
	_messages.append(message)
	_mutex.unlock()


## Gives those that have come since the last call.
func take() -> PackedStringArray:
	_mutex.lock()
	var messages := _messages
	_messages = []
	_mutex.unlock()
	return messages
