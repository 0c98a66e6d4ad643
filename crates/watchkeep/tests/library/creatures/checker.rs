use std::collections::BTreeSet;

use watchkeep::{Behavior, Random, Vec2};

use super::{Field, behavior, fault};

const SENSES: &str = "timers = ['t']\nsignals = ['s']\non_birth = [{ set_timer = { t = 9 } }]\n\
    sight = { near = 2 }\nhearing = {}\nmemory = {}\n";

/// With lines as `rest` counts them.
fn warnings(rest: &str) -> Vec<(usize, String)> {
    let warnings = behavior(&format!("{SENSES}{rest}")).warnings();
    warnings.into_iter().map(|warning| (warning.line - 8, warning.message)).collect()
}

/// Each rule is on the line of its number, from 1.
fn of_rules(rules: &[&str]) -> Vec<(usize, String)> {
    warnings(&format!("states = {{ a = {{ rules = [{{ {} }}] }} }}", rules.join(" },\n{ ")))
}

#[test]
fn of_the_stock_behaviours_only_the_crow_has_a_warning() {
    assert_eq!([Behavior::sentry().warnings(), Behavior::guard().warnings()], [[], []]);
    let crow = Behavior::crow();
    let [warning] = &crow.warnings()[..] else { panic!("{:?}", crow.warnings()) };
    assert!(
        crow.source().lines().nth(warning.line - 1).unwrap().contains("out of the line of fire")
    );
    assert!(
        warning.message.contains("line 22")
            && warning.message.contains("\"avoiding\" and \"cruising\"")
    );
    let mended = crow
        .source()
        .replace("dx = { below = -5 } }", "dx = { below = -5 }, y_gap = { below = 150 } }");
    assert_eq!(Behavior::from_toml(&mended).unwrap().warnings(), []);
}

#[test]
fn an_unknown_key_gets_the_nearest_right_name() {
    for (wrong, meant) in [
        ("[sihgt]", "sight"),
        ("[sight]\nrnage = 1", "range"),
        ("[states.a]\nonEntry = []", "on_entry"),
        ("[states.a]\nrules = [{ if = { dist = 1 } }]", "distance"),
        ("[states.a]\nrules = [{ entre = 'a' }]", "enter"),
        ("[states.a]\non_entry = [{ goto = 'post' }]", "go_to"),
        ("[states.a]\non_entry = ['fele']", "flee"),
    ] {
        let (line, message) = fault(wrong);
        assert!(
            line == wrong.lines().count() && message.contains(&format!("did you mean `{meant}`?")),
            "{message}"
        );
    }
    assert!(fault("[sight]\nzzz = 1").1.contains("expected one of `range`, `near`"));
}

#[test]
fn common_slips_are_explained_in_plain_words() {
    for (wrong, cause) in [
        ("on_entry = ['flock']", "needs a value"),
        ("on_entry = [{ vx = 1, vy = 2 }]", "braces of its own"),
        ("on_entry = [{}]", "no action"),
        ("on_entry = [{ chase = true }]", "just a word in quotes"),
        ("on_entry = 'chase'", "a list in [ ]"),
        ("rules = [{ if = { sees = true } }]", "sees = \"anyone\""),
        ("[states.réveillé]", "goes in quotes"),
    ] {
        let (_, message) = fault(&format!("[states.a]\n{wrong}"));
        assert!(message.contains(cause), "{wrong}: {message}");
    }
    for (tables, condition, cause) in [
        ("sight = {}", "sees = 'near'", "has a `near`"),
        ("sight.range = 9", "distance.above = 9", "so far off"),
        ("sight = {}", "has_lead = true", "no [memory]"),
        ("shared.s = [{ enter = 'a' }]", "", "its `first`"),
    ] {
        let found = behavior(&format!(
            "{tables}\nstates.a.rules = [{{ if = {{ {condition} }}, enter = 'a' }}]"
        ))
        .warnings();
        assert!(found.len() == 1 && found[0].message.contains(cause), "{tables}: {found:?}");
    }
}

