//! What a level may hold for guards: things on cells, each sentry's orders, and its settings.

use std::fmt;
use std::ops::RangeInclusive;

use watchkeep::{Cell, Direction};

use crate::location::Location;

/// A thing on a cell. Glass takes the place of a wall, and the rest stand on floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prop {
    /// A shut door that anyone can open.
    Door,
    /// A door that the key of this number opens.
    LockedDoor(u8),
    /// A key for the player to pick up.
    Key(u8),
    /// A lamp with this radius in cells.
    Lamp(u8),
    /// An alarm besides the one in the picture.
    Alarm,
    /// A wall that can be seen through.
    Glass,
    /// Floor that cannot be seen through.
    Curtain,
    /// A chest for the player to hide in.
    Chest,
    /// A lamp with this radius in cells, which the player can put out.
    OilLamp(u8),
    /// A servant's clothes, for the player to put on. They pass in a [`Zone`](crate::Zone).
    Disguise,
}

impl Prop {
    /// The numbers that keys may have.
    pub const KEYS: RangeInclusive<u8> = 1..=9;
    /// The radii that lamps may have.
    pub const LAMP_RADII: RangeInclusive<u8> = 1..=64;

    /// Whether it belongs on a wall, and not on floor.
    pub fn needs_wall(self) -> bool {
        self == Self::Glass
    }
}

impl fmt::Display for Prop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Door | Self::LockedDoor(_) => "a door",
            Self::Key(_) => "a key",
            Self::Lamp(_) => "a lamp",
            Self::Alarm => "an alarm",
            Self::Glass => "glass",
            Self::Curtain => "a curtain",
            Self::Chest => "a chest",
            Self::OilLamp(_) => "an oil lamp",
            Self::Disguise => "a disguise",
        })
    }
}

/// What one guard does while all is quiet, and with whom he works. A classic sentry pays them no heed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Orders {
    /// The way that he faces on his post. Without one, he faces the longest view.
    pub facing: Option<Direction>,
    /// The stops that he makes before he comes back to his post.
    pub route: Vec<Stop>,
    /// The number of the squad that he hunts with.
    pub squad: Option<u8>,
    /// Whether he reports to it by radio. Otherwise he shouts.
    pub has_radio: bool,
    /// Whether a camera stands there in his stead. It heeds only the facing.
    pub is_camera: bool,
    /// Whether a dog has the post and these orders. It has no keys, and needs no alarm.
    pub is_dog: bool,
}

/// One stop of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// Where it is.
    pub cell: Cell,
    /// How long he looks about there.
    pub pause_millis: u16,
    /// Its floor, if that is not the floor of his post.
    pub floor: Option<usize>,
}

impl Stop {
    /// A stop with that pause, on the floor of his post.
    pub const fn new(cell: Cell, pause_millis: u16) -> Self {
        Self { cell, pause_millis, floor: None }
    }

    /// Where it is, for a sentry whose post is on that floor.
    pub fn location(self, floor_of_post: usize) -> Location {
        Location::new(self.floor.unwrap_or(floor_of_post), self.cell)
    }
}

/// Which stock behaviour a level's sentries have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SentryKind {
    /// [`Behavior::sentry`](watchkeep::Behavior::sentry).
    #[default]
    Classic,
    /// [`Behavior::guard`](watchkeep::Behavior::guard).
    Guard,
}

/// What holds for a whole level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Who keeps watch.
    pub sentries: SentryKind,
    /// The light where no lamp shines, from 0 to 100.
    pub light_percent: u8,
    /// How many the player has to throw, if the level says.
    pub pebbles: Option<u8>,
    /// Whether the player has a blackjack, with which to knock guards out.
    pub has_blackjack: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sentries: SentryKind::Classic,
            light_percent: 100,
            pebbles: None,
            has_blackjack: false,
        }
    }
}
