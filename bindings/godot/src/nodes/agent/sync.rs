//! Adds an agent to the library's world, and passes on changes to its properties.

use std::collections::BTreeSet;

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::{AgentDef, AgentId, Behavior, Stat, Waypoint};

use super::{Assigned, Crossing, WatchkeepAgent};
use crate::behavior::WatchkeepBehavior;
use crate::convert::{byte, optional, to_godot, to_library, unsigned};
use crate::draw::{Painter, palette};
use crate::map::Location;
use crate::problem::{Outcome, Problem, refuse};
use crate::scene::{NodeRef, Point, name_of, points_of};
use crate::simulation::{Handle, Member, Membership, Record, Simulation, update};

const STATS: [Stat; 3] = [Stat::Sight, Stat::Hearing, Stat::Speed];

#[derive(Clone, Serialize, Deserialize)]
pub struct AgentRecord {
    pub id: u64,
    pub crossing: Option<Crossing>,
    is_enabled: bool,
    name: String,
    kind: String,
    team: i32,
    squad: i32,
    has_radio: bool,
    keys: BTreeSet<u8>,
    scales: [f32; 3],
    floor_index: i32,
    /// From the agent to its route. It is empty if there is none.
    route_path: String,
    route_pause: f32,
    /// The behaviour's file, which is empty for the default and for one that was made in code.
    behavior_path: String,
    /// A save has none.
    #[serde(skip)]
    behavior: Option<GivenBehavior>,
}

impl AgentRecord {
    pub fn report_position(&self, simulation: &mut Simulation, node: &Gd<Node2D>) -> Outcome {
        let location =
            simulation.map.layout.near_the_map(simulation.locate(node, self.floor_index));
        simulation.at("its position", location, |world, at| {
            world.set_agent_position(AgentId::from_bits(self.id), at)
        })
    }
}

#[derive(Clone)]
struct GivenBehavior {
    resource: Option<Gd<WatchkeepBehavior>>,
    /// What that held when it was given.
    compiled: Behavior,
}

impl GivenBehavior {
    fn path(&self) -> String {
        self.resource.as_ref().map(|it| it.get_path().into()).unwrap_or_default()
    }
}

impl WatchkeepAgent {
    pub(super) fn locate_point(
        &self,
        simulation: &Simulation,
        point: Vector2,
        floor: Option<u32>,
    ) -> Location {
        simulation
            .map
            .layout
            .locate(point, floor, || Some(self.location(simulation).floor().number()))
    }

    pub(super) fn location(&self, simulation: &Simulation) -> Location {
        simulation.locate(&self.node(), self.floor_index)
    }

    fn given_behavior(&self) -> Outcome<GivenBehavior> {
        match self
            .behavior
            .as_ref()
            .map_or_else(|| Some(Behavior::guard()), |it| it.bind().behavior())
        {
            Some(compiled) => Ok(GivenBehavior { resource: self.behavior.clone(), compiled }),
            None => refuse("its behaviour has a mistake"),
        }
    }

    fn walkable(&self, simulation: &Simulation, what: &str, point: &Point) -> Outcome<Location> {
        let otherwise = || point.node_floor.or(Some(self.location(simulation).floor().number()));
        let location = simulation.map.layout.locate(point.position, point.floor, otherwise);
        simulation.require_walkable(what, location).map(|()| location)
    }

    fn route_points(&self) -> Vec<Point> {
        self.route_node.in_tree().as_ref().map(points_of).unwrap_or_default()
    }

    fn route_path(&self) -> String {
        self.route_node
            .in_tree()
            .map(|it| self.base().get_path_to(&it).to_string())
            .unwrap_or_default()
    }

    fn waypoints(&self, simulation: &Simulation) -> Outcome<Vec<Waypoint>> {
        let waypoint = |point: &Point| {
            let location = self.walkable(simulation, "a point of its route", point)?;
            let waypoint = Waypoint::new(location.at())
                .on_floor(location.floor())
                .with_pause(point.pause.unwrap_or(self.route_pause));
            Ok(point.facing.map(to_library).into_iter().fold(waypoint, Waypoint::with_facing))
        };
        self.route_points().iter().map(waypoint).collect()
    }

