//! The stock soldier, civilian, dog and companion, and the actions for alerts that they use.

use watchkeep::{AgentDef, Behavior, Event, Stat, Subject, Vec2, Waypoint};

use super::{BOTH, Host, Moves, behavior, guard_with, room};
use crate::support::center;

#[test]
fn each_has_no_warning_and_can_be_extended() {
    let cast = [Behavior::soldier(), Behavior::civilian(), Behavior::dog(), Behavior::companion()];
    for (name, stock) in ["soldier", "civilian", "dog", "companion"].into_iter().zip(cast) {
        assert_eq!(stock.warnings(), [], "{name}");
        let extended = Behavior::from_toml(&format!("version = 1\nextends = '{name}'")).unwrap();
        assert!(extended.states().eq(stock.states()));
    }
}

#[test]
fn an_alert_changes_senses_and_routes_on_top_of_the_host_s_and_can_be_lifted() {
    let mut host = Host::new(&room(20, 9), Moves::Freely);
    let def = AgentDef::new(&Behavior::soldier(), center(0, 0))
        .with_route([Waypoint::new(center(0, 0)).with_facing(Vec2::new(1.0, 0.0))]);
    let id = host
        .add(def.with_place("alert_route", center(0, 8)).with_place("alert_route", center(3, 8)));
    host.world.set_agent_scale(id, Stat::Sight, 0.5).unwrap();
    let range = |host: &Host| {
        let agent = host.agent(id);
        let cells = agent.cells_in_sight(watchkeep::Cell::new(0, 0), watchkeep::Cell::new(19, 8));
        cells
            .iter()
            .map(|(cell, _)| super::distance(center(cell.x, cell.y), agent.position()))
            .fold(0.0, f32::max)
    };
    for (alert, destination, sight) in [(0.0, 0, 6.0), (1.0, 8, 7.5), (0.0, 0, 6.0)] {
        host.world.set_signal("alert", alert).unwrap();
        host.run(0.2);
        assert_eq!(host.agent(id).destination().unwrap().y, destination);
        host.world.set_agent_facing(id, Vec2::new(1.0, 0.0)).unwrap();
        assert!((sight - 0.4..=sight).contains(&range(&host)), "{}", range(&host));
    }
    assert_eq!(host.agent(id).scale(Stat::Sight), 0.5);
}

#[test]
fn a_soldier_s_task_to_wake_names_the_mate_and_only_one_of_a_squad_goes() {
    for moves in BOTH {
        let mut host = Host::new(&room(12, 3), moves);
        let soldier = |x, y| {
            AgentDef::new(&Behavior::soldier(), center(x, y))
                .with_facing(Vec2::new(1.0, 0.0))
                .with_squad(0)
        };
        let [_, near, down] =
            [soldier(0, 0), soldier(2, 2), soldier(9, 1)].map(|def| host.add(def));
        host.world.set_agent_enabled(down, false).unwrap();
        host.world.set_agent_kind(down, "body").unwrap();
        host.run(4.0);
        let started = host.events.iter().filter_map(|event| match event {
            Event::TaskStarted { agent, name, target, .. } => {
                Some((*agent, name.to_string(), *target))
            }
            _ => None,
        });
        assert_eq!(Vec::from_iter(started), [(near, "wake".into(), Some(Subject::Agent(down)))]);
        assert_eq!(host.world.signal("alert"), Some(1.0));
    }
}

#[test]
fn a_kind_that_needs_no_light_is_seen_in_the_dark() {
    for (needs_light, state) in [(true, "patrol"), (false, "notice")] {
        let mut host = Host::new(&room(9, 1), Moves::Freely);
        host.world.set_ambient_light(0.0).unwrap();
        let guard =
            guard_with(&format!("kinds.doused = {{ once = true, needs_light = {needs_light} }}"));
        let id = host.add(AgentDef::new(&guard, center(0, 0)).with_facing(Vec2::new(1.0, 0.0)));
        let lamp = host.world.add_target(center(6, 0)).unwrap();
        host.world.set_target_kind(lamp, "doused").unwrap();
        host.run(0.2);
        assert_eq!(host.agent(id).state(), state);
    }
}

