//! `watchkeep completions`.

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::failure::Failure;
use crate::output;

pub fn print(shell: Shell) -> Result<ExitCode, Failure> {
    // Into memory, since the generator panics if it cannot write.
    let (mut script, mut out) = (Vec::new(), output::stdout());
    clap_complete::generate(shell, &mut Cli::command(), "watchkeep", &mut script);
    out.write_all(&script).and_then(|()| out.flush())?;
    Ok(ExitCode::SUCCESS)
}
