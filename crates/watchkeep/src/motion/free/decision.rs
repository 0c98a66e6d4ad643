//! When a body looks at its neighbours, and what it does about them.
//!
//! Looking is the expensive part of steering, so at a high tick rate a body does not look in every tick.
//! In between it keeps its avoiding velocity, or follows its path if nobody was in its way.

use super::avoidance::is_brushing;
use super::detour::Obstruction;
use super::gathering::Gatherings;
use super::neighbors::{Activity, Disc, DiscIndex, Neighbors};
use super::{CELL, Member, SECOND, passages, yielding};
use crate::grid::Grid;
use crate::id::TargetId;
use crate::math::{ONE, Point};
use crate::memory::Now;
use crate::nav::CellSearch;
use crate::space::Space;

/// The longest time between two looks, in company and alone.
const CLOSE_MICROS: i64 = 35_000;
const ALONE_MICROS: i64 = 140_000;
/// Between two looks in company, a body goes no farther than this.
const BLIND_DISTANCE: i64 = CELL as i64 / 3;
/// A neighbour is taken to come this much faster than the body itself goes.
const ONCOMING_SPEED: u32 = 4 * CELL;
/// A body this near a target touches it.
const TOUCH: i32 = ONE / 16;
/// A body that is pushed looks for a way aside after this long in a corridor, or on open floor.
const YIELDS_IN_CORRIDOR_MICROS: u32 = 50_000;
const YIELDS_IN_OPEN_MICROS: u32 = 2_000_000;

/// What all bodies read while they decide.
pub(super) struct Scene<'a> {
    pub space: &'a Space,
    pub grid: &'a Grid,
    pub discs: &'a [Disc],
    pub index: &'a DiscIndex,
    pub gatherings: &'a Gatherings,
    /// Whether that member has that target in sight.
    pub sees: &'a (dyn Fn(&Member, TargetId) -> bool + Sync),
    pub now: Now,
}

impl Scene<'_> {
    /// Returns a gap that all who are not listed exceed.
    #[inline]
    fn find_neighbors(&self, member: &Member, who: usize, neighbors: &mut Neighbors) -> u32 {
        let is_known = |other: &Disc, gap| {
            self.space.floors().are_same(member.position, other.position)
                && other.target.is_none_or(|it| {
                    gap <= TOUCH * member.body.subdivision as i32 || (self.sees)(member, it)
                })
        };
        self.index.find(self.discs, who, is_known, neighbors)
    }
}

/// A body needs another path. That takes a search, or the paths of others, so it comes afterwards.
pub(super) enum Conflict {
    Obstructed { who: usize, by: Box<Obstruction> },
    Pushed { who: usize, by: usize },
}

impl Conflict {
    pub fn resolve(self, members: &mut [Member], scene: &Scene<'_>, search: &mut CellSearch) {
        let (Self::Obstructed { who, .. } | Self::Pushed { who, .. }) = self;
        let map = members[who].body_map(scene.space, scene.grid);
        match self {
            Self::Obstructed { by, .. } => {
                let mut neighbors = Neighbors::new();
                scene.find_neighbors(&members[who], who, &mut neighbors);
                let others = (scene.discs, scene.index, &*neighbors);
                members[who].plan_detour(who, *by, others, &map, search);
            }
            Self::Pushed { by, .. } => {
                let its_aside = members.get(by).and_then(|it| it.steerer.aside.as_ref());
                let makes_way_for_it = its_aside
                    .is_some_and(|it| it.passer == members[who].id && !it.leads && !it.is_there);
                if !makes_way_for_it {
                    yielding::give_way(members, [who, by], (scene.discs, scene.index), &map);
                }
            }
        }
    }
}

impl Member {
    /// Sets its results for this tick.
    #[inline]
    pub(super) fn steer(&mut self, who: usize, scene: &Scene<'_>, conflicts: &mut Vec<Conflict>) {
        let own = &scene.discs[who];
        let goes = own.activity == Activity::Moving || self.has_bumped();
        let wanted = if goes { own.preferred } else { Point::ZERO };
        let steerer = &*self.steerer;
        let has_changed_course = (wanted - steerer.decided_for).length_squared()
            > steerer.decided_for.length_squared() / 16;
        let velocity = if has_changed_course
            || (steerer.must_mind_walls() && !steerer.is_avoiding)
            || steerer.turning.is_some()
            || steerer.ticks_to_decision <= 1
        {
            self.decide(who, wanted, scene, conflicts)
        } else {
            let kept = steerer.is_avoiding.then(|| steerer.inertia.intent.at_most(self.speed));
            self.steerer.ticks_to_decision -= 1;
            kept.unwrap_or(wanted)
        };
        self.newly_stuck = self.pass_time(own, scene.now.tick_micros);

        (self.velocity, self.steerer.inertia.intent) = (velocity, velocity);
        // It does not turn for a last small correction, or when it is pushed back.
        let is_on_its_way = wanted != Point::ZERO
            && (own.remaining > own.tile() / 4 || self.steerer.aside.is_some());
        let is_forward = velocity.dot(wanted) > wanted.length_squared() as i64 / 4;
        self.going = is_on_its_way.then_some(if is_forward { velocity } else { wanted });
        self.find_next_cell();
        self.steerer.has_set_off |= is_on_its_way;
        self.steerer.heading = self.going.unwrap_or(self.steerer.heading);
    }

