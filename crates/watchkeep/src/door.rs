//! Doors, and the keys to them.

use crate::error::{Error, within};
use crate::format::{field_as, record, require, variants};
use crate::id::AgentId;

/// Whether a [`Door`] is open, shut or locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DoorState {
    /// It blocks nothing.
    Open,
    /// It blocks sight and light, and muffles sound. Any agent can open it.
    Shut,
    /// The same, but only an agent with its key can open it.
    Locked,
}

variants!(DoorState { Open = 0, Shut = 1, Locked = 2 });

record! {
    /// A door that fills one cell of floor.
    ///
    /// An agent opens a door that is in its way, and leaves it as it found it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Door {
        /// The state in which agents expect to find it.
        pub(crate) usual: DoorState = 1,
        /// The state in which the host left it.
        pub(crate) left: DoorState = 2,
        /// The agent that is holding it open.
        pub(crate) held_by: Option<AgentId> = 3,
        /// Whether some agent has already noticed that it was left open.
        pub(crate) is_noticed: bool = 4,
        pub(crate) key: Option<u8> = 5,
        pub(crate) muffling: u8 = 6,
    }
    on_load = |door, _| require(door.key.is_none_or(|key| key <= Door::MAX_KEY), "a door's key");
}

impl Door {
    /// The highest number that a key may have.
    pub const MAX_KEY: u8 = 63;

    /// A door in its usual state. Agents notice when a usually shut or locked door is left open.
    pub const fn new(usual: DoorState) -> Self {
        Self { usual, left: usual, held_by: None, is_noticed: false, key: None, muffling: 3 }
    }

    /// The key, from 0 to [`Door::MAX_KEY`], that opens it when it is locked. By default none does.
    #[must_use]
    pub const fn with_key(self, key: u8) -> Self {
        Self { key: Some(key), ..self }
    }

    /// The distance, in cells, that is added to a sound which passes the shut door. The default is 3.
    #[must_use]
    pub const fn with_muffling(self, cells: u8) -> Self {
        Self { muffling: cells, ..self }
    }

    /// Its current state.
    pub const fn state(self) -> DoorState {
        if self.held_by.is_some() { DoorState::Open } else { self.left }
    }

    /// Whether it is open now, and so blocks nothing.
    pub const fn is_open(self) -> bool {
        matches!(self.state(), DoorState::Open)
    }

    /// The key that opens it when it is locked.
    pub const fn key(self) -> Option<u8> {
        self.key
    }

    /// Whether an agent with these keys may plan through it. A locked door that another agent holds
    /// open does not count as open, because it will be locked again.
    pub(crate) fn admits(self, keys: Keys) -> bool {
        self.left != DoorState::Locked || self.key.is_some_and(|key| keys.0 >> key & 1 == 1)
    }

    pub(crate) fn is_left_open(self) -> bool {
        self.left == DoorState::Open && self.usual != DoorState::Open
    }
}

/// A set of keys, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Keys(pub u64);

field_as!(Keys as u64, save = |keys| keys.0, load = |bits| Ok(Keys(bits)));

impl Keys {
    pub fn only(key: u8) -> Result<Self, Error> {
        within("the key", key.into(), 0.0, Door::MAX_KEY.into()).map(|_| Self(1 << key))
    }
}
