//! Who in a squad learns what, and when.

use watchkeep::{
    AgentDef, AgentId, Behavior, Cell, DoorState, Error, Event, Role, Topic, Vec2, World, WorldDef,
    Wrap,
};

use super::{BOTH, Host, Moves};
use crate::support::center;

const EAST: (f32, f32) = (1.0, 0.0);
const WEST: (f32, f32) = (-1.0, 0.0);

impl Host {
    fn told(&self, id: AgentId) -> Vec<watchkeep::Report> {
        let to_him = |event: &Event| match *event {
            Event::Told { agent, report, .. } if agent == id => Some(report),
            _ => None,
        };
        self.events.iter().filter_map(to_him).collect()
    }

    fn states<const N: usize>(&self, ids: [AgentId; N]) -> [&str; N] {
        ids.map(|id| self.agent(id).state())
    }
}

#[test]
fn a_shout_goes_round_a_corner_but_not_through_a_wall() {
    for moves in BOTH {
        let mut host = Host::new(
            "............../#.############/..#.........../###.##########/..............",
            moves,
        );
        let witness = host.member(2, 0, EAST);
        let [round_the_corner, behind_the_wall] =
            [(0, 2), (3, 2)].map(|(x, y)| host.member(x, y, WEST));
        let stranger = host.guard(0, 0, WEST);
        host.world.add_target(center(5, 0)).unwrap();
        host.run_until(2.0, |host| host.agent(witness).state() == "chase");
        host.tick();

        let [report] = host.told(round_the_corner)[..] else { panic!("{:?}", host.events) };
        assert_eq!(
            (report.from, report.topic, report.about.cell, report.by_radio),
            (witness, Topic::Target, Cell::new(5, 0), false)
        );
        assert_eq!(host.agent(round_the_corner).clue(), Some(report.about));
        host.run(0.4);
        assert_eq!(host.states([round_the_corner, behind_the_wall]), ["hunt", "patrol"]);
        assert_eq!((host.told(behind_the_wall), host.told(stranger)), (vec![], vec![]));
    }
}

#[test]
fn a_shut_door_muffles_a_shout() {
    for (door, state) in [(DoorState::Open, "hunt"), (DoorState::Shut, "patrol")] {
        let mut host = Host::new("......D..........", Moves::ByCells);
        host.world.add_door(Cell::new(6, 0), watchkeep::Door::new(door)).unwrap();
        let (witness, mate) = (host.member(3, 0, WEST), host.member(16, 0, EAST));
        host.held = Some(witness);
        host.world.add_target(center(0, 0)).unwrap();
        host.run(2.0);
        assert_eq!(host.agent(mate).state(), state);
    }
}

#[test]
fn a_radio_reaches_anywhere_after_its_delay() {
    for moves in BOTH {
        let mut host = Host::new("......#..", moves);
        let (witness, mate) = (host.member(0, 0, EAST), host.member(8, 0, EAST));
        host.give_radios();
        host.world.add_target(center(5, 0)).unwrap();
        host.run_until(2.0, |host| host.agent(witness).state() == "chase");
        host.tick();
        assert_eq!((host.agent(witness).reports().count(), host.agent(mate).clue()), (1, None));

        let waited =
            host.tick_seconds + host.run_until(1.0, |host| host.agent(mate).clue().is_some());
        assert!((0.39..0.45).contains(&waited), "{waited}");
        assert!(host.told(mate)[0].by_radio);
    }
}

#[test]
fn a_guard_with_a_radio_passes_on_a_shout() {
    let mut host = Host::new("......#..", Moves::ByCells);
    let [_, beside, beyond] =
        [(1, EAST), (0, WEST), (8, EAST)].map(|(x, way)| host.member(x, 0, way));
    [beside, beyond].into_iter().for_each(|id| host.world.set_agent_radio(id, true).unwrap());
    host.world.add_target(center(4, 0)).unwrap();
    host.run_until(3.0, |host| host.agent(beyond).clue().is_some());
    assert_eq!(host.told(beyond)[0].from, beside);
}

#[test]
fn a_guard_out_of_touch_does_just_what_he_would_if_nothing_had_happened() {
    for (moves, is_hunting) in BOTH.into_iter().flat_map(|moves| [(moves, false), (moves, true)]) {
        let mut host = Host::new(&".".repeat(90), moves);
        let (witness, far) = (host.member(8, 0, WEST), host.member(89, 0, EAST));
        host.held = Some(witness);
        if is_hunting {
            host.world.tip_off(0, center(70, 0)).unwrap();
        }
        host.run(1.2);
        let mut twin = host.clone();
        host.world.set_agent_facing(witness, Vec2::new(-1.0, 0.0)).unwrap();
        host.world.add_target(center(7, 0)).unwrap();
        for _ in 0..(6.0 / host.tick_seconds) as u32 {
            host.tick_unchecked();
            twin.tick_unchecked();
            let mind = |host: &Host| {
                let map = host.agent(far).search_map().map(|map| map.cells().collect::<Vec<_>>());
                (host.agent(far).intent(), host.agent(far).clue(), map)
            };
            assert_eq!(mind(&host), mind(&twin));
        }
        assert_eq!(host.agent(witness).clue().unwrap().cell, Cell::new(7, 0));
        assert_eq!(host.agent(far).clue().is_some(), is_hunting);
    }
}

