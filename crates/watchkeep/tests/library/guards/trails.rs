//! Trails that fade.

use watchkeep::{AgentDef, Behavior, Cell, Link, StimulusKind, Vec2};

use super::{BOTH, Host, Moves, guard_with, room};
use crate::support::center;

/// Each mark lasts a fifth of a second longer than the one before.
fn lay(host: &mut Host, kind: &str, cells: impl IntoIterator<Item = (i32, i32)>, seconds: f32) {
    for ((x, y), step) in cells.into_iter().zip(0..) {
        host.world.leave_trail(kind, center(x, y), seconds + 0.2 * step as f32).unwrap();
    }
}

fn dog(host: &mut Host, x: i32, y: i32) -> watchkeep::AgentId {
    host.add(AgentDef::new(&Behavior::dog(), center(x, y)))
}

#[test]
fn a_dog_follows_a_scent_to_its_fresh_end_through_a_shut_door_and_only_once() {
    for moves in BOTH {
        let mut host = Host::new("............../#############D/..............", moves);
        let way = (0..14).map(|x| (x, 0)).chain([(13, 1)]).chain((2..14).rev().map(|x| (x, 2)));
        lay(&mut host, "scent", way, 60.0);
        let dog = dog(&mut host, 5, 0);
        host.world.start_recording();
        while host.world.tick() == 0 || host.agent(dog).state() == "track" {
            host.tick_unchecked();
        }
        assert_eq!(host.agent(dog).cell(), Cell::new(2, 2));
        assert!(host.trail(dog).iter().all(|cell| cell.y > 0 || cell.x > 5));
        assert!(
            host.why(dog).causes.iter().any(|it| it.text.contains("found a trail (\"scent\")"))
        );
        (0..(25.0 / host.tick_seconds) as u32).for_each(|_| host.tick_unchecked());
        assert_eq!((host.agent(dog).state(), host.agent(dog).cell()), ("patrol", Cell::new(5, 0)));
    }
}

#[test]
fn a_scent_leads_through_a_link_but_not_over_a_gap() {
    for has_link in [true, false] {
        let mut host = Host::new(&room(20, 1), Moves::Freely);
        has_link
            .then(|| host.world.add_link(Link::new(Cell::new(4, 0), Cell::new(15, 0))).unwrap());
        lay(&mut host, "scent", [2, 3, 4, 15, 16].map(|x| (x, 0)), 60.0);
        let dog = dog(&mut host, 0, 0);
        let has_crossed = |host: &Host| host.agent(dog).leads().any(|lead| lead.cell.x == 16);
        let found = (0..90).any(|_| {
            host.tick_unchecked();
            has_crossed(&host)
        });
        assert_eq!(found, has_link);
    }
}

#[test]
fn a_mark_fades_is_noticed_less_far_and_can_be_wiped() {
    for (waited, is_noticed) in [(0.0, true), (5.0, false)] {
        let mut host = Host::new(&room(9, 1), Moves::Freely);
        lay(&mut host, "scent", [(3, 0), (8, 0)], 10.0);
        host.run(waited);
        let strength = host.world.trail("scent").next().unwrap().1;
        assert!((strength - (1.0 - waited / 10.0)).abs() < 0.01);
        let dog = dog(&mut host, 0, 0);
        host.tick();
        assert_eq!(
            host.agent(dog).leads().next().map(|it| it.kind),
            is_noticed.then_some(StimulusKind::Trail)
        );
        host.world.leave_trail("scent", center(8, 0), 0.0).unwrap();
        assert_eq!(host.world.trail("scent").count(), 1);
        (0..300).for_each(|_| host.tick_unchecked());
        assert_eq!(host.world.trail("scent").count(), 0);
    }
}

#[test]
fn footprints_must_be_in_sight_and_are_no_noise() {
    let tracker = guard_with(
        "kinds.footprint.trail = { by = 'sight' }\nshared.roused = [{ if = { hears = true }, do = [{ emit = 'heard' }] }]",
    );
    for (facing, state) in [(1.0, "notice"), (-1.0, "patrol")] {
        let mut host = Host::new(&room(9, 1), Moves::Freely);
        lay(&mut host, "footprint", [(6, 0)], 10.0);
        lay(&mut host, "scent", [(3, 0)], 10.0);
        let id =
            host.add(AgentDef::new(&tracker, center(4, 0)).with_facing(Vec2::new(facing, 0.0)));
        host.run(0.2);
        assert!(host.agent(id).state() == state && !host.said().contains(&"heard".into()));
    }
}

#[test]
fn a_bad_mark_is_refused() {
    let mut host = Host::new(".#", Moves::Freely);
    host.refuses("lifetime", |world| world.leave_trail("scent", center(0, 0), -1.0));
    host.refuses("is a wall", |world| world.leave_trail("scent", center(1, 0), 1.0));
}
