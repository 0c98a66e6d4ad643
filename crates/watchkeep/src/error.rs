//! The one error type, and warnings about behaviour files.

use std::fmt;

use crate::floor_id::FloorId;
use crate::math::Cell;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A behaviour file is not valid.
    #[error("line {line}, column {column}: {message}{}", on_further_lines(others))]
    #[non_exhaustive]
    Behavior {
        /// The line of the error, from 1.
        line: usize,
        /// Its column, in characters from 1.
        column: usize,
        /// What is wrong. It may quote the file, so escape it before it reaches a terminal.
        message: String,
        /// The file's other errors, up to 99, in the order of their lines.
        others: Vec<Warning>,
    },
    /// A number is not finite or lies outside its limits.
    #[error("{what} is {}, but must be from {min} to {max}", as_given(*value))]
    #[non_exhaustive]
    OutOfRange {
        /// Which number.
        what: &'static str,
        /// What was given.
        value: f64,
        /// The least that is allowed.
        min: f64,
        /// The most that is allowed.
        max: f64,
    },
    /// A cell lies outside the grid.
    #[error("{cell} is outside the map, which is {width} × {height} cells, counted from 0")]
    #[non_exhaustive]
    OutsideGrid {
        /// The cell that was given.
        cell: Cell,
        /// The grid's width.
        width: u32,
        /// The grid's height.
        height: u32,
    },
    /// Something has to start on floor, but its cell is a wall.
    #[error("{cell} is a wall")]
    #[non_exhaustive]
    InWall {
        /// The cell that was given.
        cell: Cell,
    },
    /// A body has to start on floor, but some cell that it would cover is not.
    #[error("a body {size} cells wide does not fit with its top left at {cell}")]
    #[non_exhaustive]
    NoRoom {
        /// The cell that was given.
        cell: Cell,
        /// The body's size.
        size: u32,
    },
    /// The call needs a grid, and the world has none.
    #[error("this world has no grid")]
    NoGrid,
    /// The world has no such floor.
    #[error("there is no {floor}: the floors count from 0, and there are {floors}")]
    #[non_exhaustive]
    NoFloor {
        /// The floor that was given.
        floor: FloorId,
        /// How many there are.
        floors: u32,
    },

    /// The floors of a world are too large in all.
    #[error("all the floors together must fit in {side} × {side} cells, with 8 cells between them")]
    #[non_exhaustive]
    FloorsTooLarge {
        /// The side of the square that they must fit in.
        side: u32,
    },

    /// Both ends of a link are the same cell of the same floor.
    #[error("a link cannot lead from {cell} to itself")]
    #[non_exhaustive]
    LinkToItself {
        /// The cell that was given.
        cell: Cell,
    },

    /// There is no door on the cell.
    #[error("there is no door at {cell}")]
    #[non_exhaustive]
    NoDoor {
        /// The cell that was given.
        cell: Cell,
    },
    /// An agent's behaviour goes to a named place that its definition does not give.
    #[error("the behaviour needs a place called \"{place}\", and none was given")]
    #[non_exhaustive]
    MissingPlace {
        /// The name that the behaviour uses.
        place: String,
    },
    /// The behaviour has no signal, place, state or net of that name.
    #[error("the behaviour has no {kind} called \"{name}\"")]
    #[non_exhaustive]
    UnknownName {
        /// What was asked for.
        kind: &'static str,
        /// The name that was given.
        name: String,
    },
    /// A name or a kind is too long, or has a control character.
    #[error("the {what} {name:?} must have at most 64 characters, and no control characters")]
    #[non_exhaustive]
    InvalidName {
        /// What it names.
        what: &'static str,
        /// The start of the text that was given.
        name: String,
    },
    /// There would be more of something than the limit allows.
    #[error("there can be at most {limit} {what}")]
    #[non_exhaustive]
    TooMany {
        /// What there are too many of.
        what: &'static str,
        /// How many there can be.
        limit: usize,
    },
    /// An agent cannot follow itself.
    #[error("an agent cannot be its own leader")]
    OwnLeader,
    /// A target cannot hide in that spot.
    #[error("that spot is no hiding place")]
    NoHidingPlace,
    /// The task is not running.
    #[error("no running task has that id: it has ended, by an answer, a cancel or a time-out")]
    TaskEnded,
    /// A list has too few or too many numbers.
    #[error("{given} {what} were given, but there must be {needed}")]
    #[non_exhaustive]
    WrongCount {
        /// What they are.
        what: &'static str,
        /// How many were given.
        given: usize,
        /// How many there must be.
        needed: usize,
    },
    /// What the id names is not in this world, usually because it was removed.
    #[error("no agent or other thing has that id; it may have been removed")]
    StaleId,
    /// The world cannot hold another agent, target or lamp.
    #[error("a world holds at most {limit} agents, and as many targets and lamps")]
    #[non_exhaustive]
    Full {
        /// How many it holds.
        limit: usize,
    },
    /// The squad cannot take another member.
    #[error("a squad has at most {limit} members")]
    #[non_exhaustive]
    SquadFull {
        /// How many it holds.
        limit: usize,
    },
    /// The bytes are not the kind of file that was asked for.
    #[error("this is {}not {wanted}", found.map_or(String::new(), |found| format!("{found}, ")))]
    #[non_exhaustive]
    WrongFile {
        /// What was asked for.
        wanted: &'static str,
        /// What they are, if Watchkeep knows it.
        found: Option<&'static str>,
    },
    /// A save or a recording ends too soon.
    #[error("the file is cut short; it may not have been copied whole")]
    TruncatedFile,
    /// A save or a recording has been altered.
    #[error("the file is damaged: {part} is wrong")]
    #[non_exhaustive]
    DamagedFile {
        /// Where the damage showed.
        part: &'static str,
    },
    /// A save or a recording is from a later release.
    #[error("{}; use a newer one", why_newer(*version, *newest))]
    #[non_exhaustive]
    NewerFile {
        /// The file's version. If it equals `newest`, the file uses something that was added later.
        version: u32,
        /// The newest that this release reads.
        newest: u32,
    },
    /// The file of a [streamed recording](crate::World::stream_recording) cannot be written or read.
    #[error("the streamed recording failed: {cause}")]
    #[non_exhaustive]
    Stream {
        /// What the system said, or what else is wrong.
        cause: String,
    },
    /// A save or a recording would be, or is, past the limit.
    #[error("a save or a recording holds at most {} MiB", limit >> 20)]
    #[non_exhaustive]
    FileTooLarge {
        /// In bytes.
        limit: usize,
    },
}

