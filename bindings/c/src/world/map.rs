//! Terrain, doors, light and links.

use std::mem::MaybeUninit;

use watchkeep::{Cell, Door, DoorState, Error};

use super::View;
use crate::basics::{WK_NONE, WkCell, WkVec2};
use crate::boundary::{
    List, Outcome, Settings, WkResult, init, optional, same_variants, small, writable,
};
use crate::grid::{WkCollider, WkLink, WkLinkDef, WkTerrain, to_link, to_terrain};
use crate::ids::{WkColliderId, WkGridId, WkLampId, WkLinkId, WkWorldId};

/// Creates a copy of the floor's grid as it is now. It does not show doors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_grid(world: WkWorldId, grid: *mut WkGridId) -> WkResult {
    world.get(grid, |view| Ok(WkGridId::new(view.floor.grid().ok_or(Error::NoGrid)?.clone())))
}

/// Changes a cell of the map. A wall takes the place of any door there.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_terrain(
    world: WkWorldId,
    cell: WkCell,
    terrain: WkTerrain,
) -> WkResult {
    world.change(|world| Ok(world.set_terrain(cell.into(), to_terrain(terrain)?)?))
}

/// Lays a shape over the map until you remove it, as for a parked car.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_add_collider(
    world: WkWorldId,
    shape: *const WkCollider,
    terrain: WkTerrain,
    collider: *mut WkColliderId,
) -> WkResult {
    world.add(collider, |world| {
        Ok(world.add_collider(&WkCollider::read(shape)?, to_terrain(terrain)?)?)
    })
}

/// Takes a shape away. What lay under it comes back.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_remove_collider(world: WkWorldId, collider: WkColliderId) -> WkResult {
    world.change(|world| Ok(world.remove_collider(collider.into())?))
}

/// Whether neither the terrain nor a shut door lies between two positions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_line_of_sight(
    world: WkWorldId,
    from: WkVec2,
    to: WkVec2,
    is_clear: *mut bool,
) -> WkResult {
    world.get(is_clear, |view| Ok(view.floor.line_of_sight(from.into(), to.into())?))
}

/// Whether a door is open, shut or locked.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkDoorState {
    /// It blocks nothing.
    #[default]
    Open,
    /// It blocks sight and light, and muffles sound. Any agent can open it.
    Shut,
    /// The same, but only an agent with its key can open it.
    Locked,
}
same_variants!(WkDoorState to DoorState { Open, Shut, Locked });
same_variants!(WkDoorState from DoorState { Open, Locked } else Shut);

/// The settings of a door.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkDoorDef {
    /// Set by `wk_default_door_def`.
    pub size: usize,
    /// Its usual state. Agents notice when a usually shut door is left open. The default is shut.
    pub state: MaybeUninit<WkDoorState>,
    /// The key, from 0 to 63, that opens it when it is locked. The default is `WK_NONE`.
    pub key: u32,
    /// The cells that are added to the way of a sound through the shut door. The default is 3.
    pub muffling: u32,
}

impl Settings for WkDoorDef {
    const NAME: &str = "WkDoorDef";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, muffling) + size_of::<u32>();
    const DEFAULT: Self =
        Self { size: 0, state: MaybeUninit::new(WkDoorState::Shut), key: WK_NONE, muffling: 3 };
}

/// What `wk_default_door_def` calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_init_door_def(def: *mut WkDoorDef, size: usize) -> WkResult {
    init(def, size)
}

unsafe fn to_door(def: WkDoorDef) -> Outcome<Door> {
    let door =
        Door::new(WkDoorState::check(def.state)?).with_muffling(small(def.muffling, "muffling")?);
    optional(def.key).map_or(Ok(door), |key| Ok(door.with_key(small(key, "key")?)))
}

/// Puts a door on a cell of floor, in place of any other. With a null `def` it is shut, and has no
/// lock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_add_door(
    world: WkWorldId,
    cell: WkCell,
    def: *const WkDoorDef,
) -> WkResult {
    world.change(|world| {
        Ok(world.add_door(cell.into(), to_door(WkDoorDef::read_or_default(def)?)?)?)
    })
}

/// Takes a door away.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_remove_door(world: WkWorldId, cell: WkCell) -> WkResult {
    world.change(|world| Ok(world.remove_door(cell.into())?))
}

