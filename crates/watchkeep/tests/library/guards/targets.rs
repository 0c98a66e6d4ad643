//! The chosen target.

use watchkeep::{Subject, TargetId};

use super::{Host, Moves, room};
use crate::support::center;

fn chosen(host: &Host) -> Option<TargetId> {
    host.world.agents().next()?.target()?.subject.target()
}

#[test]
fn it_switches_only_for_a_clearly_better_target() {
    let mut host = Host::new(&room(21, 1), Moves::Freely);
    host.spawn("sight = {}\ntarget = {}\nkinds.boss.importance = 5\n[states.only]", 10, 0);
    let [left, right] = [3, 18].map(|x| host.world.add_target(center(x, 0)).unwrap());
    for (x, wanted) in [(18, left), (16, left), (13, right), (18, right)] {
        host.world.set_target_position(right, center(x, 0)).unwrap();
        host.run(0.5);
        assert_eq!(chosen(&host), Some(wanted), "at {x}");
    }
    host.world.set_target_position(left, center(0, 0)).unwrap();
    host.world.set_target_kind(left, "boss").unwrap();
    host.run(0.5);
    assert_eq!(chosen(&host), Some(left));
}

#[test]
fn it_measures_along_paths_unless_it_is_told_to_use_straight_lines() {
    for (by, wanted) in [("path", 1), ("line", 0)] {
        let mut host = Host::new(
            ".=......../.=......../.=......../.=......../.=......../..........",
            Moves::Freely,
        );
        host.spawn(&format!("sight = {{}}\ntarget.by = '{by}'\n[states.only]"), 2, 0);
        let targets = [0, 8].map(|x| host.world.add_target(center(x, 0)).unwrap());
        host.tick();
        assert_eq!(chosen(&host), Some(targets[wanted]));
    }
}

#[test]
fn it_waits_a_moment_for_a_hidden_target_and_knows_only_where_that_was() {
    let mut host = Host::new(&room(12, 1), Moves::Freely);
    let id = host.spawn("sight = {}\n[target]\n[states.only]", 0, 0);
    let [near, far] = [3, 9].map(|x| host.world.add_target(center(x, 0)).unwrap());
    host.tick();
    host.world.set_target_exposure(near, 0.0).unwrap();
    host.world.set_target_position(near, center(5, 0)).unwrap();
    host.run(0.5);
    let target = host.agent(id).target().unwrap();
    assert_eq!(
        (target.subject, target.position, target.is_in_sight),
        (Subject::Target(near), center(3, 0), false)
    );
    assert!((target.unseen_seconds - 0.5).abs() < 0.01);
    host.run(0.6);
    assert_eq!(chosen(&host), Some(far));
}

#[test]
fn rules_test_the_distance_to_it_and_how_long_ago_it_was_seen() {
    let tests = [
        "has_target = true",
        "sees_target = true",
        "target_distance.below = 2.3",
        "target_path.above = 3",
        "target_unseen_for = 300",
        "has_target = 'thief'",
    ];
    let rules = tests
        .iter()
        .zip(0..)
        .map(|(test, number)| format!("{{ if = {{ {test} }}, do = [{{ emit = '{number}' }}] }},"));
    let mut host = Host::new(".=./...", Moves::Freely);
    host.spawn(
        &format!(
            "sight = {{}}\ntarget.forget_after = 1000\nstates.only.rules = [{}]",
            String::from_iter(rules)
        ),
        0,
        0,
    );
    let target = host.world.add_target(center(2, 0) + [0.2, 0.0].into()).unwrap();
    host.world.set_target_kind(target, "thief").unwrap();
    for (seconds, holding) in [(0.0, "01235"), (0.4, "02345"), (0.7, "")] {
        host.run(seconds);
        host.said();
        host.tick();
        assert_eq!(host.said().concat(), holding);
        host.world.set_target_exposure(target, 0.0).unwrap();
    }
}

#[test]
fn it_gives_up_a_target_that_others_keep_it_from() {
    let mut host =
        Host::new("..............=/=======.=======/=======.=======/=======.=======", Moves::Freely);
    host.spawn(
        "sight = {}\nbody.patience = 500\nstates.only.on_entry = [{ go_to = 'target' }]",
        7,
        0,
    );
    host.spawn("speed = 0\nbody = {}\n[states.only]", 7, 2);
    let [blocked, free] =
        [(7, 3), (0, 0)].map(|(x, y)| host.world.add_target(center(x, y)).unwrap());
    host.tick();
    assert_eq!(chosen(&host), Some(blocked));
    host.run_until(6.0, |host| host.world.agents().next().unwrap().cell().x == 0);
    assert_eq!(chosen(&host), Some(free));
}
