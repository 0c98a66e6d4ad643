//! Writes a recording to the host's file as it goes.

use std::io::{Seek, Write};
use std::sync::{Mutex, PoisonError};

use super::recorder::{Log, Recorder};
use super::{Keyframe, REVISION};
use crate::error::{Error, within};
use crate::format::{self, Bytes, Contents, RingWriter};
use crate::world::World;

const MICROS_PER_CHUNK: u32 = 200_000;
/// The most that is held back from the file because a rollback may take it back.
const MAX_MICROS_HELD_BACK: u32 = 500_000;
/// A keyframe costs about as much as ten ticks.
const STEPS_PER_KEYFRAME: usize = 1200;

pub(super) struct Stream {
    /// The lock is never taken. It makes a `World` `Sync` whatever the host's file is.
    ring: Mutex<RingWriter>,
    error: Option<Error>,
    steps_per_chunk: usize,
    max_held_back: usize,
    /// The deepest rollback so far, up to that limit.
    held_back: usize,
    /// The file has the calls of this many of the log's steps.
    written: usize,
    /// The steps before the last keyframe in the file, unless a rollback has gone back past it.
    keyframe: Option<usize>,
    bytes_since_keyframe: u64,
    /// How many behaviours and names the file's last tables have.
    known: [usize; 2],
}

