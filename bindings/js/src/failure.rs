//! Errors, as JavaScript receives them.

use std::fmt::Display;

use wasm_bindgen::JsValue;
use watchkeep::Error;

use crate::bridge;
use crate::output::{IntoJs, camel_case, list, object};

/// What a call throws: a `WatchkeepError`, or whatever the caller's own code threw.
pub struct Failure(JsValue);

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    /// The properties of `details` are copied to the error.
    pub fn new(code: &str, message: impl Display, details: JsValue) -> Self {
        Self(bridge::error(code, &message.to_string(), &details))
    }

    pub fn invalid_argument(message: impl Display) -> Self {
        Self::new("invalidArgument", message, JsValue::UNDEFINED)
    }
}

impl From<JsValue> for Failure {
    fn from(thrown: JsValue) -> Self {
        Self(thrown)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let details = match &error {
            Error::Behavior { line, column, message, others, .. } => {
                let others = others.iter().map(|it| diagnostic(it.line, it.column, &it.message));
                let all = [diagnostic(*line, *column, message)].into_iter().chain(others);
                object! { diagnostics: list(all) }
            }
            _ => JsValue::UNDEFINED,
        };
        Self::new(&camel_case(variant_name(&error)), error, details)
    }
}

pub fn diagnostic(line: usize, column: usize, message: &str) -> JsValue {
    object! { line: line, column: column, message: message }
}

/// `ErrorCode` in `lib/error.ts` lists the same names.
fn variant_name(error: &Error) -> &'static str {
    macro_rules! name_among {
        ($($variant:ident)*) => {
            match error {
                $(Error::$variant { .. } => stringify!($variant),)*
                _ => "Other",
            }
        };
    }
    name_among! {
        Behavior DamagedFile FileTooLarge FloorsTooLarge Full InWall InvalidName LinkToItself
        MissingPlace NewerFile NoDoor NoFloor NoGrid NoHidingPlace NoRoom OutOfRange OutsideGrid
        OwnLeader SquadFull StaleId Stream TaskEnded TooMany TruncatedFile UnknownName WrongCount
        WrongFile
    }
}

/// What an exported call may evaluate to: a value, or a result that holds one.
pub trait Reply {
    fn reply(self) -> Result<JsValue>;
}

impl<T: IntoJs> Reply for T {
    fn reply(self) -> Result<JsValue> {
        Ok(self.into_js())
    }
}

impl<T: IntoJs, E: Into<Failure>> Reply for std::result::Result<T, E> {
    fn reply(self) -> Result<JsValue> {
        self.map(T::into_js).map_err(E::into)
    }
}
