//! Rollback, saving and loading.

use bevy_ecs::entity::{EntityHashMap, MapEntities};

use crate::tasks::standoff;
use crate::*;

impl Game {
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot::take(self.app.world_mut()).unwrap()
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        snapshot.restore(self.app.world_mut()).unwrap();
    }

    pub fn checksum(&self) -> u64 {
        self.simulation().world().checksum()
    }

    pub fn reloaded(&mut self) -> Snapshot {
        let (snapshot, attachment) =
            Snapshot::load(&self.snapshot().save(b"a\nb").unwrap()).unwrap();
        assert_eq!(attachment, b"a\nb");
        snapshot
    }
}

const TICKS: u32 = 24;

fn direct(game: &mut Game, [guard, dog, thief]: [Entity; 3], tick: u32) {
    match tick {
        1 => game.change(guard, |agent| agent.set_route([(Vec2::new(75.0, 5.0), 1.0)])),
        3 => {
            _ = game.app.world_mut().write_message(Noise::new(Vec2::splat(25.0)).with_kind("shot"))
        }
        5 => {
            _ = game
                .entity(dog)
                .insert((SendTo::new(Vec2::new(65.0, 65.0)), Scales::default().with_speed(2.0)))
        }
        7 => _ = game.entity(guard).insert((Suspended, Kind::new("body"))),
        9 => game.app.world_mut().resource_mut::<Relations>().set(0, 1, Relation::Hostile),
        10 => game.change(dog, |agent| agent.set_team(1)),
        11 => _ = game.entity(guard).remove::<(Suspended, Kind)>(),
        13 => {
            game.order(Order::AddLead { agent: guard, kind: "tip".into(), point: Vec2::ONE.into() })
        }
        15 => _ = game.entity(dog).insert(Scales::default().with_sight(f32::NAN)),
        17 => {
            let gunner = game.agent(GUNNER).behavior().clone();
            game.change(guard, |agent| agent.set_behavior(gunner));
        }
        19 => _ = game.entity(thief).remove::<Target>(),
        21 => _ = game.entity(dog).remove::<Agent>(),
        _ => {}
    }
}

#[test]
fn every_tick_can_be_rolled_back_to_or_loaded_and_goes_on_the_same() {
    let mut game = Game::in_a_room();
    let cast = [
        game.join(GUARD, 5.0, 5.0),
        game.dog(15.0, 25.0),
        game.spawn(Target::default(), 55.0, 5.0),
    ];
    game.app.world_mut().resource_mut::<Simulation>().world_mut().start_recording();
    let mut history = Vec::new();
    for tick in 0..TICKS {
        direct(&mut game, cast, tick);
        let (snapshots, bodies) =
            ([game.snapshot(), game.reloaded()], cast.map(|it| *game.get::<Transform>(it)));
        game.run(1);
        history.push((snapshots, bodies, game.checksum()));
    }
    for source in 0..2 {
        for (start, (snapshots, bodies, _)) in history.iter().enumerate().rev() {
            // A file is tied only to entities that are agents or targets.
            if source == 1 {
                cast.into_iter().for_each(|it| _ = game.entity(it).insert(Target::default()));
            }
            game.order(Order::ClearAgentMemory { agent: cast[0] });
            game.restore(&snapshots[source]);
            cast.iter().zip(bodies).for_each(|(&it, &body)| _ = game.entity(it).insert(body));
            // Entities that the snapshot does not know are the game's to undo.
            for stray in
                cast.into_iter().filter(|&it| snapshots[source].entities().all(|known| known != it))
            {
                game.entity(stray).remove::<(Agent, Target)>();
            }
            for (tick, (.., checksum)) in history.iter().enumerate().skip(start) {
                if tick > start {
                    direct(&mut game, cast, tick as u32);
                }
                game.run(1);
                assert_eq!(game.checksum(), *checksum, "source {source}, from {start}, at {tick}");
            }
        }
        if source == 0 {
            let mut replay = Replay::new(game.simulation().world().recording().unwrap()).unwrap();
            replay.seek(replay.last_tick());
            assert_eq!((replay.diverged_at(), replay.world().checksum()), (None, game.checksum()));
        }
    }
}

#[test]
fn a_save_loads_into_another_app_with_other_entities_and_its_task_still_running() {
    let (mut old, old_gunner, old_thief) = standoff();
    old.entity(old_gunner).insert(Kind::new("boss"));
    let mut snapshot = old.reloaded();

    let mut game = Game::in_a_room();
    let (thief, agent) = (game.spawn(Target::default(), 45.0, 15.0), game.agent(DOG));
    let gunner = game.spawn(agent, 5.0, 5.0);
    snapshot
        .map_entities(&mut EntityHashMap::from_iter([(old_gunner, gunner), (old_thief, thief)]));
    game.restore(&snapshot);
    let task = game.get::<RunningTask>(gunner).clone();
    assert_eq!((task.target, &*game.get::<Kind>(gunner).0), (Some(thief), "boss"));
    assert_eq!(game.simulation().entity_of(game.mind(gunner).id()), Some(gunner));
    old.run(5);
    game.run_until(|game| game.simulation().world().tick() == old.simulation().world().tick());
    assert_eq!((game.checksum(), game.heard().0.len()), (old.checksum(), 0));
    game.order(task.finish(true));
    game.run(2);
    assert!(game.state(gunner) == "won" && game.heard().0[0].entity == gunner);
}

