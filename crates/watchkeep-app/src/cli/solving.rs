//! The flags of the commands that use the solver.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use watchkeep_games::generator::{Difficulty, SIDES};
use watchkeep_games::solver::Question;

use super::values::{name_and_number, whole};
use super::{Common, ImportFlags};

#[derive(Args)]
pub struct Budget {
    /// Give up a question after storing so many states [default: 1,000,000 for solve, up to 50,000 for playtest, or else 300,000]
    #[arg(long, value_name = "N", value_parser = whole(0, usize::MAX), allow_negative_numbers = true)]
    pub max_states: Option<usize>,
    /// Give up before the search takes so many MiB
    #[arg(long, value_name = "MIB", default_value_t = Question::USUAL_MEBIBYTES, value_parser = whole(16_usize, 1 << 20), allow_negative_numbers = true)]
    pub max_memory: usize,
}

impl Budget {
    /// For commands that ask several questions of a level.
    pub const STATES_EACH: usize = 300_000;

    pub fn question(&self, usual_states: usize) -> Question {
        Question {
            max_states: self.max_states.unwrap_or(usual_states),
            max_bytes: self.max_memory.saturating_mul(1 << 20),
            ..Question::ANY_WIN
        }
    }
}

/// What drives the sentries, and what a game of the user's own would do for them.
#[derive(Args)]
pub struct HostFlags {
    /// What drives the sentries: a behaviour file or a stock name [default: the level's]
    #[arg(long, value_name = "NAME-OR-FILE")]
    pub behavior: Option<PathBuf>,
    /// The task of that name is done after so many seconds [default: at once]
    #[arg(long = "task", value_name = "NAME[=SECONDS]", value_parser = name_and_number(0.0, 3600.0))]
    pub tasks: Vec<(String, Option<f32>)>,
    /// The same, and the game is then lost
    #[arg(long = "fatal-task", value_name = "NAME[=SECONDS]", value_parser = name_and_number(0.0, 3600.0))]
    pub fatal_tasks: Vec<(String, Option<f32>)>,
    /// The game is lost when a sentry emits that event
    #[arg(long = "fatal-event", value_name = "NAME")]
    pub fatal_events: Vec<String>,
    /// The signal starts with that value [default: the file's], and the game never sets it again
    #[arg(long = "signal", value_name = "NAME[=VALUE]", value_parser = name_and_number(-1e6, 1e6))]
    pub signals: Vec<(String, Option<f32>)>,
}

#[derive(Args)]
pub struct SolveArgs {
    /// A level file or a built-in level
    pub level: PathBuf,
    /// No sentry may ever make sure of the player
    #[arg(long)]
    pub ghost: bool,
    /// Only wins within so many turns count
    #[arg(long, value_name = "N", value_parser = whole(0, u32::MAX), allow_negative_numbers = true)]
    pub max_turns: Option<u32>,
    #[command(flatten)]
    pub host: HostFlags,
    #[command(flatten)]
    pub budget: Budget,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub import: ImportFlags,
}

#[derive(Args)]
pub struct ReportArgs {
    /// A level file or a built-in level
    pub level: PathBuf,
    /// Also draw it, with the heat map and the best win
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    #[command(flatten)]
    pub host: HostFlags,
    #[command(flatten)]
    pub budget: Budget,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub import: ImportFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Requirement {
    /// There is a win
    Winnable,
    /// There is one in which no sentry makes sure of the player
    Ghost,
    /// Walking straight to the gem does not win
    NotTrivial,
    /// Removing any sentry changes one of those answers, or the par
    NoIdleGuards,
}

/// What `check` asserts of each level.
#[derive(Args)]
pub struct Requirements {
    /// What the solver must prove of each level
    #[arg(long, value_name = "WHAT,…", value_delimiter = ',')]
    pub require: Vec<Requirement>,
    /// No win may take fewer turns
    #[arg(long, value_name = "N", value_parser = whole(0, u32::MAX))]
    pub min_par: Option<u32>,
    /// Some win must take no more
    #[arg(long, value_name = "N", value_parser = whole(0, u32::MAX))]
    pub max_par: Option<u32>,
    /// A clumsy player must win so many games in a hundred
    #[arg(long, value_name = "PERCENT", value_parser = whole(0_u8, 100))]
    pub min_win_rate: Option<u8>,
}

#[derive(Args)]
pub struct GenerateArgs {
    /// In cells, from 9 to 99 each way
    #[arg(long, value_name = "WxH", default_value = "31x21", value_parser = parse_size)]
    pub size: [u32; 2],
    /// easy, medium or hard
    #[arg(long, default_value = "medium", value_parser = parse_difficulty)]
    pub difficulty: Difficulty,
    /// Write the level to this file, and not to the output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    let side = |text: &str| {
        whole(*SIDES.start(), *SIDES.end())(text)
            .map_err(|cause| format!("a size is such as 31x21, and for each side {cause}"))
    };
    Ok([side(width)?, side(height)?])
}

fn parse_difficulty(text: &str) -> Result<Difficulty, &'static str> {
    match &*text.to_lowercase() {
        "easy" => Ok(Difficulty::Easy),
        "medium" => Ok(Difficulty::Medium),
        "hard" => Ok(Difficulty::Hard),
        _ => Err("it is easy, medium or hard"),
    }
}
