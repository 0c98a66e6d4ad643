//! The command line. Its names, flags and defaults are a public promise.

mod behaviors;
mod import;
mod playtest;
mod recordings;
mod solving;
mod terrain;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use watchkeep_games::crows::{MAX_OBJECTS_OF_A_KIND, MAX_WAVE, MAX_WIDTH, VIEW_WIDTH};

use crate::output::{note, printable};
pub use behaviors::{DiagramArgs, DiagramFormat, EditArgs, TrainArgs, TrainCommand};
pub use import::{ImportArgs, ImportFlags};
pub use playtest::PlaytestArgs;
pub use recordings::{CompareArgs, Keep, ReplayArgs, ResumeArgs, WhyArgs};
pub use solving::{
    Budget, GenerateArgs, HostFlags, ReportArgs, Requirement, Requirements, SolveArgs,
};
pub use terrain::{PathArgs, ScenArgs, SightArgs, TrialArgs};
use values::whole;

/// Half a year of play.
const MAX_TICKS: u64 = 1_000_000_000;

const NOTES: &str = "\
With no command, the menu opens. With no display, the stealth game plays in the terminal.

LEVEL is a level file, a Tiled, LDtk or Moving AI map, or a built-in level: lure, gallery,
silence, vault, rounds, curtain, pebble, door, lamplight, camera, keep, shout, hunt, radio,
blackjack, chest, lamp, livery or hound.
Exit codes: 0 done, or yes; 1 the answer is no; 2 wrong usage or unreadable input;
3 undecided within the budget.";

/// The tools of the Watchkeep AI library: debug recordings, edit behaviours and test levels, or play its two games
#[derive(Parser)]
#[command(name = "watchkeep", version, after_help = NOTES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play the stealth game, or edit a level
    Sentry(SentryArgs),
    /// The same as `sentry --editor`
    Editor {
        /// Try the level turn by turn
        #[arg(value_parser = ["turn"])]
        turn: Option<String>,
    },
    /// The same as `sentry --turn`
    Turn {
        /// Open the editor first
        #[arg(value_parser = ["editor"])]
        editor: Option<String>,
    },
    /// Play the crows game
    Crows(CrowsArgs),
    /// Play a game without a window, and print what happened
    #[command(subcommand)]
    Run(RunCommand),
    /// Go on from a saved game
    Resume(ResumeArgs),
    /// Open a recording in the debugger, check it, or make a GIF of it
    Replay(ReplayArgs),
    /// Say why an agent did what it did in one tick of a recording
    Why(WhyArgs),
    /// Find the first decision in each recording that an edited behaviour would change
    Compare(CompareArgs),
    /// Find a shortest win, or prove that there is none
    Solve(SolveArgs),
    /// Judge a level: its par, whether it is trivial, what is watched, and how forgiving it is
    Report(ReportArgs),
    /// Play a level in real time and with free movement: its routes, their slack, and assertions
    Playtest(PlaytestArgs),
    /// Make a maze that is proven winnable and not trivial
    Generate(GenerateArgs),
    /// Find the cheapest path between two cells
    Path(PathArgs),
    /// Show what can be seen from a cell
    Sight(SightArgs),
    /// Run a Moving AI scenario, and compare the paths' lengths with the published ones
    Scen(ScenArgs),
    /// Measure how well a squad finds an intruder again, against guards who cheat
    Trial(TrialArgs),
    /// Make a level of a Tiled map or an LDtk project
    Import(ImportArgs),
    /// Look for faults in level and behaviour files
    Check(CheckArgs),
    /// Print a behaviour's state diagram for Graphviz or Mermaid
    Diagram(DiagramArgs),
    /// Open a behaviour in the behaviour editor
    Edit(EditArgs),
    /// Print the JSON Schema of behaviour files, with which a TOML editor completes and explains keys
    Schema {
        #[command(flatten)]
        common: Common,
    },
    /// Evolve a neural net
    #[command(subcommand)]
    Train(TrainCommand),
    /// Print a script that completes commands and flags in your shell
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Default)]
pub struct SentryArgs {
    /// A level file or a built-in level [default: map.txt if there is one, or else lure]
    pub level: Option<PathBuf>,
    /// Open the editor; a file that does not exist yet starts as an empty room
    #[arg(long, conflicts_with = "terminal")]
    pub editor: bool,
    /// Play one turn for each key, not in real time
    #[arg(long)]
    pub turn: bool,
    /// Play in the terminal even if there is a display
    #[arg(long)]
    pub terminal: bool,
    /// What drives the sentries: a behaviour file, which is reloaded when it is saved, or `sentry`, `guard` or `camera`
    #[arg(long, value_name = "NAME-OR-FILE", conflicts_with = "editor")]
    pub behavior: Option<PathBuf>,
    #[command(flatten)]
    pub import: ImportFlags,
}

