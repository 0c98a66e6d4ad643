//! The flags for saves and recordings.

use std::path::PathBuf;

use clap::Args;

use super::values::whole;
use super::{Common, Flight, MAX_TICKS};

/// The files that a run leaves.
#[derive(Args)]
pub struct Keep {
    /// Also write a recording, for `replay` and `why`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Also write the final state, for `resume`
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "With neither --moves nor --ticks, you play on yourself.\nTicks go on counting from the save, in --keys and --every too."
)]
pub struct ResumeArgs {
    /// A save, from `run --save` or from F5 in a game
    pub file: PathBuf,
    /// For the stealth game: the moves to play, as for `run sentry`
    #[arg(long, conflicts_with = "ticks")]
    pub moves: Option<String>,
    /// For the crows game: how many more ticks to run
    #[arg(long, value_name = "N", value_parser = whole(0, MAX_TICKS))]
    pub ticks: Option<u64>,
    /// Play one turn for each key, not in real time
    #[arg(long, conflicts_with_all = ["moves", "ticks"])]
    pub turn: bool,
    #[command(flatten)]
    pub flight: Flight,
    #[command(flatten)]
    pub keep: Keep,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct ReplayArgs {
    /// A recording, made by any game that uses Watchkeep
    pub file: PathBuf,
    /// Play it without a window, and exit 1 if it goes otherwise than it did
    #[arg(long)]
    pub verify: bool,
    /// Show a running game, which is still writing the file
    #[arg(long, conflicts_with_all = ["verify", "gif", "json"])]
    pub follow: bool,
    /// The behaviour file that E opens in the debugger [default: a copy of the selected agent's]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["verify", "gif", "json"])]
    pub behavior: Option<PathBuf>,
    /// Draw it into an animated GIF, without a window
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// The tick to begin at, in the debugger or the GIF
    #[arg(long, value_name = "T", value_parser = whole(0, u64::MAX))]
    pub from: Option<u64>,
    /// The GIF's last tick
    #[arg(long, value_name = "T", value_parser = whole(0, u64::MAX), requires = "gif")]
    pub to: Option<u64>,
    /// The GIF's width in pixels, from 160 to 1920
    #[arg(long, value_name = "W", default_value_t = 800, value_parser = whole(160_u16, 1920), requires = "gif")]
    pub width: u16,
    /// The agent to select, or whose reasons to write under the GIF: its name, or its number from 0
    #[arg(long, value_name = "N")]
    pub agent: Option<String>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct WhyArgs {
    /// A recording
    pub file: PathBuf,
    /// The turn or tick, counted from 1
    #[arg(long, value_name = "T", value_parser = whole(0, u64::MAX))]
    pub tick: u64,
    /// The agent's name, or its number from 0; sentries are in reading order of their posts
    #[arg(long, value_name = "N")]
    pub agent: String,
    /// Also say why it is not in this state
    #[arg(long, value_name = "STATE")]
    pub not: Option<String>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(after_help = "It exits 1 if a decision differs in any recording.")]
pub struct CompareArgs {
    /// Recordings, made by any game that uses Watchkeep
    #[arg(required = true, value_name = "RECORDING")]
    pub files: Vec<PathBuf>,
    /// The edited behaviour
    #[arg(long, value_name = "FILE")]
    pub behavior: PathBuf,
    /// The behaviour as it was [default: in each recording, the one that is most like the edited one]
    #[arg(long, value_name = "NAME-OR-FILE")]
    pub replaces: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}
