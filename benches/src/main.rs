//! Watchkeep's benchmarks. Each runs its peers in the same process, turn about, on one thread unless
//! it says otherwise.
//!
//! `cargo run --release -p watchkeep-benches`

mod baseline;
mod binding;
mod costly;
mod crowds;
mod crows;
mod edits;
mod fights;
#[path = "../../crates/watchkeep/tests/library/budget/floors.rs"]
mod floors;
mod guards;
mod hunters;
mod large_maps;
mod links;
mod lockers;
mod maps;
mod paths;
mod peers;
#[allow(dead_code, reason = "the library's tests use the rest")]
#[path = "../../crates/watchkeep/tests/library/steering/physics.rs"]
mod physics;
mod playtest;
mod proximity;
mod rollback;
mod scene;
mod sight;
#[path = "../../crates/watchkeep/tests/library/budget/scenes.rs"]
mod slow_scenes;
mod slow_ticks;
mod solver;
mod subdivision;
mod timing;
mod trial;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Suite {
    /// The spatial index against flat_spatial, kiddo and rstar
    Proximity,
    /// A whole tick of the crows game against their collisions alone
    Crows,
    /// A tick with ten times the crows
    Scaling,
    /// Queries, preparation and edits against the pathfinding crate's A*; needs --maps
    Paths,
    /// The same with patches of mud, scattered mud, and roads; needs --maps
    Costly,
    /// Queries with links against the same without; needs --maps
    Links,
    /// Guards on a map with 1, 2, 4 and 8 cells to a tile; needs --maps
    Subdivision,
    /// Preparation and queries on generated maps up to 2048 × 2048
    LargeMaps,
    /// Field of view against doryen-fov; needs --maps
    Sight,
    /// 1,000 and 10,000 patrolling guards on the first of the maps; needs --maps
    Guards,
    /// The 1,000 guards through each --host; needs --maps
    Binding,
    /// The worst tick of 300 agents in hard scenes, on each of the maps; needs --maps
    SlowTicks,
    /// The same scenes at ten times the size; needs --maps, with 16room_000
    Growth,
    /// 1,000 guards in squads of five on the first of the maps; needs --maps
    Squads,
    /// Five crowds with inertia, against dodgy_2d and landmass
    Crowds,
    /// How often twelve hunters with inertia reverse; needs --maps
    Hunters,
    /// Rollback, saves and recording with 100 guards, against a tick
    Rollback,
    /// Opening and seeking in a streamed recording of ten minutes with 100 guards
    LongRecording,
    /// The solver on a hundred mazes a round; needs --maps, and mazes.txt beside it
    Solver,
    /// The playtester on forty generated levels a round, against two simple players
    Playtest,
    /// The search trial; needs --maps, and a folder called trial beside it
    Trial,
    /// The same with a squad that moves freely, with inertia
    FreeTrial,
    /// The same on two floors
    FloorsTrial,
    /// Soldiers who take cover against soldiers who stand; needs --maps
    Fights,
    /// Hunters against fixed orders of opening twenty lockers; needs --maps
    Lockers,
}

#[derive(Parser)]
struct Args {
    /// What to run [default: everything]
    suites: Vec<Suite>,
    /// How many timed rounds the medians are taken over [default: 41; 3 or 5 for the slow suites; 100 for hunters]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// The folder with Moving AI's NAME.map and NAME.map.scen files
    #[arg(long, value_name = "FOLDER")]
    maps: Option<PathBuf>,
    /// The maps to use
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', default_values = maps::STANDARD)]
    names: Vec<String>,
    /// A program that plays the guards through a binding, with its arguments
    #[arg(long = "host", value_name = "COMMAND")]
    hosts: Vec<String>,
    /// The seed of the playtester's first level. It was tuned on those below 1,000
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    first_seed: u64,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let suites = if args.suites.is_empty() { Suite::value_variants() } else { &args.suites };
    let mut exit_code = ExitCode::SUCCESS;
    for cause in suites.iter().filter_map(|&suite| run(suite, &args).err()) {
        eprintln!("error: {cause}");
        exit_code = ExitCode::FAILURE;
    }
    exit_code
}

fn run(suite: Suite, args: &Args) -> Result<(), String> {
    let (rounds, slow_rounds) = (args.rounds.unwrap_or(41), args.rounds.unwrap_or(5));
    let folder =
        || args.maps.as_ref().ok_or("this suite needs --maps FOLDER, with Moving AI's files");
    let maps = || maps::load(folder()?, &args.names);
    match suite {
        Suite::Proximity => proximity::run(rounds),
        Suite::Crows => crows::against_peers(rounds),
        Suite::Scaling => crows::scaling(rounds),
        Suite::Paths => paths::run(&maps()?, slow_rounds),
        Suite::Costly => costly::run(&maps()?, args.rounds.unwrap_or(3)),
        Suite::Links => links::run(&maps()?, args.rounds.unwrap_or(3)),
        Suite::Subdivision => subdivision::run(folder()?).map_err(|error| error.to_string())?,
        Suite::FloorsTrial => {
            trial::on_two_floors(folder()?, slow_rounds).map_err(|error| error.to_string())?
        }
        Suite::LargeMaps => large_maps::run(slow_rounds),
        Suite::Guards => {
            guards::run(&maps()?[0], slow_rounds).map_err(|error| error.to_string())?
        }
        Suite::Binding => binding::run(&maps()?[0], &args.hosts, slow_rounds)
            .map_err(|error| error.to_string())?,
        Suite::Squads => {
            guards::in_squads(&maps()?[0], slow_rounds).map_err(|error| error.to_string())?
        }
        Suite::SlowTicks => slow_ticks::run(&maps()?, args.rounds.unwrap_or(3)),
        Suite::Growth => {
            let rooms = maps::load(folder()?, &["16room_000".into()])?;
            slow_ticks::growth(&maps()?[0], &rooms[0], args.rounds.unwrap_or(3));
        }
        Suite::Crowds => crowds::run(),
        Suite::Hunters => hunters::run(folder()?, args.rounds.unwrap_or(100))
            .map_err(|error| error.to_string())?,
        Suite::FreeTrial => {
            trial::moving_freely(folder()?, slow_rounds).map_err(|error| error.to_string())?
        }
        Suite::Rollback => rollback::run(slow_rounds).map_err(|error| error.to_string())?,
        Suite::LongRecording => rollback::long_recording().map_err(|error| error.to_string())?,
        Suite::Solver => solver::run(folder()?, slow_rounds).map_err(|error| error.to_string())?,
        Suite::Playtest => {
            playtest::run(slow_rounds, args.first_seed).map_err(|error| error.to_string())?
        }
        Suite::Trial => trial::run(folder()?, slow_rounds).map_err(|error| error.to_string())?,
        Suite::Fights => fights::run(folder()?, slow_rounds).map_err(|error| error.to_string())?,
        Suite::Lockers => {
            lockers::run(folder()?, slow_rounds).map_err(|error| error.to_string())?
        }
        Suite::Sight => sight::run(&maps()?, rounds),
    }
    Ok(())
}
