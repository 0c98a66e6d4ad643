//! The velocity that a body would take alone, and whether it is getting anywhere.

use super::neighbors::{Activity, Disc};
use super::{BodyMap, CELL, Member, SECOND, Steerer};
use crate::format::record;
use crate::math::{ONE, Point, UNIT, square_root};
use crate::motion::{ARRIVAL_TOLERANCE, StuckCause, turn_toward};

/// It plans to use this percentage of its acceleration, so that half of the figure is still enough.
const BRAKING_PERCENT: i64 = 50;
/// Near its goal, it would cover the rest of the way in this time. That damps a host that smooths.
const APPROACH_MICROS: i64 = 130_000;
/// It brakes as if it were this much farther on already.
const PREDICTION_MICROS: i64 = 50_000;
/// How far it may swing wide at a corner.
const CORNER_SLACK: i64 = CELL as i64 * 3 / 8;
/// It corrects a drift to the side first if that would carry it half this far.
const DRIFT_SLACK: i64 = CELL as i64 / 16;
/// How fast its velocity swings when it turns round.
const TURN_DEGREES_A_SECOND: u64 = 540;
/// The least speed at which it closes in on its goal.
const CREEP: u32 = CELL / 8;
/// A body with inertia does not set off or turn back for a goal within this distance.
const REST_DISTANCE: u32 = CELL / 64;
/// A body that is within this distance of its exact goal has arrived.
const ARRIVAL_DISTANCE: u32 = CELL / 40;
/// A body that has been in its goal's cell for this long has arrived, wherever it is.
const ARRIVAL_MICROS: u32 = 1_200_000;
/// A body that the host does not move for this long has run into something.
pub(super) const BUMP_MICROS: u32 = 500_000;
pub(super) const MAX_FRUSTRATION_MICROS: u32 = 1_000_000;

/// What a body would do if it were alone.
#[derive(Clone, Copy, Default)]
pub(super) struct Preference {
    pub velocity: Point,
    /// About how far it has still to go.
    pub remaining: u32,
    /// The distance to the point that it heads for.
    pub free_way: u32,
}

impl Member {
    /// How hard it plans to brake, or `None` if its body has no inertia.
    #[inline]
    pub(super) fn braking(&self) -> Option<i64> {
        let acceleration = self.steerer.inertia.acceleration(self.body.acceleration)?;
        Some((i64::from(acceleration) * BRAKING_PERCENT / 100).max(1))
    }

    /// Follows its path, or its way aside.
    #[inline]
    pub(super) fn prefer(&mut self, map: &BodyMap<'_>, micros: u32) -> Preference {
        let (position, braking) = (self.position, self.braking());
        let Steerer { corridor, aside, inertia, .. } = &mut *self.steerer;
        inertia.lag_micros = braking.map_or(0, |braking| {
            let to_stop = i64::from(inertia.velocity.length()) * SECOND / (2 * braking);
            (APPROACH_MICROS + PREDICTION_MICROS + to_stop).min(SECOND) as u32
        });
        let on_path = corridor.waypoint(position, braking.is_some(), map).map(|(aim, beyond)| {
            (
                aim,
                beyond,
                (beyond > 0).then(|| corridor.point(beyond.saturating_sub(map.tiles(3)), map)),
            )
        });
        let remaining = |(aim, beyond, _): (Point, usize, _)| {
            (aim - position).length().saturating_add((beyond as u32).saturating_mul(CELL * 7 / 8))
        };
        let way = aside.as_mut().map(|aside| aside.waypoint(position, map)).or(on_path);
        let velocity = way
            .map_or(Point::ZERO, |way| self.velocity_toward(way.0, way.2, remaining(way), micros));
        let velocity = self.turn_round(velocity, way.map_or(0, remaining), micros);
        let free_way = way.map_or(0, |way| (way.0 - position).length());
        Preference { velocity, remaining: on_path.map_or(0, remaining), free_way }
    }

