//! Squads: agents who tell each other what they notice, and search together.
//!
//! A squad is handed only what its members know of themselves, so it cannot cheat any more than a
//! mind can.

mod hunt;
mod member;
mod report;
mod saved;
mod touch;

use hunt::Hunt;
pub use member::Role;
pub(crate) use member::{Briefing, Mate, Member, SquadDef, Word};
use report::group_of;
pub(crate) use report::outdates;
pub use report::{Report, Topic};

use crate::checksum::{Checksum, Digest};
use crate::error::Error;
use crate::id::AgentId;
use crate::math::Cell;
use crate::memory::Now;
use crate::nav::Ways;
use crate::reuse::clone_into_buffers;
use crate::search::SearchMap;
use crate::sense::SoundField;
use crate::space::Space;
use crate::stimulus::{Stimulus, StimulusKind};

pub(crate) const MAX_MEMBERS: usize = 64;

/// One who keeps the target in sight reports no more often.
const REPORT_MICROS: u32 = 600_000;
const ROLL_CALL_MICROS: u32 = 1_000_000;
/// Hunts that begin together are set off by so many different parts of a beat, so that no one tick
/// bears all their work.
const PHASES: u32 = 17;

/// What a squad needs of its world in one tick.
pub(crate) struct Surroundings<'a> {
    pub space: &'a Space,
    pub ways: &'a mut Ways,
    pub sound: &'a mut SoundField,
    pub now: Now,
}

#[derive(Debug, Default)]
pub(crate) struct Squad {
    members: Vec<Member>,
    /// On their way.
    reports: Vec<Report>,
    /// No member is on two.
    hunts: Vec<Hunt>,
    /// From the host, for the next tick.
    tip: Option<Cell>,
    micros_to_roll_call: u32,
    /// Whether the last tick left nothing to do.
    is_resting: bool,
}

clone_into_buffers!(Squad { members, reports, hunts, tip, micros_to_roll_call, is_resting });

impl Squad {
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn reports(&self) -> &[Report] {
        &self.reports
    }

    pub fn is_resting(&self) -> bool {
        self.is_resting
    }

