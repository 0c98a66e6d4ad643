//! The `watchkeep` program.

mod cli;
mod commands;
mod failure;
mod files;
mod import;
mod inspection;
mod load;
mod output;
mod saves;
mod session;
mod sound;
mod terminal;
mod watch;
mod window;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::dispatch(cli::parse().command).unwrap_or_else(failure::Failure::report)
}