impl World {
    /// Records from now on, and writes the recording to an empty file as it goes. The debugger can
    /// [follow](crate::Replay::follow) that file. If the game crashes, it opens up to the last second.
    ///
    /// The file keeps within `max_bytes`, up to [`World::MAX_FILE_BYTES`], by writing over its oldest
    /// part. A rollback takes the file's recording back too. It is finished when the world is dropped,
    /// or its recording is stopped or started again.
    ///
    /// ```
    /// use watchkeep::{Grid, Recording, World, WorldDef};
    ///
    /// let path = std::env::temp_dir().join(format!("{}.wkrec", std::process::id()));
    /// let mut world = World::new(WorldDef::new(Grid::new(9, 9)?))?;
    /// world.stream_recording(std::fs::File::create(&path)?, 64 << 20)?;
    /// (0..60).for_each(|_| world.step());
    ///
    /// assert!(Recording::load(&std::fs::read(&path)?).is_ok());
    /// # drop(world);
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfRange`]; and [`Error::Stream`] if the file is not empty or cannot be written, or if
    /// the world takes more than a fifth of `max_bytes`. Any recording so far then goes on.
    #[doc(alias("live", "flight recorder", "black box"))]
    pub fn stream_recording(
        &mut self,
        file: impl Write + Seek + Send + 'static,
        max_bytes: u64,
    ) -> Result<(), Error> {
        within("the recording's size", max_bytes as f64, 4096.0, format::MAX_BYTES as f64)?;
        // The same path may have been created anew, which only shows while that is still empty.
        let is_old_file_cut = self.stream().is_some_and(|old| old.ring().is_cut());
        let steps_in = |micros: u32| (micros / self.config.tick_micros) as usize;
        let mut log = Log::new(self.write());
        let mut stream = Stream {
            ring: Mutex::new(RingWriter::new(Box::new(file), max_bytes).map_err(Error::of_stream)?),
            error: None,
            steps_per_chunk: steps_in(MICROS_PER_CHUNK).max(1),
            max_held_back: steps_in(MAX_MICROS_HELD_BACK),
            held_back: 0,
            written: 0,
            keyframe: None,
            bytes_since_keyframe: 0,
            known: [0; 2],
        };
        stream.begin(&log);
        if let Some(error) = stream.error {
            return Err(error);
        }
        log.stream = Some(stream);
        if let Some(old) = self.stream().filter(|_| is_old_file_cut) {
            old.abandon();
        }
        self.recorder = Recorder::On(Box::new(log));
        self.record_floor_again();
        Ok(())
    }

    fn stream(&mut self) -> Option<&mut Stream> {
        let Recorder::On(log) = &mut self.recorder else { return None };
        log.stream.as_mut()
    }

    /// Why the [streamed recording](Self::stream_recording) has stopped, as when the disk is full. The
    /// game goes on, and the file keeps what it has.
    pub fn stream_error(&self) -> Option<&Error> {
        let Recorder::On(log) = &self.recorder else { return None };
        log.stream.as_ref()?.error.as_ref()
    }

    /// Call this after each recorded step.
    pub(super) fn feed_stream(&mut self) {
        let Recorder::On(log) = &mut self.recorder else { return };
        let (steps, is_full) = (log.step_count(), log.is_full());
        let Some(stream) = &mut log.stream else { return };
        // Once the file has failed, a keyframe only serves to bound the log's memory.
        let is_keyframe_due =
            if stream.error.is_some() { is_full } else { stream.is_keyframe_due(steps) };
        let settled = steps.saturating_sub(stream.held_back);
        if !is_keyframe_due && settled < stream.written + stream.steps_per_chunk {
            return;
        }
        // The log is taken out, so that the world can be written with its tables.
        let Recorder::On(mut log) = std::mem::replace(&mut self.recorder, Recorder::Off) else {
            return;
        };
        let world = is_keyframe_due.then(|| self.write_with(&mut log.calls.tables));
        if let Some(mut stream) = log.stream.take() {
            stream.write(&log, if is_keyframe_due { steps } else { settled }, world.as_deref());
            log.stream = Some(stream);
        }
        if let Some(world) = world {
            log.forget_old_steps(Keyframe { steps, world: world.into() });
        }
        self.recorder = Recorder::On(log);
    }
}

impl Stream {
    /// Begins a new history, which replaces whatever the file has.
    pub fn begin(&mut self, log: &Log) {
        (self.written, self.keyframe) = (0, None);
        self.write(log, 0, Some(&log.start));
    }

    /// The log is going back from `from` steps to `to`.
    pub fn rewind(&mut self, from: usize, to: usize) {
        self.held_back = self.held_back.max((from - to).min(self.max_held_back));
        self.written = self.written.min(to);
        self.keyframe = self.keyframe.filter(|&steps| steps <= to);
    }

    fn ring(&mut self) -> &mut RingWriter {
        self.ring.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// No chunk is above a fifth of the ring, so the last keyframe is whole until the next one is.
    fn is_keyframe_due(&mut self, steps: usize) -> bool {
        self.keyframe.is_none_or(|last| steps - last >= STEPS_PER_KEYFRAME)
            || self.bytes_since_keyframe > self.ring().max_bytes / 8
    }

    /// Writes the steps that the file lacks, up to `steps`. `world` is a keyframe for their end.
    pub fn write(&mut self, log: &Log, steps: usize, world: Option<&[u8]>) {
        let tables = &log.calls.tables;
        let counts = [tables.behaviors.len(), tables.names.len()];
        let has_tables = world.is_some() || counts != self.known;
        if self.error.is_some() || (world.is_none() && steps <= self.written) {
            return;
        }
        let contents = Contents {
            revision: REVISION,
            first_step: self.written as u64,
            calls: Bytes(log.calls_of(self.written..steps).into()),
            ..match has_tables {
                true => Contents::new(tables, world.unwrap_or_default().into(), &[]),
                false => Contents::default(),
            }
        };
        match self.ring().write(&contents) {
            Ok(size) => self.bytes_since_keyframe += size,
            Err(cause) => self.error = Some(Error::of_stream(cause)),
        }
        (self.written, self.known) = (steps, counts);
        if world.is_some() {
            (self.keyframe, self.bytes_since_keyframe) = (Some(steps), 0);
        }
    }

    /// Writes what is left, unless a rollback has left the file without a keyframe for it, or the file
    /// now belongs to another recording.
    pub fn finish(&mut self, log: &Log) {
        if self.ring().is_cut() {
            self.abandon();
        } else if self.keyframe.is_some() {
            self.write(log, log.step_count(), None);
        }
    }

    /// Writes nothing more to a file that was cut short.
    fn abandon(&mut self) {
        self.error = Some(Error::Stream { cause: "its file was cut short".into() });
    }
}
