//! A ready-made player for real-time games.

#[cfg(feature = "unstable-bench")]
mod bench;
mod body;
mod findings;
mod guide;
mod hashes;
mod map;
mod moves;
mod planner;
mod player;
mod polish;
mod routes;
mod rules;
mod session;
mod simulation;
mod slack;
mod state;
mod step;
mod tick;

use std::fmt;

use watchkeep::{Door, Error, Threads};

pub use body::{Body, FloorPoint};
pub use findings::{Findings, Win};
pub use player::Player;
pub use rules::Rules;
pub use step::Step;

use crate::game::Outcome;
use crate::host_model::HostModel;
use crate::solver::Solver;

const MAX_ROUTES: usize = 100;

/// Why a playtest could not run.
#[derive(Debug)]
#[non_exhaustive]
pub enum PlaytestError {
    /// A setting is outside its limits, or the world is not one that can be playtested.
    Setup(String),
    /// The world refused a call, of the playtest's or of your rules'.
    World(Error),
}

impl fmt::Display for PlaytestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setup(cause) => f.write_str(cause),
            Self::World(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for PlaytestError {}

impl From<Error> for PlaytestError {
    fn from(error: Error) -> Self {
        Self::World(error)
    }
}

/// Plays a real-time level against its real agents, and looks for wins.
///
/// Its [`Player`] plans in long [steps](Step), and knows what every agent will do. It tries only some
/// of what a person could, so it finds wins but never proves that there is none.
///
/// ```
/// use watchkeep::{AgentDef, Behavior, Error, Grid, Vec2, World, WorldDef};
/// use watchkeep_solver::{Body, Outcome, Player, Playtest, Rules};
///
/// #[derive(Clone)]
/// struct Unseen(World);
///
/// impl Rules for Unseen {
///     type Action = ();
///
///     fn world(&self) -> &World {
///         &self.0
///     }
///
///     fn world_mut(&mut self) -> &mut World {
///         &mut self.0
///     }
///
///     fn after_tick(&mut self, _: &Body) -> Result<Outcome, Error> {
///         let is_seen = self.0.agents().any(|guard| guard.suspicion() > Some(0.0));
///         Ok(if is_seen { Outcome::Lost } else { Outcome::Playing })
///     }
/// }
///
/// let mut world = World::new(WorldDef::new(Grid::new(24, 12)?))?;
/// let guard = AgentDef::new(&Behavior::guard(), Vec2::new(12.5, 3.5));
/// world.add_agent(guard.with_facing(Vec2::new(0.0, 1.0)))?;
/// let player = Player::new(world.add_target(Vec2::new(0.5, 6.5))?).with_speed(4.0);
///
/// let findings = Playtest::new(Unseen(world), player, Vec2::new(23.5, 6.5)).run(&mut |_| true)?;
/// assert!(findings.wins[0].path.iter().any(|point| point.position.y < 3.0)); // Behind his back.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playtest<R> {
    rules: R,
    player: Player,
    goals: Vec<FloorPoint>,
    keys: Vec<(u8, FloorPoint)>,
    forbidden: Vec<FloorPoint>,
    model: HostModel,
    routes: usize,
    solver: Solver,
}

impl<R: Rules> Playtest<R> {
    /// The player wins by coming within half a tile of the goal, or into its cell. Some path must lead
    /// there at the start, if need be through doors.
    ///
    /// It looks for one route, with up to 50,000 states and 1 GiB.
    pub fn new(rules: R, player: Player, goal: impl Into<FloorPoint>) -> Self {
        Self {
            rules,
            player,
            goals: vec![goal.into()],
            keys: Vec::new(),
            forbidden: Vec::new(),
            model: HostModel::new(),
            routes: 1,
            solver: Solver::new().with_max_states(50_000),
        }
    }

    /// Adds a goal that he must reach after the others, such as the way out.
    pub fn with_next_goal(mut self, goal: impl Into<FloorPoint>) -> Self {
        self.goals.push(goal.into());
        self
    }

    /// That key lies there, and he picks it up as he would reach a goal.
    pub fn with_key(mut self, key: u8, at: impl Into<FloorPoint>) -> Self {
        self.keys.push((key, at.into()));
        self
    }

