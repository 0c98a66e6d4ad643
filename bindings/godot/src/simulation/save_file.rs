//! The bytes of a save. It is one of the library's, which has a checksum, with this attachment:
//!
//! ```text
//! watchkeep-godot 1
//! (the scene's state, as one line of RON)
//! the game's own data, as it was given
//! ```
//!
//! The names of the fields and variants in that line are the format, so rename one only with
//! `#[serde(rename)]`. A field can be added without a new version: an older add-on skips it, and in an
//! older save it takes its default. Whatever an older add-on must not skip, such as a new kind of record,
//! needs a new [`VERSION`] and a new file in `tests/fixtures`. Every earlier version must still load.

use godot::global::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;
use watchkeep::World;

use crate::problem::{Failure, Outcome, Problem, refuse};

const MAGIC: &str = "watchkeep-godot ";
const VERSION: u32 = 1;

pub fn write(world: &World, scene: &impl Serialize, data: &[u8]) -> Outcome<Vec<u8>> {
    let Ok(scene) = ron::to_string(scene) else {
        return refuse("the scene's state could not be encoded");
    };
    Ok(world.save(&[format!("{MAGIC}{VERSION}\n{scene}\n").as_bytes(), data].concat())?)
}

/// Gives the world, the scene's state and the game's own data.
pub fn read<Scene: DeserializeOwned>(bytes: &[u8]) -> Result<(World, Scene, Vec<u8>), Failure> {
    let (world, attachment) = World::load(bytes).map_err(|error| match error {
        watchkeep::Error::WrongFile { .. } | watchkeep::Error::NewerFile { .. } => {
            Problem::from(error).with_code(Error::ERR_FILE_UNRECOGNIZED)
        }
        _ => Problem::from(error).with_code(Error::ERR_FILE_CORRUPT),
    })?;
    let Some(rest) = attachment.strip_prefix(MAGIC.as_bytes()) else {
        return Err(unrecognized("the save was not made in Godot".into()));
    };
    let mut parts = rest.splitn(3, |&byte| byte == b'\n');
    match parts.next().and_then(|it| str::from_utf8(it).ok()?.parse::<u32>().ok()) {
        Some(1..=VERSION) => {}
        None | Some(0) => return Err(damaged()),
        Some(newer) => {
            return Err(unrecognized(format!(
                "the save is version {newer}, and this add-on reads up to {VERSION}; use a newer one"
            )));
        }
    }
    let scene = parts.next().and_then(|it| ron::de::from_bytes(it).ok());
    let (scene, data) = scene.zip(parts.next()).ok_or_else(damaged)?;
    Ok((world, scene, data.into()))
}

pub fn damaged() -> Failure {
    Problem("the save is damaged".into()).with_code(Error::ERR_FILE_CORRUPT)
}

fn unrecognized(cause: String) -> Failure {
    Problem(cause).with_code(Error::ERR_FILE_UNRECOGNIZED)
}
