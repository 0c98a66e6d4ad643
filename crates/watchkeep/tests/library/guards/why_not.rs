//! Why an agent did not enter a state, and what an edit would change.

use watchkeep::{AgentDef, AgentId, Behavior, Change, Error, Random, Replay, Vec2};

use super::mischief::{cases, meddle, scene};
use super::{Host, Moves, behavior, guard_with, room};
use crate::support::center;

fn recording_host() -> Host {
    let mut host = Host::new(&room(20, 9), Moves::Freely);
    host.world.start_recording();
    host
}

fn why_not(host: &Host, id: AgentId, state: &str) -> Vec<(usize, String)> {
    let mut replay = Replay::new(host.world.recording().unwrap()).unwrap();
    replay.seek(u64::MAX);
    replay.why_not(id, state).unwrap().into_iter().map(|it| (it.line, it.text)).collect()
}

fn change(host: &Host, old: &Behavior, new: &Behavior) -> Result<Option<Change>, Error> {
    let mut comparison = host.world.recording().unwrap().compare(old, new)?;
    while !comparison.run(7)? {}
    Ok(comparison.change().cloned())
}

#[test]
fn each_failed_condition_is_given_with_how_far_it_is_off() {
    let mut host = recording_host();
    let text = "signals = { ammo = 2 }\ntimers = ['rest']\nsight = {}\nstates.fight = {}
        [states.only]
        rules = [
            { if = { distance = { below = 3 }, signal = { ammo = { above = 4.5 } } }, enter = 'fight' },
            { if = { after = 2000, sees = 'anyone' }, enter = 'fight' },
            { if = { timer = 'rest', hears = true }, enter = 'fight' },
        ]
        [states.nap]
        rules = [{ if = { after = 10, sees = 'nobody' }, enter = 'fight' }]";
    let id = host.spawn(text, 1, 1);
    host.world.add_target(center(8, 1)).unwrap();
    host.run(0.5);
    let expected = [
        (
            9,
            "The rule on line 9 did not apply: `distance below 3` failed, as the distance was 7, 4 too much, and `ammo above 4.5` failed, as \"ammo\" was 2, 2.5 too little.",
        ),
        (
            10,
            "The rule on line 10 did not apply: `after 2000 ms` failed, as it had been in its state for 0.466 s, 1.534 s too little.",
        ),
        (
            11,
            "The rule on line 11 did not apply: `hears` failed, as it had heard nothing, and `timer rest` failed, as it was never set.",
        ),
        (
            14,
            "The rule on line 14 is tried only in \"nap\", and it was in \"only\". Also, `sees nobody` failed, as it saw someone.",
        ),
    ];
    assert_eq!(why_not(&host, id, "fight"), expected.map(|(line, text)| (line, text.into())));
    assert_eq!((why_not(&host, id, "only"), why_not(&host, id, "nap")), (vec![], vec![]));
    let replay = Replay::new(host.world.recording().unwrap()).unwrap();
    assert_eq!(replay.why_not(id, "fight"), Err(Error::StaleId));
}

#[test]
fn a_rule_is_measured_as_the_interpreter_found_it() {
    let mut host = recording_host();
    let text = "signals = { ammo = 1 }\nstates.shoot = {}\nstates.run = {}\nstates.rest = {}
        [states.only]
        rules = [
            { do = [{ set_signal = { ammo = 0 } }] },
            { if = { signal = { ammo = { above = 0 } } }, enter = 'shoot' },
            { do = [{ set_signal = { ammo = 5 } }], enter = 'run' },
            { enter = 'rest' },
        ]";
    let (id, slow) = (
        host.spawn(text, 1, 1),
        "on_birth = [{ think_every = 900 }]\nstates.b = {}\nstates.only.rules = [{ if = { after = 5000 }, enter = 'b' }]",
    );
    let slow = host.spawn(slow, 3, 3);
    host.tick();
    assert!(why_not(&host, id, "shoot")[0].1.ends_with("\"ammo\" was exactly 0."));
    assert!(
        why_not(&host, id, "rest")[0].1.ends_with("line 11 came first, and changed the state.")
    );
    host.run(0.2);
    assert!(
        why_not(&host, slow, "b")[0].1.ends_with("did not think in this tick, but last in tick 1.")
    );
}

#[test]
fn a_guard_who_does_not_notice_says_how_suspicious_he_is_and_why_he_sees_nobody() {
    let mut host = recording_host();
    let guard = host.guard(1, 1, (1.0, 0.0));
    host.world.add_target(center(15, 1)).unwrap();
    let friend = host.world.add_target(center(3, 1)).unwrap();
    host.world.set_target_team(friend, Some(0)).unwrap();
    host.tick();
    let text = &why_not(&host, guard, "notice")[0].1;
    assert!(text.contains("suspicion was 0, 25 short of 25") && text.contains("14"), "{text}");
}

