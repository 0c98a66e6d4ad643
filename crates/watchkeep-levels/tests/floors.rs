//! Floors and links, in the model and in the text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use watchkeep::{Cell, FloorId, Grid, World, WorldDef};
use watchkeep_levels::{
    EditError, Level, LevelFile, LevelLink, Location, Marker, Orders, Prop, Severity, Stop, Tile,
};

const TOWER: &str = "\
; above the title
The Tower
; above the heading
=== Yard
#######
#P.A..#
#######
; the top
=== Roof
; its north side
.S.G
A...
---
doors = [{ at = [2, 0, 1] }]
guards = [{ at = [1, 0, 1], route = [{ at = [1, 1] }, { at = [4, 1, 0] }] }]
links = [{ from = [5, 1], to = [0, 0, 1], kind = 'ladder', cost = 3 }] # up
";

fn location(x: i32, y: i32, floor: usize) -> Location {
    Location::new(floor, Cell::new(x, y))
}

fn level(text: &str) -> Level {
    LevelFile::parse(text.as_bytes()).unwrap().into_level()
}

fn error(text: &str) -> String {
    LevelFile::parse(text.as_bytes()).unwrap_err().to_string()
}

fn check(text: &str) -> Vec<String> {
    LevelFile::parse(text.as_bytes()).unwrap().check().iter().map(ToString::to_string).collect()
}

#[test]
fn each_floor_has_its_own_size_name_and_contents() {
    let tower = level(TOWER);
    let floors = tower.floors().iter().map(|it| (it.name(), it.grid().width(), it.grid().height()));
    assert_eq!(Vec::from_iter(floors), [("Yard", 7, 3), ("Roof", 4, 2)]);
    assert_eq!(
        (tower.gem(), tower.locations_of(Marker::Gem).next()),
        (None, Some(location(3, 0, 1)))
    );
    assert_eq!(Vec::from_iter(tower.alarm_locations()), [location(3, 1, 0), location(0, 1, 1)]);
    let roof = &tower.floors()[1];
    assert_eq!(roof.prop_at(Cell::new(2, 0)), Some(Prop::Door));
    let stops = roof.orders(Cell::new(1, 0)).unwrap().route.iter().map(|stop| stop.location(1));
    assert_eq!(Vec::from_iter(stops), [location(1, 1, 1), location(4, 1, 0)]);
    let (link, exit) = tower.link_from(location(0, 0, 1)).unwrap();
    assert_eq!((link.kind.as_deref(), link.cost, exit), (Some("ladder"), 3, location(5, 1, 0)));
    assert_eq!(check(TOWER), [""; 0]);
    assert_eq!(tower.to_text(), TOWER);
}

#[test]
fn blank_lines_indents_and_longer_headings_change_nothing() {
    let typed = "\n  P.\n\n ===== Roof ===== \r\n\r\n\t..G\n\n";
    assert_eq!(level(typed), level("P.\n=== Roof\n..G"));
}

#[test]
fn a_first_line_of_equals_signs_is_a_title_only_above_one_floor() {
    let mut keep = level("=== Keep ===\nP.G");
    assert_eq!(keep.title(), "=== Keep ===");
    keep.add_floor(Level::new(1, 1).unwrap()).unwrap();
    assert_eq!(level(&keep.to_text()), keep);
    let two = level("=== Yard\nP.\n===\nG");
    assert_eq!((two.title(), two.floors()[0].name()), ("", "Yard"));
}

#[test]
fn a_bad_link_is_an_error_at_its_end() {
    let with = |link: &str| error(&format!("P.#\n===\nG#\n---\nlinks = [\n{{ {link} }},\n]"));
    for (link, expected) in [
        ("from = [2, 0], to = [0, 0, 1]", "6:10: error: a link cannot end in the wall at (2, 0)"),
        (
            "from = [1, 0], to = [1, 0, 1]",
            "6:23: error: a link cannot end in the wall at (1, 0) on",
        ),
        ("from = [1, 0], to = [2, 0, 1]", "on floor 1, since that floor is 2 by 1 cells"),
        (
            "from = [1, 0], to = [0, 0, 2]",
            "6:23: error: there is no floor 2; the level has floors 0",
        ),
        ("from = [1, 0], to = [0, 0, -1]", "floors are numbered from 0"),
        ("from = [1, 0], to = [1, 0, 0]", "6:1: error: a link's ends are two different cells"),
        ("from = [1, 0], to = [0, 0], cost = 0", "it must be from 1 to 99"),
        ("from = [1, 0], to = [0, 0], kind = ''", "a link's kind is one line"),
        ("from = [1, 0]", "missing field `to`"),
    ] {
        assert!(with(link).contains(expected), "{}", with(link));
    }
}

