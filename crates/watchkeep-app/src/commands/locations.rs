//! Checks a location that a flag names against the level.

use watchkeep_levels::{Level, LevelFloor, Location};

use crate::failure::Failure;

/// The floor of a location that a flag names, if the level has that floor and that cell.
pub(super) fn floor_for<'a>(
    flag: &'static str,
    at: Location,
    level: &'a Level,
) -> Result<&'a LevelFloor, Failure> {
    let Some(floor) = level.floors().get(at.floor) else {
        let (number, last) = (at.floor, level.floors().len() - 1);
        return Err(Failure::Message(format!(
            "{flag}: there is no floor {number}; the level's last is {last}"
        )));
    };
    let (width, height) = (floor.grid().width(), floor.grid().height());
    let outside = || {
        let size = format!("{width} × {height} cells, counted from 0");
        Failure::Message(format!("{flag}: {at} is outside the map, which is {size}"))
    };
    floor.grid().contains(at.cell).then_some(floor).ok_or_else(outside)
}
