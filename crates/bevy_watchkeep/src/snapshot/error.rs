//! Why a snapshot cannot be taken, saved, loaded or restored.

use std::fmt;

use watchkeep::Error;

/// Why a call of [`Snapshot`](crate::Snapshot) was refused. Each `cause` is for people to read, and
/// its words may change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The map is not built yet. Wait for [`MapBuilt`](crate::MapBuilt).
    MapNotBuilt,
    /// The snapshot was taken with another [`Map`](crate::Map) or another fixed timestep.
    #[non_exhaustive]
    OtherMap {
        /// What differs, with both values.
        cause: String,
    },
    /// The bytes are not a save that the plugin wrote.
    WrongFile,
    /// The save has been altered or cut short.
    #[non_exhaustive]
    DamagedFile {
        /// Where the damage showed.
        cause: String,
    },
    /// The save is from a later release of the plugin or of the library.
    #[non_exhaustive]
    NewerFile {
        /// What this release cannot read.
        cause: String,
    },
    /// Any other error of the library, such as [`Error::FileTooLarge`].
    Library(Error),
}

impl SnapshotError {
    pub(super) fn of_library(error: Error) -> Self {
        match error {
            Error::WrongFile { .. } => Self::WrongFile,
            Error::DamagedFile { .. } | Error::TruncatedFile => {
                Self::DamagedFile { cause: error.to_string() }
            }
            Error::NewerFile { .. } => Self::NewerFile { cause: error.to_string() },
            other => Self::Library(other),
        }
    }

    pub(super) fn damaged(part: &str) -> Self {
        Self::DamagedFile { cause: format!("the file is damaged: {part} is wrong") }
    }
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MapNotBuilt => f.write_str("the map is not built yet"),
            Self::WrongFile => f.write_str("this is not a save from the Bevy plugin"),
            Self::OtherMap { cause } | Self::DamagedFile { cause } | Self::NewerFile { cause } => {
                f.write_str(cause)
            }
            Self::Library(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for SnapshotError {}
