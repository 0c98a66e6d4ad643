//! Rollback: a copy of the world, and of how entities are tied to it.

mod error;
mod file;

use std::collections::BTreeSet;

use bevy_asset::{AssetPath, AssetServer, Assets, Handle};
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::{Behavior, FloorId, Subject};

pub use self::error::SnapshotError;
use crate::agent::AgentConfig;
use crate::map::build_map;
use crate::members::{AgentMember, AgentOrTarget, Inputs, TargetMember};
use crate::publish::publish;
use crate::report::report;
use crate::{
    Agent, BehaviorAsset, Kind, Noise, OnFloor, Order, Relations, RunningTask, Scales, SendTo,
    Simulation, Suspended, Target,
};

/// The agents at one moment, to roll back to or to save. It holds the [`Simulation`]'s world, the
/// [`Relations`], and the plugin's components of each agent and target, [`OnFloor`] included.
///
/// The rest is your game's to restore: the [`Map`](crate::Map), which entities exist, and their
/// transforms. If you spawn entities anew, give their ids with [`MapEntities::map_entities`].
#[doc(alias("save", "load", "rollback"))]
#[derive(Clone, Debug)]
pub struct Snapshot {
    world: watchkeep::World,
    relations: Relations,
    records: Vec<Record>,
    /// Entity ids in a file may be from another run, and so name unrelated entities in this one.
    is_from_file: bool,
}

#[derive(Clone, Debug)]
struct Record {
    entity: Entity,
    agent: Option<AgentMember>,
    target: Option<TargetMember>,
    components: Components,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Components {
    #[serde(skip)]
    behavior: Option<Handle<BehaviorAsset>>,
    behavior_path: Option<String>,
    /// The agent does not have that behaviour yet, because it is loading or was refused.
    is_behavior_pending: bool,
    agent: Option<AgentConfig>,
    target: Option<Target>,
    kind: Option<Kind>,
    floor: Option<OnFloor>,
    scales: Option<Scales>,
    send_to: Option<SendTo>,
    is_suspended: bool,
}

impl Snapshot {
    /// Takes one. It first does the work of [`Report`](crate::WatchkeepSystems::Report), so that
    /// it includes the changes, noises and orders that are waiting for the next tick.
    ///
    /// # Errors
    /// [`SnapshotError::MapNotBuilt`].
    pub fn take(world: &mut World) -> Result<Self, SnapshotError> {
        require_map(world)?;
        report(world);
        let mut members = world.query_filtered::<Inputs, AgentOrTarget>();
        let simulation = world.resource::<Simulation>();
        let records = members.iter(world).map(|inputs| Record {
            entity: inputs.entity,
            agent: simulation.agents.get(&inputs.entity).cloned(),
            target: simulation.targets.get(&inputs.entity).cloned(),
            components: Components {
                behavior: inputs.agent.map(|agent| agent.behavior.clone()),
                behavior_path: None,
                is_behavior_pending: inputs.agent.map(|agent| agent.behavior.id())
                    != simulation.agents.get(&inputs.entity).and_then(|member| member.asset),
                agent: inputs.agent.map(|agent| agent.config.clone()),
                target: inputs.target.cloned(),
                kind: inputs.kind.cloned(),
                floor: inputs.floor.copied(),
                scales: inputs.scales.copied(),
                send_to: inputs.send_to.copied(),
                is_suspended: inputs.is_suspended,
            },
        });
        Ok(Self {
            world: simulation.world.clone(),
            relations: simulation.relations.clone(),
            records: records.collect(),
            is_from_file: false,
        })
    }

    /// Puts the agents and their components back as they were, and drops waiting noises and orders.
    ///
    /// An agent or a target whose entity is gone is removed. So is one from a [file](Self::load) whose
    /// entity has neither component. Entities that the snapshot does not know join in the next tick.
    ///
    /// # Errors
    /// [`SnapshotError::MapNotBuilt`]; and [`SnapshotError::OtherMap`] if the size of the ground floor's
    /// grid, the cell size, the subdivision or the tick's length differs. Nothing is restored then.
    pub fn restore(&self, world: &mut World) -> Result<(), SnapshotError> {
        require_map(world)?;
        require_same_map(&self.world, &world.resource::<Simulation>().world)?;
        let mut bound = BTreeSet::new();
        let (mut kept, lost): (Vec<_>, Vec<_>) = self.records.iter().cloned().partition(|record| {
            let fits = |it: EntityRef| {
                !self.is_from_file || it.contains::<Agent>() || it.contains::<Target>()
            };
            world.get_entity(record.entity).is_ok_and(fits) && bound.insert(record.entity)
        });
        for record in &mut kept {
            let saved = record.agent.as_ref().and_then(|member| self.world.agent(member.id?).ok());
            record.components.write(world, record.entity, saved.map(watchkeep::Agent::behavior));
            if let Some(member) = &mut record.agent {
                let agent = world.get::<Agent>(record.entity);
                let asset = agent.filter(|_| !record.components.is_behavior_pending);
                (member.asset, member.is_restored) = (asset.map(|it| it.behavior.id()), true);
            }
        }
        world.insert_resource(self.relations.clone());
        world.resource_mut::<Messages<Noise>>().clear();
        world.resource_mut::<Messages<Order>>().clear();
        self.restore_simulation(&mut world.resource_mut(), kept, &lost);
        _ = world.run_system_cached(publish);
        Ok(())
    }

