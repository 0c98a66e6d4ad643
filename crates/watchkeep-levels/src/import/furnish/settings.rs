//! What a map's own properties say about the whole level.

use crate::import::drawing::{Drawing, find, plain};
use crate::import::error::Outcome;
use crate::level::Level;
use crate::props::{Prop, SentryKind, Settings};

/// In full light a lamp would make no difference.
const LIGHT_AMONG_LAMPS: u8 = 40;

pub(super) fn apply(level: &mut Level, drawing: &Drawing, notes: &mut Vec<String>) -> Outcome<()> {
    let text = |name: &str| find(&drawing.properties, &[name]).and_then(|value| value.text());
    let number = |name: &str| Some(find(&drawing.properties, &[name])?.number()?.round() as u8);
    let has_lamps = level.props().any(|(_, prop)| matches!(prop, Prop::Lamp(_)));
    if has_lamps && number("light").is_none() {
        notes.push(format!("It has lamps and no property called light, so the light elsewhere is {LIGHT_AMONG_LAMPS} of 100."));
    }
    if find(&drawing.properties, &["light"])
        .and_then(|light| light.number())
        .is_some_and(|light| 0.0 < light && light <= 1.0)
    {
        notes.push("Its light counts from 0 to 100, so the level is almost dark.".into());
    }
    let light_percent =
        number("light").unwrap_or(if has_lamps { LIGHT_AMONG_LAMPS } else { 100 }).min(100);
    let is_classic = text("behavior").is_some_and(|name| plain(name) == "sentry");
    let sentries = if is_classic { SentryKind::Classic } else { SentryKind::Guard };
    level.set_title(text("title").unwrap_or(&drawing.title));
    level.set_hint(text("hint").unwrap_or(""));
    Ok(level.set_settings(Settings { sentries, light_percent, pebbles: number("pebbles") })?)
}
