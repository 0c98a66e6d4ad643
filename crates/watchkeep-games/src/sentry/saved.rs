//! The stealth game's part of a save.

use watchkeep::{Cell, World};
use watchkeep_levels::LevelFile;

use super::watch::behavior_in;
use super::{Game, Outcome, Thief};
use crate::history::{Unreadable, require, v1};

impl Game {
    pub(crate) fn save(&self) -> v1::Sentry {
        // The rest follows from the level.
        let Self { level, world: _, thief, player_id: _, gem: _, alarms: _, outcome, turns } = self;
        let &Thief { cell, pebbles, keys } = thief;
        let outcome = match outcome {
            Outcome::Playing => v1::Outcome::Playing,
            Outcome::Won => v1::Outcome::Won,
            Outcome::Lost => v1::Outcome::Lost,
        };
        v1::Sentry {
            level: level.to_text(),
            thief: [cell.x, cell.y],
            pebbles,
            keys,
            outcome,
            turns: *turns,
        }
    }

    pub(crate) fn load(file: v1::Sentry, world: World) -> Result<Self, Unreadable> {
        let v1::Sentry { level, thief: [x, y], pebbles, keys, outcome, turns } = file;
        let level = LevelFile::parse(level.as_bytes())
            .map_err(|_| Unreadable::Damaged("the level"))?
            .into_level();
        let behavior = behavior_in(&world, &level);
        let fresh = Self::new(level, &behavior).map_err(|_| Unreadable::Damaged("the level"))?;

        let (cell, grid) = (Cell::new(x, y), fresh.level.grid());
        let size = |grid: &watchkeep::Grid| (grid.width(), grid.height());
        let is_sound = world.grid().map(size) == Some(size(grid))
            && !grid.is_wall(cell)
            && world.targets().eq([(fresh.player_id, fresh.world.cell_center(cell))])
            && world.cell_center(cell) == fresh.world.cell_center(cell)
            && world.agents().map(|one| one.id()).eq(fresh.sentries().map(|one| one.id()))
            && world.agents().all(|sentry| grid.contains(sentry.cell()))
            && turns.abs_diff(world.tick()) <= 1;
        require(is_sound, "who is where")?;
        let outcome = match outcome {
            v1::Outcome::Playing => Outcome::Playing,
            v1::Outcome::Won => Outcome::Won,
            v1::Outcome::Lost => Outcome::Lost,
        };
        Ok(Self { world, thief: Thief { cell, pebbles, keys }, outcome, turns, ..fresh })
    }
}
