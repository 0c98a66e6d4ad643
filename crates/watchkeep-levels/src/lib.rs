//! Stealth levels for Watchkeep: the plain-text file that holds one, an [`Importer`] for Tiled and
//! LDtk, and Moving AI's benchmarks.
//!
//! ```
//! use watchkeep::Cell;
//! use watchkeep_levels::LevelFile;
//!
//! let file = LevelFile::parse(b"First steps\n#######\n#P.~.G#\n#######\n")?;
//! assert_eq!(file.level().title(), "First steps");
//! assert_eq!(file.level().gem(), Some(Cell::new(5, 1)));
//! assert_eq!(file.check(), []);
//! # Ok::<(), watchkeep_levels::ParseError>(())
//! ```
//!
//! Everything here takes bytes and gives strings; reading and writing files is the host's job.
//! [`Level::furnish`] puts a level into a world. `docs/reference/levels.md` in the repository describes the text.

#![forbid(unsafe_code)]

mod decode;
mod diagnostic;
mod floor;
mod floor_mut;
mod floors;
mod furnish;
mod ground_floor;
mod import;
mod level;
mod links;
mod location;
mod moving_ai;
mod playable;
mod props;
mod reach;
mod text;
mod tile;
mod zone;

pub use decode::{MAX_FILE_BYTES, decode_text};
pub use diagnostic::{Diagnostic, ParseError, Severity};
pub use floor::LevelFloor;
pub use floor_mut::FloorMut;
pub use import::{
    ImportError, Imported, Importer, LeftOut, MapObject, ObjectShape, Placement, PropertyValue,
    Purpose, Rule, RuleCount, WorldLayout,
};
pub use level::{EditError, Level};
pub use links::LevelLink;
pub use location::Location;
pub use moving_ai::{Scenario, ScenarioRow};
pub use playable::Problem;
pub use props::{Orders, Prop, SentryKind, Settings, Stop};
pub use text::LevelFile;
pub use tile::{Marker, Tile};
pub use watchkeep;
pub use zone::Zone;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/reference/import.md")]
struct ImportExample;
