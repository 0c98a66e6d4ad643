//! Spreads the repair of the index of paths over several ticks.
//!
//! The state counts the work that is owed. The index itself is a cache, and is repaired in proportion.

use crate::format::state;
use crate::nav::PathfinderCache;
use crate::space::Space;
use crate::work::{Account, Work};
use crate::world::pool::AgentPool;
use crate::world::{State, World};

/// The work of following one edit to the walls, for each cell of a body's width.
const EDIT_WORK: u64 = 900;
/// If more than one cell in this many has changed, the map counts as new and is indexed afresh.
const NEW_MAP_DIVISOR: u64 = 100;
const FEW_EDITS: u64 = 64;
/// When paths have waited this long for repairs, the rest is done at once.
const MAX_DELAY_MICROS: u32 = 1_000_000;

state! {
    #[derive(Debug, Default)]
    pub(in crate::world) struct Repairs {
        /// For one index, and the narrowest body.
        owed: u64 = 25,
        /// For how long something has been owed.
        delay_micros: u32 = 29,
    }
}

impl Repairs {
    /// A lock or a link changes more of the index than a wall does.
    pub fn note_edit(&mut self, is_portal: bool) {
        self.owed = self.owed.saturating_add(EDIT_WORK << u32::from(is_portal));
    }

    pub fn waiting(&self) -> u32 {
        self.owed.div_ceil(EDIT_WORK).try_into().unwrap_or(u32::MAX)
    }

    /// Returns whether the index now matches the map.
    pub(super) fn pay(
        &mut self,
        space: &Space,
        agents: &AgentPool,
        pathfinders: &mut PathfinderCache,
        work: &mut Work,
    ) -> bool {
        let Some(grid) = space.terrain().filter(|_| self.owed > 0) else { return true };
        let is_new_map =
            u64::from(self.waiting()) > FEW_EDITS + grid.area() as u64 / NEW_MAP_DIVISOR;
        let paid = if is_new_map || self.delay_micros >= MAX_DELAY_MICROS {
            self.owed
        } else {
            // There is an index for each width of body.
            let sizes = agents
                .iter()
                .fold(0_u32, |all, it| all | 1 << it.2.body().map_or(0, |body| body.size()));
            let factor = (0..u32::BITS)
                .filter(|size| sizes >> size & 1 == 1)
                .map(|size| u64::from(size.max(1)))
                .sum::<u64>()
                .max(1);
            // Something is left over, so that a search can begin if this pays all that is owed.
            let paid = self.owed.min((work.left() - work.left() / 4).div_ceil(factor));
            work.spend(paid * factor);
            paid
        };
        pathfinders.repair(space, paid as f64 / self.owed as f64);
        self.owed -= paid;
        self.delay_micros *= u32::from(self.owed > 0);
        self.owed == 0
    }
}

impl World {
    /// This comes early in a tick, so that minds can measure paths on a map that changes in every tick.
    pub(super) fn repair_paths(&mut self) {
        let State { space, agents, path_queue: queue, .. } = &mut self.state;
        self.scratch.work.open(Account::Repairs);
        if !queue.is_paused()
            && !queue.repairs.pay(space, agents, &mut self.pathfinders, &mut self.scratch.work)
        {
            queue.repairs.delay_micros =
                queue.repairs.delay_micros.saturating_add(self.config.tick_micros);
        }
    }
}
