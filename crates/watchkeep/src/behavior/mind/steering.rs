//! Steering behaviours. Without a grid they set a velocity, and on a grid they pick a cell to walk to.

use super::{Context, Goal, Mind};
use crate::behavior::flock::Neighbor;
use crate::format::{record, require, variants};
use crate::math::{Cell, Direction, ONE, Point, UNIT, scaled};
use crate::motion::turn_toward;
use crate::random::Random;
use crate::targeting::Chosen;

/// How many tiles ahead it looks for a cell to flee or wander to.
const HORIZON: i32 = 8;
const SIDE: usize = 2 * HORIZON as usize + 1;
/// Without a grid, a wanderer keeps one direction for this many milliseconds.
const WANDER_MILLIS: std::ops::RangeInclusive<i32> = 500..=1500;
/// On a grid, a wanderer gives up on a cell after this long.
const WANDER_TIMEOUT_MICROS: u32 = 10_000_000;

/// Tells whether the agent may walk on a cell.
pub(crate) type IsWalkable<'a> = &'a dyn Fn(Cell) -> bool;

/// A mode picks a course at every think, and outlasts a change of state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SteeringMode {
    Chase,
    Flee,
    /// Its current direction, and for how many more microseconds it keeps that.
    Wander(Point, u32),
    Heading(Point),
}

variants!(SteeringMode { Chase = 0, Flee = 1, Wander(way, micros) = 2, Heading(way) = 3 });

record! {
    /// Directions have the length `UNIT`.
    #[derive(Clone, Debug)]
    pub(crate) struct Steering {
        pub mode: Option<SteeringMode> = 40,
        pub is_flocking: bool = 41,
        /// The direction that it faced when it was added.
        first_facing: Point = 42,
        /// The direction that it turns to while it stands.
        pub aim: Option<Point> = 43,
    }
    on_load = |it, _| {
        let way = match it.mode {
            Some(SteeringMode::Wander(way, _) | SteeringMode::Heading(way)) => Some(way),
            _ => None,
        };
        let mut ways = [Some(it.first_facing), it.aim, way].into_iter().flatten();
        require(ways.all(|way| way.length().abs_diff(UNIT as u32) < 8), "a direction")
    };
}

impl Steering {
    pub fn new(facing: Point) -> Self {
        Self { mode: None, is_flocking: false, first_facing: facing, aim: None }
    }
}

impl Mind {
    /// `None` unless it has a mode or is flocking.
    #[inline]
    pub fn active_steering(&self) -> Option<&Steering> {
        Some(&self.controllers.as_ref()?.steering).filter(|it| it.mode.is_some() || it.is_flocking)
    }

    pub fn is_chasing(&self) -> bool {
        self.active_steering().is_some_and(|steering| steering.mode == Some(SteeringMode::Chase))
    }

    #[inline]
    pub fn aim(&self) -> Option<Point> {
        self.controllers.as_ref()?.steering.aim
    }

    /// If that mode is already active, nothing changes.
    pub fn start_steering(&mut self, mode: SteeringMode) {
        use SteeringMode::Wander;
        let current = self.active_steering().and_then(|steering| steering.mode);
        if current != Some(mode) && !matches!((current, mode), (Some(Wander(..)), Wander(..))) {
            self.keep_velocity(self.velocity);
            self.controllers.iter_mut().for_each(|it| it.steering.mode = Some(mode));
        }
    }

    pub fn set_flocking(&mut self, is_flocking: bool) {
        if is_flocking && !matches!(self.goal(), Goal::Cell(_)) {
            self.navigation.iter_mut().for_each(|navigation| navigation.set_goal(Goal::Nowhere));
        }
        self.controllers.iter_mut().for_each(|it| it.steering.is_flocking = is_flocking);
    }

    /// Turns the heading that it holds, or else its velocity, or else the direction that it faces.
    pub fn turn(&mut self, degrees: i32, facing: Point) {
        let Some(Steering { mode, aim, .. }) = self.controllers.as_mut().map(|it| &mut it.steering)
        else {
            return;
        };
        match (mode, self.velocity) {
            (Some(SteeringMode::Heading(way)), _) => *way = way.turned(degrees),
            (_, Point::ZERO) => *aim = Some(aim.unwrap_or(facing).turned(degrees)),
            (_, velocity) => {
                self.velocity = velocity.turned(degrees).with_length(velocity.length())
            }
        }
    }

