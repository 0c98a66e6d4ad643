//! Targets, and the noises and trails that agents can notice.

use std::ffi::c_char;
use std::ptr;

use watchkeep::{Noise, TargetId, Vec2};

use crate::basics::{WK_NONE, WkVec2};
use crate::boundary::{List, Settings, WkResult, init, optional, optional_text, text};
use crate::ids::{WkAgentId, WkSpotId, WkTargetId, WkWorldId};

/// Adds something for agents to see, such as the player. It is on no team, and fully exposed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_add_target(
    world: WkWorldId,
    position: WkVec2,
    target: *mut WkTargetId,
) -> WkResult {
    world.add(target, |world| Ok(world.add_target(position.into())?))
}

/// Removes a target. Agents still remember where they saw it.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_remove_target(world: WkWorldId, target: WkTargetId) -> WkResult {
    world.change(|world| Ok(world.remove_target(target.into())?))
}

/// Reports where a target is.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_target_position(
    world: WkWorldId,
    target: WkTargetId,
    position: WkVec2,
) -> WkResult {
    world.change(|world| Ok(world.set_target_position(target.into(), position.into())?))
}

/// How much of a target shows, from 0 to 1. At 0.5 it is seen half as far.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_target_exposure(
    world: WkWorldId,
    target: WkTargetId,
    exposure: f32,
) -> WkResult {
    world.change(|world| Ok(world.set_target_exposure(target.into(), exposure)?))
}

/// A target that crouches is hidden by a low wall within two tiles of it.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_target_crouching(
    world: WkWorldId,
    target: WkTargetId,
    is_crouching: bool,
) -> WkResult {
    world.change(|world| Ok(world.set_target_crouching(target.into(), is_crouching)?))
}

/// Makes a target solid, so that bodies steer round it and doors do not shut on it. At 0 it is not
/// solid.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_target_radius(
    world: WkWorldId,
    target: WkTargetId,
    radius: f32,
) -> WkResult {
    world.change(|world| Ok(world.set_target_radius(target.into(), radius)?))
}

/// Puts a target in a hiding place, or with a null id lets it out. Whoever sees that place in the
/// next tick sees it go in.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_target_hiding(
    world: WkWorldId,
    target: WkTargetId,
    hiding_place: WkSpotId,
) -> WkResult {
    world.change(|world| {
        Ok(world.set_target_hiding(
            target.into(),
            (hiding_place.value != 0).then(|| hiding_place.into()),
        )?)
    })
}

/// A target of a world.
#[repr(C)]
pub struct WkTarget {
    pub id: WkTargetId,
    /// The one that it is in, or null.
    pub hiding_place: WkSpotId,
    /// Where it was last reported.
    pub position: WkVec2,
    pub floor: u32,
}

/// Lists the targets of every floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_targets(
    world: WkWorldId,
    targets: *mut WkTarget,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        let target = |(id, position): (TargetId, Vec2)| WkTarget {
            id: id.into(),
            hiding_place: view.world.target_hiding_place(id).into(),
            position: position.into(),
            floor: view.world.target_floor(id).unwrap_or_default().number(),
        };
        List(targets, capacity, count).fill(view.world.targets().map(target))
    })
}

/// Makes an agent see a target in the next tick, for games with raycasts of their own. `clarity`,
/// from 0 to 1, scales how fast suspicion builds.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_report_sighting(
    world: WkWorldId,
    agent: WkAgentId,
    target: WkTargetId,
    clarity: f32,
) -> WkResult {
    world.change(|world| Ok(world.report_sighting(agent.into(), target.into(), clarity)?))
}

/// The settings of a noise.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkNoiseDef {
    /// Set by `wk_default_noise_def`.
    pub size: usize,
    /// Such as "gunshot", by which behaviours tell it from other noises, or null.
    pub kind: *const c_char,
    /// What the debugger calls it, such as "a footstep", or null.
    pub name: *const c_char,
    /// Multiplies its range, from 0 to 1,000. The default is 1.
    pub loudness: f32,
    /// This team and its friends ignore it. The default is `WK_NONE`.
    pub team: u32,
}

impl Settings for WkNoiseDef {
    const NAME: &str = "WkNoiseDef";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, team) + size_of::<u32>();
    const DEFAULT: Self =
        Self { size: 0, kind: ptr::null(), name: ptr::null(), loudness: 1.0, team: WK_NONE };
}

/// What `wk_default_noise_def` calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_init_noise_def(def: *mut WkNoiseDef, size: usize) -> WkResult {
    init(def, size)
}

/// Makes a noise, which agents hear in the next tick. With a null `def` it is an ordinary one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_make_noise(
    world: WkWorldId,
    position: WkVec2,
    def: *const WkNoiseDef,
) -> WkResult {
    world.change(|world| {
        let def = WkNoiseDef::read_or_default(def)?;
        let noise = Noise::new(position.into())
            .with_loudness(def.loudness)
            .with_kind(optional_text(def.kind, "kind")?.unwrap_or(""))
            .with_name(optional_text(def.name, "name")?.unwrap_or("").to_owned());
        Ok(world.make_noise(optional(def.team).into_iter().fold(noise, Noise::with_team))?)
    })
}

/// Leaves a mark of that kind, such as "scent", which fades over so many seconds. Call it in each
/// tick for whoever leaves a trail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_leave_trail(
    world: WkWorldId,
    kind: *const c_char,
    position: WkVec2,
    seconds: f32,
) -> WkResult {
    world.change(|world| Ok(world.leave_trail(text(kind, "kind")?, position.into(), seconds)?))
}

/// One mark of a trail.
#[repr(C)]
pub struct WkMark {
    pub position: WkVec2,
    /// It falls from 1 to 0.
    pub strength: f32,
}

/// Lists the marks of that kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_trail(
    world: WkWorldId,
    kind: *const c_char,
    marks: *mut WkMark,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        List(marks, capacity, count).fill(
            view.floor
                .trail(text(kind, "kind")?)
                .map(|(at, strength)| WkMark { position: at.into(), strength }),
        )
    })
}
