//! Local avoidance.
//!
//! Far apart, bodies avoid each other by reciprocal velocity obstacles (ORCA). Close up, one that has
//! been held up pushes those with less priority, who give way and pass the push on. Last come hard
//! limits, which never let a body close a gap faster than it could stop.

use super::following::MAX_FRUSTRATION_MICROS;
use super::half_planes::{HalfPlane, HalfPlanes, nearest, nearest_within};
use super::neighbors::{Activity, Disc, Neighbor};
use super::{BodyMap, CELL, Member, SECOND};
use crate::math::{ONE, Point, UNIT, square_root};

/// Bodies avoid collisions that would come within this time.
const HORIZON_MICROS: i64 = 1_200_000;
/// They would rather keep this gap, and never close in beyond the second.
const COMFORT: u32 = CELL / 20;
const CONTACT_MARGIN: i32 = 10;
/// A body that has shown no inertia may yet have some.
const ASSUMED_BRAKING: i64 = 10 * CELL as i64;
/// A body keeps the gap that it covers in this time.
const REACTION_MICROS: i64 = 50_000;
/// A body is pushed by one that is this near, and makes room in about this time.
const PUSH_GAP: i32 = ONE / 2;
const PUSH_MICROS: i64 = 150_000;
/// After being held up for this long, a body pushes those who are on their way, and those who stand.
const PUSHES_MOVERS_MICROS: u32 = 300_000;
const PUSHES_STANDERS_MICROS: u32 = 600_000;
/// The time constants with which an avoiding velocity, and congestion, follow their new values.
const SMOOTHING_MICROS: i64 = 100_000;
const CONGESTION_RISE_MICROS: i64 = 65_000;
const CONGESTION_FALL_MICROS: i64 = 180_000;
/// The largest share of its sideways direction that a body mixes into its own: a turn of 67°.
const MOST_SWERVE: i64 = ONE as i64 * 7 / 10;
/// Bodies that overlap by more than this can only have been put there by the host.
const DEEP_OVERLAP: i32 = -ONE / 8;

pub(super) struct Decision {
    pub velocity: Point,
    pub pushing_velocity: Point,
    /// The index of the neighbour with the most priority that pushes it.
    pub pusher: Option<usize>,
    pub congestion: u32,
}

/// The speed at which a gap is closed in that time.
#[inline]
fn speed_over(gap: i32, micros: i64) -> i64 {
    i64::from(gap) * SECOND / micros
}

impl Disc {
    pub fn shares_goal_with(&self, other: &Self) -> bool {
        self.goal
            .zip(other.goal)
            .is_some_and(|(own, its)| (own - its).is_within(self.radius + other.radius))
    }

    /// Whether this body makes the other give way.
    fn pushes(&self, other: &Self) -> bool {
        let patience = match other.activity {
            Activity::Fixed => return false,
            Activity::Idle if self.shares_goal_with(other) => MAX_FRUSTRATION_MICROS,
            Activity::Idle => PUSHES_STANDERS_MICROS,
            // One who waits is not pushed on by those who come after it.
            Activity::Waiting if self.pushing_velocity.dot(other.preferred) > 0 => return false,
            Activity::Waiting => 0,
            // Pushing slows a crowd that goes one way. It is only for an arch that has formed at a door.
            Activity::Moving if !self.breaks_jam && self.shares_goal_with(other) => return false,
            Activity::Moving => PUSHES_MOVERS_MICROS,
        };
        self.priority < other.priority
            && self.activity != Activity::Fixed
            && self.frustration_micros >= patience
    }
}

/// What its neighbours allow a body.
#[derive(Default)]
struct Constraints {
    /// Velocity obstacles.
    soft: HalfPlanes,
    /// These keep it clear of those who push it, and of those whom it may not push.
    pushes: HalfPlanes,
    /// These stop it before it touches anything.
    hard: HalfPlanes,
    /// The neighbour with the most priority that pushes it, and a velocity out of that one's line.
    pusher: Option<(usize, Point)>,
}

