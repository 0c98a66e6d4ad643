//! A `.scen` file: a line `version 1`, and then one query on each line.

use watchkeep::{Cell, Grid};

use super::{column_of, filled_lines};
use crate::decode::decode_text;
use crate::diagnostic::Diagnostic;

const FIELDS: &str = "bucket, map, width, height, start x, start y, goal x, goal y and length";

/// Path queries for one map, each with the length of its shortest eight-way path.
///
/// ```
/// use watchkeep::{Grid, Mover, Pathfinder};
/// use watchkeep_levels::Scenario;
///
/// let scenario = Scenario::parse(b"version 1\n0 yard.map 4 4 0 0 3 1 3.41421\n")?;
/// let grid = Grid::new(4, 4)?;
/// scenario.check(&grid)?;
///
/// let mut finder = Pathfinder::new(grid, Mover::EIGHT_WAY);
/// for row in scenario.rows() {
///     assert!(row.matches(finder.find(row.start, row.goal)?.path().map(|path| path.cost)));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    map_name: String,
    rows: Vec<ScenarioRow>,
}

/// One query of a [`Scenario`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenarioRow {
    /// Its line in the file, from 1.
    pub line: usize,
    /// Where the path begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The published length, or `None` if there is no path, which files write as 0.
    pub length: Option<f64>,
    map_size: (i32, i32),
}

impl ScenarioRow {
    /// Whether a length is the published one to within 0.011. Some files give only two decimals.
    pub fn matches(&self, length: Option<f64>) -> bool {
        match (self.length, length) {
            (Some(published), Some(length)) => (published - length).abs() <= 0.011,
            (published, length) => published == length,
        }
    }
}

impl Scenario {
    /// Reads a scenario file. Its fields may be parted by tabs or spaces.
    ///
    /// # Errors
    /// The first fault in the file.
    pub fn parse(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = decode_text(bytes)?;
        let mut lines = filled_lines(&text);
        let (header, number) = lines.next().unwrap_or(("", 1));
        let words: Vec<_> = header.split_whitespace().take(3).collect();
        if !matches!(words[..], [key, "1" | "1.0"] if key.eq_ignore_ascii_case("version")) {
            let cause = "a Moving AI scenario begins with the line \"version 1\"";
            return Err(Diagnostic::error(number, 1, cause));
        }
        let mut scenario = Self { map_name: String::new(), rows: Vec::new() };
        for (line, number) in lines {
            let (map_path, row) = read_row(line, number)?;
            if scenario.rows.is_empty() {
                scenario.map_name = map_path.rsplit(['/', '\\']).next().unwrap_or_default().into();
            }
            scenario.rows.push(row);
        }
        Ok(scenario)
    }

    /// The name of the map's file as the first row gives it, without its folders.
    pub fn map_name(&self) -> &str {
        &self.map_name
    }

    /// The queries, in the file's order.
    pub fn rows(&self) -> &[ScenarioRow] {
        &self.rows
    }

    /// Tests that the scenario could have been made for this grid.
    ///
    /// # Errors
    /// The first row that gives another size, or an end that is not on floor.
    pub fn check(&self, grid: &Grid) -> Result<(), Diagnostic> {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        for &ScenarioRow { line, start, goal, length, map_size } in &self.rows {
            let fault = |(end, cell)| match cell {
                cell if !grid.contains(cell) => {
                    Some(format!("the {end} {cell} is outside the map"))
                }
                cell if grid.is_wall(cell) && (end == "start" || length.is_some()) => {
                    Some(format!("the {end} {cell} is a wall"))
                }
                _ => None,
            };
            let cause = match map_size {
                (w, h) if (w, h) != (width, height) => Some(format!(
                    "this row is for a map of {w} × {h} cells, not {width} × {height}"
                )),
                _ => [("start", start), ("goal", goal)].into_iter().find_map(fault),
            };
            if let Some(cause) = cause {
                let advice = format!("is the scenario for another map? It names {}", self.map_name);
                return Err(Diagnostic::error(line, 1, format!("{cause}; {advice}")));
            }
        }
        Ok(())
    }
}

/// Gives the map's path too, which may hold spaces.
fn read_row(line: &str, number: usize) -> Result<(&str, ScenarioRow), Diagnostic> {
    let miscounted = || Diagnostic::error(number, 1, format!("a row has nine fields: {FIELDS}"));
    let (mut fields, mut rest) = ([""; 7], line.trim());
    for field in fields.iter_mut().rev() {
        let (before, last) = rest.rsplit_once(char::is_whitespace).ok_or_else(miscounted)?;
        (*field, rest) = (last, before.trim_end());
    }
    let (_bucket, map_path) = rest.split_once(char::is_whitespace).ok_or_else(miscounted)?;

    if map_path.split_whitespace().skip(1).last().is_some_and(|word| word.parse::<f64>().is_ok()) {
        return Err(miscounted());
    }

    let fault = |field, cause: &str| Diagnostic::error(number, column_of(line, field), cause);
    let whole = |index: usize| {
        let cause = || format!("this must be a whole number; a row gives {FIELDS}");
        fields[index].parse::<i32>().map_err(|_| fault(fields[index], &cause()))
    };
    let map_size = (whole(0)?, whole(1)?);
    let (start, goal) = (Cell::new(whole(2)?, whole(3)?), Cell::new(whole(4)?, whole(5)?));
    let length = fields[6].parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length));
    let length = length
        .ok_or_else(|| fault(fields[6], "the length must be a number from 0 up, such as 3.41"))?;
    let length = (length > 0.0 || start == goal).then_some(length);
    Ok((map_path.trim_start(), ScenarioRow { line: number, start, goal, length, map_size }))
}