#[test]
fn bad_floors_are_errors_with_their_lines() {
    assert!(error("P.G\n===\n===\n..").starts_with("2:1: error: this line begins a floor"));
    assert!(error("Keep\n=== Yard\nP.G").starts_with("2:1: error: a line that begins with ==="));
    assert!(error("P.G\n===\n .P").contains("3:3: error: a second P: the player's start is alre"));
    assert!(error("P.G\n== Roof\n...").contains("a floor begins with a line of its own, ==="));
    assert!(error("P.G\n---\nkeys = [{ at = [0, 0, 1], key = 1 }]").contains("has only floor 0"));
    let many = format!("P.G\n{}", "===\n.\n".repeat(Level::MAX_FLOORS));
    assert!(error(&many).ends_with("a level has at most 64 floors"));
    let huge = format!("===\n{}\n{}", "#".repeat(4096), "#\n".repeat(2500)).repeat(2);
    assert!(error(&huge).ends_with("cells together"));
}

#[test]
fn problems_follow_links_and_their_keys() {
    let with = |rest: &str| check(&format!("P.A.\n===\n.SG\n---\n{rest}"));
    let unlinked = with("");
    assert!(unlinked[0].starts_with("3:2: error: the sentry at (1, 0) on floor 1 cannot reach"));
    assert!(unlinked[1].starts_with("3:3: warning: the player cannot reach the gem"));
    let up = "links = [{ from = [3, 0], to = [0, 0, 1]";
    assert_eq!(with(&format!("{up} }}]")), [""; 0]);
    assert_eq!(with(&format!("{up}, one_way = true }}]")), unlinked[..1]);
    assert!(with(&format!("{up}, key = 2 }}]"))[0].ends_with("a door or a link on the way"));
    assert_eq!(with(&format!("{up}, key = 2 }}]\nkeys = [{{ at = [1, 0], key = 2 }}]")), [""; 0]);
    let doubled = with(&format!("{up} }}, {{ from = [3, 0], to = [1, 0] }}]"));
    assert!(doubled[0].contains("several links begin at (3, 0)"), "{doubled:?}");

    let no_return = "PSAG#.\n---\nlinks = [{ from = [3, 0], to = [5, 0], one_way = true }]\n\
                     guards = [{ at = [1, 0], route = [{ at = [5, 0] }] }]";
    let problem = &level(no_return).problems()[0];
    assert!(problem.severity == Severity::Error && problem.message.contains("cannot return"));

    let locked_out = |dog| {
        check(&format!(
            "PGAS..\n---\nbehavior = 'guard'\ndoors = [{{ at = [4, 0], key = 1 }}]\n\
             guards = [{{ at = [3, 0], dog = {dog}, route = [{{ at = [5, 0] }}] }}]"
        ))
    };
    assert_eq!(locked_out(false), [""; 0]);
    assert!(locked_out(true)[0].contains("the dog at (3, 0) has no key"));
}

