//! From a step between cells to a movement that touches neither walls nor other bodies.

use smallvec::SmallVec;

use super::{BodyDef, Crowd, CrowdAgent};
use crate::grid::{Grid, Line};
use crate::math::{Cell, ONE, Point, UNIT};
use crate::space::Space;

/// How many cells of its path a walker may skip when no other is near.
const LOOK_AHEAD: usize = 8;
/// An agent this near a point has reached it. This keeps rounding from causing jitter.
pub(crate) const ARRIVAL_TOLERANCE: u32 = 4;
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
    let CrowdAgent { position, goal, body: BodyDef { radius, .. }, .. } = agents[who];
    let point_in = |cell| goal.filter(|goal| goal.cell() == cell).unwrap_or(Point::center_of(cell));
    let walker = &mut agents[who].walker;
    if walker.step_now().is_none() && (point_in(walker.at) - position).is_within(ARRIVAL_TOLERANCE)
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
        Line(position, point_in(cell))
            .first_obstacle_within((radius + MARGIN).min(ONE as u32 / 2) as i32, is_obstacle)
            .is_none()
    };
    let is_alone =
        neighbours.is_empty() && walker.step_now().is_some() && walker.step_now() == walker.next();
    let kept = walker.aim.filter(|&aim| is_alone && !(aim - position).is_within(distance));
    let far = kept.or_else(|| {
        let upcoming = walker.ahead.iter().rev().take(if is_alone { LOOK_AHEAD } else { 0 });
        upcoming.rev().step_by(2).find(|&&cell| can_walk_to(cell)).map(|&cell| point_in(cell))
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
    let stand =
        || if walker.step.is_none() { point_in(walker.at) } else { Point::center_of(walker.at) };
    let offset = far.unwrap_or_else(|| near().map_or_else(stand, Point::center_of)) - position;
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

/// The nearest point, on the way from `point` to its cell's centre, at which a body is clear of walls.
pub(crate) fn fit_between_walls(grid: &Grid, point: Point, radius: u32) -> Point {
    let (cell, needed) = (point.cell(), (radius + MARGIN).min(ONE as u32 / 2));
    let (center, reach) = (Point::center_of(cell), ONE / 2 - needed as i32);
    let limit = |part: i32, center: i32, [before, after]: [Cell; 2]| {
        let low = if grid.is_wall(before) { center - reach } else { part };
        let high = if grid.is_wall(after) { center + reach } else { part.max(low) };
        part.max(low).min(high)
    };
    let beside = Point {
        x: limit(point.x, center.x, [cell.offset(-1, 0), cell.offset(1, 0)]),
        y: limit(point.y, center.y, [cell.offset(0, -1), cell.offset(0, 1)]),
    };
    // Only a corner can still be in the way.
    let toward_center = |step: i32| Point {
        x: beside.x + (center.x - beside.x) * step / 32,
        y: beside.y + (center.y - beside.y) * step / 32,
    };
    (0..32).map(toward_center).find(|&at| clearance(grid, at) >= needed.into()).unwrap_or(center)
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

/// The facing after it has turned toward `wanted` by at most `microdegrees`.
pub(crate) fn turn_toward(facing: Point, wanted: Point, microdegrees: u64) -> Point {
    let wanted = wanted.unit();
    if facing == wanted || microdegrees >= 180_000_000 {
        return wanted;
    }
    let (sin, cos) = libm::sincos((microdegrees as f64 / 1e6).to_radians());
    let [sin, cos] = [sin, cos].map(|part| (part * f64::from(UNIT)).round() as i64);
    let (ahead, aside) =
        (facing.dot(wanted) / i64::from(UNIT), facing.turned_right().dot(wanted) / i64::from(UNIT));
    // Rounding must not leave a sliver of a turn for the next tick.
    if cos * aside.abs() - sin * ahead <= 4 * i64::from(UNIT) {
        return wanted;
    }
    let (sin, right) = (if aside < 0 { -sin } else { sin }, facing.turned_right());
    let mix = |along: i32, across: i32| {
        ((i64::from(along) * cos + i64::from(across) * sin) / i64::from(UNIT)) as i32
    };
    Point { x: mix(facing.x, right.x), y: mix(facing.y, right.y) }.unit()
}
