//! The passes in which agents remember and think, and the one that commits what they did.

use std::ops::Range;

use super::Scratch;
use super::flocks::{FlockIndex, NeighborQuery};
use super::sound::items_of;
use super::workers::Worker;
use crate::behavior::{Context, Goal, Leader, Outbox};
use crate::event::Event;
use crate::grid::Line;
use crate::id::{AgentId, Key};
use crate::math::{ONE, Point};
use crate::memory::Now;
use crate::sense::Percepts;
use crate::space::Space;
use crate::squad::{Report, Topic};
use crate::threads::Threads;
use crate::world::agent_state::{AgentHeader, AgentState};
use crate::world::{State, World};

/// A follower that is farther than this from its place looks for a path, and not for a straight line.
const MAX_FOLLOWING_LINE: u32 = 128 * ONE as u32;

/// The shared state that thinking reads.
struct Surroundings<'a> {
    space: &'a Space,
    flocks: &'a FlockIndex,
    /// Sorted by follower.
    leaders: &'a [(Key, Leader)],
    now: Now,
    /// One unit of fixed point, in the host's units.
    unit: f64,
}

impl World {
    /// Each agent adds its percepts to its memory. It asks for `check_reachability` if it has leads or
    /// a target to choose, or is going to a named place.
    pub(super) fn remember(&mut self, block: Range<usize>, now: Now, threads: &dyn Threads) {
        let Scratch { awake, workers, .. } = &mut self.scratch;
        workers.run((&mut self.state.agents, awake, block), threads, |worker, first, part| {
            part.for_each(|index, key, header, agent| {
                let (mind, percepts) = (&mut agent.mind, worker.percepts.of(first + index));
                mind.remember(agent.behavior.program(), percepts, header.position.cell(), now);
                let may_choose = mind.awareness.is_some()
                    && (percepts.nearest().is_some() || mind.chosen().is_some());
                if may_choose || mind.top_lead().is_some() || matches!(mind.goal(), Goal::Place(_))
                {
                    worker.checks.push((first + index, key));
                }
            });
        });
    }

    /// Each agent runs its rules if that is due, and asks for a new path if it needs one.
    pub(super) fn think(&mut self, block: Range<usize>, now: Now, threads: &dyn Threads) {
        let (is_free, rules) = (self.moves_freely(), self.path_rules());
        let Scratch { awake, workers, flocks, leaders, .. } = &mut self.scratch;
        let around =
            Surroundings { space: &self.state.space, flocks, leaders, now, unit: self.config.step };
        workers.run((&mut self.state.agents, awake, block), threads, |worker, first, part| {
            let Worker { percepts, outbox, neighbors, path_requests, claimants, openers, .. } =
                worker;
            part.for_each(|index, key, header, agent| {
                let here = header.position.cell();
                agent.update_progress(header.position, around.space, is_free);
                agent.think(key, header, percepts.of(first + index), &around, neighbors, outbox);
                let mind = &agent.mind;
                if mind.has_claims() || mind.task().is_some_and(|task| task.spot.is_some()) {
                    claimants.push(key);
                }
                if mind.hiding_place_to_open().is_some() || mind.opening().is_some() {
                    openers.push(key);
                }
                if agent.mind.places_to_choose_from().is_some()
                    || agent.update_path(here, around.space, rules)
                {
                    path_requests.push(key);
                }
            });
        });
        workers.collect();
    }

    /// Publishes the events of minds, shares their signals, and hands on their messages.
    pub(super) fn commit(&mut self) {
        let outbox = &mut self.scratch.workers.first_mut().outbox;
        if !outbox.signals.is_empty() {
            self.state.commit_signals(&mut outbox.signals);
        }
        let State { agents, squads, space, tick, .. } = &mut self.state;
        self.scratch.events.append(&mut outbox.events);
        for (id, stat, factor) in outbox.scales.drain(..) {
            let agent = agents.get_mut(id.0).into_iter();
            agent.for_each(|(_, agent)| agent.change_settings(|it| it.set_own_scale(stat, factor)));
        }
        for (from, agent, about) in outbox.tellings.drain(..) {
            let Some((_, listener)) = agents.get_mut(agent.0).ok().filter(|it| !it.0.is_disabled)
            else {
                continue;
            };
            listener.mind.be_told(listener.behavior.program(), about, *tick);
            let report = Report {
                from,
                topic: Topic::Target,
                about,
                by_radio: false,
                sent: *tick,
                due: *tick,
            };
            self.scratch.told.push((agent, report));
            self.scratch
                .events
                .push(Event::Told { agent, report: report.unpacked(space.floors()) });
        }
        for &(sender, message) in &outbox.messages {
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
        &Surroundings { space, flocks, leaders, now, unit }: &Surroundings<'_>,
        neighbors: &mut NeighborQuery,
        outbox: &mut Outbox,
    ) {
        let (agent, program, torus) = (AgentId(key), self.behavior.program(), space.torus);
        let (position, facing, speed_scale) = (header.position, self.facing, self.speed_scale());
        let (floors, subdivision) = (space.floors(), space.subdivision() as i32);
        let leader = items_of(leaders, key, |it| it.0).next().map(|it| &it.1);
        #[rustfmt::skip]
        let context = &mut Context {
            agent, program, percepts, position, facing, torus, floors, subdivision, leader, now, unit,
            speed_scale, depth: 0, outbox,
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
        if self.mind.goal() == Goal::Follow {
            let keys = self.mind.keys();
            let is_wall = |cell| !space.admits(cell, keys);
            let is_open = |from: Point, to: Point| {
                let is_near = (to - from).is_within(MAX_FOLLOWING_LINE);
                space.terrain().is_none()
                    || (is_near
                        && !is_wall(to.cell())
                        && Line(from, to).first_obstacle_within(1, is_wall).is_none())
            };
            self.mind.update_following(context, &is_open);
        }
    }
}
