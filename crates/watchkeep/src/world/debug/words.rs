//! How explanations name things.

use crate::behavior::{Goal, SteeringMode};
use crate::event::Event;
use crate::id::{AgentId, TargetId};
use crate::math::Cell;
use crate::motion::StuckCause;
use crate::squad::Role;
use crate::world::Agent;

#[derive(Debug)]
pub(in crate::world) struct Nouns {
    pub agent: String,
    pub target: String,
}

impl Default for Nouns {
    fn default() -> Self {
        Self { agent: "agent".into(), target: "target".into() }
    }
}

impl Nouns {
    pub(super) fn agent(&self, id: AgentId) -> String {
        format!("{} {}", self.agent, id.number())
    }

    pub(super) fn target(&self, id: TargetId, is_only: bool) -> String {
        if is_only {
            format!("the {}", self.target)
        } else {
            format!("{} {}", self.target, id.0.index())
        }
    }
}

/// Adds a capital and a full stop.
pub(super) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// On which side of one cell another lies.
pub(super) fn side(there: Cell, here: Cell) -> &'static str {
    let (x, y) = (there.x - here.x, there.y - here.y);
    match (x.abs() >= y.abs(), x >= 0, y >= 0) {
        (true, true, _) => "east",
        (true, false, _) => "west",
        (false, _, true) => "south",
        (false, _, false) => "north",
    }
}

/// Such as `searching (32, 14)`.
pub(super) fn activity(agent: Agent<'_>) -> String {
    match agent.pattern() {
        Some(pattern) => format!("playing \"{pattern}\" and {}", course(agent)),
        None => course(agent),
    }
}

/// Describes its steering mode, if it has one.
fn steering(agent: Agent<'_>) -> Option<String> {
    let steering = agent.data.mind.active_steering()?;
    let doing = match steering.mode {
        Some(SteeringMode::Chase) => "chasing",
        Some(SteeringMode::Flee) => "fleeing",
        Some(SteeringMode::Wander(..)) => "wandering",
        Some(SteeringMode::Heading(_)) => "holding a heading",
        None => "moving",
    };
    Some(format!("{doing}{}", if steering.is_flocking { " with its flock" } else { "" }))
}

fn course(agent: Agent<'_>) -> String {
    let goal = agent.data.mind.goal();
    let Some(cell) = agent.destination() else {
        let is_still = agent.intent().velocity == Default::default();
        let steering = steering(agent).unwrap_or_else(|| "keeping its heading".into());
        return if is_still { "standing still".into() } else { steering };
    };
    let doing = match (goal, cell == agent.cell()) {
        (Goal::Post, true) => "on its post at".into(),
        (Goal::Post, false) => "going back to its post at".into(),
        (Goal::Route, true) => "stopping on its route at".into(),
        (Goal::Route, false) => "walking its route to".into(),
        (Goal::Hunt, _) if agent.role() == Some(Role::CutOff) => "cutting off the way to".into(),
        (Goal::Hunt, _) => "searching".into(),
        (Goal::Place(place), _) => {
            format!("making for \"{}\" at", agent.data.program().names[place])
        }
        (Goal::Cell(_), _) => format!("{} to", steering(agent).as_deref().unwrap_or("going")),
        (Goal::Lead | Goal::Nowhere, _) => "going to check".into(),
    };
    match agent.stuck() {
        Some(cause) => format!("{doing} {cell}, though {}", stuck(cause)),
        None => format!("{doing} {cell}"),
    }
}

/// For events that are neither a report nor a change of state.
pub(super) fn describe_event(event: &Event) -> Option<String> {
    Some(match event {
        Event::Emitted { name, .. } => format!("emitted \"{name}\""),
        Event::SuspicionChanged { level: Some(level), .. } => format!("was now \"{level}\""),
        Event::SuspicionChanged { level: None, .. } => "was suspicious no longer".into(),
        Event::DoorUsed { cell, state, .. } => {
            format!("left the door at {cell} {}", format!("{state:?}").to_lowercase())
        }
        Event::Stuck { cause, .. } => format!("got stuck, since {}", stuck(*cause)),
        Event::StateChanged { .. } | Event::Told { .. } => return None,
    })
}

fn stuck(cause: StuckCause) -> &'static str {
    match cause {
        StuckCause::Unreachable => "no path leads there",
        StuckCause::Blocked => "others are in its way",
        StuckCause::Held => "the host does not move it",
    }
}
