//! The cells that the paths suite edits, and what each edit takes.

use watchkeep::{Cell, Direction, Mover, Pathfinder, Random, Terrain};

use crate::maps::Map;
use crate::timing::Samples;

const CELLS_OF_A_KIND: usize = 100;

/// A cell that is changed and then changed back, and the time that each half takes.
struct Edit {
    cell: Cell,
    samples: [Samples; 2],
}

pub struct Edits {
    /// Any floor.
    closings: Vec<Edit>,
    /// Walls beside floor. The inside of a wall would be too easy.
    openings: Vec<Edit>,
    /// Gaps one cell wide, walls one cell thick, and cells of shortest paths.
    doors: Vec<Edit>,
    somewhere: Cell,
}

impl Edits {
    pub fn choose(map: &Map) -> Self {
        let (grid, mut random) = (&map.grid, Random::new(1, 0));
        let mut sample = |cells: Vec<Cell>| -> Vec<_> {
            let pick = |_| Edit {
                cell: cells[random.range(0..=cells.len() as i32 - 1) as usize],
                samples: Default::default(),
            };
            (0..CELLS_OF_A_KIND.min(cells.len())).map(pick).collect()
        };
        // Whether the cell is wall, and the cells above, right, below and left of it.
        let matching = |wanted: fn(bool, [bool; 4]) -> bool| {
            let is_wanted = |&cell: &Cell| {
                wanted(grid.is_wall(cell), Direction::ALL.map(|to| grid.is_wall(cell.step(to))))
            };
            map.cells().filter(is_wanted).collect()
        };
        let mut finder = Pathfinder::without_landmarks(grid.clone(), Mover::EIGHT_WAY);
        let paths =
            map.queries.iter().filter_map(|row| finder.find(row.start, row.goal).ok()?.into_path());
        let doors = [
            matching(|is_wall, [up, right, down, left]| {
                !is_wall && up == down && left == right && up != left
            }),
            matching(|is_wall, [up, right, down, left]| {
                is_wall && !((up || down) && (left || right))
            }),
            paths.flat_map(|path| path.cells).collect(),
        ];
        Self {
            closings: sample(matching(|is_wall, _| !is_wall)),
            openings: sample(matching(|is_wall, around| is_wall && around.contains(&false))),
            doors: doors.into_iter().flat_map(sample).collect(),
            somewhere: map.queries.first().map(|row| row.start).unwrap_or_default(),
        }
    }

    /// Leaves the grid as it was.
    pub fn time(&mut self, finder: &mut Pathfinder) {
        for Edit { cell, samples } in
            self.closings.iter_mut().chain(&mut self.openings).chain(&mut self.doors)
        {
            for samples in samples {
                let terrain =
                    if finder.grid().is_wall(*cell) { Terrain::FLOOR } else { Terrain::WALL };
                samples.time(|| {
                    finder.set(*cell, terrain).expect("the cell is in the map");
                    // The regions are joined when first needed, which is part of the edit's cost.
                    finder.can_reach(self.somewhere, *cell)
                });
            }
        }
    }

    /// In µs: the median closing, the median opening, and the worst door either way.
    pub fn summary(&self) -> [f64; 3] {
        let median = |edits: &[Edit]| {
            let mut times: Vec<_> =
                edits.iter().map(|edit| edit.samples[0].median_millis()).collect();
            times.sort_by(f64::total_cmp);
            times.get(times.len() / 2).copied().unwrap_or(f64::NAN)
        };
        let doors = self.doors.iter().flat_map(|door| &door.samples).map(Samples::median_millis);
        [median(&self.closings), median(&self.openings), doors.fold(0.0, f64::max)]
            .map(|millis| millis * 1000.0)
    }
}
