//! Why an agent is not in some state, for `why --not` and the debugger.

use watchkeep::{Agent, Error, FailedRule, Replay};

pub struct WhyNot {
    pub state: String,
    is_in_it: bool,
    pub rules: Vec<FailedRule>,
}

impl WhyNot {
    pub fn new(replay: &Replay, agent: Agent<'_>, state: &str) -> Result<Self, Error> {
        let rules = replay.why_not(agent.id(), state)?;
        Ok(Self { state: state.into(), is_in_it: agent.is_in_state(state), rules })
    }

    pub fn lines(&self) -> Vec<String> {
        let remark = match self.rules.first() {
            _ if self.is_in_it => Some("It is in that state."),
            None => Some("No rule enters that state."),
            Some(first) => {
                (!first.is_active).then_some("No rule of the state that it was in enters that one.")
            }
        };
        remark
            .map(String::from)
            .into_iter()
            .chain(self.rules.iter().map(|it| it.text.clone()))
            .collect()
    }
}
