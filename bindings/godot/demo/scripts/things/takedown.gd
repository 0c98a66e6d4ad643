extends Usable
## Lets the thief knock out somebody who is not on to him, and drag the body.

@onready var _npc: Npc = get_parent()


func get_prompt() -> String:
	if not game.world.has_line_of_sight(game.player.global_position, global_position):
		return ""
	if not _npc.agent.enabled:
		return "Drop" if game.player.hands.get_dragged() == _npc else "Drag"
	var is_on_to_him := _npc.agent.sees_target() and _npc.agent.get_suspicion_level() == "sure"
	return "" if is_on_to_him else "Knock out"


func use() -> void:
	var hands := game.player.hands
	if _npc.agent.enabled:
		_npc.knock_out()
	else:
		hands.drag(null if hands.get_dragged() == _npc else _npc)