    pub fn map_of(&self, id: AgentId) -> Option<&SearchMap> {
        self.hunt_of(self.place_of(id)?).map(|hunt| &hunt.map)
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

    /// Those who were in touch with him take over his work.
    pub fn remove(&mut self, id: AgentId) {
        let Some(who) = self.place_of(id) else { return };
        let (member, before) = (self.members.remove(who), (1 << who) - 1);
        for hunt in &mut self.hunts {
            if hunt.hunters >> who & 1 == 1 {
                hunt.is_unsettled = true;
                hunt.has_sent_for_alarm &= !member.runs_for_alarm;
            }
            hunt.hunters = hunt.hunters & before | hunt.hunters >> 1 & !before;
        }
        self.hunts.retain(|hunt| hunt.hunters != 0);
        // They offer anew, and so settle who is nearest now.
        for other in self.members.iter_mut().filter(|other| other.leaves_it_to == Some(id)) {
            (other.offer, other.leaves_it_to) = (None, None);
        }
    }

    pub fn tip_off(&mut self, cell: Cell) {
        (self.tip, self.is_resting) = (Some(cell), false);
    }

    /// Takes what a member says, for the next tick.
    pub fn hear(&mut self, id: AgentId, word: Word) {
        if let Some(who) = self.place_of(id) {
            self.members[who].said.push(word);
            self.is_resting = false;
        }
    }

    /// Delivers reports and shares out the work. For each of the `mates`, who are its members in
    /// order, it gives a briefing and a route, which is empty if it has not changed.
    pub fn step(
        &mut self,
        mates: &[Mate],
        around: &mut Surroundings,
        mut tell: impl FnMut(AgentId, Report),
    ) -> Vec<(Briefing, Vec<Cell>)> {
        let now = around.now;
        (0..mates.len()).for_each(|who| self.send_reports(who, mates, now));
        self.hunts.retain_mut(|hunt| hunt.pass_time(mates, around));
        let was_hunting = !self.hunts.is_empty();
        if let Some(cell) = self.tip.take() {
            let clue = Stimulus::new(StimulusKind::Sighting, cell, now.tick);
            self.learn(clue, group_of(mates, |_| true), mates, around);
        }
        self.deliver(mates, around, &mut tell);
        self.micros_to_roll_call = self.micros_to_roll_call.saturating_sub(now.tick_micros);
        if self.hunts.is_empty() {
            self.micros_to_roll_call = 0;
        } else if !was_hunting {
            self.micros_to_roll_call = ROLL_CALL_MICROS - ROLL_CALL_MICROS / PHASES * self.phase();
        } else if self.micros_to_roll_call == 0 {
            self.micros_to_roll_call = ROLL_CALL_MICROS;
            self.call_the_roll(mates, around);
        }
        let mut routes = vec![Vec::new(); mates.len()];
        for hunt in &mut self.hunts {
            hunt.direct(&mut self.members, mates, around, &mut routes);
        }

        self.is_resting = self.hunts.is_empty()
            && self.reports.is_empty()
            && self.members.iter().all(Member::is_idle);
        let briefing = |who: usize| {
            self.members[who]
                .briefing(self.hunt_of(who).map(|hunt| hunt.clue), mates[who].sees_someone)
        };
        (0..mates.len()).map(briefing).zip(routes).collect()
    }

    /// What the member said in the last tick, and news that he had to hold back.
    fn send_reports(&mut self, who: usize, mates: &[Mate], now: Now) {
        let (member, mut offer) = (&mut self.members[who], None);
        for word in member.said.drain(..) {
            match word {
                Word::Check(lead)
                    if member.offer != Some(lead) && lead.kind != StimulusKind::Sighting =>
                {
                    (member.offer, member.leaves_it_to, offer) = (Some(lead), None, Some(lead));
                }
                Word::Target(clue)
                    if member.news.is_none_or(|told| outdates(&clue, &told, now.tick_micros)) =>
                {
                    (member.news, member.is_news_unsent) = (Some(clue), true);
                }
                Word::Done => member.runs_for_alarm = false,
                Word::Check(_) | Word::Target(_) => {}
            }
        }
        if member.offer.as_ref() != mates[who].lead {
            (member.offer, member.leaves_it_to) = (None, None);
        }
        member.micros_to_next_report = member.micros_to_next_report.saturating_sub(now.tick_micros);
        let news =
            member.news.filter(|_| member.is_news_unsent && member.micros_to_next_report == 0);
        if news.is_some() {
            (member.is_news_unsent, member.micros_to_next_report) = (false, REPORT_MICROS);
        }

        for (topic, about) in [(Topic::Check, offer), (Topic::Target, news)] {
            let Some(about) = about else { continue };
            // Where all have radios, nobody gives himself away by shouting.
            if mates.iter().any(|mate| !mate.has_radio) {
                let (from, sent, due) = (self.members[who].id, now.tick - 1, now.tick);
                self.reports.push(Report { from, topic, about, by_radio: false, sent, due });
            }
            if mates[who].has_radio {
                self.send_by_radio(who, topic, about, mates, now);
            }
        }
    }

    fn send_by_radio(
        &mut self,
        who: usize,
        topic: Topic,
        about: Stimulus,
        mates: &[Mate],
        now: Now,
    ) {
        let (from, sent) = (self.members[who].id, now.tick - 1);
        let due = sent
            .saturating_add(mates[who].def.radio_micros.div_ceil(now.tick_micros).max(1).into());
        self.reports.push(Report { from, topic, about, by_radio: true, sent, due });
    }

    fn phase(&self) -> u32 {
        self.members.first().map_or(0, |first| first.id.0.index() as u32 % PHASES)
    }

    fn place_of(&self, id: AgentId) -> Option<usize> {
        self.members.iter().position(|member| member.id == id)
    }

    fn hunt_of(&self, who: usize) -> Option<&Hunt> {
        self.hunts.iter().find(|hunt| hunt.hunters >> who & 1 == 1)
    }
}

impl Digest for Squad {
    fn digest(&self, sum: &mut Checksum) {
        let Self { members, reports, hunts, tip, micros_to_roll_call, is_resting } = self;
        sum.add(members).add(reports).add(hunts).add(tip).add(micros_to_roll_call).add(is_resting);
    }
}
