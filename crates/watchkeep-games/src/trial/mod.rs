//! The search trial: how well a team of guards finds an intruder again after losing him.

mod arena;
mod intruder;
mod score;
mod squad;
mod steps;
mod team;

use watchkeep::{Behavior, Cell, Direction, FieldOfView, Grid, Random};

use arena::Arena;
pub use intruder::Intruder;
use intruder::Runner;
pub use score::{Estimate, Score};
use squad::Squad;
use steps::Steps;
use team::Baseline;
pub use team::Team;

pub const GUARDS: usize = 3;
pub const MOST_TURNS: usize = 120;

#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    #[error(
        "this level is too small for the trial, which needs two cells that are 10 to 20 steps \
         apart and out of each other's sight"
    )]
    TooSmall,
    #[error("the trial needs a behaviour with a [squad] table")]
    NoSquad,
    #[error("{0}")]
    Behavior(#[from] watchkeep::Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub cell: Cell,
    pub facing: Direction,
}

/// Where everybody is, at the start or after a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Places {
    pub intruder: Cell,
    pub guards: [Pose; GUARDS],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Episode {
    pub team: Team,
    pub intruder: Intruder,
    pub is_found: bool,
    /// The starting places come first.
    pub turns: Vec<Places>,
}

pub struct Trial {
    arena: Arena,
    squad: Squad,
    seed: u64,
}

impl Trial {
    pub fn new(grid: &Grid, behavior: &Behavior, seed: u64) -> Result<Self, Unfit> {
        let arena = Arena::new(grid).ok_or(Unfit::TooSmall)?;
        Ok(Self { squad: Squad::new(&arena, behavior)?, arena, seed })
    }

    /// One for each thread.
    pub fn referee(&self) -> Referee<'_> {
        let steps = || Steps::new(&self.arena.grid);
        Referee {
            trial: self,
            squad: self.squad.clone(),
            from_intruder: steps(),
            steps: steps(),
            view: FieldOfView::new(),
        }
    }
}

/// Plays episodes. Each follows from the seed, the intruder and its number alone.
pub struct Referee<'t> {
    trial: &'t Trial,
    squad: Squad,
    from_intruder: Steps<'t>,
    steps: Steps<'t>,
    view: FieldOfView,
}

impl Referee<'_> {
    pub fn play(&mut self, team: Team, intruder: Intruder, number: u32) -> Episode {
        let Self { trial: Trial { arena, seed, .. }, squad, from_intruder, steps, view } = self;
        let stream = |purpose: u64| {
            Random::new(*seed, u64::from(number) << 8 | (intruder as u64) << 4 | purpose)
        };
        let mut now = arena.draw_places(&mut stream(0), steps);
        let mut runner = Runner::new(intruder, stream(1));
        let mut baseline = Baseline::new(team, now, stream(2), steps);
        if baseline.is_none() {
            squad.begin(now);
        }

        let (mut turns, mut is_found) = (vec![now], false);
        while !is_found && turns.len() <= MOST_TURNS {
            now.intruder = runner.step(now, from_intruder, steps);
            now.guards = match &mut baseline {
                Some(baseline) => baseline.step(arena, now, steps, view),
                None => squad.step(now.guards),
            };
            let sees_him = |&guard| arena.seen_by(guard, view).any(|cell| cell == now.intruder);
            is_found = now.guards.iter().any(sees_him);
            turns.push(now);
        }
        Episode { team, intruder, is_found, turns }
    }
}

/// One of them, each as likely as the next.
fn pick(random: &mut Random, cells: &[Cell]) -> Option<Cell> {
    cells.get(random.range(0..=cells.len() as i32 - 1) as usize).copied()
}
