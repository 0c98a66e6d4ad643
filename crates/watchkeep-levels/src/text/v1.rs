//! Version 1 of the section, as it is written. Its keys and defaults are a public promise.

use serde::Deserialize;
use toml::Spanned;
use watchkeep::{Cell, Direction};

use super::range::Whole;
use crate::links::LevelLink;
use crate::location::Location;
use crate::props::{Orders, Prop, SentryKind, Settings, Stop};
use crate::tile::Tile;
use crate::zone::Zone;

type Byte = Whole<0, 255>;
type KeyNumber = Whole<{ *Prop::KEYS.start() as u16 }, { *Prop::KEYS.end() as u16 }>;
type Radius = Whole<{ *Prop::LAMP_RADII.start() as u16 }, { *Prop::LAMP_RADII.end() as u16 }>;
type EntryCost = Whole<{ *Tile::COSTS.start() as u16 }, { *Tile::COSTS.end() as u16 }>;
type LinkCost = Whole<{ *LevelLink::COSTS.start() as u16 }, { *LevelLink::COSTS.end() as u16 }>;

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
    light: Option<Whole<0, 100>>,
    pebbles: Option<Byte>,
    blackjack: bool,
    creaky: Vec<Spanned<At>>,
    costs: Vec<Spanned<Cost>>,
    doors: Vec<Spanned<Door>>,
    keys: Vec<Spanned<Key>>,
    lamps: Vec<Spanned<Lamp>>,
    alarms: Vec<Spanned<At>>,
    glass: Vec<Spanned<At>>,
    curtains: Vec<Spanned<At>>,
    chests: Vec<Spanned<At>>,
    oil_lamps: Vec<Spanned<Lamp>>,
    disguises: Vec<Spanned<At>>,
    zones: Vec<Spanned<Corners>>,
    guards: Vec<Spanned<Guard>>,
    links: Vec<Spanned<Link>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<i64>")]
struct At {
    cell: Cell,
    floor: Option<usize>,
}

impl At {
    /// On the ground floor, unless it names another.
    fn location(self) -> Location {
        Location::new(self.floor.unwrap_or(0), self.cell)
    }
}

impl TryFrom<Vec<i64>> for At {
    type Error = &'static str;

    fn try_from(numbers: Vec<i64>) -> Result<Self, Self::Error> {
        let (x, y, floor) = match numbers[..] {
            [x, y] => (x, y, None),
            [x, y, floor] => (x, y, Some(floor.try_into().or(Err("floors are numbered from 0"))?)),
            _ => return Err("a cell is two numbers, [x, y], or three, [x, y, floor]"),
        };
        match (x.try_into(), y.try_into()) {
            (Ok(x), Ok(y)) => Ok(Self { cell: Cell::new(x, y), floor }),
            _ => Err("a cell's x and y are from 0 to 4095"),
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
    cost: EntryCost,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], key = 1 }")]
struct Door {
    at: At,
    key: Option<KeyNumber>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], key = 1 }")]
struct Key {
    at: At,
    key: KeyNumber,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], radius = 4 }")]
struct Lamp {
    at: At,
    radius: Radius,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], facing = \"left\" }")]
struct Guard {
    at: At,
    facing: Option<Facing>,
    #[serde(default)]
    route: Vec<RouteStop>,
    squad: Option<Byte>,
    #[serde(default)]
    radio: bool,
    #[serde(default)]
    camera: bool,
    #[serde(default)]
    dog: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { from = [2, 1], to = [8, 4] }")]
struct Corners {
    from: At,
    to: At,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], pause = 1600 }")]
