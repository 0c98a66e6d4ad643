//! A world, and its map.

use serde::{Deserialize, Serialize};

use super::{Agent, Squad};

/// Each slot's generation, and what it holds.
pub type Slots<T> = Vec<(u32, Option<T>)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    pub world: World,
    /// The host's own.
    pub attachment: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    pub stage: Stage,
    pub tick: u64,
    /// The text of each behaviour that its agents have.
    pub behaviors: Vec<String>,
    pub space: Space,
    pub agents: Slots<Box<Agent>>,
    pub squads: Vec<(u32, Squad)>,
    pub targets: Slots<Target>,
    pub sounds: Vec<Sound>,
    pub sightings: Vec<Reported>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stage {
    /// Across and down, or 0 where the edges do not join.
    pub periods: [i32; 2],
    pub moves_by_cells: bool,
    pub seed: u64,
    pub cell_size: f32,
    pub tick_micros: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Space {
    pub grid: Option<Grid>,
    pub doors: Vec<(Cell, Door)>,
    pub lamps: Slots<Lamp>,
    pub ambient_light: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grid {
    pub width: u32,
    pub height: u32,
    /// In reading order: the cost, or 0 for a wall, plus 128 if it blocks sight.
    pub cells: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DoorState {
    Open,
    Shut,
    Locked,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Door {
    pub usual: DoorState,
    pub left: DoorState,
    pub held_by: Option<u64>,
    pub is_noticed: bool,
    pub key: Option<u8>,
    pub muffling: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lamp {
    pub position: Point,
    pub radius: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Target {
    pub position: Point,
    pub exposure: u32,
    pub team: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sound {
    pub position: Point,
    pub loudness: u32,
    pub team: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reported {
    pub agent: u64,
    pub target: u64,
    pub clarity: u32,
}
