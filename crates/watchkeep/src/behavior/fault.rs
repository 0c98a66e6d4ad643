//! What is wrong with a behaviour file, and where.

use std::ops::Range;

use crate::error::Error;

pub(super) struct Fault {
    offset: usize,
    message: String,
}

pub(super) fn fault<T>(span: Range<usize>, message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { offset: span.start, message: message.into() })
}

impl Fault {
    pub fn locate(self, text: &str) -> Error {
        let before = &text[..text.floor_char_boundary(self.offset)];
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        Error::Behavior { line, column, message: self.message }
    }
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        let message = (error.message().replace("expected i64", "expected a whole number"))
            .replace("expected f64", "expected a number");
        Self { offset: error.span().map_or(0, |span| span.start), message }
    }
}
