//! Between the level's floors and the world's, which have the same numbers.

use watchkeep::{Agent, Cell, Door, DoorState, Error, Floor, FloorId, World};
use watchkeep_levels::{Level, LevelFloor, Location, Prop};

/// A cell that the library reports, with its floor.
pub fn location(floor: FloorId, cell: Cell) -> Location {
    Location::new(floor.number() as usize, cell)
}

pub fn location_of(agent: Agent<'_>) -> Location {
    location(agent.floor(), agent.cell())
}

pub fn destination_of(agent: Agent<'_>) -> Option<Location> {
    Some(location(agent.destination_floor()?, agent.destination()?))
}

/// Whether the path that he has ends at a link, short of his destination.
pub fn is_bound_for_a_link(sentry: Agent<'_>, level: &Level) -> bool {
    let end = location(sentry.floor(), sentry.path().last().unwrap_or(sentry.cell()));
    destination_of(sentry).is_some_and(|goal| goal != end) && level.link_from(end).is_some()
}

/// The world's view of one of its level's floors.
pub fn floor_of(world: &World, number: usize) -> Floor<'_> {
    world.floor(FloorId::new(number as u32)).expect("the world has the floors of its level")
}

/// Those of every floor.
pub(crate) fn props_of(level: &Level) -> impl Iterator<Item = (Location, Prop)> {
    level.floors().iter().enumerate().flat_map(|(number, floor)| {
        floor.props().map(move |(cell, prop)| (Location::new(number, cell), prop))
    })
}

/// The index of the last of the floor's zones that holds the cell.
pub fn zone_at(floor: &LevelFloor, cell: Cell) -> Option<usize> {
    floor.zones().iter().rposition(|zone| zone.contains(cell))
}

/// Whether any floor has such a prop.
pub fn has_prop(level: &Level, is_it: fn(Prop) -> bool) -> bool {
    props_of(level).any(|(_, prop)| is_it(prop))
}

/// Whether they are on one floor, and at most so many steps apart if walls are ignored.
pub(super) fn is_within(steps: u32, one: Location, other: Location) -> bool {
    let gap = one.cell.x.abs_diff(other.cell.x) + one.cell.y.abs_diff(other.cell.y);
    one.floor == other.floor && gap <= steps
}

pub(super) fn door_at(world: &World, at: Location) -> Option<Door> {
    floor_of(world, at.floor).door(at.cell)
}

pub(super) fn set_door(world: &mut World, at: Location, state: DoorState) -> Result<(), Error> {
    world.on_floor(at.floor_id())?.set_door_state(at.cell, state)
}
