//! An agent: its mind and its body.

use serde::{Deserialize, Serialize};

use super::{Briefing, Cell, Point};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agent {
    pub position: Point,
    pub ticks_to_sleep: u32,
    /// Its place among the world's.
    pub behavior: u32,
    pub beliefs: Beliefs,
    pub duty: Option<Box<Duty>>,
    pub velocity: Point,
    pub facing: Point,
    pub tag: u64,
    pub team: u32,
    pub is_sighted_by_host: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beliefs {
    /// Its place in alphabetical order.
    pub state: u16,
    pub has_started: bool,
    pub has_heard: bool,
    pub think_micros: u32,
    pub state_micros: u32,
    pub random: u64,
    pub timers: Vec<Timer>,
    pub wanted_y: Option<i32>,
    pub heading: Point,
    pub parts: Parts,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Parts {
    None,
    Errands(Box<Errands>),
    Skills(Option<Box<Errands>>, Box<Skills>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skills {
    pub drive: Option<Drive>,
    pub is_flocking: bool,
    pub home: Point,
    pub aim: Option<Point>,
    pub cursor: Option<Cursor>,
    pub signals: Vec<i32>,
    pub readings: Vec<Reading>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Drive {
    Chase,
    Flee,
    Wander(Point, u32),
    Heading(Point),
}

/// It counts the steps as `compile/patterns.rs` lays them out, so that layout is a promise too.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cursor {
    pub pattern: u16,
    pub step: u32,
    pub wait_micros: u32,
    pub laps: [u32; 8],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reading {
    pub inputs: Vec<Option<i32>>,
    pub outputs: Vec<i32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timer {
    pub length: u32,
    pub elapsed: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Errands {
    pub goal: Goal,
    pub chosen: Option<Cell>,
    pub look: Look,
    pub look_micros: u32,
    pub memory: Memory,
    pub suspicion: Suspicion,
    pub briefing: Briefing,
    pub post: Cell,
    pub patrol: Patrol,
    pub places: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Goal {
    Nowhere,
    Post,
    Route,
    Lead,
    Hunt,
    Place(u16),
    Spot(Cell),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Look {
    Ahead,
    Lead,
    Around,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Memory {
    pub leads: Vec<Stimulus>,
    pub contacts: Vec<Stimulus>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum StimulusKind {
    Noise,
    Sighting,
    OpenDoor,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stimulus {
    pub kind: StimulusKind,
    pub cell: Cell,
    pub comes_from: Cell,
    pub target: Option<u64>,
    pub tick: u64,
    pub distance: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Suspicion {
    pub value: u32,
    pub level: u16,
    pub grace_left: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patrol {
    pub stops: Vec<Stop>,
    pub next: u32,
    pub paused_micros: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stop {
    pub cell: Cell,
    pub pause_micros: u32,
    pub facing: Option<Point>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Duty {
    pub keys: u64,
    pub squad: Option<u32>,
    pub has_radio: bool,
    pub route: Option<Route>,
    pub walker: Option<Walker>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Route {
    pub destination: Option<Cell>,
    pub reached: Cell,
    pub ahead: Vec<Cell>,
    pub layout: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum StuckCause {
    Unreachable,
    Blocked,
    Held,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Walker {
    pub at: Cell,
    pub destination: Option<Cell>,
    pub ahead: Vec<Cell>,
    pub checked_for: (u64, u64),
    pub step: Option<Cell>,
    pub is_pausing: bool,
    pub heading: Point,
    pub aim: Option<Point>,
    pub stride: u32,
    pub is_near_enough: bool,
    pub stuck: Option<StuckCause>,
    pub waited_micros: u32,
    pub held_micros: u32,
    pub has_given_up: bool,
    pub micros_to_next_detour: u32,
    pub has_looked_ahead: bool,
    pub micros_aside: u32,
    pub rank: u8,
    pub rank_cells: u8,
}
