class_name Hands
extends Node
## Lets the thief use the nearest thing, throw coins and drag a body.

signal used

const SAVED: Array[StringName] = [&"dragged_path"]
const DRAG_DISTANCE: float = 40.0

var dragged_path := NodePath()

@onready var _player: Player = get_parent()
@onready var _game := Game.of(self)


func _physics_process(_delta: float) -> void:
	_pull_body()
	if Input.is_action_just_pressed("use"):
		var usable := find_usable()
		if usable != null:
			usable.use()
			used.emit()
	if Input.is_action_just_pressed("throw") and _player.coins > 0 and not _player.is_hiding():
		_player.coins -= 1
		_game.missiles.throw_coin(_player.global_position, _player.facing)


## What the key "use" would act on now, or null.
func find_usable() -> Usable:
	if _player.is_hiding():
		return _player.target.get_hiding_place().get_parent()
	var nearest: Usable = null
	var least := INF
	for usable: Usable in get_tree().get_nodes_in_group(Usable.GROUP):
		var distance := usable.global_position.distance_to(_player.global_position)
		if distance < minf(least, usable.reach) and usable.get_prompt() != "":
			nearest = usable
			least = distance
	return nearest


func get_dragged() -> Npc:
	return null if dragged_path.is_empty() else get_node(dragged_path)


## With null, he lets go.
func drag(body: Npc) -> void:
	dragged_path = NodePath() if body == null else get_path_to(body)


func _pull_body() -> void:
	var body := get_dragged()
	if body == null:
		return
	var way := _player.global_position - body.global_position
	if body.agent.enabled or _player.is_hiding():
		drag(null)
	elif way.length() > 2.0 * Game.TILE:  # It is caught on a corner, or he has taken the stairs.
		body.global_position = _player.global_position
	elif way.length() > DRAG_DISTANCE:
		body.move_and_collide(way - way.limit_length(DRAG_DISTANCE))
