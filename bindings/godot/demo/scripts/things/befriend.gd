extends Usable
## Makes the thief the cat's leader.

@export var agent: WatchkeepAgent


func get_prompt() -> String:
	return "Befriend the cat" if agent.leader == null else ""


func use() -> void:
	agent.leader = game.player.target
