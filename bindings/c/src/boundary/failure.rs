//! Result codes, and the message of the last failure.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use watchkeep::Error;

use super::texts::c_string;

/// What became of a call. `wk_last_error` gives the cause of a failure. Later releases may add codes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WkResult {
    /// It succeeded. This is 0.
    Ok,
    /// A pointer that must be given is null.
    NullPointer,
    /// An id is null, or what it names was removed or destroyed.
    StaleId,
    /// A text is not UTF-8.
    BadUtf8,
    /// A list has more items than fit. Its count has been set, so call again with more room.
    ShortBuffer,
    /// A number, a position or a cell is outside its limits.
    OutOfRange,
    /// Some other argument makes no sense.
    InvalidArgument,
    /// The map has a wall there, or lacks the grid, floor or door that the call needs.
    Map,
    /// A behaviour has no such name, or needs a place that was not given.
    UnknownName,
    /// There would be more of something than the limit allows.
    TooMany,
    /// The task was answered or cancelled before, or has timed out.
    TaskEnded,
    /// A behaviour, a level, a save or a recording cannot be read.
    BadFile,
    /// A file or a settings struct is from a later release.
    TooNew,
    /// Watchkeep has a bug. From then on, the object can only be destroyed.
    Internal,
    /// The file of a streamed recording cannot be written.
    Io,
}

/// A code with its message.
#[derive(Debug)]
pub struct Failure(pub WkResult, pub String);

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self(WkResult::InvalidArgument, message.into())
    }

    pub fn bad_file(cause: impl ToString) -> Self {
        Self(WkResult::BadFile, cause.to_string())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::StaleId => WkResult::StaleId,
            Error::OutOfRange { .. } | Error::OutsideGrid { .. } => WkResult::OutOfRange,
            Error::InWall { .. }
            | Error::NoRoom { .. }
            | Error::NoGrid
            | Error::NoFloor { .. }
            | Error::NoDoor { .. } => WkResult::Map,
            Error::UnknownName { .. } | Error::MissingPlace { .. } => WkResult::UnknownName,
            Error::TooMany { .. }
            | Error::Full { .. }
            | Error::SquadFull { .. }
            | Error::FloorsTooLarge { .. }
            | Error::FileTooLarge { .. } => WkResult::TooMany,
            Error::TaskEnded => WkResult::TaskEnded,
            Error::Behavior { .. }
            | Error::WrongFile { .. }
            | Error::TruncatedFile
            | Error::DamagedFile { .. } => WkResult::BadFile,
            Error::Stream { .. } => WkResult::Io,
            Error::NewerFile { .. } => WkResult::TooNew,
            _ => WkResult::InvalidArgument,
        };
        Self(code, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of a call, and turns its failure or panic into a code.
pub fn run(body: impl FnOnce() -> Outcome) -> WkResult {
    let Failure(code, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return WkResult::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Failure(WkResult::Internal, format!("Watchkeep has a bug: {text}"))
        }
    };
    // A thread that is ending has no place for the message.
    _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    code
}

/// The cause of the last failure on this thread, in English, or "" if there was none. The text is
/// valid until the next failure on this thread. It may quote a file, so escape it for a terminal.
#[unsafe(no_mangle)]
pub extern "C" fn wk_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
