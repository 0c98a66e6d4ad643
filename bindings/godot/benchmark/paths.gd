## Times WatchkeepGrid beside AStarGrid2D, with and without jumping, on the same questions.
##
## The three take turns, and each question counts with its best time in any round. Only pairs of
## cells that have a path are asked, since AStarGrid2D searches the whole map for the others.
extends SceneTree

const Maps := preload("maps.gd")
const QUERIES: int = 100
const ROUNDS: int = 5


func _initialize() -> void:
	print("| Map | Ours | `AStarGrid2D` | With jumping | Setting up: ours, theirs |")
	print("|---|---|---|---|---|")
	for side: int in [64, 512]:
		var rooms := Maps.new(side)
		rooms.add_rooms(16)
		_measure("Rooms, %d × %d" % [side, side], rooms, side)
		if side == 512:
			_measure("The same, goals within 10 cells", rooms, 10)
	var scattered := Maps.new(256)
	scattered.scatter(0.2)
	_measure("20% scattered walls, 256 × 256", scattered, 256)
	_measure("No walls, 256 × 256", Maps.new(256), 256)
	quit()


func _measure(title: String, map: Maps, reach: int) -> void:
	var walls := map.wall_cells()
	var region := Rect2i(0, 0, map.side, map.side)
	var ours: WatchkeepGrid
	var plain: AStarGrid2D
	var set_up: Array[float] = [INF, INF]
	for _round in ROUNDS:
		var start := Time.get_ticks_usec()
		ours = _make_ours(region, walls)
		var middle := Time.get_ticks_usec()
		plain = _make_astar(region, walls, false)
		set_up[1] = minf(set_up[1], (Time.get_ticks_usec() - middle) / 1e3)
		set_up[0] = minf(set_up[0], (middle - start) / 1e3)
	var jumping := _make_astar(region, walls, true)
	var finders: Array[Callable] = [ours.get_id_path, plain.get_id_path, jumping.get_id_path]

	var pairs: Array[Vector2i] = []
	while pairs.size() < 2 * QUERIES:
		var from := map.any_floor(region.get_center(), map.side)
		var to := map.any_floor(from, reach)
		if ours.can_reach(from, to):
			pairs.append_array([from, to])
	var best := _time(finders, pairs)

	var cells: PackedStringArray = [title, "%.1f µs" % best[0]]
	for index: int in [1, 2]:
		var excess := _length(finders[index], pairs) / _length(finders[0], pairs) - 1
		var note := "" if absf(excess) < 1e-5 else ", paths %+.1f%%" % (100 * excess)
		cells.append("%.0f µs (%.1f×%s)" % [best[index], best[index] / best[0], note])
	cells.append("%.1f ms, %.1f ms" % set_up)
	print("| %s |" % " | ".join(cells))


func _make_ours(region: Rect2i, walls: Array[Vector2i]) -> WatchkeepGrid:
	var grid := WatchkeepGrid.create(region)
	for cell in walls:
		grid.set_point_solid(cell)
	grid.prepare()
	return grid


func _make_astar(region: Rect2i, walls: Array[Vector2i], jumps: bool) -> AStarGrid2D:
	var grid := AStarGrid2D.new()
	grid.region = region
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.jumping_enabled = jumps
	grid.update()
	for cell in walls:
		grid.set_point_solid(cell)
	return grid


## For each finder, the mean microseconds for one path.
func _time(finders: Array[Callable], pairs: Array[Vector2i]) -> PackedFloat64Array:
	var best: PackedFloat64Array = []
	best.resize(finders.size() * QUERIES)
	best.fill(INF)
	for _round in ROUNDS:
		for finder in finders.size():
			for query in QUERIES:
				var start := Time.get_ticks_usec()
				finders[finder].call(pairs[2 * query], pairs[2 * query + 1])
				var index := finder * QUERIES + query
				best[index] = minf(best[index], Time.get_ticks_usec() - start)
	var means: PackedFloat64Array = []
	means.resize(finders.size())
	for finder in finders.size():
		for query in QUERIES:
			means[finder] += best[finder * QUERIES + query] / QUERIES
	return means


func _length(find: Callable, pairs: Array[Vector2i]) -> float:
	var length := 0.0
	for index in range(0, pairs.size(), 2):
		var path: Array[Vector2i] = find.call(pairs[index], pairs[index + 1])
		for step in range(1, path.size()):
			length += path[step].distance_to(path[step - 1])
	return length
