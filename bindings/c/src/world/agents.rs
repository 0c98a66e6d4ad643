//! Adding, removing and moving agents.

use std::ffi::c_char;
use std::ptr;

use watchkeep::{AgentDef, Door, FloorId, Waypoint};

use crate::basics::{WK_NONE, WkVec2};
use crate::boundary::{
    Failure, List, Outcome, Settings, WkResult, init, optional, optional_text, slice, small, text,
};
use crate::ids::{WkAgentId, WkBehaviorId, WkWorldId};

/// One stop on a patrol route. Only the position need be set.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkWaypoint {
    /// Any position in the cell to walk through.
    pub position: WkVec2,
    /// How long the agent waits there and looks about, up to an hour.
    pub pause_seconds: f32,
    /// Unless this is zero, it faces this way while it waits.
    pub facing: WkVec2,
    pub floor: WkFloorChoice,
}

/// Where one of a behaviour's `places` is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkPlace {
    pub name: *const c_char,
    pub position: WkVec2,
    pub floor: WkFloorChoice,
}

/// A floor that may be left out. Zeroed, it means the floor that the call is about.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkFloorChoice {
    pub is_given: bool,
    pub number: u32,
}

impl WkFloorChoice {
    fn check(self) -> Outcome<Option<FloorId>> {
        if !self.is_given && self.number != 0 {
            return Err(Failure::invalid("a floor has a number, but is_given is false"));
        }
        Ok(self.is_given.then_some(FloorId::new(self.number)))
    }
}

pub unsafe fn to_route(route: *const WkWaypoint, count: usize) -> Outcome<Vec<Waypoint>> {
    let waypoint = |stop: &WkWaypoint| {
        let waypoint = Waypoint::new(stop.position.into()).with_pause(stop.pause_seconds);
        let waypoint = stop.facing.unless_zero().into_iter().fold(waypoint, Waypoint::with_facing);
        Ok(stop.floor.check()?.into_iter().fold(waypoint, Waypoint::on_floor))
    };
    slice(route, count, "route")?.iter().map(waypoint).collect()
}

/// The settings of a new agent. What they point to is copied.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkAgentDef {
    /// Set by `wk_default_agent_def`.
    pub size: usize,
    /// It must be given.
    pub behavior: WkBehaviorId,
    /// Its cell becomes the agent's `post`.
    pub position: WkVec2,
    /// The way that it faces at first, and at its post. At zero, the default, it faces down.
    pub facing: WkVec2,
    /// Its patrol route. After the last waypoint comes the first again.
    pub route: *const WkWaypoint,
    pub route_count: usize,
    /// Of several places with one name, it goes to the nearest.
    pub places: *const WkPlace,
    pub place_count: usize,
    /// What other agents can see it as, or null.
    pub kind: *const c_char,
    /// What the debugger calls it, or null.
    pub name: *const c_char,
    /// A number of your own, to find its body by.
    pub tag: u64,
    /// Bit n is set if it has key n.
    pub keys: u64,
    /// It ignores the targets and noises of its own team. The default is 0.
    pub team: u32,
    /// Those with whom it shares news and hunts. The default is `WK_NONE`.
    pub squad: u32,
    /// Whether it reports to its squad by radio. Otherwise it shouts.
    pub has_radio: bool,
    /// Whether it sees only what you give to `wk_world_report_sighting`.
    pub is_sighted_by_host: bool,
}

impl Settings for WkAgentDef {
    const NAME: &str = "WkAgentDef";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, is_sighted_by_host) + size_of::<bool>();
    const DEFAULT: Self = Self {
        size: 0,
        behavior: WkBehaviorId { value: 0 },
        position: WkVec2::ZERO,
        facing: WkVec2::ZERO,
        route: ptr::null(),
        route_count: 0,
        places: ptr::null(),
        place_count: 0,
        kind: ptr::null(),
        name: ptr::null(),
        tag: 0,
        keys: 0,
        team: 0,
        squad: WK_NONE,
        has_radio: false,
        is_sighted_by_host: false,
    };
}

/// What `wk_default_agent_def` calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_init_agent_def(def: *mut WkAgentDef, size: usize) -> WkResult {
    init(def, size)
}

unsafe fn to_agent(def: WkAgentDef) -> Outcome<AgentDef> {
    let mut agent = AgentDef::new(&def.behavior.copy()?, def.position.into())
        .with_route(to_route(def.route, def.route_count)?)
        .with_kind(optional_text(def.kind, "kind")?.unwrap_or(""))
        .with_name(optional_text(def.name, "name")?.unwrap_or(""))
        .with_tag(def.tag)
        .with_team(def.team);
    for place in slice(def.places, def.place_count, "places")? {
        let (name, position) = (text(place.name, "place's name")?, place.position.into());
        agent = match place.floor.check()? {
            Some(floor) => agent.with_place_on(floor, name, position),
            None => agent.with_place(name, position),
        };
    }
    agent = def.facing.unless_zero().into_iter().fold(agent, AgentDef::with_facing);
    agent =
        (0..=Door::MAX_KEY).filter(|key| def.keys >> key & 1 == 1).fold(agent, AgentDef::with_key);
    agent = optional(def.squad).into_iter().fold(agent, AgentDef::with_squad);
    agent = if def.has_radio { agent.with_radio() } else { agent };
    Ok(if def.is_sighted_by_host { agent.sighted_by_host() } else { agent })
}

/// Adds an agent, which first senses and thinks in the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_add_agent(
    world: WkWorldId,
    def: *const WkAgentDef,
    agent: *mut WkAgentId,
) -> WkResult {
    world.add(agent, |world| Ok(world.add_agent(to_agent(WkAgentDef::read(def)?)?)?))
}

/// Allocates room for `more` agents at once, which saves memory in a large crowd.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_reserve_agents(world: WkWorldId, more: usize) -> WkResult {
    world.change(|world| Ok(world.reserve_agents(more)?))
}

/// Removes an agent. Its squad takes over its work, and its task is cancelled.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_remove_agent(world: WkWorldId, agent: WkAgentId) -> WkResult {
    world.change(|world| Ok(world.remove_agent(agent.into())?))
}

/// Lists all agents in the order in which they were added, except that a new one fills the earliest
/// gap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_agents(
    world: WkWorldId,
    agents: *mut WkAgentId,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        List(agents, capacity, count).fill(view.world.agents().map(|agent| agent.id()))
    })
}

/// Lists the agents whose intent the last tick may have changed. In a large flock, read only these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_awake_agents(
    world: WkWorldId,
    agents: *mut WkAgentId,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        List(agents, capacity, count).fill(view.world.awake_agents().map(|agent| agent.id()))
    })
}

/// Reports where an agent's body is. If that is off its path, it plans again.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_agent_position(
    world: WkWorldId,
    agent: WkAgentId,
    position: WkVec2,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_position(agent.into(), position.into())?))
}

/// Turns an agent, as when a blow spins it round.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_agent_facing(
    world: WkWorldId,
    agent: WkAgentId,
    facing: WkVec2,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_facing(agent.into(), facing.into())?))
}

/// Gives an agent a key from 0 to 63, or takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_set_agent_key(
    world: WkWorldId,
    agent: WkAgentId,
    key: u32,
    has_it: bool,
) -> WkResult {
    world.change(|world| Ok(world.set_agent_key(agent.into(), small(key, "key")?, has_it)?))
}
