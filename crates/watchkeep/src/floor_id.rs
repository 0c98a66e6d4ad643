//! The id of a floor.

use std::fmt;

use crate::format::field_as;

/// Names a floor (a storey) of a [`World`](crate::World). They count from 0 as they are added.
#[doc(alias("storey", "layer"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FloorId(u32);

impl FloorId {
    /// The floor that a world begins with.
    pub const GROUND: Self = Self(0);

    /// The floor with that number.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// Its number.
    pub const fn number(self) -> u32 {
        self.0
    }
}

impl fmt::Display for FloorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "floor {}", self.0)
    }
}

field_as!(FloorId as u32, save = |floor| floor.0, load = |number| Ok(FloorId(number)));