impl Member {
    /// Chooses a velocity that is safe to keep for that long.
    pub(super) fn avoid(
        &self,
        own: &Disc,
        discs: &[Disc],
        neighbors: &[Neighbor],
        map: &BodyMap<'_>,
        micros: u32,
    ) -> Decision {
        let preferred = if own.activity == Activity::Moving { own.preferred } else { Point::ZERO };
        let mut constraints = Constraints::default();
        // The farthest comes first, since the last half-plane is met best.
        for neighbor in neighbors.iter().rev() {
            self.add_neighbor(own, discs, neighbor, micros, &mut constraints);
        }
        let Constraints { soft, pushes, hard, pusher } = &mut constraints;
        let (pusher, step_aside) = pusher.unzip();

        let is_displaced = pusher.is_some() || neighbors.first().is_some_and(|it| it.gap < 0);
        let most = 2 * self.speed;
        let mut velocity = if is_displaced { preferred } else { nearest(preferred, soft, most) };
        let congestion = self.congestion(preferred, velocity, micros);
        let is_free = velocity == preferred
            && !is_displaced
            && !is_brushing(own, neighbors)
            && !self.steerer.is_avoiding
            && !self.steerer.must_mind_walls();
        if is_free && nearest(preferred, hard, most) == preferred {
            // Its path is clear of walls.
            let pushing_velocity = nearest(preferred, pushes, most);
            return Decision { velocity, pushing_velocity, pusher, congestion };
        }

        let first_wall = hard.len();
        self.add_wall_limits(map, micros, hard);
        pushes.extend_from_slice(&hard[first_wall..]);
        let pushing_velocity =
            nearest(step_aside.unwrap_or(preferred), pushes, most).at_most(self.speed);
        if is_displaced {
            velocity = pushing_velocity;
        } else {
            soft.extend_from_slice(&hard[first_wall..]);
            let wanted = self.swerve(own, preferred, (discs, neighbors), congestion);
            velocity = nearest(wanted, soft, most);
            // Avoiding somebody is no reason to go back.
            if velocity.dot(preferred) < 0 {
                let ahead = preferred.unit();
                velocity = velocity - ahead.ratio(velocity.along(ahead), UNIT.into());
            }
        }
        velocity = velocity.at_most(self.speed);
        let intent = self.steerer.inertia.intent;
        // Smoothing would make a queue slow to start, so one who follows speeds up at once.
        let speeds_up = (velocity - intent).dot(intent)
            > (velocity - intent).cross(intent).abs() / 2
            && neighbors.first().is_some_and(|it| discs[it.index].shares_goal_with(own));
        if self.steerer.turning.is_none() && !speeds_up {
            let change = intent - velocity;
            velocity =
                velocity + change.ratio(SMOOTHING_MICROS, SMOOTHING_MICROS + i64::from(micros));
        }
        // The limits cover only the walls and bodies that are near, so one step may not be long.
        let fastest =
            speed_over(own.tile() as i32 / 2, micros.into()).min(self.speed.into()) as u32;
        let velocity = nearest_within(velocity, hard, fastest);
        // Rounding errors would creep through the limits in time.
        let creeps = velocity.is_within(own.tile() / 256)
            || (self.braking().is_none() && is_wedged(own, velocity, neighbors));
        let velocity = if creeps { Point::ZERO } else { velocity };
        Decision { velocity, pushing_velocity, pusher, congestion }
    }

    #[inline]
    fn add_neighbor(
        &self,
        own: &Disc,
        discs: &[Disc],
        neighbor: &Neighbor,
        micros: u32,
        Constraints { soft, pushes, hard, pusher }: &mut Constraints,
    ) {
        let (other, away) = (&discs[neighbor.index], Point::ZERO - neighbor.direction);
        if let Some(limit) = self.limit(own, neighbor, other, micros) {
            hard.push(limit);
        }
        if neighbor.gap < 0 {
            let least =
                speed_over(CONTACT_MARGIN - neighbor.gap, PUSH_MICROS).min((self.speed / 2).into());
            pushes.push(HalfPlane { normal: away, least });
        }
        if own.pushes(other) {
            return;
        }
        let is_near = neighbor.gap < PUSH_GAP * own.subdivision as i32;
        if is_near {
            let is_pushed = other.pushes(own);
            let coming = if is_pushed {
                other.pushing_velocity.along(away).min(self.speed.into())
            } else {
                other.velocity.along(away).min(0)
            };
            let least = coming
                - speed_over(
                    (neighbor.gap - (COMFORT * own.subdivision) as i32).max(0),
                    PUSH_MICROS,
                );
            pushes.push(HalfPlane { normal: away, least });
            if is_pushed
                && least > 0
                && pusher.is_none_or(|it| other.priority < discs[it.0].priority)
            {
                // It steps out of the pusher's line, and does not only back off along it.
                let side = other.pushing_velocity.turned_right().with_length(least as u32);
                let side = if side.dot(away) > 0 { side } else { Point::ZERO - side };
                *pusher = Some((neighbor.index, side));
            }
        }
        // A wall may leave no room to step aside yet, so one who is held up walks up to one who stands.
        let walks_up = own.frustration_micros == MAX_FRUSTRATION_MICROS
            && !is_near
            && other.velocity.is_within(own.tile() / 2);
        if own.activity == Activity::Moving
            && !walks_up
            && let Some(plane) = velocity_obstacle(own, other, neighbor)
        {
            soft.push(plane);
        }
    }