    /// A body with inertia that must go back turns in a tight arc, and does not slide backwards.
    #[inline]
    fn turn_round(&mut self, wanted: Point, remaining: u32, micros: u32) -> Point {
        let (intent, turning) = (self.steerer.inertia.intent, self.steerer.turning.take());
        let begins = || {
            let Steerer { heading, congestion, inherited, is_avoiding, .. } = *self.steerer;
            // One who sets off backwards turns first, unless it only shuffles in a crowd.
            let is_slow = intent.is_within(self.body.tile() / 4);
            let from = if is_slow && self.steerer.has_set_off { heading } else { intent };
            let is_shuffling = is_slow && (is_avoiding || self.steerer.has_been_there);
            (from.dot(wanted) < 0 && !is_shuffling && inherited.is_none() && congestion < CELL / 8)
                .then_some(from)
        };
        let Some(from) = turning
            .or_else(begins)
            .filter(|_| remaining > self.body.tile() && wanted != Point::ZERO)
        else {
            return wanted;
        };
        let Some(braking) = self.braking() else { return wanted };
        let way = turn_toward(from.unit(), wanted, TURN_DEGREES_A_SECOND * u64::from(micros));
        let is_done = way.dot(wanted.unit()) > i64::from(UNIT).pow(2) * 63 / 64;
        self.steerer.turning = (!is_done).then_some(way);
        way.with_length((braking / 8).max(self.body.tile().into()).min(self.speed.into()) as u32)
    }

    /// `beyond` is where the path goes on to, and `remaining` the distance to its end.
    #[inline]
    fn velocity_toward(
        &self,
        aim: Point,
        beyond: Option<Point>,
        remaining: u32,
        micros: u32,
    ) -> Point {
        let (offset, inertia) = (aim - self.position, &self.steerer.inertia);
        if offset.is_within(ARRIVAL_TOLERANCE) {
            return Point::ZERO;
        }
        let (distance, direction, cells) = (offset.length(), offset.unit(), self.body.subdivision);
        let mut speed = i64::from(self.speed).min(i64::from(distance) * SECOND / i64::from(micros));
        if let Some(braking) = self.braking() {
            if beyond.is_none()
                && inertia.intent.dot(offset) <= 0
                && distance <= REST_DISTANCE * cells
            {
                return Point::ZERO;
            }
            let root = |squared: i64| i64::from(square_root(squared.max(0) as u64));
            let left = i64::from(remaining)
                - inertia.velocity.along(direction) * PREDICTION_MICROS / SECOND;
            let delay = braking * APPROACH_MICROS.max(2 * i64::from(micros)) / SECOND;
            let to_stop =
                root(delay.saturating_mul(delay).saturating_add(2 * braking * left.max(0))) - delay;
            speed = speed.min(to_stop.max((CREEP * cells).into()));
            if let Some(onward) = beyond.map(|beyond| (beyond - aim).unit()) {
                // The speed that must be shed across the new direction may carry it only so far wide.
                let sine = if direction.dot(onward) > 0 {
                    direction.cross(onward).abs() / i64::from(UNIT)
                } else {
                    UNIT.into()
                };
                let at_corner = (root(2 * braking * CORNER_SLACK * i64::from(cells))
                    * i64::from(UNIT)
                    / sine.max(1))
                .min(speed);
                // It brakes harder than for its goal, since swinging a little wide does no harm.
                let before = i64::from(distance.saturating_sub(self.body.tile() / 2));
                speed = speed.min(root(at_corner * at_corner + 3 * braking * before));
            }
            // A host spends its acceleration on the whole difference from the intent. Asking for
            // little more speed leaves enough of it to stop a drift to the side.
            let drift = inertia.velocity.along(direction.turned_right()).abs();
            if drift * drift > braking * DRIFT_SLACK * i64::from(cells) {
                speed = speed.min(inertia.velocity.along(direction).max(0) + drift * 3 / 4);
            }
        }
        direction.ratio(speed, UNIT.into())
    }

    /// Updates whether it has arrived.
    #[inline]
    pub(super) fn note_arrival(&mut self, micros: u32) {
        let steerer = &mut *self.steerer;
        let (tile, left) = (self.body.tile() as i32, steerer.corridor.cells.len());
        let tile_of = |point: Point| [point.x, point.y].map(|part| part.div_euclid(tile));
        // If any point of the goal's cell would do, so does any of its tile.
        let is_near = |goal| {
            tile > ONE
                && !steerer.is_exact
                && left < (2 * tile / ONE) as usize
                && tile_of(goal) == tile_of(self.position)
        };
        // A body that stops at a goal on the side of a cell may never enter that cell.
        let is_on = |goal: Point| {
            (goal - self.position).is_within(ARRIVAL_DISTANCE * self.body.subdivision)
        };
        let goal =
            steerer.corridor.end.map(|(_, goal)| goal).filter(|&goal| {
                (left == 0 || is_near(goal) || is_on(goal)) && !steerer.is_outdated()
            });
        let time = &mut steerer.patience.micros_at_end;
        *time = goal.map_or(0, |_| time.saturating_add(micros).min(ARRIVAL_MICROS));
        let is_there = goal.is_some_and(|goal| {
            steerer.has_arrived || !steerer.is_exact || *time == ARRIVAL_MICROS || is_on(goal)
        });
        steerer.has_arrived = is_there || steerer.has_settled;
        steerer.has_been_there |= steerer.has_arrived;
    }

