//! Deterministic AI for 2D games: senses, memory, paths, and behaviours written as data.
//!
//! Your game owns the bodies. Each tick it tells the [`World`] where they are and what made a
//! noise, calls [`World::step`], and moves each agent as its [`Intent`] asks.
//!
//! ```
//! use watchkeep::{AgentDef, Behavior, Cell, Grid, Vec2, World, WorldDef};
//!
//! let mut world = World::new(WorldDef::new(Grid::new(10, 10)?))?;
//! let sentry = AgentDef::new(&Behavior::sentry(), Vec2::new(0.5, 0.5))
//!     .with_place("alarm", Vec2::new(0.5, 9.5));
//! let sentry = world.add_agent(sentry)?;
//!
//! world.make_noise(Vec2::new(5.5, 0.5))?;
//! world.step();
//!
//! let sentry = world.agent(sentry)?;
//! assert_eq!(sentry.state(), "investigate");
//! assert_eq!(sentry.intent().next_cell, Some(Cell::new(1, 0)));
//! # Ok::<(), watchkeep::Error>(())
//! ```
//!
//! The same calls give the same results on every platform, so a cloned [`World`] is a
//! snapshot, and [`World::checksum`] compares two of them. [`World::save`] gives bytes, and a
//! [`Replay`] of a [`Recording`] says why each agent did what it did. [`Grid`], [`Pathfinder`],
//! [`DistanceField`], [`FieldOfView`], [`SoundField`], [`SearchMap`], [`AStar`],
//! [`SpatialIndex`] and [`Trainer`] also work without a `World`.

#![forbid(unsafe_code)]

mod checksum;
mod error;
mod id;
mod math;
mod names;
mod random;
mod threads;
mod work;
mod wrap;

mod door;
mod grid;
mod kinds;
mod light;
mod place_point;
mod space;
mod spatial;
mod spot;
mod stimulus;
mod task;
mod trail;
mod zone;

mod learn;
mod nav;

mod memory;
mod motion;
mod sense;
mod suspicion;
mod targeting;

mod position;
mod search;
mod squad;

mod event;

mod behavior;

mod floor_id;
mod format;

mod world;

pub use behavior::Behavior;
pub use door::{Door, DoorState};
pub use error::{Error, Warning};
pub use event::{Event, Intent};
pub use grid::{Collider, FieldOfView, FloorId, Grid, Link, Terrain};
pub use id::{AgentId, ColliderId, LampId, LinkId, ObstacleId, SpotId, Subject, TargetId, ZoneId};
pub use kinds::Relation;
pub use learn::{Trainer, TrainerDef};
pub use math::{Cell, Direction, Vec2};
pub use motion::StuckCause;
pub use names::NameId;
pub use nav::{
    AStar, DistanceField, Mover, Path, PathQuery, PathResult, Pathfinder, SearchNode, SearchStatus,
};
pub use random::Random;
pub use search::SearchMap;
pub use sense::{Closeness, SoundField};
pub use spatial::SpatialIndex;
pub use squad::{Report, Role, Topic};
pub use stimulus::{Stimulus, StimulusKind};
pub use task::{Task, TaskArg, TaskArgs, TaskId};
#[cfg(feature = "rayon")]
pub use threads::RayonThreads;
pub use threads::Threads;
pub use world::{
    Agent, AgentDef, AppliedRule, Cause, CauseKind, Change, ChosenTarget, Comparison, Counters,
    Explanation, FailedRule, Floor, Glance, NetReading, NetValue, Noise, OnFloor, Overlay,
    Recording, Replay, Shape, SpotDef, Stat, Verdict, Waypoint, World, WorldDef,
};
pub use wrap::Wrap;

/// Runs the Rust examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/guide/first-guard.md")]
#[doc = include_str!("../../../docs/reference/paths.md")]
#[doc = include_str!("../../../docs/reference/senses.md")]
#[doc = include_str!("../../../docs/reference/maps.md")]
#[doc = include_str!("../../../docs/reference/squads.md")]
#[doc = include_str!("../../../docs/reference/tactics.md")]
#[doc = include_str!("../../../docs/reference/stealth.md")]
#[doc = include_str!("../../../docs/reference/saves.md")]
#[doc = include_str!("../../../docs/reference/frame-time.md")]
#[doc = include_str!("../../../docs/reference/debugger.md")]
#[doc = include_str!("../../../docs/reference/nets.md")]
struct Manual;
