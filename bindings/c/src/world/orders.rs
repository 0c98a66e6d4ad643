//! Directing agents, answering their tasks, and signals.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use watchkeep::{FloorId, Stat};

use super::agents::{WkWaypoint, to_route};
use crate::agent::WkFloorPosition;
use crate::basics::WkVec2;
use crate::boundary::{WkResult, same_variants, slice, text};
use crate::ids::{WkAgentId, WkBehaviorId, WkSubject, WkTaskId, WkWorldId};

/// Answers a task, after any number of ticks. The agent's rules then find it "done" or "failed".
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_finish_task(
    world: WkWorldId,
    task: WkTaskId,
    succeeded: bool,
) -> WkResult {
    world.change(|world| Ok(world.finish_task(task.into(), succeeded)?))
}

/// Sends an agent to an exact point, whatever its behaviour. It stays there until it is released, and
/// `WK_EVENT_KIND_ARRIVED` comes once.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_send_agent(
    world: WkWorldId,
    agent: WkAgentId,
    position: WkVec2,
) -> WkResult {
    world.change(|world| Ok(world.send_agent(agent.into(), position.into())?))
}

/// Lets an agent that was sent somewhere go where its behaviour wants again.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_release_agent(world: WkWorldId, agent: WkAgentId) -> WkResult {
    world.change(|world| Ok(world.release_agent(agent.into())?))
}

/// Suspends an agent, or wakes it. A disabled agent perceives, thinks and intends nothing, and its
/// task is cancelled. It keeps its memory.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_agent_enabled(
    world: WkWorldId,
    agent: WkAgentId,
    is_enabled: bool,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_enabled(agent.into(), is_enabled)?))
}

/// Makes an agent enter that state in the next tick, as a rule would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_agent_state(
    world: WkWorldId,
    agent: WkAgentId,
    state: *const c_char,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_state(agent.into(), text(state, "state")?)?))
}

/// Gives an agent another behaviour. It keeps its id, memory, suspicion, squad, route and places, and
/// its state if the new behaviour has that name.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_agent_behavior(
    world: WkWorldId,
    agent: WkAgentId,
    behavior: WkBehaviorId,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_behavior(agent.into(), &behavior.copy()?)?))
}

/// Replaces an agent's route. It goes to the first waypoint next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_agent_route(
    world: WkWorldId,
    agent: WkAgentId,
    route: *const WkWaypoint,
    count: usize,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_route(agent.into(), to_route(route, count)?)?))
}

/// Replaces an agent's places of that name, which its behaviour must declare.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_agent_place(
    world: WkWorldId,
    agent: WkAgentId,
    name: *const c_char,
    positions: *const WkVec2,
    count: usize,
) -> WkResult {
    world.change(|world| {
        Ok(world.set_agent_place(
            agent.into(),
            text(name, "name")?,
            slice(positions, count, "positions")?.iter().map(|&it| it.into()),
        )?)
    })
}

/// As `wk_world_set_agent_place`, but each position has its own floor, as `wk_agent_places` gives them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_agent_place_on_floors(
    world: WkWorldId,
    agent: WkAgentId,
    name: *const c_char,
    positions: *const WkFloorPosition,
    count: usize,
) -> WkResult {
    world.change(|world| {
        let positions = slice(positions, count, "positions")?;
        Ok(world.set_agent_place_on_floors(
            agent.into(),
            text(name, "name")?,
            positions.iter().map(|it| (FloorId::new(it.floor), it.position.into())),
        )?)
    })
}

/// Gives an agent a leader to follow, or with a zeroed subject none.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_agent_leader(
    world: WkWorldId,
    agent: WkAgentId,
    leader: WkSubject,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_leader(agent.into(), leader.optional()?)?))
}

/// Tells an agent of something of that kind, as if it had perceived it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_add_lead(
    world: WkWorldId,
    agent: WkAgentId,
    kind: *const c_char,
    position: WkVec2,
) -> WkResult {
    world.change(|world| Ok(world.add_lead(agent.into(), text(kind, "kind")?, position.into())?))
}

/// Makes an agent forget its leads, sightings, target and suspicion.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_clear_agent_memory(world: WkWorldId, agent: WkAgentId) -> WkResult {
    world.change(|world| Ok(world.clear_agent_memory(agent.into())?))
}

/// Something about an agent that you can scale.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkStat {
    /// The ranges of its sight.
    #[default]
    Sight,
    /// The range of its hearing.
    Hearing,
    /// The speed of each of its states.
    Speed,
}
same_variants!(WkStat to Stat { Sight, Hearing, Speed });

/// Multiplies an agent's sight, hearing or speed by a factor from 0 to 10, in place of any earlier
/// one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_agent_scale(
    world: WkWorldId,
    agent: WkAgentId,
    stat: MaybeUninit<WkStat>,
    factor: f32,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_scale(agent.into(), WkStat::check(stat)?, factor)?))
}

/// The factor that you set, or else 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_scale(
    world: WkWorldId,
    agent: WkAgentId,
    stat: MaybeUninit<WkStat>,
    factor: *mut f32,
) -> WkResult {
    world.get(factor, |view| Ok(view.agent(agent)?.scale(WkStat::check(stat)?)))
}

/// Sets a signal: a number on the agent's blackboard, such as its health. Its behaviour must list the
/// name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_agent_signal(
    world: WkWorldId,
    agent: WkAgentId,
    name: *const c_char,
    value: f32,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_signal(agent.into(), text(name, "name")?, value)?))
}

/// Sets a signal for every agent whose behaviour lists that name, and for those that are added later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_signal(
    world: WkWorldId,
    name: *const c_char,
    value: f32,
) -> WkResult {
    world.change(|world| Ok(world.set_signal(text(name, "name")?, value)?))
}

/// The same for the members of one squad.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_squad_signal(
    world: WkWorldId,
    squad: u32,
    name: *const c_char,
    value: f32,
) -> WkResult {
    world.change(|world| Ok(world.set_squad_signal(squad, text(name, "name")?, value)?))
}

/// The value of an agent's signal, or NaN if its behaviour has none of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_signal(
    world: WkWorldId,
    agent: WkAgentId,
    name: *const c_char,
    value: *mut f32,
) -> WkResult {
    world.get(value, |view| Ok(view.agent(agent)?.signal(text(name, "name")?).unwrap_or(f32::NAN)))
}

/// The value of a signal of the whole world, or NaN if there is none of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_signal(
    world: WkWorldId,
    name: *const c_char,
    value: *mut f32,
) -> WkResult {
    world.get(value, |view| Ok(view.world.signal(text(name, "name")?).unwrap_or(f32::NAN)))
}

/// The same for a squad.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_squad_signal(
    world: WkWorldId,
    squad: u32,
    name: *const c_char,
    value: *mut f32,
) -> WkResult {
    world.get(value, |view| {
        Ok(view.world.squad_signal(squad, text(name, "name")?).unwrap_or(f32::NAN))
    })
}
