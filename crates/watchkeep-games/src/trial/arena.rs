//! The ground of the trial: where episodes begin, and what a guard sees.

use watchkeep::{Cell, Direction, FieldOfView, Grid, Random, Vec2};

use super::steps::Steps;
use super::{GUARDS, Places, Pose};
use crate::generator::pick;

pub(super) const SIGHT_RANGE: i32 = 8;
pub(super) const SIGHT_DEGREES: i32 = 120;

pub(super) struct Arena {
    /// All the level's floors, side by side.
    pub grid: Grid,
    /// The largest connected area, in reading order.
    cells: Vec<Cell>,
}

impl Arena {
    /// `None` if no episode can begin there.
    pub fn new(terrain: &Grid) -> Option<Self> {
        let (width, height) = (terrain.width() as i32, terrain.height() as i32);
        let (grid, mut steps, mut cells) = (terrain.clone(), Steps::new(terrain), Vec::new());
        let mut is_counted = vec![false; (width * height) as usize];
        for (index, cell) in terrain.cells().enumerate().filter(|&(_, cell)| !terrain.is_wall(cell))
        {
            if !is_counted[index] {
                let area = steps.start_at([cell]).within(u32::MAX);
                let area: Vec<_> = area.map(|(cell, _)| cell).collect();
                area.iter().for_each(|at| is_counted[(at.y * width + at.x) as usize] = true);
                cells = if area.len() > cells.len() { area } else { cells };
            }
        }
        cells.sort_unstable();
        let arena = Self { grid, cells };
        let can_begin = arena.cells.iter().any(|&cell| !arena.posts(cell, &mut steps).is_empty());
        can_begin.then_some(arena)
    }

    pub fn any_cell(&self) -> Cell {
        self.cells[0]
    }

    /// A cell with no room for guards round it is drawn again.
    pub fn draw_places(&self, random: &mut Random, steps: &mut Steps<'_>) -> Places {
        loop {
            let Some(intruder) = pick(&self.cells, random) else { continue };
            let posts = self.posts(intruder, steps);
            let guards: [_; GUARDS] = std::array::from_fn(|_| pick(&posts, random));
            if let [Some(a), Some(b), Some(c)] = guards {
                let guards = [a, b, c].map(|cell| Pose { cell, facing: Direction::Up });
                return Places { intruder, guards };
            }
        }
    }

    /// Where guards may begin.
    fn posts(&self, intruder: Cell, steps: &mut Steps<'_>) -> Vec<Cell> {
        let could_see = |cell: Cell| {
            (cell.x - intruder.x).pow(2) + (cell.y - intruder.y).pow(2) <= SIGHT_RANGE.pow(2)
                && self.grid.line_of_sight(cell, intruder)
        };
        let near = steps.start_at([intruder]).within(20);
        near.filter(|&(cell, steps)| steps >= 10 && !could_see(cell))
            .map(|(cell, _)| cell)
            .collect()
    }

    pub fn seen_by(&self, guard: Pose, view: &mut FieldOfView) -> impl Iterator<Item = Cell> {
        self.seen_from(guard.cell, guard.facing.into(), view)
    }

    pub fn seen_from(
        &self,
        cell: Cell,
        facing: Vec2,
        view: &mut FieldOfView,
    ) -> impl Iterator<Item = Cell> {
        let (range, degrees) = (SIGHT_RANGE as f32, SIGHT_DEGREES as f32);
        view.look_in_cone(&self.grid, cell, range, facing, degrees)
            .expect("a guard stands on floor");
        view.cells().chain(Direction::ALL.map(|way| cell.step(way)))
    }
}
