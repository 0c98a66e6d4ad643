//! What an agent asks for that others may want too: a position or a spot, and turns.
//!
//! A mind only asks. The world answers after all have thought.

use super::{Goal, Mind, Navigation};
use crate::behavior::program::{MAX_NESTING, Program};
use crate::format::{record, require, variants};
use crate::id::SpotId;
use crate::math::Point;
use crate::names::{NameId, PositionId, TurnId};
use crate::spot::Seat;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wanted {
    Position(PositionId),
    /// A spot of that kind, within that many tiles of that point. With no point it finds none.
    Spot(NameId, Option<Point>, u32),
}

variants!(Wanted { Position(name) = 0, Spot(kind, near, within) = 1 });

/// The world's answer to a claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Answer {
    Waiting,
    Refused,
    Position(Point),
    /// With the index of the seat.
    Spot(SpotId, u8, Seat),
}

variants!(Answer { Waiting = 0, Refused = 1, Position(point) = 2, Spot(id, index, seat) = 3 } default Waiting);

record! {
    /// An agent has one for as long as its goal is `Goal::Claim`.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Claim {
        pub wanted: Wanted = 1,
        /// The depth of the state that asked. A position is kept after that state, with no owner.
        pub owner: Option<u8> = 2,
        pub answer: Answer = 3,
        /// The time since it asked, or since the last answer if that is to be reviewed.
        pub micros: u32 = 4,
        /// Whether every user of its spot is in place.
        pub is_in_use: bool = 5,
    }
    on_load = |it, _| {
        let near = if let Wanted::Spot(_, near, _) = it.wanted { near } else { None };
        let is_in_range = near.into_iter().chain(it.point()).all(Point::is_in_range);
        require(is_in_range && it.owner < Some(MAX_NESTING as u8), "a claim")
    };
}

impl Claim {
    pub fn point(&self) -> Option<Point> {
        match self.answer {
            Answer::Waiting | Answer::Refused => None,
            Answer::Position(point) | Answer::Spot(_, _, Seat { point, .. }) => Some(point),
        }
    }

    pub fn spot(&self) -> Option<SpotId> {
        if let Answer::Spot(id, ..) = self.answer { Some(id) } else { None }
    }

    /// The same in terms of another program, if that can have it.
    pub(super) fn translated(self, old: &Program, new: &Program) -> Option<Self> {
        match self.wanted {
            Wanted::Position(name) => Some(Self {
                wanted: Wanted::Position(new.names.translate(&old.names, name)?),
                ..self
            }),
            Wanted::Spot(..) => new.parts(true).tasks.then_some(self),
        }
    }
}

record! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Turn {
        pub name: TurnId = 1,
        /// The depth of the state that asked.
        owner: u8 = 2,
        /// How long it has waited, or `None` once it has the turn.
        pub waited_micros: Option<u32> = 3,
    }
}

impl Turn {
    pub(super) fn translated(self, old: &Program, new: &Program) -> Option<Self> {
        Some(Self { name: new.names.translate(&old.names, self.name)?, ..self })
    }
}

impl Mind {
    #[inline]
    pub fn claim(&self) -> Option<&Claim> {
        self.navigation.as_ref()?.claim.as_deref()
    }

    pub fn claim_mut(&mut self) -> Option<&mut Claim> {
        self.navigation.as_mut()?.claim.as_deref_mut()
    }

    pub fn turns(&self) -> &[Turn] {
        self.navigation.as_ref().map_or(&[], |navigation| &navigation.turns)
    }

    /// Whether the world has anything to answer or to watch over.
    #[inline]
    pub fn has_claims(&self) -> bool {
        self.navigation.as_ref().is_some_and(|it| it.claim.is_some() || !it.turns.is_empty())
    }

    /// If an active state has already asked for the same, and was not refused, nothing changes.
    pub fn ask_for(&mut self, wanted: Wanted, owner: u8) {
        let is_same = |claim: &Claim| match (claim.wanted, wanted) {
            (Wanted::Spot(kind, ..), Wanted::Spot(other, ..)) => kind == other,
            (old, new) => old == new,
        };
        if self
            .claim()
            .is_some_and(|it| is_same(it) && it.owner.is_some() && it.answer != Answer::Refused)
        {
            return;
        }
        self.go_to(Goal::Claim);
        let claim = Claim {
            wanted,
            owner: Some(owner),
            answer: Answer::Waiting,
            micros: 0,
            is_in_use: false,
        };
        self.navigation.iter_mut().for_each(|it| it.claim = Some(Box::new(claim)));
    }

    pub fn has_turn(&self, name: TurnId) -> bool {
        self.turns().iter().any(|turn| turn.name == name && turn.waited_micros.is_none())
    }

    pub fn ask_turn(&mut self, name: TurnId, owner: u8) {
        if let Some(Navigation { turns, .. }) = self.navigation.as_deref_mut()
            && turns.iter().all(|turn| turn.name != name)
        {
            turns.push(Turn { name, owner, waited_micros: Some(0) });
        }
    }

    pub fn end_turn(&mut self, name: TurnId) {
        self.navigation.iter_mut().for_each(|it| it.turns.retain(|turn| turn.name != name));
    }

    /// Ends the spot, the turns and the crouch of the states from that depth in.
    #[inline]
    pub(super) fn end_claims(&mut self, depth: usize) {
        let Some(navigation) = &mut self.navigation else { return };
        navigation.crouch.take_if(|owner| usize::from(*owner) >= depth);
        navigation.turns.retain(|turn| usize::from(turn.owner) < depth);
        if let Some(claim) = &mut navigation.claim
            && claim.owner.take_if(|owner| usize::from(*owner) >= depth).is_some()
            && matches!(claim.wanted, Wanted::Spot(..))
        {
            navigation.set_goal(Goal::Nowhere);
        }
    }

    /// Gives up its position or spot, and waits for one again.
    pub fn renew_claim(&mut self) {
        if let Some(claim) = self.claim_mut() {
            (claim.answer, claim.micros, claim.is_in_use) = (Answer::Waiting, 0, false);
        }
    }

    /// Gives up its turns, and goes to the back of each queue.
    pub fn renew_turns(&mut self) {
        let turns = self.navigation.iter_mut().flat_map(|navigation| &mut navigation.turns);
        turns.for_each(|turn| turn.waited_micros = Some(0));
    }
}
