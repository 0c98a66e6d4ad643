//! Notes on what happened inside the agents. Only a replay has them taken.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::behavior::{Behavior, Firing};
use crate::id::{AgentId, TargetId};
use crate::math::Cell;
use crate::sense::Percepts;
use crate::squad::Word;
use crate::stimulus::{Stimulus, StimulusKind};
use crate::world::{Event, World};

/// Past so many, later ticks are explained from what the agents remember.
const MOST_NOTES: usize = 4_000_000;

/// What went on inside the last tick.
#[derive(Debug, Default)]
pub(in crate::world) struct Trace {
    /// For each noise that went round walls: its listener, its number, and the last door on its way.
    pub doors_passed: Vec<(AgentId, u32, Cell)>,
    pub said: Vec<(AgentId, Word)>,
    /// In the order of the agents.
    pub firings: Vec<(AgentId, Firing)>,
    /// With the number of a noise.
    noticed: Vec<(AgentId, Stimulus, u32)>,
}

impl Trace {
    pub fn clear(&mut self) {
        self.doors_passed.clear();
        self.said.clear();
        self.firings.clear();
        self.noticed.clear();
    }

    #[cold]
    pub fn note(&mut self, agent: AgentId, percepts: &Percepts, firings: Vec<Firing>, tick: u64) {
        let at = |kind, cell| Stimulus::new(kind, cell, tick);
        let doors = percepts.open_doors.iter().map(|&cell| (at(StimulusKind::OpenDoor, cell), 0));
        let noises = percepts
            .noises
            .iter()
            .map(|heard| (at(StimulusKind::Noise, heard.seems_at), heard.number));
        let seen = percepts.sightings.iter().map(|seen| {
            (Stimulus { target: Some(seen.target), ..at(StimulusKind::Sighting, seen.cell) }, 0)
        });
        self.noticed
            .extend(doors.chain(noises).chain(seen).map(|(what, number)| (agent, what, number)));
        for mut firing in firings {
            firing
                .evidence
                .iter_mut()
                .filter(|clue| clue.tick == 0)
                .for_each(|clue| clue.tick = tick);
            self.firings.push((agent, firing));
        }
    }
}

#[derive(Debug)]
pub(super) enum Deed {
    /// Of a target that stays in sight, only the first sighting is noted.
    Noticed(Stimulus, Hearing),
    /// A rule that entered a state.
    Fired(Firing),
    Reported(Stimulus),
    Published(Event),
    Removed,
}

/// What is known of a noise besides what an agent remembers.
#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Hearing {
    pub name: Option<Arc<str>>,
    pub made_at: Cell,
    pub door: Option<Cell>,
}

#[derive(Debug)]
pub(super) struct Note {
    pub tick: u64,
    /// Where the agent was.
    pub here: Cell,
    pub deed: Deed,
}

#[derive(Debug)]
pub(super) struct Life {
    pub behavior: Behavior,
    /// When it was first there, and its state then.
    pub first: (u64, Cell, Arc<str>),
    pub notes: Vec<Note>,
    /// The tick in which it last looked, and whom it saw then.
    in_sight: (u64, Vec<TargetId>),
}

#[derive(Debug)]
pub(in crate::world) struct Journal {
    pub(super) lives: BTreeMap<AgentId, Life>,
    pub(super) first_tick: u64,
    count: usize,
}

impl Journal {
    pub fn new(world: &World) -> Self {
        let mut journal = Self { lives: BTreeMap::new(), first_tick: world.tick(), count: 0 };
        world.agents().for_each(|agent| _ = journal.life(world, agent.id()));
        journal
    }

