//! Adds an entity to the world, and passes on whatever changes in its components.
//!
//! Each member remembers the settings that the world has accepted. Comparing with those, rather than
//! using change detection, retries a refused setting and stays right after a rollback.

use std::collections::BTreeMap;

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec2;
use serde::{Deserialize, Serialize};
use watchkeep::{
    AgentDef, AgentId, Behavior, Error, FloorId, Stat, Subject, TargetId, Waypoint, World,
};
use watchkeep_levels::{Level, Location, Marker};

use crate::agent::{AgentConfig, Stop};
use crate::simulation::flipped;
use crate::{
    Agent, BehaviorAsset, Kind, MapPoint, OnFloor, Scales, SendTo, Simulation, Suspended, Target,
};

/// The library's limit, in characters.
const MAX_NAME_LENGTH: usize = 64;

/// The components that the plugin reads.
#[derive(QueryData)]
pub(crate) struct Inputs {
    pub entity: Entity,
    pub agent: Option<&'static Agent>,
    pub target: Option<&'static Target>,
    pub kind: Option<&'static Kind>,
    pub name: Option<&'static Name>,
    pub floor: Option<&'static OnFloor>,
    pub scales: Option<&'static Scales>,
    pub send_to: Option<&'static SendTo>,
    pub is_suspended: Has<Suspended>,
}

impl InputsItem<'_, '_> {
    fn floor(&self) -> u32 {
        self.floor.map_or(0, |floor| floor.0)
    }
}

pub(crate) type AgentOrTarget = Or<(With<Agent>, With<Target>)>;

