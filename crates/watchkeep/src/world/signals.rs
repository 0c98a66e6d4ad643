//! Named numbers that a host and a behaviour share.

use super::{Agent, World};
use crate::error::{Error, within};
use crate::format::v1::Input;
use crate::id::AgentId;
use crate::math::{MAX_COORDINATE, ONE};

impl World {
    /// Tells an agent a number that only your game knows, such as its health. Its behaviour lists
    /// the name in `signals`, and its rules and nets read it. A signal begins at 0, keeps its
    /// value, and is rounded to 1/1024.
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::UnknownName`], and [`Error::OutOfRange`] beyond ±1,000,000.
    pub fn set_agent_signal(&mut self, id: AgentId, name: &str, value: f32) -> Result<(), Error> {
        let signal = self.agent(id)?.behavior().signals().position(|signal| signal == name);
        match signal {
            Some(signal) => self.set_signal_at(id, signal as u16, value),
            None => Err(Error::UnknownName { kind: "signal", name: name.into() }),
        }
    }

    pub(super) fn set_signal_at(
        &mut self,
        id: AgentId,
        signal: u16,
        value: f32,
    ) -> Result<(), Error> {
        let exact = within("the signal", value.into(), -MAX_COORDINATE, MAX_COORDINATE)?;
        let fixed = (exact * f64::from(ONE)).round() as i32;
        let skills = self.state.agents.get_mut(id.0)?.1.mind.skills_mut();
        let kept = skills.and_then(|skills| skills.signals.get_mut(usize::from(signal)));
        let kept = kept.ok_or(Error::DamagedFile { part: "a signal" })?;
        if std::mem::replace(kept, fixed) != fixed {
            self.tape.note(|_| Input::SetSignal(id.to_bits(), signal, value));
        }
        Ok(())
    }
}

impl Agent<'_> {
    /// The value that the [host](World::set_agent_signal) or its behaviour last gave that signal,
    /// if it has one of that name.
    pub fn signal(self, name: &str) -> Option<f32> {
        let signal = self.behavior().signals().position(|signal| signal == name)?;
        Some(self.actor.mind.skills()?.signals[signal] as f32 / ONE as f32)
    }
}
