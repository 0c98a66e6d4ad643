//! Edits of behaviour files, with no window.

mod files;
mod random_edits;
mod schema;
mod spellings;

use std::fs;
use std::path::{Path, PathBuf};

use super::Document;

fn document(text: &str) -> Document {
    Document::new(text.into(), PathBuf::new(), Vec::new())
}

/// Every behaviour file of the library, the games, the golden scenes and the example.
fn shipped() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders =
        ["crates/watchkeep", "crates/watchkeep-games", "crates/watchkeep-golden", "examples/heist"];
    let entries =
        folders.iter().flat_map(|it| fs::read_dir(root.join(it).join("behaviors")).unwrap());
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    assert!(paths.len() > 20);
    paths
}
