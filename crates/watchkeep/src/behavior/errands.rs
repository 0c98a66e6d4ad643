//! The part of a mind that deals in places. A behaviour that has no use for it goes without.

use std::sync::Arc;

use super::patrol::Patrol;
use super::program::{Goal, Look, Program};
use crate::checksum::{Checksum, Digest};
use crate::math::{Cell, Point};
use crate::memory::{Memory, Now};
use crate::motion::{StuckCause, Trip};
use crate::reuse::clone_into_buffers;
use crate::sense::Percepts;
use crate::squad::{Briefing, outdates};
use crate::stimulus::{Stimulus, StimulusKind};
use crate::suspicion::Suspicion;

/// How long it looks one way when it looks about.
pub(super) const GLANCE_MICROS: u32 = 800_000;

#[derive(Debug)]
pub(crate) struct Errands {
    pub(super) goal: Goal,
    /// Which of the goal's cells it heads for, where a place has several.
    pub(super) chosen: Option<Cell>,
    pub(super) look: Look,
    pub(super) look_micros: u32,
    pub memory: Memory,
    pub suspicion: Suspicion,
    pub briefing: Briefing,
    /// As of this tick: its latest clue to a target, if its hunt began from none as late.
    pub(super) news: Option<Stimulus>,
    /// As of this tick.
    pub(super) trip: Trip,
    pub(super) post: Cell,
    pub(super) patrol: Patrol,
    /// The cells of each of the program's places.
    pub(super) places: Arc<[Vec<Cell>]>,
}

clone_into_buffers!(Errands {
    goal,
    chosen,
    look,
    look_micros,
    memory,
    suspicion,
    briefing,
    news,
    trip,
    post,
    patrol,
    places
});