/// No rule of an active state may be without a reason, whatever happens.
#[test]
fn every_state_that_was_not_entered_has_a_reason_in_every_tick() {
    for (mut random, moves) in cases(1) {
        let (mut host, thief) = scene(&mut random, moves);
        host.world.start_recording();
        for _ in 0..300 {
            meddle(&mut random, &mut host, thief);
            host.tick_unchecked();
        }
        let mut replay = Replay::new(host.world.recording().unwrap()).unwrap();
        for tick in (0..300).step_by(13) {
            replay.seek(tick);
            for agent in replay.world().agents() {
                let states = Vec::from_iter(agent.behavior().states());
                let state = states[random.range(0..=states.len() as i32 - 1) as usize];
                for rule in replay.why_not(agent.id(), state).unwrap() {
                    let is_nested = agent.behavior().parent_of(agent.state()).is_some();
                    assert!(is_nested || !rule.text.contains("held, but"), "{}", rule.text);
                }
            }
        }
    }
}

#[test]
fn the_first_decision_that_differs_comes_with_its_rule() {
    let (mut host, stock) = (recording_host(), Behavior::guard());
    host.run(0.1);
    let guard = host.guard(1, 1, (1.0, 0.0));
    let thief = host.world.add_target(center(11, 1)).unwrap();
    host.run(2.0);
    host.world.set_target_position(thief, center(7, 1)).unwrap();
    host.run(4.0);

    let keen = change(&host, &stock, &guard_with("sight = { range = 11, keep_range = 11 }"))
        .unwrap()
        .unwrap();
    assert!(keen.tick < 63 && keen.agent == guard && keen.line == Some(2), "{keen:?}");
    assert!(keen.text.starts_with(
        "Agent 0 would be in \"notice\", and not in \"patrol\". With the edit, the rule on line"
    ));
    let dim = change(&host, &stock, &guard_with("sight.range = 4")).unwrap().unwrap();
    assert!(dim.tick > 63 && dim.text.contains("would not enter \"notice\""), "{dim:?}");
    assert!(dim.text.contains("As recorded, the rule") && dim.text.contains("25 short of 25"));
    let quiet = guard_with("states.notice.on_entry = ['stop', { look = 'lead' }, { emit = 'hm' }]");
    let quiet = change(&host, &stock, &quiet).unwrap().unwrap();
    assert!(
        quiet.tick == dim.tick && quiet.text.contains("emit \"hm\", where it used to emit \"huh\"")
    );
    let slow = change(
        &host,
        &stock,
        &guard_with("states.investigate.speed = 1\nstates.alarm.speed = 1\nstates.chase.speed = 1"),
    );
    assert!(slow.unwrap().unwrap().text.contains("would move at"));

    // Nothing in this recording is heard, and nobody is a dog.
    assert_eq!(change(&host, &stock, &guard_with("hearing.range = 1")), Ok(None));
    assert_eq!(change(&host, &Behavior::dog(), &guard_with("sight.range = 4")), Ok(None));
}

#[test]
fn an_edit_that_changes_no_value_changes_no_decision() {
    let mut random = Random::new(5, 0);
    let (mut host, thief) = scene(&mut random, Moves::Freely);
    host.run(1.0);
    host.world.start_recording();
    for _ in 0..400 {
        meddle(&mut random, &mut host, thief);
        host.tick_unchecked();
    }
    for old in host.world.recording().unwrap().behaviors() {
        let new = Behavior::from_toml(&format!("# A comment.\n{}", old.source())).unwrap();
        assert_eq!(change(&host, old, &new), Ok(None));
    }
}

#[test]
fn a_call_that_the_edited_behavior_refuses_is_an_error() {
    let (mut host, medic) = (recording_host(), behavior("signals = ['health']\nstates.only = {}"));
    for (x, it) in
        [Behavior::dog(), Behavior::guard(), Behavior::soldier(), medic.clone()].iter().enumerate()
    {
        host.add(AgentDef::new(it, Vec2::new(x as f32 * 2.0 + 0.5, 0.5)));
    }
    host.world.set_agent_signal(host.bodies[3].0, "health", 3.0).unwrap();
    let error = change(&host, &medic, &behavior("states.only = {}")).unwrap_err();
    assert!(error.to_string().contains("no signal called \"health\""));
}
