//! Writes the files that a user asks for, without losing other work.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::failure::Failure;
use crate::files::{self, IN_BROWSER, not_saved, short_name};
use crate::source::import;

pub const RECORDING_EXTENSION: &str = "wkrec";

/// Catches the usual slips before any time is spent on what is to go there.
pub fn require_a_place_for(path: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    let cause = match path.parent() {
        _ if path.is_dir() => "it is a folder",
        _ if inputs.iter().any(|input| input.exists() && files::is_same(input, path)) => {
            "it is the file that is being read"
        }
        Some(folder) if folder != Path::new("") && !folder.is_dir() => "there is no such folder",
        _ => return Ok(()),
    };
    Err(Failure::Message(format!("{}: cannot write it: {cause}", path.display())))
}

pub fn require_a_place_for_a_level(path: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    require_a_place_for(path, inputs)?;
    if import::is_anothers(path) {
        return Err(Failure::Message(format!(
            "{}: cannot write it: it belongs to another program",
            path.display()
        )));
    }
    Ok(())
}

pub fn write(path: &Path, bytes: Result<Vec<u8>, impl Display>) -> Result<(), Failure> {
    put(path, bytes, files::write)
}

/// In a browser it is downloaded.
pub fn hand_over(path: &Path, bytes: Result<Vec<u8>, impl Display>) -> Result<(), Failure> {
    put(path, bytes, files::hand_over)
}

fn put(
    path: &Path,
    bytes: Result<Vec<u8>, impl Display>,
    write: fn(&Path, &[u8]) -> io::Result<()>,
) -> Result<(), Failure> {
    let failure = |cause: &dyn Display| {
        Failure::Message(format!("{}: cannot write it: {cause}", path.display()))
    };
    write(path, &bytes.map_err(|cause| failure(&cause))?).map_err(|cause| failure(&cause))
}

/// Copies the file aside, unless it holds the bytes that an editor last read or wrote. Gives words to add to
/// the news that it was saved over.
pub fn back_up_other_work(path: &Path, known: Option<&[u8]>) -> Result<String, String> {
    // Another program's file is never saved over.
    if !holds_other_work(path, known) || import::is_anothers(path) {
        return Ok(String::new());
    }
    let copy = files::back_up(path).map_err(|error| not_saved(path, &error))?;
    Ok(format!(" What it held before is in {}.", short_name(&copy)))
}

pub fn holds_other_work(path: &Path, known: Option<&[u8]>) -> bool {
    files::is_file(path) && files::read(path).ok().as_deref() != known
}

/// Saves an editor's document. An error means that nothing was saved. A browser both downloads the file and
/// stores it, and the inner result is a warning if it could only do the first.
pub fn save_document(path: &Path, bytes: &[u8]) -> Result<Result<String, String>, String> {
    let name = short_name(path);
    if import::is_anothers(path) {
        return Err(format!("Not saved: {name} belongs to another program. Choose another name."));
    }
    files::hand_over(path, bytes).map_err(|error| not_saved(path, &error))?;
    Ok(match IN_BROWSER.then(|| files::write(path, bytes)) {
        None => Ok(format!("Saved to {name}.")),
        Some(Ok(())) => Ok(format!("Saved to {name} in this browser, and downloaded.")),
        Some(Err(error)) => Err(format!("Downloaded {name}, but could not keep it here: {error}.")),
    })
}
