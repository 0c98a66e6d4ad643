//! Snapshots and saves, and how their members are matched with nodes again.

use std::collections::{HashMap, HashSet};

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::World;

use super::body_state::BodyState;
use super::{Emission, Record, Simulation, save_file};
use crate::map::Layout;
use crate::nodes::WatchkeepWorld;
use crate::problem::{Failure, Outcome, refuse};

pub struct Snapshot {
    world: World,
    scene: SceneState,
    /// A loaded save has 0, which no map has.
    map_revision: u64,
    /// The world node that it was taken from.
    origin: Option<InstanceId>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SceneState {
    layout: Layout,
    tick_seconds: f64,
    seconds_to_tick: f64,
    ambient_light: f32,
    members: Vec<SavedMember>,
}

#[derive(Serialize, Deserialize)]
struct SavedMember {
    #[serde(skip)]
    node: Option<InstanceId>,
    path: String,
    record: Record,
    #[serde(default)]
    body: Option<BodyState>,
}

impl Snapshot {
    pub fn tick(&self) -> u64 {
        self.world.tick()
    }

    /// `data` is the game's own.
    pub fn save(&self, data: &[u8]) -> Outcome<Vec<u8>> {
        save_file::write(&self.world, &self.scene, data)
    }

    /// Gives the game's own data too.
    pub fn load(bytes: &[u8]) -> Result<(Self, Vec<u8>), Failure> {
        let (world, scene, data) = save_file::read::<SceneState>(bytes)?;
        if !scene.fits(&world) {
            return Err(save_file::damaged());
        }
        Ok((Self { world, scene, map_revision: 0, origin: None }, data))
    }
}

impl SceneState {
    fn fits(&self, world: &World) -> bool {
        let grids = world.floors().filter_map(|floor| world.floor(floor).ok()?.grid());
        grids.map(|grid| (grid.width(), grid.height())).eq(self
            .layout
            .floors
            .iter()
            .map(|it| it.size))
            && (self.tick_seconds - f64::from(world.tick_seconds())).abs() < 1e-5
            && (0.0..=self.tick_seconds).contains(&self.seconds_to_tick)
    }
}

impl Simulation {
    pub fn snapshot(&self, world: &Gd<WatchkeepWorld>) -> Snapshot {
        let members = self.entries.values().filter_map(|entry| {
            let (node, record) = (entry.node()?, entry.record.clone()?);
            let body = record.subject().map(|_| BodyState::of(&node));
            Some(SavedMember {
                node: Some(node.instance_id()),
                path: entry.path.clone(),
                record,
                body,
            })
        });
        let scene = SceneState {
            layout: self.map.layout.clone(),
            tick_seconds: self.tick_seconds,
            seconds_to_tick: self.seconds_to_tick,
            ambient_light: world.bind().ambient_light,
            members: members.collect(),
        };
        Snapshot {
            world: self.world.clone(),
            scene,
            map_revision: self.restored_map.unwrap_or(self.map.revision),
            origin: Some(self.node),
        }
    }

    /// Nodes may have been renamed since they joined.
    pub fn update_paths(&mut self, world: &Gd<WatchkeepWorld>) {
        for entry in self.entries.values_mut() {
            if let Some(node) = entry.node() {
                entry.path = world.get_path_to(&node).to_string();
            }
        }
    }

    /// Gives the bodies that are to be put back, which needs the simulation not to be borrowed.
    pub fn restore(
        &mut self,
        snapshot: &Snapshot,
        world: &mut Gd<WatchkeepWorld>,
    ) -> Outcome<Vec<(InstanceId, BodyState)>> {
        let (scene, own) = (&snapshot.scene, &self.map.layout);
        if (scene.layout.cell_size, scene.layout.subdivision) != (own.cell_size, own.subdivision)
            || self.map.outgrows(&scene.layout)
        {
            return refuse("it was made on another map, or with another tile_size or subdivision");
        }
        let nodes = self.match_nodes(&scene.members, world);
        let is_same_world = snapshot.origin == Some(self.node);

        self.map.adopt(&scene.layout);
        self.world.clone_from(&snapshot.world);
        (self.tick_seconds, self.seconds_to_tick) = (scene.tick_seconds, scene.seconds_to_tick);
        self.restored_map = Some(snapshot.map_revision);
        world.bind_mut().ambient_light = scene.ambient_light;

        self.entries.values_mut().for_each(|entry| (entry.record, entry.pose) = (None, None));
        for (saved, node) in scene.members.iter().zip(&nodes) {
            match node {
                Some(node) => self.entries[node].record = Some(saved.record.clone()),
                None => saved.record.remove_from(&mut self.world),
            }
        }
        self.index.take();
        self.mark_changed_if(|entry| entry.record.is_none());

        let keeps_tasks = !self.drop_undelivered() && is_same_world;
        let running = self.world.agents().filter_map(|agent| agent.task());
        let is_kept = |task: &&watchkeep::Task| {
            keeps_tasks && self.tasks.get(&task.id).is_some_and(|it| it.bind().name == &*task.name)
        };
        let kept = Vec::from_iter(running.filter(is_kept).map(|task| task.id));
        self.cancel_tasks(|id| !kept.contains(&id));
        self.outbox.push_back(Emission::new(self.node, "restored"));
        nodes.iter().flatten().for_each(|&node| self.restore_member(node));

        Ok(scene
            .members
            .iter()
            .zip(nodes)
            .filter_map(|(saved, node)| node.zip(saved.body))
            .collect())
    }

    /// A member's node is the one that it had, or else a new one of its class with its path.
    fn match_nodes(
        &mut self,
        members: &[SavedMember],
        world: &Gd<WatchkeepWorld>,
    ) -> Vec<Option<InstanceId>> {
        let mut nodes =
            Vec::from_iter(members.iter().map(|it| it.node.filter(|&node| self.has(node))));
        if nodes.contains(&None) {
            self.update_paths(world);
            let taken = HashSet::<_>::from_iter(nodes.iter().flatten().copied());
            let free = self.entries.iter().filter(|it| !taken.contains(it.0));
            let mut free: HashMap<_, _> =
                free.filter_map(|(_, it)| Some((&*it.path, it.node()?))).collect();
            for (saved, node) in members.iter().zip(&mut nodes).filter(|it| it.1.is_none()) {
                let found = free.remove(&*saved.path);
                *node =
                    found.filter(|it| it.is_class(saved.record.class())).map(|it| it.instance_id());
            }
        }
        nodes
    }

    fn restore_member(&mut self, id: InstanceId) {
        let entry = &self.entries[&id];
        let Some((mut node, mut record)) = entry.node().zip(entry.record.clone()) else { return };
        node.dyn_bind_mut().restore(self, &mut record);
        if let Some(agent) = self.agent(&record) {
            let (agent, task, link) = (agent.id(), agent.task().cloned(), agent.link());
            task.inspect(|task| self.resume_task(id, agent, task));
            if let Record::Agent(record) = &record
                && let Some(crossing) = link.and(record.crossing)
            {
                self.outbox.push_back(self.link_entered(id, crossing));
            }
        }
        self.entries[&id].record = Some(record);
        if self.publish_door(id) {
            self.switch_door_soon(node.into_gd());
        }
    }
}
