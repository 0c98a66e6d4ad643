//! Hiding places.

use watchkeep::{Event, SpotDef, SpotId, TargetId};

use super::{BOTH, Host, Moves};
use crate::support::center;

const HALL: &str =
    "...................../...................../.........#.........../.....................";
const LOCKERS: [(i32, i32); 4] = [(2, 0), (6, 3), (12, 0), (19, 3)];

fn hall(moves: Moves) -> (Host, [SpotId; 4], TargetId) {
    let mut host = Host::new(HALL, moves);
    let locker = |(x, y)| {
        host.world.add_spot(SpotDef::new("locker", center(x, y)).hiding_place(1.0)).unwrap()
    };
    let lockers = LOCKERS.map(locker);
    let thief = host.world.add_target(center(6, 1)).unwrap();
    host.world.start_recording();
    (host, lockers, thief)
}

fn opened(host: &Host) -> Vec<(SpotId, Option<TargetId>)> {
    let opened = |event: &Event| match *event {
        Event::HidingPlaceOpened { spot, found, .. } => Some((spot, found)),
        _ => None,
    };
    host.events.iter().filter_map(opened).collect()
}

#[test]
fn a_guard_goes_straight_to_the_one_that_he_saw_entered_alone_or_in_a_squad() {
    for (moves, squad) in BOTH.into_iter().flat_map(|moves| [(moves, None), (moves, Some(0))]) {
        let (mut host, lockers, thief) = hall(moves);
        let guard = host.guard(0, 1, (1.0, 0.0));
        host.world.set_agent_squad(guard, squad).unwrap();
        host.run_until(5.0, |host| host.agent(guard).suspicion_level() == Some("sure"));
        host.world.set_target_hiding(thief, Some(lockers[1])).unwrap();
        host.run_until(4.0, |host| host.agent(guard).opening_hiding_place().is_some());
        assert!(!host.agent(guard).target().unwrap().is_in_sight);
        let why = host.why(guard).summary;
        assert!(
            why.contains("opening a hiding place")
                && why.contains("going into a hiding place at (6, 3)"),
            "{why}"
        );
        let seconds = host.run_until(2.0, |host| !opened(host).is_empty());
        assert!(
            seconds > 0.7 && opened(&host) == [(lockers[1], Some(thief))],
            "{:?}",
            opened(&host)
        );
        host.run(0.4);
        assert!(
            host.world.target_hiding_place(thief).is_none()
                && host.agent(guard).target().unwrap().is_in_sight
        );
    }
}

#[test]
fn hunters_open_each_in_turn_until_they_find_him_and_end_if_all_are_empty() {
    for (moves, inside) in
        BOTH.into_iter().flat_map(|moves| [(moves, Some(3)), (moves, Some(0)), (moves, None)])
    {
        let (mut host, lockers, thief) = hall(moves);
        match inside {
            Some(index) => host.world.set_target_hiding(thief, Some(lockers[index])).unwrap(),
            None => host.world.remove_target(thief).unwrap(),
        }
        host.tick();
        let guards = [host.member(9, 0, (0.0, 1.0)), host.member(10, 1, (0.0, 1.0))];
        host.give_radios();
        host.world.tip_off_with_age(0, center(10, 3), 3.0).unwrap();
        host.run(1.0);
        let is_over = |host: &Host| guards.iter().all(|&id| host.agent(id).search_map().is_none());
        host.run_until(31.0, |host| is_over(host) || opened(host).iter().any(|it| it.1.is_some()));
        match inside {
            Some(index) => assert!(opened(&host).contains(&(lockers[index], Some(thief)))),
            None => assert!(
                lockers.iter().all(|&it| opened(&host).contains(&(it, None))),
                "{:?}",
                opened(&host)
            ),
        }
    }
}

#[test]
fn a_hidden_target_is_neither_seen_nor_touched_until_it_comes_out() {
    let (mut host, lockers, thief) = hall(Moves::Freely);
    host.world.set_target_radius(thief, 0.4).unwrap();
    host.world.set_target_hiding(thief, Some(lockers[1])).unwrap();
    host.tick();
    let guard = host.guard(4, 3, (1.0, 0.0));
    host.world.send_agent(guard, center(6, 3)).unwrap();
    host.run(2.0);
    assert!(super::distance(host.agent(guard).position(), center(6, 3)) < 0.1);
    assert!(
        host.agent(guard).suspicion() == Some(0.0)
            && host.why(guard).glances[0].text.contains("in a hiding place")
    );
    host.world.remove_spot(lockers[1]).unwrap();
    host.tick();
    assert!(host.agent(guard).last_seen(thief).is_some());

    let bench = host.world.add_spot(SpotDef::new("bench", center(1, 1))).unwrap();
    host.refuses("no hiding place", |world| world.set_target_hiding(thief, Some(bench)));
    host.refuses("may have been removed", |world| world.set_target_hiding(thief, Some(lockers[1])));
}

#[test]
fn a_guard_gives_up_on_one_that_is_removed_before_he_gets_there() {
    let (mut host, lockers, thief) = hall(Moves::Freely);
    let guard = host.guard(0, 1, (1.0, 0.0));
    host.run_until(5.0, |host| host.agent(guard).state() == "investigate");
    host.world.set_target_hiding(thief, Some(lockers[1])).unwrap();
    host.tick();
    host.world.remove_target(thief).unwrap();
    host.world.remove_spot(lockers[1]).unwrap();
    host.run_until(18.0, |host| host.agent(guard).state() == "patrol");
    assert_eq!(opened(&host), []);
}

#[test]
fn he_opens_it_whatever_the_host_reports_and_however_he_pursues() {
    for action in ["{ go_to = 'lead' }", "{ go_to = 'target' }", "'chase'"] {
        let (mut host, lockers, thief) = hall(Moves::Freely);
        let text = format!(
            "body = {{}}\nsight = {{}}\nhearing = {{}}\nmemory.drop = ['reached']\n[states.only]\non_entry = [{action}]"
        );
        let guard = host.spawn(&text, 0, 1);
        host.world.set_target_hiding(thief, Some(lockers[1])).unwrap();
        host.world.set_target_position(thief, center(9, 2)).unwrap();
        host.tick();
        host.world.make_noise(center(6, 3)).unwrap();
        host.world.report_sighting(guard, thief, 1.0).unwrap();
        host.tick();
        assert!(!host.agent(guard).target().unwrap().is_in_sight);
        host.run_until(6.0, |host| opened(host) == [(lockers[1], Some(thief))]);
    }
}
