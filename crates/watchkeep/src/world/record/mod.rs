//! Recordings: a world as it was, and all that the host told it from then on.

mod analysis;
mod calls;
mod compare;
mod follow;
mod orders;
mod player;
mod recorder;
mod replay;
mod stream;

use std::sync::Arc;

pub use compare::{Change, Comparison};
pub(super) use recorder::Recorder;
pub use replay::Replay;

use super::World;
use crate::error::Error;
use crate::format::{self, Bytes, Contents, FileKind, Reader, Tables, require};
use calls::Call;
use follow::Cursor;
use recorder::Log;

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
    /// For each step, the length of the calls up to its end.
    step_ends: Vec<usize>,
    /// In order. Only a streamed recording has any.
    keyframes: Vec<Keyframe>,
    /// A streamed recording has none.
    end_checksum: Option<u64>,
    cursor: Option<Cursor>,
}

/// The saved world just after some step, from which a replay can begin.
#[derive(Clone, Debug)]
struct Keyframe {
    /// How many steps came before it.
    steps: usize,
    world: Arc<[u8]>,
}

impl Recording {
    fn new(revision: u32, tables: Tables, start: Arc<[u8]>) -> Self {
        let (calls, step_ends, keyframes) = Default::default();
        Self {
            revision,
            tables,
            start,
            calls,
            step_ends,
            keyframes,
            end_checksum: None,
            cursor: None,
        }
    }

    /// As bytes, with an `attachment` of your own. They open in every later release.
    ///
    /// # Errors
    /// [`Error::FileTooLarge`].
    pub fn save(&self, attachment: &[u8]) -> Result<Vec<u8>, Error> {
        let keyframe = |it: &Keyframe| (it.steps as u64, Bytes(it.world.to_vec()));
        let contents = Contents {
            revision: self.revision,
            calls: Bytes(self.calls.clone()),
            end_checksum: self.end_checksum.unwrap_or(0),
            keyframes: self.keyframes.iter().map(keyframe).collect(),
            ..Contents::new(&self.tables, self.start.to_vec(), attachment)
        };
        contents.to_file(FileKind::Recording)
    }

    /// The recording that was [saved](Self::save), and the attachment. It also reads a
    /// [streamed](World::stream_recording) one, as far as that is whole.
    ///
    /// Whatever the bytes are, this and [`Recording::start`] together take at most 3 GiB of memory
    /// besides them. A [`Replay`] takes more: it makes the recorded calls, which cost what they cost
    /// the game, and keeps up to 128 snapshots of the world.
    ///
    /// # Errors
    /// As for [`World::load`].
    pub fn load(bytes: &[u8]) -> Result<(Self, Vec<u8>), Error> {
        if format::is_stream(bytes) {
            return Ok((Self::from_stream(bytes)?, Vec::new()));
        }
        let (contents, tables) = Contents::from_file(FileKind::Recording, bytes)?;
        let mut recording = Self::new(contents.revision, tables, contents.world.0.into());
        recording.add_calls(&contents.calls.0)?;
        recording.end_checksum = Some(contents.end_checksum).filter(|&sum| sum != 0);
        for (steps, world) in contents.keyframes {
            let earliest = recording.start_of(recording.keyframes.len()) as u64 + 1;
            require((earliest..=recording.step_ends.len() as u64).contains(&steps), "a keyframe")?;
            recording.add_keyframe(steps as usize, world)?;
        }
        Ok((recording, contents.attachment.0))
    }

    /// Adds nothing unless all of them can be read.
    fn add_calls(&mut self, calls: &[u8]) -> Result<(), Error> {
        let steps = self.step_ends.len();
        self.tables.allowance.reserve(&mut self.calls, calls.len())?;
        self.add_step_ends(calls).inspect_err(|_| self.step_ends.truncate(steps))?;
        self.calls.extend(calls);
        Ok(())
    }

    fn add_step_ends(&mut self, calls: &[u8]) -> Result<(), Error> {
        let mut offset = 0;
        while offset < calls.len() {
            // No call is kept, so each has a reader with all that is left of the allowance.
            let mut reader = Reader::new(&calls[offset..], &self.tables);
            let is_step = matches!(Call::read(&mut reader)?, Call::recorded_step { .. });
            offset += reader.decoder.position();
            if is_step {
                self.tables.allowance.push(&mut self.step_ends, self.calls.len() + offset)?;
            }
        }
        Ok(())
    }

    /// The world's bytes have been paid for.
    fn add_keyframe(&mut self, steps: usize, Bytes(world): Bytes) -> Result<(), Error> {
        self.tables.allowance.push(&mut self.keyframes, Keyframe { steps, world: world.into() })
    }

    /// The offset of the first call after so many steps.
    fn offset_after(&self, steps: usize) -> usize {
        steps.checked_sub(1).map_or(0, |last| self.step_ends[last])
    }

    /// The number of steps before a segment. Each but the first begins at a keyframe.
    fn start_of(&self, segment: usize) -> usize {
        segment.checked_sub(1).map_or(0, |index| self.keyframes[index].steps)
    }

    fn size(&self) -> usize {
        self.calls.len() + self.keyframes.iter().map(|it| it.world.len()).sum::<usize>()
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
        self.recorder = Recorder::On(Box::new(Log::new(self.write())));
        self.record_floor_again();
    }

    /// Ends the recording and drops it.
    pub fn stop_recording(&mut self) {
        self.recorder = Recorder::Off;
    }

    /// A copy of what has been recorded so far, if it is recording. While it
    /// [streams](Self::stream_recording), it keeps only the last 16 to 32 MiB.
    pub fn recording(&self) -> Option<Recording> {
        let Recorder::On(log) = &self.recorder else { return None };
        Some(Recording {
            calls: log.calls.bytes.clone(),
            step_ends: log.step_ends().collect(),
            end_checksum: Some(self.checksum()),
            ..Recording::new(REVISION, log.calls.tables.clone(), log.start.clone())
        })
    }
}
