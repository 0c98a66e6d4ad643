//! How explanations name things.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::behavior::{Answer, Goal, SteeringMode, Wanted};
use crate::event::Event;
use crate::grid::Link;
use crate::id::{AgentId, Subject};
use crate::kinds::KindNames;
use crate::math::{Cell, Point};
use crate::motion::StuckCause;
use crate::names::NameId;
use crate::squad::Role;
use crate::world::{Agent, World};

/// How the notes of two of the host's calls begin.
pub(in crate::world) const SENT: &str = "was sent to";
pub(in crate::world) const DISABLED: &str = "was disabled";

#[derive(Debug)]
pub(in crate::world) struct Nouns {
    pub agent: String,
    pub target: String,
    /// The last name that the host gave each target and agent, with the tick in which it was seen.
    names: BTreeMap<Subject, (u64, Arc<str>)>,
}

impl Default for Nouns {
    fn default() -> Self {
        Self { agent: "agent".into(), target: "target".into(), names: BTreeMap::new() }
    }
}

impl Nouns {
    /// Notes the subject's name, if it has one now.
    pub fn learn(&mut self, world: &World, subject: Subject) {
        if self.names.get(&subject).is_none_or(|known| known.0 <= world.tick()) {
            let name = world.name_of(subject);
            self.names.extend(name.map(|name| (subject, (world.tick(), name.into()))));
        }
    }

    pub fn name_of(&self, subject: Subject) -> Option<&str> {
        self.names.get(&subject).map(|known| &*known.1)
    }

    pub(super) fn agent(&self, id: AgentId) -> String {
        self.subject(Subject::Agent(id), false)
    }

    /// Such as `Bruno (guard 3, tag 17)`.
    pub fn agent_in_full(&self, agent: Agent<'_>) -> String {
        let name = self.name_of(Subject::Agent(agent.id()));
        let number = name.map(|_| format!("{} {}", self.agent, agent.id().number()));
        let tag = (agent.tag() != 0).then(|| format!("tag {}", agent.tag()));
        match Vec::from_iter(number.into_iter().chain(tag)).join(", ") {
            details if details.is_empty() => self.agent(agent.id()),
            details => format!("{} ({details})", self.agent(agent.id())),
        }
    }

    /// `is_only` says that the world has just one target.
    pub(super) fn subject(&self, subject: Subject, is_only: bool) -> String {
        match (self.name_of(subject), subject) {
            (Some(name), _) => name.to_string(),
            (None, Subject::Agent(id)) => format!("{} {}", self.agent, id.number()),
            (None, Subject::Target(_)) if is_only => format!("the {}", self.target),
            (None, Subject::Target(id)) => format!("{} {}", self.target, id.0.index()),
        }
    }
}

/// Such as `a noise ("gunshot")`.
pub(super) fn with_kind(thing: String, kind: Option<NameId>, kinds: &KindNames) -> String {
    match kind.and_then(|kind| kinds.text(kind)) {
        Some(kind) => format!("{thing} (\"{kind}\")"),
        None => thing,
    }
}

