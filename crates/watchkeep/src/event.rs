//! What a tick tells the host.

use std::sync::Arc;

use crate::door::DoorState;
use crate::grid::FloorId;
use crate::id::{AgentId, LinkId, SpotId, Subject, TargetId};
use crate::math::{Cell, Vec2};
use crate::motion::StuckCause;
use crate::squad::Report;
use crate::task::{Task, TaskArgs, TaskId};

/// How an agent wants its body to move. A game on a grid takes the cell, and a game with physics
/// takes the velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// The cell to step to now, if any. Agents with a body never name one that another holds.
    pub next_cell: Option<Cell>,
    /// In the host's units a second. A body that keeps it for one tick does not overshoot, and
    /// stays clear of walls.
    pub velocity: Vec2,
    /// The direction that it faces, of length 1.
    pub facing: Vec2,
}

/// Something that happened in a tick, for sounds, barks and animation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An agent entered a state. Of nested states, this names the innermost.
    #[non_exhaustive]
    StateChanged {
        /// Which agent.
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
    /// An agent's suspicion rose or fell to another level.
    #[non_exhaustive]
    SuspicionChanged {
        /// Whose it is.
        agent: AgentId,
        /// The level's name, or `None` below the lowest.
        level: Option<Arc<str>>,
    },
    /// An agent opened a door, or let it go back to its earlier state.
    #[non_exhaustive]
    DoorUsed {
        /// The agent that opened it. When the door shuts, that agent may have been removed.
        agent: AgentId,
        /// Where the door is.
        cell: Cell,
        /// The floor of that cell.
        floor: FloorId,
        /// The door's new state.
        state: DoorState,
    },
    /// A report has reached an agent: from another member of its squad, or from one who `tell`s it.
    #[non_exhaustive]
    Told {
        /// Whom it reached.
        agent: AgentId,
        /// What it says.
        report: Report,
    },
    /// An agent with a body has stopped making progress. It keeps trying.
    #[non_exhaustive]
    Stuck {
        /// Which agent.
        agent: AgentId,
        /// Why.
        cause: StuckCause,
    },
    /// An agent has reached the point that it was [sent](crate::World::send_agent) to. This comes
    /// once for each order.
    #[non_exhaustive]
    Arrived {
        /// Which agent.
        agent: AgentId,
        /// The point.
        position: Vec2,
        /// Its floor.
        floor: FloorId,
    },
    /// An agent has entered a [link](crate::Link), and asks the host to carry its body across. Do that at
    /// once, or over the time of an animation. The agent intends nothing until it is within a tile of
    /// the exit. If its body stands still for 30 seconds, it is [stuck](Self::Stuck) and starts again.
    #[non_exhaustive]
    LinkEntered {
        /// Which agent.
        agent: AgentId,
        /// Which link.
        link: LinkId,
        /// Where to put it: at the link's other end or, if another body stays there, at the nearest
        /// free place.
        exit: Vec2,
        /// The [floor](crate::World::on_floor) to put it on.
        floor: FloorId,
    },
    /// An agent asks the host to carry out a [task](crate::Task), and to
    /// [answer](crate::World::finish_task) when that has ended.
    #[non_exhaustive]
    TaskStarted {
        /// Whose task it is.
        agent: AgentId,
        /// What to answer it with.
        task: TaskId,
        /// Its name in the behaviour file.
        name: Arc<str>,
        /// Its arguments there.
        args: TaskArgs,
        /// The agent's [chosen target](crate::Agent::target), or whom its top lead is about if the
        /// task is `on` that.
        target: Option<Subject>,
        /// Where the agent last saw that target, or else the place of its top lead.
        position: Option<Vec2>,
        /// The floor of that position, or else the agent's own.
        floor: FloorId,
        /// The [spot](crate::SpotDef) whose task it is. The position is then where the agent stands.
        spot: Option<SpotId>,
    },
    /// An agent has opened a [hiding place](crate::SpotDef::hiding_place).
    #[non_exhaustive]
    HidingPlaceOpened {
        /// Which agent.
        agent: AgentId,
        /// Which hiding place.
        spot: SpotId,
        /// A target that was in it. No target hides there any longer.
        found: Option<TargetId>,
    },
    /// A task was cut short, and needs no answer. This comes exactly once, and before the agent's
    /// next task starts.
    #[non_exhaustive]
    TaskCancelled {
        /// Whose task it was. The agent may have been removed.
        agent: AgentId,
        /// Which task.
        task: TaskId,
        /// Its name in the behaviour file.
        name: Arc<str>,
    },
}

impl Event {
    /// The agent that it happened to.
    pub fn agent(&self) -> AgentId {
        match *self {
            Self::StateChanged { agent, .. }
            | Self::Emitted { agent, .. }
            | Self::SuspicionChanged { agent, .. }
            | Self::DoorUsed { agent, .. }
            | Self::Told { agent, .. }
            | Self::Stuck { agent, .. }
            | Self::Arrived { agent, .. }
            | Self::LinkEntered { agent, .. }
            | Self::TaskStarted { agent, .. }
            | Self::HidingPlaceOpened { agent, .. }
            | Self::TaskCancelled { agent, .. } => agent,
        }
    }
}

impl Task {
    pub(crate) fn started(&self, agent: AgentId) -> Event {
        let Self { id: task, name, args, target, position, floor, spot } = self.clone();
        Event::TaskStarted { agent, task, name, args, target, position, floor, spot }
    }

    pub(crate) fn cancelled(self, agent: AgentId) -> Event {
        Event::TaskCancelled { agent, task: self.id, name: self.name }
    }
}
