//! Where an agent is going.

use std::sync::Arc;

use super::claims::{Answer, Claim, Token};
use super::following::Following;
use super::gaze::{GLANCE_MICROS, Look};
use super::opening::Opening;
use super::patrol::Patrol;
use super::{Context, Mind};
use crate::behavior::program::Program;
use crate::door::Keys;
use crate::format::{record, require, state, variants};
use crate::math::{Cell, Point};
use crate::motion::{Crossing, Destination, Progress, StuckCause};
use crate::names::{ByName, Label, Namespace, PlaceId};
use crate::place_point::PlacePoint;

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
    /// Where it last saw its chosen target.
    Target,
    /// Its place beside or behind whoever it follows.
    Follow,
    /// The position or the spot that it has asked for.
    Claim,
}

variants!(Goal { Nowhere = 0, Post = 1, Route = 2, Lead = 3, Hunt = 4, Place(place) = 5, Cell(cell) = 6, Target = 7, Follow = 8, Claim = 9 } default Nowhere);

type Places = ByName<{ Namespace::Place as usize }, Arc<[Vec<PlacePoint>]>>;

record! {
    /// A point that the host has sent an agent to. It overrides the agent's own goal.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Order {
        pub point: Point = 1,
        /// Whether the event for its arrival has been published.
        pub has_arrived: bool = 2,
    }
    on_load = |order, _| require(order.point.is_in_range(), "a position");
}

state! {
    #[derive(Debug)]
    pub(crate) struct Navigation {
        pub goal: Goal = 20,
        /// If the goal is a place with several cells, the one that it heads for.
        pub(super) chosen: Option<PlacePoint> = 21,
        pub(super) look: Look = 22,
        /// How long it has been looking around.
        pub(super) look_micros: u32 = 23,
        pub post: PlacePoint = 24,
        pub patrol: Patrol = flatten,
        /// The cells of each place.
        pub(super) places: Places = 28,
        /// The places that it was given and that its behaviour does not declare, for a later one.
        spare_places: Arc<[(Label, Vec<PlacePoint>)]> = 48 if Displayed,
        pub order: Option<Order> = 47,
        pub following: Option<Following> = 59,
        /// Where its leader was in this tick.
        pub leader_at: Option<Point> = transient,
        pub keys: Keys = 29,
        pub progress: Progress = transient,
        pub crossing: Option<Box<Crossing>> = 94,
        pub(super) claim: Option<Box<Claim>> = 95,
        pub tokens: Vec<Token> = 96,
        pub opening: Option<Box<Opening>> = 97,
        /// The route that the host gave it, while its behaviour has it walk another.
        pub own_patrol: Option<Box<Patrol>> = 100,
        /// While it crouches, the depth of the outermost state that asked for that.
        pub(super) crouch: Option<u8> = 102,
    }
    // An agent also has it to keep a route, a place or an order. It always has a stop, in tag 25.
    needed_if = |parts, fields| parts.navigation || fields.has(25);
    on_load = |it, reader| {
        let places = reader.behavior()?.program().names.of(Namespace::Place).len();
        require(it.look_micros < 4 * GLANCE_MICROS && it.places.0.len() == places, "an agent's places")
    };
}

impl Navigation {
    /// The tag of `order` in an agent's record.
    pub const ORDER_TAG: u8 = 47;

    /// `places` has each name once. It may have more or fewer than the program declares.
    pub fn new(
        program: &Program,
        (post, patrol): (PlacePoint, Patrol),
        mut places: Vec<(Label, Vec<PlacePoint>)>,
        keys: Keys,
    ) -> Self {
        let take = |name: &Arc<str>| {
            let index = places.iter().position(|(given, _)| given.0 == *name);
            index.map(|index| places.remove(index).1).unwrap_or_default()
        };
        let declared = ByName(program.names.of(Namespace::Place).iter().map(take).collect());
        places.retain(|(_, cells)| !cells.is_empty());
        let (places, spare_places) = (declared, places.into());
        let (goal, look) = (Goal::Nowhere, Look::Ahead);
        let (chosen, look_micros, order, following, leader_at, progress) = Default::default();
        Self {
            goal,
            chosen,
            look,
            look_micros,
            post,
            patrol,
            places,
            spare_places,
            order,
            following,
            leader_at,
            keys,
            progress,
            crossing: None,
            claim: None,
            tokens: Vec::new(),
            opening: None,
            own_patrol: None,
            crouch: None,
        }
    }