#[test]
fn what_is_told_face_to_face_is_a_lead_and_passes_on_a_disguise() {
    let mut host = Host::new("....#..../.........", Moves::Freely);
    let teller = behavior(
        "sight = {}\nmemory = {}\n[states.only]
        rules = [{ if = { sees = 'anyone' }, do = [{ tell = { kind = 'guard' } }], enter = 'done' }]\n[states.done]",
    );
    host.add(AgentDef::new(&teller, center(4, 1)));
    let guard = guard_with("kinds.servant.barred_from = []");
    let [listener, other] = [(2, "guard"), (3, "cook")]
        .map(|(x, kind)| host.add(AgentDef::new(&guard, center(x, 1)).with_kind(kind)));
    let thief = host.world.add_target(center(8, 0)).unwrap();
    host.world.set_target_kind(thief, "servant").unwrap();
    host.world.start_recording();
    host.run(0.1);
    assert_eq!([listener, other].map(|id| host.agent(id).state()), ["notice", "patrol"]);
    assert!(host.agent(listener).has_recognized(Subject::Target(thief), "servant"));
    let why = host.why(listener).summary;
    assert!(why.contains("it was told of something (\"servant\") by agent 0 at (8, 0)"), "{why}");
}

#[test]
fn of_a_pack_two_bite_at_once_and_each_has_a_go() {
    let mut host = Host::new(&room(11, 11), Moves::Freely);
    for (x, y) in [(2, 5), (8, 5), (5, 2), (5, 8)] {
        host.add(
            AgentDef::new(&Behavior::dog(), center(x, y))
                .with_facing(center(5, 5) - center(x, y))
                .with_squad(0),
        );
    }
    host.world.add_target(center(5, 5)).unwrap();
    let mut biters = std::collections::BTreeSet::new();
    for _ in 0..300 {
        host.tick_unchecked();
        let biting =
            Vec::from_iter(host.world.agents().filter(|it| it.task().is_some()).map(|it| it.id()));
        assert!(biting.len() <= 2);
        biters.extend(biting);
    }
    assert_eq!(biters.len(), 4);
}

#[test]
fn a_companion_warns_once_hides_and_does_not_stay_behind() {
    let mut host = Host::new(
        "..................../..................../.......#............/....................",
        Moves::Freely,
    );
    let id = host.add(AgentDef::new(&Behavior::companion(), center(8, 0)));
    let [player, _] = [center(9, 1), center(1, 2)].map(|at| host.world.add_target(at).unwrap());
    host.world.set_target_team(player, Some(0)).unwrap();
    host.world.set_agent_leader(id, Some(Subject::Target(player))).unwrap();
    host.run(3.0);
    assert!(!host.world.line_of_sight(center(1, 2), host.agent(id).position()).unwrap());
    host.world.set_target_position(player, center(19, 0)).unwrap();
    host.run(6.0);
    assert!(
        super::distance(host.agent(id).position(), center(19, 0)) < 2.6 && host.said() == ["warn"]
    );
}

#[test]
fn a_soldier_wakes_each_of_two_mates_and_a_new_behaviour_ends_his_alert_route() {
    let mut host = Host::new(&room(12, 5), Moves::Freely);
    let def = AgentDef::new(&Behavior::soldier(), center(0, 2)).with_facing(Vec2::new(1.0, 0.0));
    let id = host.add(def.with_place("alert_route", center(11, 2)));
    for y in [0, 4] {
        let body = host.world.add_target(center(6, y)).unwrap();
        host.world.set_target_kind(body, "body").unwrap();
    }
    host.run(20.0);
    assert_eq!(host.said().iter().filter(|it| *it == "start wake").count(), 2);
    assert_eq!(host.agent(id).destination().unwrap().x, 11);
    host.world.set_agent_behavior(id, &Behavior::guard()).unwrap();
    host.run(0.2);
    assert_eq!(host.agent(id).destination().unwrap().x, 0);
}
