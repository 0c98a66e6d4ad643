//! The flags of `playtest`.

use std::path::PathBuf;

use clap::Args;
use watchkeep_games::sentry::PlaytestSettings;
use watchkeep_levels::Location;

use super::values::{number, parse_location, whole};
use super::{Budget, Common, HostFlags, ImportFlags};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct PlaytestArgs {
    /// A level file, a Tiled or LDtk map, or a built-in level
    pub level: PathBuf,
    /// No sentry may ever make sure of the player
    #[arg(long)]
    pub ghost: bool,
    /// The player's speed, in cells a second
    #[arg(long, value_name = "N", default_value_t = PlaytestSettings::USUAL.speed, value_parser = number(0.1, 30.0))]
    pub speed: f32,
    /// His acceleration, in cells/s²
    #[arg(long, value_name = "N", default_value_t = PlaytestSettings::USUAL.acceleration, value_parser = number(0.5, 10_000.0))]
    pub acceleration: f32,
    /// His radius, in cells
    #[arg(long, value_name = "N", default_value_t = PlaytestSettings::USUAL.radius, value_parser = number(0.05, 4.0))]
    pub radius: f32,
    /// The loudness of his footsteps: 0 is silent, and 1 is heard as far as a sentry hears
    #[arg(long, value_name = "N", default_value_t = PlaytestSettings::USUAL.noise, value_parser = number(0.0, 100.0))]
    pub noise: f32,
    /// He may never touch a sentry. Without it he walks through one if he must, as he can in turns
    #[arg(long)]
    pub no_touch: bool,
    /// Look for so many different routes [default: 1, or --min-routes]
    #[arg(long, value_name = "N", value_parser = whole(1_usize, 100))]
    pub routes: Option<usize>,
    /// Write a recording of the easiest win. Those of other routes and of failed assertions go beside it
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Draw the routes on the map
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Assert that no win is found which keeps out of that cell, such as a door's or a key's
    #[arg(long, value_name = "X,Y[,FLOOR]", value_parser = parse_location, allow_hyphen_values = true)]
    pub not_without: Vec<Location>,
    /// Assert that so many different routes are found
    #[arg(long, value_name = "N", value_parser = whole(1_usize, 100))]
    pub min_routes: Option<usize>,
    /// Assert that the easiest route survives so many seconds of mistiming
    #[arg(long, value_name = "SECONDS", value_parser = number(0.0, 3.0))]
    pub min_slack: Option<f32>,
    /// How many threads to use. The answer is the same on any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = whole(1_usize, 1024))]
    pub threads: Option<usize>,
    #[command(flatten)]
    pub host: HostFlags,
    #[command(flatten)]
    pub budget: Budget,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub import: ImportFlags,
}
