//! The commands that need only a level's terrain.

use std::path::PathBuf;

use clap::Args;
use watchkeep::{Mover, Vec2};
use watchkeep_levels::Location;

use super::values::{parse_direction, parse_length, parse_location, whole};
use super::{Common, ImportFlags};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct PathArgs {
    /// A level file, a Moving AI map or a built-in level; it needs no markers
    pub level: PathBuf,
    /// The start, counted from 0,0 at the top left
    #[arg(long, value_name = "X,Y[,FLOOR]", value_parser = parse_location, allow_hyphen_values = true)]
    pub from: Location,
    /// The goal
    #[arg(long, value_name = "X,Y[,FLOOR]", value_parser = parse_location, allow_hyphen_values = true)]
    pub to: Location,
    /// Step diagonally too, but cut no corner
    #[arg(long)]
    pub diagonal: bool,
    /// Use the classic four-way A*, and also give the cells that it closed, in order
    #[arg(long, conflicts_with_all = ["diagonal", "budget"])]
    pub astar: bool,
    /// If the goal cannot be reached, go as near to it as can be
    #[arg(long)]
    pub partial: bool,
    /// Move a body of N × N cells, whose top left follows the path
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(1, Mover::MAX_SIZE))]
    pub size: u32,
    /// Stop at any cell that is at most R from the goal in a straight line
    #[arg(long, value_name = "R", value_parser = parse_length)]
    pub within: Option<f32>,
    /// Give up rather than expand more than N nodes
    #[arg(long, value_name = "N", value_parser = whole(0, u32::MAX))]
    pub budget: Option<u32>,
    /// Also give any-angle waypoints that stay RADIUS from the walls, up to half the size
    #[arg(long, value_name = "RADIUS", value_parser = parse_length)]
    pub smooth: Option<f32>,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub import: ImportFlags,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct SightArgs {
    /// A level file, a Moving AI map or a built-in level; it needs no markers
    pub level: PathBuf,
    /// The viewer's cell, counted from 0,0 at the top left
    #[arg(long, value_name = "X,Y[,FLOOR]", value_parser = parse_location, allow_hyphen_values = true)]
    pub from: Location,
    /// How far to look, in cells
    #[arg(long, value_name = "R", value_parser = parse_length)]
    pub radius: f32,
    /// Look in a cone in this direction, such as 0,-1 for up [default: all round]
    #[arg(long, value_name = "DX,DY", value_parser = parse_direction, allow_hyphen_values = true)]
    pub facing: Option<Vec2>,
    /// The cone's whole width
    #[arg(long, value_name = "DEGREES", default_value_t = 90.0, requires = "facing")]
    pub angle: f32,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub import: ImportFlags,
}

#[derive(Args)]
pub struct ScenArgs {
    /// A Moving AI scenario
    #[arg(value_name = "FILE.scen")]
    pub file: PathBuf,
    /// Its map [default: the one of that name beside it]
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// Skip and count the rows that start or end on water, trees or any other wall
    #[arg(long)]
    pub skip_blocked: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct TrialArgs {
    /// A level file, a Moving AI map or a built-in level; only its terrain is used
    pub level: PathBuf,
    /// How many episodes each team plays against each of the three intruders, up to 1,000,000
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = whole(1, 1_000_000_u32))]
    pub episodes: u32,
    /// Also list where everybody is in every turn, for up to 2,000 episodes
    #[arg(long)]
    pub trace: bool,
    /// What drives the squad: a behaviour file with a [squad] table [default: guard]
    #[arg(long, value_name = "NAME-OR-FILE")]
    pub behavior: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub import: ImportFlags,
}
