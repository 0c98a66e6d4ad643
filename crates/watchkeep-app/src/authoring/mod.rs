//! A behaviour file that is being edited, apart from any screen.
//!
//! The file's text is the only state. It is read into a [`Value`], which `inheritance` merges with
//! what `extends` brings. An edit changes a copy of that value. `inheritance` then works out what
//! the file itself must say, and `text` rewrites only the bytes that differ.

mod document;
mod file;
mod graph;
mod inheritance;
mod names;
mod offers;
mod schema;
pub mod states;
#[cfg(test)]
mod tests;
mod text;
mod value;
pub mod wording;

pub use document::{Document, Finding};
pub use file::{Conflict, OpenFile, is_a_behavior};
pub use graph::{Arrow, ArrowKind, Graph, Node, Owner};
pub use names::Names;
pub use offers::{Offer, initial, offers};
pub use schema::{Kind, Schema};
pub use value::{Path, Step, Table, Value};
