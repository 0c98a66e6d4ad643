//! Conversions between Godot's values and the library's.

use godot::prelude::*;
use watchkeep::Vec2;

use crate::problem::{Outcome, refuse};

/// What a method returns for a position that does not exist.
pub const NO_POSITION: Vector2 = Vector2::INF;

pub fn to_library(Vector2 { x, y }: Vector2) -> Vec2 {
    Vec2::new(x, y)
}

pub fn to_godot(Vec2 { x, y }: Vec2) -> Vector2 {
    Vector2::new(x, y)
}

pub fn color([red, green, blue, alpha]: [u8; 4]) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

/// A team, a squad or a floor, for which a negative number means none.
pub fn optional(number: i32) -> Option<u32> {
    number.try_into().ok()
}

pub fn unsigned(what: &str, number: i32) -> Outcome<u32> {
    optional(number)
        .map_or_else(|| refuse(format!("{what} is {number}, but cannot be negative")), Ok)
}

pub fn byte(what: &str, number: i32) -> Outcome<u8> {
    number.try_into().or_else(|_| refuse(format!("{what} is {number}, but must be from 0 to 255")))
}

/// The number of a key, for which a negative number means none.
pub fn optional_key(key: i32) -> Outcome<Option<u8>> {
    (key >= 0).then(|| byte("the key", key)).transpose()
}
