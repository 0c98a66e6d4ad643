//! How the section's values are written.

use std::collections::BTreeMap;

use toml_edit::{Array, InlineTable, Value};
use watchkeep::{Cell, Direction};

use crate::props::{Orders, Prop, SentryKind, Settings};
use crate::tile::Tile;

/// A list that would be longer than this is written with one item on each line.
const LONGEST_LINE: usize = 90;

/// All that a section says.
pub(super) struct Contents<'a> {
    pub title: Option<&'a str>,
    pub hint: &'a str,
    pub settings: Settings,
    pub tiles: BTreeMap<Cell, Tile>,
    pub props: BTreeMap<Cell, Prop>,
    pub orders: BTreeMap<Cell, Orders>,
}

impl Contents<'_> {
    /// Each key with its value in our own spelling, or `None` where the key is left out.
    pub fn values(self) -> Vec<(&'static str, Option<Value>)> {
        let Self { title, hint, settings, tiles, props, orders } = self;
        let Settings { sentries, light_percent, pebbles } = settings;
        let tiles = tiles.into_iter().filter_map(|(cell, tile)| match tile {
            Tile::Creaky => Some(("creaky", pair(cell))),
            Tile::Costly(cost) => Some(("costs", table(cell, [("cost", Some(number(cost)))]))),
            Tile::Wall | Tile::Floor => None,
        });
        let props = props.into_iter().map(|(cell, prop)| match prop {
            Prop::Door => ("doors", table(cell, [])),
            Prop::LockedDoor(key) => ("doors", table(cell, [("key", Some(number(key)))])),
            Prop::Key(key) => ("keys", table(cell, [("key", Some(number(key)))])),
            Prop::Lamp(radius) => ("lamps", table(cell, [("radius", Some(number(radius)))])),
            Prop::Alarm => ("alarms", pair(cell)),
            Prop::Glass => ("glass", pair(cell)),
            Prop::Curtain => ("curtains", pair(cell)),
        });
        let items: Vec<_> = tiles
            .chain(props)
            .chain(orders.into_iter().map(|(post, orders)| ("guards", guard(post, orders))))
            .collect();
        let lists =
            ["creaky", "costs", "doors", "keys", "lamps", "alarms", "glass", "curtains", "guards"]
                .map(|key| {
                    (
                        key,
                        list(
                            items
                                .iter()
                                .filter(|item| item.0 == key)
                                .map(|item| item.1.clone())
                                .collect(),
                        ),
                    )
                });
        let single = [
            ("title", title.map(Value::from)),
            ("hint", (!hint.is_empty()).then(|| hint.into())),
            ("behavior", (sentries == SentryKind::Guard).then(|| "guard".into())),
            ("light", (light_percent != 100).then(|| number(light_percent))),
            ("pebbles", pebbles.map(number)),
        ];
        single.into_iter().chain(lists).collect()
    }
}

fn guard(post: Cell, Orders { facing, route, squad, has_radio, is_camera }: Orders) -> Value {
    let facing = facing.map(|facing| match facing {
        Direction::Up => "up",
        Direction::Right => "right",
        Direction::Down => "down",
        Direction::Left => "left",
    });
    let stops = route.iter().map(|stop| {
        table(stop.cell, [("pause", (stop.pause_millis > 0).then(|| number(stop.pause_millis)))])
    });
    table(
        post,
        [
            ("camera", is_camera.then(|| true.into())),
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

fn pair(cell: Cell) -> Value {
    [cell.x, cell.y].map(i64::from).into_iter().collect()
}

fn table<const N: usize>(at: Cell, fields: [(&str, Option<Value>); N]) -> Value {
    let fields = fields.into_iter().filter_map(|(key, value)| Some((key, value?)));
    InlineTable::from_iter([("at", pair(at))].into_iter().chain(fields)).into()
}

fn list(mut items: Array) -> Option<Value> {
    if items.to_string().len() > LONGEST_LINE {
        items.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n    "));
        items.set_trailing("\n");
        items.set_trailing_comma(true);
    }
    (!items.is_empty()).then(|| items.into())
}
