//! Adds an agent to the library's world, and passes on changes to its properties.

use std::collections::BTreeSet;

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::{AgentDef, AgentId, Behavior, Error, Stat, Subject, Waypoint};

use super::places::{Places, PlacesRecord};
use super::{Assigned, Crossing, WatchkeepAgent};
use crate::behavior::WatchkeepBehavior;
use crate::convert::{byte, optional, to_godot, to_library, unsigned};
use crate::draw::{Painter, palette};
use crate::map::Location;
use crate::problem::{Outcome, Problem, refuse};
use crate::scene::{NodeRef, Point, name_of, points_of};
use crate::simulation::{Emission, Handle, Member, Membership, Record, Simulation, update};

const STATS: [Stat; 3] = [Stat::Sight, Stat::Hearing, Stat::Speed];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct AgentRecord {
    pub id: u64,
    pub crossing: Option<Crossing>,
    is_enabled: bool,
    name: String,
    kind: String,
    team: i32,
    squad: i32,
    has_radio: bool,
    is_sighted_by_script: bool,
    post: Post,
    places: PlacesRecord,
    keys: BTreeSet<u8>,
    scales: [f32; 3],
    floor_index: i32,
    /// From the agent to its route. It is empty if there is none.
    route_path: String,
    route_pause: f32,
    has_default_behavior: bool,
    /// The behaviour's file, which is empty for the default and for one that was made in code.
    behavior_path: String,
    /// A save has none.
    #[serde(skip)]
    behavior: Option<GivenBehavior>,
}

/// Where it stood and faced when it joined.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct Post {
    location: Location,
    facing: [f32; 2],
}

impl AgentRecord {
    fn note_behavior(&mut self, given: GivenBehavior) {
        self.has_default_behavior = given.resource.is_none();
        self.behavior_path =
            given.resource.as_ref().map(|it| it.get_path().into()).unwrap_or_default();
        self.behavior = Some(given);
    }

    pub fn report_position(&self, simulation: &mut Simulation, node: &Gd<Node2D>) -> Outcome {
        let location =
            simulation.map.layout.near_the_map(simulation.locate(node, self.floor_index));
        simulation.at("its position", location, |world, at| {
            world.set_agent_position(AgentId::from_bits(self.id), at)
        })
    }
}

#[derive(Clone)]
pub(super) struct GivenBehavior {
    resource: Option<Gd<WatchkeepBehavior>>,
    /// What that held when it was given.
    pub compiled: Behavior,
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

    pub(super) fn given_behavior(&self) -> Outcome<GivenBehavior> {
        match self
            .behavior
            .as_ref()
            .map_or_else(|| Some(Behavior::guard()), |it| it.bind().behavior())
        {
            Some(compiled) => Ok(GivenBehavior { resource: self.behavior.clone(), compiled }),
            None => refuse("its behaviour has a mistake"),
        }
    }

    pub(super) fn walkable(
        &self,
        simulation: &Simulation,
        what: &str,
        point: &Point,
    ) -> Outcome<Location> {
        let otherwise = || point.node_floor.or(Some(self.location(simulation).floor().number()));
        let location = simulation.map.layout.locate(point.position, point.floor, otherwise);
        simulation.require_walkable(what, location).map(|()| location)
    }

    fn route_points(&self) -> Vec<Point> {
        self.route_node.in_tree().as_ref().map(points_of).unwrap_or_default()
    }

