//! A world's snapshots, saves and recordings.

use godot::global::Error;
use godot::prelude::*;

use super::WatchkeepWorld;
use crate::files;
use crate::problem::{Outcome, log_error, refuse};
use crate::simulation::{RecordingFile, Simulation, Snapshot};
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
    #[func(gd_self)]
    fn restore_snapshot(
        this: Gd<Self>,
        snapshot: Option<Gd<WatchkeepSnapshot>>,
        #[opt(default = true)] move_bodies: bool,
    ) -> Error {
        status(Self::run(&this, "restore_snapshot", |runtime| match snapshot {
            Some(snapshot) => stepping::restore(runtime, &snapshot.bind().snapshot, move_bodies),
            None => refuse("the snapshot is null"),
        }))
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
    #[func(gd_self)]
    fn load_state(
        this: Gd<Self>,
        bytes: PackedByteArray,
        #[opt(default = true)] move_bodies: bool,
    ) -> Error {
        status(Self::run(&this, "load_state", |runtime| {
            stepping::restore(runtime, &Snapshot::load(bytes.as_slice())?, move_bodies)
        }))
    }

    /// The `data` that was given to `save_state()`. Read it first if it tells you which nodes to spawn.
    #[func]
    fn get_saved_data(bytes: PackedByteArray) -> PackedByteArray {
        let data = Snapshot::load(bytes.as_slice()).map(|it| it.data().into());
        data.inspect_err(|cause| log_error("get_saved_data() failed", cause)).unwrap_or_default()
    }

    /// Writes what has been recorded so far, and goes on recording.
    #[func]
    fn save_recording(&self, path: GString) -> Error {
        status(self.with("save_recording", |simulation| write(simulation, &path)))
    }
}

impl WatchkeepWorld {
    pub(super) fn recording_file(&self) -> Option<RecordingFile> {
        let (path, max_megabytes) = (self.recording_path.clone(), self.recording_limit);
        self.recording.then_some(RecordingFile { path, max_megabytes })
    }
}

fn write(simulation: &Simulation, path: &GString) -> Outcome {
    let Some(recording) = simulation.world.recording() else { return refuse("`recording` is off") };
    match files::write(path, &recording.save(&[])?) {
        Error::OK => Ok(()),
        error => refuse(format!(
            "{path} cannot be written: {}",
            godot::global::error_string(error.ord().into())
        )),
    }
}

fn status(outcome: Option<()>) -> Error {
    outcome.map_or(Error::FAILED, |()| Error::OK)
}
