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
//! Positions are Bevy's own, in the xy plane with y up.

#![forbid(unsafe_code)]

mod assets;
mod components;
#[cfg(feature = "gizmos")]
mod gizmos;
mod map;
mod members;
mod messages;
mod simulation;
mod systems;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_asset::AssetApp;
use bevy_ecs::prelude::*;

pub use assets::{BehaviorAsset, LevelAsset, LevelSettings};
pub use components::{Agent, Intent, Refused, Target};
#[cfg(feature = "gizmos")]
pub use gizmos::{DebugShapes, WatchkeepGizmosPlugin};
pub use map::Map;
pub use messages::{AgentMessage, MapBuilt, Noise};
pub use simulation::Simulation;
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
    /// positions and noises.
    Report,
    /// The agents sense, think and plan.
    Step,
    /// Writes [`Intent`]s and [`AgentMessage`]s. Move your bodies after this.
    Publish,
}

impl Plugin for WatchkeepPlugin {
    fn build(&self, app: &mut App) {
        use WatchkeepSystems::{Publish, Report, Step};
        use systems::{build_the_map, publish, report_agents, report_noises, report_targets, step};
        app.init_asset::<BehaviorAsset>()
            .init_asset::<LevelAsset>()
            .register_asset_loader(assets::BehaviorLoader)
            .register_asset_loader(assets::LevelLoader)
            .init_resource::<Map>()
            .init_resource::<Simulation>()
            .add_message::<Noise>()
            .add_message::<AgentMessage>()
            .add_message::<MapBuilt>()
            .configure_sets(FixedUpdate, (Report, Step, Publish).chain())
            .add_systems(
                FixedUpdate,
                (
                    (build_the_map, report_agents, report_targets, report_noises)
                        .chain()
                        .in_set(Report),
                    step.in_set(Step),
                    publish.in_set(Publish),
                ),
            );
    }
}
