//! `watchkeep schema`.

use std::io::Write;
use std::process::ExitCode;

use watchkeep::Behavior;

use crate::failure::Failure;
use crate::output;

pub fn print() -> Result<ExitCode, Failure> {
    let mut out = output::stdout();
    writeln!(out, "{}", Behavior::json_schema())?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
