//! Version 1 of the section, as it is written. Its keys and defaults are a public promise.

use serde::Deserialize;
use toml::Spanned;
use watchkeep::{Cell, Direction};

use crate::props::{Orders, Prop, SentryKind, Settings, Stop};
use crate::tile::Tile;

/// Read first, so that a newer file is refused for its version and not for a key we do not know.
#[derive(Deserialize)]
pub(super) struct Header {
    pub version: Option<Spanned<i64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct V1 {
    #[serde(rename = "version")]
    _version: Option<i64>,
    pub title: Option<Spanned<String>>,
    pub hint: String,
    behavior: Behavior,
    pub light: Option<Spanned<u8>>,
    pebbles: Option<u8>,
    creaky: Vec<Spanned<At>>,
    costs: Vec<Spanned<Cost>>,
    doors: Vec<Spanned<Door>>,
    keys: Vec<Spanned<Key>>,
    lamps: Vec<Spanned<Lamp>>,
    alarms: Vec<Spanned<At>>,
    glass: Vec<Spanned<At>>,
    curtains: Vec<Spanned<At>>,
    guards: Vec<Spanned<Guard>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<i32>")]
struct At(Cell);

impl TryFrom<Vec<i32>> for At {
    type Error = &'static str;

    fn try_from(numbers: Vec<i32>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y] => Ok(Self(Cell::new(x, y))),
            _ => Err("a cell is two numbers, [x, y]"),
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Behavior {
    #[default]
    Sentry,
    Guard,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Facing {
    Up,
    Right,
    Down,
    Left,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], cost = 3 }")]
struct Cost {
    at: At,
    cost: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], key = 1 }")]
struct Door {
    at: At,
    key: Option<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], key = 1 }")]
struct Key {
    at: At,
    key: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], radius = 4 }")]
struct Lamp {
    at: At,
    radius: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], facing = \"left\" }")]
struct Guard {
    at: At,
    facing: Option<Facing>,
    #[serde(default)]
    route: Vec<RouteStop>,
    squad: Option<u8>,
    #[serde(default)]
    radio: bool,
    #[serde(default)]
    camera: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], pause = 1600 }")]
struct RouteStop {
    at: At,
    #[serde(default)]
    pause: u16,
}

/// Each entry as something on a cell, with the offset at which the section says so.
fn placed<T, U>(
    list: &[Spanned<T>],
    convert: fn(&T) -> (At, U),
) -> impl Iterator<Item = (usize, Cell, U)> {
    list.iter().map(move |entry| {
        let (At(cell), thing) = convert(entry.get_ref());
        (entry.span().start, cell, thing)
    })
}

impl V1 {
    pub fn tiles(&self) -> impl Iterator<Item = (usize, Cell, Tile)> {
        placed(&self.creaky, |&at| (at, Tile::Creaky))
            .chain(placed(&self.costs, |&Cost { at, cost }| (at, Tile::Costly(cost))))
    }

    pub fn props(&self) -> impl Iterator<Item = (usize, Cell, Prop)> {
        placed(&self.doors, |&Door { at, key }| (at, key.map_or(Prop::Door, Prop::LockedDoor)))
            .chain(placed(&self.keys, |&Key { at, key }| (at, Prop::Key(key))))
            .chain(placed(&self.lamps, |&Lamp { at, radius }| (at, Prop::Lamp(radius))))
            .chain(placed(&self.alarms, |&at| (at, Prop::Alarm)))
            .chain(placed(&self.glass, |&at| (at, Prop::Glass)))
            .chain(placed(&self.curtains, |&at| (at, Prop::Curtain)))
    }

    pub fn orders(&self) -> impl Iterator<Item = (usize, Cell, Orders)> {
        placed(&self.guards, |&Guard { at, facing, ref route, squad, radio, camera }| {
            let route =
                route.iter().map(|&RouteStop { at, pause }| Stop::new(at.0, pause)).collect();
            let facing = facing.map(|facing| Direction::ALL[facing as usize]);
            (at, Orders { facing, route, squad, has_radio: radio, is_camera: camera })
        })
    }

    pub fn settings(&self) -> Settings {
        let sentries = match self.behavior {
            Behavior::Sentry => SentryKind::Classic,
            Behavior::Guard => SentryKind::Guard,
        };
        let light_percent = self.light.as_ref().map_or(100, |light| *light.get_ref());
        Settings { sentries, light_percent, pebbles: self.pebbles }
    }
}
