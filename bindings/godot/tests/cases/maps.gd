extends "../support/case.gd"


## Whether a point can be walked on, and whether it can be seen through.
func _terrain(level: Level, point: Vector2) -> Array[bool]:
	var across := Vector2(0, Tiles.SIZE)
	var world := level.world
	return [world.is_walkable(point), world.has_line_of_sight(point - across, point + across)]


func test_tiles_give_their_terrain() -> void:
	var level := make_level([".....", ".#=%_", "....."])
	var found: Array[Array] = []
	for x in 5:
		found.append(_terrain(level, at(x, 1)))
	check_equal(found, [[true, true], [false, false], [false, true], [true, false], [false, true]])
	check(not level.world.is_walkable(at(5, 1)))


func test_a_guard_walks_round_costly_floor() -> void:
	var level := make_level([".33333.", "......."])
	var guard := level.add_agent(0, 0)
	guard.send_to(at(6, 0))
	level.step(2)
	check(at(3, 1) in guard.get_path_points())


func test_bodies_and_areas_give_the_terrain_of_their_metadata() -> void:
	var level := make_level()
	var found: Array[Array] = []
	for word: String in ["", "glass", "ignore", "curtain"]:
		var body: CollisionObject2D = Level.make_box(Vector2(20, 20))
		if word == "curtain":
			var box := body
			body = Area2D.new()
			box.get_child(0).reparent(body)
			box.free()
		body.set_meta("watchkeep_terrain", word)
		level.put(body, 3, 3)
		found.append(_terrain(level, at(3, 3)))
		body.free()
	check_equal(found, [[false, false], [false, true], [true, true], [true, false]])


func test_every_solid_shape_is_read() -> void:
	var capsule := CapsuleShape2D.new()
	capsule.height = 90
	var polygon := ConvexPolygonShape2D.new()
	polygon.points = [Vector2(-5, 0), Vector2(5, 0), Vector2(0, 40)]
	var segment := SegmentShape2D.new()
	segment.b = Vector2(0, 40)
	var segments := ConcavePolygonShape2D.new()
	segments.segments = [Vector2.ZERO, Vector2(0, 40)]
	for shape: Shape2D in [capsule, polygon, segment, segments, CircleShape2D.new()]:
		var level := make_level()
		var body := level.put(Level.make_box(Vector2.ONE), 3, 3)
		body.rotation = -PI / 2
		(body.get_child(0) as CollisionShape2D).shape = shape
		check(not level.world.is_walkable(at(3, 3)) and level.world.is_walkable(at(3, 4)))
		check_equal(level.world.is_walkable(at(4, 3)), shape is CircleShape2D)


func test_the_collision_mask_picks_the_walls() -> void:
	var level := make_level()
	level.world.collision_mask = 2
	var crate: StaticBody2D = level.put(Level.make_box(Vector2(20, 20)), 3, 3)
	crate.collision_layer = 2
	check(level.world.is_walkable(at(0, 0)) and not level.world.is_walkable(at(3, 3)))


func test_changed_tiles_and_shapes_are_followed() -> void:
	var level := make_level()
	var crate := level.put(Level.make_box(Vector2(20, 20)), 3, 3)
	level.step()
	Tiles.paint(level.tiles, Vector2i(8, 3), "#")
	Tiles.paint(level.tiles, Vector2i(0, 3), ".")
	crate.position = at(4, 3)
	level.step()
	check(level.world.is_walkable(at(3, 3)) and not level.world.is_walkable(at(4, 3)))
	(crate.get_child(0) as CollisionShape2D).disabled = true
	level.step(6)
	check(level.world.is_walkable(at(4, 3)))
	check(level.world.is_walkable(at(0, 3)) and not level.world.is_walkable(at(8, 3)))


func test_a_world_that_does_not_follow_the_map_waits_for_refresh() -> void:
	var level := make_level()
	level.world.follows_map = false
	level.step()
	Tiles.paint(level.tiles, Vector2i(8, 3), "#")
	level.step(20)
	check(level.world.is_walkable(at(8, 3)))
	level.world.refresh()
	check(not level.world.is_walkable(at(8, 3)))