    fn place_points(&self, name: &str, value: &Variant) -> Outcome<Vec<Point>> {
        let at = |position| Point { position, ..Point::default() };
        let one = |value: &Variant| {
            let node = match value.get_type() {
                VariantType::VECTOR2 => return Ok(vec![at(value.to())]),
                VariantType::NODE_PATH => {
                    self.base().try_get_node_as::<Node2D>(&value.to::<NodePath>())
                }
                VariantType::OBJECT => {
                    value.try_to::<Gd<Node2D>>().ok().filter(|it| it.is_inside_tree())
                }
                _ => None,
            };
            node.as_ref().map(points_of).ok_or_else(|| {
                let fault = "which is neither a position nor a Node2D in the scene";
                Problem(format!("its place \"{name}\" is {value}, {fault}"))
            })
        };
        match value.get_type() {
            VariantType::NIL => Ok(Vec::new()),
            VariantType::PACKED_VECTOR2_ARRAY => {
                Ok(value.to::<PackedVector2Array>().as_slice().iter().copied().map(at).collect())
            }
            VariantType::ARRAY => {
                let values = value.to::<AnyArray>();
                Ok(values.iter_shared().map(|it| one(&it)).collect::<Outcome<Vec<_>>>()?.concat())
            }
            _ => one(value),
        }
    }

    fn place_locations(&self, simulation: &Simulation) -> Outcome<Vec<(String, Vec<Location>)>> {
        let place = |(name, value): (Variant, Variant)| {
            let (name, what) = (name.to_string(), format!("its place \"{name}\""));
            let points = self.place_points(&name, &value)?;
            let locations = points.iter().map(|point| self.walkable(simulation, &what, point));
            Ok((name, locations.collect::<Outcome<_>>()?))
        };
        self.places.iter_shared().map(place).collect()
    }

    /// Such a place is kept for a later behaviour, but is more often a typing mistake.
    pub(super) fn unknown_place(&self, name: &str) -> Option<Problem> {
        let behavior = self.given_behavior().ok()?.compiled;
        let known = Vec::from_iter(behavior.places());
        (!known.contains(&name)).then(|| {
            Problem(format!(
                "its behaviour has no place called \"{name}\". It has [{}]",
                known.join(", ")
            ))
        })
    }

    fn key_set(&self) -> Outcome<BTreeSet<u8>> {
        self.keys.as_slice().iter().map(|&key| byte("a key", key)).collect()
    }

    fn join(&self, simulation: &mut Simulation) -> Outcome<AgentRecord> {
        let (behavior, location, keys) =
            (self.given_behavior()?, self.location(simulation), self.key_set()?);
        let (name, kind) = (name_of(&self.node()), self.kind.to_string());
        let mut def = AgentDef::new(&behavior.compiled, location.at())
            .with_facing(to_library(self.base().get_global_transform().a))
            .with_route(self.waypoints(simulation)?)
            .with_team(unsigned("the team", self.team)?)
            .with_name(&name)
            .with_kind(&kind);
        for (name, locations) in self.place_locations(simulation)? {
            def =
                locations.iter().fold(def, |def, it| def.with_place_on(it.floor(), &name, it.at()));
        }
        def = keys.iter().copied().fold(def, AgentDef::with_key);
        def = optional(self.squad).into_iter().fold(def, AgentDef::with_squad);
        def = if self.has_radio { def.with_radio() } else { def };
        def = if self.sighted_by_script { def.sighted_by_host() } else { def };

        let id = simulation.at("its position", location, |world, _| world.add_agent(def))?;
        let Assigned { behavior: new_behavior, route, places, leader } = &self.assigned;
        [new_behavior, route, places].iter().for_each(|flag| flag.set(false));
        leader.set(self.leader_node != NodeRef::default());
        Ok(AgentRecord {
            id: id.to_bits(),
            crossing: None,
            is_enabled: true,
            name,
            kind,
            team: self.team,
            squad: self.squad,
            has_radio: self.has_radio,
            keys,
            scales: [1.0; 3],
            floor_index: self.floor_index,
            route_path: self.route_path(),
            route_pause: self.route_pause,
            behavior_path: behavior.path(),
            behavior: Some(behavior),
        })
    }

    fn sync_behavior(
        &self,
        simulation: &mut Simulation,
        id: AgentId,
        old: &mut AgentRecord,
    ) -> Outcome {
        let new = self.given_behavior()?;
        if self.assigned.behavior.get()
            || old.behavior.as_ref().is_some_and(|it| it.compiled != new.compiled)
        {
            simulation.world.set_agent_behavior(id, &new.compiled)?;
            self.assigned.behavior.set(false);
            (old.behavior_path, old.behavior) = (new.path(), Some(new));
            // Places that were set under the old behaviour may have waited for this one.
            self.give_places(simulation, id, false)?;
        }
        Ok(())
    }

