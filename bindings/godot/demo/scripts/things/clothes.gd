extends Usable
## The disguise. It is only a kind: each behaviour says in which zones it passes.


func _process(_delta: float) -> void:
	visible = not game.player.is_disguised()


func get_prompt() -> String:
	return "" if game.player.is_disguised() else "Dress as a servant"


func use() -> void:
	game.player.target.kind = "servant"
