//! One tick, as a list of passes.

mod claims;
mod doors;
mod flocks;
mod free;
mod hiding;
mod links;
mod path_queue;
mod paths;
mod positions;
mod reachability;
mod repairs;
mod reports;
mod requests;
mod sense;
mod sound;
mod spots;
mod steer;
mod think;
mod tokens;
mod workers;

pub(super) use path_queue::PathQueue;
pub(super) use sound::SoundQueue;

use super::{World, WorldDef};
use crate::behavior::Leader;
use crate::event::Event;
use crate::id::{AgentId, Key};
use crate::math::Cell;
use crate::memory::Now;
use crate::motion::{Crowd, FreeCrowd};
use crate::nav::AStar;
use crate::sense::{Indexed, Relay, Visible};
use crate::squad::Report;
use crate::threads::{OneThread, Threads};
use crate::work::{Account, Work};
use flocks::FlockIndex;
use requests::Requests;
use sound::SoundPropagation;
use workers::{Workers, blocks};

/// The buffers of the passes. Nothing in them affects a later tick.
#[derive(Default)]
pub(super) struct Scratch {
    /// The agents that take part in this tick, in the order of their slots.
    pub awake: Vec<Key>,
    pub events: Vec<Event>,
    /// The reports that arrived in this tick, with packed cells.
    pub told: Vec<(AgentId, Report)>,
    pub workers: Workers,
    pub work: Work,
    pub waiting_paths: u32,
    pub sound: SoundPropagation,
    /// For those who hear through walls, the links that each sound passes.
    sound_relays: Vec<Vec<Relay>>,
    pub astar: AStar,
    /// The targets, and then the agents that others may see.
    visible: [Indexed<Visible>; 2],
    /// Whether any two teams are hostile.
    has_enemies: bool,
    /// The doors that were left open, and that nobody has noticed yet.
    open_doors: Indexed<Cell>,
    doors_in_use: Vec<Cell>,
    /// The squads that have something to do, in the order in which they do it.
    busy_squads: Vec<usize>,
    requests: Requests,
    flocks: FlockIndex,
    crowd: Crowd,
    free_crowd: FreeCrowd,
    /// Sorted by follower.
    leaders: Vec<(Key, Leader)>,
    /// The agent of each walker in the crowd.
    walking: Vec<Key>,
}

impl World {
    /// Advances one tick. Afterwards, read each agent's [`intent`](crate::Agent::intent) and the
    /// [`events`](World::events), move the bodies, and report where they went.
    #[doc(alias("update", "tick"))]
    pub fn step(&mut self) {
        self.step_on(&OneThread);
    }

    /// As [`World::step`] and with the same results, but it spreads the work over your threads. That
    /// pays from a few thousand agents.
    pub fn step_on(&mut self, threads: &dyn Threads) {
        // A pass marked * reads shared state, and writes only its own agent and an output buffer.
        let now = self.begin_tick();
        self.repair_paths();
        self.deliver_reports(now);
        self.scratch.work.open(Account::Estimates);
        for block in blocks(self.scratch.awake.len(), threads) {
            self.sense(block.clone(), now, threads); // *
            self.claim_open_doors(block.start);
            self.remember(block.clone(), now, threads); // *
            self.check_reachability(now);
            self.think(block, now, threads); // *
        }
        self.commit();
        self.answer_claims(now);
        self.open_hiding_places(now);
        self.search_paths();
        self.enter_links();
        self.steer(threads); // * in most of its stages
        self.use_doors();
        self.publish();
    }

    /// Allocates the buffers that grow with the map.
    pub(super) fn prepare_passes(&mut self) {
        let (space, scratch) = (&self.state.space, &mut self.scratch);
        scratch.sound.prepare(space);
        if let Some(grid) = space.terrain().filter(|_| !self.config.moves_by_cells) {
            scratch.free_crowd.prepare(grid, space.subdivision());
        }
    }

    /// `None` is no limit.
    pub(super) fn budget(&self) -> Option<u32> {
        let budget = self.config.work_budget.unwrap_or(WorldDef::DEFAULT_WORK_BUDGET);
        (self.moves_freely() && budget < u32::MAX).then_some(budget)
    }

    /// Finds the agents that are awake, and gathers what they can perceive.
    fn begin_tick(&mut self) -> Now {
        self.scratch.work = Work::new(self.budget());
        let (state, scratch) = (&mut self.state, &mut self.scratch);
        state.tick = state.tick.saturating_add(1);
        scratch.events.clear();
        scratch.events.extend(state.outgoing.drain(..).map(|it| it.into_event()));
        scratch.awake.clear();
        let worker = scratch.workers.first_mut();
        worker.percepts.reset(0);
        worker.outbox.messages.clear();
        worker.outbox.fired_rules.iter_mut().for_each(Vec::clear);
        let (mut is_a_flock_thinking, mut are_kinds_known) = (false, false);
        for (key, header) in state.agents.headers.iter_mut() {
            if header.ticks_to_sleep == 0 || header.is_always_awake {
                if header.is_disabled {
                    continue;
                }
                scratch.awake.push(key);
                are_kinds_known |= header.knows_kinds;
                is_a_flock_thinking |= header.may_flock && header.ticks_to_sleep == 0;
            } else {
                header.ticks_to_sleep -= 1;
            }
        }
        if is_a_flock_thinking {
            scratch.flocks.rebuild(&state.agents, &state.space);
        }
        state.find_leaders(&mut scratch.leaders);
        self.gather_stimuli(are_kinds_known);
        self.now()
    }

    pub(super) fn now(&self) -> Now {
        Now { tick: self.state.tick, tick_micros: self.config.tick_micros }
    }

    /// Whether bodies steer at any angle, and go to exact points.
    fn moves_freely(&self) -> bool {
        !self.config.moves_by_cells && !self.is_first_release
    }

    /// The intents and events are now final. The host's noises, sightings and leads are used up.
    fn publish(&mut self) {
        self.state.sounds.clear();
        self.state.sightings.clear();
        self.state.leads.clear();
        self.state.space.trails.expire(self.state.tick);
        if !self.state.space.spots.is_empty() {
            self.state.targets.iter_mut().for_each(|(_, target)| target.entering_at = None);
        }
        if !self.recorder.is_off() {
            self.record_step();
            self.record_floor_again();
        }
    }
}
