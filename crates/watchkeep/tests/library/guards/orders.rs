//! The host directs living agents.

use watchkeep::{
    AgentDef, AgentId, Behavior, CauseKind, Cell, Event, FloorId, NameId, Stat, StimulusKind, Vec2,
    Waypoint, World, WorldDef, Wrap,
};

use super::{BOTH, Host, Moves, behavior, distance, guard_with, room};
use crate::support::center;

fn arrivals(host: &Host) -> usize {
    host.events.iter().filter(|event| matches!(event, Event::Arrived { .. })).count()
}

/// Two guards with radios, who hunt from a tip.
fn hunt() -> (Host, [AgentId; 2]) {
    let mut host = Host::new(&room(60, 40), Moves::Freely);
    let guards = [2, 4].map(|y| host.member(2, y, (1.0, 0.0)));
    host.give_radios();
    host.world.tip_off(0, center(40, 20)).unwrap();
    host.run(1.0);
    (host, guards)
}

#[test]
fn a_sent_agent_goes_to_the_exact_point_whatever_its_behaviour_and_arrives_once() {
    let texts = [
        "[states.only]",
        "speed = 0\n[body]\n[states.only]",
        "[states.only]\non_entry = ['wander', { think_every = 900 }]",
    ];
    for behavior in texts.map(behavior).into_iter().chain([Behavior::guard(), Behavior::sentry()]) {
        let mut host = Host::new("........./....#..../....#..../.........", Moves::Freely);
        let id = host.add(AgentDef::new(&behavior, center(1, 1)).with_place("alarm", center(0, 0)));
        let point = Vec2::new(6.125, 2.125);
        for _ in 0..300 {
            host.world.send_agent(id, point).unwrap();
            host.world.make_noise(center(8, 0)).unwrap();
            host.tick_unchecked();
        }
        assert!(distance(host.agent(id).position(), point) < 0.01, "{}", behavior.source());
        assert_eq!((arrivals(&host), host.agent(id).sent_to()), (1, Some(point)));
        assert!(host.trail(id).iter().all(|cell| !host.world.grid().unwrap().is_wall(*cell)));
    }
}

#[test]
fn a_sent_body_stops_clear_of_walls_and_patrols_again_when_it_is_released() {
    for moves in BOTH {
        let mut host = Host::new("......./......#/.......", moves);
        let route = [center(0, 0), center(0, 2)].map(Waypoint::new);
        let id = host.add(AgentDef::new(&Behavior::guard(), center(0, 0)).with_route(route));
        host.world.send_agent(id, Vec2::new(6.0, 1.3)).unwrap();
        host.run(5.0);
        assert_eq!((host.agent(id).cell(), arrivals(&host)), (Cell::new(5, 1), 1));
        host.world.release_agent(id).unwrap();
        host.run_until(6.0, |host| host.agent(id).cell() == Cell::new(0, 2));
    }
}

#[test]
fn without_a_grid_a_sent_crow_flies_to_the_point_and_then_flies_on() {
    let mut world = World::new(WorldDef::without_grid(Wrap::NONE)).unwrap();
    let (id, mut at) =
        (world.add_agent(AgentDef::new(&Behavior::crow(), Vec2::ZERO)).unwrap(), Vec2::ZERO);
    world.send_agent(id, Vec2::new(3.25, 4.0)).unwrap();
    for _ in 0..120 {
        world.step();
        at += world.agent(id).unwrap().intent().velocity / 60.0;
        world.set_agent_position(id, at).unwrap();
    }
    assert!(distance(at, Vec2::new(3.25, 4.0)) < 0.01);
    world.release_agent(id).unwrap();
    world.step();
    assert!(world.agent(id).unwrap().intent().velocity.x < -60.0);
}

#[test]
fn new_places_and_routes_take_effect_at_once() {
    let mut host = Host::new(&room(12, 6), Moves::Freely);
    let (walker, guard) = (host.send((0, 0), (11, 0)), host.guard(0, 5, (1.0, 0.0)));
    host.run(0.5);
    host.world.set_agent_place(walker, "goal", [center(11, 2), center(1, 2)]).unwrap();
    host.world.set_agent_route(guard, [center(5, 5), center(5, 4)].map(Waypoint::new)).unwrap();
    host.tick();
    assert_eq!(
        [walker, guard].map(|id| host.agent(id).destination()),
        [(1, 2), (5, 5)].map(|(x, y)| Some(Cell::new(x, y)))
    );
    host.world.set_agent_place_by_id(walker, NameId::of("goal"), []).unwrap();
    host.tick();
    assert_eq!(
        (host.agent(walker).destination(), host.agent(walker).places("goal").len()),
        (None, 0)
    );
}

