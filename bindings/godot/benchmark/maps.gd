## Maps for the benchmark. Each is a square, as a byte for each cell that is 1 in a wall.
extends RefCounted

var side: int
var walls: PackedByteArray = []
var random := RandomNumberGenerator.new()


func _init(cells: int) -> void:
	side = cells
	walls.resize(side * side)
	random.seed = 1


## Square rooms, with a doorway of two cells in each wall.
func add_rooms(width: int) -> void:
	for line in range(width, side, width):
		for start in range(0, side, width):
			var doors: Array[int] = [
				random.randi_range(1, width - 2), random.randi_range(1, width - 2)
			]
			for along in mini(width, side - start):
				walls[line * side + start + along] |= int(along - doors[0] not in [0, 1])
				walls[(start + along) * side + line] |= int(along - doors[1] not in [0, 1])


## Single walls on that share of the cells.
func scatter(share: float) -> void:
	for index in walls.size():
		walls[index] = int(random.randf() < share)


func wall_cells() -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y in side:
		for x in side:
			if walls[y * side + x]:
				cells.append(Vector2i(x, y))
	return cells


## A random free cell, at most `reach` cells each way from `near`.
func any_floor(near: Vector2i, reach: int) -> Vector2i:
	var cell := -Vector2i.ONE
	while not Rect2i(0, 0, side, side).has_point(cell) or walls[cell.y * side + cell.x]:
		cell = near + Vector2i(random.randi_range(-reach, reach), random.randi_range(-reach, reach))
	return cell