impl Errands {
    pub fn new(post: Cell, patrol: Patrol, places: Arc<[Vec<Cell>]>) -> Self {
        let (memory, suspicion, briefing, news, trip) = Default::default();
        Self {
            goal: Goal::Nowhere,
            chosen: None,
            look: Look::Ahead,
            look_micros: 0,
            memory,
            suspicion,
            briefing,
            news,
            trip,
            post,
            patrol,
            places,
        }
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    pub(super) fn set_goal(&mut self, goal: Goal) {
        if std::mem::replace(&mut self.goal, goal) != goal {
            self.chosen = None;
        }
    }

    pub(super) fn set_look(&mut self, look: Look) {
        if std::mem::replace(&mut self.look, look) != look {
            self.look_micros = 0;
        }
    }

    /// A little from each of its parts, for a caller that wants them in the cache.
    pub fn sample(&self) -> impl Sized + use<> {
        (
            self.goal,
            self.suspicion.value,
            self.patrol.stop().cell,
            self.memory.top().map(|lead| lead.tick),
        )
    }

    pub fn destination(&self) -> Option<Cell> {
        match self.goal {
            Goal::Nowhere => None,
            Goal::Post => Some(self.post),
            Goal::Route => Some(self.patrol.stop().cell),
            Goal::Lead => self.memory.top().map(|lead| lead.cell),
            Goal::Hunt => self.briefing.goal,
            Goal::Spot(cell) => Some(cell),
            Goal::Place(place) => self.chosen.or(self.places[usize::from(place)].first().copied()),
        }
    }

    pub fn cells_of(&self, place: u16) -> &[Cell] {
        &self.places[usize::from(place)]
    }

    /// Picks the nearest of a place's cells, and picks again if that one turns out hopeless.
    pub fn choose_place(&mut self, nearest: impl FnOnce(&[Cell]) -> Option<Cell>) {
        if let Goal::Place(place) = self.goal
            && let cells @ [_, _, ..] = &self.places[usize::from(place)][..]
            && (self.chosen.is_none() || self.stuck() == Some(StuckCause::Unreachable))
        {
            self.chosen = nearest(cells).or(self.destination());
        }
    }

    pub(super) fn has_arrived(&self, here: Cell) -> bool {
        self.destination().is_some_and(|goal| is_reached(goal, here, self.trip))
    }

    /// A place that it was never given is unreachable.
    pub(super) fn stuck(&self) -> Option<StuckCause> {
        match self.destination() {
            None => matches!(self.goal, Goal::Place(_)).then_some(StuckCause::Unreachable),
            goal => self.trip.stuck.filter(|_| self.trip.destination == goal),
        }
    }

    /// Takes in a tick's percepts. Doors go on the stack first and sightings last, so of equals,
    /// what is seen is checked before what is heard.
    pub fn update(
        &mut self,
        program: &Program,
        takes_leads: bool,
        moment: Moment<'_>,
        is_unreachable: impl FnMut(Cell) -> bool,
    ) {
        let Moment { percepts, here, trip, now } = moment;
        self.trip = trip;
        if let Some(def) = &program.suspicion {
            self.suspicion.update(def, percepts, now.tick_micros);
        }
        if let Some(def) = &program.memory {
            let at =
                |kind, cell, distance| Stimulus { distance, ..Stimulus::new(kind, cell, now.tick) };
            let doors = percepts.open_doors.iter().map(|&cell| {
                at(
                    StimulusKind::OpenDoor,
                    cell,
                    (Point::center_of(cell) - Point::center_of(here)).length(),
                )
            });
            let noises = percepts.noises.iter().map(|heard| Stimulus {
                comes_from: heard.comes_from,
                ..at(StimulusKind::Noise, heard.seems_at, heard.distance)
            });
            let seen = percepts.sightings.iter().map(|seen| Stimulus {
                target: Some(seen.target),
                ..at(StimulusKind::Sighting, seen.cell, seen.from_target.length())
            });
            seen.clone().for_each(|sighting| self.memory.note_sighting(sighting));
            if takes_leads {
                doors.chain(noises).chain(seen).for_each(|lead| self.memory.add_lead(def, lead));
            }
            self.memory.age(def, now);
            self.memory.tidy(def, |cell| is_reached(cell, here, trip), is_unreachable);
        }
        self.news = self.briefing.is_in_squad.then(|| self.latest_clue(now)).flatten();
        if self.goal == Goal::Route {
            self.patrol.update(self.has_arrived(here), self.stuck().is_some(), now.tick_micros);
        }
        if self.look == Look::Around {
            self.look_micros = (self.look_micros + now.tick_micros) % (4 * GLANCE_MICROS);
        }
    }

    /// A sighting counts even if it left no lead, as one through glass may not.
    fn latest_clue(&self, now: Now) -> Option<Stimulus> {
        let is_later = |clue: &Stimulus, other: &Stimulus| outdates(clue, other, now.tick_micros);
        let clues = self.memory.latest_sighting().into_iter().chain(self.memory.top());
        let latest = *clues.reduce(|one, other| if is_later(other, one) { other } else { one })?;
        self.briefing.clue.is_none_or(|known| is_later(&latest, &known)).then_some(latest)
    }

    /// The way to face while standing, if it has one in mind. `heading` is the way it last walked.
    pub fn gaze(&self, position: Point, heading: Point) -> Option<Point> {
        let turned = |quarters| (0..quarters).fold(heading, |way, _| way.turned_right());
        match self.look {
            // Someone behind glass leaves no lead, and is still worth watching.
            Look::Lead => (self.memory.top().or(self.memory.latest_sighting()))
                .map(|lead| Point::center_of(lead.cell) - position),
            Look::Around => Some(turned(self.look_micros / GLANCE_MICROS)),
            Look::Ahead if self.goal == Goal::Route && self.has_arrived(position.cell()) => {
                let glance = self.patrol.paused_micros() / GLANCE_MICROS % 4;
                Some(
                    self.patrol
                        .stop()
                        .facing
                        .unwrap_or_else(|| turned([0, 3, 0, 1][glance as usize])),
                )
            }
            Look::Ahead => None,
        }
    }
}

/// What a mind is told in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub percepts: &'a Percepts,
    pub here: Cell,
    pub trip: Trip,
    pub now: Now,
}

fn is_reached(cell: Cell, here: Cell, trip: Trip) -> bool {
    cell == here || (trip.is_over && trip.destination == Some(cell))
}

impl Digest for Errands {
    fn digest(&self, sum: &mut Checksum) {
        // `news` and `trip` are set anew before they are next read.
        let Self {
            goal,
            chosen,
            look,
            look_micros,
            memory,
            suspicion,
            briefing,
            news: _,
            trip: _,
            post,
            patrol,
            places,
        } = self;
        sum.add(goal).add(chosen).add(&(*look as u8)).add(look_micros).add(memory).add(suspicion);
        sum.add(briefing).add(post).add(patrol).add(places);
    }
}
