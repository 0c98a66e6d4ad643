//! Recordings: a world as it was, and all that the host told it from then on.

mod calls;
mod orders;
mod recorder;
mod replay;

use std::sync::Arc;

pub(super) use recorder::Recorder;
pub use replay::Replay;

use super::World;
use crate::error::Error;
use crate::format::{Bytes, Contents, FileKind, Reader, Tables};
use calls::Call;

/// Raise this whenever the same calls may give another state or another checksum.
const REVISION: u32 = 2;

/// A [`World`]'s starting state and the host's calls since. A [`Replay`] plays it again without
/// the game's code.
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
    tables: Tables,
    start: Arc<[u8]>,
    calls: Vec<u8>,
    end_checksum: u64,
}

impl Recording {
    /// As bytes, with an `attachment` of your own. They open in every later release.
    ///
    /// # Errors
    /// [`Error::FileTooLarge`].
    pub fn save(&self, attachment: &[u8]) -> Result<Vec<u8>, Error> {
        let &Self { revision, ref tables, ref start, ref calls, end_checksum } = self;
        let (calls, start) =
            (Bytes(calls.clone()), Contents::new(tables, start.to_vec(), attachment));
        Contents { revision, calls, end_checksum, ..start }.to_file(FileKind::Recording)
    }

    /// The recording that was [saved](Self::save), and the attachment.
    ///
    /// # Errors
    /// As for [`World::load`].
    pub fn load(bytes: &[u8]) -> Result<(Self, Vec<u8>), Error> {
        let (contents, tables) = Contents::from_file(FileKind::Recording, bytes)?;
        let Contents { world, attachment, revision, calls: Bytes(calls), end_checksum, .. } =
            contents;
        let mut reader = Reader::new(&calls, &tables);
        while !reader.is_at_end() {
            Call::read(&mut reader)?;
        }
        Ok((Self { revision, tables, start: world.0.into(), calls, end_checksum }, attachment.0))
    }

    /// The world as it was when the recording began.
    ///
    /// # Errors
    /// [`Error::DamagedFile`].
    pub fn start(&self) -> Result<World, Error> {
        World::read(&self.start, &self.tables)
    }

    /// Whether the release that made it has the same agents and the same checksums as this one. If
    /// not, it still replays and its agents' intents are still [compared](Replay::diverged_at), but
    /// its checksums cannot be.
    pub fn is_from_this_revision(&self) -> bool {
        self.revision == REVISION
    }
}

impl World {
    /// Records from now on, in place of any recording so far. Clones do not record.
    ///
    /// Rolling back with `clone_from` to a snapshot from during the recording rewinds the recording
    /// too. Any other `clone_from` restarts it, and so does reaching half of
    /// [`World::MAX_FILE_BYTES`].
    pub fn start_recording(&mut self) {
        self.recorder = Recorder::begin(self.write());
        self.record_floor();
    }

    /// Ends the recording and drops it.
    pub fn stop_recording(&mut self) {
        self.recorder = Recorder::Off;
    }

    /// A copy of what has been recorded so far, if it is recording.
    pub fn recording(&self) -> Option<Recording> {
        let Recorder::On(log) = &self.recorder else { return None };
        let (start, tables, calls) =
            (log.start.clone(), log.calls.tables.clone(), log.calls.bytes.clone());
        Some(Recording { revision: REVISION, tables, start, calls, end_checksum: self.checksum() })
    }
}
