extends Node2D
## Draws how far an agent sees: faintly for a thief in full light, and strongly for one in the dark.

const CALM := Color(0.85, 0.95, 1.0)
const SUSPICIOUS := Color(1.0, 0.8, 0.2)
const SURE := Color(1.0, 0.22, 0.25)
## The cone of an agent who is farther than this outside the screen is not worked out.
const MARGIN: float = 6.0 * Game.TILE

@onready var _npc: Npc = get_parent()
@onready var _game := Game.of(self)


static func get_color(suspicion: float) -> Color:
	if suspicion < 0.25:
		return CALM.lerp(SUSPICIOUS, suspicion / 0.25)
	return SUSPICIOUS.lerp(SURE, ease((suspicion - 0.25) / 0.75, 2.0))


func _process(_delta: float) -> void:
	var screen := get_canvas_transform().affine_inverse() * get_viewport_rect()
	visible = _npc.agent.enabled and screen.grow(MARGIN).has_point(global_position)
	queue_redraw()


func _draw() -> void:
	var agent := _npc.agent
	var color := get_color(agent.get_suspicion())
	_draw_area(agent.get_sight_polygon(1.0), Color(color, 0.16))
	_draw_area(agent.get_sight_polygon(_game.world.ambient_light), Color(color, 0.2))
	if _npc.tasks.get_current() == "shoot" and agent.get_target_position().is_finite():
		var aim := to_local(agent.get_target_position())
		draw_dashed_line(Vector2.ZERO, aim, Color(SURE, _npc.tasks.get_progress()), 4.0, 12.0)


## Every point of the outline is in sight of the agent, so a fan of triangles fills it.
func _draw_area(outline: PackedVector2Array, color: Color) -> void:
	if outline.size() < 3:
		return
	var points := global_transform.affine_inverse() * outline
	points.append(points[0])
	draw_polyline(points, Color(color, 0.45), 2.0)
	var center := points.size()
	var triangles := PackedInt32Array()
	for index in center - 1:
		triangles.append_array([center, index, index + 1])
	points.append(Vector2.ZERO)
	RenderingServer.canvas_item_add_triangle_array(get_canvas_item(), triangles, points, [color])