    /// The angle is from the direction that it first faced.
    pub fn face(&mut self, degrees: i32) {
        if let Some(controllers) = &mut self.controllers {
            controllers.steering.aim = Some(controllers.steering.first_facing.turned(degrees));
        }
    }

    /// Picks a course. Call this after each think.
    pub fn steer(
        &mut self,
        context: &Context<'_>,
        neighbors: &[Neighbor],
        is_walkable: Option<IsWalkable<'_>>,
    ) {
        match is_walkable {
            Some(is_walkable) => self.pick_cell(context, neighbors, is_walkable),
            None => self.pick_velocity(context, neighbors),
        }
    }

    fn pick_velocity(&mut self, context: &Context<'_>, neighbors: &[Neighbor]) {
        let (program, micros) = (context.program, self.micros_per_think(context.now));
        let (target, mut speed) = (self.target(context), self.speed(context));
        let Some(steering) = self.controllers.as_mut().map(|it| &mut it.steering) else { return };
        let is_still = self.velocity == Point::ZERO;
        let going = if is_still { context.facing } else { self.velocity }.unit();
        let way = match (&mut steering.mode, target) {
            (Some(SteeringMode::Chase), Some((offset, _))) => {
                let to_reach = u64::from(offset.length()) * 1_000_000 / u64::from(micros);
                speed = to_reach.min(speed.into()) as u32;
                offset.unit()
            }
            (Some(SteeringMode::Flee), Some((offset, _))) => (Point::ZERO - offset).unit(),
            (Some(SteeringMode::Chase | SteeringMode::Flee), None) if !steering.is_flocking => {
                return;
            }
            (Some(SteeringMode::Wander(way, micros_left)), _) => {
                if *micros_left == 0 {
                    *way = going.turned(self.random.range(-90..=90) * ONE);
                    *micros_left = self.random.range(WANDER_MILLIS).unsigned_abs() * 1000;
                }
                *micros_left = micros_left.saturating_sub(micros);
                *way
            }
            (Some(SteeringMode::Heading(way)), _) => *way,
            _ => Point::ZERO,
        };
        let flock = program.flock.filter(|_| steering.is_flocking);
        let way = match flock.map_or(way, |flock| flock.blend(way, neighbors)) {
            Point::ZERO => going,
            way if is_still => way.unit(),
            way => turn_toward(going, way, program.turn_in(micros)),
        };
        self.velocity = way.with_length(speed);
    }

    fn pick_cell(
        &mut self,
        context: &Context<'_>,
        neighbors: &[Neighbor],
        is_walkable: IsWalkable<'_>,
    ) {
        let (target, here) = (self.target(context).map(|(_, cell)| cell), context.position.cell());
        let (speed, micros) = (self.speed(context), self.micros_per_think(context.now));
        let steps = u64::from(speed) * u64::from(micros) / (1_000_000 * ONE as u64);
        let cells = context.subdivision;
        let steps = steps.clamp(cells as u64, (HORIZON * cells) as u64) as u32;
        let is_done = self.has_arrived(here) || self.stuck().is_some();
        let (Some(controllers), Some(navigation)) = (&mut self.controllers, &mut self.navigation)
        else {
            return;
        };
        let flock = context.program.flock.filter(|_| controllers.steering.is_flocking);
        let blend =
            |way: Point| flock.map_or(way, |it| it.subdivided(cells as u32).blend(way, neighbors));
        let cell = match &mut controllers.steering.mode {
            Some(SteeringMode::Chase) => target,
            Some(SteeringMode::Flee) => target
                .filter(|&threat| context.floors.of(threat) == context.floors.of(here))
                .map(|threat| refuge(here, threat, cells, is_walkable)),
            Some(SteeringMode::Wander(_, micros_left)) => {
                *micros_left = micros_left.saturating_sub(micros);
                (*micros_left == 0 || is_done).then(|| {
                    *micros_left = WANDER_TIMEOUT_MICROS;
                    random_cell(here, cells, is_walkable, &mut self.random)
                })
            }
            Some(SteeringMode::Heading(way)) => Some(along(here, blend(*way), steps, is_walkable)),
            None if !matches!(navigation.goal, Goal::Nowhere | Goal::Cell(_)) => None,
            None => Some(along(here, blend(context.facing.unit()), steps, is_walkable)),
        };
        cell.into_iter().for_each(|cell| navigation.set_goal(Goal::Cell(cell)));
    }

