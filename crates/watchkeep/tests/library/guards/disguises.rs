//! Disguises and zones.

use watchkeep::{AgentDef, AgentId, Subject, TargetId, Vec2};

use super::{Host, Moves, guard_with, refusal, room};
use crate::support::center;

const KINDS: &str = "kinds.servant = { allowed_in = ['hall'], barred_from = ['dais'] }\nkinds.cook = { barred_from = ['dais'] }";

/// The hall is the first six columns, and the dais is one cell in it.
fn palace() -> (Host, TargetId) {
    let mut host = Host::new(&room(30, 3), Moves::Freely);
    host.world.add_zone("hall", Vec2::new(6.0, 3.0), Vec2::ZERO).unwrap();
    host.world.add_zone("dais", Vec2::new(4.0, 0.0), Vec2::new(5.0, 1.0)).unwrap();
    let thief = host.world.add_target(center(4, 1)).unwrap();
    host.world.set_target_kind(thief, "servant").unwrap();
    host.world.start_recording();
    (host, thief)
}

/// He looks east, and stays where he is.
fn watcher(host: &mut Host, kinds: &str, x: i32) -> AgentId {
    let id =
        host.add(AgentDef::new(&guard_with(kinds), center(x, 1)).with_facing(Vec2::new(1.0, 0.0)));
    host.world.set_agent_scale(id, watchkeep::Stat::Speed, 0.0).unwrap();
    id
}

fn sees(host: &mut Host, guard: AgentId, thief: TargetId, (x, y): (i32, i32)) -> bool {
    host.world.set_target_position(thief, center(x, y)).unwrap();
    host.world.set_agent_facing(guard, center(x, y) - host.agent(guard).position()).unwrap();
    host.tick();
    host.agent(guard).last_seen(thief).is_some_and(|seen| seen.tick == host.world.tick())
}

#[test]
fn whether_he_looks_wrong_depends_on_his_kind_the_zone_and_who_looks() {
    let officer = "kinds.servant = { allowed_in = ['hall'], fails_within = 2.5 }";
    let cases = [
        (KINDS, "servant", [false, false, true, true]),
        (KINDS, "cook", [false, false, true, false]),
        (KINDS, "", [true; 4]),
        (officer, "servant", [true, false, false, true]),
        ("", "servant", [true; 4]),
    ];
    for (kinds, kind, expected) in cases {
        let (mut host, thief) = palace();
        let guard = watcher(&mut host, kinds, 0);
        host.world.set_target_kind(thief, kind).unwrap();
        assert_eq!(
            [(2, 1), (5, 1), (4, 0), (6, 1)].map(|at| sees(&mut host, guard, thief, at)),
            expected,
            "{kinds} {kind}"
        );
    }
}

#[test]
fn a_glimpse_is_forgiven_but_one_who_is_sure_is_never_fooled_by_those_clothes_again() {
    let (mut host, thief) = palace();
    let guard = watcher(&mut host, KINDS, 0);
    assert!(sees(&mut host, guard, thief, (6, 1)) && !sees(&mut host, guard, thief, (5, 1)));
    assert!(host.why(guard).glances[0].text.contains("that disguise passes there"));
    while host.agent(guard).suspicion_level() != Some("sure") {
        assert!(sees(&mut host, guard, thief, (6, 1)));
    }
    assert!(sees(&mut host, guard, thief, (5, 1)));
    // He changes in full view, and later again out of sight.
    host.world.set_target_kind(thief, "cook").unwrap();
    assert!(sees(&mut host, guard, thief, (5, 1)) && !sees(&mut host, guard, thief, (29, 1)));
    host.run(60.0);
    assert!(host.agent(guard).suspicion() == Some(0.0) && sees(&mut host, guard, thief, (5, 1)));
    host.world.clear_agent_memory(guard).unwrap();
    assert!(!sees(&mut host, guard, thief, (5, 1)));
}

#[test]
fn a_new_disguise_that_is_put_on_out_of_sight_works() {
    let (mut host, thief) = palace();
    let guard = watcher(&mut host, KINDS, 0);
    (0..120).for_each(|_| assert!(sees(&mut host, guard, thief, (6, 1))));
    assert!(!sees(&mut host, guard, thief, (29, 1)));
    host.world.set_target_kind(thief, "cook").unwrap();
    assert!(!sees(&mut host, guard, thief, (5, 1)));
}

#[test]
fn only_those_whom_the_report_reaches_learn_it() {
    let (mut host, thief) = palace();
    let [witness, near, far, stranger] = [0, 10, 29, 11].map(|x| watcher(&mut host, KINDS, x));
    [witness, near, far]
        .into_iter()
        .for_each(|id| host.world.set_agent_squad(id, Some(0)).unwrap());
    (0..120).for_each(|_| assert!(sees(&mut host, witness, thief, (4, 0))));
    let knows = |id| host.agent(id).has_recognized(Subject::Target(thief), "servant");
    assert_eq!([witness, near, far, stranger].map(knows), [true, true, false, false]);
}

#[test]
fn mistakes_are_named() {
    assert!(refusal("kinds.cook = { allowed_in = 'hall' }\n[states.only]").contains("a list"));
    assert!(
        refusal("kinds.cook = { allowed_in = [], once = true }\n[states.only]")
            .contains("leave out `once`")
    );
    let (mut host, _) = palace();
    host.refuses("but must be from", |world| {
        world.add_zone("new", Vec2::ZERO, Vec2::new(f32::NAN, 0.0))
    });
    let zone = host.world.add_zone("hall", Vec2::ZERO, Vec2::ZERO).unwrap();
    host.world.remove_zone(zone).unwrap();
    host.refuses("may have been removed", |world| world.remove_zone(zone));
    // It would otherwise cover the new floor too.
    host.world.add_zone("hall", Vec2::ZERO, Vec2::new(1000.0, 1000.0)).unwrap();
    host.refuses("outside the map", |world| world.add_floor(crate::support::grid("..")));
}
