## Makes a tile set, and paints layers with it from pictures.
##
## In a picture, `.` is floor, `#` wall, `=` glass, `%` a curtain, `_` a low wall, `|` a thin wall
## on the tile's left, and `2` or `3` costly floor. A space has no tile. Anything else is floor.
extends RefCounted

const SIZE: int = 32
const SYMBOLS: String = ".#=%_|23"
const COLORS: Array[Color] = [
	Color("3a4060"),
	Color("1c1f33"),
	Color("4a7896"),
	Color("5c3566"),
	Color("35604c"),
	Color("2b3049"),
	Color("344a66"),
	Color("2f4f6b"),
]
const TERRAINS: Dictionary = {"=": "glass", "%": "curtain", "_": "low_wall"}


static func make_tile_set() -> TileSet:
	var tile_set := TileSet.new()
	tile_set.tile_size = Vector2i(SIZE, SIZE)
	tile_set.add_physics_layer()
	for layer: Array in [["watchkeep_terrain", TYPE_STRING], ["watchkeep_cost", TYPE_INT]]:
		var index := tile_set.get_custom_data_layers_count()
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(index, str(layer[0]))
		var type: Variant.Type = layer[1]
		tile_set.set_custom_data_layer_type(index, type)

	var atlas := TileSetAtlasSource.new()
	atlas.texture = _make_texture()
	atlas.texture_region_size = tile_set.tile_size
	tile_set.add_source(atlas, 0)
	for index in SYMBOLS.length():
		atlas.create_tile(Vector2i(index, 0))
		_describe(atlas.get_tile_data(Vector2i(index, 0), 0), SYMBOLS[index])
	return tile_set


static func make_layer(picture: PackedStringArray) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.name = "Tiles"
	layer.tile_set = make_tile_set()
	for y in picture.size():
		for x in picture[y].length():
			if picture[y][x] != " ":
				paint(layer, Vector2i(x, y), picture[y][x])
	return layer


static func paint(layer: TileMapLayer, cell: Vector2i, symbol: String, flips: int = 0) -> void:
	layer.set_cell(cell, 0, Vector2i(maxi(SYMBOLS.find(symbol), 0), 0), flips)


static func center(x: int, y: int) -> Vector2:
	return Vector2(x + 0.5, y + 0.5) * SIZE


static func _make_texture() -> Texture2D:
	var image := Image.create(SIZE * COLORS.size(), SIZE, false, Image.FORMAT_RGB8)
	for index in COLORS.size():
		image.fill_rect(Rect2i(index * SIZE, 0, SIZE, SIZE), COLORS[index].darkened(0.1))
		image.fill_rect(Rect2i(index * SIZE + 1, 1, SIZE - 1, SIZE - 1), COLORS[index])
	return ImageTexture.create_from_image(image)


static func _describe(tile: TileData, symbol: String) -> void:
	tile.set_custom_data("watchkeep_terrain", TERRAINS.get(symbol, ""))
	tile.set_custom_data("watchkeep_cost", symbol.to_int())
	if symbol in "#=_|":
		var right := -12 if symbol == "|" else 16
		var corners: PackedVector2Array = [
			Vector2(-16, -16), Vector2(right, -16), Vector2(right, 16), Vector2(-16, 16)
		]
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, corners)