    /// Looks at its neighbours, and returns its velocity. `wanted` is the one that it would take alone.
    fn decide(
        &mut self,
        who: usize,
        wanted: Point,
        scene: &Scene<'_>,
        conflicts: &mut Vec<Conflict>,
    ) -> Point {
        let (own, discs, tick_micros) = (&scene.discs[who], scene.discs, scene.now.tick_micros);
        let (map, mut neighbors) = (self.body_map(scene.space, scene.grid), Neighbors::new());
        let range = scene.find_neighbors(self, who, &mut neighbors);
        let (is_moving, has_bumped) = (own.activity == Activity::Moving, self.has_bumped());
        let others = (discs, &*neighbors);
        self.steerer.has_settled =
            (is_moving || self.steerer.has_settled) && self.settles(own, others, scene.gatherings);
        if self.steerer.micros_to_detour == 0
            && self.steerer.aside.is_none()
            && (has_bumped || (is_moving && !neighbors.is_empty()))
            && let Some(by) = self.find_obstruction(own, others, &map)
        {
            conflicts.push(Conflict::Obstructed { who, by: Box::new(by) });
        }

        let ticks_in = |micros: i64| (micros / i64::from(tick_micros)).clamp(1, 255) as u8;
        let close = ticks_in(CLOSE_MICROS.min(
            BLIND_DISTANCE * i64::from(own.subdivision) * SECOND / i64::from(self.speed.max(1)),
        ));
        let micros = u32::from(close) * tick_micros;
        let (mut velocity, mut pusher) = (wanted, None);
        if (!neighbors.is_empty() || self.steerer.must_mind_walls()) && self.speed > 0 {
            let activity = if has_bumped { Activity::Moving } else { own.activity };
            let decision = self.avoid(&Disc { activity, ..*own }, discs, &neighbors, &map, micros);
            (velocity, pusher) = (decision.velocity, decision.pusher);
            (self.steerer.pushing_velocity, self.steerer.congestion) =
                (decision.pushing_velocity, decision.congestion);
        } else {
            (self.steerer.pushing_velocity, self.steerer.congestion) = (wanted, 0);
        }
        self.steerer.is_in_line = neighbors.iter().any(|it| {
            let other = &discs[it.index];
            it.gap < own.tile() as i32 / 2
                && other.activity == Activity::Moving
                && other.priority < own.priority
                && other.shares_goal_with(own)
        });
        self.steerer.is_queuing = passages::is_queuing(self, own, discs, &neighbors);

        let steerer = &mut *self.steerer;
        (steerer.decided_for, steerer.is_avoiding) = (
            wanted,
            !(velocity - wanted).is_within(own.tile() / 16) || is_brushing(own, &neighbors),
        );
        let gap = neighbors.first().map_or(range as i32, |nearest| nearest.gap);
        let to_meet =
            i64::from(gap) * SECOND / i64::from(2 * self.speed + ONCOMING_SPEED * own.subdivision);
        let period = match steerer.is_avoiding {
            true => close,
            false => close.max(ticks_in(to_meet.min(ALONE_MICROS))),
        };
        // Bodies begin at different points of their period, so that they look in different ticks. An
        // early look keeps that point.
        steerer.ticks_to_decision = match steerer.ticks_to_decision {
            0 => 1 + (self.id.number() % u32::from(period)) as u8,
            1 => period,
            left => 1 + (left - 2) % period,
        };
        steerer.inherited = pusher.map(|pusher| discs[pusher].priority + 1);
        steerer.pushed_micros = match pusher {
            Some(_) => steerer.pushed_micros.saturating_add(micros),
            None => steerer.pushed_micros.saturating_sub(micros / 4),
        };
        if let Some(by) = pusher.filter(|_| steerer.aside.as_ref().is_none_or(|it| it.is_there)) {
            let is_against = (!is_moving || own.preferred.dot(discs[by].pushing_velocity) <= 0)
                && !own.shares_goal_with(&discs[by]);
            let is_open = map.is_open(steerer.corridor.at);
            let patience = if is_open { YIELDS_IN_OPEN_MICROS } else { YIELDS_IN_CORRIDOR_MICROS };
            if is_against && steerer.pushed_micros >= patience {
                conflicts.push(Conflict::Pushed { who, by });
            }
        }
        velocity
    }
}
