extends CanvasLayer
## Shows the goal, the thief's state, the keep's mood, and how the heist ended.

const BAR_HEIGHT: float = 54.0
const GOOD := Color("7dffe0")
const WARNING := Color("ffc857")
const BAD := Color("ff6b78")

@onready var _game := Game.of(self)
@onready var _all_purses := get_tree().get_nodes_in_group("purses").size()


func _process(_delta: float) -> void:
	var player := _game.player
	%Goal.text = _get_goal()
	%Coins.text = str(player.coins)
	%Purses.text = "%d/%d" % [player.purses, _all_purses]
	for heart: Control in %Hearts.get_children():
		heart.modulate = Color.WHITE if heart.get_index() < player.health else Color(0, 0, 0, 0.6)
	_show_cover()
	_show_mood()
	%Rewind.visible = _game.timeline.is_rewinding
	%Ending.visible = _game.outcome != Game.Outcome.PLAYING and not %Rewind.visible
	if %Ending.visible:
		_show_ending()
	_show_notice()


func announce(text: String, seconds: float = 2.0) -> void:
	%Notice.text = text
	%NoticeTimer.start(seconds)


func _get_goal() -> String:
	if _game.player.has_ruby:
		return "Escape by the ladder in the yard"
	if _game.player.target.get_floor() == 1:
		return "Steal the ruby from the vault, to the west"
	return "Steal the ruby: the stairs are in the north-east"


func _show_cover() -> void:
	var player := _game.player
	if player.is_hiding():
		_write(%Cover, "Hidden", GOOD)
	elif player.is_disguised() and _is_public(player.global_position):
		var is_known := _game.world.get_agents().any(
			func(agent: WatchkeepAgent) -> bool:
				return agent.has_recognized(player.target, "servant")
		)
		_write(%Cover, "Recognized" if is_known else "Disguised", WARNING if is_known else GOOD)
	elif _game.world.get_light_at(player.global_position) > 0.4:
		_write(%Cover, "In the light", WARNING)
	else:
		_write(%Cover, "In shadow", GOOD)


func _show_mood() -> void:
	if _game.is_thief_seen():
		_write(%Mood, "Seen!", BAD)
	elif _game.is_thief_hunted():
		_write(%Mood, "Hunted", BAD)
	elif _game.is_on_alert():
		_write(%Mood, "On alert", WARNING)
	else:
		_write(%Mood, "All quiet", GOOD)


## It keeps to the half of the screen that the thief is not in.
func _show_notice() -> void:
	var notice: Label = %Notice
	var height: float = $Screen.size.y
	var is_thief_high := _game.player.get_global_transform_with_canvas().origin.y < height * 0.4
	notice.visible = not %NoticeTimer.is_stopped() and not %Ending.visible
	notice.reset_size()
	notice.position.x = ($Screen.size.x - notice.size.x) / 2.0
	notice.position.y = height - BAR_HEIGHT - notice.size.y if is_thief_high else BAR_HEIGHT


func _show_ending() -> void:
	if _game.outcome == Game.Outcome.LOST:
		_write(%Title, "Caught", BAD)
		%Summary.text = "Hold R to rewind, and try it another way."
		return
	_write(%Title, "The ruby is yours", GOOD)
	var feats: PackedStringArray = [
		"%d seconds" % _game.seconds,
		"%d of %d purses" % [_game.player.purses, _all_purses],
		"seen" if _game.was_seen else "never seen",
		"no cat" if _game.cat.leader == null else "and the baron's cat",
	]
	%Summary.text = "  ·  ".join(feats)


func _is_public(point: Vector2) -> bool:
	for zone: WatchkeepZone in get_tree().get_nodes_in_group("public"):
		if Rect2(zone.global_position - zone.size / 2.0, zone.size).has_point(point):
			return true
	return false


func _write(label: Label, text: String, color: Color) -> void:
	label.text = text
	label.self_modulate = color
