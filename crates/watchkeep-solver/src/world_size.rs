//! How large a world is, and how much memory it takes in a search.

use watchkeep::{Floor, World};

use crate::solver::Solver;

impl Solver {
    /// A generous guess at the memory that a clone of this world takes in play, for
    /// [`Game::state_bytes`](crate::Game::state_bytes).
    pub fn state_bytes_for(world: &World) -> usize {
        /// A hunt covers no more ground than this.
        const HUNTED_CELLS: usize = 45_000;
        let cells = cell_count(world);
        let grids = floors_of(world).filter_map(Floor::grid);
        let longest_path: usize = grids.map(|it| (it.width() + it.height()) as usize).sum();
        let doors: usize = floors_of(world).map(|floor| floor.doors().len()).sum();
        // A door that moves gives a clone a map of its own.
        let own_map = if doors > 0 { 8 * cells + 32 * doors } else { 0 };
        let in_squads = world.agents().filter(|agent| agent.squad().is_some()).count();
        let each_agent = if world.moves_by_cells() { 1500 } else { 2500 } + 16 * longest_path;
        size_of::<World>()
            + 1000
            + world.agents().count() * each_agent
            + own_map
            + in_squads * 64 * cells.min(HUNTED_CELLS)
    }
}

pub(crate) fn floors_of(world: &World) -> impl Iterator<Item = Floor<'_>> {
    world.floors().filter_map(|id| world.floor(id).ok())
}

/// Over all floors.
pub(crate) fn cell_count(world: &World) -> usize {
    floors_of(world).filter_map(Floor::grid).map(|it| (it.width() * it.height()) as usize).sum()
}