#[test]
fn a_rule_is_shadowed_by_one_earlier_or_by_several_together() {
    for (rules, cause) in [
        (
            &[
                "if = { sees = 'anyone' }, enter = 'a'",
                "if = { dx = { above = 1 } }, do = ['stop']",
            ][..],
            "line 9 does",
        ),
        (
            &[
                "if = { distance = { below = 2.5 } }, enter = 'a'",
                "if = { sees = 'near' }, enter = 'a'",
            ],
            "line 9 does",
        ),
        (
            &["if = { after = 100 }, enter = 'a'", "if = { after = 200 }, enter = 'a'"],
            "line 9 does",
        ),
        (
            &[
                "if = { timer = 't' }, do = ['stop']",
                "if = { timer = 't', hears = true }, do = ['stop']",
            ],
            "line 9 does",
        ),
        (
            &[
                "if = { hears = true }, enter = 'a'",
                "if = { hears = false }, enter = 'a'",
                "do = ['stop']",
            ],
            "an earlier one",
        ),
        (
            &["if = { dx = { above = 3 }, distance = { below = 3 } }, do = ['stop']"],
            "rule each other out",
        ),
    ] {
        let found = of_rules(rules);
        assert!(
            found.len() == 1 && found[0].0 == rules.len() && found[0].1.contains(cause),
            "{rules:?}: {found:?}"
        );
    }
}

#[test]
fn a_rule_that_can_apply_gets_no_warning() {
    for rules in [
        &["if = { hears = true }, do = ['stop']", "if = { hears = true }, enter = 'a'"][..],
        &["if = { after = 200 }, enter = 'a'", "if = { after = 100 }, enter = 'a'"],
        &[
            "if = { dx = { below = 0 } }, enter = 'a'",
            "if = { dx = { above = -1 } }, enter = 'a'",
            "do = ['stop']",
        ],
        &[
            "if = { has_lead = false }, enter = 'a'",
            "do = [{ forget = 'lead' }]",
            "if = { has_lead = false }, enter = 'a'",
        ],
    ] {
        assert_eq!(of_rules(rules), [], "{rules:?}");
    }
}

#[test]
fn what_nothing_reaches_or_uses_is_named() {
    let found = warnings(
        "patterns = { used = [{ play = 'part' }], part = [],\nidle = [] }\n\
        [states.a]\nrules = [{ do = [{ play = 'used' }], enter = 'a' },\n{ enter = 'b' }]\n\
        [states.b]\nrules = [{ if = { hunting = true }, enter = 'a' }]\n[states.c]",
    );
    let expected = [
        (2, "plays the pattern \"idle\""),
        (5, "shadowed"),
        (6, "no rule that enters it ever"),
        (7, "no [squad]"),
        (8, "no rule enters it"),
    ];
    assert_eq!(found.len(), expected.len(), "{found:?}");
    assert!(
        found.iter().zip(expected).all(|(it, (line, cause))| it.0 == line && it.1.contains(cause)),
        "{found:?}"
    );
}

#[test]
fn a_pair_flips_only_if_one_lasting_situation_suits_both() {
    let flips = |out: &str, back: &str| {
        let text = format!(
            "[states.a]\nrules = [{{ enter = 'b', {out} }}]\n[states.b]\nrules = [{back}, enter = 'a' }}]"
        );
        warnings(&text).iter().any(|warning| warning.1.contains("flips"))
    };
    let near = "if = { distance = { below = 5 } }";
    assert!(flips(near, "{ if = { distance = { above = 4 } }"));
    assert!(flips(near, "{ do = [{ emit = 'x' }]"));
    assert!(flips(near, "{ if = { has_lead = true }"));
    assert!(!flips(near, "{ if = { has_lead = false }"));
    assert!(!flips(near, "{ if = { distance = { above = 5 } }"));
    assert!(!flips(near, "{ if = { y_gap = { above = 6 } }"));
    assert!(!flips(near, "{ if = { sees = 'nobody' }"));
    assert!(!flips(near, "{ if = { after = 500 }"));
    assert!(!flips(near, "{ if = { timer = 't' }"));
    assert!(!flips(near, "{ if = { sees = 'anyone' }, enter = 'b' }, { if = {}"));
    assert!(!flips("if = { has_lead = true }", "{ do = [{ forget = 'all' }]"));
}