impl Error {
    pub(crate) fn of_stream(cause: std::io::Error) -> Self {
        Self::Stream { cause: cause.to_string() }
    }
}

/// A place in a behaviour file, and what is wrong or probably a mistake there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Its line, from 1.
    pub line: usize,
    /// Its column, in characters from 1.
    pub column: usize,
    /// What is wrong, in words that may change. It may quote the file, so escape it before it
    /// reaches a terminal.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

fn on_further_lines(errors: &[Warning]) -> String {
    errors.iter().map(|error| format!("\n{error}")).collect()
}

fn why_newer(version: u32, newest: u32) -> String {
    match version > newest {
        true => format!("the file is version {version}, and this Watchkeep reads up to {newest}"),
        false => "the file uses something that this Watchkeep does not have yet".into(),
    }
}

/// Prints a widened `f32` with its own digits, and not those that widening adds.
fn as_given(value: f64) -> String {
    let narrow = value as f32;
    if f64::from(narrow) == value && value.fract() != 0.0 {
        narrow.to_string()
    } else {
        value.to_string()
    }
}

/// Returns the value if it is in `min..=max`. NaN never is.
#[inline]
pub(crate) fn within(what: &'static str, value: f64, min: f64, max: f64) -> Result<f64, Error> {
    if (min..=max).contains(&value) {
        Ok(value)
    } else {
        Err(Error::OutOfRange { what, value, min, max })
    }
}