    fn route_path(&self) -> String {
        self.route_node.path_from(&self.base())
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

    fn key_set(&self) -> Outcome<BTreeSet<u8>> {
        self.keys.as_slice().iter().map(|&key| byte("a key", key)).collect()
    }

    fn post_here(&self, simulation: &Simulation) -> Post {
        let facing = self.base().get_global_transform().a.to_array();
        Post { location: self.location(simulation), facing }
    }

    fn join(&self, simulation: &mut Simulation) -> Outcome<AgentRecord> {
        let (post, places) = (self.post_here(simulation), self.locate_places(simulation)?);
        let record = self.add(simulation, post, places)?;
        self.assigned.places.set(false);
        self.assigned.place_names.take();
        Ok(record)
    }

    /// For what the library cannot change in a living agent. It keeps its places, its followers and,
    /// unless that has become a wall, its post.
    fn restart(&self, simulation: &mut Simulation, old: &mut AgentRecord) -> Outcome {
        let old_id = AgentId::from_bits(old.id);
        let earlier = simulation.world.agent(old_id)?;
        let (state, facing) = (earlier.state().to_owned(), earlier.intent().facing);
        let post = match simulation.require_walkable("its post", old.post.location) {
            Ok(()) => old.post,
            Err(_) => self.post_here(simulation),
        };
        *old = self.add(simulation, post, old.places.all())?;

        let (id, world) = (AgentId::from_bits(old.id), &mut simulation.world);
        let followers = world.agents().filter(|it| it.leader() == Some(Subject::Agent(old_id)));
        for follower in Vec::from_iter(followers.map(|it| it.id())) {
            world.set_agent_leader(follower, Some(Subject::Agent(id)))?;
        }
        world.remove_agent(old_id)?;
        world.set_agent_facing(id, facing)?;
        let new_state = world.agent(id)?.state();
        if new_state != state {
            let signal = Emission::new(self.node().instance_id(), "state_changed");
            simulation.outbox.push_back(signal.with(state).with(new_state));
        }
        old.report_position(simulation, &self.node())
    }

    fn add(&self, simulation: &mut Simulation, post: Post, places: Places) -> Outcome<AgentRecord> {
        let (behavior, location, keys) = (self.given_behavior()?, post.location, self.key_set()?);
        let (name, kind) = (name_of(&self.node()), self.kind.to_string());
        let mut def = AgentDef::new(&behavior.compiled, location.at())
            .with_facing(post.facing.into())
            .with_route(self.waypoints(simulation)?)
            .with_team(unsigned("the team", self.team)?)
            .with_name(&name)
            .with_kind(&kind);
        for (name, locations) in &places {
            def =
                locations.iter().fold(def, |def, it| def.with_place_on(it.floor(), name, it.at()));
        }
        def = keys.iter().copied().fold(def, AgentDef::with_key);
        def = optional(self.squad).into_iter().fold(def, AgentDef::with_squad);
        def = if self.has_radio { def.with_radio() } else { def };
        def = if self.sighted_by_script { def.sighted_by_host() } else { def };

        let id = simulation.at("its position", location, |world, _| world.add_agent(def))?;
        self.assigned.behavior.set(false);
        self.assigned.route.set(false);
        self.assigned.leader.set(self.leader_node != NodeRef::default());
        let mut record = AgentRecord {
            id: id.to_bits(),
            is_enabled: true,
            name,
            kind,
            team: self.team,
            squad: self.squad,
            has_radio: self.has_radio,
            is_sighted_by_script: self.sighted_by_script,
            post,
            places: PlacesRecord::new(places),
            keys,
            scales: [1.0; 3],
            floor_index: self.floor_index,
            route_path: self.route_path(),
            route_pause: self.route_pause,
            ..AgentRecord::default()
        };
        record.note_behavior(behavior);
        Ok(record)
    }

    /// It may restart the agent, which then has another id.
    fn sync_behavior(&self, simulation: &mut Simulation, old: &mut AgentRecord) -> Outcome {
        let (id, new) = (AgentId::from_bits(old.id), self.given_behavior()?);
        let is_new = self.assigned.behavior.get()
            || old.behavior.as_ref().is_some_and(|it| it.compiled != new.compiled);
        let needs_restart = old.is_sighted_by_script != self.sighted_by_script;
        if !is_new && !needs_restart {
            return Ok(());
        }
        // The new behaviour may require these. Any that is refused is reported at the next try.
        _ = self.sync_places(simulation, id, &mut old.places);
        if needs_restart {
            return self.restart(simulation, old);
        }
        let has_place = |name: &str| old.places.all().get(name).is_some_and(|it| !it.is_empty());
        match simulation.world.set_agent_behavior(id, &new.compiled) {
            Ok(()) => {
                self.assigned.behavior.set(false);
                old.note_behavior(new);
                Ok(())
            }
            Err(Error::MissingPlace { place, .. }) if has_place(&place) => {
                self.restart(simulation, old)
            }
            Err(error) => Err(error.into()),
        }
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
        let places = self.sync_places(simulation, id, &mut old.places);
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
        // A save may come from anywhere, so it can name only the project's own files.
        let path = &record.behavior_path;
        let is_resource = [".toml", ".tres", ".res"].iter().any(|it| path.ends_with(it));
        if record.has_default_behavior {
            self.behavior = None;
        } else if path.starts_with("res://") && is_resource && !path.contains("..") {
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
        // A refused setting does not hold up the others.
        let outcome = moved.and(self.sync_behavior(simulation, old));
        let id = AgentId::from_bits(old.id);
        outcome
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
        self.sighted_by_script = record.is_sighted_by_script;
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
            for (name, locations) in self.locate_places(simulation).unwrap_or_default() {
                for at in Vec::from_iter(locations.into_iter().filter_map(|it| painter.place(it))) {
                    painter.marker(at, 0.2 * painter.tile, palette::RED);
                    painter.caption(at, &name, palette::RED);
                }
            }
        }
    }
}
