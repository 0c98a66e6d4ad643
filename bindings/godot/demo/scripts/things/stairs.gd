extends Usable
## One end of the stairs, for the thief. Agents take the WatchkeepLink between the two ends.

@export var other_end: Node2D
@export var prompt := "Go up"


func get_prompt() -> String:
	return prompt


func use() -> void:
	game.player.global_position = other_end.global_position
