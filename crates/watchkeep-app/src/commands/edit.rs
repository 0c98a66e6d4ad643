//! `watchkeep edit`.

use std::path::Path;
use std::process::ExitCode;

use crate::authoring::OpenFile;
use crate::cli::EditArgs;
use crate::failure::Failure;
use crate::window::{self, Go};

pub fn run(args: &EditArgs) -> Result<ExitCode, Failure> {
    let file = args
        .behavior
        .as_deref()
        .map_or_else(|| Ok(OpenFile::empty(Path::new(""))), OpenFile::named)?;
    window::run(Go::EditBehavior(Box::new(file)), false).map_err(|no_window| {
        let advice =
            "a behaviour is plain text, and `watchkeep schema` teaches a text editor its keys";
        Failure::Message(format!("the behaviour editor needs a window, but {no_window}; {advice}"))
    })?;
    Ok(ExitCode::SUCCESS)
}
