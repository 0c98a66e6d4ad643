//! A recording, and the calls of the host that it holds.

use serde::{Deserialize, Serialize};

use super::{Cell, Door, DoorState, World};

/// In the host's own units.
pub type Vector = [f32; 2];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    /// Of the simulation that made it.
    pub revision: u32,
    pub start: World,
    /// Those of the agents that were added later.
    pub behaviors: Vec<String>,
    /// One [`Input`] after another.
    pub inputs: Vec<u8>,
    pub end_checksum: u64,
    pub attachment: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Input {
    /// With a hash of what the agents then intended, and now and then of the whole world.
    Step {
        outputs: u16,
        checksum: Option<u64>,
    },
    /// So many slots on from the agent last placed since the step, and so far from where it was.
    PlaceAgent {
        slots_on: i32,
        by: [i32; 2],
    },
    PlaceTarget {
        id: u64,
        by: [i32; 2],
    },
    AddAgent(Box<AgentDef>),
    RemoveAgent(u64),
    FaceAgent(u64, Vector),
    SetKey(u64, u8, bool),
    SetSquad(u64, Option<u32>),
    SetRadio(u64, bool),
    TipOff(u32, Vector),
    AddTarget(Vector),
    RemoveTarget(u64),
    SetExposure(u64, f32),
    SetTeam(u64, Option<u32>),
    Noise {
        position: Vector,
        loudness: f32,
        team: Option<u32>,
        name: String,
    },
    Sighting {
        agent: u64,
        target: u64,
        clarity: f32,
    },
    SetTerrain(Cell, u8),
    AddDoor(Cell, Door),
    RemoveDoor(Cell),
    SetDoor(Cell, DoorState),
    SetLight(f32),
    AddLamp(Vector, f32),
    SetLamp(u64, Vector, f32),
    RemoveLamp(u64),
    /// With the signal's place among its behaviour's.
    SetSignal(u64, u16, f32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AgentDef {
    pub behavior: u32,
    pub position: Vector,
    pub places: Vec<(String, Vector)>,
    pub tag: u64,
    pub facing: Vector,
    pub route: Vec<(Vector, f32, Option<Vector>)>,
    pub keys: Vec<u8>,
    pub team: u32,
    pub squad: Option<u32>,
    pub has_radio: bool,
    pub is_sighted_by_host: bool,
}
