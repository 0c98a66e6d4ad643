//! The search trial: how well a team of guards finds an intruder again after losing him.

mod arena;
mod intruder;
mod planner;
mod score;
mod squad;
mod steps;
mod team;

use watchkeep::{
    Behavior, Cell, Direction, FieldOfView, FloorId, Grid, Link, Random, Terrain, Vec2,
};

use crate::side_by_side::SideBySide;
use arena::Arena;
pub use intruder::{Intruder, Runner};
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
    #[error("the trial needs every link to lead both ways, without a key")]
    RestrictedLink,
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

impl Pose {
    /// After a step he faces along it. Otherwise he keeps his facing.
    fn moved_to(self, cell: Cell) -> Self {
        let step = Direction::ALL.into_iter().find(|&way| self.cell.step(way) == cell);
        Self { cell, facing: step.unwrap_or(self.facing) }
    }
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

/// The ends of a two-way link.
pub type Stairs = [(FloorId, Cell); 2];

/// In the trial, every step costs the same.
fn at_one_cost(floor: &Grid) -> Result<Grid, watchkeep::Error> {
    let mut grid = Grid::new(floor.width(), floor.height())?;
    for cell in floor.cells() {
        let terrain = floor.terrain(cell);
        let plain = Terrain::FLOOR.with_sight_blocked(terrain.blocks_sight());
        grid.set(cell, terrain.cost().map_or(terrain, |_| plain))?;
    }
    Ok(grid)
}

pub struct Trial {
    arena: Arena,
    squad: Squad,
    seed: u64,
}

impl Trial {
    pub fn new(grid: &Grid, behavior: &Behavior, seed: u64) -> Result<Self, Unfit> {
        Self::on_floors(std::slice::from_ref(grid), &[], behavior, seed)
    }

    /// Taking the stairs is one step. The cells of an episode are those of the floors side by side.
    pub fn on_floors(
        floors: &[Grid],
        stairs: &[Stairs],
        behavior: &Behavior,
        seed: u64,
    ) -> Result<Self, Unfit> {
        let floors = &floors.iter().map(at_one_cost).collect::<Result<Vec<_>, _>>()?[..];
        let (layout, mut grid) = SideBySide::new(floors)?;
        for ends in stairs {
            let [from, to] = ends.map(|(floor, cell)| layout.join(floor, cell));
            grid.add_link(Link::new(from, to))?;
        }
        let arena = Arena::new(&grid).ok_or(Unfit::TooSmall)?;
        Ok(Self {
            squad: Squad::new((floors, stairs, layout), arena.any_cell(), behavior)?,
            arena,
            seed,
        })
    }

    /// The floor and the cell there for a cell of an episode.
    pub fn locate(&self, cell: Cell) -> (FloorId, Cell) {
        self.squad.layout.split(cell)
    }

    /// The squad's behaviour, with the trial's sight.
    pub fn behavior(&self) -> &Behavior {
        &self.squad.behavior
    }

    fn stream(&self, intruder: Intruder, number: u32, purpose: u64) -> Random {
        Random::new(self.seed, u64::from(number) << 8 | (intruder as u64) << 4 | purpose)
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
    /// The starting places of an episode, and its intruder.
    pub fn begin(&mut self, intruder: Intruder, number: u32) -> (Places, Runner) {
        let stream = |purpose| self.trial.stream(intruder, number, purpose);
        (
            self.trial.arena.draw_places(&mut stream(0), &mut self.steps),
            Runner::new(intruder, stream(1)),
        )
    }

    /// Where the intruder is after his move.
    pub fn move_intruder(&mut self, runner: &mut Runner, now: Places) -> Cell {
        runner.step(now, &mut self.from_intruder, &mut self.steps)
    }

    pub fn sees(&mut self, guard: Cell, facing: Vec2, intruder: Cell) -> bool {
        self.trial.arena.seen_from(guard, facing, &mut self.view).any(|cell| cell == intruder)
    }

    pub fn play(&mut self, team: Team, intruder: Intruder, number: u32) -> Episode {
        let (mut now, mut runner) = self.begin(intruder, number);
        let mut baseline =
            Baseline::new(team, now, self.trial.stream(intruder, number, 2), &mut self.steps);
        if baseline.is_none() {
            self.squad.begin(now);
        }

        let (mut turns, mut is_found) = (vec![now], false);
        while !is_found && turns.len() <= MOST_TURNS {
            now.intruder = self.move_intruder(&mut runner, now);
            now.guards = match &mut baseline {
                Some(baseline) => {
                    baseline.step(&self.trial.arena, now, &mut self.steps, &mut self.view)
                }
                None => self.squad.step(now.guards),
            };
            is_found = now
                .guards
                .iter()
                .any(|guard| self.sees(guard.cell, guard.facing.into(), now.intruder));
            turns.push(now);
        }
        Episode { team, intruder, is_found, turns }
    }
}