#[test]
fn a_disabled_agent_does_nothing_and_keeps_its_memory_however_long_it_sleeps() {
    let mut host = Host::new(&room(12, 3), Moves::Freely);
    let (guard, other) = (host.guard(3, 1, (-1.0, 0.0)), host.send((0, 1), (0, 1)));
    host.world.make_noise(center(9, 1)).unwrap();
    host.run(1.0);
    let knows = |host: &Host| {
        let agent = host.agent(guard);
        (
            Vec::from_iter(agent.leads()),
            agent.suspicion(),
            agent.state().to_owned(),
            agent.position(),
        )
    };
    let before = knows(&host);
    assert_eq!(before.0.len(), 1);

    host.world.set_agent_enabled(guard, false).unwrap();
    assert_eq!(
        (host.agent(guard).intent().velocity, host.agent(guard).intent().next_cell),
        (Vec2::ZERO, None)
    );
    let thief = host.world.add_target(before.3 + Vec2::new(0.5, 0.0)).unwrap();
    host.world.send_agent(other, before.3).unwrap();
    host.events.clear();
    for _ in 0..1800 {
        host.world.make_noise(center(5, 0)).unwrap();
        host.tick_unchecked();
    }
    assert_eq!(knows(&host), before);
    assert!(host.events.iter().all(|event| event.agent() == other) && arrivals(&host) == 1);

    host.world.remove_target(thief).unwrap();
    host.remove(other);
    host.world.set_agent_enabled(guard, true).unwrap();
    host.run_until(4.0, |host| host.agent(guard).cell() == Cell::new(9, 1));
}

#[test]
fn no_order_loses_an_agent_its_place_in_a_hunt() {
    let orders: [fn(&mut World, AgentId); 8] = [
        |world, id| world.set_agent_behavior(id, &guard_with("sight.range = 9")).unwrap(),
        |world, id| world.set_agent_route(id, [Waypoint::new(center(1, 1))]).unwrap(),
        |world, id| world.set_agent_place(id, "alarm", [center(1, 1)]).unwrap(),
        |world, id| world.set_agent_enabled(id, false).unwrap(),
        |world, id| world.send_agent(id, center(1, 1)).unwrap(),
        |world, id| world.set_agent_scale(id, Stat::Speed, 0.5).unwrap(),
        |world, id| world.set_agent_team(id, 4).unwrap(),
        |world, id| world.clear_agent_memory(id).unwrap(),
    ];
    for order in orders {
        let (mut host, [guard, _]) = hunt();
        let clue = host.agent(guard).clue();
        order(&mut host.world, guard);
        (0..60).for_each(|_| host.tick_unchecked());
        host.world.set_agent_enabled(guard, true).unwrap();
        host.tick_unchecked();
        assert!(clue.is_some() && host.agent(guard).clue() == clue);
        assert_eq!(host.agent(guard).state(), "hunt");
    }
}

#[test]
fn a_disabled_member_is_told_nothing_and_another_runs_for_the_alarm() {
    let mut host = Host::new(&room(40, 9), Moves::Freely);
    let guards = [10, 20].map(|x| host.member(x, 4, (0.0, 1.0)));
    host.give_radios();
    guards.iter().for_each(|&id| host.world.set_agent_place(id, "alarm", [center(0, 0)]).unwrap());
    host.world.tip_off(0, center(35, 4)).unwrap();
    host.run(0.3);
    assert_eq!(guards.map(|id| host.agent(id).state() == "alarm"), [true, false]);
    host.world.set_agent_enabled(guards[0], false).unwrap();
    host.world.add_target(center(22, 4)).unwrap();
    (0..60).for_each(|_| host.tick_unchecked());
    assert_eq!(host.agent(guards[1]).state(), "alarm");
    assert!(!host.events.iter().any(|event| matches!(event, Event::Told { .. })));
}

