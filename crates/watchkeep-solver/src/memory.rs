//! How much memory a world takes in a search.

use watchkeep::World;

use crate::solver::Solver;

impl Solver {
    /// A generous guess at the memory that a clone of this world takes in play, for
    /// [`Game::state_bytes`](crate::Game::state_bytes).
    pub fn state_bytes_for(world: &World) -> usize {
        /// A hunt covers no more ground than this.
        const HUNTED_CELLS: usize = 45_000;
        let floors = || world.floors().filter_map(|id| world.floor(id).ok());
        let sizes = || floors().filter_map(|it| it.grid()).map(|it| (it.width(), it.height()));
        let cells: usize = sizes().map(|(width, height)| (width * height) as usize).sum();
        let longest_path: usize = sizes().map(|(width, height)| (width + height) as usize).sum();
        let doors: usize = floors().map(|floor| floor.doors().len()).sum();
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
