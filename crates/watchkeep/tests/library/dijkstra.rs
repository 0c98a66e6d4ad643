//! The rules of movement, written out plainly, for the searches to be tested against.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::SQRT_2;

use watchkeep::{Cell, Grid, LinkId, Mover, Path, Random, Terrain};

use crate::support::{any_cell, cells, noise};

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub diagonal: bool,
    pub size: i32,
}

impl Body {
    pub fn every_kind() -> impl Iterator<Item = Self> {
        [1, 1, 1, 2, 3]
            .into_iter()
            .flat_map(|size| [false, true].map(|diagonal| Self { diagonal, size }))
    }

    pub fn mover(self) -> Mover {
        if self.diagonal { Mover::EIGHT_WAY } else { Mover::FOUR_WAY }
            .with_size(self.size as u32)
            .unwrap()
    }

    pub fn fits(self, grid: &Grid, at: Cell) -> bool {
        (0..self.size * self.size)
            .all(|i| !grid.is_wall(Cell::new(at.x + i % self.size, at.y + i / self.size)))
    }

    pub fn step_cost(self, grid: &Grid, from: Cell, to: Cell) -> Option<f64> {
        let length = match ((to.x - from.x).abs(), (to.y - from.y).abs()) {
            (0, 1) | (1, 0) => 1.0,
            (1, 1) if self.diagonal => SQRT_2,
            _ => return None,
        };
        let swept = [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        swept
            .iter()
            .all(|&cell| self.fits(grid, cell))
            .then(|| length * f64::from(grid.cost(to).unwrap()))
    }

    /// A test's link has its cost as its kind.
    pub fn link_cost(self, grid: &Grid, id: LinkId, from: Cell, to: Cell) -> Option<f64> {
        let link = grid.link(id).filter(|link| link.is_open() && self.fits(grid, to))?;
        let ends = link.ends().map(|(_, cell)| cell);
        (ends == [from, to] || (ends == [to, from] && !link.is_one_way()))
            .then(|| link.kind().parse().unwrap())
    }

    pub fn costs_from(self, grid: &Grid, start: Cell) -> BTreeMap<Cell, f64> {
        let (mut costs, mut open) = (BTreeMap::new(), BTreeSet::from([(0_u64, start)]));
        while let Some((bits, cell)) = open.pop_first() {
            if costs.contains_key(&cell) {
                continue;
            }
            costs.insert(cell, f64::from_bits(bits));
            for to in (0..9).map(|i| Cell::new(cell.x + i % 3 - 1, cell.y + i / 3 - 1)) {
                if !costs.contains_key(&to)
                    && let Some(step) = self.step_cost(grid, cell, to)
                {
                    open.insert(((f64::from_bits(bits) + step).to_bits(), to));
                }
            }
            for (id, link) in grid.links() {
                for (_, to) in link.ends() {
                    if let Some(cost) = self.link_cost(grid, id, cell, to) {
                        open.insert(((f64::from_bits(bits) + cost).to_bits(), to));
                    }
                }
            }
        }
        costs
    }

    #[track_caller]
    pub fn assert_walks(self, grid: &Grid, path: &Path, start: Cell, cost: f64) {
        let cost_of =
            |(index, step): (usize, &[Cell])| match path.links.iter().find(|it| it.0 == index) {
                Some(&(_, link)) => self.link_cost(grid, link, step[0], step[1]),
                None => self.step_cost(grid, step[0], step[1]),
            };
        let walked: Option<f64> = path.cells.windows(2).enumerate().map(cost_of).sum();
        assert_eq!(path.cells[0], start);
        let is_right = |found: f64| (found - cost).abs() < 1e-6;
        assert!(
            walked.is_some_and(is_right) && is_right(path.cost),
            "{self:?}: {path:?} is not {cost} on {}",
            picture(grid)
        );
    }

    pub fn any_start(self, random: &mut Random, grid: &Grid) -> Option<Cell> {
        (0..50).map(|_| any_cell(random, grid)).find(|&cell| self.fits(grid, cell))
    }

    /// Scattered walls, long walls that make rooms, and in one grid of three, dear floor.
    pub fn any_grid(self, random: &mut Random, max_side: i32) -> Grid {
        let [width, height] =
            [(); 2].map(|()| random.range(1..=max_side).max(random.range(1..=max_side)));
        let walls = random.range(0..=35) / (self.size * self.size);
        let mut grid = noise(random, width as u32, height as u32, walls);
        for _ in 0..random.range(0..=6) {
            let (from, x, y) = (any_cell(random, &grid), random.range(-1..=1), random.range(0..=1));
            for i in 0..random.range(1..=max_side) {
                _ = grid.set(Cell::new(from.x + x * i, from.y + y * i), Terrain::WALL);
            }
        }
        if random.range(0..=2) == 0 {
            for _ in 0..random.range(1..=width * height) {
                let dear = Terrain::costing(random.range(2..=9) as u8).unwrap();
                grid.set(any_cell(random, &grid), dear).unwrap();
            }
        }
        grid
    }
}

pub fn picture(grid: &Grid) -> String {
    let symbol = |&cell: &Cell| {
        grid.cost(cell).map_or('#', |cost| if cost == 1 { '.' } else { (b'0' + cost) as char })
    };
    let cells = cells(grid);
    cells
        .chunks(grid.width() as usize)
        .map(|row| row.iter().map(symbol).collect())
        .collect::<Vec<String>>()
        .join("/")
}
