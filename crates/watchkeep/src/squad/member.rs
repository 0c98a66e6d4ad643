//! One member of a squad: what the squad knows of him, and what it tells him.

use crate::checksum::{Checksum, Digest};
use crate::door::Keys;
use crate::id::AgentId;
use crate::math::{Cell, Direction};
use crate::reuse::clone_into_buffers;
use crate::sense::{Observer, Sight};
use crate::stimulus::Stimulus;

/// The `[squad]` table of a behaviour. Lengths and shares are in fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SquadDef {
    pub shout: u32,
    pub radio_micros: u32,
    /// The place that one hunter is sent to.
    pub alarm: Option<u16>,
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
    /// He looks into a noise or an open door for the others.
    Check,
    /// He noticed it too, and leaves it to one who was nearer.
    StandBy,
    /// He is to raise the alarm.
    Alarm,
    /// He hunts, and has the target in sight.
    Chase,
    /// He searches his share of the map.
    Search,
    /// He closes in on another's share from the far side.
    CutOff,
}

impl Role {
    /// As behaviour files spell it.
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

/// What a mind has to say to its squad.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Word {
    Check(Stimulus),
    Target(Stimulus),
    /// He has raised the alarm, or cannot.
    Done,
}

/// All that a mind knows of its squad.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Briefing {
    pub is_in_squad: bool,
    pub role: Option<Role>,
    /// What the hunt that he is on began from.
    pub clue: Option<Stimulus>,
    /// Where his share of the search ends.
    pub goal: Option<Cell>,
}

/// What a member can tell the squad about himself in this tick. None of it is about a target's
/// true place.
pub(crate) struct Mate<'a> {
    pub def: &'a SquadDef,
    pub eye: Observer,
    pub sight: Option<&'a Sight>,
    pub sees_someone: bool,
    pub lead: Option<&'a Stimulus>,
    pub keys: Keys,
    pub has_radio: bool,
    pub alarms: &'a [Cell],
    /// The cell that a new route begins at: his own, or the one that he is stepping into.
    pub start: Cell,
    pub heading: Option<Direction>,
    pub can_move: bool,
}

#[derive(Debug)]
pub(crate) struct Member {
    pub id: AgentId,

    /// What he said in the last tick.
    pub(super) said: Vec<Word>,
    /// The lead that he has offered to check, and who will do so instead.
    pub(super) offer: Option<Stimulus>,
    pub(super) leaves_it_to: Option<AgentId>,
    /// The latest clue to the target that he has had to tell, and whether he has yet to.
    pub(super) news: Option<Stimulus>,
    pub(super) is_news_unsent: bool,
    pub(super) micros_to_next_report: u32,
    pub(super) runs_for_alarm: bool,
    pub(super) goal: Option<Cell>,
    pub(super) cuts_off: bool,
}

clone_into_buffers!(Member {
    id,
    said,
    offer,
    leaves_it_to,
    news,
    is_news_unsent,
    micros_to_next_report,
    runs_for_alarm,
    goal,
    cuts_off
});

impl Member {
    pub fn new(id: AgentId) -> Self {
        Self {
            id,
            said: Vec::new(),
            offer: None,
            leaves_it_to: None,
            news: None,
            is_news_unsent: false,
            micros_to_next_report: 0,
            runs_for_alarm: false,
            goal: None,
            cuts_off: false,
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
            None if self.leaves_it_to.is_some() => Some(Role::StandBy),
            None => self.offer.map(|_| Role::Check),
        };
        Briefing {
            is_in_squad: true,
            role,
            clue,
            goal: clue.map(|clue| self.goal.unwrap_or(clue.cell)),
        }
    }
}

impl Digest for SquadDef {
    fn digest(&self, sum: &mut Checksum) {
        let Self {
            shout,
            radio_micros,
            alarm,
            target_speed,
            range,
            persistence_micros,
            thoroughness,
            foresight,
            cuts_off,
        } = self;
        sum.add(shout).add(radio_micros).add(alarm).add(target_speed).add(range);
        sum.add(persistence_micros).add(thoroughness).add(foresight).add(cuts_off);
    }
}

impl Digest for Word {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::Check(lead) => sum.add(&0_u8).add(lead),
            Self::Target(clue) => sum.add(&1_u8).add(clue),
            Self::Done => sum.add(&2_u8),
        };
    }
}

impl Digest for Briefing {
    fn digest(&self, sum: &mut Checksum) {
        let Self { is_in_squad, role, clue, goal } = self;
        sum.add(is_in_squad).add(&role.map(|role| role as u8)).add(clue).add(goal);
    }
}

impl Digest for Member {
    fn digest(&self, sum: &mut Checksum) {
        let Self {
            id,
            said,
            offer,
            leaves_it_to,
            news,
            is_news_unsent,
            micros_to_next_report,
            runs_for_alarm,
            goal,
            cuts_off,
        } = self;
        sum.add(id).add(said).add(offer).add(leaves_it_to).add(news).add(is_news_unsent);
        sum.add(micros_to_next_report).add(runs_for_alarm).add(goal).add(cuts_off);
    }
}
