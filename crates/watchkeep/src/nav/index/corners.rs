//! Where a shortest path may have to turn.
//!
//! Among equally short paths there is always one that takes its diagonal steps as early as it can.
//! Such a path leaves a straight line only just after passing the end of a wall, and then heads
//! into the quadrant on that wall's side. A quadrant goes by the name of its diagonal.

use crate::nav::heading::{Heading, Headings};

/// The quadrants to go on in, after arriving by `arrival` at a cell that has these steps.
#[inline]
pub(super) fn onward(steps: Headings, arrival: Heading) -> Headings {
    if arrival.is_diagonal() {
        return quadrants(steps).and(Headings::only(arrival));
    }
    let (clockwise, anticlockwise) = turns(steps);
    let arrival = Headings::only(arrival);
    clockwise.and(arrival.turned(1)).or(anticlockwise.and(arrival.turned(7)))
}

/// The quadrants that any arrival opens. A cell that has one is a corner.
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
