//! Finds each flocking agent's nearest mates, as they were when the tick began.

use super::actor::Actor;
use super::cast::Cast;
use crate::behavior::{FlockDef, Mate};
use crate::id::Key;
use crate::math::{ONE, Point, Vec2};
use crate::spatial::SpatialIndex;
use crate::wrap::Torus;

const IN_RANGE: &str = "a world's positions and lengths are within the index's limits";

struct Member {
    key: Key,
    position: Point,
    velocity: Point,
    kind: Kind,
}

/// Only those of one behaviour and team flock together.
type Kind = (u64, u32);

#[derive(Default)]
pub(super) struct Flocks {
    members: Vec<Member>,
    torus: Torus,
    /// With the radius that it is tuned for. It only narrows the search: fixed point decides.
    index: Option<(u32, SpatialIndex)>,
    found: Vec<u32>,
    nearest: Vec<(u64, u32)>,
    mates: Vec<Mate>,
}

impl Flocks {
    #[inline(never)]
    pub fn gather(&mut self, agents: &Cast, torus: Torus) {
        let mut range = 0;
        self.members.clear();
        for (key, body) in agents.bodies().filter(|(_, body)| body.may_flock) {
            let Ok((_, actor)) = agents.get(key) else { continue };
            let (position, velocity, kind) = (body.position, actor.velocity, kind_of(actor));
            self.members.push(Member { key, position, velocity, kind });
            range = range.max(flock_of(actor).map_or(0, |flock| flock.range));
        }
        if std::mem::replace(&mut self.torus, torus).periods() != torus.periods() {
            self.index = None;
        }
        let radius = self.usual_gap().min(range / 4).max(16).next_power_of_two();
        self.index.take_if(|(tuned_for, _)| *tuned_for != radius);
        let (_, index) = self.index.get_or_insert_with(|| {
            (radius, SpatialIndex::new(in_cells(radius), torus.in_cells()).expect(IN_RANGE))
        });
        let points = self.members.iter().map(|member| place(member.position));
        index.rebuild((0..).zip(points)).expect(IN_RANGE);
    }

    /// How far apart they would be if they were spread evenly over the box round them.
    fn usual_gap(&self) -> u32 {
        let extent = |part: fn(&Member) -> i32| {
            let parts = self.members.iter().map(part);
            u64::from(parts.clone().max().unwrap_or(0).abs_diff(parts.min().unwrap_or(0)))
        };
        let area = extent(|it| it.position.x) * extent(|it| it.position.y);
        (area / self.members.len().max(1) as u64).isqrt() as u32
    }

    /// The nearest first, and of equals the earliest.
    pub fn mates_of(&mut self, key: Key, position: Point, actor: &Actor) -> &[Mate] {
        let Self { members, torus, index, found, nearest, mates } = self;
        mates.clear();
        let is_flocking = actor.mind.skills().is_some_and(|skills| skills.is_flocking);
        let (Some(flock), Some((usual, index)), true) = (flock_of(actor), index, is_flocking)
        else {
            return mates;
        };
        let offset_of = |number: u32| torus.offset(position, members[number as usize].position);
        let is_mate = |&&number: &&u32| {
            members[number as usize].kind == kind_of(actor) && members[number as usize].key != key
        };
        // Small circles first, so that a dense flock costs little more than a thin one.
        let wider = |&radius: &u32| (radius < flock.range).then(|| flock.range.min(2 * radius));
        for radius in std::iter::successors(Some(flock.range.min(*usual)), wider) {
            // More than an `f32` can be off by, at this distance from the origin or across a seam.
            let farthest = torus.periods().into_iter().chain([position.x, position.y]);
            let slack = 2 + (farthest.map(i32::unsigned_abs).fold(radius, u32::max) >> 20);
            index.within(place(position), in_cells(radius + slack), found).expect(IN_RANGE);
            let gaps = found.iter().filter(is_mate).map(|&it| (offset_of(it).length_squared(), it));
            nearest.clear();
            nearest.extend(gaps.filter(|&(gap, _)| gap <= u64::from(radius).pow(2)));
            if nearest.len() > FlockDef::MATES {
                nearest.select_nth_unstable(FlockDef::MATES);
                nearest.truncate(FlockDef::MATES);
            }
            if nearest.len() == FlockDef::MATES {
                break;
            }
        }
        nearest.sort_unstable();
        mates.extend(nearest.iter().map(|&(_, number)| {
            let Member { key: other, velocity, .. } = members[number as usize];
            Mate { offset: offset_of(number), velocity, is_earlier: other.index() < key.index() }
        }));
        mates
    }
}

fn kind_of(actor: &Actor) -> Kind {
    (actor.mind.behavior().checksum(), actor.team)
}

fn flock_of(actor: &Actor) -> Option<FlockDef> {
    actor.mind.program().skills.as_ref()?.flock
}

fn in_cells(length: u32) -> f32 {
    length as f32 / ONE as f32
}

fn place(Point { x, y }: Point) -> Vec2 {
    Vec2::new(x as f32, y as f32) * (1.0 / ONE as f32)
}
