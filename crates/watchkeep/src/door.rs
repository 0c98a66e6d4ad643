//! Doors, and the keys to them.

use crate::checksum::{Checksum, Digest};
use crate::error::{Error, within};
use crate::id::AgentId;

/// How a [`Door`] stands.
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

/// A door that fills one cell of floor.
///
/// An agent opens a door that is in its way, and leaves it as it found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    /// How it stands when nothing is amiss.
    pub(crate) usual: DoorState,
    /// How the host left it.
    pub(crate) left: DoorState,
    /// The agent that has it open for the moment.
    pub(crate) held_by: Option<AgentId>,
    /// Whether some agent has already noticed that it was left open.
    pub(crate) is_noticed: bool,
    pub(crate) key: Option<u8>,
    pub(crate) muffling: u8,
}

impl Door {
    /// The highest number that a key may have.
    pub const MAX_KEY: u8 = 63;

    /// A door that usually stands so. Agents notice a usually shut or locked one that is left open.
    pub const fn new(usual: DoorState) -> Self {
        Self { usual, left: usual, held_by: None, is_noticed: false, key: None, muffling: 3 }
    }

    /// The key, from 0 to [`Door::MAX_KEY`], that opens it when it is locked. Otherwise none does.
    #[must_use]
    pub const fn with_key(self, key: u8) -> Self {
        Self { key: Some(key), ..self }
    }

    /// How many cells a sound's way grows by when it passes the shut door. Otherwise it is 3.
    #[must_use]
    pub const fn with_muffling(self, cells: u8) -> Self {
        Self { muffling: cells, ..self }
    }

    /// How it stands now.
    pub const fn state(self) -> DoorState {
        if self.held_by.is_some() { DoorState::Open } else { self.left }
    }

    /// Whether it stands open now, and so blocks nothing.
    pub const fn is_open(self) -> bool {
        matches!(self.state(), DoorState::Open)
    }

    /// The key that opens it when it is locked.
    pub const fn key(self) -> Option<u8> {
        self.key
    }

    /// A door that another agent holds open will be locked again, so it is no way for this one.
    pub(crate) fn admits(self, keys: Keys) -> bool {
        self.left != DoorState::Locked || self.key.is_some_and(|key| keys.0 >> key & 1 == 1)
    }

    pub(crate) fn is_left_open(self) -> bool {
        self.left == DoorState::Open && self.usual != DoorState::Open
    }
}

/// One bit for each key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys(pub u64);

impl Keys {
    pub fn only(key: u8) -> Result<Self, Error> {
        within("the key", key.into(), 0.0, Door::MAX_KEY.into()).map(|_| Self(1 << key))
    }
}

impl Digest for Door {
    fn digest(&self, sum: &mut Checksum) {
        let Self { usual, left, held_by, is_noticed, key, muffling } = self;
        sum.add(&(*usual as u8)).add(&(*left as u8)).add(held_by);
        sum.add(is_noticed).add(key).add(muffling);
    }
}
