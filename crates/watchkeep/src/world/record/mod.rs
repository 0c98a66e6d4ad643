//! Recordings: a world as it was, and all that the host told it from then on.

mod inputs;
mod replay;
mod tape;

use std::sync::Arc;

pub use replay::Replay;
pub(super) use tape::Tape;

use super::World;
use crate::behavior::Shelf;
use crate::error::Error;
use crate::format::{self, Kind, require, v1};

/// Raised whenever the same inputs may give another state, or another checksum.
const REVISION: u32 = 1;

/// A stretch of a [`World`]'s life. A [`Replay`] plays it again, with no code of its game.
///
/// ```
/// use watchkeep::{AgentDef, Behavior, Grid, Recording, Replay, Vec2, World, WorldDef};
///
/// let mut world = World::new(WorldDef::new(Grid::new(9, 9)?))?;
/// let guard = world.add_agent(AgentDef::new(&Behavior::guard(), Vec2::new(1.5, 1.5)))?;
/// world.start_recording();
/// world.make_noise(Vec2::new(5.5, 1.5))?;
/// world.step();
/// let bytes = world.recording().expect("it was started").save(&[])?;
///
/// let mut replay = Replay::new(Recording::load(&bytes)?.0)?;
/// assert_eq!(replay.diverged_at(), None);
/// replay.seek(1);
/// assert!(replay.why(guard)?.summary.ends_with("because it heard a noise at (5, 1) in tick 1."));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    revision: u32,
    start: Arc<v1::World>,
    shelf: Shelf,
    inputs: Vec<u8>,
    end_checksum: u64,
}

impl Recording {
    /// As bytes, with an `attachment` of your own. They open in every later release.
    ///
    /// # Errors
    /// [`Error::FileTooLarge`].
    pub fn save(&self, attachment: &[u8]) -> Result<Vec<u8>, Error> {
        let &Self { revision, ref start, ref shelf, ref inputs, end_checksum } = self;
        let (start, behaviors) = (v1::World::clone(start), shelf.save());
        let (inputs, attachment) = (inputs.clone(), attachment.into());
        format::seal(
            Kind::Recording,
            &v1::Recording { revision, start, behaviors, inputs, end_checksum, attachment },
        )
    }

    /// The recording that was [saved](Self::save), and the attachment.
    ///
    /// # Errors
    /// As for [`World::load`].
    pub fn load(bytes: &[u8]) -> Result<(Self, Vec<u8>), Error> {
        let v1::Recording { revision, start, behaviors, inputs, end_checksum, attachment } =
            format::open(Kind::Recording, bytes)?;
        let mut rest = &inputs[..];
        while !rest.is_empty() {
            require(inputs::take(&mut rest).is_some(), "an input")?;
        }
        let (start, shelf) = (Arc::new(start), Shelf::load(&behaviors)?);
        Ok((Self { revision, start, shelf, inputs, end_checksum }, attachment))
    }

    /// The world as it was when the recording began.
    ///
    /// # Errors
    /// [`Error::DamagedFile`].
    pub fn start(&self) -> Result<World, Error> {
        World::from_v1(v1::World::clone(&self.start))
    }

    /// Whether it was made by a release whose agents act just as this one's do. If not it still
    /// replays, but may [diverge](Replay::diverged_at).
    pub fn is_from_this_revision(&self) -> bool {
        self.revision == REVISION
    }
}

impl World {
    /// Records from now on, in place of any recording so far. Clones do not record.
    ///
    /// Going back with `clone_from` to a clone that was taken meanwhile takes the recording back
    /// too. Any other `clone_from` begins it anew, as does its reaching half of
    /// [`World::MAX_FILE_BYTES`].
    pub fn start_recording(&mut self) {
        self.tape = Tape::begin(self.to_v1());
    }

    /// Ends the recording and drops it.
    pub fn stop_recording(&mut self) {
        self.tape = Tape::Off;
    }

    /// A copy of what has been recorded so far, if it is recording.
    pub fn recording(&self) -> Option<Recording> {
        let Tape::On(recorder) = &self.tape else { return None };
        let (start, shelf, inputs) =
            (recorder.start.clone(), recorder.shelf.clone(), recorder.inputs.clone());
        Some(Recording { revision: REVISION, start, shelf, inputs, end_checksum: self.checksum() })
    }
}
