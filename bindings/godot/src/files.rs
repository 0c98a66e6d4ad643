//! Writes files through Godot, so that `res://` and `user://` paths work.

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::Error;
use godot::prelude::*;

pub fn write(path: &GString, bytes: &[u8]) -> Error {
    let Some(mut file) = FileAccess::open(path, ModeFlags::WRITE) else {
        return FileAccess::get_open_error();
    };
    // This method's return type changed in Godot 4.4, so it is looked up by name.
    let stored = file.call("store_buffer", vslice![PackedByteArray::from(bytes)]);
    file.flush();
    if stored == false.to_variant() { Error::ERR_FILE_CANT_WRITE } else { file.get_error() }
}
