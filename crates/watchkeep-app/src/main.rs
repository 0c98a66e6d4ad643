//! The `watchkeep` program.

mod background;
mod cli;
mod commands;
mod failure;
mod files;
mod hint;
mod import;
mod inspection;
mod interrupt;
mod load;
mod output;
mod progress;
mod saves;
mod session;
mod sound;
mod terminal;
mod verdicts;
mod watch;
mod window;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::dispatch(cli::parse().command).unwrap_or_else(failure::Failure::report)
}
