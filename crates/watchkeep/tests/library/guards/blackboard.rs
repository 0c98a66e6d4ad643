//! Starting values, sums, shared signals and remembered places.

use watchkeep::{AgentDef, Cell, NameId, Recording, Replay, Vec2};

use super::{Host, Moves, behavior, refusal, room};
use crate::support::center;

#[test]
fn a_signal_has_a_starting_value_and_can_be_added_to() {
    let mut host = Host::new(".", Moves::Freely);
    let id = host.spawn("signals = { ammo = 6, big = 999999, armed = true }\nstates.only.rules = [{ do = [{ add_signal = { ammo = -1.5, big = 1 } }] }]", 0, 0);
    (0..3).for_each(|_| host.tick());
    assert_eq!(
        ["ammo", "big", "armed"].map(|name| host.agent(id).signal(name).unwrap()),
        [1.5, 1e6, 1.0]
    );
    let ammo = NameId::of("ammo");
    host.world.set_agent_signal_by_id(id, ammo, 4.0).unwrap();
    assert_eq!(host.agent(id).signal_by_id(ammo), Some(4.0));
    host.refuses("no signal", |world| world.set_agent_signal_by_id(id, NameId::of("amo"), 1.0));
    host.refuses("NaN", |world| world.set_signal("alert", f32::NAN));
}

#[test]
fn the_host_sets_a_signal_for_all_who_have_it_and_for_those_to_come() {
    let mut host = Host::new("...", Moves::Freely);
    let ids = ["signals = ['alert']", "world_signals = { alert = 5 }", ""]
        .map(|list| host.spawn(&format!("{list}\n[states.only]"), 0, 0));
    host.world.set_signal("alert", 2.0).unwrap();
    let late = host.spawn("signals = ['other', 'alert']\n[states.only]", 0, 0);
    assert_eq!(ids.map(|id| host.agent(id).signal("alert")), [Some(2.0), Some(2.0), None]);
    assert_eq!(
        (host.agent(late).signal("alert"), host.world.signal("alert")),
        (Some(2.0), Some(2.0))
    );
}

#[test]
fn what_agents_add_to_a_shared_signal_in_one_tick_all_counts() {
    let counter = behavior(
        "squad = {}\nsquad_signals = ['ours']\nworld_signals = { all = 10 }\nstates.only.on_entry = [{ add_signal = { ours = 1, all = 1 } }]",
    );
    let mut host = Host::new("....", Moves::Freely);
    let ids = [0, 1, 2, 3]
        .map(|x| host.add(AgentDef::new(&counter, center(x, 0)).with_squad((x == 3).into())));
    host.tick();
    let read = |host: &Host, name| ids.map(|id| host.agent(id).signal(name).unwrap());
    assert_eq!((read(&host, "ours"), read(&host, "all")), ([3.0, 3.0, 3.0, 1.0], [14.0; 4]));

    host.world.set_agent_squad(ids[0], Some(1)).unwrap();
    host.world.set_agent_signal(ids[1], "ours", 7.0).unwrap();
    assert_eq!(
        (read(&host, "ours"), host.world.squad_signal(0, "ours")),
        ([1.0, 7.0, 7.0, 1.0], Some(7.0))
    );
    host.world.set_squad_signal(1, "ours", 0.0).unwrap();
    assert_eq!(read(&host, "ours"), [0.0, 7.0, 7.0, 0.0]);
    assert!(refusal("squad_signals = ['a']\n[states.only]").contains("[squad]"));
}

#[test]
fn an_agent_goes_back_to_a_place_that_it_remembered() {
    let text = "optional_places = ['spot', 'medic']\nsight = {}\nstates.back.on_entry = [{ go_to = 'spot' }]\n[states.only]\n\
        on_entry = [{ remember = { spot = 'here', medic = { kind = 'medic' } } }, { go_to = 'medic' }]\n\
        rules = [{ if = { has_place.medic = true, distance_to.medic.below = 2 }, do = [{ remember.medic = 'nothing' }], enter = 'back' }]";
    let mut host = Host::new(&room(12, 1), Moves::Freely);
    let id = host.spawn(text, 1, 0);
    host.add(AgentDef::new(&behavior("[states.only]"), center(10, 0)).with_kind("medic"));
    host.run(6.0);
    assert_eq!(host.trail(id).iter().map(|cell| cell.x).max(), Some(8));
    assert_eq!((host.agent(id).cell(), host.agent(id).places("medic").len()), (Cell::new(1, 0), 0));
}

#[test]
fn a_place_called_target_still_means_that_place() {
    let mut host = Host::new("....", Moves::Freely);
    let def = AgentDef::new(
        &behavior("places = ['target']\nstates.only.on_entry = [{ go_to = 'target' }]"),
        center(0, 0),
    );
    let id = host.add(def.with_place("target", center(3, 0)));
    host.tick();
    assert_eq!(host.agent(id).destination(), Some(Cell::new(3, 0)));
}

