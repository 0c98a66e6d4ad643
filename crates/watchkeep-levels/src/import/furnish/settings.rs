//! What a map's own properties say about the whole level.

use crate::import::drawing::Drawing;
use crate::import::error::Outcome;
use crate::import::properties::{Value, plain};
use crate::level::Level;
use crate::props::{Prop, SentryKind, Settings};

/// In full light a lamp would make no difference.
const LIGHT_AMONG_LAMPS: u8 = 40;

pub(super) fn apply(level: &mut Level, drawing: &Drawing, notes: &mut Vec<String>) -> Outcome<()> {
    let text = |name: &str| drawing.properties.find(&[name]).and_then(Value::text);
    let mut number = |name: &str, most: u8| {
        let value = drawing.properties.find(&[name])?.number();
        let nearest = value.map(|value| (value.round() as u8).min(most));
        if !value.is_some_and(|value| (0.0..=most.into()).contains(&value)) {
            let fate = nearest.map_or("it was not used".into(), |it| format!("{it} was taken"));
            notes
                .push(format!("Its property {name} must be a number from 0 to {most}, so {fate}."));
        }
        nearest
    };
    let (light, pebbles) = (number("light", 100), number("pebbles", u8::MAX));
    let has_lamps = (level.floors().iter().flat_map(|floor| floor.props()))
        .any(|(_, prop)| matches!(prop, Prop::Lamp(_) | Prop::OilLamp(_)));
    if has_lamps && light.is_none() {
        notes.push(format!("It has lamps and no property called light, so the light elsewhere is {LIGHT_AMONG_LAMPS} of 100."));
    }
    let exact_light = drawing.properties.find(&["light"]).and_then(Value::number);
    if exact_light.is_some_and(|light| 0.0 < light && light <= 1.0) {
        notes.push("Its light counts from 0 to 100, so the level is almost dark.".into());
    }
    let light_percent = light.unwrap_or(if has_lamps { LIGHT_AMONG_LAMPS } else { 100 });
    let is_classic = text("behavior").is_some_and(|name| plain(name) == "sentry");
    let sentries = if is_classic { SentryKind::Classic } else { SentryKind::Guard };
    level.set_title(text("title").unwrap_or(&drawing.title));
    level.set_hint(text("hint").unwrap_or(""));
    let has_blackjack = drawing.properties.find(&["blackjack"]).is_some_and(Value::is_true);
    Ok(level.set_settings(Settings { sentries, light_percent, pebbles, has_blackjack })?)
}
