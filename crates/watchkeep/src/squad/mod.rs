//! Squads: agents who tell each other what they notice, and search together.
//!
//! A squad is given only what its members know, so it cannot cheat.

mod communication;
mod hunt;
mod member;
mod report;

use hunt::Hunt;
pub use member::Role;
pub(crate) use member::{Briefing, Member, MemberStatus, Message, SquadDef};
use report::group_of;
pub(crate) use report::outdates;
pub use report::{Report, Topic};

use crate::error::Error;
use crate::format::{require, state};
use crate::grid::Grid;
use crate::id::{AgentId, SpotId};
use crate::math::Cell;
use crate::memory::Now;
use crate::nav::{Measure, PathfinderCache};
use crate::search::{SearchMap, SearchPlan};
use crate::sense::SoundField;
use crate::space::Space;
use crate::stimulus::{Stimulus, StimulusKind};
use crate::work::Work;

pub(crate) const MAX_MEMBERS: usize = 64;

/// The shortest time between two reports by a member that keeps the target in sight.
const REPORT_MICROS: u32 = 600_000;
/// How often hunts merge and split, according to who can hear whom.
const REGROUP_MICROS: u32 = 1_000_000;
/// Hunts that start in the same tick are staggered over this many update slots.
const UPDATE_SLOTS: u32 = 17;

/// What a squad needs from its world in one tick.
pub(crate) struct SquadContext<'a> {
    pub space: &'a Space,
    pub grid: &'a Grid,
    pub pathfinders: &'a mut PathfinderCache,
    pub measure: Measure<'a>,
    pub work: &'a mut Work,
    pub sound: &'a mut SoundField,
    pub now: Now,
    /// Whether a hunt searches farther out when a tip proves wrong.
    pub widens: bool,
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Squad {
        pub number: u32 = 1,
        members: Vec<Member> = 2,
        /// Reports that have been sent and have not yet arrived.
        reports: Vec<Report> = 3,
        /// No member is in two hunts.
        hunts: Vec<Hunt> = 4,
        /// A tip from the host, for the next tick.
        tip: Option<Cell> = 5,
        /// How old that tip is.
        tip_age_micros: u32 = 8,
        micros_to_regroup: u32 = 6,
        /// Whether the last tick left nothing to do.
        is_idle: bool = 7,
        /// For how many ticks in a row the budget has left nothing for it.
        pub skipped_ticks: u32 = 9,
    }
    on_load = |squad, _| require(squad.are_hunters_valid(), "a squad");
}

impl Squad {
    pub fn new(number: u32) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn reports(&self) -> &[Report] {
        &self.reports
    }

    pub fn is_idle(&self) -> bool {
        self.is_idle
    }

    pub fn map_of(&self, id: AgentId) -> Option<&SearchMap> {
        self.hunt_of(self.index_of(id)?).map(|hunt| &hunt.map)
    }

    pub fn require_room(&self) -> Result<(), Error> {
        if self.members.len() < MAX_MEMBERS {
            Ok(())
        } else {
            Err(Error::SquadFull { limit: MAX_MEMBERS })
        }
    }

    pub fn add(&mut self, id: AgentId) {
        self.members.push(Member::new(id));
    }

    /// The other members of its hunt take over its work.
    pub fn remove(&mut self, id: AgentId) {
        let Some(who) = self.index_of(id) else { return };
        self.share_out_work(id);
        self.members.remove(who);
        let before = (1 << who) - 1;
        for hunt in &mut self.hunts {
            hunt.hunters = hunt.hunters & before | hunt.hunters >> 1 & !before;
        }
        self.hunts.retain(|hunt| hunt.hunters != 0);
    }

    /// Plans again, because this member can no longer do its part, or can once more.
    pub fn share_out_work(&mut self, id: AgentId) {
        let Some(who) = self.index_of(id) else { return };
        let ran_for_alarm = std::mem::take(&mut self.members[who].runs_for_alarm);
        for hunt in self.hunts.iter_mut().filter(|hunt| hunt.hunters >> who & 1 == 1) {
            hunt.needs_plan = true;
            hunt.has_sent_for_alarm &= !ran_for_alarm;
        }
        self.is_idle &= !ran_for_alarm;
        // These members offer again, which decides who is nearest now.
        for other in self.members.iter_mut().filter(|other| other.defers_to == Some(id)) {
            (other.offer, other.defers_to) = (None, None);
        }
    }

    /// A member has opened that hiding place.
    pub fn rule_out(&mut self, id: AgentId, hiding_place: SpotId) {
        let Some(who) = self.index_of(id) else { return };
        self.members[who].hiding_place = None;
        for hunt in self.hunts.iter_mut().filter(|hunt| hunt.hunters >> who & 1 == 1) {
            hunt.map.rule_out_hiding_place(hiding_place);
            hunt.needs_plan = true;
        }
    }

    pub fn tip_off(&mut self, cell: Cell, age_micros: u32) {
        (self.tip, self.tip_age_micros, self.is_idle) = (Some(cell), age_micros, false);
    }

    /// Queues a member's message for the next tick.
    pub fn post(&mut self, id: AgentId, message: Message) {
        if let Some(who) = self.index_of(id) {
            self.members[who].outbox.push(message);
            self.is_idle = false;
        }
    }

    /// In place of a step, when the budget is spent.
    pub fn skip(&mut self, now: Now) {
        self.skipped_ticks = self.skipped_ticks.saturating_add(1);
        self.reports.iter_mut().for_each(|report| report.due = report.due.max(now.tick + 1));
    }

