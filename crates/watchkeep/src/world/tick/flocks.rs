//! Finds each flocking agent's nearest neighbours, as they were when the tick began.

use crate::behavior::{FlockDef, Neighbor};
use crate::grid::{FloorId, Floors};
use crate::id::Key;
use crate::math::Point;
use crate::space::Space;
use crate::spatial::PointIndex;
use crate::world::agent_state::AgentState;
use crate::world::pool::AgentPool;
use crate::wrap::Torus;

struct Member {
    key: Key,
    position: Point,
    velocity: Point,
    /// Only agents with the same behaviour, team and floor flock together.
    kind: (u64, u32, FloorId),
}

#[derive(Default)]
pub(super) struct FlockIndex {
    members: Vec<Member>,
    floors: Floors,
    torus: Torus,
    usual_radius: u32,
    index: PointIndex,
}

/// The buffers of one query.
#[derive(Default)]
pub(in crate::world) struct NeighborQuery {
    nearest: Vec<(u64, u32)>,
    neighbors: Vec<Neighbor>,
}

impl FlockIndex {
    #[inline(never)]
    pub fn rebuild(&mut self, agents: &AgentPool, space: &Space) {
        let (torus, mut range) = (space.torus, 0);
        self.floors.clone_from(space.floors());
        self.members.clear();
        for (key, header, agent) in
            agents.iter().filter(|(_, it, _)| it.may_flock && !it.is_disabled)
        {
            let (position, velocity, kind) =
                (header.position, agent.velocity, kind_of(agent, header.position, &self.floors));
            self.members.push(Member { key, position, velocity, kind });
            range = range.max(agent.flock().map_or(0, |flock| flock.range));
        }
        (self.torus, self.usual_radius) =
            (torus, self.mean_spacing().min(range / 4).max(16).next_power_of_two());
        self.index.rebuild(
            self.members.iter().map(|member| member.position),
            self.usual_radius,
            torus,
        );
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
    pub(super) fn find(
        &mut self,
        flocks: &FlockIndex,
        key: Key,
        position: Point,
        agent: &AgentState,
    ) -> &[Neighbor] {
        let (
            Self { nearest, neighbors },
            FlockIndex { members, floors, torus, usual_radius: usual, index },
        ) = (self, flocks);
        neighbors.clear();
        let is_flocking = agent.mind.active_steering().is_some_and(|it| it.is_flocking);
        let Some(flock) = agent.flock().filter(|_| is_flocking) else {
            return neighbors;
        };
        let offset_of = |number: u32| torus.offset(position, members[number as usize].position);
        let kind = kind_of(agent, position, floors);
        let is_neighbor = |member: &Member| member.kind == kind && member.key != key;
        // Small circles first, so that a dense flock costs little more than a thin one.
        let wider = |&radius: &u32| (radius < flock.range).then(|| flock.range.min(2 * radius));
        for radius in std::iter::successors(Some(flock.range.min(*usual)), wider) {
            nearest.clear();
            index.for_each_near(position, radius, |number| {
                let gap = offset_of(number as u32).length_squared();
                if gap <= u64::from(radius).pow(2) && is_neighbor(&members[number]) {
                    nearest.push((gap, number as u32));
                }
            });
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

fn kind_of(agent: &AgentState, position: Point, floors: &Floors) -> (u64, u32, FloorId) {
    (agent.behavior.checksum(), agent.team, floors.of(position.cell()))
}
