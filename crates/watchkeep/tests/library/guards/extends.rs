//! Files that begin from another.

use watchkeep::{AgentDef, Behavior, Error, World};

use super::{Host, Moves, guard_with, room};
use crate::support::{center, edited};

fn read(text: &str, files: &[(&str, &str)]) -> Result<Behavior, Error> {
    let find = |name: &str| {
        files.iter().find(|file| file.0 == name).map(|file| file.1.into()).ok_or("no such file")
    };
    Behavior::from_toml_with(&format!("version = 1\n{text}"), find)
}

fn checksum_after_a_noise(behavior: &Behavior) -> u64 {
    let mut host = Host::new(&room(9, 3), Moves::Freely);
    host.add(AgentDef::new(behavior, center(0, 0)));
    host.world.make_noise(center(6, 2)).unwrap();
    host.run(2.0);
    host.world.checksum()
}

#[test]
fn it_gives_the_same_agent_as_an_edited_copy() {
    let copy = |edits: &[(&str, &str)]| {
        let text = edits
            .iter()
            .fold(Behavior::guard().source().to_owned(), |text, (old, new)| text.replace(old, new));
        Behavior::from_toml(&text).unwrap()
    };
    for (changes, edits) in [
        ("", &[][..]),
        (
            "speed = 3\n[sight.peripheral]\nrange = 4",
            &[("speed = 2.5", "speed = 3"), ("160, range = 3", "160, range = 4")],
        ),
        ("states.investigate.speed = 1", &[("speed = 3.75", "speed = 1")]),
        ("optional_places = ['bed']", &[("[\"alarm\"]", "['alarm', 'bed']")]),
        (
            "states.cover.on_entry = [{ emit = 'a' }, '...', { emit = 'b' }]",
            &[(
                "[\"stop\", { look = \"lead\" }]",
                "[{ emit = 'a' }, 'stop', { look = 'lead' }, { emit = 'b' }]",
            )],
        ),
        ("sight.peripheral = false", &[("peripheral = { angle = 160, range = 3 }", "")]),
    ] {
        assert_eq!(
            checksum_after_a_noise(&guard_with(changes)),
            checksum_after_a_noise(&copy(edits)),
            "{changes}"
        );
    }
    assert_ne!(
        checksum_after_a_noise(&guard_with("speed = 3")),
        checksum_after_a_noise(&Behavior::guard())
    );
}

#[test]
fn declarations_add_up_over_several_files() {
    let base = "\u{feff}version = 1\r\nextends = 'guard'\r\nsignals = { ammo = 6, alert = 1 }\r\n";
    let behavior = read("extends = 'base'\nsignals = ['ammo', 'fear']\nworld_signals = ['alert']\nplaces = ['alarm']", &[("base", base)]).unwrap();
    assert!(behavior.bases().map(|base| base.0).eq(["base", "guard"]));
    let mut host = Host::new(".", Moves::Freely);
    host.refuses("needs a place", |world| world.add_agent(AgentDef::new(&behavior, center(0, 0))));
    let id = host.add(AgentDef::new(&behavior, center(0, 0)).with_place("alarm", center(0, 0)));
    assert_eq!(["ammo", "fear"].map(|name| host.agent(id).signal(name)), [Some(6.0), Some(0.0)]);
    assert_eq!(host.world.signal("alert"), Some(0.0));
}

#[test]
fn a_save_holds_the_base_so_a_later_stock_file_cannot_change_it() {
    let mut host = Host::new(".", Moves::Freely);
    let id = host.add(AgentDef::new(&guard_with("speed = 3"), center(0, 0)));
    let file = edited(&host.world.save(&[]).unwrap(), b"[states.cover]", b"[states.cower]");
    let file =
        (0..2).fold(file, |file, _| edited(&file, b"enter = \"cover\"", b"enter = \"cower\""));
    let world = World::load(&file).unwrap().0;
    assert!(world.agent(id).unwrap().behavior().states().any(|state| state == "cower"));
}

#[test]
fn an_explanation_cites_the_file_that_has_the_rule() {
    let mut host = Host::new(&room(5, 1), Moves::Freely);
    let id = host.add(AgentDef::new(&guard_with(""), center(0, 0)));
    host.world.start_recording();
    host.world.make_noise(center(4, 0)).unwrap();
    host.tick();
    let (rule, guard) = (&host.why(id).rules[0], Behavior::guard());
    let line = 1 + guard
        .source()
        .lines()
        .position(|line| line.contains("\"curious\" }, has_lead"))
        .unwrap();
    assert!(rule.line == 2 && rule.text.contains(&format!("line {line} of \"guard\"")), "{rule:?}");
}

#[test]
fn an_inherited_net_can_be_trained() {
    let base = "version = 1\nstart = 'a'\nstates.a = {}\n[nets.n]\ninputs = [{ name = 'sees' }]\noutputs = [{ name = 'vx', range = [0, 1] }]\nweights = []";
    let behavior = read("extends = 'base'", &[("base", base)]).unwrap();
    let trained =
        behavior.with_weights("n", &[1.0, 2.0]).unwrap().with_weights("n", &[3.0, 4.0]).unwrap();
    assert_eq!(trained.weights("n").unwrap(), [3.0, 4.0]);
    assert!(trained.bases().eq(behavior.bases()));
}

#[test]
fn an_error_names_its_cause_and_its_file() {
    let files = [
        ("a", "extends = 'b'"),
        ("b", "extends = 'a'"),
        ("broken", "version = 1\n\nstart = ]"),
        ("loose", "start = 'x'\nsped = 1"),
    ];
    for (text, line, cause) in [
        ("extends = 'a'", 2, "circle: \"a\" extends \"b\" extends \"a\""),
        (
            "extends = 'gaurd'",
            2,
            "cannot extend \"gaurd\": no such file; the stock behaviours are \"guard\"",
        ),
        ("extends = ['guard']", 2, "expected a name in quotes"),
        ("extends = 'broken'", 2, "on line 3 of \"broken\""),
        ("\nextends = 'loose'", 3, "on line 2 of \"loose\": unknown field `sped`"),
        ("extends = 'guard'\n\nsight.rnage = 3", 4, "did you mean `range`"),
        ("extends = 'guard'\nstates.cover = false", 2, "there is no state \"cover\""),
        ("extends = 'guard'\nstates.patorl.rules = ['...']", 3, "there is none here"),
    ] {
        let error = read(text, &files).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {line},")) && error.contains(cause), "{error}");
    }
}