/// Opens, shuts or locks a door. No key is needed: your game decides whether the player has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_door_state(
    world: WkWorldId,
    cell: WkCell,
    state: MaybeUninit<WkDoorState>,
) -> WkResult {
    world.change(|world| Ok(world.set_door_state(cell.into(), WkDoorState::check(state)?)?))
}

/// A door of a world.
#[repr(C)]
pub struct WkDoor {
    pub cell: WkCell,
    pub state: WkDoorState,
    /// The key that opens it when it is locked, or `WK_NONE`.
    pub key: u32,
}

impl From<(Cell, Door)> for WkDoor {
    fn from((cell, door): (Cell, Door)) -> Self {
        let key = door.key().map_or(WK_NONE, u32::from);
        Self { cell: cell.into(), state: door.state().into(), key }
    }
}

/// Reads the door on a cell. Without one there, `has_door` is false and `door` is left as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_door(
    world: WkWorldId,
    cell: WkCell,
    door: *mut WkDoor,
    has_door: *mut bool,
) -> WkResult {
    world.get(has_door, |view| {
        writable(door, 1, "door")?;
        let found = view.floor.door(cell.into());
        Ok(found.map(|found| door.write((cell.into(), found).into())).is_some())
    })
}

/// Lists the floor's doors, in reading order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_doors(
    world: WkWorldId,
    doors: *mut WkDoor,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| List(doors, capacity, count).fill(view.floor.doors()))
}

/// The light that falls everywhere, from 0 to 1. The default is 1, at which lamps add nothing.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_ambient_light(world: WkWorldId, light: f32) -> WkResult {
    world.change(|world| Ok(world.set_ambient_light(light)?))
}

/// Adds a lamp. It gives full light to half its radius, and fades from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_add_lamp(
    world: WkWorldId,
    position: WkVec2,
    radius: f32,
    lamp: *mut WkLampId,
) -> WkResult {
    world.add(lamp, |world| Ok(world.add_lamp(position.into(), radius)?))
}

/// Moves a lamp or changes its radius. At 0 it is out.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_lamp(
    world: WkWorldId,
    lamp: WkLampId,
    position: WkVec2,
    radius: f32,
) -> WkResult {
    world.change(|world| Ok(world.set_lamp(lamp.into(), position.into(), radius)?))
}

/// Removes a lamp.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_remove_lamp(world: WkWorldId, lamp: WkLampId) -> WkResult {
    world.change(|world| Ok(world.remove_lamp(lamp.into())?))
}

/// A lamp of a world.
#[repr(C)]
pub struct WkLamp {
    pub id: WkLampId,
    pub position: WkVec2,
}

/// Lists the floor's lamps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_lamps(
    world: WkWorldId,
    lamps: *mut WkLamp,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        List(lamps, capacity, count)
            .fill(view.floor.lamps().map(|(id, at)| WkLamp { id: id.into(), position: at.into() }))
    })
}

/// The light at a position, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_light_at(
    world: WkWorldId,
    position: WkVec2,
    light: *mut f32,
) -> WkResult {
    world.get(light, |view| Ok(view.floor.light_at(position.into())?))
}

/// Joins two cells. Paths, sound and hunts follow the link, and `WK_EVENT_KIND_LINK_ENTERED` asks you
/// to carry a body across.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_add_link(
    world: WkWorldId,
    def: *const WkLinkDef,
    link: *mut WkLinkId,
) -> WkResult {
    world.add(link, |world| Ok(world.add_link(to_link(def)?)?))
}

/// Opens or shuts a link. An agent that is on it already still comes out at its end.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_link_open(
    world: WkWorldId,
    link: WkLinkId,
    is_open: bool,
) -> WkResult {
    world.change(|world| Ok(world.set_link_open(link.into(), is_open)?))
}

/// Removes a link.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_remove_link(world: WkWorldId, link: WkLinkId) -> WkResult {
    world.change(|world| Ok(world.remove_link(link.into())?))
}

/// Reads a link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_link(
    world: WkWorldId,
    link: WkLinkId,
    result: *mut WkLink,
) -> WkResult {
    world.get(result, |View { world, lent, .. }| {
        let found = world.link(link.into()).ok_or(Error::StaleId)?;
        Ok(WkLink::new(link.into(), found, &mut lent.names))
    })
}

/// Lists the links of all floors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_links(
    world: WkWorldId,
    links: *mut WkLink,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        List(links, capacity, count)
            .fill(view.world.links().map(|(id, link)| WkLink::new(id, link, &mut view.lent.names)))
    })
}
