//! Kinds, teams and names.

use watchkeep::{AgentDef, Cell, Event, Noise, Relation, StimulusKind, Subject, Verdict};

use super::{Host, Moves, behavior, guard_with, refusal, room, warnings};
use crate::support::center;

fn watcher(rules: &[(&str, &str)], rest: &str) -> String {
    let rules = rules
        .iter()
        .map(|(test, word)| format!("{{ if = {{ {test} }}, do = [{{ emit = '{word}' }}] }},"));
    format!(
        "{rest}\nsight = {{}}\nhearing = {{}}\nstates.only.rules = [{}]",
        String::from_iter(rules)
    )
}

#[test]
fn a_rule_tells_noises_apart_even_if_they_come_between_its_thinks() {
    let rules = [
        ("hears = 'gunshot'", "shot"),
        ("hears = ['coin', 'step']", "small"),
        ("hears = true", "any"),
    ];
    let mut host = Host::new(&room(5, 1), Moves::Freely);
    host.spawn(&watcher(&rules, "on_birth = [{ think_every = 500 }]"), 0, 0);
    host.tick();
    for (kinds, said) in [
        (&["gunshot", "door"][..], "shot any"),
        (&["step"], "small any"),
        (&[""], "any"),
        (&[], ""),
    ] {
        for kind in kinds {
            host.world.make_noise(Noise::new(center(4, 0)).with_kind(kind)).unwrap();
            host.tick();
        }
        host.run(1.0);
        assert_eq!(host.said().join(" "), said);
    }
}

#[test]
fn a_kind_has_its_own_suspicion_and_importance() {
    let kinds = "kinds.blast = { suspicion = 100, importance = 9 }\nkinds.step = { suspicion = 10, ceiling = 15 }\nkinds.rain = { suspicion = 0, importance = 0 }";
    for (heard, suspicion, top) in [
        (&["step", "step"][..], 0.15, Some("step")),
        (&["coin"], 0.35, Some("coin")),
        (&["blast", "coin"], 1.0, Some("blast")),
        (&["rain"], 0.0, None),
    ] {
        let mut host = Host::new(&room(9, 1), Moves::Freely);
        let id = host.add(AgentDef::new(&guard_with(kinds), center(0, 0)));
        for kind in heard {
            host.world.make_noise(Noise::new(center(5, 0)).with_kind(kind)).unwrap();
            host.tick();
        }
        let lead =
            host.agent(id).leads().next().and_then(|lead| host.world.kind_name(lead.named_kind?));
        assert_eq!((host.agent(id).suspicion(), lead), (Some(suspicion), top));
    }
}

#[test]
fn a_body_is_noticed_once_by_each_agent_and_again_if_it_falls_again() {
    let text = watcher(
        &[("sees = { kind = 'body' }", "body"), ("sees = 'anyone'", "threat")],
        "memory = {}\nkinds.body.once = true",
    );
    let mut host = Host::new(&room(6, 2), Moves::Freely);
    let (first, mate) = (host.spawn(&text, 0, 0), host.spawn("[states.only]", 4, 0));
    host.spawn(&text, 0, 1);
    host.world.start_recording();
    for _ in 0..2 {
        host.world.set_agent_kind(mate, "guard").unwrap();
        host.run(0.5);
        host.world.set_agent_enabled(mate, false).unwrap();
        host.world.set_agent_kind(mate, "body").unwrap();
        host.run(0.5);
        assert_eq!(host.said(), ["body", "body"]);
    }
    let lead = host.agent(first).leads().next().unwrap();
    assert_eq!(
        (lead.kind, lead.agent, lead.cell),
        (StimulusKind::Evidence, Some(mate), Cell::new(4, 0))
    );

    let target = host.world.add_target(center(5, 1)).unwrap();
    host.world.set_target_kind(target, "body").unwrap();
    host.run(0.5);
    assert_eq!(host.said(), ["body", "body"]);
    let glance = &host.why(first).glances[0];
    assert!(
        glance.verdict == Verdict::Ignored && glance.text.contains("noticed that before"),
        "{glance:?}"
    );
}

#[test]
fn agents_of_other_teams_are_seen_and_heard_as_their_relation_says() {
    let rules = [
        ("sees = 'anyone'", "threat"),
        ("sees = { team = 'neutral' }", "neutral"),
        ("sees = { team = 'friendly' }", "friend"),
        ("hears = true", "heard"),
    ];
    let mut host = Host::new(&room(5, 1), Moves::Freely);
    host.spawn(&watcher(&rules, ""), 0, 0);
    let other = host.add(AgentDef::new(&behavior("[states.only]"), center(4, 0)).with_team(1));
    for (relation, said) in [
        (None, "neutral heard"),
        (Some(Relation::Hostile), "threat heard"),
        (Some(Relation::Friendly), "friend"),
    ] {
        relation.into_iter().for_each(|relation| host.world.set_relation(1, 0, relation).unwrap());
        host.world.make_noise(Noise::new(center(4, 0)).with_team(1)).unwrap();
        host.tick();
        assert_eq!(host.said().join(" "), said);
    }
    host.world.set_relation(0, 1, Relation::Hostile).unwrap();
    host.world.set_agent_enabled(other, false).unwrap();
    host.tick();
    assert_eq!(host.said(), [""; 0]);
}

