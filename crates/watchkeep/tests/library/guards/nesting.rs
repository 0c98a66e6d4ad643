//! Nested states, interruptions, and choice by score.

use watchkeep::AgentId;

use super::{Host, Moves, behavior, refusal, warnings};

const FIGHTER: &str = r#"
signals = ["range", "calm", "call"]
[states.only]
rules = [{ if = { signal.range.above = 0, signal.calm.equals = 0 }, enter = "combat" }]
[states.combat]
speed = 1
initial = "shoot"
on_entry = [{ emit = "+combat" }, { task = "scowl" }]
on_exit = [{ emit = "-combat" }]
rules = [
    { if = { signal.range.below = 2 }, enter = "stab" },
    { if = { signal.range.below = 9 }, enter = "shoot" },
    { if = { signal.calm.above = 0 }, enter = "only" },
    { if = { signal.call.above = 0 }, interrupt = "phone" },
    { if = { after = 3000 }, enter = "tired" },
]
[states.shoot]
parent = "combat"
on_entry = [{ emit = "+shoot" }]
on_exit = [{ emit = "-shoot" }]
[states.stab]
parent = "combat"
on_entry = [{ emit = "+stab" }, { heading = 0 }]
rules = [{ if = { after = 1000, signal.call.equals = 0 }, do = [{ emit = "again" }], enter = "stab" }]
[states.phone]
rules = [{ if = { signal.call.equals = 0 }, resume = true }]
[states.tired]
"#;

fn set(host: &mut Host, id: AgentId, signal: &str, value: f32, seconds: f32) -> String {
    host.world.set_agent_signal(id, signal, value).unwrap();
    host.run(seconds);
    host.said().join(", ")
}

#[test]
fn a_parent_is_not_left_while_its_children_swap_and_does_not_restart_the_active_one() {
    let mut host = Host::new(".........", Moves::Freely);
    let id = host.spawn(FIGHTER, 0, 0);
    assert_eq!(set(&mut host, id, "range", 5.0, 0.5), "+combat, start scowl, +shoot");
    assert_eq!(set(&mut host, id, "range", 1.0, 1.5), "-shoot, +stab, again, +stab");
    let agent = host.agent(id);
    assert!(agent.state() == "stab" && agent.is_in_state("combat") && !agent.is_in_state("shoot"));
    assert_eq!(
        (agent.intent().velocity.x, agent.behavior().parent_of("stab")),
        (1.0, Some("combat"))
    );
    assert_eq!(set(&mut host, id, "range", 5.0, 0.2), "+shoot");
    assert_eq!(set(&mut host, id, "calm", 1.0, 0.2), "cancel scowl, -shoot, -combat");
}

#[test]
fn a_parent_has_a_time_of_its_own() {
    let mut host = Host::new(".........", Moves::Freely);
    let id = host.spawn(FIGHTER, 0, 0);
    host.world.set_agent_signal(id, "range", 1.0).unwrap();
    let seconds = host.run_until(4.0, |host| host.agent(id).state() == "tired");
    assert!((seconds - 3.05).abs() < 0.1, "{seconds}");
}

#[test]
fn an_interrupted_state_is_resumed_inside_its_parent() {
    let mut host = Host::new(".........", Moves::Freely);
    let id = host.spawn(FIGHTER, 0, 0);
    host.world.start_recording();
    set(&mut host, id, "range", 1.0, 0.2);
    assert_eq!(set(&mut host, id, "call", 1.0, 0.2), "cancel scowl, -combat");
    assert!(host.why(id).timers.contains(&"Can resume \"stab\"".into()));
    assert_eq!(set(&mut host, id, "call", 0.0, 0.2), "+combat, start scowl, +stab");
}

#[test]
fn interruptions_of_interruptions_are_resumed_in_turn() {
    let state = |name, level, next| {
        format!(
            "states.{name}.rules = [{{ if = {{ signal.n.above = {level} }}, interrupt = '{next}' }}, {{ if = {{ signal.n.below = {level} }}, resume = true }}]\n"
        )
    };
    let text = format!(
        "signals = ['n']\n{}{}{}",
        state("only", 0, "b"),
        state("b", 1, "c"),
        state("c", 2, "c")
    );
    let mut host = Host::new(".", Moves::Freely);
    let id = host.spawn(&text, 0, 0);
    for (value, state) in [(2.0, "c"), (1.0, "b"), (2.0, "c"), (0.0, "only")] {
        set(&mut host, id, "n", value, 0.2);
        assert_eq!(host.agent(id).state(), state);
    }
}