    fn speed(&self, context: &Context<'_>) -> u32 {
        scaled(self.state(context.program).speed, context.speed_scale)
    }

    /// The offset to what it chases or flees from, and the cell to go to for that. While any threat
    /// is in sight, it chases its chosen target and flees the nearest. Otherwise it is the top lead.
    fn target(&self, context: &Context<'_>) -> Option<(Point, Cell)> {
        let seen = context.percepts.nearest().map(|seen| match self.chosen() {
            Some(&Chosen { position, approach, .. }) if self.is_chasing() => (
                context.torus.offset(context.position, position),
                approach.unwrap_or(position.cell()),
            ),
            _ => (Point::ZERO - seen.from_target, seen.position.cell()),
        });
        seen.or_else(|| {
            let lead = self.top_lead()?.cell;
            Some((context.torus.offset(context.position, Point::center_of(lead)), lead))
        })
    }
}

/// A breadth-first search up to the horizon, in steps of `stride` cells. `may_enter` is given each
/// cell and its number of steps.
fn within_reach(
    here: Cell,
    stride: i32,
    may_enter: impl Fn(Cell, u32) -> bool,
) -> Vec<(Cell, u32)> {
    let (mut found, mut is_found) = (vec![(here, 0)], [[false; SIDE]; SIDE]);
    is_found[HORIZON as usize][HORIZON as usize] = true;
    let mut next = 0;
    while let Some(&(from, steps)) = found.get(next).filter(|(_, steps)| *steps < HORIZON as u32) {
        for way in Direction::ALL.map(Point::toward) {
            let passed = |cells| from.offset(way.x * cells, way.y * cells);
            let cell = passed(stride);
            let (x, y) =
                ((cell.x - here.x) / stride + HORIZON, (cell.y - here.y) / stride + HORIZON);
            let is_new = !std::mem::replace(&mut is_found[y as usize][x as usize], true);
            if is_new && (1..=stride).all(|cells| may_enter(passed(cells), steps + 1)) {
                found.push((cell, steps + 1));
            }
        }
        next += 1;
    }
    found
}

/// The farthest cell from the threat, of those that the agent would get to first.
fn refuge(here: Cell, threat: Cell, stride: i32, is_walkable: IsWalkable<'_>) -> Cell {
    let cells = within_reach(here, stride, |cell, steps| {
        is_walkable(cell) && steps * stride as u32 <= cell.manhattan(threat)
    });
    let gap = |&cell: &Cell| (Point::center_of(cell) - Point::center_of(threat)).length_squared();
    cells.into_iter().rev().map(|(cell, _)| cell).max_by_key(gap).unwrap_or(here)
}

/// One of the farther half of the cells within reach.
fn random_cell(here: Cell, stride: i32, is_walkable: IsWalkable<'_>, random: &mut Random) -> Cell {
    let cells = within_reach(here, stride, |cell, _| is_walkable(cell));
    cells[random.range(cells.len() as i32 / 2..=cells.len() as i32 - 1) as usize].0
}

/// The cell `steps` away in that direction, or the last floor before it. The line slides along a
/// wall that it meets at 60 degrees or less.
fn along(here: Cell, way: Point, steps: u32, is_walkable: IsWalkable<'_>) -> Cell {
    // Bands of this width split the grid into lines in that direction, so no start need be stored.
    let width = (i64::from(way.x).abs() + i64::from(way.y).abs()).max(1);
    let band = |Cell { x, y }| way.turned_right().dot(Point { x, y }).div_euclid(width);
    let step_from = |from: Cell, _| {
        let mut options =
            [(from.offset(way.x.signum(), 0), way.x), (from.offset(0, way.y.signum()), way.y)];
        options.sort_by_key(|&(cell, part)| part == 0 || band(cell) != band(from));
        let [(on_line, _), (aside, part)] = options;
        match is_walkable(on_line) {
            true => on_line,
            false if is_walkable(aside) && 2 * part.unsigned_abs() + 2 >= way.length() => aside,
            false => from,
        }
    };
    (0..steps).fold(here, step_from)
}
