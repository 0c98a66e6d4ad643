//! What can be read of an agent. JavaScript's `Agent` is only a world and an id.

use watchkeep::{AgentId, Cell, ChosenTarget, Intent, SearchMap, Stat, Subject, TargetId, World};

use crate::events::{report, stimulus};
use crate::export::{functions, methods};
use crate::output::{into_js, list, object};
use crate::world::WorldHandle;

macro_rules! getters {
    ($world:ident, $agent:ident; $($name:ident($($arg:ident: $type:ty),*) => $body:expr;)*) => {
        methods! { WorldHandle as $world; $(
            $name(id: AgentId $(, $arg: $type)*) => {
                let $agent = $world.agent(id)?;
                $body
            };
        )*}
    };
}

functions! { agent_number(id: AgentId) => id.number(); }

methods! { WorldHandle as world; has_agent(id: AgentId) => world.agent(id).is_ok(); }

getters! { world, agent;
    agent_id() => agent.id();
    agent_tag() => agent.tag();
    agent_name() => agent.name();
    agent_kind() => agent.kind();
    agent_team() => agent.team();
    agent_is_enabled() => agent.is_enabled();
    agent_scale(stat: Stat) => agent.scale(stat);

    agent_position() => agent.position();
    agent_cell() => agent.cell();
    agent_floor() => agent.floor();
    agent_intent() => agent.intent();
    agent_is_crouching() => agent.is_crouching();
    agent_wanted_y() => agent.wanted_y();
    agent_destination() => agent.destination();
    agent_destination_floor() => agent.destination_floor();
    agent_path() => list(agent.path());
    agent_stuck() => agent.stuck();
    agent_link() => agent.link();
    agent_sent_to() => agent.sent_to();
    agent_leader() => agent.leader();
    agent_places(name: String) => list(agent.places(&name).map(|(floor, at)| object! { x: at.x, y: at.y, floor: floor }));

    agent_behavior() => agent.behavior().clone();
    agent_state() => agent.state();
    agent_is_in_state(state: String) => agent.is_in_state(&state);
    agent_pattern() => agent.pattern();
    agent_signal(name: String) => agent.signal(&name);
    agent_task() => agent.task();
    agent_spot() => agent.spot();
    agent_opening_hiding_place() => agent.opening_hiding_place();
    agent_has_token(name: String) => agent.has_token(&name);
    agent_ticks_since_think() => agent.ticks_since_think();
    agent_ticks_until_think() => agent.ticks_until_think();

    agent_suspicion() => agent.suspicion();
    agent_suspicion_level() => agent.suspicion_level();
    agent_target() => agent.target();
    agent_leads() => list(agent.leads().map(|lead| stimulus(world, lead)));
    agent_last_seen(target: TargetId) => agent.last_seen(target).map(|it| stimulus(world, it));
    agent_has_recognized(subject: Subject, disguise: String) => agent.has_recognized(subject, &disguise);
    agent_sight_outline(light: f32) => agent.sight_outline(light);
    agent_cells_in_sight(min: Cell, max: Cell) => list(agent.cells_in_sight(min, max).into_iter().map(
        |(cell, closeness)| object! { x: cell.x, y: cell.y, closeness: closeness }
    ));

    agent_squad() => agent.squad();
    agent_has_radio() => agent.has_radio();
    agent_role() => agent.role();
    agent_clue() => agent.clue().map(|clue| stimulus(world, clue));
    agent_reports() => list(agent.reports().map(|it| report(world, it)));
    agent_search_map() => agent.search_map().map(|map| search_map(world, map));
}

fn search_map(world: &World, map: &SearchMap) -> wasm_bindgen::JsValue {
    let cells = world.floors().flat_map(|floor| {
        (map.cells_on(floor))
            .map(move |(at, chance)| object! { x: at.x, y: at.y, floor: floor, chance: chance })
    });
    object! { cells: list(cells), likeliest: map.likeliest() }
}

into_js! {
    Intent as it => object! { velocity: it.velocity, facing: it.facing, nextCell: it.next_cell };
    ChosenTarget as it => object! {
        subject: it.subject, position: it.position, floor: it.floor, isInSight: it.is_in_sight,
        unseenSeconds: it.unseen_seconds,
    };
}
