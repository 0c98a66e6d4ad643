## The library's generator, SplitMix64, from which the golden scenes draw their input.
extends RefCounted

var _state: int


func _init(seed_value: int, stream: int) -> void:
	_state = seed_value
	_state = _next() ^ stream
	_state = _next()


## A number from `low` to `high`, both included.
func between(low: int, high: int) -> int:
	var bits := _next()
	var choices := high - low + 1
	return low + _shift(_shift(bits, 32) * choices + _shift((bits & 0xFFFFFFFF) * choices, 32), 32)


func one_in(times: int) -> bool:
	return between(1, times) == 1


func pick(options: Array) -> Variant:
	return options[between(0, options.size() - 1)]


func _next() -> int:
	_state += _join(0x9E3779B9, 0x7F4A7C15)
	var mixed := (_state ^ _shift(_state, 30)) * _join(0xBF58476D, 0x1CE4E5B9)
	mixed = (mixed ^ _shift(mixed, 27)) * _join(0x94D049BB, 0x133111EB)
	return mixed ^ _shift(mixed, 31)


## GDScript has no unsigned numbers, so this shifts in zeros by hand.
static func _shift(bits: int, count: int) -> int:
	return (bits >> count) & ((1 << (64 - count)) - 1)


static func _join(high: int, low: int) -> int:
	return (high << 32) | low