#[test]
fn at_least_and_at_most_include_their_bounds() {
    let has_entered = [1.99, 2.0, 3.0, 3.01].map(|level| {
        let mut host = Host::new(".", Moves::Freely);
        let rule = "{ if = { signal = { level = { at_least = 2, at_most = 3 } } }, enter = 'within' }";
        let id = host.spawn(&format!("signals = {{ level = {level} }}\nstates.only.rules = [{rule}]\nstates.within = {{}}"), 0, 0);
        host.tick();
        host.agent(id).state() == "within"
    });
    assert_eq!(has_entered, [false, true, true, false]);
}

#[test]
fn an_own_signal_outlasts_a_reload_and_a_change_of_squad() {
    let mut host = Host::new(".", Moves::Freely);
    host.world.set_signal("health", 100.0).unwrap();
    host.world.set_signal("ammo", 6.0).unwrap();
    let id = host.spawn("squad = {}\nsignals = ['health']\n[states.only]", 0, 0);
    host.world.set_agent_signal(id, "health", 10.0).unwrap();
    let edited = behavior("squad = {}\nsignals = ['ammo', 'health']\n[states.only]");
    host.world.set_agent_behavior(id, &edited).unwrap();
    host.world.set_squad_signal(2, "ammo", 9.0).unwrap();
    let mut in_squad = |squad| {
        host.world.set_agent_squad(id, squad).unwrap();
        ["health", "ammo"].map(|name| host.agent(id).signal(name).unwrap())
    };
    assert_eq!(
        [Some(1), Some(2), None].map(&mut in_squad),
        [[10.0, 6.0], [10.0, 9.0], [10.0, 9.0]]
    );
}

#[test]
fn a_shared_signal_has_one_value_whichever_call_sets_it() {
    let counter = behavior(
        "squad = {}\nsquad_signals = ['ours']\nworld_signals = ['all']\nstates.only.on_entry = [{ add_signal = { ours = 1 } }]",
    );
    let mut host = Host::new(".", Moves::Freely);
    let id = host.add(AgentDef::new(&counter, center(0, 0)).with_squad(0));
    host.world.set_signal("ours", 5.0).unwrap();
    host.world.set_squad_signal(0, "all", 5.0).unwrap();
    host.tick();
    assert_eq!(
        (host.agent(id).signal("ours"), host.world.squad_signal(0, "ours")),
        (Some(6.0), Some(6.0))
    );
    assert_eq!((host.agent(id).signal("all"), host.world.signal("all")), (Some(0.0), Some(0.0)));
}

#[test]
fn a_recording_survives_places_that_change_nothing() {
    let mut host = Host::new("..", Moves::Freely);
    host.world.start_recording();
    let idler = behavior("optional_places = ['mark']\n[states.only]");
    let id = host
        .add(AgentDef::new(&idler, center(0, 0)).with_place("unused", Vec2::new(f32::NAN, 0.0)));
    host.world.set_agent_place(id, "mark", []).unwrap();
    host.tick();
    let bytes = host.world.recording().unwrap().save(&[]).unwrap();
    let replay = Replay::new(Recording::load(&bytes).unwrap().0).unwrap();
    assert_eq!((replay.diverged_at(), replay.end_checksum()), (None, host.world.checksum()));
}

#[test]
fn only_a_table_of_the_first_release_may_be_written_as_a_list() {
    let listed = behavior(
        "hearing = [8, false]\nsignals = ['a']\nstates.only.rules = [{ if = { signal = { a = [3, 2, 1] } }, do = ['stop'] }]",
    );
    assert_eq!(listed.signals().len(), 1);
    assert!(
        refusal("target = ['line', 25, 1000, 5000]\n[states.only]")
            .contains("a table with a key such as `by`")
    );
}

#[test]
fn an_agent_takes_a_squads_value_only_when_it_really_joins() {
    let mut host = Host::new(".", Moves::Freely);
    host.world.set_signal("health", 100.0).unwrap();
    let id = host.spawn("signals = ['health']\n[states.only]", 0, 0);
    host.world.set_agent_signal(id, "health", 7.0).unwrap();
    host.world.set_squad_signal(5, "health", 50.0).unwrap();
    host.world.set_agent_squad(id, Some(5)).unwrap();
    assert_eq!(host.agent(id).signal("health"), Some(7.0));
    let mut after_reload = |speed| {
        let text = format!("speed = {speed}\nsquad = {{}}\nsignals = ['health']\n[states.only]");
        host.world.set_agent_behavior(id, &behavior(&text)).unwrap();
        let health = host.agent(id).signal("health");
        host.world.set_agent_signal(id, "health", 7.0).unwrap();
        health
    };
    assert_eq!([1, 2].map(&mut after_reload), [Some(50.0), Some(7.0)]);
}

#[test]
fn a_reload_that_only_adds_a_place_does_not_enter_the_state_again() {
    let with = |places| {
        format!(
            "optional_places = [{places}]\nstates.only.on_entry = [{{ remember = {{ mark = 'desk' }} }}, {{ task = 'sit' }}]"
        )
    };
    let mut host = Host::new(".", Moves::Freely);
    let id = host.spawn(&with("'desk', 'mark'"), 0, 0);
    host.tick();
    host.world.set_agent_behavior(id, &behavior(&with("'bed', 'desk', 'mark'"))).unwrap();
    host.tick();
    assert_eq!(host.said(), ["start sit"]);
}