    /// He must keep out of the cell that holds this point. A win then shows that the level can be won
    /// without the door, key or stairs that are there.
    pub fn with_forbidden_cell_at(mut self, point: impl Into<FloorPoint>) -> Self {
        self.forbidden.push(point.into());
        self
    }

    /// Says which tasks and signals are supplied. By default none is.
    pub fn with_host_model(self, model: HostModel) -> Self {
        Self { model, ..self }
    }

    /// It looks for wins by up to so many different routes, from 1 to 100. Each has at least three tiles
    /// that are more than two tiles' walk from the routes before it, and are not within six tiles of
    /// them across open floor.
    pub fn with_max_routes(self, routes: usize) -> Self {
        Self { routes, ..self }
    }

    /// It gives up on the first route after storing so many states, and on each of two tries at another
    /// after half as many. A tight win is followed by up to three short searches for an easier one.
    pub fn with_max_states(self, max_states: usize) -> Self {
        Self { solver: self.solver.with_max_states(max_states), ..self }
    }

    /// It gives up before it takes more memory than this. It assumes that your rules hold little
    /// besides the world, and does not count the wins that it returns. Routes after the first need
    /// more, so a tight cap may leave it at one.
    pub fn with_max_bytes(self, max_bytes: usize) -> Self {
        Self { solver: self.solver.with_max_bytes(max_bytes), ..self }
    }

    /// Plays on the caller's thread. Now and then `keep_going` is given the number of states that were
    /// stored. Once it returns `false`, the playtest ends with what it has.
    ///
    /// # Errors
    /// If a setting is outside its limits, or the world refuses a call.
    pub fn run(
        &self,
        keep_going: &mut dyn FnMut(usize) -> bool,
    ) -> Result<Findings<R::Action>, PlaytestError> {
        self.check()?;
        session::run(self, None, &mut |states, _| keep_going(states))
    }

    /// The same on the threads that you lend. The findings are the same on any number.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_on(
        &self,
        threads: &dyn Threads,
        keep_going: &mut dyn FnMut(usize) -> bool,
    ) -> Result<Findings<R::Action>, PlaytestError> {
        self.check()?;
        session::run(self, Some(threads), &mut |states, _| keep_going(states))
    }

    /// Plays the steps of a win again, and says how the game then stands. It tells whether a win that
    /// was found before an edit, or under other rules, still holds.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn replay(&self, win: &Win<R::Action>) -> Result<Outcome, PlaytestError> {
        self.check()?;
        let simulation = simulation::Simulation::new(self);
        let mut state = simulation.start(false)?;
        win.steps.iter().for_each(|(_, step)| simulation.play(&mut state, step, &mut |_| {}));
        simulation.error.into_inner().map_or(Ok(state.status.outcome), Err)
    }

    fn check(&self) -> Result<(), PlaytestError> {
        let (world, refuse) = (self.rules.world(), |cause| Err(PlaytestError::Setup(cause)));
        if world.grid().is_none() || world.moves_by_cells() {
            return refuse("a playtest needs a world with a grid, and with free movement".into());
        }
        let routes = ("the number of routes", self.routes as f32, [1.0, MAX_ROUTES as f32]);
        let keys = self.keys.iter().map(|it| ("a key", it.0.into(), [0.0, Door::MAX_KEY.into()]));
        for (name, value, [min, max]) in
            self.player.settings().into_iter().chain([routes]).chain(keys)
        {
            if !(min..=max).contains(&value) {
                return refuse(format!("{name} must be from {min} to {max}, not {value}"));
            }
        }
        let keys = self.keys.iter().map(|(_, point)| ("a key", point));
        let forbidden = self.forbidden.iter().map(|point| ("a forbidden cell", point));
        let (start, goals) =
            (self.player.point(world)?, self.goals.iter().map(|it| ("a goal", it)));
        for (name, point) in goals.chain(keys).chain(forbidden).chain([("the player", &start)]) {
            let floor = world.floor(point.floor)?;
            let (position, cell) = (point.position, world.cell_at(point.position));
            if !position.length().is_finite() || body::is_wall(floor, cell) {
                return refuse(format!(
                    "{name} is in a wall or outside the map, at the cell {cell}"
                ));
            }
        }
        Ok(())
    }
}
