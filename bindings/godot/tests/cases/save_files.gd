extends "../support/case.gd"

const Scene := preload("../fixtures/scene.gd")


static func _read(file: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes("res://tests/fixtures/%s.wksave" % file)


## The names of the fields in the scene's state.
static func _fields(file: PackedByteArray) -> Array[String]:
	# Between its header and its checksum, a save is a zlib stream without that format's own header.
	var stream := StreamPeerGZIP.new()
	stream.start_decompression(true)
	stream.put_data(PackedByteArray([0x78, 0x01]) + file.slice(28, -8))
	var bytes: PackedByteArray = stream.get_data(stream.get_available_bytes())[1]
	var start := bytes.hex_encode().find("watchkeep-godot ".to_ascii_buffer().hex_encode()) >> 1
	var line := bytes.slice(start).get_string_from_ascii().get_slice("\n", 1)
	var names: Array[String] = []
	for found in RegEx.create_from_string(r"(\w+):").search_all(line):
		names.append(found.get_string(1))
	return names


func _make_scene() -> Scene:
	var scene := Scene.new()
	add_child(scene, true)
	return scene


func test_a_save_of_version_1_loads_and_goes_on() -> void:
	var scene := _make_scene()
	var entered := watch(scene.guard.link_entered)
	check_equal(WatchkeepWorld.get_saved_data(_read("version_1")), Scene.DATA)
	check_equal(scene.world.load_state(_read("version_1")), OK)
	for property in Scene.PROPERTIES:
		check_equal(scene.get_node(str(property[0])).get(str(property[1])), property[2])
	check_equal([scene.world.get_tick(), scene.guard.keys], [90, PackedInt32Array([7])])
	check_equal(scene.guard.behavior, load("res://tests/fixtures/watcher.tres"))
	check_equal(scene.link.exit, scene.get_node("Exit"))
	check_equal(scene.spot.partner, scene.get_node("Partner"))
	check_equal(entered, [[scene.link, at(16, 0), 1]])
	check_near(scene.guard.position, at(2, 0), 16)
	scene.step(200)
	check_near(scene.guard.position, at(19, 1))
	check_equal(scene.thief.get_hiding_place(), scene.locker)


func test_no_field_of_version_1_has_been_renamed() -> void:
	var scene := _make_scene()
	scene.play()
	var old := _fields(_read("version_1"))
	var written := _fields(scene.world.save_state())
	check("resting_state" in old)
	check_equal(old.filter(func(field: String) -> bool: return field not in written), [])


func test_an_unknown_field_is_skipped_and_a_missing_one_has_its_default() -> void:
	var level := make_level(["..", ".."])
	var lamp: WatchkeepLamp = level.put(WatchkeepLamp.new(), 0, 0)
	check_equal(level.world.load_state(_read("other_fields")), OK)
	check_equal([lamp.radius, lamp.lit], [50.0, false])


func test_a_newer_save_is_told_from_a_damaged_one() -> void:
	var world := make_level(["..", ".."]).world
	check_equal(world.load_state(_read("newer")), ERR_FILE_UNRECOGNIZED)
	check_equal(world.load_state(_read("not_from_godot")), ERR_FILE_UNRECOGNIZED)
	check_equal(world.load_state(_read("garbled")), ERR_FILE_CORRUPT)
	check_logged(["version 4000000", "not made in Godot", "damaged"])


func test_odd_numbers_and_texts_do_not_spoil_a_save() -> void:
	var level := make_level()
	var thief := level.add_target(1, 1)
	thief.kind = 'é")\\'
	var guard := level.add_guard(3, 3)
	(guard.get_body() as CharacterBody2D).velocity = Vector2(INF, NAN)
	var bytes := level.world.save_state()
	thief.kind = ""
	check_equal(level.world.load_state(bytes), OK)
	check_equal(thief.kind, 'é")\\')


func test_saving_a_recording_gives_the_error_of_the_file() -> void:
	var world := make_level().world
	check_equal(world.save_recording("user://saved.wkrec"), ERR_UNCONFIGURED)
	world.recording_path = ""
	world.recording = true
	check_equal(world.save_recording("user://no/such/folder.wkrec"), ERR_FILE_NOT_FOUND)
	check_equal(world.save_recording("user://saved.wkrec"), OK)
	check_logged(["is off", "cannot be written"])
