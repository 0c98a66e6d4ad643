//! Teaches Godot to load and save `.toml` behaviour files.

use std::sync::Mutex;

use godot::classes::{
    FileAccess, IResourceFormatLoader, IResourceFormatSaver, ResourceFormatLoader,
    ResourceFormatSaver, ResourceLoader, ResourceSaver,
};
use godot::global::Error;
use godot::prelude::*;

use super::{ReadFile, WatchkeepBehavior};

const EXTENSION: &str = "toml";
const CLASS: &str = "WatchkeepBehavior";

/// The loader and the saver, which Godot keeps alive.
static REGISTERED: Mutex<Option<(InstanceId, InstanceId)>> = Mutex::new(None);

pub fn register_file_format() {
    let (loader, saver) = (WatchkeepBehaviorLoader::new_gd(), WatchkeepBehaviorSaver::new_gd());
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    ResourceSaver::singleton().add_resource_format_saver(&saver);
    if let Ok(mut registered) = REGISTERED.lock() {
        *registered = Some((loader.instance_id(), saver.instance_id()));
    }
}

pub fn unregister_file_format() {
    let Some((loader, saver)) = REGISTERED.lock().ok().and_then(|mut it| it.take()) else { return };
    if let Ok(loader) = Gd::<ResourceFormatLoader>::try_from_instance_id(loader) {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
    if let Ok(saver) = Gd::<ResourceFormatSaver>::try_from_instance_id(saver) {
        ResourceSaver::singleton().remove_resource_format_saver(&saver);
    }
}

/// Tells a behaviour from other TOML files. It goes by the first word of each line, so that a file
/// with a mistake in it still counts.
fn is_behavior_file(path: &GString) -> bool {
    let is_telling = |line: &str| {
        let key =
            line.trim_start_matches([' ', '\t', '[']).split([' ', '\t', '=', '.', ']']).next();
        matches!(key, Some("start" | "extends" | "states"))
    };
    path.get_extension().to_lower() == EXTENSION
        && ReadFile::read(path.clone()).text.is_ok_and(|it| it.to_string().lines().any(is_telling))
}

fn read(path: GString) -> Gd<WatchkeepBehavior> {
    let mut behavior = WatchkeepBehavior::new_gd();
    behavior.bind_mut().read_file(path);
    behavior
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = ResourceFormatLoader)]
struct WatchkeepBehaviorLoader;

#[godot_api]
impl IResourceFormatLoader for WatchkeepBehaviorLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [EXTENSION.into()].into()
    }

    fn handles_type(&self, class: StringName) -> bool {
        class == CLASS || class == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if is_behavior_file(&path) { CLASS.into() } else { GString::new() }
    }

    /// An export of selected scenes includes these too.
    fn get_dependencies(&self, path: GString, _add_types: bool) -> PackedStringArray {
        read(path).bind().bases.iter().map(|file| file.path.clone()).collect()
    }

    fn load(&self, path: GString, _original: GString, _threads: bool, _cache: i32) -> Variant {
        if !FileAccess::file_exists(&path) {
            return Error::ERR_FILE_NOT_FOUND.to_variant();
        } else if !is_behavior_file(&path) {
            return Error::ERR_FILE_UNRECOGNIZED.to_variant();
        }
        let behavior = read(path);
        behavior.bind().log_errors();
        behavior.to_variant()
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = ResourceFormatSaver)]
struct WatchkeepBehaviorSaver;

fn as_behavior(resource: Option<Gd<Resource>>) -> Option<Gd<WatchkeepBehavior>> {
    resource?.try_cast().ok()
}

#[godot_api]
impl IResourceFormatSaver for WatchkeepBehaviorSaver {
    fn recognize(&self, resource: Option<Gd<Resource>>) -> bool {
        as_behavior(resource).is_some()
    }

    fn get_recognized_extensions(&self, resource: Option<Gd<Resource>>) -> PackedStringArray {
        as_behavior(resource).iter().map(|_| EXTENSION.into()).collect()
    }

    fn save(&mut self, resource: Option<Gd<Resource>>, path: GString, _flags: u32) -> Error {
        let Some(mut behavior) = as_behavior(resource) else { return Error::ERR_INVALID_PARAMETER };
        let saved = crate::files::write(&path, behavior.bind().source.to_string().as_bytes());
        // "Save As" gives a behaviour its first file.
        if saved == Error::OK && behavior.bind().own_file.is_none() {
            behavior.bind_mut().read_file(path);
        }
        saved
    }
}
