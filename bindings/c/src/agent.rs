//! Reading what an agent wants and believes.

use std::ffi::c_char;

use watchkeep::{ChosenTarget, Closeness, FloorId, Intent, Role, Vec2};

use crate::basics::{WK_NONE, WkCell, WkVec2};
use crate::boundary::{List, WkResult, same_variants, text};
use crate::event::{WkReport, WkStimulus, WkStuckCause, WkTask};
use crate::ids::{WkAgentId, WkBehaviorId, WkLinkId, WkSpotId, WkSubject, WkTargetId, WkWorldId};
use crate::world::View;

/// How an agent wants its body to move. A game with physics takes the velocity, and a game on a grid
/// the cell.
#[repr(C)]
pub struct WkIntent {
    /// In your units a second. A body that keeps it for one tick does not overshoot.
    pub velocity: WkVec2,
    /// Of length 1.
    pub facing: WkVec2,
    /// With `has_next_cell`, the cell to step to now.
    pub next_cell: WkCell,
    pub has_next_cell: bool,
}

impl From<Intent> for WkIntent {
    fn from(intent: Intent) -> Self {
        Self {
            velocity: intent.velocity.into(),
            facing: intent.facing.into(),
            next_cell: intent.next_cell.unwrap_or_default().into(),
            has_next_cell: intent.next_cell.is_some(),
        }
    }
}

/// What an agent believes about the threat that it has committed to.
#[repr(C)]
#[derive(Default)]
pub struct WkChosenTarget {
    /// Zeroed if it has none.
    pub subject: WkSubject,
    /// Where it was last seen.
    pub position: WkVec2,
    pub floor: u32,
    /// The time since then.
    pub unseen_seconds: f32,
    pub is_in_sight: bool,
}

impl From<ChosenTarget> for WkChosenTarget {
    fn from(target: ChosenTarget) -> Self {
        Self {
            subject: Some(target.subject).into(),
            position: target.position.into(),
            floor: target.floor.number(),
            unseen_seconds: target.unseen_seconds,
            is_in_sight: target.is_in_sight,
        }
    }
}

/// The part that an agent has in its squad's work.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkRole {
    /// It has none now.
    #[default]
    None,
    /// It checks a noise or an open door for the others.
    Check,
    /// It leaves the checking to a nearer member.
    StandBy,
    /// It is to raise the alarm.
    Alarm,
    /// It has the target in sight.
    Chase,
    /// It searches its part of the map.
    Search,
    /// It approaches another member's part from the far side.
    CutOff,
}
same_variants!(WkRole from Role { Check, StandBy, Alarm, Chase, CutOff } else Search);

/// An agent, as it is now.
#[repr(C)]
pub struct WkAgent {
    pub id: WkAgentId,
    /// The number of your own that it was given.
    pub tag: u64,
    /// The number by which the debugger names it.
    pub number: u32,
    pub floor: u32,
    /// Where you last said it was, rounded to 1/1024 of a cell. Move the body from a position of your
    /// own, since the rounding would add up.
    pub position: WkVec2,
    pub cell: WkCell,
    pub intent: WkIntent,
    /// Its state. Of nested states, this is the innermost.
    pub state: *const c_char,
    /// The kind that it was given, or null.
    pub kind: *const c_char,
    /// The pattern that it is playing, or null.
    pub pattern: *const c_char,
    /// The highest level that its suspicion has reached and not left, or null.
    pub suspicion_level: *const c_char,
    /// From 0 to 1, or NaN if its behaviour has none.
    pub suspicion: f32,
    /// The height that its behaviour's `want_y` last chose, or NaN.
    pub wanted_y: f32,
    pub team: u32,
    /// Or `WK_NONE`.
    pub squad: u32,
    pub role: WkRole,
    pub stuck: WkStuckCause,
    /// 0 if it thought in the last tick.
    pub ticks_since_think: u32,
    /// 1 if it thinks in the next.
    pub ticks_until_think: u32,
    /// Where it is heading, unless `destination_floor` is `WK_NONE`.
    pub destination: WkCell,
    pub destination_floor: u32,
    /// With `is_sent`, the point that you sent it to.
    pub sent_to: WkVec2,
    pub is_sent: bool,
    pub is_enabled: bool,
    pub is_crouching: bool,
    pub has_radio: bool,
    /// Zeroed if it has none.
    pub leader: WkSubject,
    /// The link that it has entered, until you have carried it across.
    pub link: WkLinkId,
    /// The spot that it has claimed, or null.
    pub spot: WkSpotId,
    /// The hiding place that it is opening, or null.
    pub opening_hiding_place: WkSpotId,
    pub target: WkChosenTarget,
    /// The task that it waits for, unless its id is null. After a load or a rollback, this tells what
    /// to carry on with.
    pub task: WkTask,
    /// What its current hunt began from.
    pub clue: WkStimulus,
}

