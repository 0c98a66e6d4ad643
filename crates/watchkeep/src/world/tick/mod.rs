//! One tick, as a list of passes.

mod doors;
mod flocks;
mod free;
mod paths;
mod reports;
mod sense;
mod sound;
mod steer;
mod think;

use std::ops::Range;

use super::World;
use crate::behavior::{Leader, Outbox};
use crate::event::Event;
use crate::id::Key;
use crate::math::Cell;
use crate::memory::Now;
use crate::motion::{Crowd, FreeCrowd};
use crate::nav::AStar;
use crate::sense::{PerceptBuffer, Visible};
use flocks::{FlockIndex, NeighborQuery};
use sound::SoundPropagation;

/// Splits the awake agents into blocks that stay in the processor's cache from one pass to the next.
/// The size of a block never changes a result.
fn blocks(agents: usize) -> impl Iterator<Item = Range<usize>> {
    const SIZE: usize = 64;
    (0..agents).step_by(SIZE).map(move |first| first..agents.min(first + SIZE))
}

/// The buffers of the passes. Nothing in them affects a later tick.
#[derive(Default)]
pub(super) struct Scratch {
    /// The agents that take part in this tick, in the order of their slots.
    pub awake: Vec<Key>,
    pub events: Vec<Event>,
    /// Set while a recording of the first release is replayed. Its agents then keep that release's
    /// wrong results, so that the replay shows what really happened.
    pub is_first_release: bool,
    /// The percepts of the current block. A replay keeps those of every awake agent.
    pub percepts: PerceptBuffer,
    pub outbox: Outbox,
    pub sound: SoundPropagation,
    /// The targets, and then the agents that others may see. Each list is sorted by x.
    visible: [Vec<Visible>; 2],
    /// Whether any two teams are hostile.
    has_enemies: bool,
    doors: Vec<Cell>,
    /// The agents for `check_reachability`, each with its index in `awake`.
    checks: Vec<(usize, Key)>,
    /// The agents for `search_paths`.
    path_requests: Vec<Key>,
    flocks: FlockIndex,
    neighbors: NeighborQuery,
    astar: AStar,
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
        // A pass marked * reads shared state, and writes only its own agent and an output buffer.
        let now = self.begin_tick();
        self.deliver_reports(now);
        for block in blocks(self.scratch.awake.len()) {
            self.sense(block.clone(), now); // *
            self.claim_open_doors(block.start);
            self.remember(block.clone(), now); // *
            self.check_reachability(now);
            self.think(block, now); // *
        }
        self.commit();
        self.search_paths();
        self.steer();
        self.use_doors();
        self.publish();
    }

    /// Finds the agents that are awake, and gathers what they can perceive.
    fn begin_tick(&mut self) -> Now {
        let (state, scratch) = (&mut self.state, &mut self.scratch);
        state.tick = state.tick.saturating_add(1);
        scratch.events.clear();
        scratch.events.extend(state.outgoing.drain(..).map(|it| it.into_event()));
        scratch.awake.clear();
        scratch.percepts.reset(0);
        scratch.outbox.messages.clear();
        scratch.outbox.fired_rules.iter_mut().for_each(Vec::clear);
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
            scratch.flocks.rebuild(&state.agents, state.space.torus);
        }
        state.find_leaders(&mut scratch.leaders);
        self.gather_stimuli(are_kinds_known);
        Now { tick: self.state.tick, tick_micros: self.config.tick_micros }
    }

    /// Whether bodies steer at any angle, and go to exact points.
    fn moves_freely(&self) -> bool {
        !self.config.moves_by_cells && !self.scratch.is_first_release
    }

    /// The intents and events are now final. The host's noises, sightings and leads are used up.
    fn publish(&mut self) {
        self.state.sounds.clear();
        self.state.sightings.clear();
        self.state.leads.clear();
        if !self.recorder.is_off() {
            self.record_step();
        }
    }
}
