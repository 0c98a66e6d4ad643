//! A log of what each agent noticed and did. Only a replay keeps one. Its cells are packed.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::behavior::{Aspect, Behavior, FiredRule};
use crate::event::Event;
use crate::id::{AgentId, Subject};
use crate::kinds::Significance;
use crate::math::Cell;
use crate::sense::Percepts;
use crate::squad::{Message, Report};
use crate::stimulus::{Stimulus, StimulusKind};
use crate::world::{Agent, World};

/// After this many notes, later ticks are explained only from what the agents remember.
const MAX_NOTES: usize = 4_000_000;

#[derive(Debug)]
pub(super) enum Happening {
    /// Of a target that stays in sight, only the first sighting is noted.
    Noticed(Stimulus, NoiseSource),
    /// A rule that entered a state, with the behaviour that the agent had then.
    Fired(FiredRule, Behavior),
    /// What the host's call did, such as `was sent to (3, 4)`, and the state that it put the agent in.
    Ordered(String, Option<Arc<str>>),
    Reported(Stimulus),
    Published(Event),
    Removed,
}

/// The true facts about a noise, which the agent that heard it does not know.
#[derive(Clone, Debug, Default)]
pub(in crate::world) struct NoiseSource {
    pub name: Option<Arc<str>>,
    pub made_at: Cell,
    pub door: Option<Cell>,
}

#[derive(Debug)]
pub(super) struct Note {
    pub tick: u64,
    /// Where the agent was.
    pub here: Cell,
    pub happening: Happening,
}

impl Note {
    /// A removal comes after all else in its tick.
    fn order(&self) -> (u64, bool) {
        (self.tick, matches!(self.happening, Happening::Removed))
    }

    /// The report that reached the agent, if this note is about one.
    pub fn report(&self) -> Option<Report> {
        let Happening::Published(Event::Told { report, .. }) = self.happening else { return None };
        Some(report)
    }
}

#[derive(Debug)]
pub(super) struct AgentLog {
    /// The one that it had first.
    pub behavior: Behavior,
    /// The tick, cell and state in which it first appeared.
    pub first: (u64, Cell, Arc<str>),
    pub notes: Vec<Note>,
}

/// For each agent, the tick in which it last looked, and whom it saw then.
#[derive(Debug, Default)]
pub(in crate::world) struct InSight(BTreeMap<AgentId, (u64, Vec<Subject>)>);

#[derive(Debug)]
pub(in crate::world) struct Journal {
    pub(super) logs: BTreeMap<AgentId, AgentLog>,
    pub first_tick: u64,
    count: usize,
}

impl Journal {
    pub fn new(first_tick: u64) -> Self {
        Self { logs: BTreeMap::new(), first_tick, count: 0 }
    }

    /// Notes the state of each agent, unless an earlier tick has shown it. Ticks may come in any order.
    pub fn meet_everyone(&mut self, world: &World) {
        world.agents().for_each(|agent| _ = self.log(world, agent, agent.state()));
    }

    /// Forgets what followed that tick's step, or with `None` everything.
    pub fn forget_after(&mut self, tick: Option<u64>) {
        self.logs.retain(|_, log| Some(log.first.0) <= tick);
        for log in self.logs.values_mut() {
            log.notes.retain(|note| Some(note.order()) <= tick.map(|tick| (tick, false)));
        }
        self.count = self.logs.values().map(|log| log.notes.len()).sum();
    }

    /// Logs the tick that has just run. `noises` are that tick's, in order.
    pub fn take_notes(&mut self, world: &World, noises: &[NoiseSource], in_sight: &mut InSight) {
        if self.count >= MAX_NOTES {
            return;
        }
        let (outbox, events) = (&world.scratch.workers.first().outbox, world.events());
        world.awake_agents().for_each(|agent| _ = self.log_of(world, agent));
        let is_told = |event: &&Event| matches!(event, Event::Told { .. });
        for &(agent, report) in &world.scratch.told {
            self.add(world, agent, Happening::Published(Event::Told { agent, report }));
        }
        for (index, agent) in world.awake_agents().enumerate() {
            self.note_percepts(
                world,
                agent,
                world.scratch.workers.first().percepts.of(index),
                (noises, in_sight),
            );
        }
        for (agent, fired) in outbox.fired_rules.iter().flatten() {
            let behavior = world.agent(*agent).ok().map(Agent::behavior);
            let behavior = behavior.filter(|behavior| fired.states(behavior).1.is_some());
            let Some(behavior) = behavior else { continue };
            let mut fired = fired.clone();
            // The noise came between two thinks.
            if fired.evidence.is_none() && fired.required(Aspect::Hearing, behavior) {
                fired.evidence =
                    self.back_from(*agent, world.tick()).find_map(|note| match note.happening {
                        Happening::Noticed(what, _)
                            if matches!(what.kind, StimulusKind::Noise | StimulusKind::Lead) =>
                        {
                            Some(what)
                        }
                        _ => None,
                    });
            }
            self.add(world, *agent, Happening::Fired(fired, behavior.clone()));
        }
        for &(agent, message) in &outbox.messages {
            if let Message::Target(clue) = message {
                self.add(world, agent, Happening::Reported(clue));
            }
        }
        for event in
            events.iter().filter(|it| !is_told(it) && !matches!(it, Event::StateChanged { .. }))
        {
            self.add(world, event.agent(), Happening::Published(event.clone()));
        }
    }

