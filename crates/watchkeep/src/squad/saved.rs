//! A squad in a save.

use super::hunt::Hunt;
use super::{Briefing, MAX_MEMBERS, Member, Report, Role, Squad, Topic, Word};
use crate::format::{saved_by_field, saved_by_name};

saved_by_field!(
    Squad { members, reports, hunts, tip, micros_to_roll_call, is_resting },
    "a squad" if |squad, _| squad.is_sound()
);
saved_by_field!(Member {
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
});
saved_by_name!(Word { Check(lead), Target(clue), Done });
saved_by_name!(Role { Check, StandBy, Alarm, Chase, Search, CutOff });
saved_by_field!(Briefing { is_in_squad, role, clue, goal });
saved_by_name!(Topic { Check, Target });
saved_by_field!(
    Report { from, topic, about, by_radio, sent, due },
    "the time of a report" if |report, now| report.sent < now && now < report.due
);
saved_by_field!(Hunt {
    hunters,
    clue,
    map,
    has_sent_for_alarm,
    is_unsettled,
    surveyed_for,
    stride,
    micros_to_look,
    micros_to_plan,
});

impl Squad {
    /// Whether each hunt has members of its own.
    fn is_sound(&self) -> bool {
        let take = |free: u64, hunt: &Hunt| {
            (hunt.hunters != 0 && hunt.hunters & !free == 0).then_some(free & !hunt.hunters)
        };
        let count = self.members.len();
        (1..=MAX_MEMBERS).contains(&count)
            && self.hunts.iter().try_fold(u64::MAX >> (MAX_MEMBERS - count), take).is_some()
    }
}
