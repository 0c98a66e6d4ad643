//! The calls that keep ticks short: preparing ahead of them, and counting their work.

use super::World;
use super::locomotion::Locomotion;
use crate::math::Cell;
use crate::nav::Traveler;
use crate::work::Account;

/// What the last tick did, and what it left for later ones. Work is in the units of
/// [`WorldDef::with_work_budget`](crate::WorldDef::with_work_budget).
#[doc(alias("statistics", "profile"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// The sum of the three below.
    pub work: u64,
    /// The work of spreading sounds.
    pub sound_work: u64,
    /// The work of squads: shouts and hunts.
    pub squad_work: u64,
    /// The work of finding and measuring paths, and of repairing their index, with free movement.
    pub path_work: u64,
    /// The agents that wait for a path, or for a better one.
    pub waiting_paths: u32,
    /// The sounds that have not yet reached all their listeners.
    pub waiting_sounds: u32,
    /// The squads that had to skip the tick.
    pub waiting_squads: u32,
    /// The edits to the map that paths do not yet take into account.
    pub waiting_repairs: u32,
}

impl World {
    /// Does now the preparation that later ticks would need for the present map and agents. Call it
    /// behind a loading screen: after you have built a level, after [`World::load`], or after you have
    /// changed much of the map. It never changes a result.
    #[doc(alias("warm up", "precompute", "bake"))]
    pub fn prepare(&mut self) {
        let (space, pathfinders) = (&self.state.space, &mut self.pathfinders);
        let (is_free, searched) =
            (!self.config.moves_by_cells, self.state.path_queue.searched(space));
        let mut travelers = Vec::new();
        for (_, _, agent) in self.state.agents.iter().filter(|it| it.2.locomotion.follows_paths()) {
            travelers
                .push((agent.traveler(space), matches!(agent.locomotion, Locomotion::Path(_))));
        }
        travelers.sort_unstable();
        travelers.dedup();
        for (traveler, has_no_body) in travelers {
            let narrow = Traveler { is_diagonal: true, size: 1, ..traveler };
            for traveler in [traveler, narrow] {
                pathfinders.component(space, traveler, Cell::default());
                if is_free {
                    pathfinders.prepare(searched, traveler);
                }
            }
            if let Some(grid) =
                space.terrain().filter(|grid| has_no_body && grid.link_edges().is_none())
            {
                self.scratch.astar.prepare(grid);
            } else if !is_free {
                pathfinders.finder(space, false, traveler.permits());
            }
        }
        self.prepare_passes();
    }

    /// The work of the last tick, and what waits for later ones. A clone has done no work yet.
    pub fn counters(&self) -> Counters {
        let (work, state) = (&self.scratch.work, &self.state);
        let (sound_work, squad_work) =
            (work.spent_on(Account::Sounds), work.spent_on(Account::Squads));
        let path_work = [Account::Repairs, Account::Estimates, Account::Paths]
            .map(|it| work.spent_on(it))
            .iter()
            .sum();
        Counters {
            work: sound_work + squad_work + path_work,
            sound_work,
            squad_work,
            path_work,
            waiting_paths: self.scratch.waiting_paths,
            waiting_sounds: state.sound_queue.len() as u32,
            waiting_squads: state.squads.iter().filter(|squad| squad.skipped_ticks > 0).count()
                as u32,
            waiting_repairs: state.path_queue.repairs.waiting(),
        }
    }
}
