//! The fixed algorithms. In the open they set a heading, and on a grid they pick a cell to walk to.

use super::flock::Mate;
use super::mind::{Mind, View};
use super::program::Goal;
use super::skills::Drive;
use crate::math::{Cell, Direction, ONE, Point};
use crate::motion::turn_toward;
use crate::random::Random;

/// How many steps it looks ahead for somewhere to flee or wander to.
const HORIZON: i32 = 8;
const SIDE: usize = 2 * HORIZON as usize + 1;
/// A wanderer in the open keeps to one way for so many milliseconds.
const WHIM_MILLIS: std::ops::RangeInclusive<i32> = 500..=1500;
/// One on a grid gives up on a cell after so long.
const STROLL_MICROS: u32 = 10_000_000;

/// Whether the agent may walk on a cell.
pub(crate) type Floor<'a> = &'a dyn Fn(Cell) -> bool;

impl Mind {
    /// After a think.
    pub fn steer(&mut self, view: &View<'_>, mates: &[Mate], floor: Option<Floor<'_>>) {
        let micros = self.ticks_per_think(view.tick_micros).saturating_mul(view.tick_micros);
        match floor {
            Some(floor) => self.pick_cell(view, mates, micros, floor),
            None => self.pick_heading(view, mates, micros),
        }
    }

    fn pick_heading(&mut self, view: &View<'_>, mates: &[Mate], micros: u32) {
        let (quarry, mut speed) = (self.quarry(view), self.state().speed);
        let (Some(def), beliefs) = (&self.behavior.program().skills, &mut self.beliefs) else {
            return;
        };
        let Some(skills) = &mut beliefs.skills else { return };
        let is_still = beliefs.heading == Point::ZERO;
        let going = if is_still { view.facing } else { beliefs.heading }.unit();
        let way = match (&mut skills.drive, quarry) {
            (Some(Drive::Chase), Some((offset, _))) => {
                let to_reach = u64::from(offset.length()) * 1_000_000 / u64::from(micros);
                speed = to_reach.min(speed.into()) as u32;
                offset.unit()
            }
            (Some(Drive::Flee), Some((offset, _))) => (Point::ZERO - offset).unit(),
            (Some(Drive::Chase | Drive::Flee), None) if !skills.is_flocking => return,
            (Some(Drive::Wander(way, micros_left)), _) => {
                if *micros_left == 0 {
                    *way = going.turned(beliefs.random.range(-90..=90) * ONE);
                    *micros_left = beliefs.random.range(WHIM_MILLIS).unsigned_abs() * 1000;
                }
                *micros_left = micros_left.saturating_sub(micros);
                *way
            }
            (Some(Drive::Heading(way)), _) => *way,
            _ => Point::ZERO,
        };
        let flock = def.flock.filter(|_| skills.is_flocking);
        let way = match flock.map_or(way, |flock| flock.blend(way, mates)) {
            Point::ZERO => going,
            way if is_still => way.unit(),
            way => turn_toward(going, way, def.turn_in(micros)),
        };
        beliefs.heading = way.with_length(speed);
    }

    fn pick_cell(&mut self, view: &View<'_>, mates: &[Mate], micros: u32, floor: Floor<'_>) {
        let (quarry, here) = (self.quarry(view).map(|(_, cell)| cell), view.position.cell());
        let stride = u64::from(self.state().speed) * u64::from(micros) / (1_000_000 * ONE as u64);
        let steps = stride.clamp(1, HORIZON as u64) as u32;
        let (def, beliefs) = (self.behavior.program().skills.as_ref(), &mut self.beliefs);
        let (Some(skills), Some(errands)) = (&mut beliefs.skills, &mut beliefs.errands) else {
            return;
        };
        if skills.drive.is_none() && !matches!(errands.goal, Goal::Nowhere | Goal::Spot(_)) {
            return;
        }
        let flock = def.and_then(|def| def.flock).filter(|_| skills.is_flocking);
        let blend = |way: Point| flock.map_or(way, |flock| flock.blend(way, mates));
        let spot = match &mut skills.drive {
            Some(Drive::Chase) => quarry,
            Some(Drive::Flee) => quarry.map(|threat| refuge(here, threat, floor)),
            Some(Drive::Wander(_, micros_left)) => {
                *micros_left = micros_left.saturating_sub(micros);
                (*micros_left == 0 || errands.has_arrived(here) || errands.stuck().is_some()).then(
                    || {
                        *micros_left = STROLL_MICROS;
                        stroll(here, floor, &mut beliefs.random)
                    },
                )
            }
            Some(Drive::Heading(way)) => Some(along(here, blend(*way), steps, floor)),
            None => Some(along(here, blend(view.facing.unit()), steps, floor)),
        };
        spot.into_iter().for_each(|spot| errands.set_goal(Goal::Spot(spot)));
    }

