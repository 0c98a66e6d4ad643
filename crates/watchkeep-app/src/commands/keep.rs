//! `--record` and `--save`.

use std::path::Path;

use watchkeep_games::history::{History, Match, TooLong};

use crate::cli::Keep;
use crate::failure::Failure;
use crate::{destination, files};

impl Keep {
    /// Refuses now what would fail at the end, or destroy an input. A save may replace `resumed`.
    pub(super) fn check(&self, inputs: &[&Path], resumed: Option<&Path>) -> Result<(), Failure> {
        if self
            .record
            .as_ref()
            .zip(self.save.as_ref())
            .is_some_and(|(one, other)| files::is_same(one, other))
        {
            return Err(Failure::message("--record and --save name the same file"));
        }
        self.save.iter().try_for_each(|path| destination::require_a_place_for(path, inputs))?;
        self.record.iter().try_for_each(|path| {
            destination::require_a_place_for(path, &[inputs, resumed.as_slice()].concat())
        })
    }

    /// The history to keep for a run of so many ticks, if it is to be recorded.
    pub(super) fn begin(
        &self,
        start: impl FnOnce() -> Match,
        ticks: u64,
    ) -> Result<Option<History>, Failure> {
        match self.record.as_ref().map(|_| start()) {
            Some(start) if ticks > History::room(&start) => {
                Err(Failure::Message(format!("--record: {TooLong}")))
            }
            start => Ok(start.map(History::new)),
        }
    }

    pub(super) fn finish(&self, history: Option<&History>, end: &Match) -> Result<(), Failure> {
        if let Some(path) = &self.save {
            destination::write(path, end.save())?;
        }
        if let Some((path, history)) = self.record.as_ref().zip(history) {
            destination::write(path, history.record().map_err(Failure::message)?.save())?;
        }
        Ok(())
    }
}