/// Adds a capital and a full stop.
pub(in crate::world) fn sentence(words: &str) -> String {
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

/// Such as `searching (32, 14)`. `was_moved` says whether the host moved it before this tick.
pub(super) fn activity(agent: Agent<'_>, was_moved: bool) -> String {
    if !agent.is_enabled() {
        return "but the host has disabled it".into();
    }
    let pattern = agent.pattern().map(|pattern| format!("playing \"{pattern}\""));
    let task = agent.task().map(|task| format!("waiting for the task \"{}\"", task.name));
    let tokens = agent.data.mind.tokens().iter().map(|token| {
        let verb = if token.waited_micros.is_some() { "waiting for" } else { "holding" };
        format!("{verb} the token \"{}\"", agent.data.program().names[token.name])
    });
    Vec::from_iter(pattern.into_iter().chain(task).chain(tokens).chain([course(agent, was_moved)]))
        .join(" and ")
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

/// Such as `the position "cover"`.
fn claimed(agent: Agent<'_>) -> String {
    match agent.data.mind.claim().map(|claim| claim.wanted) {
        Some(Wanted::Position(name)) => {
            format!("the position \"{}\"", agent.data.program().names[name])
        }
        Some(Wanted::Spot(kind, ..)) => {
            // The world knows the text only of kinds that the host has used.
            let mut mentioned = agent.data.program().mentions.iter().map(|it| &it.name);
            let name = mentioned.find(|name| NameId::of(name) == kind);
            name.map_or("a spot".into(), |name| format!("a spot (\"{name}\")"))
        }
        None => "nothing".into(),
    }
}

/// The end of a sentence about a refused claim. It is empty if that was for a position.
fn why_no_spot(agent: Agent<'_>) -> &'static str {
    let Some(Wanted::Spot(kind, near, _)) = agent.data.mind.claim().map(|claim| claim.wanted)
    else {
        return "";
    };
    if agent.state.space.spots.iter().all(|(_, spot)| spot.kind != Some(kind)) {
        ", of which the world has none"
    } else if near.is_none() {
        ", with no position for its `near`"
    } else {
        ", as each was taken, too far away or out of its reach"
    }
}

fn course(agent: Agent<'_>, was_moved: bool) -> String {
    let goal = agent.data.mind.goal();
    let Some(cell) = agent.data.mind.ordered_destination() else {
        let is_still = agent.intent().velocity == Default::default();
        let answer = agent.data.mind.claim().map(|claim| claim.answer);
        return match steering(agent) {
            _ if agent.opening_hiding_place().is_some() => "opening a hiding place".into(),
            _ if answer == Some(Answer::Waiting) => format!("looking for {}", claimed(agent)),
            _ if answer.is_some() => {
                format!("looking in vain for {}{}", claimed(agent), why_no_spot(agent))
            }
            _ if is_still && was_moved => "with nowhere to go, though its body has moved".into(),
            _ if is_still => "standing still".into(),
            Some(steering) => steering,
            None if agent.data.mind.velocity != Point::ZERO
                && !agent.data.locomotion.has_body() =>
            {
                "keeping its heading".into()
            }
            None if agent.intent().next_cell.is_some()
                || agent.data.locomotion.walker().is_none() =>
            {
                "with nowhere to go, and stepping aside".into()
            }
            None => "with nowhere to go, and stepping back to the middle of its cell".into(),
        };
    };
    let doing = match (goal, cell == agent.header.position.cell()) {
        (_, true) if agent.sent_to().is_some() => "staying where the host sent it, at".into(),
        (_, false) if agent.sent_to().is_some() => "going where the host sent it, to".into(),
        _ if agent.data.mind.approach().is_some() => {
            "coming as near to its target as it can, at".into()
        }
        _ if agent.data.mind.hiding_place_to_open().is_some() => {
            "going to open the hiding place at".into()
        }
        (Goal::Claim, true) => format!("keeping {} at", claimed(agent)),
        (Goal::Claim, false) => format!("making for {} at", claimed(agent)),
        (Goal::Follow, _) => "following, to".into(),
        (Goal::Target, _) => "going after its target, to".into(),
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
    let (cell, way) = (agent.floors().describe(cell), by_link(agent).unwrap_or_default());
    match agent.stuck() {
        Some(cause) => format!("{doing} {cell}{way}, though {}", stuck(cause)),
        None => format!("{doing} {cell}{way}"),
    }
}

/// Such as ` by the link ("stairs") at (3, 4)`.
fn by_link(agent: Agent<'_>) -> Option<String> {
    let crossing = agent.data.crossing().filter(|it| it.is_approaching() || it.is_carried())?;
    let link = link_noun(agent.state.space.terrain()?.link(crossing.link));
    let [entrance, exit] = [crossing.entrance, crossing.exit]
        .map(|it| agent.floors().describe(agent.data.center_at(it).cell()));
    Some(match () {
        () if crossing.is_carried() => {
            format!(" by {link}, on which the host is to carry it to {exit}")
        }
        () if crossing.waited_micros > 0 => {
            format!(" by {link} at {entrance}, where it waits for its turn")
        }
        () => format!(" by {link} at {entrance}"),
    })
}

fn link_noun(link: Option<&Link>) -> String {
    link.map(Link::kind)
        .filter(|kind| !kind.is_empty())
        .map_or("the link".into(), |kind| format!("the link (\"{kind}\")"))
}

/// For events that are neither a report nor a change of state.
pub(super) fn describe_event(event: &Event, world: &World) -> Option<String> {
    let floors = world.state.space.floors();
    let place = |floor, cell| floors.describe(floors.repack(floor, cell));
    Some(match event {
        Event::Emitted { name, .. } => format!("emitted \"{name}\""),
        Event::SuspicionChanged { level: Some(level), .. } => format!("was now \"{level}\""),
        Event::SuspicionChanged { level: None, .. } => "was suspicious no longer".into(),
        &Event::DoorUsed { cell, floor, state, .. } => {
            format!(
                "left the door at {} {}",
                place(floor, cell),
                format!("{state:?}").to_lowercase()
            )
        }
        &Event::LinkEntered { link, exit, floor, .. } => format!(
            "entered {} to {}",
            link_noun(world.link(link)),
            place(floor, world.cell_at(exit))
        ),
        Event::Stuck { cause, .. } => format!("got stuck, since {}", stuck(*cause)),
        Event::HidingPlaceOpened { found: Some(_), .. } => {
            "opened a hiding place, and found someone".into()
        }
        Event::HidingPlaceOpened { found: None, .. } => "opened an empty hiding place".into(),
        Event::Arrived { .. } => "arrived where it was sent".into(),
        Event::TaskStarted { name, .. } => format!("started the task \"{name}\""),
        Event::TaskCancelled { name, .. } => format!("had the task \"{name}\" cancelled"),
        Event::StateChanged { .. } | Event::Told { .. } => return None,
    })
}

fn stuck(cause: StuckCause) -> &'static str {
    match cause {
        StuckCause::Unreachable => "no path leads there",
        StuckCause::Blocked => "others are in its way",
        StuckCause::Oscillating => "its destination keeps changing",
        StuckCause::Held => "the host does not move it",
    }
}