/// Reads an agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_agent(
    world: WkWorldId,
    agent: WkAgentId,
    result: *mut WkAgent,
) -> WkResult {
    world.get(result, |View { world, lent, .. }| {
        let it = world.agent(agent.into())?;
        Ok(WkAgent {
            id: agent,
            tag: it.tag(),
            number: it.id().number(),
            floor: it.floor().number(),
            position: it.position().into(),
            cell: it.cell().into(),
            intent: it.intent().into(),
            state: lent.names.lend(it.state()),
            kind: lent.names.lend_or_null(it.kind()),
            pattern: lent.names.lend_or_null(it.pattern()),
            suspicion_level: lent.names.lend_or_null(it.suspicion_level()),
            suspicion: it.suspicion().unwrap_or(f32::NAN),
            wanted_y: it.wanted_y().unwrap_or(f32::NAN),
            team: it.team(),
            squad: it.squad().unwrap_or(WK_NONE),
            role: it.role().map(Into::into).unwrap_or_default(),
            stuck: it.stuck().map(Into::into).unwrap_or_default(),
            ticks_since_think: it.ticks_since_think(),
            ticks_until_think: it.ticks_until_think(),
            destination: it.destination().unwrap_or_default().into(),
            destination_floor: it.destination_floor().map_or(WK_NONE, |floor| floor.number()),
            sent_to: it.sent_to().unwrap_or_default().into(),
            is_sent: it.sent_to().is_some(),
            is_enabled: it.is_enabled(),
            is_crouching: it.is_crouching(),
            has_radio: it.has_radio(),
            leader: it.leader().into(),
            link: it.link().into(),
            spot: it.spot().into(),
            opening_hiding_place: it.opening_hiding_place().into(),
            target: it.target().map(Into::into).unwrap_or_default(),
            task: it.task().map(|task| lent.task(task)).unwrap_or_default(),
            clue: lent.stimulus(world, it.clue()),
        })
    })
}

/// Creates a copy of an agent's behaviour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_behavior(
    world: WkWorldId,
    agent: WkAgentId,
    behavior: *mut WkBehaviorId,
) -> WkResult {
    world.get(behavior, |view| Ok(WkBehaviorId::new(view.agent(agent)?.behavior().clone())))
}

/// Whether that is its state, or one in which its state is nested.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_is_in_state(
    world: WkWorldId,
    agent: WkAgentId,
    state: *const c_char,
    is_in: *mut bool,
) -> WkResult {
    world.get(is_in, |view| Ok(view.agent(agent)?.is_in_state(text(state, "state")?)))
}

/// Whether it has the token of that name, which its behaviour asked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_has_token(
    world: WkWorldId,
    agent: WkAgentId,
    name: *const c_char,
    has_token: *mut bool,
) -> WkResult {
    world.get(has_token, |view| Ok(view.agent(agent)?.has_token(text(name, "name")?)))
}

/// Whether it has seen through that subject in that disguise, or has been told of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_has_recognized(
    world: WkWorldId,
    agent: WkAgentId,
    subject: WkSubject,
    disguise: *const c_char,
    has_recognized: *mut bool,
) -> WkResult {
    world.get(has_recognized, |view| {
        Ok(view.agent(agent)?.has_recognized(subject.required()?, text(disguise, "disguise")?))
    })
}

/// Lists the cells that it has still to enter, as far as any link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_path(
    world: WkWorldId,
    agent: WkAgentId,
    cells: *mut WkCell,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| List(cells, capacity, count).fill(view.agent(agent)?.path()))
}

