//! Version 1 of what the two games attach to the library's saves and recordings, as `postcard`
//! writes it. The order and type of every field and variant is a public promise.

use serde::{Deserialize, Serialize};
use watchkeep::Direction::{Down, Left, Right, Up};

use crate::crows::Control;
use crate::sentry::Move;

/// Each turn's input is its move's place in this list.
pub const MOVES: [Move; 12] = [
    Move::Wait,
    Move::Step(Up),
    Move::Step(Right),
    Move::Step(Down),
    Move::Step(Left),
    Move::Throw(Up),
    Move::Throw(Right),
    Move::Throw(Down),
    Move::Throw(Left),
    Move::CloseDoors,
    Move::TakeLink,
    Move::Use,
];

/// Each tick's inputs are its controls' places in this list, and then [`END_OF_TICK`].
pub const CONTROLS: [Control; 5] =
    [Control::Left, Control::Right, Control::Up, Control::Down, Control::Fire];
pub const END_OF_TICK: u8 = 255;

/// Follows a save's [`Match`] or a [`Recording`] of the stealth game, where it is about the game's
/// start. Release 0.1.0 did not write it, and does not read that far.
#[derive(Default, Serialize, Deserialize)]
pub struct Additions {
    /// Whether a sentry has made sure of the thief since the level began, if that is known.
    pub was_seen: Option<bool>,
    pub has_solver_moves: bool,
}

/// Follows the [`Additions`], in either game, unless it is empty. Older releases do not read that
/// far. Each behaviour is [packed](super::packed).
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Behaviors {
    /// Whether the sentries had been given another behaviour since the level began.
    pub has_changed: bool,
    /// Takes the place of [`Crows::behavior`] if that extends another.
    pub of_crows: Option<Vec<u8>>,
    /// Each reload in a recording, with how many inputs came before it.
    pub reloads: Vec<(u32, Vec<u8>)>,
}

#[derive(Serialize, Deserialize)]
pub struct Recording {
    pub start: Match,
    pub inputs: Vec<u8>,
    pub end_checksum: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Match {
    Sentry(Sentry),
    Crows(Crows),
}

#[derive(Serialize, Deserialize)]
pub struct Sentry {
    /// As a level file.
    pub level: String,
    pub thief: [i32; 2],
    pub pebbles: u8,
    pub keys: u16,
    pub outcome: Outcome,
    pub turns: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

#[derive(Serialize, Deserialize)]
pub struct Crows {
    pub first: Settings,
    /// As a behaviour file, or empty for the game's own mix.
    pub behavior: String,
    pub sky: Sky,
    pub level: u32,
    pub phase: Phase,
    pub millis_left: u32,
    pub score: u64,
    pub shots: u32,
    pub hits: u32,
    pub accuracy_bonus: u64,
    pub time_bonus: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Phase {
    Flying,
    Cleared,
    GameOver,
    Endless,
}

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub crows: u32,
    pub bullets: u32,
    pub spare_slots: u32,
    pub width: u32,
    pub hit_distance: f32,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Sky {
    pub settings: Settings,
    pub objects: Vec<Option<Object>>,
    pub gun_random: u64,
    pub reload_millis: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Object {
    pub kind: Kind,
    pub x: i32,
    pub y: i32,
    pub vx: i16,
    pub vy: i16,
    pub clock: u32,
    pub span: u16,
}

#[derive(Serialize, Deserialize)]
pub enum Kind {
    Plane,
    Crow(u64),
    Explosion,
    Carcass,
    Bullet,
}