    /// Its preferred velocity, turned aside if it is held up.
    #[inline]
    fn swerve(
        &self,
        own: &Disc,
        preferred: Point,
        (discs, neighbors): (&[Disc], &[Neighbor]),
        congestion: u32,
    ) -> Point {
        let same_goal =
            neighbors.iter().map(|it| &discs[it.index]).filter(|it| it.shares_goal_with(own));
        match same_goal.map(|it| it.has_arrived).max() {
            None => swerved(preferred, own.free_way / own.subdivision, congestion, 1),
            Some(false) => preferred,
            // It goes on round those who have gathered, on the side that it has taken.
            Some(true) => {
                let side = if preferred.cross(self.steerer.inertia.intent) < 0 { -1 } else { 1 };
                swerved(preferred, u32::MAX, congestion, side)
            }
        }
    }

    /// Its congestion after a tick in which avoidance allows it only that velocity.
    #[inline]
    fn congestion(&self, preferred: Point, allowed: Point, micros: u32) -> u32 {
        let (old, one) = (i64::from(self.steerer.congestion), i64::from(ONE));
        let lost =
            (preferred - allowed).dot(preferred) * one / (preferred.length_squared() as i64).max(1);
        let new = lost.clamp(0, one);
        let time = if new > old { CONGESTION_RISE_MICROS } else { CONGESTION_FALL_MICROS };
        (new + (old - new) * time / (time + i64::from(micros))) as u32
    }

    /// Each of two bodies may close half of the gap between them in a tick, and no faster than it
    /// could stop.
    #[inline]
    fn limit(
        &self,
        own: &Disc,
        neighbor: &Neighbor,
        other: &Disc,
        micros: u32,
    ) -> Option<HalfPlane> {
        let gap = (neighbor.gap - CONTACT_MARGIN).max(0);
        let receding = other.velocity.along(neighbor.direction).max(0);
        let share = if other.activity == Activity::Moving && receding == 0 { 1 } else { 2 };
        let braking = self.braking().unwrap_or(ASSUMED_BRAKING * i64::from(own.subdivision));
        let to_stop = square_root((receding * receding + share * braking * i64::from(gap)) as u64);
        // One who goes before it to the same goal has inertia too, and so cannot stop at once.
        let follows = self.braking().is_some() && own.shares_goal_with(other);
        let kept = if follows { receding / 2 } else { 0 };
        let allowed = (kept + speed_over(gap, REACTION_MICROS.max(3 * i64::from(micros))))
            .min(to_stop.into());
        let normal = Point::ZERO - neighbor.direction;
        (neighbor.gap > DEEP_OVERLAP * own.subdivision as i32 && allowed < self.speed.into())
            .then_some(HalfPlane { normal, least: -allowed })
    }

    fn add_wall_limits(&self, map: &BodyMap<'_>, micros: u32, planes: &mut HalfPlanes) {
        let time =
            if self.braking().is_some() { i64::from(micros).max(80_000) } else { micros.into() };
        let (distance, step) = (
            map.wall_distance(6),
            (i64::from(self.speed) * time / SECOND).min((self.body.tile() / 2).into()),
        );
        map.for_each_wall(self.position, distance + step as u32, |offset| {
            let least = -speed_over(offset.length().saturating_sub(distance) as i32, time);
            if offset != Point::ZERO {
                planes.push(HalfPlane { normal: offset.unit(), least });
            }
        });
    }
}

