//! The pass in which agents open hiding places.

use crate::behavior::Opening;
use crate::event::Event;
use crate::id::{AgentId, Key, SpotId, Subject, TargetId};
use crate::math::{ONE, Point};
use crate::memory::Now;
use crate::world::{State, World};

impl World {
    pub(super) fn open_hiding_places(&mut self, now: Now) {
        for key in self.scratch.workers.first_mut().openers.drain(..) {
            self.scratch.events.extend(self.state.go_on_opening(key, now));
        }
    }
}

impl State {
    /// Lets out whoever hides there, and returns them.
    pub(in crate::world) fn uncover(&mut self, spot: SpotId) -> Vec<TargetId> {
        let inside =
            self.targets.iter_mut().filter(|(_, target)| target.hiding_place == Some(spot));
        let let_out = inside.map(|(key, target)| {
            (target.hiding_place, target.entering_at) = (None, None);
            TargetId(key)
        });
        let_out.collect()
    }

    /// It begins within a tile of the hiding place, or as near as others let it come.
    fn go_on_opening(&mut self, key: Key, now: Now) -> Option<Event> {
        let (space, (header, agent)) = (&self.space, self.agents.get_mut(key).ok()?);
        let (wanted, here) = (agent.mind.hiding_place_to_open(), header.position);
        let has_arrived = agent.mind.has_arrived(here.cell());
        let opening = &mut agent.mind.navigation.as_mut()?.opening;
        let begun = opening.take().filter(|it| Some(it.spot) == wanted);
        let id = wanted?;
        let Some((seat, micros)) =
            space.spots.get(id.0).ok().and_then(|it| Some((it.seat, it.open_micros?)))
        else {
            self.rule_out(key, id);
            return None;
        };
        let tile = ONE as u32 * space.subdivision();
        let reach = if begun.is_some() || has_arrived { 3 * tile } else { tile };
        if !space.offset(here, seat.point)?.is_within(reach)
            || (begun.is_none() && !space.is_clear(here, seat.point))
        {
            return None;
        }
        let watched = seat.point + seat.facing.map_or(Point::ZERO, |it| it.with_length(tile / 2));
        let mut begun =
            begun.unwrap_or_else(|| Box::new(Opening { spot: id, micros_left: micros, watched }));
        begun.micros_left = begun.micros_left.saturating_sub(now.tick_micros);
        if begun.micros_left > 0 {
            *opening = Some(begun);
            return None;
        }

        self.rule_out(key, id);
        let (found, (_, agent)) = (self.uncover(id), self.agents.get_mut(key).ok()?);
        // A target that is found hiding is recognised, whatever its disguise.
        if let Some((&target, awareness)) = found.first().zip(agent.mind.awareness.as_mut()) {
            let kind = self.targets.get(target.0).ok()?.identity.kind;
            awareness.memory.recognize(
                &agent.behavior.program().kinds,
                Subject::Target(target),
                kind,
            );
        }
        Some(Event::HidingPlaceOpened {
            agent: AgentId(key),
            spot: id,
            found: found.first().copied(),
        })
    }

    /// The agent and its hunt no longer believe that anybody is in there.
    fn rule_out(&mut self, key: Key, spot: SpotId) {
        let agent = self.agents.get_mut(key).ok().map(|(_, agent)| agent);
        let Some(awareness) = agent.and_then(|agent| agent.mind.awareness.as_mut()) else { return };
        awareness.memory.rule_out(spot);
        awareness.briefing.hiding_place = None;
        if let Some(Ok(index)) =
            awareness.squad.map(|number| Self::find_squad(&self.squads, number))
        {
            self.squads[index].rule_out(AgentId(key), spot);
        }
    }
}
