//! Ways to lay costly floor on a map. The benchmarks use them too.

use watchkeep::{Cell, Grid, Random, Terrain};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Floor {
    /// A third of the squares of 16 × 16 cells cost 2, 3 or 4.
    Patches,
    /// A third of the cells do.
    Scattered,
    /// Everything costs 2, but for roads that are two cells wide and 32 apart.
    Roads,
}

impl Floor {
    pub fn laid_on(self, plain: &Grid) -> Grid {
        let mut grid = plain.clone();
        for cell in plain.cells().filter(|&cell| !plain.is_wall(cell)) {
            let terrain = Terrain::costing(self.cost(cell)).expect("the cost is within the limit");
            grid.set(cell, terrain).expect("the cell is in the grid");
        }
        grid
    }

    fn cost(self, Cell { x, y }: Cell) -> u8 {
        let by_chance =
            |x: i32, y: i32| (Random::new(x as u64, y as u64).range(-4..=4)).max(1) as u8;
        match self {
            Self::Patches => by_chance(x / 16, y / 16),
            Self::Scattered => by_chance(x, y),
            Self::Roads => 2 - u8::from((x + 8) % 32 < 2 || (y + 8) % 32 < 2),
        }
    }
}
