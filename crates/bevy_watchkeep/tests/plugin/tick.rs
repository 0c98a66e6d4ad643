//! Joining, leaving, and what a tick reads and writes.

use crate::*;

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
    let heard = &game.heard().0;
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

#[test]
fn removing_the_map_leaves_agents_in_the_open() {
    let mut game = Game::in_a_room();
    let dog = game.dog(5.0, 5.0);
    let map = game.app.world_mut().remove_resource::<Map>().unwrap();
    game.run(3);
    assert!(game.simulation().world().grid().is_none());
    assert_eq!((game.state(dog), game.heard().1), ("dozing", 2));
    game.app.insert_resource(map);
    game.run(3);
    assert!(game.simulation().world().grid().is_some() && game.heard().1 == 3);
}

#[test]
fn an_ancestor_without_a_transform_is_named_in_a_refusal() {
    let mut game = Game::in_a_room();
    let folder = game.app.world_mut().spawn_empty().id();
    let (living, agent) = (game.dog(5.0, 5.0), game.agent(DOG));
    game.entity(living).insert((ChildOf(folder), SendTo::new(Vec2::new(5.0, 75.0))));
    let new = game.spawn((agent, ChildOf(folder)), 15.0, 5.0);
    let thief = game.spawn((Target::default(), ChildOf(folder)), 75.0, 75.0);
    game.run(3);
    for entity in [living, new, thief] {
        assert_eq!(game.get::<Refused>(entity).missing_transform, Some(folder));
        assert!(game.get::<Refused>(entity).to_string().contains("has no Transform"));
    }
    assert!(game.is_at(living, 5.0, 5.0));
    game.entity(thief).remove::<Target>();
    game.entity(folder).insert(Transform::default());
    game.run(1);
    assert!([living, new, thief].iter().all(|&entity| !game.has::<Refused>(entity)));
}

#[test]
fn pausing_the_step_repeats_no_message_and_moves_nobody() {
    #[derive(Resource)]
    struct Paused;
    let mut game = Game::in_a_room();
    game.app
        .configure_sets(FixedUpdate, WatchkeepSystems::Step.run_if(not(resource_exists::<Paused>)));
    let dog = game.dog(5.0, 5.0);
    game.app.world_mut().write_message(Noise::new(Vec2::new(5.0, 65.0)));
    game.run_until(|game| !game.heard().0.is_empty());
    let before = (game.heard().0.len(), *game.get::<Transform>(dog));
    game.app.insert_resource(Paused);
    game.run(5);
    assert_eq!((game.heard().0.len(), *game.get::<Transform>(dog)), before);
    game.app.world_mut().remove_resource::<Paused>();
    game.run_until(|game| game.is_at(dog, 5.0, 65.0));
}

#[test]
fn components_are_registered_and_an_edit_by_reflection_reaches_the_agent() {
    use bevy_reflect::GetPath;
    let mut game = Game::in_a_room();
    let dog = game.dog(5.0, 5.0);
    let registry = game.app.world().resource::<AppTypeRegistry>().clone();
    let reflect = |name| {
        registry
            .read()
            .get_with_short_type_path(name)
            .unwrap()
            .data::<ReflectComponent>()
            .unwrap()
            .clone()
    };
    let names = "Agent Target Kind Scales SendTo Suspended Intent ChosenTarget RunningTask Refused Map Relations";
    names.split(' ').for_each(|name| _ = reflect(name));
    *reflect("Agent")
        .reflect_mut(game.entity(dog))
        .unwrap()
        .path_mut::<u32>("config.team")
        .unwrap() = 4;
    game.run(1);
    assert_eq!(game.mind(dog).team(), 4);
}

#[test]
fn a_reflected_agent_that_lacks_fields_gets_their_defaults() {
    use bevy_reflect::FromReflect;
    use bevy_reflect::structs::DynamicStruct;
    let mut game = Game::in_a_room();
    let (mut stored, mut config) = (DynamicStruct::default(), DynamicStruct::default());
    stored.insert("behavior", game.agent(DOG).behavior().clone());
    let bare = game.spawn(Agent::from_reflect(&stored).unwrap(), 5.0, 5.0);
    config.insert("team", 4_u32);
    stored.insert("config", config);
    let partial = game.spawn(Agent::from_reflect(&stored).unwrap(), 75.0, 75.0);
    game.run(2);
    assert_eq!([bare, partial].map(|it| game.mind(it).team()), [0, 4]);
}

#[test]
fn behaviours_measure_in_tiles() {
    for (subdivision, state) in [(1, "dozing"), (2, "up")] {
        let mut game = Game::in_a_room();
        let map = game.app.world().resource::<Map>().clone();
        game.app.insert_resource(map.with_subdivision(subdivision));
        let dog = game.dog(15.0, 15.0);
        game.spawn(Target::default(), 65.0, 15.0);
        game.run(3);
        assert_eq!(game.state(dog), state);
    }
}
