//! How the first release turned a step between cells into a velocity. Only the replay of one of its
//! recordings uses this, so that it shows what happened. It never changes.

use smallvec::SmallVec;

use super::{ARRIVAL_TOLERANCE, BodyDef, Crowd, CrowdAgent};
use crate::grid::{Grid, Line};
use crate::math::{Cell, ONE, Point};
use crate::space::Space;

/// How many cells of its path a walker may skip when no other is near.
const LOOK_AHEAD: usize = 8;
/// Extra clearance from walls and bodies, which absorbs rounding.
const MARGIN: u32 = 8;
/// Bodies that cover more than this many cells in one tick may touch.
const MAX_NEIGHBOUR_CELLS: u32 = 8;

/// The walker's movement in this tick, which is at most `distance` long.
pub(crate) fn steer(
    crowd: &mut Crowd,
    who: usize,
    distance: u32,
    space: &Space,
    grid: &Grid,
) -> Point {
    let Crowd { agents, occupancy, .. } = crowd;
    let CrowdAgent { position, body: BodyDef { radius, .. }, .. } = agents[who];
    let walker = &mut agents[who].walker;
    if walker.step_now().is_none()
        && (Point::center_of(walker.at) - position).is_within(ARRIVAL_TOLERANCE)
    {
        walker.aim = None;
        return Point::ZERO;
    }
    let mut neighbours = SmallVec::<[(Point, u32); 16]>::new();
    let reach = MAX_NEIGHBOUR_CELLS.min(2 + distance / (ONE as u32 / 2));
    occupancy.for_each_near(position.cell(), reach as i32, |other| {
        if other != who {
            neighbours.push((
                agents[other].position - position,
                radius + agents[other].body.radius + MARGIN,
            ));
        }
    });

    let walker = &mut agents[who].walker;
    let can_walk_to = |cell: Cell| {
        let is_obstacle = |there: Cell| {
            there != walker.at
                && Some(there) != walker.step_now()
                && (grid.cost(there) != Some(1) || space.is_shut(there))
        };
        Line(position, Point::center_of(cell))
            .first_obstacle_within((radius + MARGIN).min(ONE as u32 / 2) as i32, is_obstacle)
            .is_none()
    };
    let is_alone =
        neighbours.is_empty() && walker.step_now().is_some() && walker.step_now() == walker.next();
    let kept = walker.aim.filter(|&aim| is_alone && !(aim - position).is_within(distance));
    let far = kept.or_else(|| {
        let upcoming = walker.ahead.iter().rev().take(if is_alone { LOOK_AHEAD } else { 0 });
        upcoming
            .rev()
            .step_by(2)
            .find(|&&cell| can_walk_to(cell))
            .map(|&cell| Point::center_of(cell))
    });
    let is_in_lane = |step: Cell| {
        let off_center = position - Point::center_of(walker.at);
        let aside = if step.x == walker.at.x { off_center.x } else { off_center.y };
        aside.unsigned_abs() + radius + MARGIN <= ONE as u32 / 2
            || aside.unsigned_abs() <= ARRIVAL_TOLERANCE
    };
    let near = || {
        walker
            .step_now()
            .filter(|&step| grid.is_wall(walker.at) || is_in_lane(step) || can_walk_to(step))
    };
    let offset = far.unwrap_or_else(|| Point::center_of(near().unwrap_or(walker.at))) - position;
    walker.aim = far;
    if offset.is_within(ARRIVAL_TOLERANCE) {
        return Point::ZERO;
    }
    let wanted = if offset.is_within(distance) { offset } else { offset.with_length(distance) };
    keep_apart(wanted, &neighbours, |movement| {
        let end = Point { x: position.x + movement.x, y: position.y + movement.y };
        clearance(grid, end) >= clearance(grid, position).min(radius.into())
    })
}

/// Each of two bodies may close half of the gap between them. It slides past if that is clear of
/// the walls, and otherwise slows down.
fn keep_apart(
    wanted: Point,
    neighbours: &[(Point, u32)],
    is_clear: impl Fn(Point) -> bool,
) -> Point {
    // How much of a movement heads for the neighbour, and how much may.
    let closing = |movement: Point, &(offset, contact): &(Point, u32)| {
        if !offset.is_within(contact + 2 * (movement.x.unsigned_abs() + movement.y.unsigned_abs()))
        {
            return None;
        }
        let gap = offset.length();
        let toward = movement.dot(offset).checked_div(gap.into())?;
        Some((toward, i64::from(gap.saturating_sub(contact) / 2)))
            .filter(|(toward, allowed)| toward > allowed)
    };
    let slid =
        neighbours.iter().fold(wanted, |movement, neighbour| match closing(movement, neighbour) {
            Some((toward, allowed)) => {
                movement - neighbour.0.with_length((toward - allowed + 1) as u32)
            }
            None => movement,
        });
    let movement = if slid == wanted || is_clear(slid) { slid } else { wanted };
    neighbours.iter().fold(movement, |movement, neighbour| match closing(movement, neighbour) {
        Some((toward, allowed)) if toward > allowed + 1 => {
            movement.with_length((i64::from(movement.length()) * allowed / toward) as u32)
        }
        _ => movement,
    })
}

/// The distance to the nearest wall, if that is beside the point's cell.
fn clearance(grid: &Grid, point: Point) -> u64 {
    let gap = |at: i32, cell: i32| (cell * ONE - at).max(at - (cell + 1) * ONE).max(0);
    let walls = (0..9)
        .map(|i| point.cell().offset(i % 3 - 1, i / 3 - 1))
        .filter(|&cell| grid.is_wall(cell));
    walls
        .map(|wall| Point { x: gap(point.x, wall.x), y: gap(point.y, wall.y) }.length_squared())
        .min()
        .map_or(u64::MAX, u64::isqrt)
}
