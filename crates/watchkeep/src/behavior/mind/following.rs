//! Keeping a distance from somebody, and walking in formation.

use super::{Context, Goal, Mind};
use crate::format::{record, require, variants};
use crate::math::{ONE, Point, UNIT};

/// The time constant with which the velocity of whoever it follows is smoothed.
const SMOOTHING_MICROS: i64 = 200_000;
/// Somebody who goes slower than this stands still.
const LEAST_SPEED: u32 = ONE as u32 / 4;
const MAX_SPEED: u32 = 1000 * ONE as u32;
/// The turns, in degrees, that it tries when a wall is where it would back off to.
const SIDESTEPS: [i32; 7] = [0, 30, -30, 60, -60, 90, -90];

/// Tells whether an agent could walk straight from one point to another, and stand there.
pub(crate) type IsOpen<'a> = &'a dyn Fn(Point, Point) -> bool;

/// What a follower knows of its leader in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leader {
    pub position: Point,
    /// The follower's place among those of this leader, from 0.
    pub place: u32,
    /// The position of the follower before it, or else of the leader.
    pub ahead: Point,
}

/// The numbers are distances: the least and the greatest, or the spacing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Formation {
    FromTarget(i32, i32),
    FromLeader(i32, i32),
    File(i32),
    Abreast(i32),
}

variants!(Formation { FromTarget(least, most) = 0, FromLeader(least, most) = 1, File(spacing) = 2, Abreast(spacing) = 3 });

record! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Following {
        formation: Formation = 1,
        /// Where it should be, unless it may stay where it is.
        pub point: Option<Point> = 2,
        /// Of whoever it follows: the last position, the smoothed velocity, and the last direction.
        last_position: Option<Point> = 3,
        velocity: Point = 4,
        heading: Point = 5,
    }
    on_load = |it, _| {
        let (Formation::FromTarget(least, most) | Formation::FromLeader(least, most) | Formation::File(least @ most) | Formation::Abreast(least @ most)) = it.formation;
        let are_distances = [least, most].iter().all(|it| (0..=100 * ONE).contains(it));
        let are_near = [it.point, it.last_position].iter().flatten().all(|point| point.is_in_range());
        require(are_distances && are_near && it.velocity.is_within(MAX_SPEED) && it.heading.is_within(2 * UNIT as u32), "a formation")
    };
}

impl Mind {
    /// If it already follows in that way, nothing changes.
    pub fn follow(&mut self, formation: Formation) {
        self.go_to(Goal::Follow);
        if let Some(navigation) = self
            .navigation
            .as_mut()
            .filter(|it| it.following.is_none_or(|it| it.formation != formation))
        {
            let (point, last_position, velocity, heading) = Default::default();
            navigation.following =
                Some(Following { formation, point, last_position, velocity, heading });
        }
    }

    /// Works out where it should be. Call this in every tick, after any think.
    #[inline]
    pub fn update_following(&mut self, context: &Context<'_>, is_open: IsOpen<'_>) {
        let target = self.chosen().map(|chosen| chosen.position);
        let Some(navigation) = &mut self.navigation else { return };
        if let Some(following) = &mut navigation.following {
            following.update(context, target, navigation.progress.lag_micros, is_open);
        }
    }
}

impl Following {
    fn update(
        &mut self,
        context: &Context<'_>,
        target: Option<Point>,
        lag_micros: u32,
        is_open: IsOpen<'_>,
    ) {
        let followed = match self.formation {
            Formation::FromTarget(..) => target,
            Formation::File(_) => context.leader.map(|leader| leader.ahead),
            Formation::FromLeader(..) | Formation::Abreast(_) => {
                context.leader.map(|leader| leader.position)
            }
        };
        let last = std::mem::replace(&mut self.last_position, followed);
        let Some(followed) = followed else { return self.point = None };
        if context.offset_to(followed).is_none() {
            // It takes the links to that floor first.
            return self.point = Some(followed);
        }
        let cells = context.subdivision;
        let (moved, micros) = (
            context.torus.offset(last.unwrap_or(followed), followed),
            i64::from(context.now.tick_micros),
        );
        let measured = if moved.is_within((2 * ONE * cells) as u32) {
            moved.ratio(1_000_000, micros).at_most(MAX_SPEED)
        } else {
            Point::ZERO
        };
        self.velocity = measured
            + (self.velocity - measured).ratio(SMOOTHING_MICROS, SMOOTHING_MICROS + micros);
        if !self.velocity.is_within(LEAST_SPEED * cells as u32) {
            self.heading = self.velocity.unit();
        }
        // A body with inertia trails its goal, so it aims at where that will be.
        let lead = self.velocity.ratio(lag_micros.into(), 1_000_000);
        let band = |center: Point, least: i32, most: i32| {
            keep_distance(
                context,
                center,
                lead,
                [least, most].map(|it| (it * cells) as u32),
                is_open,
            )
        };

        let point = match (self.formation, context.leader) {
            (Formation::FromTarget(least, most) | Formation::FromLeader(least, most), _) => {
                band(followed, least, most)
            }
            (Formation::Abreast(spacing), Some(leader)) => {
                // The first walks on the leader's right, the second on the left, and so on outward.
                let (rank, side) = (
                    i64::from(leader.place / 2 + 1).min(1000),
                    if leader.place % 2 == 0 { 1 } else { -1 },
                );
                let slot = followed
                    + self
                        .heading
                        .turned_right()
                        .ratio(side * rank * i64::from(spacing * cells), UNIT.into());
                let slots = [slot + lead, slot].into_iter().filter(|_| self.heading != Point::ZERO);
                // Where there is no room beside the leader, they fall into file.
                slots
                    .into_iter()
                    .find(|&slot| is_open(followed, slot))
                    .or_else(|| band(leader.ahead, 0, spacing))
            }
            (Formation::File(spacing) | Formation::Abreast(spacing), _) => {
                band(followed, 0, spacing)
            }
        };
        self.point =
            point.map(|point| context.torus.fold(point)).filter(|point| point.is_in_range());
    }
}

/// The nearest point that is within a band round `center`, which is moving on by `lead`. `None` if
/// the agent is in the band.
fn keep_distance(
    context: &Context<'_>,
    center: Point,
    lead: Point,
    [least, most]: [u32; 2],
    is_open: IsOpen<'_>,
) -> Option<Point> {
    let (here, from_center) = (context.position, context.torus.offset(center, context.position));
    let (center, distance) = (here - from_center, from_center.length());
    let outward =
        if distance == 0 { Point::ZERO - context.facing.unit() } else { from_center.unit() };
    let coming = i64::from(distance) - lead.along(outward);
    if !context.floors.are_same(here, center)
        || !is_open(here, center) && (least == 0 || distance > most)
    {
        // It goes round whatever is between them.
        Some(center)
    } else if coming > most.into() {
        Some(here - outward.ratio((coming - i64::from(most)).min(distance.into()), UNIT.into()))
    } else if coming < least.into() {
        let step = (i64::from(least) - coming).max(0);
        let ways = SIDESTEPS.into_iter().map(|degrees| outward.turned(degrees * ONE));
        let mut open = ways.filter(|&way| {
            is_open(
                here,
                here + way.ratio(step.max((ONE * context.subdivision).into()), UNIT.into()),
            )
        });
        open.next().map(|way| here + way.ratio(step, UNIT.into()))
    } else {
        None
    }
}
