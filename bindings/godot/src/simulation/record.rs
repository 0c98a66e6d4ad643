//! What the library's world has accepted of each member.

use serde::{Deserialize, Serialize};
use watchkeep::{
    AgentId, Cell, FloorId, LampId, LinkId, ObstacleId, SpotId, Subject, TargetId, World, ZoneId,
};

use crate::nodes::{
    AgentRecord, DoorRecord, LampRecord, LinkRecord, ObstacleRecord, SpotRecord, TargetRecord,
    ZoneRecord,
};

/// Saves hold these, so read [`save_file`](super::save_file) before you change any of them.
#[derive(Clone, Serialize, Deserialize)]
pub enum Record {
    Agent(AgentRecord),
    Target(TargetRecord),
    Door(DoorRecord),
    Lamp(LampRecord),
    Link(LinkRecord),
    Spot(SpotRecord),
    Zone(ZoneRecord),
    Obstacle(ObstacleRecord),
}

/// How the library's events name something that has a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Handle {
    Subject(Subject),
    Spot(SpotId),
    Link(LinkId),
    Door(FloorId, Cell),
}

impl Handle {
    pub fn agent(id: AgentId) -> Self {
        Self::Subject(Subject::Agent(id))
    }
}

impl Record {
    pub fn agent(&self) -> Option<AgentId> {
        self.subject()?.agent()
    }

    pub fn target(&self) -> Option<TargetId> {
        self.subject()?.target()
    }

    pub fn subject(&self) -> Option<Subject> {
        match self {
            Self::Agent(it) => Some(Subject::Agent(AgentId::from_bits(it.id))),
            Self::Target(it) => Some(Subject::Target(TargetId::from_bits(it.id))),
            _ => None,
        }
    }

    pub fn spot(&self) -> Option<SpotId> {
        match self {
            Self::Spot(it) => Some(SpotId::from_bits(it.id)),
            _ => None,
        }
    }

    /// Whether it has a change that the world could not take yet.
    pub fn is_waiting(&self) -> bool {
        matches!(self, Self::Spot(it) if it.is_waiting())
    }

    /// The class of the node that it is for.
    pub fn class(&self) -> &'static str {
        match self {
            Self::Agent(_) => "WatchkeepAgent",
            Self::Target(_) => "WatchkeepTarget",
            Self::Door(_) => "WatchkeepDoor",
            Self::Lamp(_) => "WatchkeepLamp",
            Self::Link(_) => "WatchkeepLink",
            Self::Spot(it) if it.is_hiding_place() => "WatchkeepHidingPlace",
            Self::Spot(_) => "WatchkeepSpot",
            Self::Zone(_) => "WatchkeepZone",
            Self::Obstacle(_) => "WatchkeepObstacle",
        }
    }

    pub fn handles(&self) -> Vec<Handle> {
        match self {
            Self::Link(it) => vec![Handle::Link(LinkId::from_bits(it.id))],
            Self::Door(it) => it.cells().map(|cell| Handle::Door(it.floor(), cell)).collect(),
            _ => Vec::from_iter(
                self.subject().map(Handle::Subject).or(self.spot().map(Handle::Spot)),
            ),
        }
    }

    /// Takes it out of the world. It is no error if it has gone already.
    pub fn remove_from(&self, world: &mut World) {
        _ = match self {
            Self::Agent(it) => world.remove_agent(AgentId::from_bits(it.id)),
            Self::Target(it) => world.remove_target(TargetId::from_bits(it.id)),
            Self::Lamp(it) => world.remove_lamp(LampId::from_bits(it.id)),
            Self::Link(it) => world.remove_link(LinkId::from_bits(it.id)),
            Self::Spot(it) => world.remove_spot(SpotId::from_bits(it.id)),
            Self::Zone(it) => world.remove_zone(ZoneId::from_bits(it.id)),
            Self::Obstacle(it) => world.remove_obstacle(ObstacleId::from_bits(it.id)),
            Self::Door(it) => (world.on_floor(it.floor()))
                .map(|mut world| it.cells().for_each(|cell| _ = world.remove_door(cell))),
        };
    }
}
