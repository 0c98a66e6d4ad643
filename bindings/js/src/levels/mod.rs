//! What only the module of `watchkeep/levels` has.

mod import;
mod level;
mod placement;

use crate::input::from_js;
use crate::output::Bytes;

/// A file, given as a string or as bytes.
struct File(Vec<u8>);

from_js! {
    File as input => match input.value.as_string() {
        Some(text) => Ok(File(text.into_bytes())),
        None => match input.read() {
            Ok(Bytes(bytes)) => Ok(File(bytes)),
            Err(_) => Err(input.expected("a string or a Uint8Array")),
        },
    };
}