#[test]
fn a_stock_guard_chases_a_hostile_agent_that_he_can_see_and_no_other() {
    let mut host = Host::new("........../....#...../....#.....", Moves::Freely);
    let guard = host.guard(0, 2, (1.0, 0.0));
    let enemy = host.add(
        AgentDef::new(&behavior("[states.only]"), center(6, 2))
            .with_team(1)
            .with_name("Vera")
            .with_kind("raider"),
    );
    host.world.set_relation(0, 1, Relation::Hostile).unwrap();
    host.world.start_recording();
    host.run(1.0);
    assert_eq!((host.agent(guard).state(), host.agent(guard).target()), ("patrol", None));
    assert_eq!(
        host.why(guard).glances_at_agents,
        ["It did not see Vera (\"raider\") at (6, 2): the wall at (4, 2) was in the way."]
    );
    host.put(enemy, center(3, 2));
    (0..30).for_each(|_| host.tick_unchecked());
    assert_eq!(
        host.agent(guard).target().map(|target| target.subject),
        Some(Subject::Agent(enemy))
    );
    assert!(
        host.why(guard).summary.contains("it saw Vera (\"raider\")"),
        "{}",
        host.why(guard).summary
    );
}

#[test]
fn a_report_carries_its_kind_to_squad_mates() {
    let behavior = guard_with(
        "shared.roused = [{ if = { told = 'gunshot' }, do = [{ emit = 'told' }] }, '...']",
    );
    let mut host = Host::new(&room(40, 1), Moves::Freely);
    for x in [0, 39] {
        host.add(AgentDef::new(&behavior, center(x, 0)).with_squad(0).with_radio());
    }
    host.world.make_noise(Noise::new(center(5, 0)).with_kind("gunshot")).unwrap();
    host.run(1.0);
    assert!(
        host.events
            .iter()
            .any(|event| matches!(event, Event::Told { report, .. } if report.about.is("gunshot")))
    );
    assert_eq!(host.said(), ["huh", "told"]);
}

#[test]
fn too_many_kinds_are_refused() {
    let mut host = Host::new(".", Moves::Freely);
    let target = host.world.add_target(center(0, 0)).unwrap();
    (0..1000).for_each(|number| host.world.set_target_kind(target, &format!("k{number}")).unwrap());
    host.refuses("at most 1000 kinds", |world| world.set_target_kind(target, "more"));
    host.refuses("at most 1000 kinds", |world| {
        world.make_noise(Noise::new(center(0, 0)).with_kind("more"))
    });
    host.refuses("64 characters", |world| world.set_target_kind(target, &"k".repeat(65)));
    host.world.set_target_kind(target, "k7").unwrap();
    assert_eq!(host.world.kind_of(Subject::Target(target)), Some("k7"));
    let kinds = String::from_iter((0..1001).map(|number| format!("kinds.k{number} = {{}}\n")));
    assert!(refusal(&format!("{kinds}[states.only]")).contains("at most 1000 kinds"));
}

#[test]
fn slips_with_kinds_are_refused_or_warned_of() {
    for (test, cause) in [
        ("hears = 'true'", "without quotes"),
        ("sees = 'gunman'", "{ kind = \"gunman\" }"),
        ("sees = { knd = 'body' }", "did you mean `kind`"),
        ("hears = []", "needs a kind"),
        ("hears = { kind = 'a', team = 'hostile' }", "only `sees`"),
    ] {
        let error = refusal(&watcher(&[(test, "x")], ""));
        assert!(error.contains(cause), "{error}");
    }
    let warned = |one: &str, other: &str| {
        let (one, other) = (format!("hears = '{one}'"), format!("hears = '{other}'"));
        warnings(&watcher(&[(&other, "x"), (&one, "y"), (&one, "z")], ""))
    };
    assert_eq!(
        warned("gunshot", "gunsht"),
        ["the kind \"gunsht\" looks like a misspelling of \"gunshot\""]
    );
    for (one, other, count) in [
        ("gun_shot", "Gunshot", 1),
        ("body", "bdoy", 1),
        ("cat", "rat", 0),
        ("wave1", "wave2", 0),
        ("coin", "step", 0),
    ] {
        assert_eq!(warned(one, other).len(), count, "{one}, {other}");
    }
    let shadowed = "hearing = {}\nstates.a = {}\nstates.only.rules = [{ if = { hears = true }, enter = 'a' }, { if = { hears = 'x' }, enter = 'a' }]";
    assert!(warnings(shadowed)[0].contains("shadowed"));
}
