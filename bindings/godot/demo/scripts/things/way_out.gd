extends Usable
## Where the thief came in, and where he wins with the ruby.


func get_prompt() -> String:
	return "Escape" if game.player.has_ruby else ""


func use() -> void:
	game.outcome = Game.Outcome.WON