    fn note_percepts(
        &mut self,
        world: &World,
        agent: Agent<'_>,
        percepts: Percepts<'_>,
        (noises, in_sight): (&[NoiseSource], &mut InSight),
    ) {
        let (id, tick) = (agent.id(), world.tick());
        let mut stimuli = percepts.stimuli(agent.header.position.cell(), tick).peekable();
        if stimuli.peek().is_none() {
            return;
        }
        let seen = percepts
            .sightings
            .iter()
            .filter(|it| it.significance == Significance::Threat)
            .map(|it| it.subject)
            .collect();
        let (looked, saw) = in_sight.0.insert(id, (tick, seen)).unwrap_or_default();
        // An agent that sleeps between its thinks has not looked away meanwhile.
        let has_watched = looked + 1 == tick || !agent.header.is_always_awake;
        let mut heard = percepts.noises.iter().filter_map(|heard| heard.sound());
        for what in stimuli.filter(|it| {
            !(it.kind == StimulusKind::Sighting
                && has_watched
                && it.subject().is_some_and(|it| saw.contains(&it)))
        }) {
            let sound = (what.kind == StimulusKind::Noise).then(|| heard.next()).flatten();
            let source = sound.map(|sound| {
                let mut doors = world.scratch.sound.doors_passed.iter().flatten();
                let door = doors.find(|it| (it.0, it.1) == (id.0, sound)).map(|it| it.2);
                NoiseSource { door, ..noises.get(sound as usize).cloned().unwrap_or_default() }
            });
            self.add(world, id, Happening::Noticed(what, source.unwrap_or_default()));
        }
    }

    /// Call this just after the host's call.
    pub fn note_order(
        &mut self,
        world: &World,
        id: AgentId,
        text: String,
        state: Option<Arc<str>>,
    ) {
        if self.count < MAX_NOTES {
            self.add_at(world.tick() + 1, world, id, Happening::Ordered(text, state));
        }
    }

    /// Call this just before the agent is removed.
    pub fn note_removal(&mut self, world: &World, id: AgentId) {
        // Orders since the last tick never take effect.
        if let Some(log) = self.logs.get_mut(&id) {
            while log.notes.pop_if(|note| note.tick > world.tick()).is_some() {}
        }
        self.add(world, id, Happening::Removed);
    }

    pub fn agents(&self) -> impl Iterator<Item = (AgentId, &Behavior)> {
        self.logs.iter().map(|(&id, log)| (id, &log.behavior))
    }

    /// The agent's notes up to a tick, the newest first.
    pub(super) fn back_from(&self, agent: AgentId, tick: u64) -> impl Iterator<Item = &Note> {
        let notes = self.logs.get(&agent).map_or(&[][..], |log| &log.notes);
        notes[..notes.partition_point(|note| note.tick <= tick)].iter().rev()
    }

    fn add(&mut self, world: &World, id: AgentId, happening: Happening) {
        self.add_at(world.tick(), world, id, happening);
    }

    fn add_at(&mut self, tick: u64, world: &World, id: AgentId, happening: Happening) {
        let Ok(agent) = world.agent(id) else { return };
        let note = Note { tick, here: agent.header.position.cell(), happening };
        let notes = &mut self.log_of(world, agent).notes;
        notes.insert(notes.partition_point(|it| it.order() <= note.order()), note);
        self.count += 1;
    }

    /// An agent that is not known by now has just been added.
    fn log_of(&mut self, world: &World, agent: Agent<'_>) -> &mut AgentLog {
        let is_new = world.awake_agents().next().is_some();
        self.log(world, agent, if is_new { agent.behavior().start_state() } else { agent.state() })
    }

    fn log(&mut self, world: &World, agent: Agent<'_>, state: &str) -> &mut AgentLog {
        let new = |notes| AgentLog {
            first: (world.tick(), agent.header.position.cell(), state.into()),
            behavior: agent.behavior().clone(),
            notes,
        };
        let log = self.logs.entry(agent.id()).or_insert_with(|| new(Vec::new()));
        if world.tick() < log.first.0 {
            *log = new(std::mem::take(&mut log.notes));
        }
        log
    }
}
