//! What the fuzz targets share. `.ci/fuzz` builds, seeds and runs them.
//!
//! A target may refuse its input with any error. A panic, an overflow, a hang or too much memory is a
//! finding. Whatever loads is also used, since a reader's checks exist for the code that comes after it.

pub mod envelope;
pub mod import;
pub mod mutate;
pub mod play;
pub mod yard;

mod cbor;

/// Parts a text input into the main file and those that it refers to. Each of them has its path on
/// its first line.
pub const FILE_SEPARATOR: u8 = 0x1c;

/// The main file of an input, and a function that finds the others by their paths.
pub fn files<'a>(input: &'a [u8]) -> (&'a [u8], impl Fn(&str) -> Result<Vec<u8>, String> + Copy) {
    let parts = move || input.split(|&byte| byte == FILE_SEPARATOR);
    let find = move |path: &str| {
        let text_of = |part: &'a [u8]| part.strip_prefix(path.as_bytes())?.strip_prefix(b"\n");
        parts().skip(1).find_map(text_of).map(Vec::from).ok_or_else(|| "no such file".into())
    };
    (parts().next().unwrap_or_default(), find)
}
