extends Figure
## Draws an agent's body as it walks, crouches, works or lies knocked out.

## It is turned to where he aims. Only guards have one.
@export var weapon: Sprite2D

@onready var _npc: Npc = get_parent()


func _process(delta: float) -> void:
	var agent := _npc.agent
	var facing := agent.get_facing()
	var task := _npc.tasks.get_current()
	pose(facing, agent.is_crouching() or task in ["pocket", "wake"], delta)
	if task in ["bite", "smash"]:
		position += facing * 30.0 * ease(_npc.tasks.get_progress(), 4.0)
	elif task in ["stir", "talk", "relight"]:
		rotation = 0.06 * sin(_npc.tasks.elapsed * 7.0)
	if not agent.enabled:
		frame = 0
		rotation = -PI / 2.0
		position = Vector2(24.0, 0.0)
	if weapon != null:
		weapon.visible = agent.enabled
		weapon.rotation = facing.angle()
		weapon.show_behind_parent = frame == 1
		weapon.self_modulate = self_modulate
