//! The plugin on a real `App`, with no window.

mod assets;
mod files;
mod floors;
mod orders;
mod settings;
mod snapshots;
mod tasks;
mod tick;

use std::fs;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_watchkeep::watchkeep::{Behavior, Cell, Error, Event, Grid, Relation, Replay};
use bevy_watchkeep::*;
use tempfile::TempDir;

const DOG: &str = "version = 1\nstart = 'dozing'\nsight = { range = 3 }\nhearing = {}\nmemory = {}\n\
    [states.dozing]\non_entry = [{ go_to = 'post' }]\nrules = [{ if = { has_lead = true }, enter = 'up' }]\n\
    [states.up]\non_entry = [{ go_to = 'lead' }, { emit = 'bark' }]";

/// It shoots at what it sees, for as long as the game takes.
const GUNNER: &str = "version = 1\nstart = 'idle'\nsight = { range = 20 }\nmemory = {}\n\
    [states.idle]\nrules = [{ if = { sees = 'anyone' }, enter = 'firing' }]\n\
    [states.firing]\non_entry = [{ task = { name = 'shoot', args = { rounds = 3 } } }]\n\
    rules = [{ if = { task = 'done' }, enter = 'won' }, { if = { task = 'failed' }, enter = 'lost' }]\n\
    [states.won]\n[states.lost]";

const GUARD: &str = "version = 1\nextends = 'guard'";

#[derive(Resource, Default)]
struct Heard(Vec<AgentMessage>, usize, Vec<OrderRefused>);

struct Game {
    app: App,
    folder: TempDir,
    /// Tells Bevy that a file has changed, as its file watcher would.
    notify: Arc<OnceLock<Notify>>,
}

type Notify = Box<dyn Fn(AssetSourceEvent) + Send + Sync>;

struct Watcher;

impl AssetWatcher for Watcher {}

fn walk(time: Res<Time>, mut agents: Query<(&mut Transform, &Intent)>) {
    for (mut transform, intent) in &mut agents {
        transform.translation += (intent.velocity * time.delta_secs()).extend(0.0);
    }
}

fn listen(
    mut messages: MessageReader<AgentMessage>,
    mut built: MessageReader<MapBuilt>,
    mut refusals: MessageReader<OrderRefused>,
    mut heard: ResMut<Heard>,
) {
    heard.2.extend(refusals.read().cloned());
    heard.0.extend(messages.read().cloned());
    heard.1 += built.read().count();
}

impl Game {
    /// Each frame has one tick.
    fn with(files: &[(&str, &str)]) -> Self {
        let mut game =
            Self { app: App::new(), folder: tempfile::tempdir().unwrap(), notify: Arc::default() };
        files.iter().chain(&[("dog.toml", DOG)]).for_each(|(name, text)| game.write(name, text));
        let (folder, notify) = (game.folder.path().to_str().unwrap(), game.notify.clone());
        let source =
            AssetSourceBuilder::platform_default(folder, None).with_watcher(move |sender| {
                _ = notify.set(Box::new(move |event| sender.try_send(event).unwrap()));
                Some(Box::new(Watcher))
            });
        let assets =
            AssetPlugin { watch_for_changes_override: Some(true), ..AssetPlugin::default() };
        game.app
            .register_asset_source(AssetSourceId::Default, source)
            .add_plugins((
                TaskPoolPlugin::default(),
                TimePlugin,
                assets,
                WatchkeepPlugin::default(),
            ))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .init_resource::<Heard>()
            .add_systems(Update, listen)
            .add_systems(FixedUpdate, walk.after(WatchkeepSystems::Publish));
        game
    }

    /// Cells are 10 wide, and the bottom left corner is the origin.
    fn in_a_room() -> Self {
        let mut game = Self::with(&[]);
        let grid = Grid::from_walls(8, 8, |cell| cell == Cell::new(3, 3)).unwrap();
        game.app.insert_resource(
            Map::grid(grid).with_cell_size(10.0).with_top_left(Vec2::new(0.0, 80.0)),
        );
        game
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn edit(&self, name: &str, text: &str) {
        self.write(name, text);
        self.notify.get().unwrap()(AssetSourceEvent::ModifiedAsset(name.into()));
    }

    fn agent(&mut self, text: &str) -> Agent {
        let behavior = Behavior::from_toml(text).unwrap();
        Agent::new(self.app.world_mut().resource_mut::<Assets<BehaviorAsset>>().add(behavior))
    }

    /// Spawns an agent, and runs until it has had a tick.
    fn join(&mut self, text: &str, x: f32, y: f32) -> Entity {
        let agent = self.agent(text);
        let entity = self.spawn(agent, x, y);
        self.run_until(|game| game.simulation().agent(entity).is_some());
        entity
    }

    fn mind(&self, entity: Entity) -> watchkeep::Agent<'_> {
        self.simulation().agent(entity).unwrap()
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    fn change(&mut self, entity: Entity, change: impl FnOnce(&mut Agent)) {
        change(&mut self.entity(entity).get_mut().unwrap());
    }

    fn order(&mut self, order: Order) {
        self.app.world_mut().write_message(order);
    }

    fn has<C: Component>(&self, entity: Entity) -> bool {
        self.app.world().get::<C>(entity).is_some()
    }

    fn heard(&self) -> &Heard {
        self.app.world().resource()
    }

    fn messages(&self, is_wanted: fn(&Event) -> bool) -> Vec<AgentMessage> {
        self.heard().0.iter().filter(|it| is_wanted(&it.event)).cloned().collect()
    }

    fn assets(&self) -> &AssetServer {
        self.app.world().resource()
    }

    fn simulation(&self) -> &Simulation {
        self.app.world().resource()
    }

    fn spawn(&mut self, bundle: impl Bundle, x: f32, y: f32) -> Entity {
        self.app.world_mut().spawn((bundle, Transform::from_xyz(x, y, 0.0))).id()
    }

    fn dog(&mut self, x: f32, y: f32) -> Entity {
        let dog = self.spawn(Agent::new(self.assets().load("dog.toml")), x, y);
        self.run_until(|game| {
            game.simulation().agent(dog).is_some() || game.app.world().get::<Refused>(dog).is_some()
        });
        dog
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    fn state(&self, entity: Entity) -> &str {
        self.simulation().agent(entity).map_or("", |agent| agent.state())
    }

    fn is_at(&self, entity: Entity, x: f32, y: f32) -> bool {
        self.get::<Transform>(entity).translation.truncate().distance(Vec2::new(x, y)) < 0.5
    }

    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.update());
    }

    #[track_caller]
    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..20_000 {
            if is_done(self) {
                return;
            }
            self.run(1);
            std::thread::sleep(Duration::from_micros(500));
        }
        panic!("it never came about");
    }
}
