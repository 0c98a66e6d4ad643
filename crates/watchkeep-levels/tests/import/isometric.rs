//! Isometric maps. Tiled saved `court`, and the pixels here were measured in its picture of it.

use watchkeep::{Cell, Vec2};
use watchkeep_levels::{Imported, Importer};

use crate::{import, left_out, picture, read};

const COURT: [&str; 2] = [include_str!("saved/court.tmx"), include_str!("saved/court.tmj")];

fn court(rule: &str) -> [Imported; 2] {
    COURT.map(|map| import(&[rule], &[("", map)]).unwrap())
}

#[test]
fn tiles_and_objects_lie_on_the_cells_where_they_are_drawn() {
    for (rule, expected) in [
        ("layer:Fences", "..G.../.#..../.#..../P....."),
        ("layer:Raised", "..G..#/....../....../P....."),
        ("objects:Pillar", "..G.../....../....../P....#"),
        ("shape", "..G..#/.#..../.#..../P....#"),
    ] {
        for imported in court(rule) {
            assert_eq!((&*picture(&imported), &*imported.notes.concat()), (expected, ""), "{rule}");
        }
    }
}

#[test]
fn a_tiles_shape_is_read_from_either_kind_of_tileset_and_flips_on_the_screen() {
    let importer = Importer::new().with_subdivision(2);
    for map in COURT {
        let imported = read(&importer, &[("", map)]).unwrap();
        let rows = [
            "..........#.",
            ".....G......",
            "..##........",
            "............",
            "..#.........",
            "..#.........",
            "..........#.",
            ".P..........",
        ];
        assert_eq!(picture(&imported), rows.join("/"));
        assert_eq!(left_out(&imported), ["1 Bench: no purpose is known for that name"]);
        assert_eq!(imported.placement.subdivision(), 2);
    }
}

#[test]
fn the_placement_gives_the_pixels_of_tileds_picture() {
    for subdivision in [1, 4] {
        let importer = Importer::new().with_subdivision(subdivision);
        let Imported { placement, objects, .. } = read(&importer, &[("", COURT[0])]).unwrap();
        let pixels = |cells: Vec2| {
            let Vec2 { x, y } = placement.to_pixels(cells);
            assert!((placement.to_cells(Vec2::new(x, y)) - cells).length() < 1e-4);
            (x.round(), y.round())
        };
        let stands = [0, 1, 3].map(|index| pixels(objects[index].position));
        assert_eq!(stands, [(32.0, 64.0), (192.0, 144.0), (192.0, 48.0)]);
        let bench = Vec::from_iter(objects[2].points.iter().copied().map(pixels));
        assert_eq!(bench, [(192.0, 64.0), (213.0, 128.0), (205.0, 125.0), (184.0, 61.0)]);
        let in_the_file = placement.in_object_space().to_pixels(objects[0].position);
        assert_eq!(in_the_file, Vec2::new(16.0, 112.0));
    }
    let placement = court("shape")[0].placement.with_y_up(160.0);
    assert_eq!(placement.cell_center(Cell::new(0, 0)), Vec2::new(128.0, 144.0));
    assert_eq!(placement.cell_at(Vec2::new(192.0, 16.0)), Cell::new(5, 3));
    assert_eq!(placement.velocity_to_pixels(Vec2::new(0.0, 1.0)), Vec2::new(-32.0, -16.0));
}

#[test]
fn an_infinite_map_keeps_the_origin_of_its_picture() {
    let map = r#"<map orientation="isometric" infinite="1" width="4" height="4" tilewidth="64" tileheight="32">
        <layer name="Walls"><data encoding="csv"><chunk x="-2" y="1" width="2" height="1">1,0</chunk></data></layer>
        <objectgroup offsetx="32" offsety="16"><object type="Gem" x="-48" y="48"/></objectgroup></map>"#;
    let imported = import(&[], &[("", map)]).unwrap();
    assert_eq!(picture(&imported), "#G");
    let (placement, gem) = (imported.placement, Cell::new(1, 0));
    assert_eq!(placement.cell_center(gem), Vec2::new(64.0, 16.0));
    assert_eq!(placement.in_object_space().cell_center(gem), Vec2::new(-16.0, 48.0));
}
