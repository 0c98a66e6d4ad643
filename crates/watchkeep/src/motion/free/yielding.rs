//! How one body gets out of the way of another where there is no room to pass.
//!
//! It walks to the nearest free cell that is off the path of the *passer*, and waits there. If there
//! is none on its own side, it takes the right of way, and drives the passer back to a fork.

use std::collections::BTreeSet;

use super::neighbors::{Disc, DiscIndex};
use super::{BodyMap, CELL, Member};
use crate::format::{require, state};
use crate::id::AgentId;
use crate::math::{Cell, Point};

/// How many tiles of the passer's path must be cleared.
const CLEARED_TILES: usize = 64;
/// How many cells are searched for a free one, for each cell of a tile's width.
const MAX_SEARCHED: usize = 200;
/// It waits for at most this long, besides twice the time that its way there takes.
const WAIT_MICROS: u32 = 4_000_000;
const IMMOVABLE_MICROS: u32 = 1_000_000;

state! {
    #[derive(Debug)]
    pub(super) struct Aside {
        pub passer: AgentId = 1,
        /// The anchors on its way to the free one, the next last. The free one is never removed.
        pub route: Vec<Cell> = 2,
        /// The last point of that way that is on the passer's path.
        mouth: Point = 3,
        /// Whether it has taken the right of way from the passer, until it is there.
        pub leads: bool = 4,
        pub is_there: bool = 5,
        micros_left: u32 = 6,
    }
    on_load = |aside, _| require(!aside.route.is_empty(), "a path");
}

impl Aside {
    /// The point to head for, how many cells lie beyond it, and the next of those.
    pub fn waypoint(
        &mut self,
        position: Point,
        map: &BodyMap<'_>,
    ) -> (Point, usize, Option<Point>) {
        let (here, clearance) = (map.anchor(position), map.clearance(position));
        if let Some(index) = self.route.iter().position(|&cell| cell == here) {
            self.route.truncate(index + 1);
        }
        if let [.., next, last] = self.route[..]
            && map.is_clear([position, map.center(next)], clearance, &[next, last])
        {
            self.route.pop();
        }
        let (beyond, next) = (self.route.len() - 1, map.center(self.route[self.route.len() - 1]));
        self.is_there |=
            beyond == 0 && (next - position).is_within(map.tiles(CELL as usize) as u32 / 6);
        (next, beyond, beyond.checked_sub(1).map(|index| map.center(self.route[index])))
    }
}

impl Member {
    /// The points of its way that others must keep clear of.
    fn claimed(&self, map: &BodyMap<'_>) -> impl Iterator<Item = Point> {
        let map = BodyMap { size: self.body.size(), ..*map };
        self.steerer.upcoming().take(map.tiles(CLEARED_TILES)).map(move |cell| map.center(cell))
    }

    fn is_in_way_of(&self, point: Point, passer: &Self, map: &BodyMap<'_>) -> bool {
        let reach = self.body.radius + passer.body.radius;
        passer.claimed(map).any(|claimed| (claimed - point).is_within(reach))
    }
}

/// Ends the wait of a body whose passer has gone by.
pub(super) fn update(members: &mut [Member], who: usize, map: &BodyMap<'_>, micros: u32) {
    let own = &members[who];
    let Some(aside) = &own.steerer.aside else { return };
    let passer =
        members.binary_search_by_key(&aside.passer, |member| member.id).ok().map(|it| &members[it]);
    let is_needed = passer.is_some_and(|passer| {
        let (reach, its_aside) =
            (own.body.radius + passer.body.radius, passer.steerer.aside.as_ref());
        let is_passing =
            (passer.position - aside.mouth).is_within(reach) && !passer.steerer.has_arrived;
        match its_aside {
            _ if aside.leads && !aside.is_there => true,
            // The two have changed places, and the one that was driven back goes first.
            Some(its) if its.passer == own.id && its.leads => !its.is_there,
            Some(its) if its.passer == own.id => true,
            Some(its) if its.is_there => false,
            _ => is_passing || own.is_in_way_of(aside.mouth, passer, map),
        }
    });
    let is_valid = aside.route.iter().all(|&cell| map.fits(cell));
    members[who].steerer.aside.take_if(|aside| {
        aside.micros_left = aside.micros_left.saturating_sub(micros);
        !is_needed || !is_valid || aside.micros_left == 0
    });
}