    /// The same, with its places and its goal in terms of another program.
    pub fn translated(&self, old: &Program, new: &Program, can_navigate: bool) -> Self {
        let names = old.names.of(Namespace::Place).iter().map(|name| Label(name.clone()));
        let places =
            names.zip(self.places.0.iter().cloned()).chain(self.spare_places.iter().cloned());
        let Self { places, spare_places, .. } =
            Self::new(new, (self.post, self.patrol.clone()), places.collect(), self.keys);
        let claim =
            self.claim.as_ref().and_then(|it| it.translated(old, new)).filter(|_| can_navigate);
        let tokens = self.tokens.iter().filter_map(|token| token.translated(old, new)).collect();
        let goal = match self.goal {
            Goal::Claim => claim.map(|_| Goal::Claim),
            Goal::Place(place) => new.names.translate(&old.names, place).map(Goal::Place),
            other => Some(other),
        };
        let goal = goal.filter(|_| can_navigate).unwrap_or(Goal::Nowhere);
        let chosen = self.chosen.filter(|_| goal != Goal::Nowhere);
        Self {
            goal,
            chosen,
            places,
            spare_places,
            claim: claim.map(Box::new),
            tokens,
            ..self.clone()
        }
    }

    /// With its post at that position, and no route, place or key.
    pub fn standing(program: &Program, position: Point, facing: Point) -> Self {
        let patrol = Patrol::new(Vec::new(), PlacePoint(position), facing.unit());
        Self::new(program, (PlacePoint(position), patrol), Vec::new(), Keys::default())
    }

