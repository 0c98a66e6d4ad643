//! What an object is for, and the names that say so.

use std::fmt;
use std::str::FromStr;

use crate::import::drawing::{Drawing, Layer, Thing};
use crate::import::error::{ImportError, Outcome, refuse};
use crate::import::names::CREAKY;
use crate::import::properties::plain;

/// What an object or an entity becomes in the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Purpose {
    /// Where the player starts.
    Start,
    /// The gem.
    Gem,
    /// An alarm.
    Alarm,
    /// A guard's post.
    Guard,
    /// A line for a guard to walk.
    Route,
    /// A door, which a property may lock.
    Door,
    /// A door that needs a key.
    LockedDoor,
    /// A key.
    Key,
    /// A lamp.
    Lamp,
    /// Creaky floor.
    Creaky,
    /// Floor that cannot be seen through.
    Curtain,
    /// Wall that can.
    Glass,
    /// It is passed over in silence.
    Nothing,
    /// One end of a [link](crate::LevelLink) of the kind `stairs`.
    Stairs,
    /// One end of a link of the kind `ladder`.
    Ladder,
    /// One end of a link of the kind `teleporter`.
    Teleporter,
    /// A [chest](crate::Prop::Chest) to hide in.
    Chest,
    /// A lamp that the player can put out.
    OilLamp,
    /// A disguise.
    Disguise,
    /// A [zone](crate::Zone) in which a disguise passes.
    Zone,
    /// A dog's post.
    Dog,
}

const STAIRS: [&str; 9] = [
    "stair",
    "staircase",
    "stairway",
    "stairup",
    "stairdown",
    "stairsup",
    "stairsdown",
    "upstair",
    "downstair",
];

/// Each with its own name, and the plain names that stand for it by convention.
const NAMES: [(Purpose, &str, &[&str]); 21] = [
    (
        Purpose::Start,
        "start",
        &["start", "player", "playerstart", "playerspawn", "spawn", "spawnpoint", "hero", "thief"],
    ),
    (Purpose::Gem, "gem", &["gem", "goal", "treasure", "exit"]),
    (Purpose::Alarm, "alarm", &["alarm", "bell"]),
    (Purpose::Guard, "guard", &["guard", "sentry", "enemy", "mob", "monster"]),
    (Purpose::Route, "route", &["route", "patrol", "path", "patrolroute", "patrolpath"]),
    (Purpose::Door, "door", &["door", "gate"]),
    (Purpose::LockedDoor, "locked_door", &["lockeddoor", "doorlocked"]),
    (Purpose::Key, "key", &["key"]),
    (Purpose::Lamp, "lamp", &["lamp", "light", "torch", "lantern"]),
    (Purpose::Creaky, "creaky", &CREAKY),
    (Purpose::Curtain, "curtain", &["curtain"]),
    (Purpose::Glass, "glass", &["glass", "window"]),
    (Purpose::Nothing, "nothing", &[]),
    (Purpose::Stairs, "stairs", &STAIRS),
    (Purpose::Ladder, "ladder", &["ladder", "ladderup", "ladderdown"]),
    (Purpose::Teleporter, "teleporter", &["teleporter", "teleport", "portal", "warp"]),
    // In most maps a plain "chest" holds loot, a "zone" is a trigger, and a "dog" is scenery.
    (Purpose::Chest, "chest", &["hidingplace", "hidingspot", "hidingchest"]),
    (Purpose::OilLamp, "oil_lamp", &["oillamp"]),
    (Purpose::Disguise, "disguise", &["disguise"]),
    (Purpose::Zone, "zone", &["disguisezone"]),
    (Purpose::Dog, "dog", &["guarddog", "watchdog"]),
];

/// The purpose of each of the drawing's objects. The user's word comes first, and then the class,
/// the name, a `type`, the layer and its groups.
pub(in crate::import) fn purposes(
    drawing: &Drawing,
    given: &[(String, Purpose)],
    notes: &mut Vec<String>,
) -> Vec<Option<Purpose>> {
    let as_given = |name: &str| given.iter().rfind(|(own, _)| own == name).map(|given| given.1);
    let of_layer = |layer: &Layer| {
        let mut names = layer.names().filter(|name| !name.is_empty());
        let called = names.find_map(|name| Some((Purpose::called(name)?, is_vague(name))));
        (layer.names().find_map(as_given), called)
    };
    let of_layers = Vec::from_iter(drawing.layers.iter().map(of_layer));
    let of_thing = |thing: &Thing| {
        let names @ [class, name, kind] = names_of(thing);
        let (given_to_layer, of_layer) = of_layers[thing.layer];
        let is_a_spawn = match class {
            "" => of_layer.is_some_and(|(_, is_vague)| is_vague),
            _ => is_vague(class),
        };
        let called = |names: [&str; 2]| names.into_iter().find_map(Purpose::called);
        names.into_iter().find_map(as_given).or(given_to_layer).or_else(|| match () {
            _ if is_a_spawn && [name, kind] != [""; 2] => called([name, kind]),
            // A crate in the layer of the guards is no guard.
            _ if !class.is_empty() => called([class, kind]),
            _ => called([name, kind]).or(of_layer.map(|(purpose, _)| purpose)),
        })
    };
    for (name, _) in given {
        let has_name = |thing: &Thing| {
            names_of(thing)
                .into_iter()
                .chain(drawing.layers[thing.layer].names())
                .any(|it| it == name)
        };
        if !drawing.things.iter().any(has_name) {
            notes.push(format!(
                "No object is called \"{name}\", so its purpose was not used. Case counts."
            ));
        }
    }
    drawing.things.iter().map(of_thing).collect()
}

fn names_of(thing: &Thing) -> [&str; 3] {
    [&thing.class, &thing.name, thing.properties.kind()]
}

/// It may be anybody's spawn, so it counts only if nothing more is said.
fn is_vague(name: &str) -> bool {
    plain(name).starts_with("spawn")
}

impl Purpose {
    pub(in crate::import) fn is_a_link(self) -> bool {
        matches!(self, Self::Stairs | Self::Ladder | Self::Teleporter)
    }

    pub(in crate::import) fn is_a_post(self) -> bool {
        matches!(self, Self::Guard | Self::Dog)
    }

    /// Numbers, plurals and a last capital make no difference: `Guards`, `guard_2`, `KeyA`.
    pub(in crate::import) fn called(name: &str) -> Option<Self> {
        let (whole, unlettered) = (plain(name), name.strip_suffix(char::is_uppercase).map(plain));
        let singular = whole.strip_suffix("ies").map(|stem| format!("{stem}y"));
        let forms = [
            Some(&*whole),
            whole.strip_suffix('s'),
            whole.strip_suffix("es"),
            singular.as_deref(),
            unlettered.as_deref(),
        ];
        let known = |form: &str| NAMES.iter().find(|(_, _, names)| names.contains(&form));
        forms.into_iter().flatten().find_map(known).map(|&(purpose, ..)| purpose)
    }
}

impl FromStr for Purpose {
    type Err = ImportError;

    /// # Errors
    /// The text names no purpose. The message lists them.
    fn from_str(text: &str) -> Outcome<Self> {
        match NAMES.iter().find(|(_, name, _)| plain(name) == plain(text)) {
            Some(&(purpose, ..)) => Ok(purpose),
            None => {
                refuse(format!("a purpose is one of {}", NAMES.map(|(_, name, _)| name).join(", ")))
            }
        }
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}
