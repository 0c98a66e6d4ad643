//! The names that a file declares.

use std::sync::Arc;

use super::nets;
use crate::behavior::fault::{Fault, fault, nearest};
use crate::behavior::program::Goal;
use crate::behavior::v1::{File, Name};

const MAX_NAMES: usize = 1000;
const MAX_NAME_LENGTH: usize = 64;

/// The places that every agent has without being given them.
const OWN_PLACES: [(&str, Goal); 4] =
    [("post", Goal::Post), ("route", Goal::Route), ("lead", Goal::Lead), ("hunt", Goal::Hunt)];

pub(super) fn plain_name(name: &Name) -> Result<Arc<str>, Fault> {
    let text = name.get_ref();
    let is_plain = |c: char| !c.is_control() && !c.is_whitespace();
    if !(1..=MAX_NAME_LENGTH).contains(&text.chars().count()) || !text.chars().all(is_plain) {
        let rule = "characters, without spaces or control characters";
        return fault(name.span(), format!("a name has 1 to {MAX_NAME_LENGTH} {rule}"));
    }
    Ok(text.as_str().into())
}

/// As a name, but it may have spaces.
pub(super) fn title(name: &Name) -> Result<Arc<str>, Fault> {
    plain_name(&Name::new(name.span(), name.get_ref().replace(' ', "_")))?;
    Ok(name.get_ref().as_str().into())
}

fn declare<'a>(kind: &str, names: impl Iterator<Item = &'a Name>) -> Result<Vec<Arc<str>>, Fault> {
    let mut declared = Vec::new();
    for name in names {
        let plain = plain_name(name)?;
        if declared.len() == MAX_NAMES {
            return fault(name.span(), format!("a behaviour has at most {MAX_NAMES} {kind}"));
        }
        if declared.contains(&plain) {
            return fault(name.span(), format!("\"{name}\" is listed twice"));
        }
        declared.push(plain);
    }
    Ok(declared)
}

fn find(names: &[Arc<str>], name: &Name, advice: impl FnOnce() -> String) -> Result<u16, Fault> {
    let plain = plain_name(name)?;
    match names.iter().position(|known| *known == plain) {
        Some(index) => Ok(index as u16),
        None => fault(name.span(), advice() + &guess(&plain, names.iter().map(|known| &**known))),
    }
}

fn guess<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> String {
    nearest(name, known).map(|meant| format!(". Did you mean \"{meant}\"?")).unwrap_or_default()
}

pub(super) struct Names {
    pub states: Vec<Arc<str>>,
    pub places: Vec<Arc<str>>,
    pub timers: Vec<Arc<str>>,
    pub levels: Vec<Arc<str>>,
    pub shared: Vec<Arc<str>>,
    pub signals: Vec<Arc<str>>,
    pub patterns: Vec<Arc<str>>,
    pub nets: Vec<Arc<str>>,
    pub has_flock: bool,
}

impl Names {
    pub fn of(file: &File) -> Result<Self, Fault> {
        let is_own = |place: &&Name| OWN_PLACES.iter().any(|(own, _)| own == place.get_ref());
        let places = || file.places.iter().chain(&file.optional_places);
        let levels = file.suspicion.iter().flat_map(|suspicion| &suspicion.levels);
        if let Some(place) = places().find(is_own) {
            return fault(place.span(), format!("every agent has a \"{place}\"; do not list it"));
        }
        if let Some(signal) = file.signals.iter().find(|name| nets::is_reserved(name.get_ref())) {
            return fault(
                signal.span(),
                format!("\"{signal}\" has a meaning; choose another name"),
            );
        }
        Ok(Self {
            signals: declare("signals", file.signals.iter())?,
            patterns: declare("patterns", file.patterns.keys())?,
            nets: declare("nets", file.nets.keys())?,
            has_flock: file.flock.is_some(),
            states: declare("states", file.states.keys())?,
            places: declare("places", places())?,
            levels: declare("levels", levels.map(|level| &level.name))?,
            shared: declare("shared lists", file.shared.keys())?,
            timers: declare("timers", file.timers.iter())?,
        })
    }

    pub fn state(&self, name: &Name) -> Result<u16, Fault> {
        find(&self.states, name, || match self.states.join(", ") {
            known if known.is_empty() => format!("there are no states; add [states.{name}]"),
            known => format!("there is no state \"{name}\"; the states are {known}"),
        })
    }

    pub fn timer(&self, name: &Name) -> Result<u16, Fault> {
        find(&self.timers, name, || format!("there is no timer \"{name}\"; add it to `timers`"))
    }

    pub fn signal(&self, name: &Name) -> Result<u16, Fault> {
        find(&self.signals, name, || format!("there is no signal \"{name}\"; add it to `signals`"))
    }

    pub fn pattern(&self, name: &Name) -> Result<u16, Fault> {
        find(&self.patterns, name, || {
            format!("there is no pattern \"{name}\"; add it to [patterns]")
        })
    }

    pub fn net(&self, name: &Name) -> Result<u16, Fault> {
        find(&self.nets, name, || format!("there is no net \"{name}\"; add [nets.{name}]"))
    }

    pub fn level(&self, name: &Name) -> Result<u16, Fault> {
        find(&self.levels, name, || {
            format!("there is no level \"{name}\"; add it to `suspicion.levels`")
        })
    }

    pub fn shared(&self, name: &Name) -> Result<u16, Fault> {
        find(&self.shared, name, || {
            format!("there are no rules called \"{name}\"; add them to [shared]")
        })
    }

    pub fn place(&self, name: &Name) -> Result<u16, Fault> {
        find(&self.places, name, || {
            format!("there is no place \"{name}\"; add it to `places` or `optional_places`")
        })
    }

    pub fn goal(&self, name: &Name) -> Result<Goal, Fault> {
        if let Some(&(_, goal)) = OWN_PLACES.iter().find(|(own, _)| own == name.get_ref()) {
            return Ok(goal);
        }
        let advice = || {
            let own = OWN_PLACES.iter().map(|(own, _)| *own);
            let known = own.chain(self.places.iter().map(|p| &**p)).collect::<Vec<_>>().join(", ");
            format!("there is no place \"{name}\"; use one of {known}, or add it to `places`")
        };
        find(&self.places, name, advice).map(Goal::Place)
    }
}
