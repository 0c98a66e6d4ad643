//! Kinds, names, teams and squads.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use watchkeep::Relation;

use crate::basics::{WkBuffer, WkVec2};
use crate::boundary::{WkResult, optional, same_variants, text};
use crate::ids::{WkAgentId, WkSubject, WkTargetId, WkWorldId};

/// Says what a target is, such as "body", for behaviours to tell it from others. "" is no kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_target_kind(
    world: WkWorldId,
    target: WkTargetId,
    kind: *const c_char,
) -> WkResult {
    world.change(|world| Ok(world.set_target_kind(target.into(), text(kind, "kind")?)?))
}

/// The same for an agent. Others see it if their behaviour asks for that kind, even while it is
/// disabled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_agent_kind(
    world: WkWorldId,
    agent: WkAgentId,
    kind: *const c_char,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_kind(agent.into(), text(kind, "kind")?)?))
}

/// The kind that a target or an agent was given, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_kind_of(
    world: WkWorldId,
    subject: WkSubject,
    kind: *mut *const c_char,
) -> WkResult {
    world
        .get(kind, |view| Ok(view.lent.names.lend_or_null(view.world.kind_of(subject.required()?))))
}

/// What the debugger calls a target. Agents never learn it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_target_name(
    world: WkWorldId,
    target: WkTargetId,
    name: *const c_char,
) -> WkResult {
    world.change(|world| Ok(world.set_target_name(target.into(), text(name, "name")?)?))
}

/// The same for an agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_agent_name(
    world: WkWorldId,
    agent: WkAgentId,
    name: *const c_char,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_name(agent.into(), text(name, "name")?)?))
}

/// The name that a target or an agent was given, or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_name_of(
    world: WkWorldId,
    subject: WkSubject,
    name: *mut WkBuffer,
) -> WkResult {
    world.get(name, |view| Ok(WkBuffer::new(view.world.name_of(subject.required()?).unwrap_or(""))))
}

/// Moves an agent to another team.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_agent_team(
    world: WkWorldId,
    agent: WkAgentId,
    team: u32,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_team(agent.into(), team)?))
}

/// Puts a target on a team, or with `WK_NONE` on none.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_target_team(
    world: WkWorldId,
    target: WkTargetId,
    team: u32,
) -> WkResult {
    world.change(|world| Ok(world.set_target_team(target.into(), optional(team))?))
}

/// How the members of two teams treat each other.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkRelation {
    /// They are threats to each other.
    #[default]
    Hostile,
    /// They hear each other's noises, but see each other only where a rule asks for it.
    Neutral,
    /// They also ignore each other's noises.
    Friendly,
}
same_variants!(WkRelation to Relation { Hostile, Neutral, Friendly });
same_variants!(WkRelation from Relation { Hostile, Friendly } else Neutral);

/// Says how two teams treat each other, both ways. Until then a team is friendly to itself, hostile
/// to the targets of other teams, and neutral to their agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_relation(
    world: WkWorldId,
    team: u32,
    other: u32,
    relation: MaybeUninit<WkRelation>,
) -> WkResult {
    world.change(|world| Ok(world.set_relation(team, other, WkRelation::check(relation)?)?))
}

/// How the agents of two teams treat each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_relation(
    world: WkWorldId,
    team: u32,
    other: u32,
    relation: *mut WkRelation,
) -> WkResult {
    world.get(relation, |view| Ok(view.world.relation(team, other)))
}

/// Moves an agent to a squad, or with `WK_NONE` out of any. A squad has up to 64 members.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_agent_squad(
    world: WkWorldId,
    agent: WkAgentId,
    squad: u32,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_squad(agent.into(), optional(squad))?))
}

/// Gives an agent a radio, or takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_agent_radio(
    world: WkWorldId,
    agent: WkAgentId,
    has_radio: bool,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_radio(agent.into(), has_radio)?))
}

/// Tells a squad that somebody is at this position, as a camera would. They hunt from there.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_tip_off(world: WkWorldId, squad: u32, position: WkVec2) -> WkResult {
    world.change(|world| Ok(world.tip_off(squad, position.into())?))
}

/// The same for somebody who was there so many seconds ago. The search starts wider.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_tip_off_with_age(
    world: WkWorldId,
    squad: u32,
    position: WkVec2,
    seconds: f32,
) -> WkResult {
    world.change(|world| Ok(world.tip_off_with_age(squad, position.into(), seconds)?))
}
