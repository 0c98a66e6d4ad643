//! Puts a recording together from the chunks of a streamed one, also while it is being written.

use std::io::{Read, Seek};

use super::{Recording, Replay};
use crate::error::Error;
use crate::format::{self, Allowance, Chunk, Contents, Tables, require};

/// How far a streamed recording has been read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    last_chunk: Chunk,
    /// The writer's count of steps at the recording's start.
    first_step: u64,
}

impl Recording {
    /// The newest history in the file, from its oldest keyframe on.
    pub(super) fn from_stream(file: &[u8]) -> Result<Self, Error> {
        let mut allowance = Allowance::default();
        let chunks = format::whole_chunks(file, &mut allowance)?;
        for run in format::runs(&chunks) {
            let mut recording = None::<Self>;
            for &chunk in run {
                let contents = chunk.contents(file)?;
                match recording.as_mut().filter(|it| it.steps_before(&contents).is_some()) {
                    Some(recording) => recording.append(chunk, contents)?,
                    None => {
                        // The two histories have one allowance, so the old one goes first.
                        drop(recording.take());
                        recording = Self::from_keyframe(chunk, contents, allowance)?;
                    }
                }
            }
            if let Some(recording) = recording {
                return Ok(recording);
            }
        }
        Err(Error::TruncatedFile)
    }

    /// The recording that begins at the chunk's end, if the chunk has a keyframe.
    fn from_keyframe(
        chunk: Chunk,
        contents: Contents,
        allowance: Allowance,
    ) -> Result<Option<Self>, Error> {
        if contents.world.0.is_empty() {
            return Ok(None);
        }
        let mut tables = Tables { allowance, ..Tables::default() };
        contents.extend(&mut tables)?;
        tables.allowance.spend_on::<u8>(contents.world.0.len())?;
        let mut recording = Self::new(contents.revision, tables, contents.world.0.into());
        // The chunk's own calls come before its keyframe, and are only counted.
        recording.add_calls(&contents.calls.0)?;
        let first_step = contents.first_step.saturating_add(recording.step_ends.len() as u64);
        recording.truncate(0);
        Ok(Some(Self { cursor: Some(Cursor { last_chunk: chunk, first_step }), ..recording }))
    }

    /// How many of its steps come before that chunk's calls, unless the chunk is of another history.
    fn steps_before(&self, chunk: &Contents) -> Option<usize> {
        let is_new_history = chunk.calls.0.is_empty();
        let steps = chunk.first_step.checked_sub(self.cursor?.first_step)?;
        (!is_new_history && steps <= self.step_ends.len() as u64).then_some(steps as usize)
    }

    /// Takes back the steps that a rollback has replaced, and adds the chunk's.
    fn append(&mut self, chunk: Chunk, contents: Contents) -> Result<(), Error> {
        contents.extend(&mut self.tables)?;
        self.truncate(self.steps_before(&contents).unwrap_or(0));
        self.add_calls(&contents.calls.0)?;
        require(self.step_ends.last() == Some(&self.calls.len()), "the end of a chunk")?;
        if !contents.world.0.is_empty() {
            self.tables.allowance.spend_on::<u8>(contents.world.0.len())?;
            self.add_keyframe(self.step_ends.len(), contents.world)?;
        }
        self.cursor.iter_mut().for_each(|cursor| cursor.last_chunk = chunk);
        Ok(())
    }

    fn truncate(&mut self, steps: usize) {
        self.calls.truncate(self.offset_after(steps));
        self.step_ends.truncate(steps);
        while let Some(keyframe) = self.keyframes.pop_if(|keyframe| keyframe.steps > steps) {
            self.tables.allowance.refund(keyframe.world.len() as u64);
        }
    }
}

impl Replay {
    /// Reads what a game has added to its [streamed recording](crate::World::stream_recording) since
    /// that was loaded or last followed. Call [`Replay::analyze`] afterwards. If a rollback has
    /// replaced the current tick, the replay shows the new one.
    ///
    /// It returns `false` if the file does not go on from this recording: it is not streamed, it was
    /// cut, replaced or written over, or the game went back to before its start. Then load it anew. That
    /// also comes when the replay has grown past [`World::MAX_FILE_BYTES`](crate::World::MAX_FILE_BYTES).
    ///
    /// # Errors
    /// [`Error::Stream`] if the file cannot be read, and [`Error::DamagedFile`].
    pub fn follow(&mut self, file: &mut (impl Read + Seek)) -> Result<bool, Error> {
        let mut first_replaced = None;
        let goes_on = self.read_on(file, &mut first_replaced);
        first_replaced.into_iter().for_each(|steps| self.play_again_from(steps));
        goes_on
    }

    fn read_on(
        &mut self,
        file: &mut (impl Read + Seek),
        first_replaced: &mut Option<usize>,
    ) -> Result<bool, Error> {
        let recording = &mut self.recording;
        while let Some(Cursor { last_chunk, .. }) = recording.cursor
            && recording.size() <= format::MAX_BYTES
            && last_chunk.is_still_in(file).map_err(Error::of_stream)?
        {
            let Some((chunk, contents)) = last_chunk.next_in(file)? else { return Ok(true) };
            let Some(steps) = recording.steps_before(&contents) else { break };
            if steps < recording.step_ends.len() {
                *first_replaced = Some(first_replaced.map_or(steps, |it| it.min(steps)));
            }
            // After a damaged chunk, nothing more is read.
            recording.append(chunk, contents).inspect_err(|_| recording.cursor = None)?;
        }
        Ok(false)
    }
}
