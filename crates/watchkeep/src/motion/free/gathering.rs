//! Bodies with one goal fill a disc round it.

use super::following::MAX_FRUSTRATION_MICROS;
use super::neighbors::{Activity, Disc, Neighbor, spread};
use super::{BodyMap, CELL, Member};
use crate::math::{Cell, ONE, square_root};

/// A body settles this near one who has arrived at the same goal, and stays while it is this near.
const SETTLE_GAP: i32 = ONE / 4;
const STAY_GAP: i32 = ONE;
/// Bodies spread round a gathering of at least this radius, from this far outside it.
const LARGE_RADIUS: u32 = 2 * CELL;
const SPREAD_RANGE: u32 = 8 * CELL;

/// For each goal's cell, the sum of the squared widths that those who have arrived there need.
#[derive(Default)]
pub(super) struct Gatherings(Vec<(Cell, u64)>);

impl Gatherings {
    pub fn rebuild(&mut self, discs: &[Disc]) {
        self.0.clear();
        for disc in discs.iter().filter(|disc| disc.has_arrived) {
            self.0.extend(
                disc.goal.map(|it| (it.cell(), u64::from(disc.radius + disc.tile() / 6).pow(2))),
            );
        }
        self.0.sort_unstable();
        self.0.dedup_by(|next, first| (next.0 == first.0).then(|| first.1 += next.1).is_some());
    }

    /// Turns a body along the edge of a large gathering, toward a side of its own, so that the disc
    /// does not grow only toward where they all come from.
    #[inline]
    pub fn spread(&self, member: &mut Member, disc: &mut Disc, map: &BodyMap<'_>) {
        let Some(goal) =
            disc.goal.filter(|_| !self.0.is_empty() && disc.activity == Activity::Moving)
        else {
            return;
        };
        let (filled, outward) = (self.radius_at(goal.cell()), disc.position - goal);
        let edge = filled + 2 * disc.radius + disc.tile() / 2;
        if filled < LARGE_RADIUS * disc.subdivision
            || member.steerer.aside.is_some()
            || member.steerer.has_been_there
            || !outward.is_within(edge + SPREAD_RANGE * disc.subdivision)
            || outward.is_within(filled)
        {
            return;
        }
        let side = spread(member.id.number() as usize);
        let (aside, distance) = (outward.cross(side), outward.length());
        if outward.dot(side) > 2 * aside.abs() || disc.frustration_micros == MAX_FRUSTRATION_MICROS
        {
            return;
        }
        let inward = square_root(u64::from(distance).pow(2).saturating_sub(u64::from(edge).pow(2)));
        let along = outward.turned_right().ratio(if aside < 0 { -1 } else { 1 }, 1);
        let way = along.with_length(edge) - outward.with_length(inward);
        let is_clear = |from, to| map.is_clear([from, to], disc.radius * 3 / 4, &[]);
        if is_clear(disc.position, disc.position + way.with_length(2 * disc.tile()))
            && is_clear(disc.position, goal)
        {
            disc.preferred = way.with_length(disc.speed);
            member.steerer.patience.restart();
        }
    }

    fn radius_at(&self, goal: Cell) -> u32 {
        let area = self.0.binary_search_by_key(&goal, |it| it.0).map_or(0, |it| self.0[it].1);
        square_root(area * 6 / 5)
    }
}

impl Member {
    /// Whether it is as near its goal as those who have arrived there allow.
    pub(super) fn settles(
        &self,
        own: &Disc,
        (discs, neighbors): (&[Disc], &[Neighbor]),
        gatherings: &Gatherings,
    ) -> bool {
        let has_settled = self.steerer.has_settled;
        let Some(goal) = own.goal.filter(|_| self.steerer.aside.is_none()) else { return false };
        let is_before_it = |neighbor: &Neighbor| {
            let other = &discs[neighbor.index];
            // A faster body needs the goal itself, for example to ring an alarm.
            neighbor.gap < if has_settled { STAY_GAP } else { SETTLE_GAP } * own.subdivision as i32
                && other.has_arrived
                && other.speed >= own.speed
                && other.shares_goal_with(own)
                && (other.position - goal).length_squared() < (own.position - goal).length_squared()
        };
        // Walls may leave no room for a disc.
        let cannot_go_on =
            own.frustration_micros == MAX_FRUSTRATION_MICROS && self.steerer.patience.has_waited();
        let is_at_edge =
            || own.remaining <= gatherings.radius_at(goal.cell()) + 2 * own.radius + own.tile() / 4;
        neighbors.iter().any(is_before_it) && (has_settled || cannot_go_on || is_at_edge())
    }
}