    /// Delivers reports and updates the hunts. `statuses` has one item for each member. Returns each
    /// one's briefing and search path, which is empty if it has not changed.
    pub fn step(
        &mut self,
        statuses: &[MemberStatus],
        context: &mut SquadContext,
        mut tell: impl FnMut(AgentId, Report),
    ) -> Vec<(Briefing, SearchPlan)> {
        let now = context.now;
        let skipped = std::mem::take(&mut self.skipped_ticks).saturating_mul(now.tick_micros);
        for hunt in self.hunts.iter_mut().filter(|_| skipped > 0) {
            hunt.make_up_for(skipped, statuses);
        }
        (0..statuses.len()).for_each(|who| self.send_reports(who, statuses, now));
        self.hunts.retain_mut(|hunt| hunt.pass_time(statuses, context));
        let was_hunting = !self.hunts.is_empty();
        if let Some(cell) = self.tip.take() {
            let clue = Stimulus::new(StimulusKind::Sighting, cell, now.tick);
            self.start_hunt(clue, group_of(statuses, |it| it.is_enabled), statuses, context);
            let age = std::mem::take(&mut self.tip_age_micros);
            for hunt in self.hunts.iter_mut().filter(|hunt| hunt.clue == clue) {
                hunt.give_head_start(age, statuses);
            }
        }
        self.deliver(statuses, context, &mut tell);
        self.micros_to_regroup = self.micros_to_regroup.saturating_sub(now.tick_micros);
        if self.hunts.is_empty() {
            self.micros_to_regroup = 0;
        } else if !was_hunting {
            self.micros_to_regroup =
                REGROUP_MICROS - REGROUP_MICROS / UPDATE_SLOTS * self.update_slot();
        } else if self.micros_to_regroup == 0 {
            self.micros_to_regroup = REGROUP_MICROS;
            self.regroup(statuses, context);
        }
        let mut paths = vec![SearchPlan::default(); statuses.len()];
        for hunt in &mut self.hunts {
            hunt.update(&mut self.members, statuses, context, &mut paths);
        }

        self.is_idle = self.hunts.is_empty()
            && self.reports.is_empty()
            && self.members.iter().all(Member::is_idle);
        let briefing = |who: usize| {
            self.members[who]
                .briefing(self.hunt_of(who).map(|hunt| hunt.clue), statuses[who].sees_someone)
        };
        (0..statuses.len()).map(briefing).zip(paths).collect()
    }

    /// Sends the member's messages from the last tick, and any news that had to wait.
    fn send_reports(&mut self, who: usize, statuses: &[MemberStatus], now: Now) {
        let (member, mut offer) = (&mut self.members[who], None);
        for message in member.outbox.drain(..) {
            match message {
                Message::Check(lead)
                    if member.offer != Some(lead) && lead.kind != StimulusKind::Sighting =>
                {
                    (member.offer, member.defers_to, offer) = (Some(lead), None, Some(lead));
                }
                Message::Target(clue)
                    if member.news.is_none_or(|told| outdates(&clue, &told, now.tick_micros)) =>
                {
                    (member.news, member.is_news_unsent) = (Some(clue), true);
                }
                Message::Done => member.runs_for_alarm = false,
                Message::Check(_) | Message::Target(_) => {}
            }
        }
        if member.offer.as_ref() != statuses[who].lead {
            (member.offer, member.defers_to) = (None, None);
        }
        member.micros_to_next_report = member.micros_to_next_report.saturating_sub(now.tick_micros);
        let news =
            member.news.filter(|_| member.is_news_unsent && member.micros_to_next_report == 0);
        if news.is_some() {
            (member.is_news_unsent, member.micros_to_next_report) = (false, REPORT_MICROS);
        }

        for (topic, about) in [(Topic::Check, offer), (Topic::Target, news)] {
            let Some(about) = about.filter(|_| statuses[who].is_enabled) else { continue };
            // If all members have radios, nobody shouts.
            if statuses.iter().any(|status| status.is_enabled && !status.has_radio) {
                let (from, sent, due) = (self.members[who].id, now.tick - 1, now.tick);
                self.reports.push(Report { from, topic, about, by_radio: false, sent, due });
            }
            if statuses[who].has_radio {
                self.send_by_radio(who, topic, about, statuses, now);
            }
        }
    }

    fn send_by_radio(
        &mut self,
        who: usize,
        topic: Topic,
        about: Stimulus,
        statuses: &[MemberStatus],
        now: Now,
    ) {
        let (from, sent) = (self.members[who].id, now.tick - 1);
        let due = sent
            .saturating_add(statuses[who].def.radio_micros.div_ceil(now.tick_micros).max(1).into());
        self.reports.push(Report { from, topic, about, by_radio: true, sent, due });
    }

    /// Whether each hunt has hunters, and they are members that are in no other hunt.
    fn are_hunters_valid(&self) -> bool {
        let take = |free: u64, hunt: &Hunt| {
            (hunt.hunters != 0 && hunt.hunters & !free == 0).then_some(free & !hunt.hunters)
        };
        let count = self.members.len();
        (1..=MAX_MEMBERS).contains(&count)
            && self.hunts.iter().try_fold(u64::MAX >> (MAX_MEMBERS - count), take).is_some()
    }

    fn update_slot(&self) -> u32 {
        self.members.first().map_or(0, |first| first.id.0.index() as u32 % UPDATE_SLOTS)
    }

    fn index_of(&self, id: AgentId) -> Option<usize> {
        self.members.iter().position(|member| member.id == id)
    }

    fn hunt_of(&self, who: usize) -> Option<&Hunt> {
        self.hunts.iter().find(|hunt| hunt.hunters >> who & 1 == 1)
    }
}
