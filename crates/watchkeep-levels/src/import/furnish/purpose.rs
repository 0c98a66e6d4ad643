//! What an object is for, and the names that say so.

use std::fmt;
use std::str::FromStr;

use crate::import::drawing::{Thing, plain};
use crate::import::error::{ImportError, Outcome, refuse};
use crate::import::guess::CREAKY;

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
}

/// Each with its own name, and the plain names that stand for it by convention.
const NAMES: [(Purpose, &str, &[&str]); 13] = [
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
];

impl Purpose {
    /// The user's word comes first, and then the class, the name, a `type` and the layer.
    pub(super) fn of(thing: &Thing, layer: &str, given: &[(String, Self)]) -> Option<Self> {
        let names = Self::names_of(thing, layer);
        let [class, name, kind, _] = names;
        let as_given = names.iter().find_map(|&name| given.iter().rfind(|(own, _)| own == name));
        // It may be anybody's spawn, so it counts only if nothing more is said.
        let is_vague = |name: &str| plain(name).starts_with("spawn");
        let telling = match () {
            _ if is_vague(if class.is_empty() { layer } else { class })
                && !(name.is_empty() && kind.is_empty()) =>
            {
                &[name, kind][..]
            }
            // A crate in the layer of the guards is no guard.
            _ if !class.is_empty() => &[class, kind],
            _ => &names[1..],
        };
        as_given
            .map(|&(_, purpose)| purpose)
            .or_else(|| telling.iter().find_map(|name| Self::called(name)))
    }

    pub(super) fn names_of<'a>(thing: &'a Thing, layer: &'a str) -> [&'a str; 4] {
        let kind = thing.property(&["type", "kind"]).and_then(|kind| kind.text()).unwrap_or("");
        [&thing.class, &thing.name, kind, layer]
    }

    /// Numbers, plurals and a last capital make no difference: `Guards`, `guard_2`, `KeyA`.
    fn called(name: &str) -> Option<Self> {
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