/// Every situation that can differ is tried, so this holds the checker to both of its duties.
#[test]
fn the_rules_called_dead_are_just_those_that_apply_in_no_situation() {
    let (mut random, mut dead) = (Random::new(5, 0), 0);
    for _ in 0..60 {
        let mut condition = |key: &str| {
            let order = ["below", "equals", "above"][random.range(0..=2) as usize];
            let bound = random.range(if key.contains("gap") { 0 } else { -1 }..=1);
            (random.range(0..=3) == 0).then(|| format!("{key} = {{ {order} = {bound} }}"))
        };
        let rules = Vec::from_iter((1..=6).map(|n| {
            let conditions = Vec::from_iter(
                ["dx", "dy", "x_gap", "y_gap", "signal.s"].into_iter().filter_map(&mut condition),
            );
            let enter = if n % 3 > 0 && !conditions.is_empty() { ", enter = 'a'" } else { "" };
            format!("if = {{ {} }}, do = [{{ emit = '{n}' }}]{enter}", conditions.join(", "))
        }));
        let text = format!("{SENSES}[states.a]\nrules = [{{ {} }}]", rules.join(" }, { "));
        let (mut field, creature, values) =
            (Field::open(), behavior(&text), (-3..=3).map(|n| n as f32 / 2.0));
        for (x, y) in values.clone().flat_map(|x| values.clone().map(move |y| (x, y))) {
            for signal in values.clone() {
                let id = field.add(&creature, Vec2::new(x, y));
                field.0.set_agent_signal(id, "s", signal).unwrap();
            }
        }
        let mut emitted = field.run(1);
        field.0.add_target(Vec2::default()).unwrap();
        emitted += &field.run(1);
        let silent =
            BTreeSet::from_iter((1..=6).filter(|n: &usize| !emitted.contains(&n.to_string())));
        let warned = of_rules(&Vec::from_iter(rules.iter().map(String::as_str)));
        assert_eq!(BTreeSet::from_iter(warned.iter().map(|it| it.0)), silent, "{rules:#?}");
        dead += silent.len();
    }
    assert!(dead > 40, "{dead}");
}

#[test]
fn a_file_with_too_many_rules_to_compare_says_so() {
    let rule = |n| format!("{{ if = {{ dx = {{ equals = {n} }} }}, enter = 'a' }},");
    let found = behavior(&format!(
        "[sight]\n[states.a]\nrules = [{}]",
        String::from_iter((0..3000).map(rule))
    ))
    .warnings();
    assert!(found.len() == 1 && found[0].message.contains("too many rules"), "{found:?}");
}

#[test]
fn diagrams_have_every_transition_and_keep_names_as_text() {
    let odd = r#"é"];\<b>&amp;#`end"#;
    let creature = behavior(&format!(
        "[sight]\n[states.a]\nrules = [{{ if = {{ dx = {{ below = -1.5 }}, after = 9 }}, enter = '{odd}' }}, {{ enter = '{odd}' }}]\n[states.'{odd}']"
    ));
    let (dot, mermaid) = (creature.to_graphviz(), creature.to_mermaid());
    assert!(dot.contains(r#"s1 [label="é\"];\\<b>&amp;amp;#`end"]"#), "{dot}");
    assert!(dot.contains(r#"s0 -> s1 [label="after 9 ms, dx below -1.5\nalways"]"#), "{dot}");
    assert!(
        mermaid.contains("s1(\"é#34;#93;#59;#92;#60;b#62;#38;amp#59;#35;#96;end\")"),
        "{mermaid}"
    );
    let guard = Behavior::guard();
    assert_eq!(guard.to_mermaid().matches("-->|").count(), guard.transitions().len());
}

#[test]
fn a_target_cannot_be_both_in_sight_and_long_unseen() {
    let warnings = |back: &str| {
        let text = format!(
            "version = 1\nstart = 'a'\nsight = {{}}
            states.a.rules = [{{ if = {{ sees_target = true }}, enter = 'b' }}]
            states.b.rules = [{{ if = {{ {back} }}, enter = 'a' }}]"
        );
        watchkeep::Behavior::from_toml(&text).unwrap().warnings().len()
    };
    assert_eq!([warnings("target_unseen_for = 1500"), warnings("has_target = true")], [0, 1]);
}
