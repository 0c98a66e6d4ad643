//! One module for each command.

mod check;
mod compare;
mod completions;
mod diagram;
mod edit;
mod generate;
mod host;
mod import;
mod keep;
mod locations;
mod path;
mod play;
mod playtest;
mod replay;
mod report;
mod requirements;
mod resume;
mod run_crows;
mod run_sentry;
mod scen;
mod schema;
mod sight;
mod solve;
mod train;
mod trial;
mod why;

use std::process::ExitCode;

use crate::cli::{Command, RunCommand, SentryArgs, TrainCommand};
use crate::failure::Failure;

pub fn dispatch(command: Option<Command>) -> Result<ExitCode, Failure> {
    let sentry = |editor, turn| play::sentry(&SentryArgs { editor, turn, ..SentryArgs::default() });
    match command {
        None => play::menu(),
        Some(Command::Sentry(args)) => play::sentry(&args),
        Some(Command::Editor { turn }) => sentry(true, turn.is_some()),
        Some(Command::Turn { editor }) => sentry(editor.is_some(), true),
        Some(Command::Run(RunCommand::Sentry(args))) => run_sentry::run(&args),
        Some(Command::Run(RunCommand::Crows(args))) => run_crows::run(&args),
        Some(Command::Crows(args)) => play::crows(&args),
        Some(Command::Resume(args)) => resume::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Why(args)) => why::explain(&args),
        Some(Command::Compare(args)) => compare::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Report(args)) => report::run(&args),
        Some(Command::Playtest(args)) => playtest::run(&args),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Path(args)) => path::find(&args),
        Some(Command::Sight(args)) => sight::look(&args),
        Some(Command::Scen(args)) => scen::run(&args),
        Some(Command::Trial(args)) => trial::run(&args),
        Some(Command::Import(args)) => import::run(&args),
        Some(Command::Train(TrainCommand::Crows(args))) => train::crows(&args),
        Some(Command::Diagram(args)) => diagram::run(&args),
        Some(Command::Edit(args)) => edit::run(&args),
        Some(Command::Schema { .. }) => schema::print(),
        Some(Command::Completions { shell }) => completions::print(shell),
        Some(Command::Check(args)) => check::files(&args),
    }
}