#[test]
fn edits_keep_links_and_stops_on_their_floors() {
    let mut tower = level(TOWER);
    assert_eq!(tower.set_tile(Cell::new(5, 1), Tile::Wall), Err(EditError::Linked));
    assert_eq!(tower.add_floor(level("G")), Err(EditError::DuplicateMarker(Marker::Gem)));
    tower.on_floor(1).unwrap().place(Marker::Start, Cell::new(3, 1)).unwrap();
    assert_eq!(Vec::from_iter(tower.locations_of(Marker::Start)), [location(3, 1, 1)]);

    let mut higher = level("..");
    assert_eq!(higher.add_floor(tower.clone()), Ok(1));
    assert_eq!(higher.links()[0].ends(), [location(5, 1, 1), location(0, 0, 2)]);
    higher.remove_floor(0).unwrap();
    assert_eq!((higher.floors(), higher.links()), (tower.floors(), tower.links()));

    let route = |level: &Level| level.floors().last().unwrap().orders(Cell::new(1, 0)).cloned();
    let narrow = tower.resized(4, 3).unwrap();
    tower.remove_floor(0).unwrap();
    for cut in [&narrow, &tower] {
        assert_eq!(cut.links(), []);
        assert_eq!(route(cut).unwrap().route, [Stop::new(Cell::new(1, 1), 0)]);
    }
    assert!(tower.to_text().starts_with("; above the title\nThe Tower\n; its north side\n.S.G\n"));
    assert_eq!(tower.remove_floor(0), Err(EditError::OnlyFloor));
}

#[test]
fn a_world_is_furnished_with_every_floor_or_left_as_it_was() {
    let tower = level(TOWER);
    let mut world = World::new(WorldDef::new(tower.grid().clone())).unwrap();
    tower.furnish(&mut world).unwrap();
    let roof = world.floor(FloorId::new(1)).unwrap();
    assert_eq!((roof.grid().map(Grid::width), roof.doors().len()), (Some(4), 1));
    let (_, link) = world.links().next().unwrap();
    let ends = [(FloorId::GROUND, Cell::new(5, 1)), (roof.id(), Cell::new(0, 0))];
    assert_eq!((link.ends(), link.kind(), world.doors().len()), (ends, "ladder", 0));

    let mut small = World::new(WorldDef::new(Grid::new(2, 2).unwrap())).unwrap();
    assert!(tower.furnish(&mut small).is_err() && small.floors().len() == 1);
}

#[test]
fn floors_that_no_world_has_room_for_are_a_problem() {
    let mut wide = level("PG").resized(4096, 1).unwrap();
    wide.add_floor(Level::new(1, 4096).unwrap()).unwrap();
    let problem = &wide.problems()[0];
    assert!(problem.severity == Severity::Error && problem.message.contains("4096"), "{problem:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(300)
    })]

    #[test]
    fn whatever_is_built_is_read_back(
        edits in prop::collection::vec((0..11u8, [(0..5, 0..3, 0..3usize), (0..5, 0..3, 0..3usize)]), 0..30),
        word in "[ =;a#\n\"-]{0,6}",
    ) {
        let mut built = level(TOWER);
        for (edit, ends) in edits {
            let [at, other] = ends.map(|(x, y, floor)| location(x, y, floor));
            let before = built.clone();
            let (width, height) = (other.cell.x as u32, other.cell.y as u32);
            let mut link = LevelLink::new(at, other);
            (link.is_one_way, link.kind) = (width > 2, Some(word.clone()).filter(|_| height > 1));
            let (mut stop, mut orders) = (Stop::new(other.cell, 0), Orders::default());
            stop.floor = Some(other.floor);
            orders.route.push(stop);
            let result = match edit {
                0 => built.add_floor(Level::new(5, 3).unwrap()).map(drop),
                1 => built.remove_floor(at.floor),
                2 | 3 => built.add_link(link),
                4 => { built.set_title(&word); Ok(()) }
                _ => built.on_floor(at.floor).and_then(|mut floor| match edit {
                    5 => floor.set_name(&word),
                    6 => floor.resize(width, height),
                    7 => floor.set_tile(at.cell, [Tile::Wall, Tile::Creaky][other.floor % 2]),
                    8 => floor.place([Marker::Gem, Marker::Alarm, Marker::Sentry][other.floor], at.cell),
                    9 => floor.set_prop(at.cell, Some(Prop::Key(1))),
                    _ => floor.set_orders(Cell::new(1, 0), orders),
                }),
            };
            prop_assert!(result.is_ok() || built == before);
            built.problems();
        }
        prop_assert_eq!(level(&built.to_text()), built);
    }
}
