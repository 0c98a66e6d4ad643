//! The yardstick for paths: `astar` of the `pathfinding` crate, used as well as it can be.

use std::f64::consts::SQRT_2;

use watchkeep::{Cell, Grid};

const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;
const STEPS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

pub struct Baseline {
    /// Each cell's cost, or 0. It has a border of wall, so that no step needs a test for the edge.
    costs: Vec<u8>,
    stride: i32,
}

impl Baseline {
    pub fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let row = |y| (-1..=width).map(move |x| grid.cost(Cell::new(x, y)).unwrap_or(0));
        Self { costs: (-1..=height).flat_map(row).collect(), stride: width + 2 }
    }

    /// Eight-way without cutting corners, with the octile heuristic.
    pub fn find(&self, start: Cell, goal: Cell) -> Option<Vec<(i32, i32)>> {
        let is_floor = |x: i32, y: i32| self.cost((x, y)) > 0;
        let successors = |&(x, y): &(i32, i32)| {
            STEPS.iter().filter_map(move |&(dx, dy)| {
                let is_straight = dx == 0 || dy == 0;
                let is_open = is_floor(x + dx, y + dy)
                    && (is_straight || (is_floor(x + dx, y) && is_floor(x, y + dy)));
                let (to, length) =
                    ((x + dx, y + dy), if is_straight { STRAIGHT } else { DIAGONAL });
                is_open.then(|| (to, length * u32::from(self.cost(to))))
            })
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (across, down) = (x.abs_diff(goal.x), y.abs_diff(goal.y));
            across.min(down) * DIAGONAL + across.abs_diff(down) * STRAIGHT
        };
        let is_goal = |&cell: &(i32, i32)| cell == (goal.x, goal.y);
        pathfinding::prelude::astar(&(start.x, start.y), successors, octile, is_goal)
            .map(|(path, _)| path)
    }

    /// What a path costs, in steps on plain floor.
    pub fn length(&self, path: &[(i32, i32)]) -> f64 {
        let step = |pair: &[(i32, i32)]| {
            let is_straight = pair[0].0 == pair[1].0 || pair[0].1 == pair[1].1;
            f64::from(self.cost(pair[1])) * if is_straight { 1.0 } else { SQRT_2 }
        };
        path.windows(2).map(step).sum()
    }

    fn cost(&self, (x, y): (i32, i32)) -> u8 {
        self.costs[((y + 1) * self.stride + x + 1) as usize]
    }
}
