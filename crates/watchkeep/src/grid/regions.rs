//! Which floor is joined to which. Labels go on runs of floor, not on cells, so an open map
//! costs a few bytes a row.

use super::WALL;
use crate::math::Cell;

#[derive(Clone)]
struct Run {
    start: u16,
    /// One past the last cell.
    end: u16,
    /// While building, an earlier run of the same region; afterwards, its first run.
    region: u32,
}

#[derive(Clone)]
pub(super) struct Regions {
    runs: Vec<Run>,
    /// Where each row's runs begin, and where the last row's end.
    row_starts: Vec<usize>,
}

impl Regions {
    pub fn new(cells: &[u8], width: u32) -> Self {
        let mut regions = Self { runs: Vec::new(), row_starts: vec![0] };
        let mut above = 0;
        for row in cells.chunks(width as usize) {
            let first = regions.runs.len();
            let mut start = 0;
            for floor in row.split(|&cell| cell == WALL) {
                let end = start + floor.len() as u16;
                if end > start {
                    regions.runs.push(Run { start, end, region: regions.runs.len() as u32 });
                }
                start = end + 1;
            }
            regions.row_starts.push(regions.runs.len());
            regions.join_rows(above, first);
            above = first;
        }
        for index in 0..regions.runs.len() {
            regions.runs[index].region = regions.runs[regions.runs[index].region as usize].region;
        }
        regions
    }

    /// The region of a floor cell.
    pub fn of(&self, cell: Cell) -> u32 {
        let y = cell.y as usize;
        let row = &self.runs[self.row_starts[y]..self.row_starts[y + 1]];
        row[row.partition_point(|run| i32::from(run.end) <= cell.x)].region
    }

    /// Joins the overlapping runs of the last two rows, which begin at these indices.
    fn join_rows(&mut self, mut upper: usize, last_row: usize) {
        let mut lower = last_row;
        while upper < last_row && lower < self.runs.len() {
            let (a, b) = (self.runs[upper].clone(), self.runs[lower].clone());
            if a.start < b.end && b.start < a.end {
                let (one, other) = (self.root(upper), self.root(lower));
                self.runs[one.max(other)].region = one.min(other) as u32;
            }
            if a.end < b.end {
                upper += 1;
            } else {
                lower += 1;
            }
        }
    }

    fn root(&mut self, mut run: usize) -> usize {
        while self.runs[run].region as usize != run {
            let grandparent = self.runs[self.runs[run].region as usize].region;
            self.runs[run].region = grandparent;
            run = grandparent as usize;
        }
        run
    }
}
