//! Delivers reports, and merges and splits hunts as hunters come into and go out of earshot.

use super::hunt::Hunt;
use super::report::{Group, earshot, group_of, outdates};
use super::{MemberStatus, Report, Squad, SquadContext, Topic};
use crate::grid::set_bits;
use crate::id::AgentId;
use crate::space::Space;
use crate::stimulus::Stimulus;

/// Two noises that were heard in the same tick, and seem this few steps apart, count as one.
const SAME_NOISE_WITHIN: u32 = 12;

impl Squad {
    /// Delivers each report that is due to the members that it reaches now.
    pub(super) fn deliver(
        &mut self,
        statuses: &[MemberStatus],
        context: &mut SquadContext,
        tell: &mut impl FnMut(AgentId, Report),
    ) {
        let now = context.now.tick;
        let due: Vec<_> = self.reports.extract_if(.., |report| report.due <= now).collect();
        for report in due {
            let sender = self.index_of(report.from);
            let hearers = match sender {
                _ if report.by_radio => group_of(statuses, |status| status.has_radio),
                Some(sender) => earshot(sender, statuses, context),
                None => 0,
            };
            for who in set_bits(hearers).filter(|&who| Some(who) != sender) {
                tell(self.members[who].id, report);
            }
            match (report.topic, sender) {
                (Topic::Target, _) => self.start_hunt(report.about, hearers, statuses, context),
                (Topic::Check, Some(sender)) => self.settle_offers(sender, hearers, context.space),
                (Topic::Check, None) => {}
            }
        }
    }

    /// The hearers that have no later clue leave their hunts, and hunt from this one together.
    pub(super) fn start_hunt(
        &mut self,
        clue: Stimulus,
        hearers: Group,
        statuses: &[MemberStatus],
        context: &mut SquadContext,
    ) {
        let (mut joining, mut has_sent_for_alarm) = (hearers, false);
        for hunt in self.hunts.iter_mut().filter(|hunt| hunt.hunters & hearers != 0) {
            has_sent_for_alarm |= hunt.has_sent_for_alarm;
            if outdates(&clue, &hunt.clue, context.now.tick_micros) {
                (hunt.hunters, hunt.needs_plan) = (hunt.hunters & !hearers, true);
            } else {
                joining &= !hunt.hunters;
            }
        }
        self.hunts.retain(|hunt| hunt.hunters != 0);
        if joining == 0 {
            return;
        }
        for who in set_bits(joining) {
            (self.members[who].goal, self.members[who].hiding_place) = (None, None);
        }
        let is_same = |hunt: &Hunt| hunt.clue == clue && hunt.hunters & hearers != 0;
        let index = self.hunts.iter().position(is_same).unwrap_or_else(|| {
            self.hunts.push(Hunt::new(clue, joining, self.update_slot(), statuses, context));
            self.hunts.len() - 1
        });
        let hunt = &mut self.hunts[index];
        (hunt.hunters, hunt.needs_plan) = (hunt.hunters | joining, true);
        hunt.has_sent_for_alarm |= has_sent_for_alarm;
    }

    /// A hearer that offered to check the same thing, and was farther from it, defers to the sender.
    fn settle_offers(&mut self, sender: usize, hearers: Group, space: &Space) {
        let (id, Some(theirs)) = (self.members[sender].id, self.members[sender].offer) else {
            return;
        };
        for who in set_bits(hearers) {
            let member = &mut self.members[who];
            let is_farther = |own: Stimulus| {
                (own.kind, own.named_kind, own.tick)
                    == (theirs.kind, theirs.named_kind, theirs.tick)
                    && space.floors().of(own.cell) == space.floors().of(theirs.cell)
                    && own.cell.manhattan(theirs.cell) <= SAME_NOISE_WITHIN * space.subdivision()
                    && (own.distance, who) > (theirs.distance, sender)
            };
            if member.offer.is_some_and(is_farther) {
                member.defers_to.get_or_insert(id);
            }
        }
    }

    /// Members in earshot of a hunter join its hunt. Hunters that are out of contact go on with
    /// their own copy of the map.
    pub(super) fn regroup(&mut self, statuses: &[MemberStatus], context: &mut SquadContext) {
        let radios = group_of(statuses, |status| status.has_radio);
        let everybody = group_of(statuses, |_| true);
        if radios != everybody || self.hunts.iter().any(|hunt| hunt.hunters != everybody) {
            let connected_groups = self.connected_groups(radios, statuses, context);
            let hunts =
                connected_groups.into_iter().filter_map(|group| self.merged_hunt(group, context));
            self.hunts = hunts.collect();
            self.relay(radios, statuses, context);
        }
    }

    /// The connected components of who can hear whom. A radio connects only hunters with the same
    /// clue, because a new clue must go through a delayed report.
    fn connected_groups(
        &self,
        radios: Group,
        statuses: &[MemberStatus],
        context: &mut SquadContext,
    ) -> Vec<Group> {
        let mut connected_groups = Vec::<Group>::new();
        for hunt in &self.hunts {
            let alike = self.hunts.iter().filter(|other| other.clue == hunt.clue);
            let on_air = alike.fold(0, |all, other| all | other.hunters) & radios;
            for who in set_bits(hunt.hunters) {
                let by_radio = if radios >> who & 1 == 1 { on_air } else { 0 };
                let linked = by_radio | earshot(who, statuses, context);
                let met = connected_groups.extract_if(.., |group| *group & linked != 0);
                let group = met.fold(linked, |all, group| all | group);
                connected_groups.push(group);
            }
        }
        connected_groups
    }

    /// The hunt that a group goes on with. It is the one with the latest clue.
    fn merged_hunt(&self, group: Group, context: &SquadContext) -> Option<Hunt> {
        let theirs = || self.hunts.iter().filter(|hunt| hunt.hunters & group != 0);
        let mut merged = theirs()
            .reduce(|a, b| if outdates(&b.clue, &a.clue, context.now.tick_micros) { b } else { a })?
            .clone();
        for other in theirs().filter(|other| other.hunters != merged.hunters) {
            merged.has_sent_for_alarm |= other.has_sent_for_alarm;
            if other.clue == merged.clue {
                merged.map.merge_cleared(&other.map);
            }
        }
        merged.needs_plan |= std::mem::replace(&mut merged.hunters, group) != group;
        Some(merged)
    }

    /// A hunter with a radio passes on a clue that it heard in a shout.
    fn relay(&mut self, radios: Group, statuses: &[MemberStatus], context: &SquadContext) {
        for index in 0..self.hunts.len() {
            let Hunt { hunters, clue, .. } = self.hunts[index];
            let is_on_air =
                self.reports.iter().any(|report| report.by_radio && report.about == clue);
            if let Some(who) =
                set_bits(hunters & radios).next().filter(|_| radios & !hunters != 0 && !is_on_air)
            {
                self.send_by_radio(who, Topic::Target, clue, statuses, context.now);
            }
        }
    }
}
