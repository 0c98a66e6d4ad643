extends Usable
## A powder keg. Guards who hear it go off run for their place called "shelter".

const SAVED: Array[StringName] = [&"visible", &"fuse"]
const FUSE_SECONDS: float = 4.0
const BLAST_RADIUS: float = 2.0 * Game.TILE

## The seconds that the fuse has left to burn, or 0 until it is lit.
var fuse := 0.0


func _physics_process(delta: float) -> void:
	modulate = Color(2.0, 1.6, 1.0) if fmod(fuse, 0.4) > 0.2 else Color.WHITE
	if fuse > 0.0:
		fuse = maxf(fuse - delta, 0.0)
		if fuse == 0.0:
			_explode()


func get_prompt() -> String:
	return "Light the fuse" if visible and fuse == 0.0 else ""


func use() -> void:
	fuse = FUSE_SECONDS


func _explode() -> void:
	visible = false
	game.noises.make(global_position, "explosion")
	var way := game.player.global_position - global_position
	if way.length() < BLAST_RADIUS:
		game.player.hurt(way.normalized())
