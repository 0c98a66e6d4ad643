//! Imports a map, and uses a level.

use std::hint::black_box;

use watchkeep::{Behavior, Vec2, World, WorldDef};
use watchkeep_levels::{Importer, Level, LevelFile, Marker, WorldLayout};

use crate::play;

/// A larger level is read but not played, so that the fuzzer stays quick.
const MAX_CELLS_PLAYED: u32 = 10_000;

/// Imports the [`files`](crate::files) of an input. One with the path `options` has a line such as
/// `walls layer:Rocks` for each option of the importer.
pub fn map(input: &[u8]) {
    let (main, find) = crate::files(input);
    let options = String::from_utf8(find("options").unwrap_or_default()).unwrap_or_default();
    let importer = options.lines().fold(Importer::new(), |importer, line| {
        with_option(importer.clone(), line).unwrap_or(importer)
    });
    black_box(Importer::is_for(main));
    match importer.read(main, find) {
        Ok(imported) => {
            for placement in &imported.placements {
                black_box(placement.cell_center(placement.cell_at(Vec2::new(40.0, 8.0))));
            }
            level(&imported.level);
        }
        Err(error) => drop(black_box(error.to_string())),
    }
}

fn with_option(importer: Importer, line: &str) -> Option<Importer> {
    let (option, value) = line.split_once(' ')?;
    Some(match option {
        "walls" => importer.with_walls(value.parse().ok()?),
        "floor" => importer.with_floor(value.parse().ok()?),
        "creaky" => importer.with_creaky(value.parse().ok()?),
        "level" => importer.with_level(value),
        "project" => importer.with_project(value),
        "names" => importer.with_file_names(value.split(' ')),
        "subdivision" => importer.with_subdivision(value.parse().ok()?),
        "layout" if value == "floors" => importer.with_world_layout(WorldLayout::Floors),
        "layout" => importer.with_world_layout(WorldLayout::OneMap),
        name => importer.with_purpose(name, value.parse().ok()?),
    })
}

/// Checks a level, writes it as text that must read again, and plays it.
pub fn level(level: &Level) {
    let cells = level.floors().iter().map(|floor| floor.grid().width() * floor.grid().height());
    if cells.sum::<u32>() > MAX_CELLS_PLAYED {
        return;
    }
    black_box(level.problems());
    let text = level.to_text();
    if let Err(error) = LevelFile::parse(text.as_bytes()) {
        panic!("a level's own text is refused: {error}\n{text}");
    }
    let Ok(mut world) = World::new(WorldDef::new(level.grid().clone())) else { return };
    if level.furnish(&mut world).is_err() {
        return;
    }
    for post in level.locations_of(Marker::Sentry).take(4) {
        let def = level.sentry_def_at(post, &Behavior::guard(), &world);
        _ = world.on_floor(post.floor_id()).and_then(|mut world| world.add_agent(def));
    }
    _ = level.start().map(|cell| world.make_noise(world.cell_center(cell)));
    (0..3).for_each(|_| play::tick(&mut world));
}
