//! Trails: marks on the floor that fade, such as scent and footprints.

use crate::error::Error;
use crate::format::{record, require, state};
use crate::math::{Cell, ONE, Point};
use crate::names::NameId;

const MAX_MARKS: usize = 50_000;

record! {
    /// Of two marks, the one that lasts until later counts as the fresher.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Mark {
        /// The top left cell of its tile.
        pub tile: Cell = 1,
        pub kind: NameId = 2,
        pub point: Point = 3,
        /// The last tick in which it is there.
        pub last_tick: u64 = 4 as relative_tick,
        /// How many ticks it lasts in all.
        pub ticks: u32 = 5,
    }
    on_load = |it, _| require(it.ticks > 0 && it.point.is_in_range(), "a trail");
}

impl Mark {
    /// It falls from `ONE` to 0.
    pub fn strength(&self, tick: u64) -> u32 {
        let left = self.last_tick.saturating_sub(tick).min(self.ticks.into());
        (left * ONE as u64 / u64::from(self.ticks)) as u32
    }

    fn key(&self) -> (Cell, NameId) {
        (self.tile, self.kind)
    }
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Trails {
        /// Sorted. A tile has at most one mark of each kind.
        marks: Vec<Mark> = 42,
    }
    on_load = |it, _| require(it.marks.is_sorted_by(|a, b| a.key() < b.key()), "a trail");
}

impl Trails {
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn require_room_for(&self, mark: &Mark) -> Result<(), Error> {
        let has_room = self.marks.len() < MAX_MARKS || self.find(mark).is_ok();
        has_room.then_some(()).ok_or(Error::TooMany { what: "marks of trails", limit: MAX_MARKS })
    }

    /// It replaces any mark of its kind on its tile. One that lasts no tick only removes that.
    pub fn put(&mut self, mark: Mark) {
        match self.find(&mark) {
            Ok(index) if mark.ticks == 0 => _ = self.marks.remove(index),
            Ok(index) => self.marks[index] = mark,
            Err(_) if mark.ticks == 0 => {}
            Err(index) => self.marks.insert(index, mark),
        }
    }

    /// Removes the marks that do not last beyond this tick.
    pub fn expire(&mut self, tick: u64) {
        self.marks.retain(|mark| mark.last_tick > tick);
    }

    /// The marks whose tiles start in one row, from `first` to the column `last`.
    pub fn in_row(&self, first: Cell, last: i32) -> impl Iterator<Item = &Mark> {
        let from_first = &self.marks[self.marks.partition_point(|mark| mark.tile < first)..];
        from_first.iter().take_while(move |mark| mark.tile <= Cell::new(last, first.y))
    }

    fn find(&self, mark: &Mark) -> Result<usize, usize> {
        self.marks.binary_search_by_key(&mark.key(), Mark::key)
    }
}

/// How an agent notices one kind of trail.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TrailSense {
    /// For a fresh mark, in tiles.
    pub range: u32,
    /// Whether the mark must be in its sight. If not, only walls hide it.
    pub is_by_sight: bool,
}
