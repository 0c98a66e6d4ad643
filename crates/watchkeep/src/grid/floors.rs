//! Where each floor of a world lies in its one grid.
//!
//! The floors are packed side by side, with walls between them, so every search works on a single
//! grid. The host never sees these packed coordinates, except that the ground floor's are its own.

use std::sync::Arc;

use super::Grid;
use crate::error::Error;
use crate::floor_id::FloorId;
use crate::format::{damaged, field_as, require};
use crate::math::{Cell, ONE, Point};

/// A floor owns this many cells of wall on each side, so that a body may stray a little off its edge.
const MARGIN: i32 = 4;

/// One floor's rectangle in the packed grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FloorArea {
    pub origin: Cell,
    pub size: (u32, u32),
}

impl FloorArea {
    /// The cell just past its bottom right corner.
    pub fn end(self) -> Cell {
        self.origin.offset(self.size.0 as i32, self.size.1 as i32)
    }

    pub fn origin_point(self) -> Point {
        Point { x: self.origin.x * ONE, y: self.origin.y * ONE }
    }

    /// Packs one of its own cells. `is_strict` refuses the margin too.
    pub fn pack(self, cell: Cell, is_strict: bool) -> Result<Cell, Error> {
        let (margin, (width, height)) = (if is_strict { 0 } else { MARGIN }, self.size);
        let holds = |at: i32, side: u32| (-margin..side as i32 + margin).contains(&at);
        match holds(cell.x, width) && holds(cell.y, height) {
            true => Ok(cell.offset(self.origin.x, self.origin.y)),
            false => Err(Error::OutsideGrid { cell, width, height }),
        }
    }
}

/// The floors in order, which fill one column after another, and the width of a tile in cells. It is
/// `None` if there is only one floor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Floors(Option<(Arc<[FloorArea]>, u8)>);

impl Floors {
    pub const SINGLE: Self = Self(None);
    pub const MAX: usize = 1000;

    /// Packs floors of these sizes, so that each begins on a tile.
    pub fn of_sizes(sizes: &[(u32, u32)], subdivision: u8) -> Result<Self, Error> {
        if sizes.len() > Self::MAX {
            return Err(Error::TooMany { what: "floors", limit: Self::MAX });
        }
        let (mut areas, mut next, mut right) = (Vec::new(), Cell::default(), 0);
        for &size in sizes {
            let side = Grid::MAX_SIDE as i32;
            let after =
                |end: i32| ((end + 2 * MARGIN) as u32).next_multiple_of(subdivision.into()) as i32;
            if next.y + size.1 as i32 > side {
                next = Cell::new(after(right), 0);
            }
            let area = FloorArea { origin: next, size };
            if area.end().x > side {
                return Err(Error::FloorsTooLarge { side: Grid::MAX_SIDE });
            }
            (next.y, right) = (after(area.end().y), right.max(area.end().x));
            areas.push(area);
        }
        Ok(Self((areas.len() > 1).then(|| (areas.into(), subdivision))))
    }

    #[inline]
    pub fn is_single(&self) -> bool {
        self.0.is_none()
    }

    /// Empty if there is only one floor.
    pub fn areas(&self) -> &[FloorArea] {
        self.0.as_ref().map_or(&[], |(areas, _)| areas)
    }

    pub fn sizes(&self) -> Vec<(u32, u32)> {
        self.areas().iter().map(|area| area.size).collect()
    }

    /// The bytes that it takes, with a world's slot for each floor's own grid.
    pub fn memory(&self) -> u64 {
        2 * size_of_val(self.areas()) as u64
    }

    pub fn count(&self) -> u32 {
        self.areas().len().max(1) as u32
    }

    /// The size of the packed grid.
    pub fn extent(&self) -> (u32, u32) {
        let ends = self.areas().iter().map(|area| area.end());
        ends.fold((0, 0), |(x, y), end| (x.max(end.x as u32), y.max(end.y as u32)))
    }

    /// `None` if there is only one floor, or no such floor.
    #[inline]
    pub fn area(&self, floor: FloorId) -> Option<FloorArea> {
        self.areas().get(floor.number() as usize).copied()
    }

    /// The floor of a packed cell.
    #[inline]
    pub fn of(&self, cell: Cell) -> FloorId {
        let Some((areas, _)) = &self.0 else { return FloorId::GROUND };
        let (x, y) = (cell.x.saturating_add(MARGIN), cell.y.saturating_add(MARGIN));
        let column = areas[areas.partition_point(|it| it.origin.x <= x).max(1) - 1].origin.x;
        let after = areas.partition_point(|it| (it.origin.x, it.origin.y) <= (column, y.max(0)));
        FloorId::new(after.max(1) as u32 - 1)
    }

    #[inline]
    pub fn are_same(&self, one: Point, other: Point) -> bool {
        self.is_single() || self.of(one.cell()) == self.of(other.cell())
    }

    /// A packed cell in the coordinates of its own floor.
    #[inline]
    pub fn unpack(&self, cell: Cell) -> Cell {
        self.area(self.of(cell)).map_or(cell, |it| cell.offset(-it.origin.x, -it.origin.y))
    }

    #[inline]
    pub fn unpack_point(&self, point: Point) -> Point {
        self.area(self.of(point.cell())).map_or(point, |it| point - it.origin_point())
    }

    /// The opposite of [`Floors::unpack`].
    pub fn repack(&self, floor: FloorId, cell: Cell) -> Cell {
        self.area(floor).map_or(cell, |it| cell.offset(it.origin.x, it.origin.y))
    }

    /// A packed cell in words, such as `(3, 4) on floor 1`.
    pub fn describe(&self, cell: Cell) -> String {
        match self.is_single() {
            true => cell.to_string(),
            false => format!("{} on {}", self.unpack(cell), self.of(cell)),
        }
    }
}

field_as!(
    Floors as Option<(Vec<(u32, u32)>, u8)>,
    save = |floors| floors.0.as_ref().map(|&(_, subdivision)| (floors.sizes(), subdivision)),
    load = |saved| {
        let (sizes, subdivision) = saved.unwrap_or((Vec::new(), 1));
        let is_side = |side| (1..=Grid::MAX_SIDE).contains(&side);
        require(
            subdivision > 0 && sizes.iter().all(|&(x, y)| is_side(x) && is_side(y)),
            "a floor",
        )?;
        Floors::of_sizes(&sizes, subdivision).map_err(|_| damaged("a floor"))
    }
);