    pub(super) fn set_goal(&mut self, goal: Goal) {
        if std::mem::replace(&mut self.goal, goal) != goal {
            (self.chosen, self.following, self.claim) = (None, None, None);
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

    pub fn crouch(&mut self, owner: Option<u8>) {
        if let Some(Navigation { crouch, .. }) = self.navigation.as_deref_mut() {
            *crouch = owner.map(|depth| depth.min(crouch.unwrap_or(depth)));
        }
    }

    #[inline]
    pub fn is_crouching(&self) -> bool {
        self.navigation.as_ref().is_some_and(|navigation| navigation.crouch.is_some())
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
    pub fn order(&self) -> Option<Order> {
        self.navigation.as_ref()?.order
    }

    /// Where its body is to go: to the point that it was sent to, or else to its own destination.
    #[inline]
    pub fn ordered_destination(&self) -> Option<Cell> {
        self.order().map(|order| order.point.cell()).or_else(|| self.destination())
    }

    /// Whether its goal is wherever its chosen target is.
    pub fn is_pursuing(&self) -> bool {
        self.chosen().is_some_and(|chosen| match self.goal() {
            Goal::Target => true,
            Goal::Lead => self.top_lead().is_none_or(|lead| lead.subject() == Some(chosen.subject)),
            Goal::Hunt => chosen.is_in_sight(),
            Goal::Cell(cell) => {
                self.is_chasing() && cell == chosen.approach.unwrap_or(chosen.position.cell())
            }
            Goal::Nowhere
            | Goal::Post
            | Goal::Route
            | Goal::Place(_)
            | Goal::Follow
            | Goal::Claim => false,
        })
    }

    /// If it pursues a target to which no path leads, the nearest cell that it can reach.
    #[inline]
    pub fn approach(&self) -> Option<Cell> {
        self.chosen()?.approach.filter(|_| self.is_pursuing())
    }

    /// The cell where its behaviour wants to go.
    #[inline]
    pub fn destination(&self) -> Option<Cell> {
        self.goal_point().map(Point::cell)
    }

    #[inline]
    pub(super) fn goal_point(&self) -> Option<Point> {
        let navigation = self.navigation.as_ref()?;
        let approach = || self.approach().map(Point::center_of);
        match navigation.goal {
            Goal::Nowhere => None,
            _ if navigation.opening.is_some() && self.hiding_place_to_open().is_some() => None,
            Goal::Claim => navigation.claim.as_ref()?.point(),
            Goal::Post => Some(navigation.post.0),
            Goal::Route => Some(navigation.patrol.stop().at.0),
            Goal::Lead => approach().or_else(|| Some(self.top_lead()?.point())),
            Goal::Hunt => approach().or_else(|| self.briefing()?.goal.map(Point::center_of)),
            Goal::Target => approach().or_else(|| Some(self.chosen()?.position)),
            Goal::Cell(cell) => {
                let chased =
                    self.chosen().filter(|it| it.position.cell() == cell && self.is_chasing());
                Some(chased.map_or(Point::center_of(cell), |chosen| chosen.position))
            }
            Goal::Place(place) => {
                Some(navigation.chosen.or(navigation.points_of(place).first().copied())?.0)
            }
            Goal::Follow => navigation.following?.point,
        }
    }

    /// The exact point to which its body is to go: the one that it was sent to, or else its own goal.
    #[inline]
    pub fn exact_destination(&self) -> Option<Destination> {
        let navigation = self.navigation.as_ref()?;
        if let Some(order) = navigation.order {
            return Some(Destination { point: order.point, is_exact: true });
        }
        let is_exact = match navigation.goal {
            Goal::Route => navigation.patrol.stays(),
            goal => matches!(goal, Goal::Post | Goal::Place(_) | Goal::Claim),
        };
        Some(Destination { point: self.goal_point()?, is_exact })
    }

    #[inline]
    pub fn has_arrived(&self, here: Cell) -> bool {
        let goal = self.navigation.as_ref().zip(self.destination());
        goal.is_some_and(|(navigation, goal)| navigation.progress.has_reached(goal, here))
            && self.approach().is_none()
    }

    /// A place that the host never gave counts as unreachable, like a refused claim. So does a target, once the agent has
    /// come as near to it as it can.
    #[inline]
    pub fn stuck(&self) -> Option<StuckCause> {
        let Navigation { goal, progress, claim, .. } = self.navigation.as_deref()?;
        match self.destination() {
            None => {
                let is_refused = claim.as_ref().is_some_and(|it| it.answer == Answer::Refused);
                (is_refused || matches!(goal, Goal::Place(_))).then_some(StuckCause::Unreachable)
            }
            destination if progress.destination != destination => None,
            _ if progress.has_arrived && self.approach().is_some() => Some(StuckCause::Unreachable),
            _ => progress.stuck,
        }
    }

    #[inline]
    pub(super) fn update_navigation(&mut self, context: &Context<'_>) {
        let (here, micros) = (context.position.cell(), context.now.tick_micros);
        let on_route = (self.goal() == Goal::Route).then(|| (self.has_arrived(here), self.stuck()));
        let Some(navigation) = &mut self.navigation else { return };
        if let Some((has_arrived, stuck)) = on_route {
            // Skipping stops would only keep an oscillation going.
            let is_stuck = stuck.is_some_and(|cause| cause != StuckCause::Oscillating);
            navigation.patrol.update(has_arrived, is_stuck, micros);
        }
        navigation.leader_at = context.leader.map(|leader| leader.position);
        if navigation.look == Look::Around {
            navigation.look_micros = (navigation.look_micros + micros) % (4 * GLANCE_MICROS);
        }
    }
}