#[test]
fn the_best_score_wins_and_the_current_choice_has_a_bonus() {
    let text = r#"
        signals = { health = 100, potions = 0 }
        states.fight = { parent = "only", on_entry = [{ emit = "fight" }] }
        states.flee = { parent = "only", on_entry = [{ emit = "flee" }] }
        states.drink = { parent = "only", on_entry = [{ emit = "drink" }] }
        [[states.only.rules]]
        bonus = 0.2
        choose = [
            { enter = "fight", score = [{ of = "health", from = 0, to = 100 }] },
            { enter = "flee", score = [{ of = "health", from = 100, to = 0 }, { of = "target_distance", from = 5, to = 0 }] },
            { enter = "drink", base = 2, if = { signal.potions.above = 0 } },
        ]"#;
    assert_eq!(warnings(text), [""; 0]);
    let mut host = Host::new(".", Moves::Freely);
    let id = host.spawn(text, 0, 0);
    host.world.start_recording();
    for (health, said) in [(100.0, "fight"), (45.0, ""), (55.0, ""), (25.0, "flee"), (55.0, "")] {
        assert_eq!(set(&mut host, id, "health", health, 0.2), said, "at {health}");
    }
    let summary = host.why(id).summary;
    assert!(summary.contains("\"flee\" scored best (\"fight\" 0.45, \"flee\" 0.75)"), "{summary}");
    assert_eq!(set(&mut host, id, "potions", 1.0, 0.2), "drink");
}

#[test]
fn the_checker_and_the_diagrams_understand_nesting() {
    assert_eq!(warnings(FIGHTER), [""; 0]);
    let shadowed = format!(
        "{FIGHTER}[states.dodge]\nparent = 'combat'\nrules = [{{ if = {{ signal.calm.above = 1 }}, enter = 'tired' }}]"
    );
    let found = warnings(&shadowed);
    assert!(
        found.len() == 2 && found[0].contains("cannot be reached") && found[1].contains("shadowed"),
        "{found:?}"
    );
    assert!(
        warnings("states.only.rules = [{ resume = true }]")[0]
            .contains("no rule has an `interrupt`")
    );

    let (dot, chart) = (behavior(FIGHTER).to_graphviz(), behavior(FIGHTER).to_mermaid());
    let group = "subgraph cluster_s0 {\n        s0 [label=\"combat\"]\n        s3 [label=\"shoot\"]\n        s4 [label=\"stab\"]\n    }";
    assert!(
        dot.contains(group) && dot.contains("s2 -> resume") && !dot.contains("s3 -> s1"),
        "{dot}"
    );
    assert!(chart.contains("subgraph in_s0") && chart.contains("as an interruption"), "{chart}");
}

#[test]
fn bad_structure_is_refused_with_its_cause() {
    let deep = String::from_iter(
        (0..9).map(|depth| format!("states.s{}.parent = 's{depth}'\n", depth + 1)),
    );
    let choice = |option: &str| {
        format!("signals = ['health']\nstates.only.rules = [{{ choose = [{option}] }}]")
    };
    for (text, cause) in [
        (
            "states.only.parent = 'a'\nstates.a.parent = 'only'".into(),
            "circle: \"a\" is in \"only\" is in \"a\"",
        ),
        ("states.only.parent = 'only'".into(), "circle"),
        ("states.only.parent = 'onyl'".into(), "Did you mean \"only\""),
        ("states.only.initial = 'a'\nstates.a = {}".into(), "whose `parent` is this one"),
        (format!("states.only = {{}}\nstates.s0 = {{}}\n{deep}"), "at most 8 deep"),
        ("states.only.rules = [{ enter = 'only', resume = true }]".into(), "only one of"),
        (choice(""), "1 to 64 options"),
        (
            choice("{ enter = 'only', score = [{ of = 'helth', from = 0, to = 1 }] }"),
            "Did you mean \"health\"",
        ),
        (
            choice("{ enter = 'only', score = [{ of = 'health', from = 1, to = 1 }] }"),
            "must differ",
        ),
    ] {
        let error = refusal(&text);
        assert!(error.contains(cause), "{error}");
    }
}
