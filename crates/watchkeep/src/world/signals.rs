//! Signals: the blackboard values that a host and a behaviour share.

use super::{Agent, World};
use crate::error::{Error, within};
use crate::id::AgentId;
use crate::math::{MAX_COORDINATE, ONE};
use crate::names::Kind;

impl World {
    /// Sets a signal: a number on the agent's blackboard, such as its health. Its behaviour lists
    /// the name in `signals`, and its rules and nets read it. A signal begins at 0, keeps its
    /// value, and is rounded to 1/1024.
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::UnknownName`], and [`Error::OutOfRange`] beyond ±1,000,000.
    #[doc(alias = "blackboard")]
    pub fn set_agent_signal(&mut self, id: AgentId, name: &str, value: f32) -> Result<(), Error> {
        let agent = self.state.agents.get_mut(id.0)?.1;
        let names = &agent.behavior.program().names;
        let unknown = || Error::UnknownName { kind: "signal", name: name.into() };
        let signal = names.find(Kind::Signal, name).ok_or_else(unknown)?;
        let exact = within("the signal", value.into(), -MAX_COORDINATE, MAX_COORDINATE)?;
        let fixed = (exact * f64::from(ONE)).round() as i32;
        if agent.mind.blackboard.signal(signal) != fixed {
            agent.mind.blackboard.set_signal(signal, fixed);
            let name = &names.of(Kind::Signal)[usize::from(signal)];
            self.recorder.set_signal_by_name(&id, name, &value);
        }
        Ok(())
    }
}

impl Agent<'_> {
    /// The value that the [host](World::set_agent_signal) or its behaviour last gave that signal,
    /// if it has one of that name.
    #[doc(alias = "blackboard")]
    pub fn signal(self, name: &str) -> Option<f32> {
        let signal = self.data.program().names.find(Kind::Signal, name)?;
        Some(self.data.mind.blackboard.signal(signal) as f32 / ONE as f32)
    }
}
