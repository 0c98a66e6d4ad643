//! The player's half of a turn: steps, links, doors, keys and pebbles.

use watchkeep::{Cell, Direction, Door, DoorState, World};
use watchkeep_levels::{Level, Location, Prop, Tile};

use super::Move;
use super::floors::{door_at, is_within, location_of, set_door};

/// How many cells a pebble flies if nothing stops it.
pub(super) const THROW: usize = 6;

/// Unless the level says otherwise, there are three against guards and none in the classic game.
pub fn pebbles_of(level: &Level, has_guards: bool) -> u8 {
    level.settings().pebbles.unwrap_or(if has_guards { 3 } else { 0 })
}

/// What a move did that can be seen or heard. Its cells are on the floor where the thief now is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Creak(Cell),
    /// With the cell where it landed.
    Throw(Cell),
    UseDoor,
    RattleLock,
    TakeKey,
    /// He got in, or out.
    UseChest,
    /// With the lamp's cell.
    PutOut(Cell),
    Dress,
    /// With the guard's cell.
    KnockOut(Cell),
}

impl Deed {
    /// Where the sentries hear it, and what explanations call it.
    pub(super) fn noise(self) -> Option<(Cell, &'static str)> {
        match self {
            Self::Creak(cell) => Some((cell, "a creak")),
            Self::Throw(cell) => Some((cell, "a pebble")),
            Self::UseDoor | Self::RattleLock | Self::TakeKey => None,
            Self::UseChest | Self::PutOut(_) | Self::Dress | Self::KnockOut(_) => None,
        }
    }
}

/// Why a move would come to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The door is locked.{}", key.map(|key| format!(" It needs key {key}.")).unwrap_or_default())]
    Locked { door: Location, key: Option<u8> },
    #[error("You have no pebble to throw.")]
    NoPebble,
    #[error("There is no room to throw that way.")]
    NoRoomToThrow,
    #[error("There is no open door beside you.")]
    NoOpenDoor,
    #[error("The door cannot be closed while a guard is at it.")]
    DoorInUse,
    #[error("There are no stairs to take from here.")]
    NoLink,
    #[error("This way is locked. It needs key {0}.")]
    LinkLocked(u8),
    #[error("There is no chest under you, and no burning oil lamp beside you.")]
    NothingToUse,
}

#[derive(Clone, Copy, Debug)]
pub struct Thief {
    pub at: Location,
    pub pebbles: u8,
    /// One bit for each key's number.
    pub(super) keys: u16,
}

impl Thief {
    pub(super) fn new(level: &Level, at: Location, pebbles: u8) -> Self {
        let mut thief = Self { at, pebbles, keys: 0 };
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
            Move::Wait | Move::Use => None,
            Move::Step(direction) => self.step(self.at.step(direction), level, world),
            Move::TakeLink => self.step(self.exit(level).ok()?, level, world),
            Move::Throw(direction) => self.throw(direction, level, world),
            Move::CloseDoors => self.close_doors(level, world),
        }
    }

    pub(super) fn refusal(self, action: Move, level: &Level, world: &World) -> Option<Refusal> {
        match action {
            Move::Wait | Move::Use => None,
            Move::Step(direction) => self.locked_out(self.at.step(direction), world),
            Move::TakeLink => {
                self.exit(level).map_or_else(Some, |exit| self.locked_out(exit, world))
            }
            Move::Throw(direction) => self.landing(direction, level, world).err(),
            Move::CloseDoors => self.doors_to_close(world).err(),
        }
    }

    /// Where the link on which he stands would take him.
    pub(super) fn exit(self, level: &Level) -> Result<Location, Refusal> {
        let (link, exit) = level.link_from(self.at).ok_or(Refusal::NoLink)?;
        link.key
            .filter(|&key| !self.has_key(key))
            .map_or(Ok(exit), |key| Err(Refusal::LinkLocked(key)))
    }

    fn locked_out(self, at: Location, world: &World) -> Option<Refusal> {
        let key = door_at(world, at).filter(|door| door.state() == DoorState::Locked)?.key();
        (!key.is_some_and(|key| self.has_key(key))).then_some(Refusal::Locked { door: at, key })
    }

    /// A shut door takes the turn to open, even at the far end of a link.
    fn step(&mut self, next: Location, level: &Level, world: &mut World) -> Option<Deed> {
        match door_at(world, next).map(Door::state) {
            Some(_) if self.locked_out(next, world).is_some() => Some(Deed::RattleLock),
            Some(DoorState::Shut | DoorState::Locked) => {
                set_door(world, next, DoorState::Open).ok().map(|()| Deed::UseDoor)
            }
            _ if level.floors()[next.floor].tile(next.cell) == Tile::Wall => None,
            _ => self.enter(next, level),
        }
    }

    /// He picks up the key that lies there, and a creaky floor creaks.
    pub(super) fn enter(&mut self, at: Location, level: &Level) -> Option<Deed> {
        self.at = at;
        let took_key = self.pick_up(level).then_some(Deed::TakeKey);
        let creaks = level.floors()[at.floor].tile(at.cell) == Tile::Creaky;
        creaks.then_some(Deed::Creak(at.cell)).or(took_key)
    }

    fn pick_up(&mut self, level: &Level) -> bool {
        let Some(Prop::Key(key)) = level.floors()[self.at.floor].prop_at(self.at.cell) else {
            return false;
        };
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
        let grid = level.floors()[self.at.floor].grid();
        let is_open =
            |&at: &Location| !grid.is_wall(at.cell) && door_at(world, at).is_none_or(Door::is_open);
        let flight = std::iter::successors(Some(self.at), |at| Some(at.step(direction))).skip(1);
        let landing = flight.take(THROW).take_while(is_open).last();
        landing.map(|at| at.cell).ok_or(Refusal::NoRoomToThrow)
    }

    /// Each door goes back to how the level has it.
    fn close_doors(self, level: &Level, world: &mut World) -> Option<Deed> {
        let mut deed = None;
        for at in self.doors_to_close(world).ok()?.into_iter().flatten() {
            let is_plain = level.floors()[at.floor].prop_at(at.cell) == Some(Prop::Door);
            let state = if is_plain { DoorState::Shut } else { DoorState::Locked };
            deed = set_door(world, at, state).ok().map(|()| Deed::UseDoor);
        }
        deed
    }

    /// The open doors beside him that no sentry is in, or awake beside. There is at least one.
    fn doors_to_close(self, world: &World) -> Result<[Option<Location>; 4], Refusal> {
        let is_open = |&at: &Location| door_at(world, at).is_some_and(Door::is_open);
        let is_clear = |&door: &Location| {
            !world.agents().any(|it| is_within(it.is_enabled().into(), location_of(it), door))
        };
        let open = Direction::ALL.map(|way| Some(self.at.step(way)).filter(is_open));
        match open.map(|door| door.filter(is_clear)) {
            _ if open == [None; 4] => Err(Refusal::NoOpenDoor),
            [None, None, None, None] => Err(Refusal::DoorInUse),
            clear => Ok(clear),
        }
    }
}
