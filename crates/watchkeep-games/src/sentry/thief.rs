//! The player's half of a turn: steps, doors, keys and pebbles.

use watchkeep::{Cell, Direction, Door, DoorState, World};
use watchkeep_levels::{Level, Prop, Tile};

use super::Move;

/// How many cells a pebble flies if nothing stops it.
const THROW: usize = 6;

/// Unless the level says otherwise, there are three against guards and none in the classic game.
pub fn pebbles_of(level: &Level, has_guards: bool) -> u8 {
    level.settings().pebbles.unwrap_or(if has_guards { 3 } else { 0 })
}

/// What a move did that can be seen or heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Creak(Cell),
    /// With the cell where it landed.
    Throw(Cell),
    UseDoor,
    RattleLock,
    TakeKey,
}

impl Deed {
    /// Where the sentries hear it, and what explanations call it.
    pub(super) fn noise(self) -> Option<(Cell, &'static str)> {
        match self {
            Self::Creak(cell) => Some((cell, "a creak")),
            Self::Throw(cell) => Some((cell, "a pebble")),
            Self::UseDoor | Self::RattleLock | Self::TakeKey => None,
        }
    }
}

/// Why a move would come to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The door is locked.{}", key.map(|key| format!(" It needs key {key}.")).unwrap_or_default())]
    Locked { door: Cell, key: Option<u8> },
    #[error("You have no pebble to throw.")]
    NoPebble,
    #[error("There is no room to throw that way.")]
    NoRoomToThrow,
    #[error("There is no open door beside you.")]
    NoOpenDoor,
    #[error("The door cannot be closed while a guard is at it.")]
    DoorInUse,
}

#[derive(Clone, Copy, Debug)]
pub struct Thief {
    pub cell: Cell,
    pub pebbles: u8,
    /// One bit for each key's number.
    pub(super) keys: u16,
}

impl Thief {
    pub(super) fn new(level: &Level, cell: Cell, pebbles: u8) -> Self {
        let mut thief = Self { cell, pebbles, keys: 0 };
        thief.pick_up(level);
        thief
    }

    pub fn has_key(self, key: u8) -> bool {
        self.keys >> key & 1 == 1
    }

    pub fn pockets(self) -> u64 {
        u64::from(self.keys) << 8 | u64::from(self.pebbles)
    }

    pub(super) fn act(&mut self, action: Move, level: &Level, world: &mut World) -> Option<Deed> {
        match action {
            Move::Wait => None,
            Move::Step(direction) => self.step(self.cell.step(direction), level, world),
            Move::Throw(direction) => self.throw(direction, level, world),
            Move::CloseDoors => self.close_doors(level, world),
        }
    }

    pub(super) fn refusal(self, action: Move, level: &Level, world: &World) -> Option<Refusal> {
        match action {
            Move::Wait => None,
            Move::Step(direction) => self.locked_out(self.cell.step(direction), world),
            Move::Throw(direction) => self.landing(direction, level, world).err(),
            Move::CloseDoors => self.doors_to_close(world).err(),
        }
    }

    fn locked_out(self, cell: Cell, world: &World) -> Option<Refusal> {
        let key = world.door(cell).filter(|door| door.state() == DoorState::Locked)?.key();
        (!key.is_some_and(|key| self.has_key(key))).then_some(Refusal::Locked { door: cell, key })
    }

    /// A shut door takes the turn to open.
    fn step(&mut self, next: Cell, level: &Level, world: &mut World) -> Option<Deed> {
        match world.door(next).map(Door::state) {
            Some(_) if self.locked_out(next, world).is_some() => Some(Deed::RattleLock),
            Some(DoorState::Shut | DoorState::Locked) => {
                world.set_door_state(next, DoorState::Open).ok().map(|()| Deed::UseDoor)
            }
            _ if level.grid().is_wall(next) => None,
            _ => {
                self.cell = next;
                let took_key = self.pick_up(level).then_some(Deed::TakeKey);
                (level.tile(next) == Tile::Creaky).then_some(Deed::Creak(next)).or(took_key)
            }
        }
    }

    fn pick_up(&mut self, level: &Level) -> bool {
        let Some(Prop::Key(key)) = level.prop_at(self.cell) else { return false };
        let is_new = !self.has_key(key);
        self.keys |= 1 << key;
        is_new
    }

    /// With no room to fly, the pebble is kept.
    fn throw(&mut self, direction: Direction, level: &Level, world: &World) -> Option<Deed> {
        let landing = self.landing(direction, level, world).ok()?;
        self.pebbles -= 1;
        Some(Deed::Throw(landing))
    }

    fn landing(self, direction: Direction, level: &Level, world: &World) -> Result<Cell, Refusal> {
        if self.pebbles == 0 {
            return Err(Refusal::NoPebble);
        }
        let is_open = |&cell: &Cell| {
            !level.grid().is_wall(cell) && world.door(cell).is_none_or(Door::is_open)
        };
        let flight =
            std::iter::successors(Some(self.cell), |cell| Some(cell.step(direction))).skip(1);
        flight.take(THROW).take_while(is_open).last().ok_or(Refusal::NoRoomToThrow)
    }

    /// Each door goes back to how the level has it.
    fn close_doors(self, level: &Level, world: &mut World) -> Option<Deed> {
        let mut deed = None;
        for cell in self.doors_to_close(world).ok()?.into_iter().flatten() {
            let is_plain = level.prop_at(cell) == Some(Prop::Door);
            let state = if is_plain { DoorState::Shut } else { DoorState::Locked };
            deed = world.set_door_state(cell, state).ok().map(|()| Deed::UseDoor);
        }
        deed
    }

    /// The open doors beside him that no sentry is in or beside. There is at least one.
    fn doors_to_close(self, world: &World) -> Result<[Option<Cell>; 4], Refusal> {
        let is_open = |&cell: &Cell| world.door(cell).is_some_and(Door::is_open);
        let is_clear = |door: &Cell| {
            let is_at_it = |cell: Cell| cell.x.abs_diff(door.x) + cell.y.abs_diff(door.y) <= 1;
            !world.agents().any(|sentry| is_at_it(sentry.cell()))
        };
        let open = Direction::ALL.map(|way| Some(self.cell.step(way)).filter(is_open));
        match open.map(|door| door.filter(is_clear)) {
            _ if open == [None; 4] => Err(Refusal::NoOpenDoor),
            [None, None, None, None] => Err(Refusal::DoorInUse),
            clear => Ok(clear),
        }
    }
}
