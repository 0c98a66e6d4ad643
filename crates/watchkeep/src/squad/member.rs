//! One member of a squad: what the squad knows about it, and what the squad tells it.

use crate::format::{record, state, variants};
use crate::grid::Permits;
use crate::id::{AgentId, SpotId};
use crate::math::{Cell, Direction};
use crate::names::PlaceId;
use crate::place_point::PlacePoint;
use crate::sense::{Observer, Sight};
use crate::stimulus::Stimulus;

/// The `[squad]` table of a behaviour. Lengths and fractions are in fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SquadDef {
    pub shout: u32,
    pub radio_micros: u32,
    /// The place that one hunter is sent to.
    pub alarm: Option<PlaceId>,
    pub target_speed: u32,
    /// In whole steps.
    pub range: u32,
    pub persistence_micros: u32,
    pub thoroughness: u32,
    pub foresight: u32,
    pub cuts_off: bool,
}

/// The part that an agent has in its squad's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It checks a noise or an open door for the others.
    Check,
    /// It noticed the same thing, and leaves the checking to a nearer member.
    StandBy,
    /// It is to raise the alarm.
    Alarm,
    /// It hunts, and has the target in sight.
    Chase,
    /// It searches its part of the map.
    Search,
    /// It approaches another member's part from the far side.
    CutOff,
}

impl Role {
    /// Its name in behaviour files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Check => "check",
            Self::StandBy => "stand_by",
            Self::Alarm => "alarm",
            Self::Chase => "chase",
            Self::Search => "search",
            Self::CutOff => "cut_off",
        }
    }
}

variants!(Role { Check = 0, StandBy = 1, Alarm = 2, Chase = 3, Search = 4, CutOff = 5 });

/// What an agent tells its squad.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Message {
    /// It offers to check this lead.
    Check(Stimulus),
    /// It has this clue to the target's position.
    Target(Stimulus),
    /// It has raised the alarm, or cannot.
    Done,
}

variants!(Message { Check(lead) = 0, Target(clue) = 1, Done = 2 });

record! {
    /// All that a mind knows about its squad.
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Briefing {
        pub is_in_squad: bool = 36,
        pub role: Option<Role> = 37,
        /// The clue from which its hunt began.
        pub clue: Option<Stimulus> = 38,
        /// The end of its search path.
        pub goal: Option<Cell> = 39,
        /// The hiding place there that it is to open.
        pub hiding_place: Option<SpotId> = 101,
    }
}

/// What a member tells the squad about itself in this tick. It holds no target's true position.
pub(crate) struct MemberStatus<'a> {
    pub def: &'a SquadDef,
    pub observer: Observer,
    pub sight: Option<&'a Sight>,
    pub sees_someone: bool,
    pub lead: Option<&'a Stimulus>,
    pub permits: Permits,
    /// The width of its body, in cells.
    pub size: i32,
    pub has_radio: bool,
    pub alarms: &'a [PlacePoint],
    /// The cell at which a new path begins: its own, or the one that it is stepping into.
    pub start: Cell,
    pub heading: Option<Direction>,
    pub can_move: bool,
    /// The hiding place that it has begun to open.
    pub opening: Option<SpotId>,
    /// A disabled member keeps its place in a hunt, but hears and says nothing.
    pub is_enabled: bool,
}

state! {
    #[derive(Debug)]
    pub(crate) struct Member {
        pub id: AgentId = 1,
        /// Its messages from the last tick.
        pub(super) outbox: Vec<Message> = 2,
        /// The lead that it has offered to check.
        pub(super) offer: Option<Stimulus> = 3,
        /// The nearer member that checks that lead instead.
        pub(super) defers_to: Option<AgentId> = 4,
        /// The latest clue that it has reported, or will report when `micros_to_next_report` is 0.
        pub(super) news: Option<Stimulus> = 5,
        pub(super) is_news_unsent: bool = 6,
        pub(super) micros_to_next_report: u32 = 7,
        pub(super) runs_for_alarm: bool = 8,
        pub(super) goal: Option<Cell> = 9,
        pub(super) cuts_off: bool = 10,
        pub(super) hiding_place: Option<SpotId> = 11,
    }
}

impl Member {
    pub fn new(id: AgentId) -> Self {
        Self {
            id,
            outbox: Vec::new(),
            offer: None,
            defers_to: None,
            news: None,
            is_news_unsent: false,
            micros_to_next_report: 0,
            runs_for_alarm: false,
            goal: None,
            cuts_off: false,
            hiding_place: None,
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.offer.is_none() && !self.is_news_unsent && self.micros_to_next_report == 0
    }

    pub(super) fn briefing(&self, clue: Option<Stimulus>, sees_someone: bool) -> Briefing {
        let role = match clue {
            _ if self.runs_for_alarm => Some(Role::Alarm),
            Some(_) if sees_someone => Some(Role::Chase),
            Some(_) if self.cuts_off => Some(Role::CutOff),
            Some(_) => Some(Role::Search),
            None if self.defers_to.is_some() => Some(Role::StandBy),
            None => self.offer.map(|_| Role::Check),
        };
        Briefing {
            is_in_squad: true,
            role,
            clue,
            goal: clue.map(|clue| self.goal.unwrap_or(clue.cell)),
            hiding_place: clue.and(self.hiding_place),
        }
    }
}
