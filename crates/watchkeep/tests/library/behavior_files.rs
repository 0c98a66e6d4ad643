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

/// The line of each error, in order.
fn error_lines(text: &str) -> Vec<usize> {
    let Err(Error::Behavior { line, others, .. }) = Behavior::from_toml(text) else {
        panic!("{text}")
    };
    let mut lines = Vec::from_iter(others.iter().map(|other| other.line).chain([line]));
    lines.sort_unstable();
    lines
}

#[test]
fn every_error_is_reported_and_none_causes_another() {
    let mistakes = [
        ("optional_places", "optional_place"),
        ("radius = 0.4", "radius = 40"),
        ("\nrange = 8\nnear", "\nrange = 'far'\nnear"),
        ("[suspicion]", "[suspision]"),
        ("cuts_off = true", "cuts_off = 1"),
        ("{ after = 600 }", "{ afetr = 600 }"),
        ("emit = \"give_up\"", "emit = \"give up\""),
        (
            "hunting = false }, enter = \"search\" },\n]\n\n[",
            "hunting = false }, enter = \"serch\" },\n]\n\n[",
        ),
    ];
    let (guard, mut expected) = (Behavior::guard(), Vec::new());
    let mut text = guard.source().to_owned();
    for (old, new) in mistakes {
        let alone = error_lines(&guard.source().replace(old, new));
        assert_eq!(alone.len(), 1, "{new}");
        expected.extend(alone);
        text = text.replace(old, new);
    }
    assert_eq!(error_lines(&text), expected);
    assert_eq!(Behavior::from_toml(&text).unwrap_err().to_string().lines().count(), mistakes.len());
}

#[test]
fn errors_of_syntax_are_listed_unless_a_bracket_is_missing() {
    assert_eq!(error_lines(&SENTRY.replace("= \"near\"", "= near")), [18, 25]);
    assert_eq!(error_lines(&SENTRY.replace("[\"alarm\"]", "[\"alarm\"")).len(), 1);
}

#[test]
fn at_most_a_hundred_errors_are_listed() {
    let rules = "{ enter = 'nowhere' },\n".repeat(40_000);
    assert_eq!(
        error_lines(&format!("version = 1\nstart = 'a'\nstates.a.rules = [{rules}]")).len(),
        100
    );
}

#[test]
fn a_situation_includes_the_facing_only_if_the_behavior_reads_it() {
    for (action, reads_it) in [
        ("{ vx = 1 }", false),
        ("{ turn = 90 }", true),
        ("'wander'", true),
        ("{ net = 'n' }", true),
    ] {
        let text = format!(
            "version = 1\nstart = 'a'\nstates.a.rules = [{{ if.x.above = 9, do = [{action}] }}]\n\
            nets.n = {{ inputs = [{{ name = 'sees' }}], outputs = [{{ name = 'heading', range = [0, 9] }}], weights = [] }}"
        );
        let (mut world, id) = world_with("..", &Behavior::from_toml(&text).unwrap());
        let (situation, checksum) = (world.situation(), world.checksum());
        world.set_agent_facing(id, center(3, 0)).unwrap();
        assert_eq!(
            (world.situation() != situation, world.checksum() != checksum),
            (reads_it, true),
            "{action}"
        );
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
