//! The passes that use pathfinders. They run for one agent at a time, because agents share those.

use crate::behavior::Mind;
use crate::math::{Cell, Point};
use crate::memory::Now;
use crate::motion::{Floor, Steerer, StuckCause};
use crate::nav::{PathfinderCache, Reach};
use crate::space::Space;
use crate::world::agent_state::AgentState;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};

impl World {
    /// Chooses targets, drops leads that are reached or out of reach, and replaces destinations that
    /// are cut off. This comes before thinking, so that one blocked alarm of several does not count as
    /// no way.
    pub(super) fn check_reachability(&mut self, now: Now) {
        let is_free = self.moves_freely();
        let (State { space, agents, .. }, pathfinders) = (&mut self.state, &mut self.pathfinders);
        for (index, key) in self.scratch.checks.drain(..) {
            let Ok((header, agent)) = agents.get_mut(key) else { continue };
            let (from, here) = (header.position, header.position.cell());
            agent.update_progress(from, space, is_free);
            let (mind, program) = (&mut agent.mind, agent.behavior.program());
            let is_blocked = mind.stuck() == Some(StuckCause::Blocked) && mind.is_pursuing();
            if let (Some(awareness), Some(navigation)) = (&mut mind.awareness, &mind.navigation) {
                let reach = &mut Reach { pathfinders, space, keys: navigation.keys, from };
                let percepts = self.scratch.percepts.of(index);
                if program.parts(space.terrain().is_some()).targeting
                    && !self.scratch.is_first_release
                {
                    let defs = (&program.targeting, &program.kinds);
                    awareness.targeting.update(defs, percepts, reach, is_blocked, now);
                    let chosen =
                        awareness.targeting.chosen.filter(|_| percepts.nearest().is_some());
                    chosen.into_iter().for_each(|chosen| awareness.memory.prefer(chosen.subject));
                }
                if let Some(def) = &program.memory {
                    let is_reached = |cell| navigation.progress.has_reached(cell, here);
                    awareness.memory.drop_leads(def, is_reached, |cell| !reach.can_reach(cell));
                }
            }
            choose_nearest_cell(mind, here, space, pathfinders);
        }
    }

    /// Serves the requests for paths that thinking made.
    pub(super) fn search_paths(&mut self) {
        let (State { space, agents, .. }, pathfinders) = (&mut self.state, &mut self.pathfinders);
        agents.for_each(&self.scratch.path_requests, |_, _, header, agent| {
            let (here, keys) = (header.position.cell(), agent.mind.keys());
            if choose_nearest_cell(&mut agent.mind, here, space, pathfinders)
                && !agent.update_path(here, space)
            {
                return;
            }
            match &mut agent.locomotion {
                Locomotion::Direct => {}
                Locomotion::Path(follower) => {
                    let grid = pathfinders.grid(space, keys);
                    grid.into_iter()
                        .for_each(|grid| follower.search(grid, &mut self.scratch.astar));
                }
                Locomotion::Body(walker) => walker.search(space, keys, pathfinders),
                Locomotion::Free(steerer) => {
                    let floor = agent
                        .behavior
                        .program()
                        .body
                        .and_then(|body| Floor::new(space, &body, keys));
                    floor.iter().for_each(|floor| steerer.search(floor, pathfinders));
                }
            }
        });
        self.scratch.path_requests.clear();
    }
}

impl AgentState {
    /// Tells its body where the host has put it, and its mind how the body is getting on.
    #[inline]
    pub(super) fn update_progress(&mut self, position: Point, space: &Space, is_free: bool) {
        let (Some(body), Some(navigation)) =
            (&self.behavior.program().body, &mut self.mind.navigation)
        else {
            return;
        };
        let Some(floor) = Floor::new(space, body, navigation.keys) else { return };
        navigation.progress = match &mut self.locomotion {
            Locomotion::Direct | Locomotion::Path(_) => return,
            Locomotion::Body(walker) if is_free => {
                self.locomotion =
                    Locomotion::Free(Box::new(Steerer::from_walker(walker, position, &floor)));
                Default::default()
            }
            Locomotion::Body(walker) => {
                walker.report(position.cell());
                walker.progress()
            }
            Locomotion::Free(steerer) => {
                steerer.report(position, &floor);
                steerer.progress()
            }
        };
    }

    /// Gives the mind's destination to its locomotion. Returns whether that needs a new path.
    #[inline]
    pub(super) fn update_path(&mut self, here: Cell, space: &Space) -> bool {
        let (mind, keys) = (&self.mind, self.mind.keys());
        match &mut self.locomotion {
            Locomotion::Direct => false,
            Locomotion::Path(follower) => {
                follower.set_destination(mind.ordered_destination(), here, space.layout() ^ keys.0)
            }
            Locomotion::Body(walker) => {
                walker.set_destination(mind.ordered_destination(), space, keys)
            }
            Locomotion::Free(steerer) => {
                let floor =
                    self.behavior.program().body.and_then(|body| Floor::new(space, &body, keys));
                floor.is_some_and(|floor| steerer.set_destination(mind.exact_destination(), &floor))
            }
        }
    }
}

/// Returns whether the mind had a choice to make.
fn choose_nearest_cell(
    mind: &mut Mind,
    here: Cell,
    space: &Space,
    pathfinders: &mut PathfinderCache,
) -> bool {
    let Some(cells) = mind.cells_to_choose_from() else { return false };
    let nearest = pathfinders.nearest(space, mind.keys(), here, cells);
    mind.choose_cell(nearest.map(|(cell, _)| cell));
    true
}
