extends "../support/case.gd"


static func _length(path: Array[Vector2i]) -> float:
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index].distance_to(path[index - 1])
	return length


func test_paths_are_as_short_as_those_of_astar_grid_while_the_map_changes() -> void:
	var region := Rect2i(-20, 5, 40, 30)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var any_cell := func() -> Vector2i:
		return region.position + Vector2i(random.randi() % 40, random.randi() % 30)
	for diagonal: bool in [true, false]:
		var ours := WatchkeepGrid.create(region)
		ours.diagonal = diagonal
		var theirs := AStarGrid2D.new()
		theirs.region = region
		theirs.diagonal_mode = (
			AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
			if diagonal
			else AStarGrid2D.DIAGONAL_MODE_NEVER
		)
		theirs.update()
		for _edit in 500:
			var cells: Array[Vector2i] = [any_cell.call(), any_cell.call(), any_cell.call()]
			ours.set_point_solid(cells[0])
			theirs.set_point_solid(cells[0])
			if theirs.is_point_solid(cells[1]):
				continue
			var expected := theirs.get_id_path(cells[1], cells[2])
			check(is_equal_approx(_length(ours.get_id_path(cells[1], cells[2])), _length(expected)))
			check_equal(ours.can_reach(cells[1], cells[2]), not expected.is_empty())


func test_a_grid_is_read_from_a_layer_and_gives_its_positions() -> void:
	var grid := WatchkeepGrid.from_tile_map_layer(make_level(["..#..", ".3=..", "....."]).tiles)
	check_equal(
		[grid.get_point_cost(Vector2i(1, 1)), grid.is_point_solid(Vector2i(2, 1))], [3, true]
	)
	check(grid.has_line_of_sight(Vector2i(0, 1), Vector2i(4, 1)))
	check(not grid.has_line_of_sight(Vector2i(0, 0), Vector2i(4, 0)))
	var points := grid.get_point_path(Vector2i(0, 2), Vector2i(2, 2))
	check_equal(points, PackedVector2Array([at(0, 2), at(1, 2), at(2, 2)]))
	points = grid.get_smooth_path(Vector2i(3, 0), Vector2i(4, 2))
	check_equal(points, PackedVector2Array([at(3, 0), at(4, 2)]))


func test_partial_paths_and_wide_bodies() -> void:
	var grid := WatchkeepGrid.create(Rect2i(0, 0, 9, 5))
	grid.fill_solid_region(Rect2i(4, -100, 1, 104))
	check(grid.can_reach(Vector2i(0, 0), Vector2i(7, 0)))
	grid.body_size = 2
	check(grid.get_id_path(Vector2i(0, 0), Vector2i(7, 0)).is_empty())
	check_equal(grid.get_id_path(Vector2i(0, 0), Vector2i(7, 0), true)[-1], Vector2i(2, 0))


func test_the_field_of_view_ends_at_smoke_and_at_the_cone() -> void:
	var grid := WatchkeepGrid.create(Rect2i(-4, 0, 9, 1))
	grid.set_point_opaque(Vector2i(2, 0))
	check_equal(grid.get_visible_cells(Vector2i.ZERO, 3).size(), 5)
	check_equal(
		grid.get_visible_cells(Vector2i.ZERO, 3, Vector2.RIGHT), [Vector2i(0, 0), Vector2i(1, 0)]
	)


func test_bad_input_is_logged() -> void:
	check_equal(WatchkeepGrid.create(Rect2i(0, 0, 5000, 1)), null)
	check_equal(WatchkeepGrid.from_tile_map_layer(null), null)
	var grid := WatchkeepGrid.create(Rect2i(0, 0, 3, 3))
	check(grid.get_id_path(Vector2i(0, 0), Vector2i(3, 3)).is_empty())
	grid.set_point_cost(Vector2i.ZERO, 100)
	grid.body_size = 0
	check_logged(["5000", "tile set", "(3, 3) is outside", "100", "set_body_size"])


func test_a_grid_can_be_used_on_another_thread() -> void:
	var grid := WatchkeepGrid.create(Rect2i(0, 0, 9, 9))
	var thread := Thread.new()
	thread.start(grid.get_id_path.bind(Vector2i(0, 0), Vector2i(1, 1)))
	check_equal(thread.wait_to_finish(), [Vector2i(0, 0), Vector2i(1, 1)])


func test_a_cost_changes_neither_walls_nor_sight() -> void:
	var grid := WatchkeepGrid.create(Rect2i(0, 0, 3, 2))
	var wall := Vector2i(1, 0)
	var smoke := Vector2i(1, 1)
	grid.set_point_solid(wall)
	grid.set_point_opaque(smoke)
	grid.set_point_cost(wall, 4)
	grid.set_point_cost(smoke, 5)
	check_equal([grid.is_point_solid(wall), grid.get_point_cost(smoke)], [true, 5])
	check(not grid.has_line_of_sight(Vector2i(0, 1), Vector2i(2, 1)))
	grid.set_point_solid(smoke)
	grid.fill_solid_region(grid.region, false)
	check_equal([grid.get_point_cost(wall), grid.get_point_cost(smoke)], [4, 5])
