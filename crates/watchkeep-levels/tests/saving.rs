//! Saving and loading loses nothing.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use watchkeep::Cell;
use watchkeep_levels::{EditError, Level, LevelFile, Marker, Orders, Prop, Stop, Tile, Zone};

const ANNOTATED: &str = "\
; By the east wing's designer
The Annex
; the north wall
#####
#P.G#
; the south wall
#####
; the end
---
# Settings
version = 1
hint   = 'Go east'  # said at the start
creaky = [
    [1, 1], # under the start
]
";

fn level(text: &str) -> Level {
    LevelFile::parse(text.as_bytes()).unwrap().into_level()
}

#[test]
fn an_unchanged_level_is_written_as_it_was_typed() {
    assert_eq!(level(ANNOTATED).to_text(), ANNOTATED);
    assert_eq!(level("P.G\n").to_text(), "P.G\n");
}

#[test]
fn comments_outlive_the_rows_and_values_that_they_stood_by() {
    let mut level = level(ANNOTATED).resized(5, 2).unwrap();
    level.place(Marker::Start, Cell::new(2, 1)).unwrap();
    level.set_hint("Step right");
    let expected = "\
; By the east wing's designer
The Annex
; the north wall
#####
#~PG#
; the south wall
; the end
---
# Settings
version = 1
hint   = \"Step right\"  # said at the start
# under the start
";
    assert_eq!(level.to_text(), expected);
}

#[test]
fn what_the_picture_cannot_hold_goes_in_the_section() {
    let mut level = level("~4.");
    level.place(Marker::Start, Cell::new(0, 0)).unwrap();
    level.place(Marker::Sentry, Cell::new(1, 0)).unwrap();
    level.set_title("Gaps");
    let section =
        "version = 1\ntitle = \"Gaps\"\ncreaky = [[0, 0]]\ncosts = [{ at = [1, 0], cost = 4 }]";
    assert_eq!(level.to_text(), format!("PS.\n---\n{section}\n"));
}

#[test]
fn costs_written_as_tables_can_be_rewritten() {
    let mut edited = level("P.\n---\n[[costs]] # mud\nat = [0, 0]\ncost = 2\n");
    edited.set_tile(Cell::new(0, 0), Tile::Costly(3)).unwrap();
    edited.set_hint("Slowly");
    assert_eq!(level(&edited.to_text()), edited);
    assert!(edited.to_text().contains("# mud"));
}

#[test]
fn a_marker_is_never_buried_or_doubled() {
    let mut level = level("PG#");
    let gem = Cell::new(1, 0);
    assert_eq!(level.set_tile(gem, Tile::Wall), Err(EditError::Occupied(Marker::Gem)));
    assert_eq!(level.place(Marker::Start, gem), Err(EditError::Occupied(Marker::Gem)));
    assert!(level.place(Marker::Start, Cell::new(3, 0)).is_err());
    assert_eq!(level.to_text(), "PG#\n");
    level.place(Marker::Start, Cell::new(2, 0)).unwrap();
    assert_eq!(level.to_text(), ".GP\n");
}

fn words() -> impl Strategy<Value = String> {
    prop_oneof!["", "[ #.~PGSa2;\\-]{0,5}", "[a-z \"'#\\\\\t\r\n\0\u{feff}]{0,8}", "(?s).{0,8}"]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(500)
    })]

    #[test]
    fn any_edited_level_survives_saving_and_loading(
        annotated: bool,
        (width, height) in (1..7_u32, 1..7_u32),
        edits in prop::collection::vec((0..6, 0..6, 0..26_usize), 0..40),
        title in words(),
        hint in words(),
    ) {
        let base = if annotated { ANNOTATED } else { "." };
        let mut edited = level(base).resized(width, height).unwrap();
        let markers = [Marker::Start, Marker::Gem, Marker::Sentry, Marker::Alarm];
        for (x, y, edit) in edits {
            // Refused edits are part of the test: they must leave a level that can be saved.
            let _ = match edit {
                0..4 => edited.place(markers[edit], Cell::new(x, y)),
                4..7 => edited.set_tile(Cell::new(x, y), [Tile::Wall, Tile::Floor, Tile::Creaky][edit - 4]),
                14..21 => {
                    let props = [Prop::Door, Prop::LockedDoor(2), Prop::Key(9), Prop::Lamp(3), Prop::Alarm, Prop::Glass, Prop::Curtain];
                    edited.set_prop(Cell::new(x, y), Some(props[edit - 14]))
                }
                21 => {
                    let mut orders = Orders::default();
                    orders.route.push(Stop::new(Cell::new(x, y), 400 * x as u16));
                    let post = edited.sentries().next().unwrap_or_default();
                    edited.set_orders(post, orders)
                }
                22..25 => edited.set_prop(Cell::new(x, y), Some([Prop::Chest, Prop::OilLamp(5), Prop::Disguise][edit - 22])),
                25 => {
                    let zones = [edited.floors()[0].zones(), &[Zone::new(Cell::new(x, y), Cell::new(y, 0))]].concat();
                    edited.on_floor(0).unwrap().set_zones(zones)
                }
                _ => edited.set_tile(Cell::new(x, y), Tile::Costly(edit as u8 - 3)),
            };
        }
        edited.set_title(title);
        edited.set_hint(hint);

        let text = edited.to_text();
        prop_assert_eq!(&level(&text), &edited);
        prop_assert_eq!(&level(&text).to_text(), &text);
        for comment in base.lines().filter_map(|line| line.find("; ").or(line.find("# ")).map(|at| &line[at..])) {
            prop_assert!(text.contains(comment), "{} is missing from {}", comment, text);
        }
    }

    #[test]
    fn whatever_loads_can_be_saved_and_the_rest_is_explained(text in "([#.~PGSa5 \t;x\n\r]|\n---\n|hint=''){0,24}") {
        match LevelFile::parse(text.as_bytes()) {
            Ok(file) => prop_assert_eq!(&level(&file.level().to_text()), file.level()),
            Err(error) => prop_assert!(error.diagnostics[0].line >= 1 && error.diagnostics[0].column >= 1),
        }
    }
}
