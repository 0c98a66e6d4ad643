//! Line of sight between two cells.

use std::cmp::Ordering;

use super::Grid;
use crate::math::Cell;

impl Grid {
    /// Whether the segment between the two cells' centres is clear.
    ///
    /// It is blocked where it crosses the inside of a wall, or passes through a corner with a
    /// wall on both sides. Touching one wall's corner does not block it. So sight is the same
    /// both ways and never leaks between diagonal walls. A cell sees itself.
    ///
    /// Here a wall is any cell that [blocks sight](super::Terrain::blocks_sight).
    pub fn line_of_sight(&self, from: Cell, to: Cell) -> bool {
        if from == to {
            return true;
        }
        let blocks = |cell| !self.clear.get(cell);
        if blocks(from) || blocks(to) {
            return false;
        }
        let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let (step_x, step_y) = ((to.x - from.x).signum(), (to.y - from.y).signum());
        // Negative when the segment meets the next column's edge before the next row's.
        let mut balance = down - across;
        let mut at = from;
        while at != to {
            let (beside, below) = (Cell::new(at.x + step_x, at.y), Cell::new(at.x, at.y + step_y));
            (at, balance) = match balance.cmp(&0) {
                Ordering::Less => (beside, balance + 2 * down),
                Ordering::Greater => (below, balance - 2 * across),
                Ordering::Equal if blocks(beside) && blocks(below) => return false,
                Ordering::Equal => (Cell::new(beside.x, below.y), 2 * (down - across)),
            };
            if blocks(at) {
                return false;
            }
        }
        true
    }
}
