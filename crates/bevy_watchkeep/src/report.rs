//! The first part of a tick: from the entities and messages to the world.

use std::fmt;

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use bevy_transform::helper::{ComputeGlobalTransformError, TransformHelper};
use watchkeep::{Error, Subject};

use crate::map::build_map;
use crate::members::{AgentOrTarget, Inputs};
use crate::orders::report_orders;
use crate::relations::report_relations;
use crate::{Agent, BehaviorAsset, Noise, Simulation, Target};

/// Why an [`Agent`] or a [`Target`] cannot join, or why a change to its components has no effect.
/// The plugin logs that once, tries again in each tick, and removes this when all is well.
///
/// A living agent carries on with its earlier setting. If its position is refused, it stands still.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The cause. Of several, it is the first.
    pub error: Error,
    /// The entity or ancestor that has no `Transform`. The position is then unknown, and `error`
    /// says that it is not a number.
    pub missing_transform: Option<Entity>,
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.missing_transform {
            Some(entity) => write!(f, "its position is unknown, because {entity} has no Transform"),
            None => self.error.fmt(f),
        }
    }
}

/// A snapshot runs this too. The systems are cached, so that no message or change is read twice.
pub(crate) fn report(world: &mut World) {
    let outcome = (world.run_system_cached(build_map))
        .and(world.run_system_cached(remove_members))
        .and(world.run_system_cached(report_members))
        .and(world.run_system_cached(report_relations))
        .and(world.run_system_cached(report_noises))
        .and(world.run_system_cached(report_orders));
    if let Err(error) = outcome {
        tracing::error!("the agents cannot be updated: {error}");
    }
}

type StaleRefusal = (With<Refused>, Without<Agent>, Without<Target>);

fn remove_members(
    agents: Query<Ref<Agent>>,
    targets: Query<(), With<Target>>,
    leftovers: Query<Entity, StaleRefusal>,
    mut simulation: ResMut<Simulation>,
    mut commands: Commands,
) {
    let mut gone = Vec::new();
    simulation.agents.retain(|&entity, member| {
        let is_restored = std::mem::take(&mut member.is_restored);
        let stays = agents.get(entity).is_ok_and(|agent| is_restored || !agent.is_added());
        gone.extend(member.id.filter(|_| !stays).map(Subject::Agent));
        stays
    });
    let lost = simulation.targets.extract_if(.., |&entity, _| !targets.contains(entity));
    gone.extend(lost.map(|(_, member)| Subject::Target(member.id)));
    gone.sort();
    gone.into_iter().for_each(|subject| simulation.remove(subject));
    leftovers.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<Refused>());
}

fn report_members(
    members: Query<(Inputs, Option<&Refused>), AgentOrTarget>,
    (transforms, behaviors): (TransformHelper, Res<Assets<BehaviorAsset>>),
    mut simulation: ResMut<Simulation>,
    mut commands: Commands,
) {
    if !simulation.is_built {
        return;
    }
    // A query's order depends on each entity's history, which a rollback does not undo.
    let mut members = Vec::from_iter(&members);
    members.sort_by_cached_key(|(inputs, _)| simulation.id_of(inputs.entity).ok());
    for (inputs, old) in members {
        // Bevy's own `GlobalTransform` is brought up to date only once a frame.
        let (position, missing_transform) = match transforms.compute_global_transform(inputs.entity)
        {
            Ok(transform) => (transform.translation().truncate(), None),
            Err(ComputeGlobalTransformError::MissingTransform(it)) => (Vec2::NAN, Some(it)),
            Err(_) => (Vec2::NAN, None),
        };
        let as_agent = inputs.agent.map_or(Ok(()), |agent| {
            let behavior = behaviors.get(&agent.behavior).map(BehaviorAsset::behavior);
            simulation.report_agent(&inputs, agent, behavior, position)
        });
        let as_target =
            inputs.target.map_or(Ok(()), |it| simulation.report_target(&inputs, it, position));
        let new = as_agent.and(as_target).err().map(|error| Refused { error, missing_transform });
        note_refusal(inputs.entity, old, new, &mut commands);
    }
}

fn note_refusal(
    entity: Entity,
    old: Option<&Refused>,
    new: Option<Refused>,
    commands: &mut Commands,
) {
    match (old, new) {
        (None, None) => {}
        (Some(_), None) => _ = commands.entity(entity).try_remove::<Refused>(),
        // An error that holds a NaN is not equal to itself, but its text is.
        (Some(old), Some(new)) if old.to_string() == new.to_string() => {}
        (_, Some(new)) => {
            if old.is_none() {
                tracing::warn!("{entity} is refused: {new}");
            }
            commands.entity(entity).try_insert(new);
        }
    }
}

fn report_noises(mut noises: MessageReader<Noise>, mut simulation: ResMut<Simulation>) {
    for Noise { position, loudness, team, floor, name, kind } in noises.read() {
        let noise = watchkeep::Noise::new(simulation.to_simulation(*position));
        let noise = noise.with_loudness(*loudness).with_name(name.clone()).with_kind(kind);
        let noise = team.iter().copied().fold(noise, watchkeep::Noise::with_team);
        if simulation.is_built
            && let Err(error) =
                Simulation::on_floor(&mut simulation.world, *floor, |world| world.make_noise(noise))
        {
            tracing::warn!("a noise was left out: {error}");
        }
    }
}
