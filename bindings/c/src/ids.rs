//! Ids. They are written out, because the header's generator does not expand macros.

use watchkeep::{
    AgentId, ColliderId, LampId, LinkId, ObstacleId, SpotId, Subject, TargetId, TaskId, ZoneId,
};

use crate::boundary::{Failure, Handle, Outcome};

/// Names a world, and perhaps one of its floors.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkWorldId {
    pub value: u64,
}

/// Names a grid.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkGridId {
    pub value: u64,
}

/// Names a behaviour.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkBehaviorId {
    pub value: u64,
}

/// Names a level.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkLevelId {
    pub value: u64,
}

/// Names a pathfinder.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkPathfinderId {
    pub value: u64,
}

/// Names a distance field.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkDistanceFieldId {
    pub value: u64,
}

/// Names a recording that is being played again.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkReplayId {
    pub value: u64,
}

/// Names the memory of a `WkBuffer`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkBufferId {
    pub value: u64,
}

/// Names an agent.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkAgentId {
    pub value: u64,
}

/// Names a target: something that agents can see but that has no behaviour, such as the player.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkTargetId {
    pub value: u64,
}

/// Names one run of a task.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkTaskId {
    pub value: u64,
}

/// Names a lamp.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkLampId {
    pub value: u64,
}

/// Names an obstacle.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkObstacleId {
    pub value: u64,
}

/// Names a link.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkLinkId {
    pub value: u64,
}

/// Names a collider that was added to a world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkColliderId {
    pub value: u64,
}

/// Names a spot.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkSpotId {
    pub value: u64,
}

/// Names a zone.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkZoneId {
    pub value: u64,
}

/// Something that an agent can see. At most one of the two is not null.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkSubject {
    pub agent: WkAgentId,
    pub target: WkTargetId,
}

/// A world's id has its key in these low bits. The rest hold 0, or one more than a floor's number.
pub(crate) const KEY_BITS: u32 = 48;

macro_rules! objects {
    ($($id:ident: $noun:literal, $object:ty;)*) => {$(
        impl Handle for $id {
            type Object = $object;
            const NOUN: &str = $noun;

            fn from_key(value: u64) -> Self {
                Self { value }
            }

            fn key(self) -> u64 {
                self.value % (1 << KEY_BITS)
            }
        }
    )*};
}

objects! {
    WkWorldId: "world", crate::world::WorldObject;
    WkGridId: "grid", crate::grid::GridObject;
    WkBehaviorId: "behaviour", crate::behavior::BehaviorObject;
    WkLevelId: "level", crate::level::LevelObject;
    WkPathfinderId: "pathfinder", crate::paths::PathfinderObject;
    WkDistanceFieldId: "distance field", watchkeep::DistanceField;
    WkReplayId: "replay", crate::replay::ReplayObject;
    WkBufferId: "buffer", Vec<u8>;
}

/// The value is one more than the library's bits, so that a zeroed id names nothing.
macro_rules! things {
    ($($c:ident: $rust:ident;)*) => {$(
        impl From<$rust> for $c {
            fn from(id: $rust) -> Self {
                Self { value: id.to_bits().wrapping_add(1) }
            }
        }

        impl From<Option<$rust>> for $c {
            fn from(id: Option<$rust>) -> Self {
                id.map(Self::from).unwrap_or_default()
            }
        }

        impl From<$c> for $rust {
            fn from(id: $c) -> Self {
                Self::from_bits(id.value.wrapping_sub(1))
            }
        }
    )*};
}

things! {
    WkAgentId: AgentId;
    WkTargetId: TargetId;
    WkTaskId: TaskId;
    WkLampId: LampId;
    WkObstacleId: ObstacleId;
    WkLinkId: LinkId;
    WkColliderId: ColliderId;
    WkSpotId: SpotId;
    WkZoneId: ZoneId;
}

impl From<Option<Subject>> for WkSubject {
    fn from(subject: Option<Subject>) -> Self {
        let (agent, target) = (subject.and_then(Subject::agent), subject.and_then(Subject::target));
        Self { agent: agent.into(), target: target.into() }
    }
}

impl WkSubject {
    pub fn optional(self) -> Outcome<Option<Subject>> {
        match (self.agent.value, self.target.value) {
            (0, 0) => Ok(None),
            (_, 0) => Ok(Some(Subject::Agent(self.agent.into()))),
            (0, _) => Ok(Some(Subject::Target(self.target.into()))),
            _ => Err(Failure::invalid("a subject is an agent or a target, and not both")),
        }
    }

    pub fn required(self) -> Outcome<Subject> {
        Ok(self.optional()?.ok_or(watchkeep::Error::StaleId)?)
    }
}