/// A body that is held up turns aside, to its right if `side` is 1. When all do so, a crowd forms
/// lanes and roundabouts.
fn swerved(preferred: Point, free_way: u32, congestion: u32, side: i64) -> Point {
    // Near a corner or its goal, that would only take it off its way.
    let room = i64::from(free_way.clamp(2 * CELL, 8 * CELL) - 2 * CELL);
    let share = (i64::from(congestion) * 10 / 3).min(MOST_SWERVE) * room / i64::from(6 * CELL);
    if share == 0 {
        return preferred;
    }
    (preferred + (preferred.turned_right().ratio(side, 1) - preferred).ratio(share, ONE.into()))
        .with_length(preferred.length())
}

/// The half-plane of velocities that do its share of avoiding the other. `None` if that is nothing.
#[inline]
fn velocity_obstacle(own: &Disc, other: &Disc, neighbor: &Neighbor) -> Option<HalfPlane> {
    let &Neighbor { offset, direction, distance, gap, .. } = neighbor;
    let is_mover = other.activity == Activity::Moving;
    let (is_ahead, am_i_ahead) = (own.preferred.dot(offset) > 0, other.preferred.dot(offset) < 0);
    let goes_my_way =
        is_mover && own.preferred.dot(other.preferred) > own.preferred.cross(other.preferred).abs();
    // Of two who go the same way, the one behind does all the avoiding, or else the one with less priority.
    let leads = if is_ahead == am_i_ahead { own.priority < other.priority } else { am_i_ahead };
    let stops_short = !is_mover
        && own.goal.is_some_and(|goal| {
            (goal - own.position).is_within(gap.max(0) as u32 + COMFORT * own.subdivision)
        });
    if (goes_my_way && leads) || stops_short || distance < 2 {
        return None;
    }
    let halves = if is_mover && !goes_my_way { 1 } else { 2 };
    let reach = (own.radius + other.radius + COMFORT * own.subdivision).min(distance - 1);
    let relative = own.velocity - other.velocity;

    // The obstacle is a cone of relative velocities, cut off by a circle at the horizon.
    let (center, radius) =
        (offset.ratio(SECOND, HORIZON_MICROS), speed_over(reach as i32, HORIZON_MICROS));
    let from_center = relative - center;
    let length = i64::from(from_center.length());
    let is_at_cut_off =
        -from_center.along(direction) * i64::from(distance) > i64::from(reach) * length;
    // Only one who follows another slows down for it. The others step aside.
    let would_hit =
        (own.preferred - other.velocity).along(direction) > speed_over(gap.max(0), HORIZON_MICROS);
    let (normal, change) = if is_at_cut_off && (goes_my_way || !would_hit) {
        (from_center.unit(), radius - length)
    } else {
        let leg = i64::from(square_root(u64::from(distance).pow(2) - u64::from(reach).pow(2)));
        // Head on, both keep to their right.
        let its_preferred = if is_mover { other.preferred } else { Point::ZERO };
        let heading = relative + (own.preferred - its_preferred).ratio(1, 2);
        let side = if direction.cross(heading) / i64::from(UNIT) > -i64::from(heading.length()) / 24
        {
            1
        } else {
            -1
        };
        let normal = direction.turned_right().ratio(side * leg, distance.into())
            - direction.ratio(reach.into(), distance.into());
        (normal, -relative.along(normal))
    };
    Some(HalfPlane { normal, least: own.velocity.along(normal) + change * halves / 2 })
}

/// Whether that velocity closes in on a neighbour with half of the margin gone, which only rounding
/// allows. A velocity that passes at under 4° cannot use up the other half, and does not count.
#[inline]
fn is_wedged(own: &Disc, velocity: Point, neighbors: &[Neighbor]) -> bool {
    neighbors.iter().take_while(|it| it.gap < CONTACT_MARGIN / 2).any(|it| {
        it.gap > DEEP_OVERLAP * own.subdivision as i32
            && 16 * velocity.along(it.direction) > velocity.length().into()
    })
}

/// Whether a neighbour is so near that a small change of course could touch it.
#[inline]
pub(super) fn is_brushing(own: &Disc, neighbors: &[Neighbor]) -> bool {
    neighbors.first().is_some_and(|nearest| nearest.gap < own.tile() as i32 / 8)
}
