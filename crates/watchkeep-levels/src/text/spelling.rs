//! How the section's values are written.

use std::collections::BTreeMap;

use toml_edit::{Array, InlineTable, Value};
use watchkeep::{Cell, Direction};

use crate::links::LevelLink;
use crate::location::Location;
use crate::props::{Orders, Prop, SentryKind, Settings};
use crate::tile::Tile;
use crate::zone::Zone;

/// A list that would be longer than this is written with one item on each line.
const LONGEST_LINE: usize = 90;

/// All that a section says.
pub(super) struct Contents<'a> {
    pub title: Option<&'a str>,
    pub hint: &'a str,
    pub settings: Settings,
    pub tiles: BTreeMap<Location, Tile>,
    pub props: BTreeMap<Location, Prop>,
    pub orders: BTreeMap<Location, Orders>,
    pub links: Vec<LevelLink>,
    /// Each with its floor.
    pub zones: Vec<(usize, Zone)>,
}

impl Contents<'_> {
    /// Each key with its value in our own spelling, or `None` where the key is left out.
    pub fn values(self) -> Vec<(&'static str, Option<Value>)> {
        let Self { title, hint, settings, tiles, props, orders, links, zones } = self;
        let Settings { sentries, light_percent, pebbles, has_blackjack } = settings;
        let tiles = tiles.into_iter().filter_map(|(cell, tile)| match tile {
            Tile::Creaky => Some(("creaky", at(cell))),
            Tile::Costly(cost) => Some(("costs", placed(cell, [("cost", Some(number(cost)))]))),
            Tile::Wall | Tile::Floor => None,
        });
        let props = props.into_iter().map(|(cell, prop)| match prop {
            Prop::Door => ("doors", placed(cell, [])),
            Prop::LockedDoor(key) => ("doors", placed(cell, [("key", Some(number(key)))])),
            Prop::Key(key) => ("keys", placed(cell, [("key", Some(number(key)))])),
            Prop::Lamp(radius) => ("lamps", placed(cell, [("radius", Some(number(radius)))])),
            Prop::Alarm => ("alarms", at(cell)),
            Prop::Glass => ("glass", at(cell)),
            Prop::Curtain => ("curtains", at(cell)),
            Prop::Chest => ("chests", at(cell)),
            Prop::OilLamp(radius) => {
                ("oil_lamps", placed(cell, [("radius", Some(number(radius)))]))
            }
            Prop::Disguise => ("disguises", at(cell)),
        });
        let zones = zones.into_iter().map(|(floor, Zone { min, max })| {
            let corner = |cell| Some(at(Location::new(floor, cell)));
            ("zones", table([("from", corner(min)), ("to", corner(max))]))
        });
        let items: Vec<_> = tiles
            .chain(props)
            .chain(zones)
            .chain(orders.into_iter().map(|(post, orders)| ("guards", guard(post, orders))))
            .chain(links.into_iter().map(|it| ("links", link(it))))
            .collect();
        let keys = [
            "creaky",
            "costs",
            "doors",
            "keys",
            "lamps",
            "alarms",
            "glass",
            "curtains",
            "chests",
            "oil_lamps",
            "disguises",
            "zones",
            "guards",
            "links",
        ];
        let lists = keys.map(|key| {
            let under_key = items.iter().filter(|item| item.0 == key);
            (key, list(under_key.map(|item| item.1.clone()).collect()))
        });
        let single = [
            ("title", title.map(Value::from)),
            ("hint", (!hint.is_empty()).then(|| hint.into())),
            ("behavior", (sentries == SentryKind::Guard).then(|| "guard".into())),
            ("light", (light_percent != 100).then(|| number(light_percent))),
            ("pebbles", pebbles.map(number)),
            ("blackjack", has_blackjack.then(|| true.into())),
        ];
        single.into_iter().chain(lists).collect()
    }
}

fn guard(post: Location, orders: Orders) -> Value {
    let Orders { facing, route, squad, has_radio, is_camera, is_dog } = orders;
    let facing = facing.map(|facing| match facing {
        Direction::Up => "up",
        Direction::Right => "right",
        Direction::Down => "down",
        Direction::Left => "left",
    });
    let stops = route.iter().map(|stop| {
        let pause = (stop.pause_millis > 0).then(|| number(stop.pause_millis));
        table([("at", Some(numbers(stop.cell, stop.floor))), ("pause", pause)])
    });
    placed(
        post,
        [
            ("camera", is_camera.then(|| true.into())),
            ("dog", is_dog.then(|| true.into())),
            ("facing", facing.map(Value::from)),
            ("squad", squad.map(number)),
            ("radio", has_radio.then(|| true.into())),
            ("route", (!route.is_empty()).then(|| stops.collect())),
        ],
    )
}

fn number(number: impl Into<i64>) -> Value {
    number.into().into()
}

fn link(LevelLink { from, to, is_one_way, cost, kind, key }: LevelLink) -> Value {
    let names_floors = from.floor > 0 || to.floor > 0;
    let end = |end: Location| Some(numbers(end.cell, names_floors.then_some(end.floor)));
    table([
        ("from", end(from)),
        ("to", end(to)),
        ("one_way", is_one_way.then(|| true.into())),
        ("cost", (cost != 1).then(|| number(cost))),
        ("kind", kind.map(Value::from)),
        ("key", key.map(number)),
    ])
}

fn numbers(cell: Cell, floor: Option<usize>) -> Value {
    [cell.x, cell.y].map(i64::from).into_iter().chain(floor.map(|floor| floor as i64)).collect()
}

fn at(location: Location) -> Value {
    numbers(location.cell, (location.floor > 0).then_some(location.floor))
}

fn placed<const N: usize>(location: Location, fields: [(&str, Option<Value>); N]) -> Value {
    table([("at", Some(at(location)))].into_iter().chain(fields))
}

fn table<'a>(fields: impl IntoIterator<Item = (&'a str, Option<Value>)>) -> Value {
    let fields = fields.into_iter().filter_map(|(key, value)| Some((key, value?)));
    InlineTable::from_iter(fields).into()
}

fn list(mut items: Array) -> Option<Value> {
    if items.to_string().len() > LONGEST_LINE {
        items.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n    "));
        items.set_trailing("\n");
        items.set_trailing_comma(true);
    }
    (!items.is_empty()).then(|| items.into())
}