    /// Advances its timers. Returns the cause if it has just become stuck.
    #[inline]
    pub(super) fn pass_time(&mut self, own: &Disc, micros: u32) -> Option<StuckCause> {
        let is_waiting = own.activity == Activity::Waiting;
        let awaits_path = self.steerer.is_outdated() && self.steerer.cells_left().is_empty();
        let is_idle = awaits_path
            || self.steerer.wanted.is_none()
            || self.steerer.has_arrived
            || self.speed == 0;
        let Steerer { patience, inertia, oscillation, is_unreachable, .. } = &mut *self.steerer;
        let (wanted, speed) = (own.preferred, self.speed.max(1));
        let is_slow =
            !is_waiting && inertia.velocity.dot(wanted) < wanted.length_squared() as i64 / 4;
        patience.frustration_micros = match is_slow {
            true => patience.frustration_micros.saturating_add(micros).min(MAX_FRUSTRATION_MICROS),
            false => patience.frustration_micros.saturating_sub(micros / 2),
        };

        let tile = self.body.tile();
        let limit = self
            .body
            .patience_micros
            .saturating_add(2_000_000 * CELL / (speed / self.body.subdivision).max(1));
        if is_idle
            || patience
                .least_remaining
                .is_none_or(|least| own.remaining.saturating_add(tile / 2) <= least)
        {
            (patience.least_remaining, patience.waited_micros) =
                ((!is_idle).then_some(own.remaining), 0);
        } else if !is_waiting {
            patience.waited_micros = patience.waited_micros.saturating_add(micros).min(limit);
        }
        // The host holds it if it stays where it is, though it has asked to go some way.
        if is_idle || !(self.position - patience.held_at).is_within(tile / 8) {
            (patience.held_at, patience.held_micros) =
                (if is_idle { Point::ZERO } else { self.position }, 0);
        } else if !inertia.intent.is_within(speed / 4) {
            patience.held_micros = patience.held_micros.saturating_add(micros).min(limit);
        }
        patience.has_given_up = patience.waited_micros == limit;
        oscillation.take_if(|it| is_idle || !it.pass_time(micros, limit));

        let cause = match () {
            () if is_idle => None,
            () if *is_unreachable => Some(StuckCause::Unreachable),
            () if patience.held_micros == limit => Some(StuckCause::Held),
            () if oscillation.is_some_and(|it| it.is_established()) => {
                Some(StuckCause::Oscillating)
            }
            () if patience.held_micros > limit / 2 => patience.stuck,
            () => patience.has_given_up.then_some(StuckCause::Blocked),
        };
        let was = std::mem::replace(&mut patience.stuck, cause);
        cause.filter(|_| was != cause)
    }

    /// Whether it has asked to move for a while, and the host has not moved it.
    pub(super) fn has_bumped(&self) -> bool {
        let held = self.steerer.patience.held_micros;
        held >= BUMP_MICROS
            && held >= 1_000_000 * (CELL / 2) / (self.speed / self.body.subdivision).max(1)
    }
}

record! {
    /// The timers that tell whether a body is stuck.
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct Patience {
        pub stuck: Option<StuckCause> = 31,
        /// The least distance that it has had left to go, and the time since then.
        least_remaining: Option<u32> = 32,
        waited_micros: u32 = 33,
        has_given_up: bool = 34,
        /// Where it has stood while it asked to move, and for how long.
        held_at: Point = 35,
        held_micros: u32 = 36,
        /// This rises while it goes much slower than it wants to, and falls otherwise.
        pub frustration_micros: u32 = 37,
        /// How long it has been in the last cell of its path.
        micros_at_end: u32 = 38,
    }
}

impl Patience {
    /// Its patience starts again for each new destination.
    pub fn restart(&mut self) {
        (self.least_remaining, self.waited_micros, self.has_given_up, self.micros_at_end) =
            (None, 0, false, 0);
        self.stuck.take_if(|cause| *cause == StuckCause::Unreachable);
    }

    /// Call this when it takes a longer way on purpose.
    pub fn allow_longer_way(&mut self, extra: u32) {
        self.least_remaining = self.least_remaining.map(|least| least.saturating_add(extra));
    }

    /// Whether it has come no nearer to its goal for a while.
    pub fn has_waited(&self) -> bool {
        self.waited_micros >= 2_000_000
    }

    pub fn stuck_for_this_goal(&self) -> Option<StuckCause> {
        self.stuck.filter(|cause| {
            self.has_given_up || matches!(cause, StuckCause::Unreachable | StuckCause::Oscillating)
        })
    }
}
