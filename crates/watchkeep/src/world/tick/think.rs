//! The passes in which agents remember and think, and the one that commits what they did.

use std::ops::Range;

use super::Scratch;
use super::flocks::{FlockIndex, NeighborQuery};
use crate::behavior::{Context, Goal, Outbox};
use crate::id::{AgentId, Key};
use crate::memory::Now;
use crate::sense::Percepts;
use crate::space::Space;
use crate::world::agent_state::{AgentHeader, AgentState};
use crate::world::{State, World};

/// The shared state that thinking reads.
struct Surroundings<'a> {
    space: &'a Space,
    flocks: &'a FlockIndex,
    now: Now,
    /// One unit of fixed point, in the host's units.
    unit: f64,
}

impl World {
    /// Each agent adds its percepts to its memory. It asks for `check_reachability` if it has leads or
    /// a target to choose, or is going to a named place.
    pub(super) fn remember(&mut self, block: Range<usize>, now: Now) {
        let Scratch { awake, percepts, checks, .. } = &mut self.scratch;
        self.state.agents.for_each(&awake[block.clone()], |index, key, header, agent| {
            let (mind, percepts) = (&mut agent.mind, percepts.of(block.start + index));
            mind.remember(agent.behavior.program(), percepts, header.position.cell(), now);
            let may_choose = mind.awareness.is_some()
                && (percepts.nearest().is_some() || mind.chosen().is_some());
            if may_choose || mind.top_lead().is_some() || matches!(mind.goal(), Goal::Place(_)) {
                checks.push((block.start + index, key));
            }
        });
    }

    /// Each agent runs its rules if that is due, and asks for a new path if it needs one.
    pub(super) fn think(&mut self, block: Range<usize>, now: Now) {
        let Scratch { awake, percepts, outbox, flocks, neighbors, path_requests, .. } =
            &mut self.scratch;
        let around = Surroundings { space: &self.state.space, flocks, now, unit: self.config.step };
        self.state.agents.for_each(&awake[block.clone()], |index, key, header, agent| {
            let here = header.position.cell();
            agent.update_progress(here);
            agent.think(key, header, percepts.of(block.start + index), &around, neighbors, outbox);
            if agent.mind.cells_to_choose_from().is_some() || agent.update_path(here, around.space)
            {
                path_requests.push(key);
            }
        });
    }

    /// Publishes the events of minds, shares their signals, and hands their messages to their squads.
    pub(super) fn commit(&mut self) {
        if !self.scratch.outbox.signals.is_empty() {
            self.state.commit_signals(&mut self.scratch.outbox.signals);
        }
        let (State { agents, squads, .. }, scratch) = (&mut self.state, &mut self.scratch);
        scratch.events.append(&mut scratch.outbox.events);
        for &(sender, message) in &scratch.outbox.messages {
            let number = agents.get(sender.0).ok().and_then(|(_, agent)| agent.mind.squad());
            if let Some(Ok(index)) = number.map(|number| State::find_squad(squads, number)) {
                squads[index].post(sender, message);
            }
        }
    }
}

impl AgentState {
    #[inline]
    fn think(
        &mut self,
        key: Key,
        header: &mut AgentHeader,
        percepts: Percepts<'_>,
        &Surroundings { space, flocks, now, unit }: &Surroundings<'_>,
        neighbors: &mut NeighborQuery,
        outbox: &mut Outbox,
    ) {
        let (agent, program, torus) = (AgentId(key), self.behavior.program(), space.torus);
        let (position, facing, speed_scale) = (header.position, self.facing, self.speed_scale());
        #[rustfmt::skip]
        let context = &mut Context {
            agent, program, percepts, position, facing, torus, now, unit, speed_scale, depth: 0, outbox,
        };
        self.mind.update(context);
        if header.ticks_to_sleep == 0 {
            self.mind.think(context);
            if self.mind.active_steering().is_some() {
                let keys = self.mind.keys();
                let admits = |cell| space.admits(cell, keys);
                let neighbors = neighbors.find(flocks, key, position, self);
                self.mind.steer(context, neighbors, space.terrain().map(|_| &admits as _));
            }
            header.ticks_to_sleep = self.mind.ticks_per_think(now.tick_micros);
        }
        header.ticks_to_sleep -= 1;
    }
}
