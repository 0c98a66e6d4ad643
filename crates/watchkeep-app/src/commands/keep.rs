//! `--record` and `--save`.

use watchkeep_games::history::{History, Match, TooLong};

use crate::cli::Keep;
use crate::failure::Failure;
use crate::saves;

impl Keep {
    /// The history to keep for a run of so many ticks, if it is to be recorded. What would fail
    /// at the end is refused now.
    pub(super) fn begin(
        &self,
        start: impl FnOnce() -> Match,
        ticks: u64,
    ) -> Result<Option<History>, Failure> {
        if self.record.is_some() && self.record == self.save {
            return Err(Failure::message("--record and --save name the same file"));
        }
        for path in self.record.iter().chain(&self.save) {
            saves::require_a_place_for(path)?;
        }
        match self.record.as_ref().map(|_| start()) {
            Some(start) if ticks > History::room(&start) => {
                Err(Failure::Message(format!("--record: {TooLong}")))
            }
            start => Ok(start.map(History::new)),
        }
    }

    pub(super) fn finish(&self, history: Option<&History>, end: &Match) -> Result<(), Failure> {
        if let Some(path) = &self.save {
            saves::write(path, end.save())?;
        }
        if let Some((path, history)) = self.record.as_ref().zip(history) {
            saves::write(path, history.record().map_err(Failure::message)?.save())?;
        }
        Ok(())
    }
}
