//! A grid in a save.

use std::sync::Arc;

use super::terrain::LOW;
use super::{Floors, Grid, Link, Links, Terrain};
use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Bytes, Field, Reader, Writer, damaged, field_as, record};
use crate::id::Slots;

/// A saved cell is its cost, or 0 for a wall, or 127 for a low wall, plus this if it blocks sight.
const BLOCKS_SIGHT: u8 = 128;

fn to_byte(terrain: &Terrain) -> u8 {
    terrain.cost().unwrap_or(if terrain.is_low_wall() { LOW } else { 0 })
        + BLOCKS_SIGHT * u8::from(terrain.blocks_sight())
}

fn from_byte(byte: u8) -> Result<Terrain, Error> {
    let cost = byte % BLOCKS_SIGHT;
    let terrain = match cost {
        0 => Terrain::WALL,
        LOW => Terrain::LOW_WALL,
        _ => Terrain::costing(cost)?,
    };
    Ok(terrain.with_sight_blocked(byte >= BLOCKS_SIGHT))
}

field_as!(Terrain as u8, save = to_byte, load = from_byte);

record! {
    struct SavedGrid {
        width: u32 = 1,
        height: u32 = 2,
        /// Row by row.
        cells: Bytes = 3,
        links: Slots<Link> = 4,
        floors: Floors = 5,
    }
}

impl Field for Arc<Grid> {
    fn digest(&self, sum: &mut Checksum) {
        Grid::digest(self, sum);
    }

    fn save(&self, writer: &mut Writer) {
        Grid::save(self, writer);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        Grid::load(reader).map(Self::new)
    }
}

impl Field for Grid {
    /// `Space::layout` stands for the cells and the links, so that a checksum is quick.
    fn digest(&self, sum: &mut Checksum) {
        (self.width(), self.height()).digest(sum);
        sum.field(5, &self.floors);
        self.links.iter().for_each(|links| links.all.digest_with(sum, |_, _, _| {}));
    }

    fn save(&self, writer: &mut Writer) {
        let cells = Bytes(self.cells.iter().map(|&cell| to_byte(&Terrain(cell))).collect());
        let (links, floors) =
            (self.links.as_ref().map(|it| it.all.clone()).unwrap_or_default(), self.floors.clone());
        SavedGrid { width: self.width(), height: self.height(), cells, links, floors }.save(writer);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let SavedGrid { width, height, cells: Bytes(cells), links, floors } = Field::load(reader)?;
        // Three bits for each cell, in rows of whole words. A world adds a copy for sight, and a bit
        // for each cell's door.
        let rows = u64::from(height.min(Self::MAX_SIDE));
        reader.allowance.spend(2 * cells.len() as u64 + 64 * rows + floors.memory() + 1024)?;
        let build = || {
            let is_whole = u64::from(width) * u64::from(height) == cells.len() as u64;
            let mut grid = is_whole.then(|| Grid::new(width, height).ok())??;
            for (cell, &byte) in grid.cells().zip(&cells) {
                grid.set(cell, from_byte(byte).ok()?).ok()?;
            }
            (floors.is_single() || floors.extent() == grid.size()).then_some(())?;
            grid.floors = floors;
            grid.links = (!links.is_default()).then(|| Arc::new(Links::new(links)));
            let is_valid = |link: &Link| {
                link.check().is_ok()
                    && link.ends().iter().all(|&(floor, cell)| grid.pack(floor, cell).is_ok())
            };
            let are_valid = grid.links().all(|(_, link)| is_valid(link))
                && grid.links.as_deref().is_none_or(Links::are_within_limits);
            are_valid.then_some(grid)
        };
        build().ok_or(damaged("the map"))
    }
}
