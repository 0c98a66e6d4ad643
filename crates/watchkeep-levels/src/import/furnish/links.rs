//! Makes links of the stairs, ladders and teleporters that were paired.

use std::collections::BTreeSet;

use super::keys::Keys;
use super::pairing::{Evidence, Exit, Pair, Pairing};
use super::{Furnisher, Object, Purpose};
use crate::import::drawing::Thing;
use crate::import::error::{Outcome, refuse};
use crate::import::properties::Value;
use crate::level::Level;
use crate::links::LevelLink;

impl Furnisher<'_> {
    /// Gives the indices of the objects that became the ends of links.
    pub(super) fn add_links(
        &mut self,
        things: &[Object<'_>],
        keys: &Keys<'_>,
        notes: &mut Vec<String>,
    ) -> Outcome<BTreeSet<usize>> {
        let is_an_end = |&index: &usize| things[index].0.is_some_and(Purpose::is_a_link);
        let ends = Vec::from_iter((0..things.len()).filter(is_an_end));
        if ends.is_empty() {
            return Ok(BTreeSet::new());
        } else if ends.len() > 2 * Level::MAX_LINKS {
            let most = 2 * Level::MAX_LINKS;
            return refuse(format!("it has more than {most} stairs, ladders and teleporters"));
        }
        let Pairing { pairs, unpaired, .. } = Pairing::of(things, ends, self.drawing, self.frames);
        let (mut links, mut linked) = (Vec::new(), BTreeSet::new());
        for pair in pairs {
            let landing = if let Exit::Object(index) = pair.to { Some(index) } else { None };
            let indices = [Some(pair.from), landing].into_iter().flatten();
            match self.link_of(&pair, things, keys) {
                Ok(link) => {
                    if pair.evidence == Evidence::Guessed {
                        let (name, [from, to]) =
                            (self.drawing.name_of(things[pair.from].1), link.ends());
                        notes.push(format!(
                            "\"{name}\" at {from} was linked to {to}, since nothing else fits it."
                        ));
                    }
                    merge(&mut links, link);
                    linked.extend(indices);
                }
                Err(reason) => {
                    let thing = things[pair.from].1;
                    self.leave_out(thing, &reason, self.location_of(thing));
                }
            }
        }
        links.into_iter().try_for_each(|link| self.level.add_link(link))?;
        for (index, reason) in unpaired {
            self.leave_out(things[index].1, reason, self.location_of(things[index].1));
        }
        for (purpose, thing) in linked.iter().map(|&index| things[index]) {
            let Some(purpose) = purpose.filter(|purpose| purpose.is_a_link()) else { continue };
            *self.placed.entry(purpose).or_default() += 1;
            if let Some(reason) = keys.doubt_about(thing, purpose) {
                self.leave_out(thing, &reason, self.location_of(thing));
            }
        }
        Ok(linked)
    }

    /// The error is why there is none.
    fn link_of(
        &mut self,
        pair: &Pair,
        things: &[Object<'_>],
        keys: &Keys<'_>,
    ) -> Result<LevelLink, String> {
        let (purpose, first) = things[pair.from];
        let purpose = purpose.unwrap_or(Purpose::Stairs);
        let (from, mut ends) = (self.location_of(first), vec![first]);
        let to = match pair.to {
            Exit::Point(point) => self.frames.of(first.map).locate(point),
            Exit::Object(index) => {
                let (its_purpose, other) = things[index];
                ends.extend((its_purpose == Some(purpose)).then_some(other));
                let point = its_purpose.map_or(other.anchor, |it| self.standing_point(other, it));
                self.frames.of(other.map).locate(point)
            }
        };
        self.require_floor(from)?;
        self.require_floor(to).map_err(|reason| reason.replacen("it", "its other end", 1))?;
        if from == to {
            return Err("it leads to its own cell".into());
        }
        let is_one_way_unasked = purpose == Purpose::Teleporter && pair.evidence == Evidence::Named;
        let says = |end: &Thing| {
            let truth = |name| end.properties.find(&[name]).and_then(Value::truth);
            truth("oneway").or(truth("twoway").map(|is_two_way| !is_two_way))
        };
        let mut link = LevelLink::new(from, to);
        link.is_one_way = says(first).unwrap_or(is_one_way_unasked);
        if pair.evidence != Evidence::Named && !link.is_one_way && says(ends[1]) == Some(true) {
            ends.reverse();
            (link.from, link.to, link.is_one_way) = (to, from, true);
        }
        if link.is_one_way {
            ends.truncate(1);
        }
        let costs = f64::from(*LevelLink::COSTS.start())..=f64::from(*LevelLink::COSTS.end());
        for end in ends {
            let cost = self.number_in((end, self.location_of(end)), &["cost"], costs.clone());
            link.cost = link.cost.max(cost.unwrap_or(1.0).round() as u8);
            link.key = link.key.or(keys.lock_of(end, purpose)?);
            link.kind = link.kind.or(own_kind(end, purpose));
        }
        link.kind.get_or_insert_with(|| purpose.to_string());
        Ok(link)
    }
}

/// What its property `kind` says, unless that only repeats its purpose.
fn own_kind(end: &Thing, purpose: Purpose) -> Option<String> {
    let kind = end.properties.find(&["kind"])?.text()?.trim();
    (LevelLink::is_a_kind(kind) && Purpose::called(kind) != Some(purpose)).then(|| kind.into())
}

/// Two ends that name each other make one link, unless the two ways differ.
fn merge(links: &mut Vec<LevelLink>, new: LevelLink) {
    let is_the_way_back = |old: &&mut LevelLink| {
        let is_alike = (old.cost, old.key, &old.kind) == (new.cost, new.key, &new.kind);
        old.ends() == [new.to, new.from] && (is_alike || !(old.is_one_way || new.is_one_way))
    };
    match links.iter_mut().find(is_the_way_back) {
        Some(old) => old.is_one_way = false,
        None => links.push(new),
    }
}
