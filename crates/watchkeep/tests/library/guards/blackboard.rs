//! Starting values, sums, shared signals and remembered places.

use watchkeep::{AgentDef, Cell, NameId};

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
