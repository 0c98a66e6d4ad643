//! What a host can see of a world, as text.
//!
//! Values are written out field by field. `Debug` would change whenever a type gained a field.

use std::fmt::{Display, Write};

use watchkeep::{Agent, Cell, Event, Explanation, Random, Stimulus, Vec2, World};
use xxhash_rust::xxh3::xxh3_64;

/// A summary has a hash for each of this many parts of a trace, to show where a change begins.
const PARTS: usize = 4;

/// The intents, states and events of a scene, with one entry for each tick.
#[derive(Default)]
pub struct Trace {
    ticks: Vec<String>,
    world_checksums: Vec<u64>,
}

impl Trace {
    /// The text of each tick.
    pub fn ticks(&self) -> &[String] {
        &self.ticks
    }

    /// The number of ticks, and a hash of each quarter of them.
    pub fn summary(&self) -> String {
        let count = self.ticks.len();
        (0..PARTS).fold(format!("{count:4}"), |summary, part| {
            let text = self.ticks[count * part / PARTS..count * (part + 1) / PARTS].concat();
            format!("{summary} {:08x}", xxh3_64(text.as_bytes()) as u32)
        })
    }

    /// Combines the world's checksums in all ticks. It covers private state, so it is no golden value.
    pub fn checksum(&self) -> u64 {
        self.world_checksums.iter().fold(0, |sum, &next| Random::new(sum, next).next_u64())
    }

    /// The world's checksum in each tick.
    pub fn world_checksums(&self) -> &[u64] {
        &self.world_checksums
    }

    /// Adds an entry with the world's agents, doors and events.
    pub(crate) fn tick(&mut self, world: &World) {
        self.world_checksums.push(world.checksum());
        self.entry(format_args!("tick {}", world.tick()));
        world.agents().for_each(|agent| self.line(describe_agent(world, agent)));
        for (cell, door) in world.doors() {
            self.line(format_args!("door {cell} {:?}", door.state()));
        }
        world.events().iter().for_each(|event| self.line(describe_event(event)));
    }

    pub(crate) fn entry(&mut self, title: impl Display) {
        self.ticks.push(format!("{title}\n"));
    }

    /// Adds a line to the last entry.
    pub(crate) fn line(&mut self, line: impl Display) {
        _ = writeln!(self.ticks.last_mut().expect("an entry comes first"), "  {line}");
    }

    /// Adds the facts of an explanation. Its sentences are left out, since they may be reworded.
    pub(crate) fn explanation(&mut self, why: &Explanation) {
        for cause in &why.causes {
            let (kind, agent) = (cause.kind.name(), cause.agent.number());
            self.line(format_args!("cause {kind} {} {agent} {}", cause.tick, cause.at));
        }
        self.line(format_args!("rules {}", list(why.rules.iter().map(|rule| rule.line))));
        self.line(format_args!("glances {}", list(why.glances.iter().map(|it| it.verdict.name()))));
        let values = why.nets.iter().flat_map(|net| net.inputs.iter().chain(&net.outputs));
        self.line(format_args!("nets {}", list(values.filter_map(|port| port.value))));
    }
}

fn describe_agent(world: &World, agent: Agent<'_>) -> String {
    let (intent, behavior) = (agent.intent(), agent.behavior());
    let sightings = world.targets().filter_map(|(target, _)| agent.last_seen(target));
    let signals = behavior.signals().filter_map(|name| agent.signal(name));
    let map =
        agent.search_map().map(|map| format!("{} {}", map.cells().count(), list(map.likeliest())));
    let fields = [
        ("at", vector(agent.position())),
        ("velocity", vector(intent.velocity)),
        ("facing", vector(intent.facing)),
        ("next", list(intent.next_cell)),
        ("destination", list(agent.destination())),
        ("path", list(agent.path().map(|Cell { x, y }| format!("{x},{y}")))),
        ("thinks in", agent.ticks_until_think().to_string()),
        ("stuck", list(agent.stuck().map(|cause| format!("{cause:?}")))),
        ("suspicion", list(agent.suspicion()) + agent.suspicion_level().unwrap_or("")),
        ("leads", list(agent.leads().map(stimulus))),
        ("saw", list(sightings.map(stimulus))),
        ("squad", list(agent.squad()) + if agent.has_radio() { " radio" } else { "" }),
        ("role", list(agent.role().map(|role| role.name()))),
        ("clue", list(agent.clue().map(stimulus))),
        ("reports", list(agent.reports().map(|report| report.due))),
        ("map", list(map)),
        ("pattern", list(agent.pattern())),
        ("signals", list(signals)),
        ("wanted y", list(agent.wanted_y())),
    ];
    let given = fields.iter().filter(|(_, value)| !value.is_empty());
    given.fold(format!("agent {} {}", agent.id().number(), agent.state()), |line, (name, value)| {
        format!("{line}; {name} {value}")
    })
}

fn describe_event(event: &Event) -> String {
    let what = match event {
        Event::StateChanged { from, to, .. } => format!("state {from} to {to}"),
        Event::Emitted { name, .. } => format!("emitted {name}"),
        Event::SuspicionChanged { level, .. } => format!("suspicion {}", list(level)),
        Event::DoorUsed { cell, state, .. } => format!("door {cell} {state:?}"),
        Event::Stuck { cause, .. } => format!("stuck {cause:?}"),
        Event::Told { report, .. } => {
            let (from, about) = (report.from.number(), stimulus(report.about));
            format!("told {:?} by {from} of {about}, radio {}", report.topic, report.by_radio)
        }
        other => format!("{other:?}"),
    };
    format!("event {} {what}", event.agent().number())
}

fn stimulus(it: Stimulus) -> String {
    format!("{:?}{}{}@{}", it.kind, it.cell, it.comes_from, it.tick)
}

fn vector(Vec2 { x, y }: Vec2) -> String {
    format!("{x},{y}")
}

pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}
