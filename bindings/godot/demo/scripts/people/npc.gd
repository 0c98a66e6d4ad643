class_name Npc
extends CharacterBody2D
## The body of a guard, an animal or the cook. Its WatchkeepAgent moves it.

## The agent's kind while it is awake.
var _own_kind: String

@onready var agent: WatchkeepAgent = $WatchkeepAgent
@onready var tasks: Tasks = $Tasks


func _ready() -> void:
	_own_kind = agent.kind


func knock_out() -> void:
	agent.enabled = false
	agent.kind = "body"
	velocity = Vector2.ZERO


func wake() -> void:
	agent.enabled = true
	agent.kind = _own_kind