    /// The library takes a living agent's places only if its behaviour declares them.
    fn give_places(&self, simulation: &mut Simulation, id: AgentId, replaces: bool) -> Outcome {
        for (name, locations) in self.place_locations(simulation)? {
            let agent = simulation.world.agent(id)?;
            if !agent.behavior().places().any(|it| it == name)
                || !replaces && agent.places(&name).len() > 0
            {
                continue;
            }
            let first = locations.first().copied().unwrap_or(self.location(simulation));
            if locations.iter().any(|it| it.floor() != first.floor()) {
                if agent.places(&name).len() == locations.len() {
                    continue;
                }
                return refuse(format!(
                    "in play, the points of its place \"{name}\" must be on one floor"
                ));
            }
            simulation.at("a place", first, |world, _| {
                world.set_agent_place(id, &name, locations.iter().map(|it| it.at()))
            })?;
        }
        Ok(())
    }

    fn sync_references(
        &self,
        simulation: &mut Simulation,
        id: AgentId,
        old: &mut AgentRecord,
    ) -> Outcome {
        let route = if_assigned(&self.assigned.route, || {
            let waypoints = self.waypoints(simulation)?;
            simulation.world.set_agent_route(id, waypoints)?;
            (old.route_path, old.route_pause) = (self.route_path(), self.route_pause);
            Ok(())
        });
        let places = if_assigned(&self.assigned.places, || self.give_places(simulation, id, true));
        let leader = if_assigned(&self.assigned.leader, || {
            let leader = self.leader_node.get().map(|it| simulation.subject_of(&it)).transpose();
            let leader = leader.map_err(|cause| Problem(format!("its leader {cause}")))?;
            Ok(simulation.world.set_agent_leader(id, leader)?)
        });
        route.and(places).and(leader)
    }

    fn sync_settings(
        &self,
        simulation: &mut Simulation,
        id: AgentId,
        old: &mut AgentRecord,
    ) -> Outcome {
        let Self { enabled, team, squad, has_radio, .. } = *self;
        let (world, name, kind) =
            (&mut simulation.world, name_of(&self.node()), self.kind.to_string());
        let mut outcome =
            update(&mut old.is_enabled, &enabled, || Ok(world.set_agent_enabled(id, enabled)?))
                .and(update(&mut old.name, &name, || Ok(world.set_agent_name(id, &name)?)))
                .and(update(&mut old.kind, &kind, || Ok(world.set_agent_kind(id, &kind)?)))
                .and(update(&mut old.team, &team, || {
                    Ok(world.set_agent_team(id, unsigned("the team", team)?)?)
                }))
                .and(update(&mut old.squad, &squad, || {
                    Ok(world.set_agent_squad(id, optional(squad))?)
                }))
                .and(update(&mut old.has_radio, &has_radio, || {
                    Ok(world.set_agent_radio(id, has_radio)?)
                }));
        let scales = [self.sight_scale, self.hearing_scale, self.speed_scale];
        for ((old, scale), stat) in old.scales.iter_mut().zip(scales).zip(STATS) {
            outcome =
                outcome.and(update(old, &scale, || Ok(world.set_agent_scale(id, stat, scale)?)));
        }
        let keys = self.key_set()?;
        for key in &keys ^ &old.keys {
            world.set_agent_key(id, key, keys.contains(&key))?;
            old.keys = &old.keys ^ &BTreeSet::from([key]);
        }
        outcome
    }

    fn restore_behavior(&mut self, record: &mut AgentRecord) {
        if let Some(given) = &record.behavior {
            self.behavior = given.resource.clone();
            return;
        }
        // A save may come from anywhere, so it can name only the project's own behaviour files.
        let path = &record.behavior_path;
        if path.starts_with("res://") && path.ends_with(".toml") && !path.contains("..") {
            self.behavior = try_load(path).ok().or(self.behavior.take());
        }
        // The agent keeps the text that it was saved with, until the resource next changes.
        record.behavior = self.given_behavior().ok();
    }
}