func test_a_wall_stays_when_a_body_on_it_leaves() -> void:
	var level := make_level()
	var crate := level.put(Level.make_box(Vector2(20, 20)), 0, 3)
	level.step()
	crate.free()
	check(not level.world.is_walkable(at(0, 3)))


func test_thin_walls_are_flipped_with_their_tiles() -> void:
	var level := make_level(["...."])
	level.world.subdivision = 4
	var turns: Array[int] = [
		0,
		TileSetAtlasSource.TRANSFORM_FLIP_H,
		TileSetAtlasSource.TRANSFORM_TRANSPOSE,
		TileSetAtlasSource.TRANSFORM_TRANSPOSE | TileSetAtlasSource.TRANSFORM_FLIP_V,
	]
	for x in 4:
		Tiles.paint(level.tiles, Vector2i(x, 0), "|", turns[x])
	await frames(2)
	var query := PhysicsPointQueryParameters2D.new()
	for x in 4:
		for side: Vector2 in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
			query.position = at(x, 0) + side * 14
			var is_free := level.get_world_2d().direct_space_state.intersect_point(query).is_empty()
			check_equal(level.world.is_walkable(query.position), is_free)


func test_a_scaled_and_offset_map_gives_the_same_walk() -> void:
	var walks: Array[Vector2] = []
	for transform: Transform2D in [
		Transform2D.IDENTITY, Transform2D(0, Vector2(2.5, 2.5), 0, Vector2(-777.3, 41.9))
	]:
		var level := make_level(TWO_ROOMS)
		level.transform = transform
		var guard := level.add_agent(1, 1)
		guard.route = level.add_path([at(10, 3)])
		level.step(200)
		walks.append(guard.position)
	check(walks[0].x > at(7, 0).x)
	check_near(walks[1], walks[0], 0.5)


func test_tiles_at_negative_cells_are_read() -> void:
	var level := make_level([])
	for x in range(-9, -4):
		Tiles.paint(level.tiles, Vector2i(x, -3), "#" if x == -7 else ".")
	check(level.world.is_walkable(at(-9, -3)) and not level.world.is_walkable(at(-7, -3)))


func test_an_isometric_map_is_read_in_screen_space() -> void:
	var level := make_level([".....", ".....", "..%..", ".....", "....."])
	level.tiles.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	level.tiles.tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	level.world.subdivision = 4
	var point := func(x: int, y: int) -> Vector2: return level.tiles.map_to_local(Vector2i(x, y))
	var ends: Array[Vector2] = [point.call(0, 2), point.call(4, 2), point.call(0, 4)]
	check(not level.world.has_line_of_sight(ends[0], ends[1]))
	check(level.world.has_line_of_sight(ends[0], ends[2]))


func test_a_map_that_outgrows_its_bounds_is_built_anew_with_a_warning() -> void:
	var level := make_level(["..."])
	level.world.bounds = Rect2(0, 0, 160, 32)
	var rebuilt := watch(level.world.rebuilt)
	var guard := level.add_agent(0, 0)
	level.step()
	Tiles.paint(level.tiles, Vector2i(4, 0), ".")
	level.step(6)
	check(rebuilt.is_empty())
	Tiles.paint(level.tiles, Vector2i(7, 0), ".")
	level.step(6)
	check_logged(["tiles now lie outside the map"])
	check(rebuilt.size() == 1 and guard.has_joined() and level.world.is_walkable(at(7, 0)))


func test_static_bodies_alone_make_a_map() -> void:
	var level := make_level([])
	level.put(Level.make_box(Vector2(20, 20)), 0, 0)
	level.put(Level.make_box(Vector2(20, 20)), 9, 9)
	check(level.world.is_walkable(at(5, 5)) and not level.world.is_walkable(at(9, 9)))
