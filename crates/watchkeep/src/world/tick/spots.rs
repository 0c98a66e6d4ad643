//! Finds spots for agents, and starts and ends their use.

use crate::behavior::{Answer, Wanted};
use crate::id::{AgentId, Key, SpotId};
use crate::math::Point;
use crate::memory::Now;
use crate::names::NameId;
use crate::nav::Reach;
use crate::place_point::PlacePoint;
use crate::task::Task;
use crate::world::{State, World};

/// Of the free spots that are nearest in a straight line, this many are compared by their paths.
const MAX_COMPARED: usize = 4;

impl State {
    /// The nearest free seat. One at which a partner is expected comes before any other.
    pub(super) fn find_spot(
        &self,
        (kind, near, within): (NameId, Point, u32),
        claimants: &[Key],
        reach: &mut Reach<'_>,
    ) -> Option<Answer> {
        let (space, taken) = (&self.space, self.taken_seats(claimants));
        let is_taken = |seat| taken.binary_search_by_key(&seat, |&(seat, _)| seat).is_ok();
        let within = within.saturating_mul(space.subdivision());
        let mut free = Vec::new();
        reach.work.spend(space.spots.len() as u64);
        for (key, spot) in space.spots.iter().filter(|(_, spot)| spot.kind == Some(kind)) {
            for (seat, index) in spot.seats().zip(0..) {
                // Another floor is as far as can be, so only a request with no limit reaches it.
                let distance =
                    space.offset(near, seat.point).map_or(i32::MAX as u32, Point::length);
                if distance <= within && !is_taken((SpotId(key), index)) {
                    let is_alone = !is_taken((SpotId(key), 1 - index));
                    free.push(((is_alone, distance), SpotId(key), index, seat));
                }
            }
        }
        free.sort_by_key(|&(rank, ..)| rank);
        let compared = if near == reach.from { MAX_COMPARED } else { 1 };
        let reachable = free.into_iter().filter(|it| reach.can_reach(it.3.point.cell()));
        let mut nearest = Vec::from_iter(reachable.take(compared));
        let is_alone = nearest.first()?.0.0;
        nearest.retain(|it| it.0.0 == is_alone);
        let points = Vec::from_iter(nearest.iter().map(|it| PlacePoint(it.3.point)));
        let cell =
            (points.len() > 1).then(|| reach.nearest(&points)).flatten().map(|(cell, _)| cell);
        let &(_, id, index, seat) =
            nearest.iter().find(|it| Some(it.3.point.cell()) == cell).or(nearest.first())?;
        Some(Answer::Spot(id, index, seat))
    }

    /// Of these agents, which ask for the same kind of spot as the first, the index of the one nearest to a seat.
    pub(super) fn nearest_asker(
        &self,
        seat: Point,
        agents: impl Iterator<Item = Key>,
    ) -> Option<usize> {
        let asker = |(index, key)| {
            let (header, agent) = self.agents.get(key).ok()?;
            let Wanted::Spot(kind, ..) = agent.mind.claim()?.wanted else { return None };
            let distance = self.space.offset(header.position, seat).map_or(u32::MAX, Point::length);
            Some((kind, distance, index))
        };
        let mut askers = agents.enumerate().filter_map(asker).peekable();
        let kind = askers.peek()?.0;
        askers.filter(|it| it.0 == kind).map(|it| (it.1, it.2)).min().map(|it| it.1)
    }

    /// Each seat that is claimed, sorted, with whether its holder is in place.
    fn taken_seats(&self, claimants: &[Key]) -> Vec<((SpotId, u8), bool)> {
        let seats = self.agents.select(claimants).filter_map(|(_, header, agent)| {
            let claim = agent.mind.claim()?;
            let Answer::Spot(id, index, _) = claim.answer else { return None };
            Some(((id, index), claim.is_in_use || agent.mind.has_arrived(header.position.cell())))
        });
        let mut seats = Vec::from_iter(seats);
        seats.sort_unstable();
        seats
    }
}

impl World {
    /// Starts the task of each spot whose users are all in place, and cancels it when one has left.
    pub(super) fn use_spots(&mut self, claimants: &[Key], now: Now) {
        let (seats, events) = (self.state.taken_seats(claimants), &mut self.scratch.events);
        let (State { agents, space, .. }, config) = (&mut self.state, &self.config);
        agents.for_each(claimants, |_, key, _, agent| {
            let (id, mind) = (AgentId(key), &mut agent.mind);
            let (mut used, mut started) = (None, None);
            if let Some(claim) = mind.claim_mut()
                && let Answer::Spot(spot_id, _, seat) = claim.answer
            {
                let spot = space.spots.get(spot_id.0).ok();
                let is_filled =
                    |index| seats.binary_search(&((spot_id, index as u8), true)).is_ok();
                let was_in_use = claim.is_in_use;
                claim.is_in_use = spot.is_some_and(|spot| (0..spot.seats().count()).all(is_filled));
                claim.answer = if spot.is_some() { claim.answer } else { Answer::Refused };
                used = claim.is_in_use.then_some(spot_id);
                let name = spot
                    .and_then(|spot| spot.task.clone())
                    .filter(|_| claim.is_in_use && !was_in_use);
                started = name.map(|name| (name, seat.point, claim.owner.unwrap_or(0)));
            }
            if started.is_some()
                || mind.task().is_some_and(|it| it.spot.is_some() && it.spot != used)
            {
                events.extend(mind.end_task(false).map(|task| task.cancelled(id)));
            }
            if let Some((name, point, owner)) = started {
                let (floors, (task_id, args, target)) = (space.floors(), Default::default());
                let (position, floor) =
                    (Some(config.to_units(floors.unpack_point(point))), floors.of(point.cell()));
                let task = Task { id: task_id, name, args, target, position, floor, spot: used };
                events.extend(mind.run_task(task, owner, None, (id, now.tick)));
            }
        });
    }
}
