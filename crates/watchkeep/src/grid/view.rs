//! Everything that one cell sees, by shadowcasting with exact slopes.
//!
//! Each eighth of the view is scanned outward a line at a time: `depth` counts the lines and
//! `side` runs from 0 to `depth` along one.

use super::Grid;
use crate::math::Cell;

/// `side / depth`, kept as a fraction with `depth` above 0.
#[derive(Clone, Copy)]
struct Slope {
    side: i32,
    depth: i32,
}

impl Slope {
    const fn new(side: i32, depth: i32) -> Self {
        Self { side, depth }
    }

    /// Positive if `self` is the steeper, 0 if they are equal.
    const fn excess_over(self, other: Self) -> i32 {
        self.side * other.depth - other.side * self.depth
    }
}

/// The slopes, both ends included, that no wall has covered before the line at `depth`.
struct Beam {
    depth: i32,
    low: Slope,
    high: Slope,
}

/// The steps in x and y that one more `depth` and one more `side` take.
type Octant = ((i32, i32), (i32, i32));

const OCTANTS: [Octant; 8] = [
    ((1, 0), (0, 1)),
    ((0, 1), (1, 0)),
    ((0, 1), (-1, 0)),
    ((-1, 0), (0, 1)),
    ((-1, 0), (0, -1)),
    ((0, -1), (-1, 0)),
    ((0, -1), (1, 0)),
    ((1, 0), (0, -1)),
];

impl Grid {
    /// The floor cells from `min` to `max` that have a [line of sight](Grid::line_of_sight) to
    /// `from`, each once, in no promised order. From a wall there are none.
    ///
    /// Its cost follows how far the view reaches, and not the size of the grid.
    pub fn visible_cells(&self, from: Cell, min: Cell, max: Cell) -> Vec<Cell> {
        let min = Cell::new(min.x.max(0), min.y.max(0));
        let max = Cell::new(max.x.min(self.width as i32 - 1), max.y.min(self.height as i32 - 1));
        let mut seen = Vec::new();
        if self.is_wall(from) || min.x > max.x || min.y > max.y {
            return seen;
        }
        let mut report = |cell: Cell| {
            if (min.x..=max.x).contains(&cell.x) && (min.y..=max.y).contains(&cell.y) {
                seen.push(cell);
            }
        };
        report(from);
        for octant in OCTANTS {
            let span = |(x, y): (i32, i32)| {
                let [a, b] = [min, max].map(|end| (end.x - from.x) * x + (end.y - from.y) * y);
                (a.min(b).max(0), a.max(b))
            };
            let ((nearest, farthest), (least, most)) = (span(octant.0), span(octant.1));
            if farthest > 0 && most >= 0 {
                // Only the wedge that leads to the window is scanned.
                let nearest = nearest.max(1);
                let low = Slope::new(least, farthest);
                let high = Slope::new(most.min(nearest), nearest);
                self.cast(from, octant, Beam { depth: 1, low, high }, farthest, &mut report);
            }
        }
        seen
    }

    fn cast(
        &self,
        from: Cell,
        (out, along): Octant,
        first: Beam,
        farthest: i32,
        report: &mut impl FnMut(Cell),
    ) {
        // Neighbouring octants share an axis or a diagonal: the clockwise ones take the axes.
        let owns_axis = out.0 * along.1 > out.1 * along.0;
        let mut beams = vec![first];
        while let Some(Beam { depth, low, high }) = beams.pop() {
            if depth > farthest || low.excess_over(high) > 0 {
                continue;
            }
            let first_side = (low.side * depth / low.depth - 1).max(0);
            let last_side = (high.side * depth / high.depth + 2).min(depth);
            let mut lit_from = low;
            for side in first_side..=last_side {
                let cell = Cell::new(
                    from.x + out.0 * depth + along.0 * side,
                    from.y + out.1 * depth + along.1 * side,
                );
                if self.is_wall(cell) {
                    let shadow_from = Slope::new(2 * side - 1, 2 * depth + 1);
                    let shadow_to = Slope::new(2 * side + 1, 2 * depth - 1);
                    if shadow_from.excess_over(high) < 0 && shadow_to.excess_over(lit_from) > 0 {
                        beams.push(Beam { depth: depth + 1, low: lit_from, high: shadow_from });
                        lit_from = shadow_to;
                    }
                    continue;
                }
                let center = Slope::new(side, depth);
                let margin = center.excess_over(low).min(high.excess_over(center));
                let owned = side != if owns_axis { depth } else { 0 };
                // On the very edge of a beam the ray touches a corner, where the rule has the say.
                if owned && (margin > 0 || (margin == 0 && self.line_of_sight(from, cell))) {
                    report(cell);
                }
            }
            beams.push(Beam { depth: depth + 1, low: lit_from, high });
        }
    }
}
