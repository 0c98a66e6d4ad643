//! What a tick tells the host.

use std::sync::Arc;

use crate::behavior::Outcome;
use crate::id::AgentId;
use crate::math::{Cell, Vec2};

/// How an agent wants its body to move. A game on a grid takes the cell, and a game with physics
/// takes the velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// The next cell of its path, if any is left.
    pub next_cell: Option<Cell>,
    /// In the host's units a second. On a path it keeps to the middle of cells, and goes no further
    /// in a tick than the next one's centre.
    pub velocity: Vec2,
    /// The direction in which it last wanted to move, of length 1. At first it is down.
    pub facing: Vec2,
}

/// Something that happened in a tick, for sounds, barks and animation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A rule made an agent enter a state.
    #[non_exhaustive]
    StateChanged {
        /// Whose rule it was.
        agent: AgentId,
        /// The state that it left.
        from: Arc<str>,
        /// The state that it entered.
        to: Arc<str>,
    },
    /// A behaviour ran an `emit` action.
    #[non_exhaustive]
    Emitted {
        /// Whose behaviour it was.
        agent: AgentId,
        /// The name in the action.
        name: Arc<str>,
    },
}

impl Event {
    pub(super) fn new(agent: AgentId, outcome: &Outcome<'_>) -> Self {
        match *outcome {
            Outcome::StateChanged { from, to } => {
                Self::StateChanged { agent, from: from.clone(), to: to.clone() }
            }
            Outcome::Emitted(name) => Self::Emitted { agent, name: name.clone() },
        }
    }
}
