use proptest::prelude::*;
use proptest::sample::Index;
use watchkeep::{AgentDef, Behavior, Error, World, WorldDef};

use crate::support::{center, grid, seeded, world_with};

const SENTRY: &str = include_str!("../../behaviors/sentry.toml");

fn fault(text: &str) -> (usize, usize, String) {
    match Behavior::from_toml(text) {
        Err(Error::Behavior { line, column, message, .. }) => (line, column, message),
        other => panic!("expected a fault, got {other:?}"),
    }
}

#[test]
fn a_fault_names_its_line_column_and_cause() {
    let cases = [
        ("version = 1", "version = 2", (3, 11), "version 2"),
        ("version = 1", "", (1, 1), "version = 1"),
        (
            "start = \"guard\"",
            "start = \"gard\"",
            (4, 9),
            "the states are alarm, guard, investigate",
        ),
        ("near = 3", "nearr = 3", (8, 1), "unknown field `nearr`"),
        ("near = 3", "near = -1", (8, 8), "from 0 to 1000000 cells"),
        ("near = 3", "near = nan", (8, 8), "from 0 to 1000000 cells"),
        ("near = 3", "near = \"3\"", (8, 8), "expected a number"),
        ("go_to = \"post\"", "go_to = \"pöst\"", (16, 23), "no place \"pöst\""),
        ("go_to = \"post\"", "goto = \"post\"", (16, 15), "unknown variant `goto`"),
        ("[\"alarm\"]", "[\"alarm\", \"post\"]", (5, 20), "do not list it"),
        ("[\"alarm\"]", "[\"alarm\", \"alarm\"]", (5, 20), "listed twice"),
        (", enter = \"guard\"", "", (26, 5), "does nothing"),
        ("[states.alarm]", "[states.\"\\u001b[2J\"]", (29, 9), "control characters"),
        ("[states.alarm]", "[states.alarm", (29, 14), "expected `]`"),
    ];
    for (old, new, place, cause) in cases {
        let (line, column, message) = fault(&SENTRY.replace(old, new));
        assert_eq!((line, column), place, "{new}: {message}");
        assert!(message.contains(cause), "{new}: {message}");
    }
}

#[test]
fn a_fault_in_a_squad_or_in_shared_rules_names_its_cause() {
    for (old, new, cause) in [
        ("range = 100", "range = 151", "from 1 to 150 steps"),
        ("thoroughness = 100", "thoroughness = -1", "from 0 to 100 percent"),
        ("alarm = \"alarm\"", "alarm = \"bell\"", "no place \"bell\""),
        ("roused = [", "woken = [", "no rules called \"roused\""),
        ("role = \"none\"", "role = \"boss\"", "unknown variant `boss`"),
    ] {
        let (.., message) = fault(&Behavior::guard().source().replace(old, new));
        assert!(message.contains(cause), "{new}: {message}");
    }
}

#[test]
fn layout_and_comments_make_no_difference_but_numbers_do() {
    let checksum = |text: &str| world_with("..", &Behavior::from_toml(text).unwrap()).0.checksum();
    let from_windows = format!("\u{feff}# Wächter\n{SENTRY}").replace('\n', "\r\n");
    assert_eq!(checksum(&from_windows), checksum(SENTRY));
    assert_ne!(checksum(&SENTRY.replace("near = 3", "near = 2")), checksum(SENTRY));
}

#[test]
fn huge_and_deeply_nested_files_are_refused() {
    assert!(fault(&" ".repeat(Behavior::MAX_BYTES + 1)).2.contains("1 MiB"));
    assert_eq!(fault(&format!("version = 1\nplaces = {}", "[".repeat(100_000))).0, 2);
    let states: String = (0..1001).map(|n| format!("[states.s{n}]\n")).collect();
    assert!(fault(&format!("version = 1\nstart = \"s0\"\n{states}")).2.contains("1000 states"));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_file_runs_or_points_inside_itself(at: Index, cut in 0..12_usize, junk in ".{0,3}") {
        let at = at.index(SENTRY.len());
        let text = format!("{}{junk}{}", &SENTRY[..at], &SENTRY[(at + cut).min(SENTRY.len())..]);
        match Behavior::from_toml(&text) {
            Ok(behavior) => {
                let mut world = World::new(WorldDef::new(grid("....."))).unwrap();
                let def = AgentDef::new(&behavior, center(0, 0));
                let def = behavior.places().fold(def, |def, name| def.with_place(name, center(1, 0)));
                let id = world.add_agent(def).unwrap();
                world.make_noise(center(4, 0)).unwrap();
                // It hears the noise, then sees a target far off, and then sees one nearby.
                let mut state = behavior.start_state().to_owned();
                for x in [4, 2, 1] {
                    world.step();
                    let before = std::mem::replace(&mut state, world.agent(id).unwrap().state().into());
                    prop_assert!(before == state || behavior.transitions().contains(&(&before, &state)));
                    world.add_target(center(x, 0)).unwrap();
                }
                let loaded = World::load(&world.save(&[]).unwrap()).unwrap().0;
                prop_assert_eq!(loaded.checksum(), world.checksum());
            }
            Err(_) => prop_assert!(fault(&text).0 <= text.lines().count() + 1),
        }
    }
}
