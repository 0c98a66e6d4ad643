//! A mind in a save.

use smallvec::SmallVec;

use super::Behavior;
use super::errands::{Errands, GLANCE_MICROS};
use super::mind::{Beliefs, Mind};
use super::patrol::{Patrol, Stop};
use super::program::{Goal, Look};
use super::timer::Timer;
use crate::error::Error;
use crate::format::{Loaded, Saved, require, saved_by_field, saved_by_name, v1};

/// The behaviours of a file, each once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf(Vec<Behavior>);

impl Shelf {
    pub fn place_of(&mut self, behavior: &Behavior) -> u32 {
        let is_same = |known: &Behavior| {
            std::sync::Arc::ptr_eq(&known.0, &behavior.0)
                || (known.checksum() == behavior.checksum() && known.source() == behavior.source())
        };
        self.0.iter().rposition(is_same).unwrap_or_else(|| {
            self.0.push(behavior.clone());
            self.0.len() - 1
        }) as u32
    }

    pub fn get(&self, place: u32) -> Loaded<&Behavior> {
        self.0.get(place as usize).ok_or(Error::DamagedFile { part: "an agent's behaviour" })
    }

    pub fn save(&self) -> Vec<String> {
        self.0.iter().map(|behavior| behavior.source().into()).collect()
    }

    pub fn load(texts: &[String]) -> Loaded<Self> {
        let behaviors =
            texts.iter().map(|text| Behavior::from_toml(text)).collect::<Result<_, _>>();
        behaviors.map(Self).map_err(|_| Error::DamagedFile { part: "the text of a behaviour" })
    }
}

impl Mind {
    pub fn save(&self, shelf: &mut Shelf) -> (u32, v1::Beliefs) {
        let Self { behavior, beliefs } = self;
        (shelf.place_of(behavior), beliefs.save())
    }

    pub fn load(behavior: &Behavior, file: v1::Beliefs, now: u64) -> Loaded<Self> {
        let (program, beliefs) = (behavior.program(), Beliefs::load(file, now)?);
        let levels = program.suspicion.as_ref().map_or(0, |suspicion| suspicion.levels.len());
        let fits = |errands: &Errands| {
            errands.places.len() == program.places.len()
                && usize::from(errands.suspicion.level) <= levels
        };
        let is_sound = usize::from(beliefs.state) < program.states.len()
            && beliefs.timers.len() == program.timers.len()
            && beliefs.errands.is_some() == behavior.runs_errands()
            && beliefs.errands.as_deref().is_none_or(fits);
        require(is_sound, "a mind")?;
        Ok(Self { behavior: behavior.clone(), beliefs })
    }
}

impl Saved for SmallVec<[Timer; 2]> {
    type V1 = Vec<v1::Timer>;

    fn save(&self) -> Self::V1 {
        self.iter().map(Timer::save).collect()
    }

    fn load(file: Self::V1, now: u64) -> Loaded<Self> {
        file.into_iter().map(|timer| Timer::load(timer, now)).collect()
    }
}

saved_by_field!(Beliefs {
    state,
    has_started,
    has_heard,
    think_micros,
    state_micros,
    random,
    timers,
    wanted_y,
    heading,
    errands,
});
saved_by_field!(Timer { length, elapsed });
saved_by_field!(
    Errands { goal, chosen, look, look_micros, memory, suspicion, briefing, post, patrol, places }
    without { news, trip },
    "an errand" if |errands, _| {
        errands.look_micros < 4 * GLANCE_MICROS
            && !matches!(errands.goal, Goal::Place(place) if usize::from(place) >= errands.places.len())
    }
);
saved_by_name!(Goal { Nowhere, Post, Route, Lead, Hunt, Place(place) });
saved_by_name!(Look { Ahead, Lead, Around });
saved_by_field!(
    Patrol { stops, next, paused_micros },
    "a route" if |patrol, _| (patrol.next as usize) < patrol.stops.len()
);
saved_by_field!(Stop { cell, pause_micros, facing });