#[test]
fn a_new_behaviour_keeps_what_has_the_same_name_and_runs_only_what_differs() {
    let file = |signals: &str, entry: &str, rest: &str| {
        behavior(&format!(
            "signals = {signals}\n{rest}\non_birth = [{{ set_signal = {{ ammo = 6 }} }}]\n[states.also]\n[states.only]\non_entry = [{{ emit = '{entry}' }}]"
        ))
    };
    let mut host = Host::new(&room(5, 5), Moves::Freely);
    let id = host.add(AgentDef::new(&file("['ammo', 'b']", "first", ""), center(0, 0)));
    host.tick();
    host.world.set_agent_signal(id, "ammo", 0.0).unwrap();
    assert_eq!(host.said(), ["first"]);

    host.world
        .set_agent_behavior(id, &file("{ a = 2, ammo = 9 }", "first", "speed = 1\nstates.aa = {}"))
        .unwrap();
    host.tick();
    assert_eq!(
        ["a", "ammo", "b"].map(|name| host.agent(id).signal(name)),
        [Some(2.0), Some(0.0), None]
    );
    assert_eq!((host.said(), host.agent(id).state()), (vec![], "only"));

    host.world.set_agent_behavior(id, &file("['ammo']", "second", "")).unwrap();
    host.run(0.2);
    assert_eq!(host.said(), ["second"]);

    host.world.set_agent_behavior(id, &Behavior::guard()).unwrap();
    host.tick();
    assert!(
        matches!(&host.events[..], [Event::StateChanged { from, to, .. }] if (&**from, &**to) == ("only", "patrol"))
    );
}

#[test]
fn a_guard_who_stood_as_a_statue_has_his_route_places_memory_and_squad_again() {
    let (statue, mut host) = (behavior("[states.only]"), Host::new(&room(12, 3), Moves::Freely));
    let def = AgentDef::new(&statue, center(0, 0)).with_route([Waypoint::new(center(11, 0))]);
    let id = host.add(def.with_place("alarm", center(3, 2)).with_squad(7).with_radio());
    host.world.set_agent_behavior(id, &Behavior::guard()).unwrap();
    host.world.add_lead(id, "coin", center(5, 2)).unwrap();
    host.run(0.1);
    let suspicion = host.agent(id).suspicion();

    host.world.set_agent_behavior(id, &statue).unwrap();
    host.tick();
    assert_eq!((host.agent(id).squad(), host.agent(id).intent().velocity), (None, Vec2::ZERO));
    host.world = World::load(&host.world.save(&[]).unwrap()).unwrap().0;
    host.world.set_agent_behavior(id, &Behavior::guard()).unwrap();
    let agent = host.agent(id);
    assert_eq!((agent.squad(), agent.has_radio(), agent.suspicion()), (Some(7), true, suspicion));
    assert!(
        agent.places("alarm").eq([(FloorId::GROUND, center(3, 2))])
            && agent.leads().all(|lead| lead.is("coin"))
    );
    host.run_until(20.0, |host| host.agent(id).cell() == Cell::new(11, 0));
    assert!(host.trail(id).contains(&Cell::new(5, 2)));
}

#[test]
fn a_lead_from_the_host_is_checked_until_it_is_forgotten() {
    let mut host = Host::new(&room(30, 3), Moves::Freely);
    let id = host.guard(0, 1, (0.0, 1.0));
    host.world.start_recording();
    host.world.add_lead(id, "camera", center(25, 1)).unwrap();
    assert!(
        host.agent(id)
            .leads()
            .map(|lead| (lead.kind, lead.cell))
            .eq([(StimulusKind::Lead, Cell::new(25, 1))])
    );
    host.run(2.0);
    assert_eq!(host.agent(id).state(), "investigate");
    let summary = host.why(id).summary;
    assert!(
        summary
            .ends_with("it was told by the host of something (\"camera\") at (25, 1) in tick 1."),
        "{summary}"
    );

    host.world.clear_agent_memory(id).unwrap();
    host.tick();
    assert_eq!((host.agent(id).state(), host.agent(id).suspicion_level()), ("search", None));
}

