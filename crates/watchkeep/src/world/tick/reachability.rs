//! The pass in which minds learn what they can reach. It runs for one agent at a time, because agents
//! share the pathfinders and the budget.

use std::borrow::Cow;

use super::PathQueue;
use super::paths::PathRules;
use crate::memory::Now;
use crate::motion::StuckCause;
use crate::nav::{Measure, Reach};
use crate::space::Space;
use crate::world::agent_state::AgentState;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};

impl PathRules {
    /// How the lengths of paths are found now.
    pub(super) fn measure<'a>(self, queue: &'a PathQueue, space: &'a Space) -> Measure<'a> {
        match self {
            Self::Free => queue.measure(space),
            Self::ByCells => Measure::ByCells { is_diagonal: false },
            Self::FirstRelease { is_diagonal } => Measure::ByCells { is_diagonal },
        }
    }
}

impl World {
    /// Chooses targets, drops leads that are reached or out of reach, and replaces destinations that
    /// are cut off. This comes before thinking, so that one blocked alarm of several does not count as
    /// no way.
    pub(super) fn check_reachability(&mut self, now: Now) {
        let (is_free, rules) = (self.moves_freely(), self.path_rules());
        let (State { space, agents, path_queue, .. }, pathfinders) =
            (&mut self.state, &mut self.pathfinders);
        let measure = rules.measure(path_queue, space);
        let (work, is_first_release) = (&mut self.scratch.work, self.is_first_release);
        for worker in self.scratch.workers.all_mut() {
            for (index, key) in worker.checks.drain(..) {
                let Ok((header, agent)) = agents.get_mut(key) else { continue };
                let (from, here) = (header.position, header.position.cell());
                agent.update_progress(from, space, is_free);
                let permits = agent.permits(space);
                let (mind, program) = (&mut agent.mind, agent.behavior.program());
                let is_blocked = mind.stuck() == Some(StuckCause::Blocked) && mind.is_pursuing();
                let reach = &mut Reach { pathfinders, work, measure, space, permits, from };
                if let (Some(awareness), Some(navigation)) = (&mut mind.awareness, &mind.navigation)
                {
                    let percepts = worker.percepts.of(index);
                    if program.parts(space.terrain().is_some()).targeting && !is_first_release {
                        let defs = (&program.targeting, &program.kinds);
                        awareness.targeting.update(defs, percepts, reach, is_blocked, now);
                        let chosen =
                            awareness.targeting.chosen.filter(|_| percepts.nearest().is_some());
                        chosen
                            .into_iter()
                            .for_each(|chosen| awareness.memory.prefer(chosen.subject));
                    }
                    if let Some(def) = &program.memory {
                        let is_reached = |cell| navigation.progress.has_reached(cell, here);
                        awareness.memory.drop_leads(def, is_reached, |cell| !reach.can_reach(cell));
                    }
                }
                // A first choice can wait for its turn in `search_paths`.
                if reach.may_search() || mind.stuck() == Some(StuckCause::Unreachable) {
                    agent.choose_nearest_place(reach);
                }
            }
        }
    }
}

impl AgentState {
    /// Chooses among the places that it heads for. Returns whether it had a choice to make.
    pub(super) fn choose_nearest_place(&mut self, reach: &mut Reach<'_>) -> bool {
        let Some(places) = self.mind.places_to_choose_from() else { return false };
        let (space, mut places) = (reach.space, Cow::Borrowed(places));
        // `Reach` measures for a body of one cell, so it does not know which gaps are too narrow.
        if let Locomotion::Free(steerer) = &self.locomotion
            && let Some(map) = self.body_map(space).filter(|map| map.size > 1)
        {
            reach.work.spend(places.len() as u64 * map.size.pow(2) as u64);
            let traveler = self.traveler(space);
            let mut can_reach = |from, to| reach.pathfinders.can_reach(space, traveler, from, to);
            places.to_mut().retain(|place| steerer.has_way_to(place.0, &map, &mut can_reach));
        }
        let nearest = reach.nearest(&places);
        self.mind.choose_cell(nearest.map(|(cell, _)| cell));
        true
    }
}