/// The flag stays set until the call has succeeded.
fn if_assigned(flag: &std::cell::Cell<bool>, call: impl FnOnce() -> Outcome) -> Outcome {
    if flag.get() {
        call()?;
        flag.set(false);
    }
    Ok(())
}

#[godot_dyn]
impl Member for WatchkeepAgent {
    fn membership(&self) -> &Membership {
        &self.membership
    }

    fn node(&self) -> Gd<Node2D> {
        self.to_gd().upcast()
    }

    fn sync(&self, simulation: &mut Simulation, record: &mut Option<Record>) -> Outcome {
        let moved = match record {
            Some(Record::Agent(old)) => {
                old.floor_index = self.floor_index;
                old.report_position(simulation, &self.node())
            }
            _ => self.join(simulation).map(|new| *record = Some(Record::Agent(new))),
        };
        let Some(Record::Agent(old)) = record else { return moved };
        let id = AgentId::from_bits(old.id);
        // A refused setting does not hold up the others.
        moved
            .and(self.sync_behavior(simulation, id, old))
            .and(self.sync_references(simulation, id, old))
            .and(self.sync_settings(simulation, id, old))
    }

    fn own_warnings(&self) -> Vec<GString> {
        let of_behavior =
            self.behavior.iter().flat_map(|it| [it.bind().get_errors(), it.bind().get_warnings()]);
        of_behavior
            .flat_map(|it| it.to_vec())
            .chain(
                self.places
                    .keys_array()
                    .iter_shared()
                    .filter_map(|name| self.unknown_place(&name.to_string()))
                    .map(|it| it.sentence()),
            )
            .chain(self.body_warning().map(GString::from))
            .collect()
    }

    fn restore(&mut self, simulation: &Simulation, record: &mut Record) {
        let leader = simulation.agent(record).and_then(|agent| agent.leader());
        let Record::Agent(record) = record else { return };
        (self.enabled, self.kind) = (record.is_enabled, GString::from(&record.kind));
        (self.team, self.squad, self.has_radio) = (record.team, record.squad, record.has_radio);
        [self.sight_scale, self.hearing_scale, self.speed_scale] = record.scales;
        self.keys = record.keys.iter().copied().map(i32::from).collect();
        (self.floor_index, self.route_pause) = (record.floor_index, record.route_pause);
        if record.route_path != self.route_path() {
            let route = self.base().try_get_node_as::<Node2D>(record.route_path.as_str());
            self.route_node = NodeRef::to(route.as_ref());
        }
        if leader != self.leader_node.get().and_then(|it| simulation.subject_of(&it).ok()) {
            let leader = leader.and_then(|it| simulation.node_of::<Node2D>(Handle::Subject(it)));
            self.leader_node = NodeRef::to(leader.as_ref());
        }
        self.restore_behavior(record);
        self.assigned = Assigned::default();
    }

    fn draw(&self, simulation: &Simulation, record: &Record, painter: &mut Painter) {
        let route = self.route_points();
        let stops =
            route.iter().map(|point| painter.place(self.walkable(simulation, "", point).ok()?));
        let stops = Vec::from_iter(stops);
        for (index, (stop, point)) in stops.iter().zip(&route).enumerate() {
            let Some(stop) = *stop else { continue };
            if let Some(next) = stops[(index + 1) % stops.len()].filter(|&it| it != stop) {
                painter.lines(vec![stop, next], palette::ROUTE);
                painter.arrowhead(stop.lerp(next, 0.4), next - stop, palette::ROUTE);
            }
            if point.pause.unwrap_or(self.route_pause) > 0.0 {
                painter.marker(stop, 0.16 * painter.tile, palette::ROUTE);
            }
        }

        let Some(agent) = simulation.agent(record).filter(|it| painter.shows(it.floor())) else {
            return;
        };
        let origin = simulation.map.layout.origin(agent.floor());
        if painter.draws_cones {
            let outline = agent.sight_outline(1.0).unwrap_or_default();
            painter.area(
                origin + to_godot(agent.position()),
                outline.into_iter().map(|it| origin + to_godot(it)).collect(),
                palette::AMBER,
                0.16,
            );
            for (name, locations) in self.place_locations(simulation).unwrap_or_default() {
                for at in Vec::from_iter(locations.into_iter().filter_map(|it| painter.place(it))) {
                    painter.marker(at, 0.2 * painter.tile, palette::RED);
                    painter.caption(at, &name, palette::RED);
                }
            }
        }
    }
}
