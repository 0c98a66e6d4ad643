//! A grid in a save.

use std::sync::Arc;

use super::{Grid, Terrain};
use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Bytes, Field, Reader, Writer, damaged, field_as, record};

/// A saved cell is its cost, or 0 for a wall, plus this if it blocks sight.
const BLOCKS_SIGHT: u8 = 128;

fn to_byte(terrain: &Terrain) -> u8 {
    terrain.cost().unwrap_or(0) + BLOCKS_SIGHT * u8::from(terrain.blocks_sight())
}

fn from_byte(byte: u8) -> Result<Terrain, Error> {
    let cost = byte % BLOCKS_SIGHT;
    let terrain = if cost == 0 { Terrain::WALL } else { Terrain::costing(cost)? };
    Ok(terrain.with_sight_blocked(byte >= BLOCKS_SIGHT))
}

field_as!(Terrain as u8, save = to_byte, load = from_byte);

record! {
    struct SavedGrid {
        width: u32 = 1,
        height: u32 = 2,
        /// Row by row.
        cells: Bytes = 3,
    }
}

impl Field for Arc<Grid> {
    /// Only the size, so that a checksum is quick. `Space::layout` stands for the cells.
    fn digest(&self, sum: &mut Checksum) {
        (self.width(), self.height()).digest(sum);
    }

    fn save(&self, writer: &mut Writer) {
        let cells = Bytes(self.cells.iter().map(|&cell| to_byte(&Terrain(cell))).collect());
        SavedGrid { width: self.width(), height: self.height(), cells }.save(writer);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let SavedGrid { width, height, cells: Bytes(cells) } = Field::load(reader)?;
        let build = || {
            let is_whole = u64::from(width) * u64::from(height) == cells.len() as u64;
            let mut grid = is_whole.then(|| Grid::new(width, height).ok())??;
            for (cell, &byte) in grid.cells().zip(&cells) {
                grid.set(cell, from_byte(byte).ok()?).ok()?;
            }
            Some(Arc::new(grid))
        };
        build().ok_or(damaged("the map"))
    }
}
