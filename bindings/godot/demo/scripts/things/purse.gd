extends Usable
## Loot, which also gives the thief more coins to throw.

const SAVED: Array[StringName] = [&"visible"]
const COINS: int = 2


func get_prompt() -> String:
	return "Take the purse" if visible else ""


func use() -> void:
	visible = false
	game.player.purses += 1
	game.player.coins += COINS
