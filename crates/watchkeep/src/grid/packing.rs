//! Packs floors into one grid, and takes one out again.

use std::sync::OnceLock;

use super::{FloorId, Floors, Grid, Terrain};
use crate::error::Error;
use crate::math::Cell;

impl Grid {
    #[inline]
    pub(crate) fn floors(&self) -> &Floors {
        &self.floors
    }

    /// Packs a cell of that floor. It must lie inside.
    pub(crate) fn pack(&self, floor: FloorId, cell: Cell) -> Result<Cell, Error> {
        match self.floors.area(floor) {
            Some(area) => area.pack(cell, true),
            None if floor == FloorId::GROUND => self.require_inside(cell).map(|_| cell),
            None => Err(Error::NoFloor { floor, floors: self.floors.count() }),
        }
    }

    /// The same, and it must not be a wall.
    pub(crate) fn require_walkable_on(&self, floor: FloorId, cell: Cell) -> Result<Cell, Error> {
        let packed = self.pack(floor, cell)?;
        if self.is_wall(packed) { Err(Error::InWall { cell }) } else { Ok(packed) }
    }

    /// A copy with one more floor, which is all wall.
    pub(crate) fn with_room_for(&self, size: (u32, u32), subdivision: u8) -> Result<Self, Error> {
        let mut sizes = self.floors.sizes();
        sizes.extend(self.floors.is_single().then_some(self.size()));
        sizes.push(size);
        let floors = Floors::of_sizes(&sizes, subdivision)?;
        let (width, height) = floors.extent();
        let mut cells = vec![Terrain::WALL.0; (width * height) as usize];
        for (row, old) in
            cells.chunks_mut(width as usize).zip(self.cells.chunks(self.width as usize))
        {
            row[..old.len()].copy_from_slice(old);
        }
        let [floor, transparent, audible] =
            [&self.floor, &self.transparent, &self.audible].map(|bits| bits.grown(width, height));
        let (regions, links) = (OnceLock::new(), self.links.clone());
        Ok(Self { width, height, cells, floor, transparent, audible, regions, links, floors })
    }

    /// One floor as a grid of its own, with the links that lie wholly on it.
    pub(crate) fn unpacked(&self, floor: FloorId) -> Option<Self> {
        let area = self.floors.area(floor)?;
        let mut grid = Self::new(area.size.0, area.size.1).ok()?;
        for cell in grid.cells() {
            grid.set(cell, self.terrain(Cell::offset(cell, area.origin.x, area.origin.y))).ok()?;
        }
        grid.links.clone_from(&self.links);
        for (id, link) in self.links() {
            match link.ends().iter().all(|end| end.0 == floor) {
                true => grid.links_mut().get_mut(id.0).ok()?.floors = None,
                false => grid.remove_link(id).ok()?,
            }
        }
        Some(grid)
    }
}
