## Writes the add-on's classes, properties, methods, signals and constants to the file after `--`.
extends SceneTree


func _initialize() -> void:
	var lines: PackedStringArray = []
	for type in ClassDB.get_class_list():
		var parent := ClassDB.get_parent_class(type)
		if type.begins_with("Watchkeep") and not parent.begins_with("ResourceFormat"):
			lines.append("%s extends %s" % [type, parent])
			for member in _members(type):
				lines.append("%s.%s" % [type, member])
	lines.sort()
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_line("\n".join(lines))
	quit()


func _members(type: String) -> PackedStringArray:
	var members: PackedStringArray = []
	var accessors: Array[StringName] = []
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		members.append("%s = %d" % [constant, ClassDB.class_get_integer_constant(type, constant)])
	for property in ClassDB.class_get_property_list(type, true):
		var property_name: String = property.name
		if property.usage & PROPERTY_USAGE_GROUP:
			continue
		var setter := ClassDB.class_get_property_setter(type, property_name)
		accessors.append_array([setter, ClassDB.class_get_property_getter(type, property_name)])
		var line := _typed(property)
		if ClassDB.can_instantiate(type):
			line += " = " + _literal(ClassDB.class_get_property_default_value(type, property_name))
		members.append(line + ("" if setter else " (read-only)"))
	for method in ClassDB.class_get_method_list(type, true):
		var returned: Dictionary = method["return"]
		if method.name not in accessors and not str(method.name).begins_with("_"):
			var line := "%s -> %s" % [_signature(method), _type(returned)]
			members.append(line + (" (static)" if method.flags & METHOD_FLAG_STATIC else ""))
	for emitted in ClassDB.class_get_signal_list(type, true):
		members.append(_signature(emitted) + " (signal)")
	return members


func _signature(method: Dictionary) -> String:
	var arguments: PackedStringArray = []
	for argument: Dictionary in method.args:
		arguments.append(_typed(argument))
	var defaults: Array = method.default_args
	for index in defaults.size():
		arguments[arguments.size() - defaults.size() + index] += " = " + _literal(defaults[index])
	return "%s(%s)" % [method.name, ", ".join(arguments)]


func _typed(value: Dictionary) -> String:
	return "%s: %s" % [value.name, _type(value)]


func _type(value: Dictionary) -> String:
	var type: Variant.Type = value.type
	if value["class_name"]:
		return value["class_name"]
	if type == TYPE_NIL:
		return "Variant" if value.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	var is_typed_array: bool = type == TYPE_ARRAY and value.hint_string
	return "Array[%s]" % value.hint_string if is_typed_array else type_string(type)


func _literal(value: Variant) -> String:
	return var_to_str(value).replace("\n", "\\n")