    /// For the tick that has just run. `noises` are its own, in order.
    pub fn take_notes(&mut self, world: &World, noises: &[Hearing]) {
        let Some(trace) = world.scratch.trace.as_ref().filter(|_| self.count < MOST_NOTES) else {
            return;
        };
        let tick = world.tick();
        world.awake_agents().for_each(|agent| _ = self.life(world, agent.id()));
        let is_told = |event: &&Event| matches!(event, Event::Told { .. });
        world
            .events()
            .iter()
            .filter(is_told)
            .for_each(|event| self.add(world, event.agent(), Deed::Published(event.clone())));

        for noticed in trace.noticed.chunk_by(|a, b| a.0 == b.0) {
            let agent = noticed[0].0;
            let Some((life, mind)) = self.life(world, agent).zip(world.agent(agent).ok()) else {
                continue;
            };
            let seen = noticed.iter().filter_map(|(_, what, _)| what.target).collect();
            let (looked, saw) = std::mem::replace(&mut life.in_sight, (tick, seen));
            // One that sleeps between its thinks has not looked away meanwhile.
            let has_watched = looked + 1 == tick || !mind.body.is_attentive;
            for &(_, what, number) in noticed {
                if what.target.is_some_and(|target| has_watched && saw.contains(&target)) {
                    continue;
                }
                let hearing = (what.kind == StimulusKind::Noise).then(|| Hearing {
                    door: trace
                        .doors_passed
                        .iter()
                        .find(|way| (way.0, way.1) == (agent, number))
                        .map(|way| way.2),
                    ..noises.get(number as usize).cloned().unwrap_or_default()
                });
                self.add(world, agent, Deed::Noticed(what, hearing.unwrap_or_default()));
            }
        }
        for (agent, firing) in &trace.firings {
            let Some(life) =
                self.life(world, *agent).filter(|life| firing.states(&life.behavior).1.is_some())
            else {
                continue;
            };
            let mut firing = firing.clone();
            // It came between two thinks.
            if firing.evidence.is_none() && firing.needed_a_noise(&life.behavior) {
                firing.evidence = life.notes.iter().rev().find_map(|note| match note.deed {
                    Deed::Noticed(what, _) if what.kind == StimulusKind::Noise => Some(what),
                    _ => None,
                });
            }
            self.add(world, *agent, Deed::Fired(firing));
        }
        for &(agent, word) in &trace.said {
            if let Word::Target(clue) = word {
                self.add(world, agent, Deed::Reported(clue));
            }
        }
        for event in world
            .events()
            .iter()
            .filter(|event| !is_told(event) && !matches!(event, Event::StateChanged { .. }))
        {
            self.add(world, event.agent(), Deed::Published(event.clone()));
        }
    }

    /// Just before the host removes it.
    pub fn note_removal(&mut self, world: &World, id: AgentId) {
        self.add(world, id, Deed::Removed);
    }

    pub fn agents(&self) -> impl Iterator<Item = (AgentId, &Behavior)> {
        self.lives.iter().map(|(&id, life)| (id, &life.behavior))
    }

    /// The agent's notes up to a tick, the newest first.
    pub(super) fn back_from(&self, agent: AgentId, tick: u64) -> impl Iterator<Item = &Note> {
        let notes = self.lives.get(&agent).map_or(&[][..], |life| &life.notes);
        notes[..notes.partition_point(|note| note.tick <= tick)].iter().rev()
    }

    fn add(&mut self, world: &World, id: AgentId, deed: Deed) {
        if let Some((life, agent)) = self.life(world, id).zip(world.agent(id).ok()) {
            life.notes.push(Note { tick: world.tick(), here: agent.cell(), deed });
            self.count += 1;
        }
    }

    fn life(&mut self, world: &World, id: AgentId) -> Option<&mut Life> {
        let agent = world.agent(id).ok()?;
        Some(self.lives.entry(id).or_insert_with(|| {
            let (behavior, is_new) =
                (agent.behavior().clone(), world.awake_agents().next().is_some());
            let state = if is_new { behavior.start_state() } else { agent.state() }.into();
            Life {
                first: (world.tick(), agent.cell(), state),
                behavior,
                notes: Vec::new(),
                in_sight: (0, Vec::new()),
            }
        }))
    }
}
