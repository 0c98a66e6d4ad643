//! Corners: the cells where a shortest path may have to turn (jump points).
//!
//! Among equally short paths, one takes its diagonal steps as early as it can. That path leaves a
//! straight line only just after it passes the end of a wall, and then turns into the quadrant on
//! the wall's side. A quadrant is identified by its diagonal heading.

use crate::nav::heading::{Heading, Headings};

/// The quadrants to search next, after arriving with heading `arrival` at a cell with these steps.
#[inline]
pub(super) fn next_quadrants(steps: Headings, arrival: Heading) -> Headings {
    if arrival.is_diagonal() {
        return quadrants(steps).and(Headings::only(arrival));
    }
    let (clockwise, anticlockwise) = turns(steps);
    let arrival = Headings::only(arrival);
    clockwise.and(arrival.turned(1)).or(anticlockwise.and(arrival.turned(7)))
}

/// The union of [`next_quadrants`] over all arrivals. A cell is a corner if this is not empty.
#[inline]
pub(super) fn quadrants(steps: Headings) -> Headings {
    let (clockwise, anticlockwise) = turns(steps);
    clockwise.or(anticlockwise)
}

/// The quadrants opened by turning clockwise round a wall, and by turning the other way.
#[inline]
fn turns(steps: Headings) -> (Headings, Headings) {
    let walls = steps.turned(1).and(steps.turned(7)).and(Headings::DIAGONAL).without(steps);
    (walls.turned(6), walls.turned(2))
}
