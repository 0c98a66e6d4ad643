//! A world's snapshots, saves and recordings.

use std::rc::Rc;

use godot::global::{Error, error_string};
use godot::prelude::*;

use super::WatchkeepWorld;
use crate::files;
use crate::problem::{Failure, Problem, log_error};
use crate::runtime::Runtime;
use crate::simulation::{RecordingFile, Snapshot};
use crate::stepping;

/// A world at one moment, from `WatchkeepWorld.take_snapshot()`. It can be restored any number of times.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct WatchkeepSnapshot {
    snapshot: Snapshot,
}

#[godot_api]
impl WatchkeepSnapshot {
    /// The number of ticks that the world had run.
    #[func]
    fn get_tick(&self) -> i64 {
        self.snapshot.tick().cast_signed()
    }
}

#[godot_api(secondary)]
impl WatchkeepWorld {
    /// The world as it is now, in memory, for rollback or a checkpoint.
    #[func]
    fn take_snapshot(&self) -> Option<Gd<WatchkeepSnapshot>> {
        let snapshot = self.with("take_snapshot", |it| Ok(it.snapshot(&self.to_gd())))?;
        Some(Gd::from_object(WatchkeepSnapshot { snapshot }))
    }

    /// Goes back to a snapshot, in this scene or in one that has been loaded anew.
    ///
    /// Each member gets back its state and its properties. With `move_bodies`, the bodies of agents and targets
    /// get back their position, rotation and velocity. Members are found by their path from the world. One
    /// whose node is gone is dropped, and a node that the snapshot does not know starts anew. Tiles, other
    /// bodies and your own state are yours to restore.
    ///
    /// It returns `ERR_INVALID_DATA` for a snapshot of another map, and `ERR_INVALID_PARAMETER` for `null`.
    #[func(gd_self)]
    fn restore_snapshot(
        this: Gd<Self>,
        snapshot: Option<Gd<WatchkeepSnapshot>>,
        #[opt(default = true)] move_bodies: bool,
    ) -> Error {
        Self::status(&this, "restore_snapshot", |runtime| match snapshot {
            Some(snapshot) => stepping::restore(runtime, &snapshot.bind().snapshot, move_bodies),
            None => {
                Err(Problem("the snapshot is null".into()).with_code(Error::ERR_INVALID_PARAMETER))
            }
        })
    }

    /// The world as bytes for a file, with any `data` of your own, such as from `var_to_bytes()`.
    #[func]
    fn save_state(
        &self,
        #[opt(default = &PackedByteArray::new())] data: PackedByteArray,
    ) -> PackedByteArray {
        let bytes = self.with("save_state", |simulation| {
            simulation.update_paths(&self.to_gd());
            simulation.snapshot(&self.to_gd()).save(data.as_slice())
        });
        bytes.unwrap_or_default().into()
    }

    /// Restores the result of `save_state()`, as `restore_snapshot()` does. Bytes that are refused change nothing.
    ///
    /// It returns `ERR_FILE_CORRUPT` for a save that is damaged or cut short, `ERR_FILE_UNRECOGNIZED` for bytes
    /// that are no save of this add-on or are from a newer one, and `ERR_INVALID_DATA` for a save of another map.
    #[func(gd_self)]
    fn load_state(
        this: Gd<Self>,
        bytes: PackedByteArray,
        #[opt(default = true)] move_bodies: bool,
    ) -> Error {
        Self::status(&this, "load_state", |runtime| {
            stepping::restore(runtime, &Snapshot::load(bytes.as_slice())?.0, move_bodies)
        })
    }

    /// The `data` that was given to `save_state()`. Read it first if it tells you which nodes to spawn.
    #[func]
    fn get_saved_data(bytes: PackedByteArray) -> PackedByteArray {
        let data = Snapshot::load(bytes.as_slice()).map(|(_, data)| data.into());
        data.inspect_err(|it| log_error("get_saved_data() failed", &it.problem)).unwrap_or_default()
    }

    /// Writes what has been recorded so far, and goes on recording. It returns the file's own error, or
    /// `ERR_UNCONFIGURED` if `recording` is off.
    #[func]
    fn save_recording(&self, path: GString) -> Error {
        Self::status(&self.to_gd(), "save_recording", |runtime| write_recording(runtime, &path))
    }
}

impl WatchkeepWorld {
    pub(super) fn recording_file(&self) -> Option<RecordingFile> {
        let (path, max_megabytes) = (self.recording_path.clone(), self.recording_limit);
        self.recording.then_some(RecordingFile { path, max_megabytes })
    }

    /// Logs a failure under the method's name, and gives its code.
    fn status(
        this: &Gd<Self>,
        method: &str,
        call: impl FnOnce(&Rc<Runtime>) -> Result<(), Failure>,
    ) -> Error {
        let mut code = Error::OK;
        Self::run(this, method, |runtime| {
            call(runtime).inspect_err(|it| code = it.code).map_err(|it| it.problem)
        });
        code
    }
}

fn write_recording(runtime: &Rc<Runtime>, path: &GString) -> Result<(), Failure> {
    let bytes =
        runtime.with(|it| Ok(it.world.recording().map(|it| it.save(&[])).transpose()?))?;
    let Some(bytes) = bytes else {
        return Err(Problem("`recording` is off".into()).with_code(Error::ERR_UNCONFIGURED));
    };
    match files::write(path, &bytes) {
        Error::OK => Ok(()),
        code => {
            let cause = error_string(code.ord().into());
            Err(Problem(format!("{path} cannot be written: {cause}")).with_code(code))
        }
    }
}
