//! Agents who wait for a host.

use watchkeep::Behavior;
use watchkeep_solver::{HostModel, Limit, Missing};

use crate::maps::Map;

/// He sees the corridor for about half a second of the player's run.
fn play(aiming: &str, model: HostModel) -> (bool, Option<Limit>, Vec<Missing>) {
    let gunman = format!(
        "version = 1\nstart = 'watch'\nsignals = {{ ready = 1 }}\nsight = {{ range = 6 }}
        states.watch.rules = [{{ if = {{ sees = 'anyone' }}, enter = 'aim' }}]\n[states.aim]\n{aiming}"
    );
    let map = Map::new("#####S##### ####...#### P.........G");
    let map = map.with_agent(&Behavior::from_toml(&gunman).unwrap(), [0.0, 1.0]);
    let findings = map.playtest(map.player()).with_host_model(model).run(&mut |_| true).unwrap();
    (!findings.wins.is_empty(), findings.limit, findings.missing)
}

#[test]
fn no_win_passes_a_task_that_is_not_modelled() {
    let aiming =
        "on_entry = [{ task = 'fire' }]\nrules = [{ if = { task = 'ended' }, enter = 'watch' }]";
    assert_eq!(
        play(aiming, HostModel::new()),
        (false, Some(Limit::UnknownOutcome), vec![Missing::Task("fire".into())])
    );
    assert_eq!(play(aiming, HostModel::new().with_task("fire", 0.1)), (true, None, vec![]));
    assert_eq!(
        play(aiming, HostModel::new().with_fatal_task("fire", 0.1)),
        (false, Some(Limit::OutOfMoves), vec![])
    );
    assert_eq!(play(aiming, HostModel::new().with_fatal_task("fire", 3.0)), (true, None, vec![]));
}

#[test]
fn a_fatal_task_that_is_cancelled_in_time_does_no_harm() {
    let aiming = |millis| {
        format!(
            "on_entry = [{{ task = 'fire' }}]\nrules = [{{ if = {{ after = {millis} }}, enter = 'watch' }}]"
        )
    };
    let model = || HostModel::new().with_fatal_task("fire", 0.3);
    assert!(play(&aiming(250), model()).0 && !play(&aiming(350), model()).0);
}

#[test]
fn no_win_passes_a_signal_that_is_not_modelled() {
    let aiming = "on_entry = [{ emit = 'fire' }, { set_signal = { ready = 0 } }]
        rules = [{ if = { signal = { ready = { above = 0 } } }, enter = 'watch' }]";
    assert_eq!(
        play(aiming, HostModel::new()),
        (false, Some(Limit::UnknownOutcome), vec![Missing::Signal("ready".into())])
    );
    assert_eq!(play(aiming, HostModel::new().with_own_signal("ready")), (true, None, vec![]));
    assert!(!play(aiming, HostModel::new().with_own_signal("ready").with_fatal_event("fire")).0);
}

#[test]
fn only_signals_that_the_behaviour_cannot_supply_are_awaited() {
    let awaited = |start: i32, a: &str, b: &str| {
        let text = format!(
            "version = 1\nstart = 'a'\nsignals = {{ n = {start} }}\n[states.a]\n{a}\n[states.b]\n{b}"
        );
        let behavior = Behavior::from_toml(&text).unwrap();
        ["a", "b"].map(|state| behavior.awaited_signals(state).any(|(name, _)| name == "n"))
    };
    let to = |state: &str, test: &str| {
        format!("rules = [{{ if = {{ signal = {{ n = {{ {test} }} }} }}, enter = '{state}' }}]")
    };
    let on_entry = |action: &str, value: i32| {
        format!("on_entry = [{{ {action}_signal = {{ n = {value} }} }}]\n")
    };
    // A flag that only the host raises, and one that the behaviour raises.
    assert_eq!(awaited(0, &to("b", "above = 0"), ""), [true, false]);
    assert_eq!(awaited(0, &to("b", "above = 0"), &on_entry("set", 1)), [false, false]);
    // Ammunition that only the host refills, and some that the behaviour refills.
    let shooting = on_entry("add", -1) + &to("b", "below = 1");
    assert_eq!(awaited(6, &shooting, &to("a", "above = 0")), [false, true]);
    assert_eq!(
        awaited(6, &shooting, &(on_entry("set", 6) + &to("a", "above = 0"))),
        [false, false]
    );
    // A flag that one state raises, and that another waits for the host to lower.
    assert_eq!(awaited(0, &on_entry("set", 1), &to("a", "below = 1")), [false, true]);
    // A count of its own, a parent's rule, and a score.
    assert_eq!(awaited(0, &(on_entry("add", 1) + &to("b", "above = 3")), ""), [false, false]);
    assert_eq!(awaited(0, &to("b", "equals = 2"), "parent = 'a'"), [true, true]);
    let choice = "rules = [{ choose = [{ enter = 'b', score = [{ of = 'n', from = 0, to = 1 }] }, { enter = 'a' }] }]";
    assert_eq!(awaited(0, choice, ""), [true, false]);

    for behavior in Behavior::stock_names().filter_map(Behavior::stock) {
        assert!(behavior.states().all(|state| behavior.awaited_signals(state).next().is_none()));
    }
}
