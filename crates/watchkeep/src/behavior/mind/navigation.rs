//! Where an agent is going, and where it looks when it stands.

use std::sync::Arc;

use super::patrol::Patrol;
use super::{Context, Mind};
use crate::door::Keys;
use crate::format::{require, state, variants};
use crate::math::{Cell, Point};
use crate::motion::{Progress, StuckCause};
use crate::names::{ByName, Kind, PlaceId};

/// How long it looks in each direction when it looks around.
const GLANCE_MICROS: u32 = 800_000;

/// Where an agent goes. A goal outlasts the rule and the state that set it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Nowhere,
    Post,
    Route,
    /// Whichever lead is on top at the moment.
    Lead,
    /// The end of the search path that its squad gave it.
    Hunt,
    Place(PlaceId),
    /// The cell that steering has picked for now.
    Cell(Cell),
}

variants!(Goal { Nowhere = 0, Post = 1, Route = 2, Lead = 3, Hunt = 4, Place(place) = 5, Cell(cell) = 6 } default Nowhere);

/// Where an agent with a body looks while it stands. This outlasts the rule that set it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Ahead,
    Lead,
    Around,
}

variants!(Look { Ahead = 0, Lead = 1, Around = 2 } default Ahead);

type Places = ByName<{ Kind::Place as usize }, Arc<[Vec<Cell>]>>;

state! {
    #[derive(Debug)]
    pub(crate) struct Navigation {
        pub goal: Goal = 20,
        /// If the goal is a place with several cells, the one that it heads for.
        chosen: Option<Cell> = 21,
        look: Look = 22,
        /// How long it has been looking around.
        look_micros: u32 = 23,
        post: Cell = 24,
        patrol: Patrol = flatten,
        /// The cells of each place.
        places: Places = 28,
        pub keys: Keys = 29,
        pub progress: Progress = transient,
    }
    needed_if = |parts, has_grid| parts.navigation(has_grid);
    on_load = |it, reader| {
        let places = reader.behavior()?.program().names.of(Kind::Place).len();
        require(it.look_micros < 4 * GLANCE_MICROS && it.places.0.len() == places, "an agent's places")
    };
}

impl Navigation {
    pub fn new(post: Cell, patrol: Patrol, places: Vec<Vec<Cell>>, keys: Keys) -> Self {
        let (goal, look, places) = (Goal::Nowhere, Look::Ahead, ByName(places.into()));
        let (chosen, look_micros, progress) = Default::default();
        Self { goal, chosen, look, look_micros, post, patrol, places, keys, progress }
    }

    pub fn cells_of(&self, place: PlaceId) -> &[Cell] {
        &self.places.0[place.index()]
    }

    pub(super) fn set_goal(&mut self, goal: Goal) {
        if std::mem::replace(&mut self.goal, goal) != goal {
            self.chosen = None;
        }
    }
}

impl Mind {
    pub fn go_to(&mut self, goal: Goal) {
        self.set_course(goal, Point::ZERO);
        self.set_flocking(false);
    }

    pub fn keep_velocity(&mut self, velocity: Point) {
        self.set_course(Goal::Nowhere, velocity);
    }

    /// A goal, a velocity and a steering mode each cancel the others.
    fn set_course(&mut self, goal: Goal, velocity: Point) {
        self.velocity = velocity;
        self.navigation.iter_mut().for_each(|navigation| navigation.set_goal(goal));
        self.controllers.iter_mut().for_each(|it| it.steering.mode = None);
    }

    pub fn look(&mut self, look: Look) {
        if let Some(navigation) = self.navigation.as_mut().filter(|it| it.look != look) {
            (navigation.look, navigation.look_micros) = (look, 0);
        }
        self.controllers.iter_mut().for_each(|it| it.steering.aim = None);
    }

    #[inline]
    pub fn keys(&self) -> Keys {
        self.navigation.as_ref().map_or(Keys(0), |navigation| navigation.keys)
    }

