//! Obstacles, spots and zones.

use std::ffi::c_char;
use std::ptr;

use watchkeep::SpotDef;

use crate::basics::WkVec2;
use crate::boundary::{List, Outcome, Settings, WkResult, init, optional_text, text};
use crate::ids::{WkObstacleId, WkSpotId, WkWorldId, WkZoneId};

/// Adds something round that you move, such as a barrel. Bodies steer round it. It blocks neither
/// sight nor sound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_add_obstacle(
    world: WkWorldId,
    position: WkVec2,
    radius: f32,
    obstacle: *mut WkObstacleId,
) -> WkResult {
    world.add(obstacle, |world| Ok(world.add_obstacle(position.into(), radius)?))
}

/// Reports where an obstacle is.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_obstacle_position(
    world: WkWorldId,
    obstacle: WkObstacleId,
    position: WkVec2,
) -> WkResult {
    world.change(|world| Ok(world.set_obstacle_position(obstacle.into(), position.into())?))
}

/// Removes an obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_remove_obstacle(world: WkWorldId, obstacle: WkObstacleId) -> WkResult {
    world.change(|world| Ok(world.remove_obstacle(obstacle.into())?))
}

/// An obstacle of a world.
#[repr(C)]
pub struct WkObstacle {
    pub id: WkObstacleId,
    pub position: WkVec2,
    pub radius: f32,
}

/// Lists the floor's obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_obstacles(
    world: WkWorldId,
    obstacles: *mut WkObstacle,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        List(obstacles, capacity, count).fill(
            view.floor.obstacles().map(|(id, at, radius)| WkObstacle {
                id: id.into(),
                position: at.into(),
                radius,
            }),
        )
    })
}

/// The settings of a spot: a place that one agent or a pair claim and use, such as a switch, a bench
/// or a locker.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkSpotDef {
    /// Set by `wk_default_spot_def`.
    pub size: usize,
    /// What a behaviour asks for with `use_spot`. It must be given.
    pub kind: *const c_char,
    /// The task that each user starts when all are in place, or null.
    pub task: *const c_char,
    /// Where its user stands.
    pub position: WkVec2,
    /// Unless this is zero, the way that its user faces.
    pub facing: WkVec2,
    /// With `has_partner`, where the second of a pair stands.
    pub partner: WkVec2,
    /// With `is_hiding_place`, how long a hunter takes to open it. The default is 1.
    pub opening_seconds: f32,
    pub has_partner: bool,
    /// Whether targets can hide in it.
    pub is_hiding_place: bool,
}

impl Settings for WkSpotDef {
    const NAME: &str = "WkSpotDef";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, is_hiding_place) + size_of::<bool>();
    const DEFAULT: Self = Self {
        size: 0,
        kind: ptr::null(),
        task: ptr::null(),
        position: WkVec2::ZERO,
        facing: WkVec2::ZERO,
        partner: WkVec2::ZERO,
        opening_seconds: 1.0,
        has_partner: false,
        is_hiding_place: false,
    };
}

/// What `wk_default_spot_def` calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_init_spot_def(def: *mut WkSpotDef, size: usize) -> WkResult {
    init(def, size)
}

unsafe fn to_spot(def: WkSpotDef) -> Outcome<SpotDef> {
    let mut spot = SpotDef::new(text(def.kind, "kind")?, def.position.into());
    spot = optional_text(def.task, "task")?.into_iter().fold(spot, SpotDef::with_task);
    spot = def.facing.unless_zero().into_iter().fold(spot, SpotDef::with_facing);
    spot = if def.has_partner { spot.with_partner(def.partner.into()) } else { spot };
    Ok(if def.is_hiding_place { spot.hiding_place(def.opening_seconds) } else { spot })
}

/// Adds a spot. Every agent knows where it is, and whether it is free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_add_spot(
    world: WkWorldId,
    def: *const WkSpotDef,
    spot: *mut WkSpotId,
) -> WkResult {
    world.add(spot, |world| Ok(world.add_spot(to_spot(WkSpotDef::read(def)?)?)?))
}

/// Removes a spot. Its users' tasks are cancelled, and whoever hides in it comes out.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_remove_spot(world: WkWorldId, spot: WkSpotId) -> WkResult {
    world.change(|world| Ok(world.remove_spot(spot.into())?))
}

/// Marks a rectangle as a zone of that kind, such as "public". A behaviour says in which kinds a
/// disguise passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_add_zone(
    world: WkWorldId,
    kind: *const c_char,
    corner: WkVec2,
    opposite: WkVec2,
    zone: *mut WkZoneId,
) -> WkResult {
    world.add(zone, |world| {
        Ok(world.add_zone(text(kind, "kind")?, corner.into(), opposite.into())?)
    })
}

/// Removes a zone.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_remove_zone(world: WkWorldId, zone: WkZoneId) -> WkResult {
    world.change(|world| Ok(world.remove_zone(zone.into())?))
}
