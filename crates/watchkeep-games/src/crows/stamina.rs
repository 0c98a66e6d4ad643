//! The limits on a crow whose behaviour has a signal called `stamina`. The signal is where the game
//! keeps it.

use super::object::{Object, PIXEL};

pub const STAMINA: &str = "stamina";
pub(super) const FULL: f32 = 100.0;

/// In sixteenths of `vx` and `vy`. These are the plane's own limits, but a crow can also hover.
const CRUISE: i32 = PIXEL;
const FASTEST: i32 = 3 * PIXEL;
const STEEPEST: i32 = 4 * PIXEL;
/// A sprint is an effort of 64, and so are a hover and the steepest climb. Less than this is a rest.
const LASTING_EFFORT: i32 = 32;
/// For each point of effort in a tick. A power of two keeps the sums exact.
const COST: f32 = 1.0 / 128.0;

/// Cuts the crow's speeds down to what it can do in this tick, and gives the stamina that is left.
pub(super) fn exert(crow: &mut Object, stamina: f32) -> f32 {
    let haste = (-i32::from(crow.vx)).clamp(0, FASTEST) - CRUISE;
    let climb = i32::from(crow.vy).clamp(-STEEPEST, STEEPEST);
    let (stamina, wanted) = (stamina.clamp(0.0, FULL), (2 * haste).max(-4 * haste) + climb.abs());
    let effort = wanted.min(LASTING_EFFORT + (stamina / COST) as i32);
    let allowed = |part: i32| (part * effort).checked_div(wanted).unwrap_or(0);
    (crow.vx, crow.vy) = (-(CRUISE + allowed(haste)) as i16, allowed(climb) as i16);
    (stamina + COST * (LASTING_EFFORT - effort) as f32).min(FULL)
}