    #[inline]
    pub fn goal(&self) -> Goal {
        self.navigation.as_ref().map_or(Goal::Nowhere, |navigation| navigation.goal)
    }

    #[inline]
    pub fn destination(&self) -> Option<Cell> {
        let navigation = self.navigation.as_ref()?;
        match navigation.goal {
            Goal::Nowhere => None,
            Goal::Post => Some(navigation.post),
            Goal::Route => Some(navigation.patrol.stop().cell),
            Goal::Lead => self.top_lead().map(|lead| lead.cell),
            Goal::Hunt => self.briefing()?.goal,
            Goal::Cell(cell) => Some(cell),
            Goal::Place(place) => navigation.chosen.or(navigation.cells_of(place).first().copied()),
        }
    }

    #[inline]
    pub fn has_arrived(&self, here: Cell) -> bool {
        let goal = self.navigation.as_ref().zip(self.destination());
        goal.is_some_and(|(navigation, goal)| navigation.progress.has_reached(goal, here))
    }

    /// A place that the host never gave counts as unreachable.
    #[inline]
    pub fn stuck(&self) -> Option<StuckCause> {
        let Navigation { goal, progress, .. } = self.navigation.as_deref()?;
        match self.destination() {
            None => matches!(goal, Goal::Place(_)).then_some(StuckCause::Unreachable),
            destination => progress.stuck.filter(|_| progress.destination == destination),
        }
    }

    /// The cells of its goal, if it must choose among them: at first, or when its choice is cut off.
    #[inline]
    pub fn cells_to_choose_from(&self) -> Option<&[Cell]> {
        let navigation = self.navigation.as_ref()?;
        let Goal::Place(place) = navigation.goal else { return None };
        let is_due = navigation.chosen.is_none() || self.stuck() == Some(StuckCause::Unreachable);
        Some(navigation.cells_of(place)).filter(|cells| cells.len() > 1 && is_due)
    }

    /// With `None`, it keeps its destination.
    pub fn choose_cell(&mut self, cell: Option<Cell>) {
        let chosen = cell.or(self.destination());
        self.navigation.iter_mut().for_each(|navigation| navigation.chosen = chosen);
    }

    #[inline]
    pub(super) fn update_navigation(&mut self, context: &Context<'_>) {
        let (here, micros) = (context.position.cell(), context.now.tick_micros);
        let on_route = (self.goal() == Goal::Route).then(|| (self.has_arrived(here), self.stuck()));
        let Some(navigation) = &mut self.navigation else { return };
        if let Some((has_arrived, stuck)) = on_route {
            navigation.patrol.update(has_arrived, stuck.is_some(), micros);
        }
        if navigation.look == Look::Around {
            navigation.look_micros = (navigation.look_micros + micros) % (4 * GLANCE_MICROS);
        }
    }

    /// The direction that it wants to face while it stands. `heading` is that of its last step.
    pub fn gaze(&self, position: Point, heading: Point) -> Option<Point> {
        let navigation = self.navigation.as_ref()?;
        let turned = |quarters| (0..quarters).fold(heading, |way, _| way.turned_right());
        self.aim().or_else(|| match navigation.look {
            // A target behind glass leaves no lead, and is still worth watching.
            Look::Lead => (self.top_lead().or(self.memory()?.latest_sighting()))
                .map(|lead| Point::center_of(lead.cell) - position),
            Look::Around => Some(turned(navigation.look_micros / GLANCE_MICROS)),
            Look::Ahead if navigation.goal == Goal::Route && self.has_arrived(position.cell()) => {
                let glance = navigation.patrol.paused_micros / GLANCE_MICROS % 4;
                let quarters = [0, 3, 0, 1][glance as usize];
                navigation.patrol.stop().facing.or_else(|| Some(turned(quarters)))
            }
            Look::Ahead => None,
        })
    }
}
