//! The text of a file, and the files that it refers to.

use serde::Deserialize;

use super::error::{ImportError, Outcome, refuse};
use crate::decode::decode_text;
use crate::diagnostic::Diagnostic;

const MAX_FILES: usize = 10_000;
const MAX_BYTES_IN_ALL: usize = 256 << 20;

pub(super) enum Document {
    Xml(String),
    Json(String),
}

impl Document {
    pub fn of(bytes: &[u8]) -> Outcome<Self> {
        let text = decode_text(bytes)?;
        match text.trim_start().chars().next() {
            Some('<') => Ok(Self::Xml(text)),
            Some('{' | '[') => Ok(Self::Json(text)),
            None => refuse("the file is empty"),
            _ if text.starts_with("version https://git-lfs") => {
                refuse("this only points to a file in Git LFS, which has not been pulled")
            }
            _ => refuse("this is neither XML nor JSON, so it is not from Tiled or LDtk"),
        }
    }
}

/// Whether the text opens as one of the editors' files does. A level's title may do so too.
pub(super) fn begins_as_xml_or_json(text: &str) -> bool {
    let start: String = text.chars().filter(|letter| !letter.is_whitespace()).take(9).collect();
    let openings = ["{\"", "<?xml", "<!--", "<!DOCTYPE", "<map", "<tileset", "<template"];
    openings.iter().any(|opening| start.starts_with(opening))
}

/// `part` is a slice of `text`, in which a fault is located.
pub(super) fn from_json<'a, T: Deserialize<'a>>(text: &str, part: &'a str) -> Outcome<T> {
    serde_json::from_str(part).map_err(|error| {
        let line_start: usize =
            part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let offset = part.as_ptr().addr() - text.as_ptr().addr()
            + line_start
            + error.column().saturating_sub(1);
        let cause = error.to_string();
        let cause = match cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause) {
            _ if error.is_eof() => "the file ends too soon",
            "recursion limit exceeded" => "it is nested more than 128 deep",
            cause => cause,
        };
        Diagnostic::at_offset(text, offset, cause).into()
    })
}

pub(super) type Resolver<'r> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'r;

pub(super) struct Files<'r> {
    resolve: &'r mut Resolver<'r>,
    count: usize,
    bytes: usize,
}

impl<'r> Files<'r> {
    pub fn new(resolve: &'r mut Resolver<'r>) -> Self {
        Self { resolve, count: 0, bytes: 0 }
    }

    /// `what` is such as `tileset`.
    pub fn open(&mut self, what: &str, path: &str) -> Outcome<Document> {
        let bytes = (self.resolve)(path).map_err(|cause| ImportError {
            unresolved: Some(path.into()),
            ..ImportError::new(format!("the {what} {path} cannot be read: {cause}"))
        })?;
        (self.count, self.bytes) = (self.count + 1, self.bytes + bytes.len());
        if self.count > MAX_FILES || self.bytes > MAX_BYTES_IN_ALL {
            return refuse("it refers to more than 10,000 files, or to more than 256 MiB");
        }
        Document::of(&bytes).map_err(|error| error.in_file(path))
    }
}

/// The path of what the file at `from` refers to. That of the main file is empty.
pub(super) fn path_of(reference: &str, from: &str) -> String {
    let reference = reference.replace('\\', "/");
    if reference.starts_with('/')
        || reference.split('/').next().is_some_and(|drive| drive.ends_with(':'))
    {
        return reference;
    }
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in reference.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != ".." && !last.is_empty()) => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// A file's name, without its folders and its ending.
pub(super) fn stem_of(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