#[derive(Subcommand)]
pub enum RunCommand {
    /// Play the given moves in the stealth game
    Sentry(RunSentryArgs),
    /// Simulate one wave of the crows game, with no clock
    Crows(RunCrowsArgs),
}

#[derive(Args)]
pub struct CrowsArgs {
    /// How many crows the first wave has, up to 2,000,000
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = whole(1, MAX_OBJECTS_OF_A_KIND), allow_negative_numbers = true)]
    pub crows: u32,
    /// The world's width in pixels, from 640 to 1,000,000 [default: 1280, or 3 for each crow]
    #[arg(long, value_name = "W", value_parser = whole(VIEW_WIDTH, MAX_WIDTH), allow_negative_numbers = true)]
    pub width: Option<u32>,
    /// The wave to begin with; the second, third and fourth each bring a new breed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(1, MAX_WAVE), allow_negative_numbers = true)]
    pub wave: u32,
    /// What drives every crow: a behaviour file, which is reloaded when it is saved, or `crow`, `stunt`, `flock` or `trained`
    #[arg(long, value_name = "NAME-OR-FILE")]
    pub behavior: Option<PathBuf>,
    /// The seed for chance [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct RunCrowsArgs {
    /// How many ticks of 16 ms to run
    #[arg(long, value_name = "N", value_parser = whole(0, MAX_TICKS))]
    pub ticks: u64,
    /// How many crows, up to 2,000,000
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = whole(0, MAX_OBJECTS_OF_A_KIND))]
    pub crows: u32,
    /// The world's width in pixels, up to 1,000,000
    #[arg(long, value_name = "W", default_value_t = 1280, value_parser = whole(1, MAX_WIDTH))]
    pub width: u32,
    /// Scatter so many bullets at the start, up to 2,000,000
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole(0, MAX_OBJECTS_OF_A_KIND))]
    pub bullets: u32,
    /// What drives the crows: a behaviour file, `crow`, `stunt`, `flock` or `trained` [default: crow]
    #[arg(long, value_name = "NAME-OR-FILE")]
    pub behavior: Option<PathBuf>,
    #[command(flatten)]
    pub flight: Flight,
    #[command(flatten)]
    pub keep: Keep,
    #[command(flatten)]
    pub common: Common,
}

/// How the crows game is flown and shown without a window.
#[derive(Args)]
pub struct Flight {
    /// Keys to press at ticks counted from 1, as in 10:left,25:fire; also right, up and down
    #[arg(long, allow_hyphen_values = true, requires = "ticks")]
    pub keys: Option<String>,
    /// Press fire in every tick
    #[arg(long, requires = "ticks")]
    pub autofire: bool,
    /// List every object at every Kth tick
    #[arg(long, value_name = "K", value_parser = whole(1, MAX_TICKS), requires = "ticks")]
    pub every: Option<u64>,
}

#[derive(Args)]
pub struct RunSentryArgs {
    /// A level file or a built-in level
    pub level: PathBuf,
    /// U, R, D and L move, . waits, C closes a door, F takes stairs, I uses a chest or a lamp and TU, TR, TD or TL throws; case and white space are ignored
    #[arg(long)]
    pub moves: String,
    /// What drives the sentries: a behaviour file, `sentry`, `guard` or `camera` [default: the level's]
    #[arg(long, value_name = "NAME-OR-FILE")]
    pub behavior: Option<PathBuf>,
    #[command(flatten)]
    pub keep: Keep,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub import: ImportFlags,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Levels, maps, behaviour files ending in .toml, and folders of them
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub requirements: Requirements,
    #[command(flatten)]
    pub host: HostFlags,
    #[command(flatten)]
    pub budget: Budget,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub import: ImportFlags,
}

/// The flags of every command that needs no window.
#[derive(Args)]
pub struct Common {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// The seed for whatever is left to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

/// Exits on wrong usage, or after printing help.
pub fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // The error quotes the argument, which may be a stranger's file name.
        let is_plain = |text: &str| printable(text) == text;
        if !error.use_stderr() || std::env::args_os().all(|arg| is_plain(&arg.to_string_lossy())) {
            error.exit();
        }
        error.to_string().lines().for_each(|line| note(format_args!("{}", printable(line))));
        std::process::exit(error.exit_code())
    })
}
