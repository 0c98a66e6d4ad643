//! Opens saves and recordings.

use std::fmt::Display;

use watchkeep_games::history::{Match, Recorded};

use super::Source;
use crate::failure::Failure;
use crate::recording::inspection::Inspection;

impl Source {
    pub fn saved_game(&self) -> Result<Match, Failure> {
        Match::load(&self.bytes).map_err(|cause| self.refusal(cause))
    }

    pub fn recording(&self) -> Result<Inspection, Failure> {
        self.recording_up_to(u64::MAX)
    }

    /// Only the ticks up to that one can be explained.
    pub fn recording_up_to(&self, tick: u64) -> Result<Inspection, Failure> {
        let recorded = Recorded::load(&self.bytes).map_err(|cause| self.refusal(cause))?;
        let mut inspection = Inspection::lazy(recorded).map_err(|cause| self.refusal(cause))?;
        inspection.analyze_to(tick).map_err(|cause| self.refusal(cause))?;
        Ok(inspection)
    }

    /// For the debugger, which plays the rest while it is open.
    pub fn recording_to_browse(&self) -> Result<Inspection, Failure> {
        self.recording_up_to(0)
    }

    pub fn is_recording(&self) -> bool {
        [b"WKEEPREC", b"WKEEPSTR"].iter().any(|magic| self.bytes.starts_with(*magic))
    }

    pub fn refusal(&self, cause: impl Display) -> Failure {
        Failure::Message(format!("{}: {cause}", self.name))
    }
}
