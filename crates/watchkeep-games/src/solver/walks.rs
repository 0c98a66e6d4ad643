//! The steps that the thief needs from each cell of each floor, with no sentry in his way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use watchkeep::Direction;
use watchkeep_levels::{Level, Location, Prop};

pub(super) const FAR: u32 = u32::MAX;

/// For each floor, the steps from each cell in reading order.
pub(super) struct Steps(Vec<(usize, Vec<u32>)>);

impl Steps {
    fn new(level: &Level) -> Self {
        let sizes = level.floors().iter().map(|it| (it.grid().width(), it.grid().height()));
        Self(sizes.map(|(x, y)| (x as usize, vec![FAR; (x * y) as usize])).collect())
    }

    pub fn from(&self, Location { floor, cell }: Location) -> u32 {
        let (width, steps) = &self.0[floor];
        steps[cell.y as usize * width + cell.x as usize]
    }

    fn set(&mut self, Location { floor, cell }: Location, count: u32) {
        let (width, steps) = &mut self.0[floor];
        steps[cell.y as usize * *width + cell.x as usize] = count;
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(_, steps)| size_of_val(&steps[..])).sum()
    }
}

pub(super) struct Walks {
    /// For each exit, the entries from which he is taken there, each with the key that it needs.
    entries: BTreeMap<Location, Vec<(Location, Option<u8>)>>,
    /// What passing a shut door counts for. A link counts for one step, whatever it costs a path.
    door_steps: u32,
}

impl Walks {
    pub fn new(level: &Level, door_steps: u32) -> Self {
        let mut entries = BTreeMap::<_, Vec<_>>::new();
        for (entry, _) in level.links().iter().flat_map(|link| link.crossings()) {
            if let Some((link, exit)) = level.link_from(entry) {
                entries.entry(exit).or_default().push((entry, link.key));
            }
        }
        Self { entries, door_steps }
    }

    pub fn steps_into(&self, level: &Level, at: Location) -> u32 {
        let is_shut = || matches!(prop_at(level, at), Some(Prop::Door | Prop::LockedDoor(_)));
        if self.door_steps > 1 && is_shut() { self.door_steps } else { 1 }
    }

    /// Each goal comes with the steps that are left from there. `keys` has a bit for each that he
    /// holds. He may leave a door that he could not have entered.
    pub fn flood(&self, level: &Level, goals: Vec<(u32, Location)>, keys: u16) -> Steps {
        let has = |key: u8| keys >> key & 1 == 1;
        let mut steps = Steps::new(level);
        // Single steps come in order by themselves, so only the rest need a heap.
        let mut queue = VecDeque::<(u32, Location)>::new();
        let mut later = BinaryHeap::from_iter(goals.into_iter().map(Reverse));
        loop {
            let is_due = |&Reverse(goal): &_| queue.front().is_none_or(|&next| goal <= next);
            let next = if later.peek().is_some_and(is_due) {
                later.pop().map(|next| next.0)
            } else {
                queue.pop_front()
            };
            let Some((count, at)) = next else { return steps };
            if count >= steps.from(at) {
                continue;
            }
            steps.set(at, count);
            if matches!(prop_at(level, at), Some(Prop::LockedDoor(key)) if !has(key)) {
                continue;
            }
            let grid = level.floors()[at.floor].grid();
            let beside = Direction::ALL.map(|way| at.step(way)).into_iter();
            let linked = self.entries.get(&at).into_iter().flatten();
            let before = (beside.filter(|next| !grid.is_wall(next.cell)))
                .chain(linked.filter(|(_, key)| key.is_none_or(has)).map(|&(entry, _)| entry))
                .filter(|&next| steps.from(next) == FAR);
            match self.steps_into(level, at) {
                1 => queue.extend(before.map(|next| (count + 1, next))),
                more => later.extend(before.map(|next| Reverse((count + more, next)))),
            }
        }
    }
}

pub(super) fn prop_at(level: &Level, at: Location) -> Option<Prop> {
    level.floors()[at.floor].prop_at(at.cell)
}
