//! One tick: from the entities to the world, and back.

use std::sync::Arc;

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use bevy_transform::helper::TransformHelper;
use watchkeep::{Error, WorldDef, Wrap};
use watchkeep_levels::Level;

use crate::map::Ground;
use crate::simulation::flipped;
use crate::{
    Agent, AgentMessage, BehaviorAsset, Intent, LevelAsset, Map, MapBuilt, Noise, Refused,
    Simulation, Target,
};

/// What the world was last built from.
#[derive(Default)]
pub(crate) struct Source {
    is_current: bool,
    level: Option<Arc<Level>>,
    tick_seconds: f32,
}

pub(crate) fn build_the_map(
    (map, levels, time): (Res<Map>, Res<Assets<LevelAsset>>, Res<Time<Fixed>>),
    mut source: Local<Source>,
    mut simulation: ResMut<Simulation>,
    mut built: MessageWriter<MapBuilt>,
) {
    source.is_current &= !map.is_changed();
    let (grid, wrap, level) = match &map.ground {
        Ground::Level(handle) => match levels.get(handle) {
            Some(LevelAsset(level)) => (Some(level.grid()), Wrap::NONE, Some(level.clone())),
            None => return simulation.is_built = false,
        },
        Ground::Grid(grid) => (Some(grid), Wrap::NONE, None),
        Ground::Open(wrap) => (None, *wrap, None),
    };
    let tick_seconds = time.timestep().as_secs_f32();
    let is_same_level = source.level.as_ref().map(Arc::as_ptr) == level.as_ref().map(Arc::as_ptr);
    if source.is_current && is_same_level && source.tick_seconds == tick_seconds {
        return;
    }
    *source = Source { is_current: true, level: level.clone(), tick_seconds };

    let def = grid.cloned().map_or(WorldDef::without_grid(wrap), WorldDef::new);
    let def = def.with_cell_size(map.cell_size).with_seed(map.seed).with_tick_seconds(tick_seconds);
    let def = if map.moves_by_cells { def.moving_by_cells() } else { def };
    let world = watchkeep::World::new(def).and_then(|mut world| {
        level.iter().try_for_each(|level| level.furnish(&mut world)).map(|()| world)
    });
    simulation.is_built = world.is_ok();
    match world {
        Err(error) => tracing::error!("the map cannot be built: {error}"),
        Ok(world) => {
            (simulation.world, simulation.level, simulation.top_left) =
                (world, level, map.top_left);
            simulation.agents.values_mut().for_each(|member| member.id = None);
            simulation.targets.clear();
            built.write(MapBuilt);
        }
    }
}

pub(crate) fn report_agents(
    agents: Query<(Entity, Ref<Agent>, Option<&Refused>)>,
    (transforms, behaviors): (TransformHelper, Res<Assets<BehaviorAsset>>),
    mut simulation: ResMut<Simulation>,
    mut commands: Commands,
) {
    let Simulation { world, agents: members, .. } = &mut *simulation;
    members.retain(|&entity, member| {
        let stays = agents.get(entity).is_ok_and(|(_, agent, _)| !agent.is_changed());
        if let Some(id) = member.id.filter(|_| !stays) {
            _ = world.remove_agent(id);
        }
        stays
    });
    if !simulation.is_built {
        return;
    }
    for (entity, agent, refused) in &agents {
        if let Some((position, BehaviorAsset(behavior))) =
            position_of(entity, &transforms).zip(behaviors.get(&agent.behavior))
        {
            let outcome = simulation.report_agent(entity, &agent, behavior, position);
            note(outcome, entity, refused, &mut commands);
        }
    }
}

pub(crate) fn report_targets(
    targets: Query<(Entity, Ref<Target>, Option<&Refused>)>,
    agents: Query<(), With<Agent>>,
    transforms: TransformHelper,
    mut simulation: ResMut<Simulation>,
    mut commands: Commands,
) {
    let Simulation { world, targets: ids, is_built, .. } = &mut *simulation;
    ids.retain(|&entity, &mut id| targets.contains(entity) || (world.remove_target(id), false).1);
    if !*is_built {
        return;
    }
    for (entity, target, refused) in &targets {
        let Some(position) = position_of(entity, &transforms) else { continue };
        let outcome = simulation.report_target(
            entity,
            &target,
            target.is_changed() || refused.is_some(),
            position,
        );
        // What its mind was refused for must not be wiped out.
        if !agents.contains(entity) || (outcome.is_err() && refused.is_none()) {
            note(outcome, entity, refused, &mut commands);
        }
    }
}

pub(crate) fn report_noises(mut noises: MessageReader<Noise>, mut simulation: ResMut<Simulation>) {
    for Noise { position, loudness, team, name } in noises.read() {
        let noise = watchkeep::Noise::new(simulation.to_simulation(*position));
        let noise = noise.with_loudness(*loudness).with_name(name.clone());
        let noise = team.iter().copied().fold(noise, watchkeep::Noise::with_team);
        if simulation.is_built
            && let Err(error) = simulation.world.make_noise(noise)
        {
            tracing::warn!("a noise was left out: {error}");
        }
    }
}

pub(crate) fn step(mut simulation: ResMut<Simulation>) {
    if simulation.is_built {
        simulation.world.step();
    }
}

pub(crate) fn publish(
    simulation: Res<Simulation>,
    mut intents: Query<(Entity, &mut Intent, Has<Refused>)>,
    mut messages: MessageWriter<AgentMessage>,
) {
    for (entity, mut intent, is_refused) in &mut intents {
        let mind = simulation.agent(entity).filter(|_| simulation.is_built && !is_refused);
        intent.set_if_neq(mind.map(watchkeep::Agent::intent).map_or_else(Intent::default, |it| {
            Intent {
                velocity: flipped(it.velocity),
                facing: flipped(it.facing),
                next_cell: it.next_cell.map(|cell| simulation.cell_center(cell)),
            }
        }));
    }
    for event in simulation.world.events().iter().filter(|_| simulation.is_built) {
        if let Some(entity) = simulation.entity_of(event.agent()) {
            messages.write(AgentMessage { entity, event: event.clone() });
        }
    }
}

/// Bevy's own `GlobalTransform` is brought up to date only once a frame.
fn position_of(entity: Entity, transforms: &TransformHelper) -> Option<Vec2> {
    Some(transforms.compute_global_transform(entity).ok()?.translation().truncate())
}

fn note(
    outcome: Result<(), Error>,
    entity: Entity,
    refused: Option<&Refused>,
    commands: &mut Commands,
) {
    match (outcome, refused) {
        (Ok(()), Some(_)) => _ = commands.entity(entity).try_remove::<Refused>(),
        (Err(error), None) => {
            tracing::warn!("{entity} is left out: {error}");
            commands.entity(entity).try_insert(Refused { error });
        }
        (Err(error), Some(Refused { error: known })) if error != *known => {
            commands.entity(entity).try_insert(Refused { error });
        }
        (Ok(()), None) | (Err(_), Some(_)) => {}
    }
}
