//! The pass that serves the requests for paths that thinking made.

use crate::behavior::{Goal, Mind};
use crate::math::{Cell, Point};
use crate::motion::Steerer;
use crate::nav::{Reach, Traveler};
use crate::space::Space;
use crate::work::Account;
use crate::world::agent_state::AgentState;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};

/// How a world finds the paths of agents that have no body.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PathRules {
    /// Always with the classic A*. Bodies take diagonal paths unless they move by cells.
    FirstRelease { is_diagonal: bool },
    /// At once. One that pursues something uses the fast pathfinder.
    ByCells,
    /// One that pursues something joins the queue.
    Free,
}

impl World {
    pub(super) fn path_rules(&self) -> PathRules {
        match () {
            () if self.is_first_release => {
                PathRules::FirstRelease { is_diagonal: !self.config.moves_by_cells }
            }
            () if self.config.moves_by_cells => PathRules::ByCells,
            () => PathRules::Free,
        }
    }

    /// Bodies on cells and classic agents get their paths at once. The others join the queue.
    pub(super) fn search_paths(&mut self) {
        let (rules, is_diagonal) = (self.path_rules(), !self.config.moves_by_cells);
        let (State { space, agents, path_queue, .. }, pathfinders) =
            (&mut self.state, &mut self.pathfinders);
        let measure = rules.measure(path_queue, space);
        let super::Scratch { workers, work, astar, requests, .. } = &mut self.scratch;
        requests.clear();
        agents.for_each(&workers.first().path_requests, |_, key, header, agent| {
            let (from, permits) = (header.position, agent.permits(space));
            let reach = &mut Reach { pathfinders, work, measure, space, permits, from };
            let must_wait = !reach.may_search() && agent.mind.places_to_choose_from().is_some();
            if must_wait {
                return requests.choosing += 1;
            } else if agent.choose_nearest_place(reach)
                && !agent.update_path(from.cell(), space, rules)
            {
                return;
            }
            let path = match &mut agent.locomotion {
                locomotion if locomotion.request().is_some() => {
                    return requests.add(key, agent, space);
                }
                Locomotion::Direct | Locomotion::Free(_) => None,
                Locomotion::Path(follower)
                    if rules == PathRules::ByCells && !is_classic(&agent.mind, space) =>
                {
                    pathfinders.finder(space, false, permits).and_then(|it| follower.search(it))
                }
                Locomotion::Path(follower) => {
                    let traveler = Traveler::new(space, false, 1, permits);
                    if follower
                        .ends()
                        .is_some_and(|[from, to]| pathfinders.can_reach(space, traveler, from, to))
                    {
                        follower.search_classic(space, permits.keys, astar);
                    }
                    None
                }
                Locomotion::Body(walker) => {
                    pathfinders.finder(space, is_diagonal, permits).and_then(|it| walker.search(it))
                }
            };
            path.into_iter().for_each(|path| agent.head_for_link(&path, space));
        });
        workers.first_mut().path_requests.clear();
        work.open(Account::Paths);
        if rules == PathRules::Free {
            self.serve_path_queue();
        }
    }
}

/// Whether an agent with no body uses the classic A*. That knows no links, and would be far too slow
/// for a destination that keeps moving.
fn is_classic(mind: &Mind, space: &Space) -> bool {
    !(mind.is_chasing()
        || matches!(mind.goal(), Goal::Target | Goal::Follow | Goal::Claim)
        || space.link_edges().is_some())
}

impl AgentState {
    /// Tells its body where the host has put it, and its mind how the body is getting on.
    #[inline]
    pub(super) fn update_progress(&mut self, position: Point, space: &Space, is_free: bool) {
        self.check_exit(position, space);
        let Some(map) = self.body_map(space) else { return };
        let progress = match &mut self.locomotion {
            Locomotion::Direct | Locomotion::Path(_) => return,
            Locomotion::Body(walker) if is_free => {
                self.locomotion =
                    Locomotion::Free(Box::new(Steerer::from_walker(walker, position, &map)));
                Default::default()
            }
            Locomotion::Body(walker) => {
                walker.report(position.cell());
                walker.progress()
            }
            Locomotion::Free(steerer) => {
                steerer.report(position, &map);
                steerer.progress()
            }
        };
        let progress = self.progress_for_mind(progress);
        self.mind.navigation.iter_mut().for_each(|navigation| navigation.progress = progress);
    }

    /// Gives the mind's destination to its locomotion. Returns whether that needs a new path.
    #[inline]
    pub(super) fn update_path(&mut self, here: Cell, space: &Space, rules: PathRules) -> bool {
        let (destination, keys) = (self.next_destination(space), self.mind.keys());
        let map =
            matches!(self.locomotion, Locomotion::Free(_)).then(|| self.body_map(space)).flatten();
        let is_queued = matches!(self.locomotion, Locomotion::Path(_))
            && rules == PathRules::Free
            && !is_classic(&self.mind, space);
        self.locomotion.set_destination(destination, here, (space, keys, map.as_ref()), is_queued)
    }
}
