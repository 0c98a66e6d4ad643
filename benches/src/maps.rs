//! The Moving AI maps that the path and sight suites run on.

use std::error::Error;
use std::fs;
use std::path::Path;

use watchkeep::{Cell, DistanceField, Grid, Mover, Random};
use watchkeep_levels::{LevelFile, Scenario, ScenarioRow};

pub const STANDARD: [&str; 8] = [
    "brc202d",
    "AR0011SR",
    "Aftershock",
    "Berlin_0_512",
    "16room_000",
    "maze512-8-0",
    "random512-10-0",
    "ht_chantry",
];

const QUERIES: usize = 200;

pub struct Map {
    pub name: String,
    pub grid: Grid,
    /// Spread evenly over the scenario.
    pub queries: Vec<ScenarioRow>,
}

impl Map {
    /// A cell of the part that is played on.
    pub fn heart(&self) -> Cell {
        let middle = Cell::new(self.grid.width() as i32 / 2, self.grid.height() as i32 / 2);
        self.queries.first().map_or(middle, |query| query.start)
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let (width, height) = (self.grid.width() as i32, self.grid.height() as i32);
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }
}

/// Reads `NAME.map` and `NAME.map.scen` for each name.
pub fn load(folder: &Path, names: &[String]) -> Result<Vec<Map>, String> {
    let load = |name: &String| {
        read(folder, name).map_err(|error| format!("{name} in {}: {error}", folder.display()))
    };
    names.iter().map(load).collect()
}

pub fn read_grid(path: &Path) -> Result<Grid, Box<dyn Error>> {
    let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(LevelFile::parse(&bytes)?.level().grid().clone())
}

fn read(folder: &Path, name: &str) -> Result<Map, Box<dyn Error>> {
    let grid = read_grid(&folder.join(format!("{name}.map")))?;
    let scenario = Scenario::parse(&fs::read(folder.join(format!("{name}.map.scen")))?)?;
    scenario.check(&grid)?;
    let rows = scenario.rows();
    let queries =
        (0..QUERIES).filter_map(|i| rows.get(i * rows.len() / QUERIES)).copied().collect();
    Ok(Map { name: name.into(), grid, queries })
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

pub fn random_floor(grid: &Grid, random: &mut Random) -> Cell {
    loop {
        let [x, y] = [grid.width(), grid.height()].map(|size| random.range(0..=size as i32 - 1));
        if !grid.is_wall(Cell::new(x, y)) {
            return Cell::new(x, y);
        }
    }
}

/// The cells within that distance along paths, each with its distance, the nearest first.
pub fn cells_by_distance(
    grid: &Grid,
    from: Cell,
    range: f32,
) -> Result<Vec<(Cell, f64)>, watchkeep::Error> {
    let (mut field, reach) = (DistanceField::new(Mover::EIGHT_WAY), range as i32);
    field.toward(grid, &[from], range)?;
    let square = (-reach..=reach)
        .flat_map(|y| (-reach..=reach).map(move |x| Cell::new(from.x + x, from.y + y)));
    let mut cells = Vec::from_iter(square.filter_map(|cell| Some((cell, field.distance(cell)?))));
    cells.sort_by(|a, b| a.1.total_cmp(&b.1));
    Ok(cells)
}