struct RouteStop {
    at: At,
    #[serde(default)]
    pause: Whole<0, { u16::MAX }>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { from = [2, 1], to = [4, 3, 1] }")]
struct Link {
    from: Spanned<At>,
    to: Spanned<At>,
    #[serde(default)]
    one_way: bool,
    cost: Option<LinkCost>,
    kind: Option<String>,
    key: Option<KeyNumber>,
}

/// Each entry as something on a cell, with the offset at which the section says so.
fn placed<T, U>(
    list: &[Spanned<T>],
    convert: fn(&T) -> (At, U),
) -> impl Iterator<Item = (usize, Location, U)> {
    list.iter().map(move |entry| {
        let (at, thing) = convert(entry.get_ref());
        (entry.span().start, at.location(), thing)
    })
}

impl V1 {
    pub fn tiles(&self) -> impl Iterator<Item = (usize, Location, Tile)> {
        placed(&self.creaky, |&at| (at, Tile::Creaky))
            .chain(placed(&self.costs, |&Cost { at, cost }| (at, Tile::Costly(cost.byte()))))
    }

    pub fn props(&self) -> impl Iterator<Item = (usize, Location, Prop)> {
        placed(&self.doors, |&Door { at, key }| {
            (at, key.map_or(Prop::Door, |key| Prop::LockedDoor(key.byte())))
        })
        .chain(placed(&self.keys, |&Key { at, key }| (at, Prop::Key(key.byte()))))
        .chain(placed(&self.lamps, |&Lamp { at, radius }| (at, Prop::Lamp(radius.byte()))))
        .chain(placed(&self.alarms, |&at| (at, Prop::Alarm)))
        .chain(placed(&self.glass, |&at| (at, Prop::Glass)))
        .chain(placed(&self.curtains, |&at| (at, Prop::Curtain)))
        .chain(placed(&self.chests, |&at| (at, Prop::Chest)))
        .chain(placed(&self.oil_lamps, |&Lamp { at, radius }| (at, Prop::OilLamp(radius.byte()))))
        .chain(placed(&self.disguises, |&at| (at, Prop::Disguise)))
    }

    /// Each zone, with its offset and the floors of its two corners. A corner that names no floor
    /// is on that of the other.
    pub fn zones(&self) -> impl Iterator<Item = (usize, [usize; 2], Zone)> {
        self.zones.iter().map(|entry| {
            let Corners { from, to } = entry.get_ref();
            let floors = [from.floor.or(to.floor), to.floor.or(from.floor)];
            (entry.span().start, floors.map(|it| it.unwrap_or(0)), Zone::new(from.cell, to.cell))
        })
    }

    pub fn orders(&self) -> impl Iterator<Item = (usize, Location, Orders)> {
        placed(&self.guards, |&Guard { at, facing, ref route, squad, radio, camera, dog }| {
            let stop = |&RouteStop { at: stop, pause }| Stop {
                floor: stop.floor.filter(|&floor| floor != at.location().floor),
                ..Stop::new(stop.cell, pause.0)
            };
            let route = route.iter().map(stop).collect();
            let facing = facing.map(|facing| Direction::ALL[facing as usize]);
            let squad = squad.map(Whole::byte);
            (at, Orders { facing, route, squad, has_radio: radio, is_camera: camera, is_dog: dog })
        })
    }

    /// Each link, with the offsets of its entry and of its two ends.
    pub fn links(&self) -> impl Iterator<Item = (usize, [usize; 2], LevelLink)> {
        self.links.iter().map(|entry| {
            let Link { from, to, one_way, cost, kind, key } = entry.get_ref();
            let link = LevelLink {
                from: from.get_ref().location(),
                to: to.get_ref().location(),
                is_one_way: *one_way,
                cost: cost.map_or(1, Whole::byte),
                kind: kind.clone(),
                key: key.map(Whole::byte),
            };
            (entry.span().start, [from, to].map(|end| end.span().start), link)
        })
    }

    pub fn settings(&self) -> Settings {
        let sentries = match self.behavior {
            Behavior::Sentry => SentryKind::Classic,
            Behavior::Guard => SentryKind::Guard,
        };
        let light_percent = self.light.map_or(100, Whole::byte);
        let pebbles = self.pebbles.map(Whole::byte);
        Settings { sentries, light_percent, pebbles, has_blackjack: self.blackjack }
    }
}