#[test]
fn a_loaded_agent_keeps_its_saved_behaviour_until_the_asset_or_the_handle_changes() {
    let mut game = Game::in_a_room();
    let dog = game.dog(5.0, 5.0);
    let snapshot = game.reloaded();
    game.edit("dog.toml", &DOG.replace("dozing", "napping"));
    game.run_until(|game| game.state(dog) == "napping");
    game.restore(&snapshot);
    game.run(3);
    assert_eq!(game.state(dog), "dozing");
    game.edit("dog.toml", &DOG.replace("dozing", "resting"));
    game.run_until(|game| game.state(dog) == "resting");

    game.restore(&snapshot);
    let gunner = game.agent(GUNNER);
    game.entity(dog).insert(gunner);
    game.run(1);
    assert_eq!(game.state(dog), "idle");
}

#[test]
fn agents_without_entities_are_dropped_and_unrelated_entities_are_left_alone() {
    let (mut game, gunner, thief) = standoff();
    let (snapshot, mut loaded) = (game.snapshot(), game.reloaded());
    game.entity(gunner).despawn();
    let newcomer = game.join(DOG, 75.0, 75.0);
    game.restore(&snapshot);
    game.run(1);
    let simulation = game.simulation();
    assert!(
        simulation.world().agents().map(|it| simulation.entity_of(it.id())).eq([Some(newcomer)])
    );

    let camera = game.spawn((), 0.0, 0.0);
    loaded.map_entities(&mut (gunner, camera));
    game.restore(&loaded);
    assert!(!game.has::<Agent>(camera) && game.simulation().world().agents().count() == 0);
    assert!(game.simulation().target(thief).is_some());
}

#[test]
fn a_saved_entity_that_is_left_out_does_not_take_over_one_that_now_has_its_id() {
    for survivor in 0..2 {
        let mut game = Game::in_a_room();
        let cast = [game.join(DOG, 5.0, 5.0), game.join(GUNNER, 75.0, 75.0)];
        let (id, state) = (game.mind(cast[survivor]).id(), game.state(cast[survivor]).to_owned());
        let (mut snapshot, respawned) = (game.reloaded(), cast[1 - survivor]);
        game.entity(cast[survivor]).despawn();
        snapshot.map_entities(&mut EntityHashMap::from_iter([(cast[survivor], respawned)]));
        game.restore(&snapshot);
        game.run(1);
        assert_eq!((game.mind(respawned).id(), game.state(respawned)), (id, &*state));
        assert_eq!(game.simulation().world().agents().count(), 1);
    }
}

#[test]
fn a_snapshot_of_another_map_or_timestep_is_refused_and_changes_nothing() {
    let room = |height| Map::grid(Grid::new(8, height).unwrap()).with_cell_size(10.0);
    for (map, hertz, cause) in [
        (room(9), 64.0, "ground is 8 × 8 cells, but the game's is 8 × 9 cells"),
        (Map::default(), 64.0, "ground is 8 × 8 cells, but the game's is open space"),
        (room(8).with_cell_size(12.0), 64.0, "cell size is 10, but the game's is 12"),
        (room(8).with_subdivision(2), 64.0, "subdivision is 1, but the game's is 2"),
        (room(8), 10.0, "tick is 0.015625 s, but the game's is 0.1 s"),
    ] {
        let mut game = Game::in_a_room();
        let dog = game.dog(5.0, 5.0);
        let snapshot = game.snapshot();
        game.app.insert_resource(map.with_top_left(Vec2::new(0.0, 80.0)));
        game.app.insert_resource(Time::<Fixed>::from_hz(hertz));
        game.entity(dog).insert(Kind::new("pet"));
        game.run(2);
        let before = game.checksum();
        let error = snapshot.restore(game.app.world_mut()).unwrap_err();
        assert!(matches!(error, SnapshotError::OtherMap { .. }));
        assert_eq!(error.to_string(), format!("the snapshot's {cause}"));
        assert!(game.checksum() == before && game.has::<Kind>(dog));
    }
}

#[test]
fn an_unbuilt_map_is_an_error() {
    let (mut game, ..) = standoff();
    let snapshot = game.snapshot();
    game.app.insert_resource(Map::level(Handle::default()));
    assert_eq!(snapshot.restore(game.app.world_mut()), Err(SnapshotError::MapNotBuilt));
    assert_eq!(Snapshot::take(game.app.world_mut()).err(), Some(SnapshotError::MapNotBuilt));
}