    /// The entities of its agents and targets.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Entity> {
        self.records.iter().map(|record| record.entity)
    }

    fn restore_simulation(&self, simulation: &mut Simulation, kept: Vec<Record>, lost: &[Record]) {
        simulation.world.clone_from(&self.world);
        simulation.relations.clone_from(&self.relations);
        simulation.agents.clear();
        simulation.targets.clear();
        simulation.entities.clear();
        simulation.removed.clear();
        simulation.outbox.clear();
        simulation.has_new_intents = true;
        for record in kept {
            let entity = record.entity;
            simulation.entities.extend(record.subjects().map(|subject| (subject, entity)));
            simulation.agents.extend(record.agent.map(|member| (entity, member)));
            simulation.targets.extend(record.target.map(|member| (entity, member)));
        }
        lost.iter().flat_map(Record::subjects).for_each(|it| simulation.remove(it));
    }
}

/// An entity that the mapper leaves alone keeps its saved id. If the mapper gives that id to another
/// entity, the other has it, and the first becomes [`Entity::PLACEHOLDER`], which counts as gone.
impl MapEntities for Snapshot {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        let mapped = Vec::from_iter(self.entities().map(|old| (old, mapper.get_mapped(old))));
        let taken =
            BTreeSet::from_iter(mapped.iter().filter(|(old, new)| old != new).map(|&(_, new)| new));
        for (record, (old, new)) in self.records.iter_mut().zip(mapped) {
            let is_displaced = old == new && taken.contains(&old);
            record.entity = if is_displaced { Entity::PLACEHOLDER } else { new };
        }
    }
}

impl Record {
    fn subjects(&self) -> impl Iterator<Item = Subject> {
        let agent = self.agent.as_ref().and_then(|member| member.id).map(Subject::Agent);
        agent.into_iter().chain(self.target.as_ref().map(|member| Subject::Target(member.id)))
    }
}

impl Components {
    /// `saved` is the behaviour that the agent has in the snapshot's world.
    fn write(&self, world: &mut World, entity: Entity, saved: Option<&Behavior>) {
        let agent = self
            .agent
            .clone()
            .map(|config| Agent { behavior: self.handle(world, entity, saved), config });
        put(world, entity, agent);
        put(world, entity, self.target.clone());
        put(world, entity, self.kind.clone());
        put(world, entity, self.floor);
        put(world, entity, self.scales);
        put(world, entity, self.send_to);
        put(world, entity, self.is_suspended.then_some(Suspended));
        // A task with the same id may have had another target, so it is published afresh.
        put(world, entity, None::<RunningTask>);
    }

    /// A file holds no handle. It has the asset's path, unless the behaviour was made in code.
    fn handle(
        &self,
        world: &mut World,
        entity: Entity,
        saved: Option<&Behavior>,
    ) -> Handle<BehaviorAsset> {
        if let Some(handle) = &self.behavior {
            return handle.clone();
        }
        if let Some(Ok(path)) = self.behavior_path.as_deref().map(AssetPath::try_parse) {
            return world.resource::<AssetServer>().load(path.into_owned());
        }
        let current = world.get::<Agent>(entity).map(|it| it.behavior.clone()).unwrap_or_default();
        let mut assets = world.resource_mut::<Assets<BehaviorAsset>>();
        match saved {
            Some(saved) if assets.get(&current).map(BehaviorAsset::behavior) != Some(saved) => {
                assets.add(saved.clone())
            }
            _ => current,
        }
    }
}

/// Builds the map now if it has changed, because building it later would discard the agents.
fn require_map(world: &mut World) -> Result<(), SnapshotError> {
    let has_plugin = world.run_system_cached(build_map).is_ok();
    if has_plugin && world.resource::<Simulation>().is_built {
        Ok(())
    } else {
        Err(SnapshotError::MapNotBuilt)
    }
}

/// A restore replaces the world but not the `Map` or the timestep, so it must agree with them.
fn require_same_map(
    saved: &watchkeep::World,
    current: &watchkeep::World,
) -> Result<(), SnapshotError> {
    // The text of a float tells it from every other, so the texts can be compared.
    let describe = |world: &watchkeep::World| {
        let ground = world.floor(FloorId::GROUND).ok().and_then(|floor| floor.grid());
        let size = ground.map(|grid| format!("{} × {} cells", grid.width(), grid.height()));
        [
            ("ground", size.unwrap_or_else(|| "open space".into())),
            ("cell size", world.cell_size().to_string()),
            ("subdivision", world.subdivision().to_string()),
            ("tick", format!("{} s", world.tick_seconds())),
        ]
    };
    for ((what, saved), (_, current)) in describe(saved).into_iter().zip(describe(current)) {
        if saved != current {
            let cause = format!("the snapshot's {what} is {saved}, but the game's is {current}");
            return Err(SnapshotError::OtherMap { cause });
        }
    }
    Ok(())
}

/// Inserts or removes a component. An observer of an earlier change may have despawned the entity.
fn put<C: Component>(world: &mut World, entity: Entity, component: Option<C>) {
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    match component {
        Some(component) => entity.insert(component),
        None => entity.remove::<C>(),
    };
}
