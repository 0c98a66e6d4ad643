//! How far the thief still has to walk.

use std::collections::{BTreeMap, VecDeque};

use watchkeep::{Cell, Direction, DoorState};
use watchkeep_levels::{Level, Prop};

use crate::sentry::{Game, Move};

const FAR: u32 = u32::MAX;

/// The steps to the gem from each cell, in reading order.
type Steps = Vec<u32>;

pub(super) struct Estimate {
    /// As if no door were locked.
    through_locks: Steps,
    /// By the keys that he has: fetching the others on the way.
    with_keys: BTreeMap<u16, Steps>,
    /// Those in the level, a bit for each.
    locks: u16,
}

impl Estimate {
    pub fn new(game: &Game) -> Self {
        let level = game.level();
        let lock = |(_, prop)| if let Prop::LockedDoor(key) = prop { 1 << key } else { 0 };
        let locks = level.props().map(lock).fold(0, |all, lock| all | lock);
        Self {
            through_locks: flood(
                level,
                level.gem().map(|gem| (0, gem)).into_iter().collect(),
                |_| true,
            ),
            with_keys: BTreeMap::new(),
            locks,
        }
    }

    /// Never too many, since he may slip through a locked door behind a guard.
    pub fn at_least(&mut self, game: &Game) -> Option<u32> {
        let steps = self.through_locks[index(game.level(), game.player())];
        let is_alone = game.sentries().next().is_none();
        let is_as_built = |(cell, door): (Cell, watchkeep::Door)| {
            door.state() == DoorState::Locked
                || !matches!(game.level().prop_at(cell), Some(Prop::LockedDoor(key)) if !game.thief().has_key(key))
        };
        let steps = if is_alone && game.world().doors().all(is_as_built) {
            self.by_keys(game, game.player())
        } else {
            steps
        };
        (steps != FAR).then_some(steps)
    }

    /// A better guess, which may be too many.
    pub fn likely(&mut self, game: &Game) -> Option<u32> {
        let (least, by_keys) = (self.at_least(game)?, self.by_keys(game, game.player()));
        Some(if by_keys == FAR { least } else { by_keys })
    }

    /// Whether it is a step along a shortest way, or opens a door on one.
    pub fn leads_on(&mut self, game: &Game, action: Move) -> bool {
        let Move::Step(way) = action else { return false };
        let next = game.player().step(way);
        let is_barred = matches!(game.level().prop_at(next), Some(Prop::LockedDoor(key)) if !game.thief().has_key(key));
        !is_barred && self.by_keys(game, next) < self.by_keys(game, game.player())
    }

    fn by_keys(&mut self, game: &Game, from: Cell) -> u32 {
        let held =
            Prop::KEYS.filter(|&key| game.thief().has_key(key)).fold(0, |all, key| all | 1 << key)
                & self.locks;
        self.steps_with(game.level(), held)[index(game.level(), from)]
    }

    fn steps_with(&mut self, level: &Level, held: u16) -> &Steps {
        // Nine keys make 512 sets, which a large level has no room for.
        const MOST_CELLS: usize = 1 << 24;
        if held == self.locks || self.through_locks.len() << self.locks.count_ones() > MOST_CELLS {
            return &self.through_locks;
        }
        if !self.with_keys.contains_key(&held) {
            let mut goals = Vec::from_iter(level.gem().map(|gem| (0, gem)));
            for (cell, prop) in level.props() {
                if let Prop::Key(key) = prop
                    && self.locks & !held & 1 << key != 0
                {
                    goals.push((self.steps_with(level, held | 1 << key)[index(level, cell)], cell));
                }
            }
            goals.retain(|&(steps, _)| steps != FAR);
            let is_open = |cell| !matches!(level.prop_at(cell), Some(Prop::LockedDoor(key)) if held >> key & 1 == 0);
            self.with_keys.insert(held, flood(level, goals, is_open));
        }
        &self.with_keys[&held]
    }
}

fn index(level: &Level, cell: Cell) -> usize {
    cell.y as usize * level.grid().width() as usize + cell.x as usize
}

/// Each goal comes with the steps that are left from there. One may leave a cell that is not open.
fn flood(level: &Level, mut goals: Vec<(u32, Cell)>, is_open: impl Fn(Cell) -> bool) -> Steps {
    let grid = level.grid();
    let (mut steps, mut queue) =
        (vec![FAR; (grid.width() * grid.height()) as usize], VecDeque::<(u32, Cell)>::new());
    goals.sort_by_key(|&(steps, _)| std::cmp::Reverse(steps));
    while let Some((count, cell)) = goals
        .pop_if(|goal| queue.front().is_none_or(|next| goal.0 <= next.0))
        .or_else(|| queue.pop_front())
    {
        if count < steps[index(level, cell)] {
            steps[index(level, cell)] = count;
            let beside = Direction::ALL
                .map(|way| cell.step(way))
                .into_iter()
                .filter(|&next| !grid.is_wall(next) && steps[index(level, next)] == FAR);
            queue.extend(beside.filter(|_| is_open(cell)).map(|next| (count + 1, next)));
        }
    }
    steps
}
