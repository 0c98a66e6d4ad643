//! The plugin on a real `App`, with no window.

use std::fs;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_watchkeep::watchkeep::{Behavior, Cell, Error, Event, Grid, Replay};
use bevy_watchkeep::*;
use tempfile::TempDir;

const DOG: &str = "version = 1\nstart = 'dozing'\nsight = { range = 3 }\nhearing = {}\nmemory = {}\n\
    [states.dozing]\non_entry = [{ go_to = 'post' }]\nrules = [{ if = { has_lead = true }, enter = 'up' }]\n\
    [states.up]\non_entry = [{ go_to = 'lead' }, { emit = 'bark' }]";

#[derive(Resource, Default)]
struct Heard(Vec<AgentMessage>, usize);

struct Game {
    app: App,
    folder: TempDir,
}

fn walk(time: Res<Time>, mut agents: Query<(&mut Transform, &Intent)>) {
    for (mut transform, intent) in &mut agents {
        transform.translation += (intent.velocity * time.delta_secs()).extend(0.0);
    }
}

fn listen(
    mut messages: MessageReader<AgentMessage>,
    mut built: MessageReader<MapBuilt>,
    mut heard: ResMut<Heard>,
) {
    heard.0.extend(messages.read().cloned());
    heard.1 += built.read().count();
}

impl Game {
    /// Each frame has one tick.
    fn with(files: &[(&str, &str)]) -> Self {
        let mut game = Self { app: App::new(), folder: tempfile::tempdir().unwrap() };
        files.iter().chain(&[("dog.toml", DOG)]).for_each(|(name, text)| game.write(name, text));
        let file_path = game.folder.path().to_str().unwrap().into();
        let assets = AssetPlugin {
            file_path,
            watch_for_changes_override: Some(false),
            ..AssetPlugin::default()
        };
        game.app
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

#[test]
fn an_agent_hears_a_noise_says_so_and_walks_there_with_y_up() {
    let mut game = Game::in_a_room();
    let dog = game.dog(5.0, 5.0);
    game.app.world_mut().write_message(Noise::new(Vec2::new(5.0, 65.0)));
    game.run(2);
    let intent = game.get::<Intent>(dog);
    assert_eq!(
        (intent.velocity, intent.facing, intent.next_cell),
        (Vec2::new(0.0, 40.0), Vec2::Y, Some(Vec2::new(5.0, 15.0)))
    );
    let Heard(heard, _) = game.app.world().resource();
    assert!(
        matches!(&heard[1], AgentMessage { entity, event: Event::Emitted { name, .. }, .. } if *entity == dog && &**name == "bark")
    );
    game.run(120);
    assert!(game.is_at(dog, 5.0, 65.0));
}

#[test]
fn a_target_is_seen_where_its_parent_puts_it_unless_it_hides() {
    let mut game = Game::in_a_room();
    let (dog, cart) = (game.dog(5.0, 5.0), game.spawn((), 60.0, 0.0));
    let thief = game.spawn((Target::default(), ChildOf(cart)), 5.0, 5.0);
    game.run(3);
    game.app.world_mut().get_mut::<Target>(thief).unwrap().exposure = 0.0;
    game.app.world_mut().get_mut::<Transform>(cart).unwrap().translation.x = 20.0;
    game.run(3);
    assert_eq!(game.state(dog), "dozing");
    game.app.world_mut().get_mut::<Target>(thief).unwrap().exposure = 1.0;
    game.run(1);
    assert_eq!(game.state(dog), "up");
}

#[test]
fn despawning_removes_agents_and_targets_however_many_frames_pass_before_a_tick() {
    let mut game = Game::in_a_room();
    let [gone, stripped, kept] = [5.0, 15.0, 25.0].map(|x| game.dog(x, 5.0));
    let thief = game.spawn(Target::default(), 75.0, 75.0);
    game.run(1);
    game.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(1)));
    [gone, thief].into_iter().for_each(|entity| assert!(game.app.world_mut().despawn(entity)));
    game.app.world_mut().entity_mut(stripped).remove::<Agent>();
    game.run(20);
    let simulation = game.simulation();
    assert!(
        simulation.world().agents().map(|agent| simulation.entity_of(agent.id())).eq([Some(kept)])
    );
    assert_eq!(simulation.world().targets().count(), 0);
}

#[test]
fn one_in_a_wall_or_nowhere_is_refused_until_it_is_moved() {
    let mut game = Game::in_a_room();
    let (dog, thief) = (game.dog(35.0, 45.0), game.spawn(Target::default(), f32::NAN, 0.0));
    game.run(2);
    assert!(matches!(game.get(dog), Refused { error: Error::InWall { .. }, .. }));
    assert!(matches!(game.get(thief), Refused { error: Error::OutOfRange { .. }, .. }));
    for entity in [dog, thief] {
        *game.app.world_mut().get_mut(entity).unwrap() = Transform::from_xyz(5.0, 5.0, 0.0);
    }
    game.run(2);
    assert_eq!(game.state(dog), "up");
    assert!([dog, thief].iter().all(|&entity| game.app.world().get::<Refused>(entity).is_none()));
}