#[derive(Clone, Debug)]
pub(crate) struct AgentMember {
    /// It has none after the world has been built anew.
    pub id: Option<AgentId>,
    /// The asset that its behaviour came from.
    pub asset: Option<AssetId<BehaviorAsset>>,
    /// What that asset last held. After a load this is `None`, and the saved behaviour stays until
    /// the asset next changes.
    pub behavior: Option<Behavior>,
    pub settings: AgentSettings,
    /// Whether the world knows where it is.
    pub is_placed: bool,
    /// Set by a restore, for which a newly added `Agent` is not a restart.
    pub is_restored: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct AgentSettings {
    post: Vec2,
    post_floor: u32,
    config: AgentConfig,
    default_floors: DefaultFloors,
    identity: Identity,
    scales: Scales,
    destination: Destination,
    is_suspended: bool,
}

/// The floors of the stops and places that name none: where the agent was when it was given them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct DefaultFloors {
    route: u32,
    places: BTreeMap<String, u32>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Destination {
    send_to: Option<SendTo>,
    /// The floor that the agent was on when it was sent.
    default_floor: u32,
    /// The agent has restarted since, and must be sent again.
    is_pending: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TargetMember {
    pub id: TargetId,
    pub settings: TargetSettings,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TargetSettings {
    target: Target,
    identity: Identity,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Identity {
    kind: String,
    name: String,
}

impl Simulation {
    /// `behavior` is `None` while the asset is loading. A refused setting does not hold up the others.
    pub(crate) fn report_agent(
        &mut self,
        inputs: &InputsItem,
        agent: &Agent,
        behavior: Option<&Behavior>,
        position: Vec2,
    ) -> Result<(), Error> {
        let (entity, config) = (inputs.entity, &agent.config);
        let joined = behavior.map_or(Ok(()), |it| {
            self.report_behavior(entity, agent, it, (position, inputs.floor()))
        });
        let Ok(id) = self.id_of(entity) else { return joined };
        let Self { world, agents, top_left, .. } = self;
        let Some(member) = agents.get_mut(&entity) else { return joined };
        let at = |position: Vec2| flipped(position - *top_left);
        member.is_placed = false;
        Self::on_floor(world, inputs.floor(), |world| {
            let placed = world.set_agent_position(id, at(position));
            member.is_placed = placed.is_ok();

            let AgentSettings {
                post: _,
                post_floor: _,
                config: old,
                default_floors,
                identity,
                scales,
                destination,
                is_suspended,
            } = &mut member.settings;
            let Scales { sight, hearing, speed } = inputs.scales.copied().unwrap_or_default();
            placed
                .and(joined)
                .and(old.update(config, default_floors, inputs.floor(), world, id, at))
                .and(identity.update(inputs, world, Subject::Agent(id)))
                .and(update(&mut scales.sight, &sight, || {
                    world.set_agent_scale(id, Stat::Sight, sight)
                }))
                .and(update(&mut scales.hearing, &hearing, || {
                    world.set_agent_scale(id, Stat::Hearing, hearing)
                }))
                .and(update(&mut scales.speed, &speed, || {
                    world.set_agent_scale(id, Stat::Speed, speed)
                }))
                .and(update(is_suspended, &inputs.is_suspended, || {
                    world.set_agent_enabled(id, !inputs.is_suspended)
                }))
                .and(destination.update(inputs, world, id, at))
        })
    }

    pub(crate) fn report_target(
        &mut self,
        inputs: &InputsItem,
        target: &Target,
        position: Vec2,
    ) -> Result<(), Error> {
        let position = self.to_simulation(position);
        let id = self.target(inputs.entity).map_or_else(
            || Self::on_floor(&mut self.world, inputs.floor(), |world| world.add_target(position)),
            Ok,
        )?;
        let Self { world, targets, entities, .. } = self;
        let member = targets.entry(inputs.entity).or_insert_with(|| {
            entities.insert(Subject::Target(id), inputs.entity);
            TargetMember { id, settings: TargetSettings::default() }
        });
        let (TargetSettings { target: old, identity }, &Target { exposure, team, is_crouching }) =
            (&mut member.settings, target);
        Self::on_floor(world, inputs.floor(), |world| world.set_target_position(id, position))
            .and(world.set_target_crouching(id, is_crouching))
            .and(update(&mut old.team, &team, || world.set_target_team(id, team)))
            .and(update(&mut old.exposure, &exposure, || world.set_target_exposure(id, exposure)))
            .and(identity.update(inputs, world, Subject::Target(id)))
    }

    /// Changes the behaviour in place. It adds the agent if that is new, or if no call on a living
    /// agent can make the change.
    fn report_behavior(
        &mut self,
        entity: Entity,
        agent: &Agent,
        behavior: &Behavior,
        position: (Vec2, u32),
    ) -> Result<(), Error> {
        let (config, asset) = (&agent.config, Some(agent.behavior.id()));
        if let Ok(id) = self.id_of(entity)
            && let Some(member) = self.agents.get_mut(&entity)
            && member.settings.config.is_sighted_by_host == config.is_sighted_by_host
        {
            let is_current =
                member.asset == asset && member.behavior.as_ref().is_none_or(|old| old == behavior);
            match if is_current { Ok(()) } else { self.world.set_agent_behavior(id, behavior) } {
                Ok(()) => {
                    (member.asset, member.behavior) = (asset, Some(behavior.clone()));
                    return Ok(());
                }
                Err(Error::MissingPlace { place, .. }) if config.places.contains_key(&place) => {}
                refused => return refused,
            }
        }
        self.add_agent(entity, agent, behavior, position)
    }

    /// It keeps its old post, unless that has become a wall.
    fn add_agent(
        &mut self,
        entity: Entity,
        agent: &Agent,
        behavior: &Behavior,
        position: (Vec2, u32),
    ) -> Result<(), Error> {
        let config = &agent.config;
        let is_walkable = |&(post, floor): &(Vec2, u32)| {
            self.world
                .floor(FloorId::new(floor))
                .is_ok_and(|it| it.grid().is_none_or(|grid| !grid.is_wall(self.cell_at(post))))
        };
        let old = self.agents.get(&entity).map(|member| &member.settings);
        let post = old.map(|old| (old.post, old.post_floor));
        let (post, post_floor) = post.filter(is_walkable).unwrap_or(position);
        let default_floors = DefaultFloors::new(config, old, position.1);
        let destination = old.map_or_else(Destination::default, |old| Destination {
            is_pending: true,
            ..old.destination
        });
        let def = self
            .def_of(config, &default_floors, behavior, (post, post_floor))
            .with_tag(entity.to_bits());
        let id = Self::on_floor(&mut self.world, post_floor, |world| world.add_agent(def))?;
        let member = AgentMember {
            id: Some(id),
            asset: Some(agent.behavior.id()),
            behavior: Some(behavior.clone()),
            settings: AgentSettings {
                post,
                post_floor,
                config: config.clone(),
                default_floors,
                destination,
                ..AgentSettings::default()
            },
            is_placed: true,
            is_restored: false,
        };
        if let Some(old) = self.agents.insert(entity, member).and_then(|old| old.id) {
            self.remove(Subject::Agent(old));
        }
        self.entities.insert(Subject::Agent(id), entity);
        Ok(())
    }

    fn def_of(
        &self,
        config: &AgentConfig,
        default_floors: &DefaultFloors,
        behavior: &Behavior,
        (post, post_floor): (Vec2, u32),
    ) -> AgentDef {
        let AgentConfig { facing, route, places, keys, team, squad, has_radio, is_sighted_by_host } =
            config;
        let (cell, at) = (self.cell_at(post), |position| self.to_simulation(position));
        let floor = post_floor as usize;
        let has_sentry = |level: &&Level| {
            level.floors().get(floor).is_some_and(|it| it.marker_at(cell) == Some(Marker::Sentry))
        };
        let def = match self.level().filter(has_sentry) {
            Some(level) => level.sentry_def_at(Location { floor, cell }, behavior, &self.world),
            None => AgentDef::new(behavior, at(post)),
        };
        let def =
            facing.iter().fold(def.with_team(*team), |def, &way| def.with_facing(flipped(way)));
        let places = places.iter().flat_map(|(name, list)| list.iter().map(move |&it| (name, it)));
        let def = places.fold(def, |def, (name, point)| {
            match point.floor.or(default_floors.places.get(name).copied()) {
                Some(floor) if floor != post_floor => {
                    def.with_place_on(FloorId::new(floor), name, at(point.position))
                }
                _ => def.with_place(name, at(point.position)),
            }
        });
        let def = keys.iter().copied().fold(def, AgentDef::with_key);
        let def = squad.iter().copied().fold(def, AgentDef::with_squad);
        let def = route
            .iter()
            .fold(def, |def, route| def.with_route(waypoints(route, default_floors.route, at)));
        let def = if *has_radio { def.with_radio() } else { def };
        if *is_sighted_by_host { def.sighted_by_host() } else { def }
    }
}

impl DefaultFloors {
    /// For an agent that is added while its body is on `floor`. What is unchanged since its `old`
    /// settings stays on the floor that it had.
    fn new(config: &AgentConfig, old: Option<&AgentSettings>, floor: u32) -> Self {
        let route = old.filter(|old| old.config.route == config.route);
        let places = config.places.iter().map(|(name, points)| {
            let old = old.filter(|old| old.config.places.get(name) == Some(points));
            let kept = old.and_then(|old| old.default_floors.places.get(name).copied());
            (name.clone(), kept.unwrap_or(floor))
        });
        Self {
            route: route.map_or(floor, |old| old.default_floors.route),
            places: places.collect(),
        }
    }
}

impl Destination {
    fn update(
        &mut self,
        inputs: &InputsItem,
        world: &mut World,
        id: AgentId,
        at: impl Fn(Vec2) -> watchkeep::Vec2,
    ) -> Result<(), Error> {
        let send_to = inputs.send_to.copied();
        let is_same = self.send_to == send_to;
        if is_same && !self.is_pending {
            return Ok(());
        }
        let default_floor = if is_same { self.default_floor } else { inputs.floor() };
        match send_to {
            Some(SendTo { point }) => {
                Simulation::on_floor(world, point.floor.unwrap_or(default_floor), |world| {
                    world.send_agent(id, at(point.position))
                })?;
            }
            None => world.release_agent(id)?,
        }
        *self = Self { send_to, default_floor, is_pending: false };
        Ok(())
    }
}

impl AgentConfig {
    /// `floor` is the one that the agent is on.
    fn update(
        &mut self,
        wanted: &Self,
        default_floors: &mut DefaultFloors,
        floor: u32,
        world: &mut World,
        id: AgentId,
        at: impl Fn(Vec2) -> watchkeep::Vec2 + Copy,
    ) -> Result<(), Error> {
        let Self { facing, route, places, keys, team, squad, has_radio, is_sighted_by_host: _ } =
            wanted;
        let mut outcome = update(&mut self.team, team, || world.set_agent_team(id, *team))
            .and(update(&mut self.squad, squad, || world.set_agent_squad(id, *squad)))
            .and(update(&mut self.has_radio, has_radio, || world.set_agent_radio(id, *has_radio)))
            .and(update(&mut self.facing, facing, || {
                facing.map_or(Ok(()), |facing| world.set_agent_facing(id, flipped(facing)))
            }))
            .and(update(&mut self.route, route, || {
                let stops = route.as_deref().unwrap_or_default();
                world.set_agent_route(id, waypoints(stops, floor, at))?;
                default_floors.route = floor;
                Ok(())
            }));
        for key in Vec::from_iter(self.keys.symmetric_difference(keys).copied()) {
            let has_it = keys.contains(&key);
            outcome = outcome.and(world.set_agent_key(id, key, has_it).map(|()| {
                _ = if has_it { self.keys.insert(key) } else { self.keys.remove(&key) };
            }));
        }
        let names = self.places.keys().chain(places.keys());
        let changed = names.filter(|&name| self.places.get(name) != places.get(name));
        for name in Vec::from_iter(changed.cloned()) {
            let wanted = places.get(&name);
            let points = wanted.map_or(&[][..], Vec::as_slice);
            let located = |it: &MapPoint| (floor_of(it, floor), at(it.position));
            let set = world.set_agent_place_on_floors(id, &name, points.iter().map(located));
            match (set, wanted) {
                (Ok(()), Some(points)) => {
                    default_floors.places.insert(name.clone(), floor);
                    self.places.insert(name, points.clone());
                }
                (Ok(()) | Err(Error::UnknownName { .. }), None) => {
                    default_floors.places.remove(&name);
                    self.places.remove(&name);
                }
                (refused, _) => outcome = outcome.and(refused),
            }
        }
        outcome
    }
}

impl Identity {
    fn update(
        &mut self,
        inputs: &InputsItem,
        world: &mut World,
        subject: Subject,
    ) -> Result<(), Error> {
        let kind = inputs.kind.map_or("", |kind| kind.0.as_str());
        let name = inputs.name.map_or("", Name::as_str);
        update(&mut self.kind, kind, || match subject {
            Subject::Agent(id) => world.set_agent_kind(id, kind),
            Subject::Target(id) => world.set_target_kind(id, kind),
        })
        .and(update(&mut self.name, name, || match subject {
            Subject::Agent(id) => world.set_agent_name(id, &valid_name(name)),
            Subject::Target(id) => world.set_target_name(id, &valid_name(name)),
        }))
    }
}

/// Makes the call if the wanted value differs from the accepted one, and notes it if that succeeds.
fn update<T: ToOwned<Owned: PartialEq<T>> + ?Sized>(
    accepted: &mut T::Owned,
    wanted: &T,
    call: impl FnOnce() -> Result<(), Error>,
) -> Result<(), Error> {
    if *accepted != *wanted {
        call()?;
        wanted.clone_into(accepted);
    }
    Ok(())
}

fn waypoints(
    route: &[Stop],
    default_floor: u32,
    at: impl Fn(Vec2) -> watchkeep::Vec2,
) -> impl Iterator<Item = Waypoint> {
    route.iter().map(move |&Stop { point, pause_seconds }| {
        let floor = floor_of(&point, default_floor);
        Waypoint::new(at(point.position)).on_floor(floor).with_pause(pause_seconds)
    })
}

fn floor_of(point: &MapPoint, default_floor: u32) -> FloorId {
    FloorId::new(point.floor.unwrap_or(default_floor))
}

/// A `Name` may be any text, and is not set for the plugin's sake, so it is never refused.
fn valid_name(name: &str) -> String {
    name.chars().take(MAX_NAME_LENGTH).map(|it| if it.is_control() { ' ' } else { it }).collect()
}
