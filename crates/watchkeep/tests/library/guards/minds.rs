use watchkeep::{AgentDef, Behavior, Cell, Event, StimulusKind, Vec2, Waypoint};

use super::{BOTH, Host, Moves, behavior};
use crate::support::center;

/// States entered, levels reached and names emitted, in order.
fn story(host: &Host) -> String {
    let word = |event: &Event| match event {
        Event::StateChanged { to, .. } => Some(to.to_string()),
        Event::Emitted { name, .. } => Some(format!("'{name}'")),
        Event::SuspicionChanged { level, .. } => {
            Some(format!("<{}>", level.as_deref().unwrap_or("")))
        }
        _ => None,
    };
    host.events.iter().filter_map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_guard_checks_a_noise_gives_up_and_takes_his_post_again() {
    for moves in BOTH {
        let mut host = Host::new("........", moves);
        let id = host.guard(1, 0, (-1.0, 0.0));
        host.world.make_noise(center(7, 0)).unwrap();
        host.run(12.0);
        assert_eq!(story(&host), "<curious> notice 'huh' investigate search 'give_up' patrol <>");
        assert!(host.trail(id).contains(&Cell::new(7, 0)));
        assert_eq!(
            (host.agent(id).cell(), host.agent(id).intent().facing),
            (Cell::new(1, 0), Vec2::new(-1.0, 0.0))
        );
    }
}

#[test]
fn a_guard_who_is_sure_runs_for_the_nearest_alarm_by_the_way_he_must_walk() {
    for moves in BOTH {
        let mut host = Host::new("........./#######../.........", moves);
        let guard =
            AgentDef::new(&Behavior::guard(), center(0, 0)).with_facing(Vec2::new(1.0, 0.0));
        let id =
            host.add(guard.with_place("alarm", center(0, 2)).with_place("alarm", center(8, 1)));
        host.world.add_target(center(3, 0)).unwrap();
        host.run_until(5.0, |host| host.agent(id).state() == "chase");
        assert!(story(&host).ends_with("<sure> alarm 'shout' 'ring' chase"), "{}", story(&host));
        assert!(host.trail(id).contains(&Cell::new(8, 1)));
    }
}

#[test]
fn a_guard_with_no_alarm_gives_chase_and_calms_down_in_the_end() {
    let mut host = Host::new("........", Moves::Freely);
    let (id, thief) = (host.guard(0, 0, (1.0, 0.0)), host.world.add_target(center(3, 0)).unwrap());
    host.run_until(2.0, |host| host.agent(id).state() == "chase");
    host.world.remove_target(thief).unwrap();
    host.run(20.0);
    assert_eq!((host.agent(id).state(), host.agent(id).suspicion()), ("patrol", Some(0.0)));
}

#[test]
fn suspicion_builds_faster_up_close_and_noise_alone_never_makes_him_sure() {
    let after_a_glimpse = |x| {
        let mut host = Host::new(".........", Moves::ByCells);
        let id = host.guard(0, 0, (1.0, 0.0));
        host.world.add_target(center(x, 0)).unwrap();
        host.tick();
        (host.agent(id).suspicion().unwrap() * 100.0).round()
    };
    assert_eq!([2, 3, 8].map(after_a_glimpse), [28.0, 28.0, 7.0]);

    let mut host = Host::new(".....", Moves::ByCells);
    let id = host.guard(0, 0, (1.0, 0.0));
    for _ in 0..30 {
        host.world.make_noise(center(4, 0)).unwrap();
        host.tick();
    }
    assert_eq!(
        (host.agent(id).suspicion(), host.agent(id).suspicion_level()),
        (Some(0.6), Some("wary"))
    );
}

#[test]
fn a_level_is_left_lower_than_it_is_entered_and_only_after_the_grace() {
    let jumpy = behavior(
        "[hearing]\n[suspicion]\nnoise = 30\ndrain = 10\ngrace = 1000\nlevels = [{ name = 'up', enter = 50, leave = 20 }]\n[states.only]",
    );
    let mut host = Host::new("..", Moves::ByCells);
    let id = host.add(AgentDef::new(&jumpy, center(0, 0)));
    for expected in [None, Some("up")] {
        host.world.make_noise(center(1, 0)).unwrap();
        host.tick();
        assert_eq!(host.agent(id).suspicion_level(), expected);
    }
    let seconds = host.run_until(9.0, |host| host.agent(id).suspicion_level().is_none());
    assert_eq!((seconds.round(), story(&host)), (5.0, "<up> <>".into()));
}

#[test]
fn a_guard_believes_what_he_last_saw_until_he_forgets_it() {
    let witness = behavior("[sight]\n[memory]\nforget_after = 4000\n[states.only]");
    let mut host = Host::new("..../###./....", Moves::ByCells);
    let (id, thief) = (
        host.add(AgentDef::new(&witness, center(0, 0))),
        host.world.add_target(center(3, 0)).unwrap(),
    );
    host.run(2.0);
    host.world.set_target_position(thief, center(0, 2)).unwrap();
    host.run(2.0);
    let belief = host.agent(id).last_seen(thief).unwrap();
    assert_eq!(
        (host.world.tick(), belief.cell, host.world.tick() - belief.tick),
        (20, Cell::new(3, 0), 10)
    );
    host.run(2.0);
    assert_eq!((host.agent(id).last_seen(thief), host.agent(id).leads().len()), (None, 0));
}

#[test]
fn leads_are_bounded_and_ranked_by_importance_and_age() {
    let witness = behavior(
        "[sight]\n[hearing]\n[memory]\ncapacity = 3\nforget_after = 10000\nimportance = { sighting = 2 }\n[states.only]",
    );
    let mut host = Host::new("........", Moves::ByCells);
    let (id, thief) = (
        host.add(AgentDef::new(&witness, center(0, 0))),
        host.world.add_target(center(1, 0)).unwrap(),
    );
    let leads = |host: &Host| {
        host.agent(id)
            .leads()
            .map(|lead| (lead.kind == StimulusKind::Sighting, lead.cell.x))
            .collect::<Vec<_>>()
    };
    host.tick();
    host.world.set_target_position(thief, center(2, 0)).unwrap();
    host.tick();
    host.world.remove_target(thief).unwrap();
    for x in 4..7 {
        host.world.make_noise(center(x, 0)).unwrap();
        host.tick();
    }
    assert_eq!(leads(&host), [(true, 2), (false, 6), (false, 5)]);
    host.run(5.0);
    host.world.make_noise(center(7, 0)).unwrap();
    host.tick();
    assert_eq!(leads(&host), [(false, 7), (true, 2), (false, 6)]);
}

#[test]
fn a_patrol_pauses_looks_about_and_passes_over_a_stop_that_is_walled_off() {
    for moves in BOTH {
        let mut host = Host::new(".....#.", moves);
        let route = [
            Waypoint::new(center(4, 0)).with_pause(3.2),
            Waypoint::new(center(6, 0)),
            Waypoint::new(center(0, 0)),
        ];
        let id = host.add(AgentDef::new(&Behavior::guard(), center(0, 0)).with_route(route));
        host.run_until(2.0, |host| host.agent(id).cell() == Cell::new(4, 0));
        for (x, y) in [(1.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0)] {
            host.run(0.6);
            assert_eq!(
                (host.agent(id).cell().x, host.agent(id).intent().facing),
                (4, Vec2::new(x, y)),
                "{moves:?}"
            );
            host.run(0.2);
        }
        host.run(4.5);
        assert!(
            host.trail(id).iter().map(|cell| cell.x).eq([1, 2, 3, 4, 3, 2, 1, 0, 1, 2, 3, 4]),
            "{:?}",
            host.trail(id)
        );
    }
}

#[test]
fn the_new_tables_refuse_what_makes_no_sense() {
    for (text, cause) in [
        ("[sight]\nrange = 5\nkeep_range = 4", "must be at least that"),
        ("[sight]\nangle = 361", "from 0 to 360 degrees"),
        ("[sight]\nperipheral = { angle = 90 }", "needs an `angle`"),
        ("[hearing]\nthrough_walls = false", "needs a `range`"),
        ("[body]\nradius = 4.1", "from 0 to 4 cells"),
        (
            "[suspicion]\nlevels = [{ name = 'a', enter = 5, leave = 5 }]",
            "must be below its `enter`",
        ),
        (
            "[suspicion]\nlevels = [{ name = 'a', enter = 5 }, { name = 'b', enter = 5 }]",
            "above the one before",
        ),
        (
            "[states.b]\nrules = [{ if = { suspicion = { below = 'x' } }, enter = 'b' }]",
            "there is no level \"x\"",
        ),
        ("optional_places = ['route']", "every agent has a \"route\""),
    ] {
        let error = Behavior::from_toml(&format!("version = 1\nstart = 'a'\n{text}\n[states.a]"))
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
