//! [Watchkeep](watchkeep)'s guards and creatures in a Bevy 0.20 game.
//!
//! Add the plugin, say what the [`Map`] is, and spawn entities with an [`Agent`] or a [`Target`].
//! In each `FixedUpdate` the plugin reads their transforms and your [`Noise`]s, and writes each
//! agent's [`Intent`] and its [`AgentMessage`]s. Moving the bodies is your job.
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_asset::prelude::*, bevy_ecs::prelude::*};
//! # use {bevy_time::prelude::*, bevy_transform::prelude::*};
//! use bevy_watchkeep::{Agent, Intent, Map, Target, WatchkeepPlugin, WatchkeepSystems};
//!
//! fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.insert_resource(Map::level(assets.load("yard.tmx")).with_cell_size(32.0));
//!     commands.spawn((Agent::new(assets.load("dog.toml")), Transform::from_xyz(48.0, -48.0, 0.0)));
//!     commands.spawn((Target::default(), Transform::from_xyz(200.0, -80.0, 0.0)));
//! }
//!
//! fn walk(time: Res<Time>, mut agents: Query<(&mut Transform, &Intent)>) {
//!     for (mut transform, intent) in &mut agents {
//!         transform.translation += (intent.velocity * time.delta_secs()).extend(0.0);
//!     }
//! }
//!
//! # let mut app = App::new();
//! # app.add_plugins((TaskPoolPlugin::default(), bevy_time::TimePlugin, AssetPlugin::default()));
//! app.add_plugins(WatchkeepPlugin::default())
//!     .add_systems(Startup, set_up)
//!     .add_systems(FixedUpdate, walk.after(WatchkeepSystems::Publish));
//! # app.update();
//! ```
//!
//! To direct an agent, change its [`Agent`], insert a [`SendTo`], [`Suspended`], [`Kind`] or
//! [`Scales`], or write an [`Order`]. A [`RunningTask`] is what it asks of your game. A [`Snapshot`]
//! saves, loads and rolls back.
//!
//! Positions are Bevy's own, in the xy plane with y up.

#![forbid(unsafe_code)]

mod agent;
mod assets;
mod components;
#[cfg(feature = "gizmos")]
mod gizmos;
mod map;
mod members;
mod messages;
mod orders;
mod point;
mod publish;
mod relations;
mod report;
mod simulation;
mod snapshot;
mod threads;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_asset::AssetApp;
use bevy_ecs::prelude::*;

pub use agent::Agent;
pub use assets::{BehaviorAsset, LevelAsset, LevelSettings};
pub use components::{Kind, OnFloor, Scales, SendTo, Suspended, Target};
#[cfg(feature = "gizmos")]
pub use gizmos::{DebugShapes, WatchkeepGizmosPlugin};
pub use map::Map;
pub use messages::{AgentMessage, MapBuilt, Noise};
pub use orders::{Order, OrderRefused};
pub use point::MapPoint;
pub use publish::{ChosenTarget, Intent, RunningTask};
pub use relations::Relations;
pub use report::Refused;
pub use simulation::Simulation;
pub use snapshot::{Snapshot, SnapshotError};
pub use {watchkeep, watchkeep_levels};

/// Runs the agents. Add it after Bevy's `AssetPlugin` and `TimePlugin`, which `DefaultPlugins` has.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct WatchkeepPlugin {}

/// The parts of a tick, which run in this order in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WatchkeepSystems {
    /// Builds the map if it has changed, adds and removes agents and targets, and reports
    /// their components, the noises and the orders.
    Report,
    /// The agents sense, think and plan. Give it a run condition to pause them.
    Step,
    /// Writes [`Intent`]s, [`ChosenTarget`]s, [`RunningTask`]s and [`AgentMessage`]s.
    /// Move your bodies after this.
    Publish,
}

impl Plugin for WatchkeepPlugin {
    fn build(&self, app: &mut App) {
        use WatchkeepSystems::{Publish, Report, Step};
        app.init_asset::<BehaviorAsset>()
            .init_asset::<LevelAsset>()
            .register_asset_loader(assets::BehaviorLoader)
            .register_asset_loader(assets::LevelLoader)
            .init_resource::<Map>()
            .init_resource::<Relations>()
            .init_resource::<Simulation>()
            .add_message::<Noise>()
            .add_message::<Order>()
            .add_message::<OrderRefused>()
            .add_message::<AgentMessage>()
            .add_message::<MapBuilt>()
            .register_type::<Agent>()
            .register_type::<Target>()
            .register_type::<Kind>()
            .register_type::<OnFloor>()
            .register_type::<Scales>()
            .register_type::<SendTo>()
            .register_type::<Suspended>()
            .register_type::<Intent>()
            .register_type::<ChosenTarget>()
            .register_type::<RunningTask>()
            .register_type::<Refused>()
            .register_type::<Map>()
            .register_type::<Relations>()
            .configure_sets(FixedUpdate, (Report, Step, Publish).chain())
            .add_systems(
                FixedUpdate,
                (
                    report::report.in_set(Report),
                    step.in_set(Step),
                    publish::publish.in_set(Publish),
                ),
            );
    }
}

fn step(mut simulation: ResMut<Simulation>) {
    if simulation.is_built {
        simulation.step();
    }
}

/// Runs the Rust examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/engines/bevy.md")]
struct Manual;