#[test]
fn a_reloaded_behaviour_keeps_its_agents_posts_and_a_broken_one_changes_nothing() {
    let mut game = Game::in_a_room();
    let dog = game.dog(5.0, 5.0);
    game.app.world_mut().write_message(Noise::new(Vec2::new(45.0, 5.0)));
    game.run_until(|game| game.is_at(dog, 45.0, 5.0));

    game.write("dog.toml", "version = ");
    game.assets().reload("dog.toml");
    game.run_until(|game| game.assets().load_state(game.get::<Agent>(dog).behavior()).is_failed());
    game.run(2);
    assert_eq!(game.state(dog), "up");

    game.write("dog.toml", &DOG.replace("dozing", "napping"));
    game.assets().reload("dog.toml");
    game.run_until(|game| game.state(dog) == "napping");
    game.run_until(|game| game.is_at(dog, 5.0, 5.0));
}

#[test]
fn a_level_gives_its_doors_and_orders_and_is_reloaded() {
    let level = "S...\n....\n---\ndoors = [{ at = [1, 1] }]\nguards = [{ at = [0, 0], route = [{ at = [3, 0], pause = 9000 }] }]";
    let mut game = Game::with(&[("yard.txt", level)]);
    let map = Map::level(game.assets().load("yard.txt"));
    game.app.insert_resource(map);
    let guard = game.spawn(
        Agent::new(game.assets().add(BehaviorAsset::from(Behavior::guard()))),
        0.5,
        -0.5,
    );
    game.run_until(|game| game.get::<Transform>(guard).translation.x > 3.45);
    assert_eq!(game.simulation().world().doors().len(), 1);

    game.write("yard.txt", &level.replace("[3, 0]", "[3, 1]").replace("doors", "# doors"));
    game.assets().reload("yard.txt");
    game.run_until(|game| game.get::<Transform>(guard).translation.y < -1.45);
    assert_eq!(
        (game.simulation().world().doors().len(), game.app.world().resource::<Heard>().1),
        (0, 2)
    );
}

#[test]
fn a_tiled_map_is_read_with_its_tileset_and_a_missing_one_is_named() {
    let map = r#"<map width="3" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../sets/a.tsx"/>
        <layer name="Rocks"><data encoding="csv">0,1,0</data></layer></map>"#;
    let mut game = Game::with(&[
        ("maps/a.tmx", map),
        ("maps/b.tmx", &map.replace("a.tsx", "b.tsx")),
        ("sets/a.tsx", "<tileset/>"),
    ]);
    let [found, missing] = ["maps/a.tmx", "maps/b.tmx"].map(|path| {
        let rocks = |settings: &mut LevelSettings| settings.walls = vec!["layer:Rocks".into()];
        game.assets().load_builder().with_settings(rocks).load::<LevelAsset>(path)
    });
    game.app.insert_resource(Map::level(found));
    game.run_until(|game| {
        game.simulation().level().is_some() && game.assets().load_state(&missing).is_failed()
    });
    assert!(game.simulation().world().grid().unwrap().is_wall(Cell::new(1, 0)));
    let failure = format!("{:?}", game.assets().load_state(&missing));
    assert!(failure.contains("the tileset ../sets/b.tsx cannot be read"), "{failure}");
}

#[test]
fn the_tick_follows_the_fixed_timestep_and_a_recording_replays() {
    let mut game = Game::in_a_room();
    let dog = game.dog(5.0, 5.0);
    game.app.insert_resource(Time::<Fixed>::from_hz(10.0));
    game.run(2);
    assert_eq!(game.simulation().world().tick_seconds(), 0.1);
    game.app.world_mut().resource_mut::<Simulation>().world_mut().start_recording();
    game.app.world_mut().write_message(Noise::new(Vec2::new(75.0, 75.0)).with_name("a sneeze"));
    game.run(10);
    let mut replay = Replay::new(game.simulation().world().recording().unwrap()).unwrap();
    replay.seek(replay.last_tick());
    let why = replay.why(game.simulation().agent(dog).unwrap().id()).unwrap();
    assert!(replay.diverged_at().is_none() && why.summary.contains("a sneeze"), "{}", why.summary);
}

/// With the example's features, Bevy's own gizmos need a renderer.
#[cfg(all(feature = "gizmos", not(feature = "example")))]
#[test]
fn debug_shapes_become_gizmos_inside_the_map() {
    use bevy_gizmos::{GizmoAsset, GizmoPlugin};
    let mut game = Game::in_a_room();
    game.app.add_plugins((GizmoPlugin, WatchkeepGizmosPlugin::default()));
    game.dog(5.0, 5.0);
    let points = |game: &mut Game| {
        game.run(3);
        let drawn = game.app.world().resource::<Assets<GizmoAsset>>().iter();
        let points = drawn.flat_map(|(_, gizmo)| gizmo.buffer().strip_positions.to_vec());
        Vec::from_iter(points.filter(|point| point.is_finite()))
    };
    let drawn = points(&mut game);
    assert!(
        drawn.len() > 50
            && drawn.iter().all(|point| point.min_element() >= 0.0 && point.max_element() <= 80.0)
    );
    game.app.world_mut().resource_mut::<DebugShapes>().overlays.clear();
    assert_eq!(points(&mut game), []);
}
