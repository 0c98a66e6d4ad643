//! Levels, and how they are put into a world.

use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use watchkeep::{AgentId, Behavior, Cell, World};
use watchkeep_levels::{
    Diagnostic, Level, LevelFile, LevelFloor, Location, Marker, Problem, Prop, SentryKind,
    Severity, Tile,
};

use super::File;
use crate::behavior::BehaviorHandle;
use crate::definitions::{agent_options, floor_in};
use crate::export::{functions, handle, methods};
use crate::failure::{Failure, Reply, Result, diagnostic};
use crate::input::{Input, from_js};
use crate::output::{into_js, list, object};
use crate::values::{read_names, write_names};
use crate::world::WorldHandle;

handle!(LevelHandle(Level));

write_names!(SentryKind, Severity);
read_names! { Marker: Start Gem Alarm Sentry; }

functions! {
    parse_level(file: File) => match LevelFile::parse(&file.0) {
        Ok(file) => Ok(object! { warnings: list(file.warnings()), handle: file.into_level() }),
        Err(error) => Err(Failure::new("level", &error, object! { diagnostics: list(&error.diagnostics) })),
    };
}

methods! { LevelHandle as level;
    title() => level.title();
    hint() => level.hint();
    text() => level.to_text();
    problems() => level.problems();
    floor_count() => level.floors().len();
    settings() => {
        let it = level.settings();
        object! {
            lightPercent: it.light_percent, sentries: it.sentries, pebbles: it.pebbles,
            hasBlackjack: it.has_blackjack,
        }
    };
    links() => list(level.links().iter().map(|it| object! {
        from: it.from, to: it.to, isOneWay: it.is_one_way, cost: it.cost, kind: it.kind.as_ref(),
        key: it.key,
    }));
    locations_of(marker: Marker) => match marker {
        Marker::Alarm => list(level.alarm_locations()),
        _ => list(level.locations_of(marker)),
    };
    sentries() => list(level.locations_of(Marker::Sentry).map(|post| {
        let floor = &level.floors()[post.floor];
        object! {
            x: post.cell.x, y: post.cell.y, floor: post.floor, isDog: floor.has_dog_at(post.cell),
            isCamera: floor.has_camera_at(post.cell),
        }
    }));

    floor_name(floor: usize) => floor_of(level, floor)?.name();
    grid(floor: usize) => floor_of(level, floor)?.grid().clone();
    tile(at: Location) => floor_of(level, at.floor)?.tile(at.cell);
    props(floor: usize) => list(floor_of(level, floor)?.props().filter_map(prop));
    zones(floor: usize) => list(floor_of(level, floor)?.zones().iter().map(|it| object! { min: it.min, max: it.max }));
}

#[wasm_bindgen]
impl LevelHandle {
    pub fn furnish(&self, world: &mut WorldHandle) -> Result<()> {
        Ok(self.0.furnish(&mut world.0)?)
    }

    pub fn add_sentry(
        &self,
        world: &mut WorldHandle,
        behavior: &BehaviorHandle,
        post: JsValue,
        options: JsValue,
    ) -> Result<JsValue> {
        let post = Input::argument(&post, "post").read()?;
        add_sentry(&self.0, &mut world.0, &behavior.0, post, &options).reply()
    }
}

fn add_sentry(
    level: &Level,
    world: &mut World,
    behavior: &Behavior,
    post: Location,
    options: &JsValue,
) -> Result<AgentId> {
    if floor_of(level, post.floor)?.marker_at(post.cell) != Some(Marker::Sentry) {
        return Err(Failure::invalid_argument(format!("the level has no sentry at {post}")));
    }
    let def = level.sentry_def_at(post, behavior, world);
    let def = Input::argument(options, "options").record(|fields| agent_options(def, fields))?;
    Ok(world.on_floor(post.floor_id())?.add_agent(def)?)
}

fn floor_of(level: &Level, number: usize) -> Result<&LevelFloor> {
    level.floors().get(number).ok_or_else(|| {
        let floors = level.floors().len();
        let message = format!("the level has no floor {number}: it has {floors}, counted from 0");
        Failure::new("noFloor", message, JsValue::UNDEFINED)
    })
}

fn prop((cell, prop): (Cell, Prop)) -> Option<JsValue> {
    let plain = |kind: &str| object! { type: kind, cell: cell };
    Some(match prop {
        Prop::Alarm => plain("alarm"),
        Prop::Chest => plain("chest"),
        Prop::Curtain => plain("curtain"),
        Prop::Disguise => plain("disguise"),
        Prop::Door => plain("door"),
        Prop::Glass => plain("glass"),
        Prop::Key(key) => object! { type: "key", cell: cell, key: key },
        Prop::LockedDoor(key) => object! { type: "lockedDoor", cell: cell, key: key },
        Prop::Lamp(radius) => object! { type: "lamp", cell: cell, radius: radius },
        Prop::OilLamp(radius) => object! { type: "oilLamp", cell: cell, radius: radius },
        _ => return None,
    })
}

from_js! {
    Location as input => {
        let cell = input.read()?;
        Ok(Location::new(floor_in(input)?.unwrap_or_default().number() as usize, cell))
    };
}

into_js! {
    Location as it => object! { x: it.cell.x, y: it.cell.y, floor: it.floor };
    &Diagnostic as it => diagnostic(it.line, it.column, &it.message);
    Problem as it => object! { severity: it.severity, message: it.message, cell: it.cell, floor: it.floor };
    Tile as tile => match tile {
        Tile::Wall => "wall".into(),
        Tile::Creaky => "creaky".into(),
        Tile::Costly(cost) => object! { cost: cost },
        _ => "floor".into(),
    };
}
