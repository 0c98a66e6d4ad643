//! Small files of the kinds that are easy to misread, each with the answer that its editor shows.

use std::fs;
use std::path::Path;

use watchkeep::Cell;
use watchkeep_levels::{Imported, Importer, Prop};

use crate::{left_out, picture, route_of};

fn case(importer: &Importer, name: &str) -> Imported {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/cases").join(name);
    let resolve = |other: &str| fs::read(path.with_file_name(other)).map_err(|it| it.to_string());
    importer.read(&fs::read(&path).unwrap(), resolve).unwrap()
}

#[test]
fn each_case_has_its_walls_and_figures() {
    for (name, expected) in [
        ("partial-values.ldtk", "######/..#.../..#.../......"),
        ("layer-offset.tmx", "..#.#./..#S#G/..#.#./......"),
        ("same-name.tmx", "#...../....../....../......"),
        ("layer-class.tmx", "....../...#../....../......"),
        ("tile-object-collides.tmx", "#...../...#../....../......"),
        ("fine-tags.ldtk", "....../..#.#./....../......"),
        ("scaled-offset.tmx", "#...../....../...G../......"),
        ("tall-guard.tmx", "######/######/..S.../....P."),
        ("tile-class.tmx", "#...../....../....../......"),
    ] {
        let imported = case(&Importer::new(), name);
        assert_eq!((&*picture(&imported), left_out(&imported)), (expected, vec![]), "{name}");
    }
}

#[test]
fn thin_walls_are_listed_and_subdividing_keeps_them() {
    let imported = case(&Importer::new(), "thin-walls.tmx");
    assert_eq!(picture(&imported), "#...../....../....../......");
    assert_eq!(
        left_out(&imported),
        ["2 Collision: it covers no cell's centre; subdivide the cells to keep it"]
    );
    assert!(imported.left_out[0].is_terrain);

    let finer = case(&Importer::new().with_subdivision(2), "thin-walls.tmx");
    let rows = [["##..#...#..."; 2].join("/"), ["....#...#..."; 6].join("/")];
    assert_eq!((picture(&finer), left_out(&finer)), (rows.join("/"), vec![]));
    assert_eq!(finer.placement.cell_size().x, 8.0);
}

#[test]
fn a_project_gives_classes_their_defaults() {
    let importer = Importer::new().with_project("demo.tiled-project");
    let imported = case(&importer, "project/class-default.tmx");
    assert_eq!(picture(&imported), "#...../...#../....../......");
    assert_eq!(imported.level.prop_at(Cell::new(1, 2)), Some(Prop::LockedDoor(1)));
}

#[test]
fn a_large_tile_is_wall_at_its_shape_and_other_rules_say_that_they_keep_to_its_anchor() {
    let by = |rule: &str| {
        let imported =
            case(&Importer::new().with_walls(rule.parse().unwrap()), "big-tile-shape.tmx");
        (picture(&imported), imported.notes.concat().contains("anchor"))
    };
    assert_eq!(by("shape"), ("....../....../....../..#...".into(), false));
    assert_eq!(by("layer:Trees"), ("....../....../....../.#....".into(), true));
}

#[test]
fn locks_and_routes_are_read_from_numbers_and_lists() {
    let props = |imported: &Imported| Vec::from_iter(imported.level.props().map(|(_, prop)| prop));
    assert_eq!(
        props(&case(&Importer::new(), "locked-one.tmx")),
        [Prop::Key(2), Prop::LockedDoor(2)]
    );

    let imported = case(&Importer::new(), "array-refs.ldtk");
    assert_eq!(props(&imported), [Prop::Key(1), Prop::LockedDoor(1)]);
    assert_eq!((route_of(&imported, (1, 1)), left_out(&imported)), (vec![(4, 1)], vec![]));
}
