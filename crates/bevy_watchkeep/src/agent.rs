//! The component that makes an entity an agent.

use std::collections::{BTreeMap, BTreeSet};

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};

use crate::{BehaviorAsset, Intent, MapPoint};

/// An entity that a behaviour drives. It joins once its behaviour and the map have loaded, and where
/// it then stands becomes its post. Despawning it or removing this takes it out.
///
/// Change or replace this at any time: the agent gets what differs, and keeps its state and memory.
/// To restart it, remove this and insert it again.
///
/// On the post of one of a level's sentries it has [his orders](watchkeep_levels::Level::sentry_def),
/// and whatever you give it besides. [`watchkeep::AgentDef`] says more of each setting.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
#[require(Transform, Intent)]
pub struct Agent {
    pub(crate) behavior: Handle<BehaviorAsset>,
    #[reflect(default)]
    pub(crate) config: AgentConfig,
}

/// Saves and reflected scenes hold these fields by name, so none may be renamed. One that they lack
/// gets its default.
#[derive(Reflect, Clone, Debug, Default, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default)]
pub(crate) struct AgentConfig {
    pub facing: Option<Vec2>,
    /// `None` leaves a sentry the route from the level.
    pub route: Option<Vec<Stop>>,
    pub places: BTreeMap<String, Vec<MapPoint>>,
    pub keys: BTreeSet<u8>,
    pub team: u32,
    pub squad: Option<u32>,
    pub has_radio: bool,
    pub is_sighted_by_host: bool,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stop {
    pub point: MapPoint,
    #[reflect(default)]
    #[serde(default)]
    pub pause_seconds: f32,
}

impl Agent {
    /// With that behaviour, and no orders.
    pub fn new(behavior: Handle<BehaviorAsset>) -> Self {
        Self { behavior, config: AgentConfig::default() }
    }

    /// What drives it.
    pub fn behavior(&self) -> &Handle<BehaviorAsset> {
        &self.behavior
    }

    /// The way that it faces at first. Otherwise that is down.
    #[must_use]
    pub fn with_facing(mut self, facing: Vec2) -> Self {
        self.config.facing = Some(facing);
        self
    }

    /// Adds a stop to its patrol route, at which it looks about for so many seconds. For a stop
    /// on another floor, use [`set_route`](Self::set_route).
    #[must_use]
    pub fn with_stop(mut self, position: Vec2, pause_seconds: f32) -> Self {
        self.config
            .route
            .get_or_insert_default()
            .push(Stop { point: position.into(), pause_seconds });
        self
    }

    /// Says where one of its behaviour's `places` is. For a place on another floor, use
    /// [`set_place`](Self::set_place).
    #[must_use]
    pub fn with_place(mut self, name: impl Into<String>, position: Vec2) -> Self {
        self.config.places.entry(name.into()).or_default().push(position.into());
        self
    }

    /// Gives it the key of that number.
    #[must_use]
    pub fn with_key(mut self, key: u8) -> Self {
        self.set_key(key, true);
        self
    }

    /// It ignores targets and noises of its own team, which is 0 otherwise.
    /// [`Relations`](crate::Relations) says how it treats other teams.
    #[must_use]
    pub fn with_team(mut self, team: u32) -> Self {
        self.set_team(team);
        self
    }

    /// It hunts with the others in the squad of that number.
    #[must_use]
    pub fn with_squad(mut self, squad: u32) -> Self {
        self.set_squad(Some(squad));
        self
    }

    /// It reports by radio, and not by shouting.
    #[must_use]
    pub fn with_radio(mut self) -> Self {
        self.set_radio(true);
        self
    }

    /// It sees no target but those that you [report](watchkeep::World::report_sighting). Changing
    /// this restarts a living agent.
    #[must_use]
    pub fn sighted_by_host(mut self) -> Self {
        self.config.is_sighted_by_host = true;
        self
    }

    /// Gives it [another behaviour](watchkeep::World::set_agent_behavior), once that has loaded.
    ///
    /// Give it the places that the new behaviour requires when you spawn it. If it gets one only now,
    /// and its old behaviour does not declare that place, it restarts.
    pub fn set_behavior(&mut self, behavior: Handle<BehaviorAsset>) {
        self.behavior = behavior;
    }

    /// Replaces its route. Each stop is a `Vec2` or a [`MapPoint`], and a pause in seconds. For no
    /// route, pass `Vec::<(Vec2, f32)>::new()`.
    pub fn set_route(&mut self, stops: impl IntoIterator<Item = (impl Into<MapPoint>, f32)>) {
        let stops = stops
            .into_iter()
            .map(|(point, pause_seconds)| Stop { point: point.into(), pause_seconds });
        self.config.route = Some(stops.collect());
    }

    /// Replaces its places of that name, which its behaviour must declare. Each is a `Vec2` or a
    /// [`MapPoint`].
    pub fn set_place(
        &mut self,
        name: impl Into<String>,
        points: impl IntoIterator<Item = impl Into<MapPoint>>,
    ) {
        self.config.places.insert(name.into(), points.into_iter().map(Into::into).collect());
    }

    /// Gives it a key, or takes back one that you gave it.
    pub fn set_key(&mut self, key: u8, has_it: bool) {
        _ = if has_it { self.config.keys.insert(key) } else { self.config.keys.remove(&key) };
    }

    /// Moves it to another team.
    pub fn set_team(&mut self, team: u32) {
        self.config.team = team;
    }

    /// Moves it to another squad, or out of the one that you put it in.
    pub fn set_squad(&mut self, squad: Option<u32>) {
        self.config.squad = squad;
    }

    /// Gives it a radio, or takes back the one that you gave it.
    pub fn set_radio(&mut self, has_radio: bool) {
        self.config.has_radio = has_radio;
    }
}