/// Finds a way aside for a body that `pusher` is pushing.
pub(super) fn give_way(
    members: &mut [Member],
    [who, pusher]: [usize; 2],
    (discs, index): (&[Disc], &DiscIndex),
    map: &BodyMap<'_>,
) {
    // If the pusher is itself making way for somebody, that one must get by too.
    let behind =
        members[pusher].steerer.aside.as_ref().filter(|aside| !aside.leads || aside.is_there);
    let passer =
        behind.and_then(|it| members.binary_search_by_key(&it.passer, |member| member.id).ok());
    let passer = passer.filter(|&passer| passer != who).unwrap_or(pusher);
    let (own, others) = (&members[who], [&members[pusher], &members[passer]]);

    let is_claimed =
        |cell| others.iter().any(|other| own.is_in_way_of(map.center(cell), other, map));
    let is_taken = |cell| {
        let (center, mut is_taken) = (map.center(cell), false);
        index.for_each_near(center, own.body.radius, |other| {
            let reach = (own.body.radius + discs[other].radius).saturating_sub(CELL / 16);
            is_taken |= other != who
                && discs[other].target.is_none()
                && (discs[other].position - center).is_within(reach);
        });
        is_taken
    };
    // The passer would shut it in beyond a goal that is in a corridor.
    let goal = others[1]
        .steerer
        .corridor
        .end
        .map(|(anchor, _)| anchor)
        .filter(|_| others[1].steerer.aside.is_none());
    let bottleneck = goal.filter(|&goal| {
        own.steerer.wanted.is_some() && map.exits(goal).count() <= 2 && !map.is_open(goal)
    });
    let is_past_pusher = |cell| {
        let [there, here] =
            [map.center(cell), own.position].map(|it| (others[0].position - it).length());
        there < here.min(own.body.radius + others[0].body.radius)
    };
    let near_side = |from, to| !is_past_pusher(to) && (Some(from) != bottleneck || is_claimed(to));
    let (route, leads) = match find_route(own.steerer.corridor.at, map, near_side, |_, to| {
        !is_claimed(to) && !is_taken(to)
    }) {
        Some(route) => (Some(route), false),
        None => {
            let is_off_a_fork =
                |from, to| map.exits(from).count() > 2 && !is_claimed(to) && !is_taken(to);
            let may_lead = others[0].steerer.aside.as_ref().is_none_or(|aside| !aside.leads);
            (
                find_route(
                    own.steerer.corridor.at,
                    map,
                    |from, to| {
                        may_lead
                            && (Some(from) != bottleneck || is_claimed(to) || is_past_pusher(to))
                    },
                    is_off_a_fork,
                ),
                true,
            )
        }
    };

    let aside = route.map(|route| {
        let walking = (2 * 1_000_000 * u64::from(CELL) * route.len() as u64
            / u64::from(own.speed.max(1)))
        .min(60_000_000);
        let mouth = map.center(
            route.iter().copied().find(|&cell| is_claimed(cell)).unwrap_or(own.steerer.corridor.at),
        );
        let (passer, micros_left) =
            (others[usize::from(!leads)].id, WAIT_MICROS + 2 * walking as u32);
        Aside { passer, route, mouth, leads, is_there: false, micros_left }
    });
    let steerer = &mut members[who].steerer;
    // With no way aside, it looks again as soon as it is pushed again.
    (steerer.immovable_micros, steerer.pushed_micros) =
        if aside.is_none() { (IMMOVABLE_MICROS, IMMOVABLE_MICROS) } else { (0, 0) };
    steerer.aside = aside;
}

/// A breadth-first search. Both tests are given a step's two cells. The route ends on its first cell.
fn find_route(
    start: Cell,
    map: &BodyMap<'_>,
    may_step: impl Fn(Cell, Cell) -> bool,
    is_goal: impl Fn(Cell, Cell) -> bool,
) -> Option<Vec<Cell>> {
    let (mut searched, mut seen) = (vec![(start, 0)], BTreeSet::from([start]));
    for index in 0..map.tiles(MAX_SEARCHED) {
        let &(from, _) = searched.get(index)?;
        for to in map.exits(from) {
            if !seen.contains(&to) && may_step(from, to) {
                seen.insert(to);
                searched.push((to, index));
                if is_goal(from, to) {
                    let back = std::iter::successors(Some(searched.len() - 1), |&it| {
                        (it > 0).then(|| searched[it].1)
                    });
                    return Some(back.map(|it| searched[it].0).collect());
                }
            }
        }
    }
    None
}
