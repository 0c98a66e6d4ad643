//! The `watchkeep` program.

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a page has no commands")
)]

mod authoring;
mod background;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod commands;
mod destination;
mod failure;
mod files;
mod hint;
#[cfg(not(target_family = "wasm"))]
mod interrupt;
mod output;
mod progress;
mod quick_save;
mod recording;
mod session;
mod sound;
mod source;
#[cfg(not(target_family = "wasm"))]
mod terminal;
mod verdicts;
mod window;
mod words;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    commands::dispatch(cli::parse().command).unwrap_or_else(failure::Failure::report)
}

/// The page calls `browser::play`, and its workers call `search`.
#[cfg(target_family = "wasm")]
fn main() {}
