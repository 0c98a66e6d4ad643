//! Who learns what: reports that arrive, and hunters who lose and regain touch.

use super::hunt::Hunt;
use super::report::{Group, earshot, group_of, outdates};
use super::{Mate, Report, Squad, Surroundings, Topic};
use crate::grid::set_bits;
use crate::id::AgentId;
use crate::stimulus::Stimulus;

/// Two who place noises of one moment so near each other take them for the same.
const SAME_NOISE_WITHIN: u32 = 12;

impl Squad {
    /// Each report that is due goes to those whom it reaches now.
    pub(super) fn deliver(
        &mut self,
        mates: &[Mate],
        around: &mut Surroundings,
        tell: &mut impl FnMut(AgentId, Report),
    ) {
        let now = around.now.tick;
        let due: Vec<_> = self.reports.extract_if(.., |report| report.due <= now).collect();
        for report in due {
            let sender = self.place_of(report.from);
            let hearers = match sender {
                _ if report.by_radio => group_of(mates, |mate| mate.has_radio),
                Some(sender) => earshot(sender, mates, around.space, around.sound),
                None => 0,
            };
            for who in set_bits(hearers).filter(|&who| Some(who) != sender) {
                tell(self.members[who].id, report);
            }
            match (report.topic, sender) {
                (Topic::Target, _) => self.learn(report.about, hearers, mates, around),
                (Topic::Check, Some(sender)) => self.settle_offers(sender, hearers),
                (Topic::Check, None) => {}
            }
        }
    }

    /// Those to whom the clue is news leave what they were doing, and hunt from it together.
    pub(super) fn learn(
        &mut self,
        clue: Stimulus,
        hearers: Group,
        mates: &[Mate],
        around: &Surroundings,
    ) {
        let (mut joining, mut has_sent_for_alarm) = (hearers, false);
        for hunt in self.hunts.iter_mut().filter(|hunt| hunt.hunters & hearers != 0) {
            has_sent_for_alarm |= hunt.has_sent_for_alarm;
            if outdates(&clue, &hunt.clue, around.now.tick_micros) {
                (hunt.hunters, hunt.is_unsettled) = (hunt.hunters & !hearers, true);
            } else {
                joining &= !hunt.hunters;
            }
        }
        self.hunts.retain(|hunt| hunt.hunters != 0);
        if joining == 0 {
            return;
        }
        set_bits(joining).for_each(|who| self.members[who].goal = None);
        let is_same = |hunt: &Hunt| hunt.clue == clue && hunt.hunters & hearers != 0;
        let index = self.hunts.iter().position(is_same).unwrap_or_else(|| {
            self.hunts.push(Hunt::new(clue, joining, self.phase(), mates, around));
            self.hunts.len() - 1
        });
        let hunt = &mut self.hunts[index];
        (hunt.hunters, hunt.is_unsettled) = (hunt.hunters | joining, true);
        hunt.has_sent_for_alarm |= has_sent_for_alarm;
    }

    /// Whoever offered to check the same thing, and was farther from it, leaves it to the sender.
    fn settle_offers(&mut self, sender: usize, hearers: Group) {
        let (id, Some(theirs)) = (self.members[sender].id, self.members[sender].offer) else {
            return;
        };
        for who in set_bits(hearers) {
            let member = &mut self.members[who];
            let is_outdone = |own: Stimulus| {
                (own.kind, own.tick) == (theirs.kind, theirs.tick)
                    && own.cell.manhattan(theirs.cell) <= SAME_NOISE_WITHIN
                    && (own.distance, who) > (theirs.distance, sender)
            };
            if member.offer.is_some_and(is_outdone) {
                member.leaves_it_to.get_or_insert(id);
            }
        }
    }

    /// Hunters call to each other. Whoever is in earshot joins in, and those who have lost touch
    /// go on with a map of their own.
    pub(super) fn call_the_roll(&mut self, mates: &[Mate], around: &mut Surroundings) {
        let radios = group_of(mates, |mate| mate.has_radio);
        let everybody = group_of(mates, |_| true);
        if radios != everybody || self.hunts.iter().any(|hunt| hunt.hunters != everybody) {
            let parties = self.parties(radios, mates, around);
            let hunts = parties.into_iter().filter_map(|party| self.pool(party, around));
            self.hunts = hunts.collect();
            self.relay(radios, mates, around);
        }
    }

    /// The groups that are in touch, each through the next. A radio joins only those who hunt from
    /// one clue, since other news takes time.
    fn parties(&self, radios: Group, mates: &[Mate], around: &mut Surroundings) -> Vec<Group> {
        let mut parties = Vec::<Group>::new();
        for hunt in &self.hunts {
            let alike = self.hunts.iter().filter(|other| other.clue == hunt.clue);
            let on_air = alike.fold(0, |all, other| all | other.hunters) & radios;
            for who in set_bits(hunt.hunters) {
                let by_radio = if radios >> who & 1 == 1 { on_air } else { 0 };
                let linked = by_radio | earshot(who, mates, around.space, around.sound);
                let met = parties.extract_if(.., |party| *party & linked != 0);
                let party = met.fold(linked, |all, party| all | party);
                parties.push(party);
            }
        }
        parties
    }

    /// The hunt that a party goes on with: from the latest clue that any of them has.
    fn pool(&self, party: Group, around: &Surroundings) -> Option<Hunt> {
        let theirs = || self.hunts.iter().filter(|hunt| hunt.hunters & party != 0);
        let mut pooled = theirs()
            .reduce(|a, b| if outdates(&b.clue, &a.clue, around.now.tick_micros) { b } else { a })?
            .clone();
        for other in theirs().filter(|other| other.hunters != pooled.hunters) {
            pooled.has_sent_for_alarm |= other.has_sent_for_alarm;
            if other.clue == pooled.clue {
                pooled.map.learn_from(&other.map);
            }
        }
        pooled.is_unsettled |= std::mem::replace(&mut pooled.hunters, party) != party;
        Some(pooled)
    }

    /// A hunter with a radio passes on what he was told by word of mouth.
    fn relay(&mut self, radios: Group, mates: &[Mate], around: &Surroundings) {
        for index in 0..self.hunts.len() {
            let Hunt { hunters, clue, .. } = self.hunts[index];
            let is_on_air =
                self.reports.iter().any(|report| report.by_radio && report.about == clue);
            if let Some(who) =
                set_bits(hunters & radios).next().filter(|_| radios & !hunters != 0 && !is_on_air)
            {
                self.send_by_radio(who, Topic::Target, clue, mates, around.now);
            }
        }
    }
}
