//! Other people's files, against what an independent reader found in them.

use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use watchkeep::Cell;
use watchkeep_levels::{Imported, Importer, Purpose};

fn folder() -> PathBuf {
    Path::new(&std::env::var_os("WATCHKEEP_DATA").expect("WATCHKEEP_DATA is not set"))
        .join("levels")
}

fn read(importer: &Importer, file: &str) -> Imported {
    let path = folder().join(file);
    let resolve = |other: &str| {
        fs::read(path.with_file_name("").join(other)).map_err(|error| error.to_string())
    };
    importer
        .read(&fs::read(&path).unwrap(), resolve)
        .unwrap_or_else(|error| panic!("{file}: {error}"))
}

#[test]
#[ignore = "needs WATCHKEEP_DATA"]
fn outside_files_give_the_expected_walls() {
    let table = fs::read_to_string(folder().join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 40);
    for row in table.lines().skip(1) {
        let [file, level, flag, rule, ref expected @ ..] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let with_rule = if flag == "--floor" { Importer::with_floor } else { Importer::with_walls };
        let importer = with_rule(Importer::new(), rule.parse().unwrap());
        let imported =
            read(&if level == "-" { importer } else { importer.with_level(level) }, file);

        let (grid, origin) = (imported.level.grid(), imported.placement.origin());
        let line = |y| {
            (0..grid.width() as i32)
                .map(move |x| if grid.is_wall(Cell::new(x, y)) { '#' } else { '.' })
                .chain(['\n'])
        };
        let rows: String = (0..grid.height() as i32).flat_map(line).collect();
        let (walls, mask) = (rows.matches('#').count(), format!("{:.12x}", Sha256::digest(&rows)));
        let found =
            format!("{} {} {walls} {} {} {mask}", grid.width(), grid.height(), origin.x, origin.y);
        // The table ignores this layer's offset of (163, 116) pixels, at which Tiled draws it.
        let expected = match file.ends_with("infinite_map/map.json") {
            true => expected.join(" ").replace(" 0 0 ", " 5 4 "),
            false => expected.join(" "),
        };
        assert_eq!(found, expected, "{row}");
    }
}

#[test]
#[ignore = "needs WATCHKEEP_DATA"]
fn outside_a_real_games_level_keeps_its_enemies_doors_keys_and_lights() {
    let imported = read(
        &Importer::new().with_walls("intgrid:Walls=1".parse().unwrap()),
        "bevy-jam-5/assets/tile-based-game.ldtk",
    );
    use Purpose::{Door, Gem, Guard, Key, Lamp, LockedDoor};
    assert_eq!(
        Vec::from_iter(imported.placed),
        [(Gem, 1), (Guard, 39), (Door, 18), (LockedDoor, 9), (Key, 10), (Lamp, 28)]
    );
}
