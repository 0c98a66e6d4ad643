//! The `watchkeep` program.

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a page has no commands")
)]

mod authoring;
mod background;
mod behavior_file;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod commands;
mod failure;
mod files;
mod follow;
mod hint;
mod import;
mod inspection;
#[cfg(not(target_family = "wasm"))]
mod interrupt;
mod load;
mod output;
mod profile;
mod progress;
mod saves;
mod session;
mod sound;
#[cfg(not(target_family = "wasm"))]
mod terminal;
mod verdicts;
mod watch;
mod why_not;
mod window;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    commands::dispatch(cli::parse().command).unwrap_or_else(failure::Failure::report)
}

/// The page calls `browser::play`, and its workers call `search`.
#[cfg(target_family = "wasm")]
fn main() {}
