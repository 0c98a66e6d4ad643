class_name Usable
extends Node2D
## Something that the thief can use when he is near it.

const GROUP: StringName = &"usable"

@export var reach := 72.0

@onready var game := Game.of(self)


func _enter_tree() -> void:
	add_to_group(GROUP)


## What using it would do, or an empty string while it cannot be used.
func get_prompt() -> String:
	return ""


func use() -> void:
	push_error("%s has a prompt, but does not override use()." % name)
