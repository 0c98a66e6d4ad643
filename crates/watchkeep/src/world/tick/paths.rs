//! The passes that use pathfinders. They run for one agent at a time, because agents share those.

use crate::behavior::Mind;
use crate::math::Cell;
use crate::nav::PathfinderCache;
use crate::space::Space;
use crate::world::agent_state::AgentState;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};

impl World {
    /// Drops leads that are reached or out of reach, and replaces destinations that are cut off.
    /// This comes before thinking, so that one blocked alarm of several does not count as no way.
    pub(super) fn check_reachability(&mut self) {
        let (State { space, agents, .. }, pathfinders) = (&mut self.state, &mut self.pathfinders);
        agents.for_each(&self.scratch.checks, |_, _, header, agent| {
            let here = header.position.cell();
            agent.update_progress(here);
            let mind = &mut agent.mind;
            if let (Some(def), Some(awareness), Some(navigation)) =
                (&agent.behavior.program().memory, &mut mind.awareness, &mind.navigation)
            {
                let is_reached = |cell| navigation.progress.has_reached(cell, here);
                let is_unreachable =
                    |cell| pathfinders.is_out_of_reach(space, navigation.keys, here, cell);
                awareness.memory.drop_leads(def, is_reached, is_unreachable);
            }
            choose_nearest_cell(mind, here, space, pathfinders);
        });
        self.scratch.checks.clear();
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
            }
        });
        self.scratch.path_requests.clear();
    }
}

impl AgentState {
    /// Tells its walker where the host has put it, and its mind how the walker is getting on.
    #[inline]
    pub(super) fn update_progress(&mut self, here: Cell) {
        if let (Locomotion::Body(walker), Some(navigation)) =
            (&mut self.locomotion, &mut self.mind.navigation)
        {
            walker.report(here);
            navigation.progress = walker.progress();
        }
    }

    /// Gives the mind's destination to its locomotion. Returns whether that needs a new path.
    #[inline]
    pub(super) fn update_path(&mut self, here: Cell, space: &Space) -> bool {
        let (destination, keys) = (self.mind.destination(), self.mind.keys());
        match &mut self.locomotion {
            Locomotion::Direct => false,
            Locomotion::Path(follower) => {
                follower.set_destination(destination, here, space.layout() ^ keys.0)
            }
            Locomotion::Body(walker) => walker.set_destination(destination, space, keys),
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