    /// The way to the nearest target in sight, or else to its top lead, and the cell there.
    fn quarry(&self, view: &View<'_>) -> Option<(Point, Cell)> {
        let seen = view.percepts.nearest().map(|seen| (Point::ZERO - seen.from_target, seen.cell));
        seen.or_else(|| {
            let lead = self.errands()?.memory.top()?.cell;
            Some((view.torus.offset(view.position, Point::center_of(lead)), lead))
        })
    }
}

/// The cells within the horizon that `may_enter` allows after so many steps, the nearest first.
fn within_reach(here: Cell, may_enter: impl Fn(Cell, u32) -> bool) -> Vec<(Cell, u32)> {
    let (mut found, mut is_found) = (vec![(here, 0)], [[false; SIDE]; SIDE]);
    is_found[HORIZON as usize][HORIZON as usize] = true;
    let mut next = 0;
    while let Some(&(from, steps)) = found.get(next).filter(|(_, steps)| *steps < HORIZON as u32) {
        for cell in Direction::ALL.map(|way| from.step(way)) {
            let (x, y) = (cell.x - here.x + HORIZON, cell.y - here.y + HORIZON);
            let is_new = !std::mem::replace(&mut is_found[y as usize][x as usize], true);
            if is_new && may_enter(cell, steps + 1) {
                found.push((cell, steps + 1));
            }
        }
        next += 1;
    }
    found
}

/// The farthest cell from the threat, of those that the agent would get to first.
fn refuge(here: Cell, threat: Cell, floor: Floor<'_>) -> Cell {
    let cells = within_reach(here, |cell, steps| floor(cell) && steps <= cell.manhattan(threat));
    let gap = |&cell: &Cell| (Point::center_of(cell) - Point::center_of(threat)).length_squared();
    cells.into_iter().rev().map(|(cell, _)| cell).max_by_key(gap).unwrap_or(here)
}

/// One of the farther half of the cells within reach.
fn stroll(here: Cell, floor: Floor<'_>, random: &mut Random) -> Cell {
    let cells = within_reach(here, |cell, _| floor(cell));
    cells[random.range(cells.len() as i32 / 2..=cells.len() as i32 - 1) as usize].0
}

/// The cell so many steps along that way, or as far as there is floor. It slides along a wall that
/// it meets at a slant of 60 degrees or less.
fn along(here: Cell, way: Point, steps: u32, floor: Floor<'_>) -> Cell {
    // Bands of this width cut the grid into lines that run that way, so none has to be remembered.
    let width = (i64::from(way.x).abs() + i64::from(way.y).abs()).max(1);
    let band = |Cell { x, y }| way.turned_right().dot(Point { x, y }).div_euclid(width);
    let step_from = |from: Cell, _| {
        let mut options =
            [(from.offset(way.x.signum(), 0), way.x), (from.offset(0, way.y.signum()), way.y)];
        options.sort_by_key(|&(cell, part)| part == 0 || band(cell) != band(from));
        let [(on_line, _), (aside, part)] = options;
        match floor(on_line) {
            true => on_line,
            false if floor(aside) && 2 * part.unsigned_abs() + 2 >= way.length() => aside,
            false => from,
        }
    };
    (0..steps).fold(here, step_from)
}
