//! A `.scen` file: a line `version 1`, and then one query on each line. Version 0 gives no map
//! size, and may lack that first line.

use watchkeep::{Cell, Grid};

use super::{column_of, filled_lines};
use crate::decode::decode_text;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, PartialEq)]
enum Version {
    Zero,
    One,
}

impl Version {
    fn fields(self) -> &'static str {
        match self {
            Self::Zero => {
                "seven fields in version 0: bucket, map, start x, start y, goal x, goal y and length"
            }
            Self::One => {
                "nine fields: bucket, map, width, height, start x, start y, goal x, goal y and length"
            }
        }
    }
}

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
    map_size: Option<(i32, i32)>,
}

impl ScenarioRow {
    /// Whether a length is the published one to within 0.011. Some files give only two decimals.
    pub fn matches(&self, length: Option<f64>) -> bool {
        match (self.length, length) {
            (Some(published), Some(length)) => (published - length).abs() <= 0.011,
            (published, length) => published == length,
        }
    }

    /// Its start if that is a wall, or else its goal if that is a wall and yet has a path.
    fn blocked_end(&self, grid: &Grid) -> Option<(&'static str, Cell)> {
        let ends = [Some(("start", self.start)), self.length.map(|_| ("goal", self.goal))];
        ends.into_iter().flatten().find(|&(_, cell)| grid.contains(cell) && grid.is_wall(cell))
    }
}

impl Scenario {
    /// Reads a scenario file of version 0 or 1. Its fields may be parted by tabs or spaces.
    ///
    /// # Errors
    /// The first fault in the file.
    pub fn parse(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = decode_text(bytes)?;
        let mut lines = filled_lines(&text).peekable();
        let (header, number) = lines.peek().copied().unwrap_or(("", 1));
        let words: Vec<_> = header.split_whitespace().take(3).collect();
        let has_header = words.first().is_some_and(|key| key.eq_ignore_ascii_case("version"));
        let version = match words[..] {
            [_, "1" | "1.0"] if has_header => Version::One,
            [_, "0" | "0.0"] if has_header => Version::Zero,
            _ if !has_header && read_row(header, number, Version::Zero).is_ok() => Version::Zero,
            _ => {
                let cause = "a Moving AI scenario begins with the line \"version 1\", or is of version 0 and has seven fields in each row";
                return Err(Diagnostic::error(number, 1, cause));
            }
        };
        let mut scenario = Self { map_name: String::new(), rows: Vec::new() };
        for (line, number) in lines.skip(has_header.into()) {
            let (map_path, row) = read_row(line, number, version)?;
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

    /// A copy without the rows that start on a wall, or that give a length to one. Some published
    /// scenarios have paths over water or among trees, which are walls here.
    #[must_use]
    pub fn without_blocked_rows(&self, grid: &Grid) -> Self {
        let rows = self.rows.iter().filter(|row| row.blocked_end(grid).is_none());
        Self { map_name: self.map_name.clone(), rows: rows.copied().collect() }
    }

    /// Tests that the scenario could have been made for this grid.
    ///
    /// # Errors
    /// The first row that gives another size, or an end that is not on floor.
    pub fn check(&self, grid: &Grid) -> Result<(), Diagnostic> {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        for row @ &ScenarioRow { line, start, goal, map_size, .. } in &self.rows {
            let outside =
                [("start", start), ("goal", goal)].into_iter().find(|it| !grid.contains(it.1));
            let cause = match (map_size, outside) {
                (Some((w, h)), _) if (w, h) != (width, height) => Some(format!(
                    "this row is for a map of {w} × {h} cells, not {width} × {height}"
                )),
                (_, Some((end, cell))) => Some(format!("the {end} {cell} is outside the map")),
                _ => row.blocked_end(grid).map(|(end, cell)| format!("the {end} {cell} is a wall")),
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
fn read_row(
    line: &str,
    number: usize,
    version: Version,
) -> Result<(&str, ScenarioRow), Diagnostic> {
    let miscounted = || Diagnostic::error(number, 1, format!("a row has {}", version.fields()));
    let (mut fields, mut rest) = ([""; 7], line.trim());
    let first = if version == Version::Zero { 2 } else { 0 };
    for field in fields[first..].iter_mut().rev() {
        let (before, last) = rest.rsplit_once(char::is_whitespace).ok_or_else(miscounted)?;
        (*field, rest) = (last, before.trim_end());
    }
    let (_bucket, map_path) = rest.split_once(char::is_whitespace).ok_or_else(miscounted)?;

    if map_path.split_whitespace().skip(1).last().is_some_and(|word| word.parse::<f64>().is_ok()) {
        return Err(miscounted());
    }

    let fault = |field, cause: &str| Diagnostic::error(number, column_of(line, field), cause);
    let whole = |index: usize| {
        let cause = || format!("this must be a whole number; a row has {}", version.fields());
        fields[index].parse::<i32>().map_err(|_| fault(fields[index], &cause()))
    };
    let map_size = if version == Version::One { Some((whole(0)?, whole(1)?)) } else { None };
    let (start, goal) = (Cell::new(whole(2)?, whole(3)?), Cell::new(whole(4)?, whole(5)?));
    let length = fields[6].parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length));
    let length = length
        .ok_or_else(|| fault(fields[6], "the length must be a number from 0 up, such as 3.41"))?;
    let length = (length > 0.0 || start == goal).then_some(length);
    Ok((map_path.trim_start(), ScenarioRow { line: number, start, goal, length, map_size }))
}
