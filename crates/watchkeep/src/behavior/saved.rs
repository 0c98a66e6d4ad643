//! A mind in a save.

use smallvec::SmallVec;

use super::Behavior;
use super::errands::{Errands, GLANCE_MICROS};
use super::mind::{Beliefs, Mind};
use super::net::{Net, Reading};
use super::patrol::{Patrol, Stop};
use super::pattern::Cursor;
use super::program::{Goal, Look};
use super::skills::{Drive, Skills, SkillsDef};
use super::timer::Timer;
use crate::error::Error;
use crate::format::{Loaded, Saved, require, saved_by_field, saved_by_name, v1};
use crate::math::{Point, UNIT};

/// The behaviours of a file, each once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf(Vec<Behavior>);

impl Shelf {
    pub fn place_of(&mut self, behavior: &Behavior) -> u32 {
        self.0.iter().rposition(|known| known == behavior).unwrap_or_else(|| {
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

    pub fn load(
        behavior: &Behavior,
        file: v1::Beliefs,
        is_on_grid: bool,
        now: u64,
    ) -> Loaded<Self> {
        let (program, beliefs) = (behavior.program(), Beliefs::load(file, now)?);
        let levels = program.suspicion.as_ref().map_or(0, |suspicion| suspicion.levels.len());
        let fits = |errands: &Errands| {
            errands.places.len() == program.places.len()
                && usize::from(errands.suspicion.level) <= levels
        };
        let is_sound = usize::from(beliefs.state) < program.states.len()
            && beliefs.timers.len() == program.timers.len()
            && beliefs.errands.is_some() == behavior.runs_errands(is_on_grid)
            && beliefs.skills.is_some() == program.skills.is_some()
            && beliefs.skills.iter().zip(&program.skills).all(|(skills, def)| skills.fit(def))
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

impl Saved for Beliefs {
    type V1 = v1::Beliefs;

    fn save(&self) -> v1::Beliefs {
        let &Self {
            state,
            has_started,
            has_heard,
            think_micros,
            state_micros,
            ref random,
            ref timers,
            wanted_y,
            heading,
            ref errands,
            ref skills,
        } = self;
        let parts = match (errands.save(), skills.save()) {
            (None, None) => v1::Parts::None,
            (Some(errands), None) => v1::Parts::Errands(errands),
            (errands, Some(skills)) => v1::Parts::Skills(errands, skills),
        };
        let (random, timers, heading) = (random.save(), timers.save(), heading.save());
        v1::Beliefs {
            state,
            has_started,
            has_heard,
            think_micros,
            state_micros,
            random,
            timers,
            wanted_y,
            heading,
            parts,
        }
    }

    fn load(file: v1::Beliefs, now: u64) -> Loaded<Self> {
        let v1::Beliefs {
            state,
            has_started,
            has_heard,
            think_micros,
            state_micros,
            random,
            timers,
            wanted_y,
            heading,
            parts,
        } = file;
        let (errands, skills) = match parts {
            v1::Parts::None => (None, None),
            v1::Parts::Errands(errands) => (Some(errands), None),
            v1::Parts::Skills(errands, skills) => (errands, Some(skills)),
        };
        Ok(Self {
            state,
            has_started,
            has_heard,
            think_micros,
            state_micros,
            wanted_y,
            random: Saved::load(random, now)?,
            timers: Saved::load(timers, now)?,
            heading: Saved::load(heading, now)?,
            errands: Saved::load(errands, now)?,
            skills: Saved::load(skills, now)?,
        })
    }
}

impl Skills {
    fn fit(&self, def: &SkillsDef) -> bool {
        let is_of = |(reading, net): (&Reading, &Net)| {
            let lengths = (reading.inputs.len(), reading.outputs.len());
            lengths == (0, 0) || lengths == (net.inputs.len(), net.outputs.len())
        };
        let is_inside = |cursor: &Cursor| {
            let pattern = def.patterns.get(usize::from(cursor.pattern));
            pattern.is_some_and(|pattern| cursor.step as usize <= pattern.steps.len())
        };
        let way = match self.drive {
            Some(Drive::Wander(way, _) | Drive::Heading(way)) => Some(way),
            _ => None,
        };
        let is_a_direction = |way: Point| way.length().abs_diff(UNIT as u32) < 8;
        self.signals.len() == def.signals.len()
            && self.readings.len() == def.nets.len()
            && self.readings.iter().zip(&def.nets).all(is_of)
            && self.cursor.as_ref().is_none_or(is_inside)
            && [Some(self.home), self.aim, way].into_iter().flatten().all(is_a_direction)
    }
}

saved_by_field!(Skills { drive, is_flocking, home, aim, cursor, signals, readings });
saved_by_name!(Drive { Chase, Flee, Wander(way, micros), Heading(way) });
saved_by_field!(Cursor { pattern, step, wait_micros, laps });
saved_by_field!(Reading { inputs, outputs });
saved_by_field!(Timer { length, elapsed });
saved_by_field!(
    Errands { goal, chosen, look, look_micros, memory, suspicion, briefing, post, patrol, places }
    without { news, trip },
    "an errand" if |errands, _| {
        errands.look_micros < 4 * GLANCE_MICROS
            && !matches!(errands.goal, Goal::Place(place) if usize::from(place) >= errands.places.len())
    }
);
saved_by_name!(Goal { Nowhere, Post, Route, Lead, Hunt, Place(place), Spot(cell) });
saved_by_name!(Look { Ahead, Lead, Around });
saved_by_field!(
    Patrol { stops, next, paused_micros },
    "a route" if |patrol, _| (patrol.next as usize) < patrol.stops.len()
);
saved_by_field!(Stop { cell, pause_micros, facing });
