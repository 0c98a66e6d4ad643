//! The user's files: on the disk, or in a browser's storage.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod disk;

use std::io;
use std::path::{Path, PathBuf};

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use disk::*;

/// Whether the program runs as a page, which has no folders and no shell.
pub const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// What saves and recordings begin with.
pub const BINARY_MARK: &[u8] = b"WKEEP";

/// Copies a file to `NAME.bak`, or to `NAME.2.bak` and so on if that is taken.
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let mut aside = path.with_added_extension("bak");
    let mut number = 1;
    while is_taken(&aside) {
        number += 1;
        aside = path.with_added_extension(format!("{number}.bak"));
    }
    copy(path, &aside).map(|()| aside)
}

/// The path if no file has it, or else the first of `NAME-2.txt`, `NAME-3.txt` and so on that is free.
pub fn unused_name(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = numbered.map_or(&*stem, |(stem, _)| stem);
    let (mut unused, mut number) = (path.to_owned(), 1);
    while is_taken(&unused) {
        number += 1;
        unused = path.with_file_name(format!("{stem}-{number}"));
        unused.add_extension(path.extension().unwrap_or_default());
    }
    unused
}

/// The last part of a path, to show to the user.
pub fn short_name(path: &Path) -> String {
    crate::output::printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// What to tell the user when a write has failed.
pub fn not_saved(path: &Path, error: &io::Error) -> String {
    match path.parent().filter(|folder| !IN_BROWSER && !folder.exists()) {
        Some(folder) => format!("Not saved: there is no folder {}.", folder.display()),
        None => format!("Not saved to {}: {error}.", short_name(path)),
    }
}
