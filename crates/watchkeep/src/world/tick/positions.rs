//! Gathers what an agent knows when it chooses a position.

use crate::behavior::Wanted;
use crate::id::Key;
use crate::kinds::Relation;
use crate::math::{ONE, Point};
use crate::memory::Now;
use crate::position::PositionQuery;
use crate::world::State;
use crate::world::agent_state::AgentState;

/// Squad mates that are farther than this many tiles do not count.
const MATE_TILES: u32 = 48;

/// Besides its main threat, it minds this many others that it has seen within this time.
const MAX_OTHER_THREATS: usize = 7;
const OTHER_THREAT_MICROS: u64 = 4_000_000;

impl State {
    /// `None` unless the agent has asked for a position. It keeps clear of what the `claimants` hold,
    /// but knows nothing of where enemies mean to go.
    pub(in crate::world) fn position_query(
        &self,
        key: Key,
        claimants: &[Key],
        now: Now,
    ) -> Option<PositionQuery<'_>> {
        let (header, agent) = self.agents.get(key).ok()?;
        let (mind, space, from) = (&agent.mind, &self.space, header.position);
        let (claim, navigation) = (mind.claim()?, mind.navigation.as_ref()?);
        let Wanted::Position(name) = claim.wanted else { return None };
        let def = &agent.program().positions[name.index()];
        let cells = |length: u32| length * space.subdivision();
        let is_within =
            |point: Point, length| space.offset(from, point).is_some_and(|it| it.is_within(length));
        let radius =
            |agent: &AgentState| agent.body().map_or(cells(ONE as u32 * 2 / 5), |body| body.radius);

        let members =
            mind.squad().and_then(|it| self.squad(it)).into_iter().flat_map(|it| it.members());
        let mates =
            members.filter(|it| it.id.0 != key).filter_map(|it| self.agents.get(it.id.0).ok());
        let mates = mates.filter(|(header, _)| !header.is_disabled).map(|(header, mate)| {
            (mate.mind.claim().and_then(|it| it.point()).unwrap_or(header.position), radius(mate))
        });
        let mates = Vec::from_iter(
            mates.filter(|&(point, _)| is_within(point, cells(MATE_TILES * ONE as u32))),
        );
        let others = self.agents.select(claimants).filter(|&(other, _, it)| {
            other != key
                && self.relations.between(agent.team, Some(it.team)) != Some(Relation::Hostile)
        });
        let claimed =
            others.filter_map(|(_, _, other)| Some((other.mind.claim()?.point()?, radius(other))));
        let is_near = |&(point, other): &(Point, u32)| {
            is_within(point, cells(def.range + ONE as u32) + other + radius(agent))
        };
        let threat = mind.chosen().map(|it| it.stimulus(now));
        let threat = threat.or(mind.top_lead().copied()).or_else(|| mind.briefing()?.clue);
        let others =
            mind.memory().into_iter().flat_map(|it| it.sightings().iter().rev()).filter(|seen| {
                now.micros_since(seen.tick) < OTHER_THREAT_MICROS
                    && seen.subject() != threat.and_then(|it| it.subject())
            });
        Some(PositionQuery {
            def,
            space,
            from,
            keys: mind.keys(),
            size: agent.size(),
            radius: radius(agent),
            threat: threat.map(|it| it.point()),
            other_threats: others.take(MAX_OTHER_THREATS).map(|it| it.point()).collect(),
            post: navigation.post.0,
            leader: navigation.leader_at,
            held: claim.point(),
            taken: claimed.chain(mates.iter().copied()).filter(is_near).collect(),
            mates: mates.into_iter().map(|(point, _)| point).collect(),
        })
    }
}
