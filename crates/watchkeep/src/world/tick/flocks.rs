//! Finds each flocking agent's nearest neighbours, as they were when the tick began.

use crate::behavior::{FlockDef, Neighbor};
use crate::id::Key;
use crate::math::{ONE, Point, Vec2};
use crate::spatial::SpatialIndex;
use crate::world::agent_state::AgentState;
use crate::world::pool::AgentPool;
use crate::wrap::Torus;

const IN_RANGE: &str = "a world's positions and lengths are within the index's limits";

struct Member {
    key: Key,
    position: Point,
    velocity: Point,
    /// Only agents with the same behaviour and team flock together.
    kind: (u64, u32),
}

#[derive(Default)]
pub(super) struct FlockIndex {
    members: Vec<Member>,
    torus: Torus,
    /// With the radius that it is tuned for. It only narrows the search: fixed point decides.
    index: Option<(u32, SpatialIndex)>,
}

/// The buffers of one query.
#[derive(Default)]
pub(super) struct NeighborQuery {
    found: Vec<u32>,
    nearest: Vec<(u64, u32)>,
    neighbors: Vec<Neighbor>,
}

impl FlockIndex {
    #[inline(never)]
    pub fn rebuild(&mut self, agents: &AgentPool, torus: Torus) {
        let mut range = 0;
        self.members.clear();
        for (key, header, agent) in
            agents.iter().filter(|(_, it, _)| it.may_flock && !it.is_disabled)
        {
            let (position, velocity, kind) = (header.position, agent.velocity, kind_of(agent));
            self.members.push(Member { key, position, velocity, kind });
            range = range.max(agent.program().flock.map_or(0, |flock| flock.range));
        }
        if std::mem::replace(&mut self.torus, torus).periods() != torus.periods() {
            self.index = None;
        }
        let radius = self.mean_spacing().min(range / 4).max(16).next_power_of_two();
        self.index.take_if(|(tuned_for, _)| *tuned_for != radius);
        let (_, index) = self.index.get_or_insert_with(|| {
            (radius, SpatialIndex::new(in_cells(radius), torus.in_cells()).expect(IN_RANGE))
        });
        let points = self.members.iter().map(|member| to_vector(member.position));
        index.rebuild((0..).zip(points)).expect(IN_RANGE);
    }

    /// How far apart they would be if they were spread evenly over the box round them.
    fn mean_spacing(&self) -> u32 {
        let extent = |part: fn(&Member) -> i32| {
            let parts = self.members.iter().map(part);
            u64::from(parts.clone().max().unwrap_or(0).abs_diff(parts.min().unwrap_or(0)))
        };
        let area = extent(|it| it.position.x) * extent(|it| it.position.y);
        (area / self.members.len().max(1) as u64).isqrt() as u32
    }
}

impl NeighborQuery {
    /// The nearest comes first, and of equally near ones the earliest.
    pub fn find(
        &mut self,
        flocks: &FlockIndex,
        key: Key,
        position: Point,
        agent: &AgentState,
    ) -> &[Neighbor] {
        let (Self { found, nearest, neighbors }, FlockIndex { members, torus, index }) =
            (self, flocks);
        neighbors.clear();
        let is_flocking = agent.mind.active_steering().is_some_and(|it| it.is_flocking);
        let (Some(flock), Some((usual, index)), true) = (agent.program().flock, index, is_flocking)
        else {
            return neighbors;
        };
        let offset_of = |number: u32| torus.offset(position, members[number as usize].position);
        let is_neighbor = |&&number: &&u32| {
            members[number as usize].kind == kind_of(agent) && members[number as usize].key != key
        };
        // Small circles first, so that a dense flock costs little more than a thin one.
        let wider = |&radius: &u32| (radius < flock.range).then(|| flock.range.min(2 * radius));
        for radius in std::iter::successors(Some(flock.range.min(*usual)), wider) {
            // More than the rounding error of an `f32` at this distance from the origin.
            let farthest = torus.periods().into_iter().chain([position.x, position.y]);
            let slack = 2 + (farthest.map(i32::unsigned_abs).fold(radius, u32::max) >> 20);
            index.within(to_vector(position), in_cells(radius + slack), found).expect(IN_RANGE);
            let gaps =
                found.iter().filter(is_neighbor).map(|&it| (offset_of(it).length_squared(), it));
            nearest.clear();
            nearest.extend(gaps.filter(|&(gap, _)| gap <= u64::from(radius).pow(2)));
            if nearest.len() > FlockDef::NEIGHBORS {
                nearest.select_nth_unstable(FlockDef::NEIGHBORS);
                nearest.truncate(FlockDef::NEIGHBORS);
            }
            if nearest.len() == FlockDef::NEIGHBORS {
                break;
            }
        }
        nearest.sort_unstable();
        neighbors.extend(nearest.iter().map(|&(_, number)| {
            let Member { key: other, velocity, .. } = members[number as usize];
            Neighbor {
                offset: offset_of(number),
                velocity,
                is_earlier: other.index() < key.index(),
            }
        }));
        neighbors
    }
}

fn kind_of(agent: &AgentState) -> (u64, u32) {
    (agent.behavior.checksum(), agent.team)
}

fn in_cells(length: u32) -> f32 {
    length as f32 / ONE as f32
}

fn to_vector(Point { x, y }: Point) -> Vec2 {
    Vec2::new(x as f32, y as f32) * (1.0 / ONE as f32)
}
