//! What an agent asks for that others may want too: a position or a spot, and tokens.
//!
//! A mind only asks. The world answers after all have thought.

use super::{Goal, Mind, Navigation};
use crate::behavior::program::{MAX_NESTING, Program};
use crate::format::{record, require, variants};
use crate::id::SpotId;
use crate::math::Point;
use crate::names::{NameId, PositionId, TokenId};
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
    pub(crate) struct Token {
        pub name: TokenId = 1,
        /// The depth of the state that asked.
        owner: u8 = 2,
        /// How long it has waited, or `None` once it has the token.
        pub waited_micros: Option<u32> = 3,
    }
}

impl Token {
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

    pub fn tokens(&self) -> &[Token] {
        self.navigation.as_ref().map_or(&[], |navigation| &navigation.tokens)
    }

    /// Whether the world has anything to answer or to watch over.
    #[inline]
    pub fn has_claims(&self) -> bool {
        self.navigation.as_ref().is_some_and(|it| it.claim.is_some() || !it.tokens.is_empty())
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

    pub fn has_token(&self, name: TokenId) -> bool {
        self.tokens().iter().any(|token| token.name == name && token.waited_micros.is_none())
    }

    pub fn request_token(&mut self, name: TokenId, owner: u8) {
        if let Some(Navigation { tokens, .. }) = self.navigation.as_deref_mut()
            && tokens.iter().all(|token| token.name != name)
        {
            tokens.push(Token { name, owner, waited_micros: Some(0) });
        }
    }

    pub fn release_token(&mut self, name: TokenId) {
        self.navigation.iter_mut().for_each(|it| it.tokens.retain(|token| token.name != name));
    }

    /// Ends the spot, the tokens and the crouch of the states from that depth in.
    #[inline]
    pub(super) fn end_claims(&mut self, depth: usize) {
        let Some(navigation) = &mut self.navigation else { return };
        navigation.crouch.take_if(|owner| usize::from(*owner) >= depth);
        navigation.tokens.retain(|token| usize::from(token.owner) < depth);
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

    /// Gives up its tokens, and goes to the back of each queue.
    pub fn renew_tokens(&mut self) {
        let tokens = self.navigation.iter_mut().flat_map(|navigation| &mut navigation.tokens);
        tokens.for_each(|token| token.waited_micros = Some(0));
    }
}