/// A position with its floor.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkFloorPosition {
    pub position: WkVec2,
    pub floor: u32,
}

/// Lists its places of that name, which you gave or its behaviour remembered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_places(
    world: WkWorldId,
    agent: WkAgentId,
    name: *const c_char,
    places: *mut WkFloorPosition,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        let all = view.agent(agent)?.places(text(name, "name")?);
        let place = |(floor, at): (FloorId, Vec2)| WkFloorPosition {
            position: at.into(),
            floor: floor.number(),
        };
        List(places, capacity, count).fill(all.map(place))
    })
}

/// Lists what it means to check, the most important first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_leads(
    world: WkWorldId,
    agent: WkAgentId,
    leads: *mut WkStimulus,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        List(leads, capacity, count)
            .fill(view.agent(agent)?.leads().map(|it| view.lent.stimulus(view.world, Some(it))))
    })
}

/// Where and when it last saw a target. The kind is `WK_STIMULUS_KIND_NONE` if it does not remember.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_last_seen(
    world: WkWorldId,
    agent: WkAgentId,
    target: WkTargetId,
    sighting: *mut WkStimulus,
) -> WkResult {
    world.get(sighting, |view| {
        let seen = view.agent(agent)?.last_seen(target.into());
        Ok(view.lent.stimulus(view.world, seen))
    })
}

/// Lists the reports that it has sent, and that have not yet arrived.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_reports(
    world: WkWorldId,
    agent: WkAgentId,
    reports: *mut WkReport,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        List(reports, capacity, count)
            .fill(view.agent(agent)?.reports().map(|it| view.lent.report(view.world, it)))
    })
}

/// A cell in which an agent would see a target.
#[repr(C)]
pub struct WkSeenCell {
    pub cell: WkCell,
    /// Whether it would see it up close.
    pub is_near: bool,
}

/// Lists the cells of its floor, from `min` to `max`, at whose centre it would now see a target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_cells_in_sight(
    world: WkWorldId,
    agent: WkAgentId,
    min: WkCell,
    max: WkCell,
    cells: *mut WkSeenCell,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        let seen = view.agent(agent)?.cells_in_sight(min.into(), max.into()).into_iter();
        List(cells, capacity, count).fill(seen.map(|(cell, closeness)| WkSeenCell {
            cell: cell.into(),
            is_near: closeness == Closeness::Near,
        }))
    })
}

/// Lists the corners of its vision cone, clockwise, for a target with this much `light` on it, from 0
/// to 1. The outline is sampled, so use it only to draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_sight_outline(
    world: WkWorldId,
    agent: WkAgentId,
    light: f32,
    corners: *mut WkVec2,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| List(corners, capacity, count).fill(view.agent(agent)?.sight_outline(light)?))
}

/// A summary of a hunter's occupancy map: where its target could be.
#[repr(C)]
pub struct WkSearchMap {
    /// Whether the agent has such a map.
    pub is_hunting: bool,
    pub has_likeliest: bool,
    /// With `has_likeliest`, the cell of the ground floor with the highest chance.
    pub likeliest: WkCell,
}

/// Reads the summary of an agent's search map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_search_map(
    world: WkWorldId,
    agent: WkAgentId,
    map: *mut WkSearchMap,
) -> WkResult {
    world.get(map, |view| {
        let map = view.agent(agent)?.search_map();
        let likeliest = map.and_then(|map| map.likeliest());
        Ok(WkSearchMap {
            is_hunting: map.is_some(),
            has_likeliest: likeliest.is_some(),
            likeliest: likeliest.unwrap_or_default().into(),
        })
    })
}

/// A cell of a search map.
#[repr(C)]
pub struct WkChance {
    pub cell: WkCell,
    /// That the target is there, from 0 to 1.
    pub chance: f32,
}

/// Lists the cells of an agent's search map that lie on the floor that the call is about.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_agent_search_map_cells(
    world: WkWorldId,
    agent: WkAgentId,
    cells: *mut WkChance,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|view| {
        let map = view.agent(agent)?.search_map().into_iter();
        let chances = map.flat_map(|map| map.cells_on(view.floor.id()));
        List(cells, capacity, count)
            .fill(chances.map(|(cell, chance)| WkChance { cell: cell.into(), chance }))
    })
}