#[test]
fn hunters_who_lose_touch_keep_maps_of_their_own_until_they_are_in_touch_again() {
    let mut host = Host::new(&".".repeat(101), Moves::ByCells);
    let ids = [host.member(49, 0, WEST), host.member(51, 0, EAST)];
    let share_a_map = |host: &Host| {
        let [one, other] = ids.map(|id| host.agent(id).search_map().unwrap());
        std::ptr::eq(one, other)
    };
    host.world.tip_off(0, center(50, 0)).unwrap();
    host.run(0.6);
    assert!(share_a_map(&host));
    host.put(ids[0], center(30, 0));
    host.put(ids[1], center(70, 0));
    host.run(1.2);
    assert!(!share_a_map(&host));
    host.give_radios();
    host.run_until(2.0, share_a_map);
}

#[test]
fn a_hunter_tells_a_mate_whom_he_passes() {
    let mut host = Host::new(&".".repeat(70), Moves::ByCells);
    let (witness, far) = (host.member(0, 0, EAST), host.member(35, 0, EAST));
    let thief = host.world.add_target(center(3, 0)).unwrap();
    host.run_until(2.0, |host| host.agent(witness).state() == "chase");
    host.put(witness, center(0, 0));
    host.world.set_target_position(thief, center(10, 0)).unwrap();
    host.tick();
    host.world.remove_target(thief).unwrap();
    host.run(1.0);
    assert_eq!(host.agent(far).state(), "patrol");
    host.run_until(8.0, |host| host.agent(far).state() == "hunt");
}

fn three_hear_a_creak(moves: Moves, by_radio: bool) -> (Host, [AgentId; 3]) {
    let mut host = Host::new("........../........../..........", moves);
    let ids = [(2, 0), (4, 1), (3, 2)].map(|(x, y)| host.member(x, y, WEST));
    if by_radio {
        host.give_radios();
    }
    host.world.make_noise(center(9, 1)).unwrap();
    host.run(1.0);
    (host, ids)
}

#[test]
fn the_nearest_guard_checks_a_faint_noise_and_the_others_stay() {
    for (moves, by_radio) in BOTH.into_iter().flat_map(|moves| [(moves, false), (moves, true)]) {
        let (mut host, ids) = three_hear_a_creak(moves, by_radio);
        assert_eq!(host.states(ids), ["cover", "investigate", "cover"]);
        assert_eq!(
            ids.map(|id| host.agent(id).role()),
            [Role::StandBy, Role::Check, Role::StandBy].map(Some)
        );
        host.run(12.0);
        assert_eq!(ids.map(|id| host.trail(id).contains(&Cell::new(9, 1))), [false, true, false]);
        assert!(host.trail(ids[0]).is_empty() && host.trail(ids[2]).is_empty());
        assert_eq!(
            (host.states(ids), ids.map(|id| host.agent(id).role())),
            (["patrol"; 3], [None; 3])
        );
    }
}

#[test]
fn if_he_is_removed_the_next_nearest_goes() {
    let (mut host, [farthest, checker, next]) = three_hear_a_creak(Moves::ByCells, false);
    host.remove(checker);
    host.run(1.2);
    assert_eq!(host.states([farthest, next]), ["cover", "investigate"]);
}

#[test]
fn a_squad_needs_a_grid_and_has_a_limit() {
    let guard = AgentDef::new(&Behavior::guard(), center(0, 0));
    let mut open = World::new(WorldDef::without_grid(Wrap::NONE)).unwrap();
    assert_eq!(open.add_agent(guard.clone().with_squad(1)), Err(Error::NoGrid));

    let mut host = Host::new(".#", Moves::ByCells);
    (0..World::MAX_SQUAD).for_each(|_| _ = host.member(0, 0, EAST));
    let (alone, before) = (host.add(guard.clone()), host.world.checksum());
    let full = host.world.add_agent(guard.with_squad(0)).unwrap_err();
    assert_eq!(full.to_string(), "a squad has at most 64 members");
    assert_eq!(host.world.set_agent_squad(alone, Some(0)), Err(full));
    assert!(matches!(host.world.tip_off(0, center(1, 0)), Err(Error::InWall { .. })));
    assert_eq!(host.world.checksum(), before);

    host.world.tip_off(0, center(0, 0)).unwrap();
    host.remove(host.bodies[63].0);
    host.world.set_agent_squad(alone, Some(0)).unwrap();
    host.tick_unchecked();
    assert!(host.world.agents().all(|guard| guard.clue().is_some()));
}
