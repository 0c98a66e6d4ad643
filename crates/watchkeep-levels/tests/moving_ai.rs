//! Moving AI's maps and scenarios.

use std::path::PathBuf;

use watchkeep::{Cell, Grid, Mover, Pathfinder, Random};
use watchkeep_levels::{LevelFile, Scenario};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

fn fault_in_map(text: &str) -> String {
    LevelFile::parse(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_map_is_read_however_it_was_saved() {
    let expected = LevelFile::parse(b"...#\n###.\n").unwrap();
    assert!(!expected.is_imported());
    for text in [
        MAP.into(),
        MAP.replace('G', "B"),
        MAP.replace('\n', "\r\n"),
        MAP.replace('\n', " \n\n"),
        format!("\u{feff}\n{}", MAP.trim_end()),
        MAP.replace("height 2\nwidth 4", "Width\t4\nHeight  2"),
    ] {
        let file = LevelFile::parse(text.as_bytes()).unwrap();
        assert!(file.is_imported());
        assert_eq!(file.level(), expected.level(), "{text:?}");
    }
}

#[test]
fn a_level_may_have_a_title_that_looks_like_a_header() {
    let file = LevelFile::parse(b"type octile\n#P.G#\n").unwrap();
    assert_eq!((file.level().title(), file.is_imported()), ("type octile", false));
}

#[test]
fn a_broken_map_is_refused_at_the_place_of_the_fault() {
    for (from, to, fault) in [
        ("height 2", "height 3", "6:1: error: the map ends after 2 of its 3 rows"),
        ("type", "tpye", "1:1: error: a header has the lines"),
        ("height 2", "height 1", "6:1: error: one row too many"),
        (
            "height 2",
            "height 99999999999",
            "2:8: error: the height must be a whole number from 1 to 4096",
        ),
        ("width 4", "width", "3:1: error: the width must be"),
        ("width 4\n", "", "3:1: error: the header lacks a line with \"width\""),
        ("map\n", "", "4:1: error: the header lacks a line with \"map\""),
        (".GS@", ".GS", "5:4: error: this row has 3 cells, but the header says width 4"),
        (".GS@", ".Gé@", "5:3: error: unknown character 'é'"),
    ] {
        let found = fault_in_map(&MAP.replace(from, to));
        assert!(found.starts_with(fault), "{found}");
    }
}

#[test]
fn scenario_rows_are_parted_by_tabs_or_spaces() {
    let text = "version 1.0\r\n\r\n3 maps\\my yard.map 4 2 0 0 2 0 2.00\r\n0\tm\t4\t2\t1\t0\t1\t0\t0\r\n0 m 4 2 0 0 3 1 0";
    let scenario = Scenario::parse(text.as_bytes()).unwrap();
    let rows: Vec<_> = scenario.rows().iter().map(|row| (row.line, row.goal, row.length)).collect();
    assert_eq!(
        rows,
        [
            (3, Cell::new(2, 0), Some(2.0)),
            (4, Cell::new(1, 0), Some(0.0)),
            (5, Cell::new(3, 1), None)
        ]
    );
    assert_eq!(scenario.map_name(), "my yard.map");
    let matches = |row: usize| {
        [None, Some(0.0), Some(2.01), Some(2.02)].map(|length| scenario.rows()[row].matches(length))
    };
    assert_eq!(
        (matches(0), matches(2)),
        ([false, false, true, false], [true, false, false, false])
    );
}

#[test]
fn version_0_has_no_sizes_and_needs_no_header() {
    for header in ["", "version 0\n", "version 0.0\r\n"] {
        let text = format!("{header}3 maps/my yard.map 0 1 2 0 2.41\n");
        let scenario = Scenario::parse(text.as_bytes()).unwrap();
        let [row] = scenario.rows() else { panic!("{scenario:?}") };
        assert_eq!(
            (row.start, row.goal, row.length),
            (Cell::new(0, 1), Cell::new(2, 0), Some(2.41))
        );
        assert_eq!(scenario.map_name(), "my yard.map");
        assert_eq!(scenario.check(&Grid::new(9, 9).unwrap()), Ok(()));
        assert!(scenario.check(&Grid::new(2, 2).unwrap()).unwrap_err().message.contains("outside"));
    }
}

#[test]
fn a_broken_scenario_is_refused_at_the_place_of_the_fault() {
    for (text, fault) in [
        ("", "1:1: error: a Moving AI scenario begins"),
        ("version 1\n0 m.map 4 2 0 0 2 0 2 7\n", "2:1: error: a row has nine fields"),
        ("version 0\n0 m.map 4 2 0 0 2 0 2\n", "2:1: error: a row has seven fields"),
        ("version 2\n", "1:1: error: a Moving AI scenario begins"),
        ("version 1\n0 m 4 2 0 0 2 0\n", "2:1: error: a row has nine fields"),
        ("version 1\n0 é 4 2 x 0 2 0 2\n", "2:9: error: this must be a whole number"),
        ("version 1\n0 m 4 2 0 0 2 0 NaN\n", "2:17: error: the length must be a number"),
    ] {
        let found = Scenario::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(found.starts_with(fault), "{found}");
    }
}

/// Bytes a cell that a pathfinder keeps after a query, and the most that it took meanwhile.
fn bytes_a_cell(grid: &Grid) -> (u64, u64) {
    let (area, mut kept) = (u64::from(grid.width() * grid.height()), None);
    let mut floor = (0..area as i32)
        .map(|i| Cell::new(i % grid.width() as i32, i / grid.width() as i32))
        .filter(|&cell| !grid.is_wall(cell));
    let start = floor.nth(500).unwrap();
    let goal = floor.rfind(|&cell| grid.can_reach(start, cell)).unwrap();
    let used = allocation_counter::measure(|| {
        let finder = kept.insert(Pathfinder::new(grid.clone(), Mover::EIGHT_WAY));
        assert!(finder.find(start, goal).unwrap().path().is_some());
    });
    (used.bytes_current as u64 / area, used.bytes_max / area)
}

#[test]
fn a_pathfinder_takes_at_most_100_bytes_a_cell_at_any_density() {
    let mut random = Random::new(1, 0);
    for walls in [0, 1, 3, 6, 10, 15, 20, 30] {
        let grid = Grid::from_walls(128, 128, |_| random.range(0..=99) < walls).unwrap();
        let (kept, peak) = bytes_a_cell(&grid);
        println!("{walls}% wall: {kept} bytes a cell, and {peak} at the peak");
        assert!(peak <= 100);
    }
}

#[test]
#[ignore = "needs WATCHKEEP_DATA"]
fn outside_maps_take_at_most_100_bytes_a_cell() {
    let data = PathBuf::from(std::env::var_os("WATCHKEEP_DATA").unwrap()).join("movingai");
    let files = std::fs::read_dir(data).unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "map")).collect();
    assert!(!maps.is_empty());
    for path in maps {
        let (kept, peak) =
            bytes_a_cell(LevelFile::parse(&std::fs::read(&path).unwrap()).unwrap().level().grid());
        println!("{:?}: {kept} bytes a cell, and {peak} at the peak", path.file_name().unwrap());
        assert!(peak <= 100);
    }
}
