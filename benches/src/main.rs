//! Watchkeep's benchmarks. Each runs its peers in the same process, turn about, on one thread.
//!
//! `cargo run --release -p watchkeep-benches`

mod crows;
mod peers;
mod proximity;
mod timing;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Suite {
    /// The spatial index against flat_spatial, kiddo and rstar
    Proximity,
    /// A whole tick of the crows game against their collisions alone
    Crows,
    /// A tick with ten times the crows
    Scaling,
}

#[derive(Parser)]
struct Args {
    /// What to run [default: everything]
    suites: Vec<Suite>,
    /// How many timed rounds the medians are taken over
    #[arg(long, default_value_t = 41, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

fn main() {
    let Args { suites, rounds } = Args::parse();
    for &suite in
        Suite::value_variants().iter().filter(|suite| suites.is_empty() || suites.contains(suite))
    {
        match suite {
            Suite::Proximity => proximity::run(rounds),
            Suite::Crows => crows::against_peers(rounds),
            Suite::Scaling => crows::scaling(rounds),
        }
    }
}