#[test]
fn a_forced_state_is_entered_as_by_a_rule_and_explained() {
    let mut host = Host::new(&room(3, 3), Moves::Freely);
    let id = host.spawn("states.only.on_entry = [{ think_every = 9000 }]\nstates.only.on_exit = [{ emit = 'out' }]\nstates.dance.on_entry = [{ emit = 'in' }]", 1, 1);
    host.world.start_recording();
    host.run(0.1);
    host.world.set_agent_state(id, "dance").unwrap();
    host.tick();
    assert_eq!((host.said(), host.agent(id).state()), (vec!["out".into(), "in".into()], "dance"));
    assert!(host.why(id).summary.ends_with("because the host put it in that state in tick 4."));
    host.world.send_agent(id, center(2, 2)).unwrap();
    host.tick();
    let why = host.why(id);
    assert!(
        why.summary.contains("going where the host sent it")
            && why.causes[0].kind == CauseKind::Order,
        "{why:?}"
    );
}

#[test]
fn scales_multiply_sight_hearing_and_speed() {
    let text = "speed = 2\nsight.range = 4\nhearing = { range = 4, through_walls = false }\n[states.only]\non_entry = [{ heading = 0 }]\n\
        rules = [{ if = { sees = 'anyone' }, do = [{ emit = 'saw' }] }, { if = { hears = true }, do = [{ emit = 'heard' }] }]";
    for (stat, factor, said, speed) in [
        (Stat::Sight, 1.0, "", 2.0),
        (Stat::Sight, 2.0, "saw", 2.0),
        (Stat::Hearing, 2.0, "heard", 2.0),
        (Stat::Speed, 1.5, "", 3.0),
    ] {
        let mut host = Host::new(&room(9, 1), Moves::Freely);
        let id = host.spawn(text, 0, 0);
        host.world.set_agent_scale(id, stat, factor).unwrap();
        host.world = World::load(&host.world.save(&[]).unwrap()).unwrap().0;
        host.world.add_target(center(7, 0)).unwrap();
        host.world.make_noise(center(7, 0)).unwrap();
        host.tick();
        assert_eq!(
            (host.said().concat(), host.agent(id).intent().velocity.x),
            (said.into(), speed)
        );
        assert_eq!(host.agent(id).scale(stat), factor);
    }
}

#[test]
fn a_bad_order_names_its_cause_and_changes_nothing() {
    let mut host = Host::new("...#", Moves::Freely);
    let (gone, wall) = (host.guard(0, 0, (1.0, 0.0)), center(3, 0));
    host.remove(gone);
    let id = host
        .add(AgentDef::new(&Behavior::sentry(), center(0, 0)).with_place("alarm", center(1, 0)));
    let (here, nan) = (center(1, 0), Vec2::new(f32::NAN, 0.0));
    host.refuses("removed", |world| world.set_agent_place(gone, "alarm", [here]));
    host.refuses("removed", |world| world.set_agent_route(gone, []));
    host.refuses("removed", |world| world.set_agent_behavior(gone, &Behavior::guard()));
    host.refuses("removed", |world| world.set_agent_enabled(gone, false));
    host.refuses("removed", |world| world.send_agent(gone, here));
    host.refuses("removed", |world| world.release_agent(gone));
    host.refuses("removed", |world| world.add_lead(gone, "new", here));
    host.refuses("removed", |world| world.set_agent_kind(gone, "new"));
    host.refuses("removed", |world| world.clear_agent_memory(gone));
    host.refuses("no place called \"mark\"", |world| world.set_agent_place(id, "mark", [here]));
    host.refuses("needs a place called \"alarm\"", |world| world.set_agent_place(id, "alarm", []));
    host.refuses("is a wall", |world| world.set_agent_place(id, "alarm", [here, wall]));
    host.refuses("at most 100000", |world| {
        world.set_agent_place(id, "alarm", std::iter::repeat(here))
    });
    host.refuses("is a wall", |world| world.set_agent_route(id, [here, wall].map(Waypoint::new)));
    host.refuses("is a wall", |world| world.send_agent(id, wall));
    host.refuses("NaN", |world| world.add_lead(id, "new", nan));
    host.refuses("no state called \"nap\"", |world| world.set_agent_state(id, "nap"));
    host.refuses("from 0 to 10", |world| world.set_agent_scale(id, Stat::Speed, -1.0));
    host.refuses("control characters", |world| world.set_agent_name(id, "\u{1b}[2J"));
    host.refuses("needs a place called \"bed\"", |world| {
        world.set_agent_behavior(id, &behavior("places = ['bed']\n[states.only]"))
    });
}
