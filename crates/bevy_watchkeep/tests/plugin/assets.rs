//! Loading and reloading behaviours and levels.

use crate::*;

#[test]
fn a_reloaded_behaviour_keeps_its_agents_states_and_posts_and_a_broken_one_changes_nothing() {
    let mut game = Game::in_a_room();
    let dog = game.dog(5.0, 5.0);
    game.app.world_mut().write_message(Noise::new(Vec2::new(45.0, 5.0)));
    game.run_until(|game| game.is_at(dog, 45.0, 5.0));

    game.write("dog.toml", "version = ");
    game.assets().reload("dog.toml");
    game.run_until(|game| game.assets().load_state(game.get::<Agent>(dog).behavior()).is_failed());
    game.run(2);
    assert_eq!(game.state(dog), "up");

    let id = game.mind(dog).id();
    game.write("dog.toml", &DOG.replace("dozing", "napping"));
    game.assets().reload("dog.toml");
    game.run_until(|game| game.mind(dog).behavior().start_state() == "napping");
    assert_eq!((game.mind(dog).id(), game.state(dog)), (id, "up"));
    game.order(Order::ClearAgentMemory { agent: dog });
    game.order(Order::SetAgentState { agent: dog, state: "napping".into() });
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
fn editing_a_base_reloads_the_behaviours_that_extend_it() {
    let mut game = Game::with(&[
        ("packs/pup.toml", "version = 1\nextends = 'old/hound.toml'"),
        ("packs/old/hound.toml", "version = 1\nextends = '../../dog.toml'"),
    ]);
    let pup = game.spawn(Agent::new(game.assets().load("packs/pup.toml")), 0.0, 0.0);
    game.run_until(|game| game.state(pup) == "dozing");
    let id = game.mind(pup).id();
    game.edit("dog.toml", &DOG.replace("dozing", "napping"));
    game.run_until(|game| game.state(pup) == "napping");
    assert_eq!(game.mind(pup).id(), id);
}

#[test]
fn a_missing_base_and_a_circle_of_bases_are_named() {
    let files =
        ["b.toml", "a.toml", "gone.toml"].map(|it| format!("version = 1\nextends = '{it}'"));
    let mut game =
        Game::with(&[("a.toml", &files[0]), ("b.toml", &files[1]), ("c.toml", &files[2])]);
    for (path, cause) in [("a.toml", "circle"), ("c.toml", "gone.toml")] {
        let handle = game.assets().load::<BehaviorAsset>(path);
        game.run_until(|game| game.assets().load_state(&handle).is_failed());
        let failure = format!("{:?}", game.assets().load_state(&handle));
        assert!(failure.contains(cause), "{failure}");
    }
}

fn castle(roof: &str) -> String {
    let level = |name, walls| {
        format!(
            r#"{{ "identifier": "{name}", "pxWid": 48, "layerInstances": [{{ "__identifier": "Collisions",
            "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 16, "intGridCsv": [{walls}] }}] }}"#
        )
    };
    format!(
        r#"{{ "jsonVersion": "1.5.3", "levels": [{}, {}] }}"#,
        level("Hall", "1,0,0"),
        level("Roof", roof)
    )
}

fn first_wall(game: &Game) -> Option<i32> {
    let grid = game.simulation().level()?.grid();
    grid.cells().find(|&cell| grid.is_wall(cell)).map(|cell| cell.x)
}

#[test]
fn each_level_of_an_ldtk_project_is_an_asset_of_its_own() {
    let mut game = Game::with(&[("castle.ldtk", &castle("0,1,0"))]);
    let [hall, roof] = ["castle.ldtk#Hall", "castle.ldtk#Roof"].map(|it| game.assets().load(it));
    game.app.insert_resource(Map::level(hall));
    game.run_until(|game| first_wall(game) == Some(0));
    game.app.insert_resource(Map::level(roof));
    game.run_until(|game| first_wall(game) == Some(1));

    // This reads the file again, which is no reason to restart the agents.
    let whole = game.assets().load::<LevelAsset>("castle.ldtk");
    game.run_until(|game| game.assets().is_loaded(&whole));
    game.run(3);
    assert_eq!(game.heard().1, 2);

    game.edit("castle.ldtk", &castle("0,0,1"));
    game.run_until(|game| first_wall(game) == Some(2));
}

#[test]
fn an_imported_level_keeps_its_notes_and_placement() {
    let mut game = Game::with(&[("castle.ldtk", &castle("0,1,0"))]);
    let map = Map::level(game.assets().load("castle.ldtk"));
    game.app.insert_resource(map);
    game.run_until(|game| game.simulation().level().is_some());
    let imported = game.simulation().imported().unwrap();
    assert_eq!(imported.placement.cell_size().x, 16.0);
    assert!(imported.notes.iter().any(|note| note.contains("the first of 2")));
}
