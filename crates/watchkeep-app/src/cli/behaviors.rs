//! The flags of the commands that edit, draw and train behaviours.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use watchkeep_games::training::USUAL_GENERATIONS;

use super::Common;
use super::values::whole;

#[derive(Args)]
pub struct EditArgs {
    /// A behaviour file, which need not exist yet, or a built-in behaviour to copy, such as `guard` [default: a new one]
    #[arg(value_name = "NAME-OR-FILE")]
    pub behavior: Option<PathBuf>,
}

#[derive(Args)]
pub struct DiagramArgs {
    /// A behaviour file, or `sentry`, `guard`, `watchman`, `soldier`, `civilian`, `companion`, `dog`, `hound`, `camera`, `crow`, `stunt`, `flock` or `trained`
    #[arg(value_name = "NAME-OR-FILE")]
    pub behavior: PathBuf,
    /// The diagram's language
    #[arg(long, value_enum, default_value_t = DiagramFormat::Graphviz)]
    pub format: DiagramFormat,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DiagramFormat {
    #[value(alias = "dot")]
    Graphviz,
    Mermaid,
}

#[derive(Subcommand)]
pub enum TrainCommand {
    /// Evolve a crow that stays alive against four gunners; Ctrl-C keeps the best so far
    Crows(TrainArgs),
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct TrainArgs {
    /// The behaviour file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// How many generations, up to 100,000
    #[arg(long, value_name = "N", default_value_t = USUAL_GENERATIONS, value_parser = whole(1_u32, 100_000))]
    pub generations: u32,
    /// How many threads, up to 1,024; the file is the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = whole(1_u32, 1024))]
    pub threads: Option<u32>,
    #[command(flatten)]
    pub common: Common,
}
