//! The stealth game's part of a save.

use watchkeep::{Behavior, Cell, Grid, World};
use watchkeep_levels::{LevelFile, Location};

use super::floors::{location, location_of};
use super::past::{Past, Stealth};
use super::watch::{behavior_in, has_dogs};
use super::{Game, Outcome, Thief};
use crate::history::{Unreadable, require, v1};

impl Game {
    pub(crate) fn save(&self) -> v1::Sentry {
        // The past goes in the additions, and the rest follows from the level.
        let Self {
            level,
            world: _,
            thief,
            player_id: _,
            gem: _,
            alarms: _,
            furniture: _,
            has_dogs: _,
            outcome,
            turns,
            past: _,
            model: _,
            is_outcome_unknown: _,
        } = self;
        // The world holds his floor.
        let &Thief { at: Location { cell, floor: _ }, pebbles, keys } = thief;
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

    pub(crate) fn save_additions(&self) -> v1::Additions {
        let Past { stealth, has_solver_moves, has_changed_behavior: _ } = self.past;
        let was_seen = (stealth != Stealth::Unknown).then_some(stealth == Stealth::Seen);
        v1::Additions { was_seen, has_solver_moves }
    }

    pub(crate) fn load(
        file: v1::Sentry,
        additions: v1::Additions,
        has_changed_behavior: bool,
        world: World,
    ) -> Result<Self, Unreadable> {
        let v1::Sentry { level, thief: [x, y], pebbles, keys, outcome, turns } = file;
        let level = LevelFile::parse(level.as_bytes())
            .map_err(|_| Unreadable::Damaged("the level"))?
            .into_level();
        let behavior = behavior_in(&world, &level);
        let fresh = Self::new(level, &behavior).map_err(|_| Unreadable::Damaged("the level"))?;

        let (cell, floors) = (Cell::new(x, y), fresh.level.floors());
        let at = location(world.target_floor(fresh.player_id).unwrap_or_default(), cell);
        let size = |grid: &Grid| (grid.width(), grid.height());
        let sizes = world.floors().map(|id| world.floor(id).ok()?.grid().map(size));
        let thief = (fresh.player_id, fresh.world.cell_center(cell));
        let is_sound = sizes.eq(floors.iter().map(|floor| Some(size(floor.grid()))))
            && !floors[at.floor].grid().is_wall(cell)
            && world.targets().eq([thief].into_iter().chain(fresh.world.targets().skip(1)))
            && world.cell_center(cell) == fresh.world.cell_center(cell)
            && world.agents().map(|one| one.id()).eq(fresh.sentries().map(|one| one.id()))
            && world.agents().map(location_of).all(|at| floors[at.floor].grid().contains(at.cell))
            && turns.abs_diff(world.tick()) <= 1;
        require(is_sound, "who is where")?;
        let outcome = match outcome {
            v1::Outcome::Playing => Outcome::Playing,
            v1::Outcome::Won => Outcome::Won,
            v1::Outcome::Lost => Outcome::Lost,
        };
        let (thief, has_dogs) = (Thief { at, pebbles, keys }, has_dogs(&world));
        let game = Self { world, thief, has_dogs, outcome, turns, ..fresh };
        let stealth = match additions.was_seen {
            _ if game.is_alarmed() => Stealth::Seen,
            Some(true) => Stealth::Seen,
            Some(false) => Stealth::Unseen,
            // A classic sentry never calms down, so one who is calm has never been alarmed.
            None if turns == 0 || behavior == Behavior::sentry() => Stealth::Unseen,
            None => Stealth::Unknown,
        };
        let has_solver_moves = additions.has_solver_moves;
        Ok(Self { past: Past { stealth, has_solver_moves, has_changed_behavior }, ..game })
    }
}
