//! Puts an entity into the world, and keeps it up to date there.

use bevy_ecs::entity::Entity;
use bevy_math::Vec2;
use watchkeep::{AgentDef, AgentId, Behavior, Error, Waypoint};
use watchkeep_levels::Marker;

use crate::simulation::{Member, flipped};
use crate::{Agent, Simulation, Target};

impl Simulation {
    pub(crate) fn report_agent(
        &mut self,
        entity: Entity,
        agent: &Agent,
        behavior: &Behavior,
        position: Vec2,
    ) -> Result<(), Error> {
        let old = self.agent(entity).map(|mind| (mind.id(), mind.behavior() == behavior));
        let id = match old {
            Some((id, true)) => id,
            _ => {
                old.into_iter().try_for_each(|(id, _)| self.world.remove_agent(id))?;
                self.enlist(entity, agent, behavior, position)?
            }
        };
        self.world.set_agent_position(id, self.to_simulation(position))
    }

    /// On its old post, unless that has been walled up.
    fn enlist(
        &mut self,
        entity: Entity,
        agent: &Agent,
        behavior: &Behavior,
        position: Vec2,
    ) -> Result<AgentId, Error> {
        let is_floor =
            |&post: &Vec2| self.world.grid().is_none_or(|grid| !grid.is_wall(self.cell_at(post)));
        let post =
            self.agents.get(&entity).map(|member| member.post).filter(is_floor).unwrap_or(position);
        let id =
            self.world.add_agent(self.def_of(agent, behavior, post).with_tag(entity.to_bits()))?;
        self.agents.insert(entity, Member { id: Some(id), post });
        Ok(id)
    }

    fn def_of(&self, agent: &Agent, behavior: &Behavior, post: Vec2) -> AgentDef {
        let Agent {
            behavior: _,
            facing,
            route,
            places,
            keys,
            team,
            squad,
            has_radio,
            is_sighted_by_host,
        } = agent;
        let cell = self.cell_at(post);
        let def = match self.level().filter(|level| level.marker_at(cell) == Some(Marker::Sentry)) {
            Some(level) => level.sentry_def(cell, behavior, &self.world),
            None => AgentDef::new(behavior, self.to_simulation(post)),
        };
        let def =
            facing.iter().fold(def.with_team(*team), |def, &way| def.with_facing(flipped(way)));
        let def = places
            .iter()
            .fold(def, |def, (name, at)| def.with_place(name, self.to_simulation(*at)));
        let def = keys.iter().copied().fold(def, AgentDef::with_key);
        let def = squad.iter().copied().fold(def, AgentDef::with_squad);
        let stop = |&(at, seconds): &(Vec2, f32)| {
            Waypoint::new(self.to_simulation(at)).with_pause(seconds)
        };
        let def = if route.is_empty() { def } else { def.with_route(route.iter().map(stop)) };
        let def = if *has_radio { def.with_radio() } else { def };
        if *is_sighted_by_host { def.sighted_by_host() } else { def }
    }

    pub(crate) fn report_target(
        &mut self,
        entity: Entity,
        target: &Target,
        has_changed: bool,
        position: Vec2,
    ) -> Result<(), Error> {
        let (position, old) = (self.to_simulation(position), self.target(entity));
        let id = old.map_or_else(|| self.world.add_target(position), Ok)?;
        self.targets.insert(entity, id);
        if has_changed || old.is_none() {
            self.world.set_target_team(id, target.team)?;
            self.world.set_target_exposure(id, target.exposure)?;
        }
        self.world.set_target_position(id, position)
    }
}
