//! Reads objects of options into the library's builders. `lib/definitions.ts` has their types.

use wasm_bindgen::JsValue;
use watchkeep::{
    AgentDef, Behavior, Cell, Door, DoorState, FloorId, Grid, Link, Noise, SpotDef, Vec2, Waypoint,
    WorldDef, Wrap,
};

use crate::failure::{Failure, Result};
use crate::input::{Dictionary, Fields, Input, OneOrMany, from_js};
use crate::output::{into_js, object};
use crate::values::point_in;

pub fn world_def(grid: Option<&Grid>, def: &JsValue) -> Result<WorldDef> {
    Input::argument(def, "def").record(|fields| {
        fields.allow("grid");
        let def = match (grid, fields.get("wrap")?) {
            (Some(grid), None) => WorldDef::new(grid.clone()),
            (None, wrap) => WorldDef::without_grid(wrap.unwrap_or(Wrap::NONE)),
            _ => return Err(Failure::invalid_argument("def cannot have both a grid and a wrap")),
        };
        let def = fields.apply(def, "cellSize", WorldDef::with_cell_size)?;
        let def = fields.apply(def, "tickSeconds", WorldDef::with_tick_seconds)?;
        let def = fields.apply(def, "seed", WorldDef::with_seed)?;
        let def = fields.apply(def, "subdivision", WorldDef::with_subdivision)?;
        let def = fields.apply(def, "workBudget", WorldDef::with_work_budget)?;
        fields.apply_if(def, "movesByCells", WorldDef::moving_by_cells)
    })
}

pub fn agent_def(behavior: &Behavior, def: &JsValue) -> Result<AgentDef> {
    Input::argument(def, "def").record(|fields| {
        fields.allow("behavior");
        agent_options(AgentDef::new(behavior, fields.get("position")?), fields)
    })
}

pub fn agent_options(def: AgentDef, fields: &mut Fields<'_>) -> Result<AgentDef> {
    let def = fields.apply(def, "facing", AgentDef::with_facing)?;
    let def = fields.apply(def, "route", |def, route: Vec<Waypoint>| def.with_route(route))?;
    let def = fields.apply(def, "places", with_places)?;
    let def = fields
        .apply(def, "keys", |def, keys: Vec<u8>| keys.into_iter().fold(def, AgentDef::with_key))?;
    let def = fields.apply(def, "kind", |def, kind: String| def.with_kind(kind))?;
    let def = fields.apply(def, "name", |def, name: String| def.with_name(name))?;
    let def = fields.apply(def, "tag", AgentDef::with_tag)?;
    let def = fields.apply(def, "team", AgentDef::with_team)?;
    let def = fields.apply(def, "squad", AgentDef::with_squad)?;
    let def = fields.apply_if(def, "hasRadio", AgentDef::with_radio)?;
    fields.apply_if(def, "isSightedByHost", AgentDef::sighted_by_host)
}

/// A point or a cell that may say which floor it is on.
pub struct MaybeOnFloor<T>(pub T, pub Option<FloorId>);

/// The `floor` of a point or a cell. Some classes of vector have a method of that name.
pub fn floor_in(input: Input<'_>) -> Result<Option<FloorId>> {
    let fields = input.fields("a point")?;
    if fields.peek::<JsValue>("floor")?.is_function() { Ok(None) } else { fields.peek("floor") }
}

fn with_places(mut def: AgentDef, places: Dictionary<OneOrMany<MaybeOnFloor<Vec2>>>) -> AgentDef {
    for (name, OneOrMany(places)) in places.0 {
        for MaybeOnFloor(position, floor) in places {
            def = match floor {
                Some(floor) => def.with_place_on(floor, &name, position),
                None => def.with_place(&name, position),
            };
        }
    }
    def
}

pub fn noise(position: Vec2, options: &JsValue) -> Result<Noise> {
    Input::argument(options, "options").record(|fields| {
        let noise = fields.apply(Noise::new(position), "loudness", Noise::with_loudness)?;
        let noise = fields.apply(noise, "kind", |noise, kind: String| noise.with_kind(kind))?;
        let noise = fields.apply(noise, "name", |noise, name: String| noise.with_name(name))?;
        fields.apply(noise, "team", Noise::with_team)
    })
}

fn link(fields: &mut Fields<'_>) -> Result<Link> {
    let MaybeOnFloor(from, from_floor) = fields.get("from")?;
    let MaybeOnFloor(to, to_floor) = fields.get("to")?;
    let link = match (from_floor, to_floor) {
        (Some(one), Some(other)) => Link::new(from, to).between_floors(one, other),
        (None, None) => Link::new(from, to),
        _ => {
            return Err(Failure::invalid_argument(
                "give a floor for both ends of a link, or neither",
            ));
        }
    };
    let link = fields.apply(link, "cost", Link::with_cost)?;
    let link = fields.apply(link, "kind", |link, kind: String| link.with_kind(kind))?;
    let link = fields.apply(link, "key", Link::with_key)?;
    let link = fields.apply(link, "muffling", Link::with_muffling)?;
    let link = fields.apply_if(link, "isSoundproof", Link::soundproof)?;
    let link = fields.apply_if(link, "isOneWay", Link::one_way)?;
    fields.apply_if(link, "isWide", Link::wide)
}

from_js! {
    MaybeOnFloor<Vec2> as input => Ok(Self(input.read()?, floor_in(input)?));
    MaybeOnFloor<Cell> as input => Ok(Self(input.read()?, floor_in(input)?));
    Link as input => input.record(link);
    Wrap as input => input.record(|fields| {
        Ok(match (fields.get("x")?, fields.get("y")?) {
            (Some(width), Some(height)) => Wrap::xy(width, height),
            (Some(width), None) => Wrap::x(width),
            (None, Some(height)) => Wrap::y(height),
            (None, None) => Wrap::NONE,
        })
    });
    Waypoint as input => input.record(|fields| {
        let waypoint = Waypoint::new(point_in(fields)?);
        let waypoint = fields.apply(waypoint, "pauseSeconds", Waypoint::with_pause)?;
        let waypoint = fields.apply(waypoint, "facing", Waypoint::with_facing)?;
        fields.apply(waypoint, "floor", Waypoint::on_floor)
    });
    Door as input => input.record(|fields| {
        let door = Door::new(fields.get::<Option<_>>("state")?.unwrap_or(DoorState::Shut));
        let door = fields.apply(door, "key", Door::with_key)?;
        fields.apply(door, "muffling", Door::with_muffling)
    });
    SpotDef as input => input.record(|fields| {
        let def = SpotDef::new(fields.get::<String>("kind")?, fields.get("position")?);
        let def = fields.apply(def, "facing", SpotDef::with_facing)?;
        let def = fields.apply(def, "partner", SpotDef::with_partner)?;
        let def = fields.apply(def, "task", |def, task: String| def.with_task(task))?;
        fields.apply(def, "openingSeconds", SpotDef::hiding_place)
    });
}

into_js! {
    (Cell, Door) as (cell, door) => object! { cell: cell, state: door.state(), key: door.key() };
    (watchkeep::LinkId, &Link) as (id, link) => {
        let [from, to] = link.ends().map(|(floor, at)| object! { x: at.x, y: at.y, floor: floor });
        object! {
            id: id, from: from, to: to, kind: link.kind(), key: link.key(),
            isOneWay: link.is_one_way(), isOpen: link.is_open(),
        }
    };
}
