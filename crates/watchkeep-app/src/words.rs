//! Phrases that the commands, the terminal and the window share.

use std::fmt;

use watchkeep::NetValue;
use watchkeep_games::sentry::has_prop;
use watchkeep_levels::{Level, Prop};

use crate::output::printable;

/// Such as `Floor 1: Loft`, unless the level has only one floor.
pub fn floor_label(level: &Level, number: usize) -> Option<String> {
    (level.floors().len() > 1).then(|| match level.floors()[number].name() {
        "" => format!("Floor {number}"),
        name => format!("Floor {number}: {}", printable(name)),
    })
}

pub fn net_value(NetValue { value, range, .. }: &NetValue) -> String {
    let decimals = if range.end() - range.start() < 10.0 { 2 } else { 1 };
    value.map_or("none".into(), |value| format!("{value:.decimals$}"))
}

/// "1 turn", "2 turns".
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// What the key X does in that level, if anything.
pub fn use_of_x(level: &Level) -> Option<&'static str> {
    let has = |is_it| has_prop(level, is_it);
    match (has(|it| it == Prop::Chest), has(|it| matches!(it, Prop::OilLamp(_)))) {
        (true, true) => Some("hide, or put out a lamp"),
        (true, false) => Some("hide in a chest"),
        (false, true) => Some("put out a lamp"),
        (false, false) => None,
    }
}
