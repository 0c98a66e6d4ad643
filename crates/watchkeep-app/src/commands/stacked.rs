//! A level's floors as one grid with links, for a search that has no `World`.

use watchkeep::{Cell, Error, Grid, Link};
use watchkeep_levels::{Level, LevelFloor, Location};

use crate::failure::Failure;

/// Each floor lies below the one before, with a row of wall between them.
pub struct Stacked {
    pub grid: Grid,
    /// The row at which each floor begins.
    tops: Vec<i32>,
}

impl Stacked {
    pub fn new(level: &Level) -> Result<Self, Error> {
        let (mut tops, mut width, mut height) = (Vec::new(), 0, 0);
        for floor in level.floors() {
            tops.push(height as i32);
            (width, height) = (width.max(floor.grid().width()), height + floor.grid().height() + 1);
        }
        let mut stacked = Self { grid: level.grid().clone(), tops };
        if level.floors().len() > 1 {
            stacked.grid = Grid::new(width, height - 1)?;
            for cell in stacked.grid.cells() {
                let at = stacked.location(cell);
                stacked.grid.set(cell, level.floors()[at.floor].grid().terrain(at.cell))?;
            }
        }
        for link in level.links() {
            let both_ways = Link::new(stacked.cell(link.from), stacked.cell(link.to));
            let directed = if link.is_one_way { both_ways.one_way() } else { both_ways };
            stacked.grid.add_link(directed.with_cost(link.cost))?;
        }
        Ok(stacked)
    }

    /// For a location that lies inside its floor.
    pub fn cell(&self, Location { floor, cell }: Location) -> Cell {
        Cell::new(cell.x, cell.y + self.tops[floor])
    }

    pub fn location(&self, cell: Cell) -> Location {
        let floor = self.tops.partition_point(|&top| top <= cell.y).saturating_sub(1);
        Location::new(floor, Cell::new(cell.x, cell.y - self.tops[floor]))
    }
}

/// The floor of a location that a flag names, if the level has that floor and that cell.
pub fn floor_for<'a>(
    flag: &'static str,
    at: Location,
    level: &'a Level,
) -> Result<&'a LevelFloor, Failure> {
    let Some(floor) = level.floors().get(at.floor) else {
        let (number, last) = (at.floor, level.floors().len() - 1);
        return Err(Failure::Message(format!(
            "{flag}: there is no floor {number}; the level's last is {last}"
        )));
    };
    let (width, height) = (floor.grid().width(), floor.grid().height());
    let outside = || {
        let size = format!("{width} × {height} cells, counted from 0");
        Failure::Message(format!("{flag}: {at} is outside the map, which is {size}"))
    };
    floor.grid().contains(at.cell).then_some(floor).ok_or_else(outside)
}
