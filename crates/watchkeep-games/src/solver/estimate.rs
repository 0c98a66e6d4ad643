//! How far the thief still has to walk.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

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
    /// For so many sets of keys. Nine keys make 512, which a large level has no room for.
    room: usize,
    /// What passing a shut door counts for.
    door_steps: u32,
    /// Whether it has had to pretend that some doors are not locked.
    pub is_rough: bool,
}

impl Estimate {
    pub fn new(game: &Game, bytes: usize, door_steps: u32) -> Self {
        let level = game.level();
        let lock = |(_, prop)| if let Prop::LockedDoor(key) = prop { 1 << key } else { 0 };
        let locks = level.props().map(lock).fold(0, |all, lock| all | lock);
        let gem = Vec::from_iter(level.gem().map(|gem| (0, gem)));
        let through_locks = flood(level, gem, door_steps, |_| true);
        let room = bytes / size_of_val(&through_locks[..]);
        Self { through_locks, with_keys: BTreeMap::new(), locks, room, door_steps, is_rough: false }
    }

    /// Never too many if a door counts for one step. He may slip through a lock behind a guard.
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
        let by_next =
            self.by_keys(game, next).checked_add(steps_into(game.level(), next, self.door_steps));
        !is_barred && by_next.is_some_and(|steps| steps <= self.by_keys(game, game.player()))
    }

    fn by_keys(&mut self, game: &Game, from: Cell) -> u32 {
        let held =
            Prop::KEYS.filter(|&key| game.thief().has_key(key)).fold(0, |all, key| all | 1 << key)
                & self.locks;
        self.steps_with(game.level(), held)[index(game.level(), from)]
    }

    fn steps_with(&mut self, level: &Level, held: u16) -> &Steps {
        let is_too_many = 1 << (self.locks & !held).count_ones() > self.room + 1
            || self.with_keys.len() >= self.room;
        if held == self.locks || (is_too_many && !self.with_keys.contains_key(&held)) {
            self.is_rough |= held != self.locks;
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
            self.with_keys.insert(held, flood(level, goals, self.door_steps, is_open));
        }
        &self.with_keys[&held]
    }
}

fn index(level: &Level, cell: Cell) -> usize {
    cell.y as usize * level.grid().width() as usize + cell.x as usize
}

fn steps_into(level: &Level, cell: Cell, door_steps: u32) -> u32 {
    let is_shut = || matches!(level.prop_at(cell), Some(Prop::Door | Prop::LockedDoor(_)));
    if door_steps > 1 && is_shut() { door_steps } else { 1 }
}

/// Each goal comes with the steps that are left from there. One may leave a cell that is not open.
fn flood(
    level: &Level,
    goals: Vec<(u32, Cell)>,
    door_steps: u32,
    is_open: impl Fn(Cell) -> bool,
) -> Steps {
    let grid = level.grid();
    let mut steps = vec![FAR; (grid.width() * grid.height()) as usize];
    // Single steps come in order by themselves, so only the rest need a heap.
    let (mut queue, mut later) =
        (VecDeque::<(u32, Cell)>::new(), BinaryHeap::from_iter(goals.into_iter().map(Reverse)));
    loop {
        let is_due = |&Reverse(goal): &_| queue.front().is_none_or(|&next| goal <= next);
        let next = if later.peek().is_some_and(is_due) {
            later.pop().map(|next| next.0)
        } else {
            queue.pop_front()
        };
        let Some((count, cell)) = next else { return steps };
        if count < steps[index(level, cell)] {
            steps[index(level, cell)] = count;
            let beside = Direction::ALL.map(|way| cell.step(way)).into_iter().filter(|&next| {
                is_open(cell) && !grid.is_wall(next) && steps[index(level, next)] == FAR
            });
            match steps_into(level, cell, door_steps) {
                1 => queue.extend(beside.map(|next| (count + 1, next))),
                more => later.extend(beside.map(|next| Reverse((count + more, next)))),
            }
        }
    }
}
