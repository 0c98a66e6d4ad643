//! Components and resources that direct a living agent.

use bevy_watchkeep::watchkeep::{Stat, Subject};

use crate::*;

pub const COURIER: &str = "version = 1\nstart = 'going'\nplaces = ['drop']\n\
    states.going.on_entry = [{ go_to = 'drop' }]";

#[test]
fn changing_an_agent_keeps_its_id_and_adding_it_again_restarts_it() {
    let mut game = Game::in_a_room();
    let guard = game.join(GUARD, 5.0, 5.0);
    let id = game.mind(guard).id();
    game.change(guard, |agent| {
        agent.set_route([(Vec2::new(5.0, 65.0), 100.0)]);
        agent.set_team(2);
        agent.set_squad(Some(7));
        agent.set_radio(true);
    });
    game.run_until(|game| game.is_at(guard, 5.0, 65.0));
    let mind = game.mind(guard);
    assert_eq!((mind.id(), mind.team(), mind.squad(), mind.has_radio()), (id, 2, Some(7), true));

    let agent = game.entity(guard).take::<Agent>().unwrap();
    game.entity(guard).insert(agent);
    game.run(1);
    assert!(game.mind(guard).id() != id && game.simulation().world().agents().count() == 1);
}

#[test]
fn a_new_behaviour_waits_for_its_place_and_then_follows_it() {
    let mut game = Game::in_a_room();
    let (dog, courier) = (game.dog(5.0, 5.0), game.agent(COURIER).behavior().clone());
    game.change(dog, |agent| agent.set_behavior(courier));
    game.run(2);
    assert!(matches!(game.get::<Refused>(dog).error, Error::MissingPlace { .. }));
    assert_eq!(game.state(dog), "dozing");
    game.change(dog, |agent| agent.set_place("drop", [Vec2::new(75.0, 5.0)]));
    game.run(10);
    let id = game.mind(dog).id();
    game.change(dog, |agent| agent.set_place("drop", [Vec2::new(5.0, 75.0)]));
    game.run_until(|game| game.is_at(dog, 5.0, 75.0));
    assert!(game.mind(dog).id() == id && !game.has::<Refused>(dog));
}

#[test]
fn another_behaviour_keeps_the_agents_id_and_leads() {
    let mut game = Game::in_a_room();
    let (dog, guard) = (game.dog(5.0, 5.0), game.agent(GUARD));
    game.app.world_mut().write_message(Noise::new(Vec2::new(5.0, 65.0)));
    game.run(2);
    let id = game.mind(dog).id();
    game.entity(dog).insert(guard);
    game.run(1);
    let mind = game.mind(dog);
    assert!(mind.id() == id && mind.suspicion().is_some() && mind.leads().len() == 1);
}

#[test]
fn a_sent_agent_arrives_once_waits_while_suspended_and_returns_when_released() {
    let mut game = Game::in_a_room();
    let (guard, point) = (game.join(GUARD, 5.0, 5.0), Vec2::new(62.5, 22.5));
    game.entity(guard).insert((SendTo::new(point), Suspended));
    game.run(20);
    assert!(game.is_at(guard, 5.0, 5.0) && !game.mind(guard).is_enabled());
    game.entity(guard).remove::<Suspended>();
    game.run(400);
    game.entity(guard).insert(SendTo::new(point));
    game.run(5);
    let arrivals = game.messages(|it| matches!(it, Event::Arrived { .. }));
    assert!(arrivals.iter().map(|it| (it.entity, it.position)).eq([(guard, Some(point))]));
    assert!(game.is_at(guard, point.x, point.y));
    game.entity(guard).remove::<SendTo>();
    game.run_until(|game| game.is_at(guard, 5.0, 5.0));
}

#[test]
fn scales_apply_until_they_are_removed() {
    let mut game = Game::in_a_room();
    let dog = game.dog(5.0, 5.0);
    let scales =
        |game: &Game| [Stat::Sight, Stat::Hearing, Stat::Speed].map(|it| game.mind(dog).scale(it));
    game.entity(dog).insert(Scales::default().with_sight(0.5).with_hearing(0.0).with_speed(2.0));
    game.app.world_mut().write_message(Noise::new(Vec2::new(5.0, 65.0)));
    game.run(2);
    assert_eq!((scales(&game), game.state(dog)), ([0.5, 0.0, 2.0], "dozing"));
    game.entity(dog).remove::<Scales>();
    game.run(1);
    assert_eq!(scales(&game), [1.0; 3]);
}

#[test]
fn rules_tell_the_kinds_of_noises_targets_and_agents_apart() {
    let watcher = "version = 1\nstart = 'calm'\nsight = { range = 20 }\nhearing = {}\n\
        states.calm.rules = [{ if = { hears = 'shot' }, enter = 'alert' }, { if = { sees = { kind = 'body' } }, enter = 'alert' }]\n\
        states.alert = {}";
    for case in 0..3 {
        let mut game = Game::in_a_room();
        let (watcher, dog) = (game.join(watcher, 5.0, 5.0), game.dog(25.0, 5.0));
        let (thief, noise) =
            (game.spawn(Target::default(), 5.0, 25.0), Noise::new(Vec2::splat(15.0)));
        game.app.world_mut().write_message(noise.clone().with_kind("step"));
        game.run(3);
        assert_eq!(game.state(watcher), "calm");
        match case {
            0 => _ = game.app.world_mut().write_message(noise.with_kind("shot")),
            1 => _ = game.entity(thief).insert(Kind::new("body")),
            _ => _ = game.entity(dog).insert((Kind::new("body"), Suspended)),
        }
        game.run(3);
        assert_eq!(game.state(watcher), "alert", "case {case}");
    }
}

#[test]
fn any_name_is_cut_to_fit() {
    let mut game = Game::in_a_room();
    let (dog, thief) =
        (game.dog(5.0, 5.0), game.spawn((Target::default(), Name::new("a\nb")), 75.0, 75.0));
    game.entity(dog).insert(Name::new("é".repeat(100)));
    game.run(1);
    assert_eq!(game.mind(dog).name(), Some(&*"é".repeat(64)));
    let thief = Subject::Target(game.simulation().target(thief).unwrap());
    assert_eq!(game.simulation().world().name_of(thief), Some("a b"));
    game.entity(dog).remove::<Name>();
    game.run(1);
    assert_eq!(game.mind(dog).name(), None);
}

#[test]
fn hostile_teams_target_each_other_even_on_a_new_map() {
    let mut game = Game::in_a_room();
    let (one, other) = (game.join(GUNNER, 5.0, 5.0), game.join(GUNNER, 45.0, 5.0));
    game.change(other, |agent| agent.set_team(1));
    game.run(3);
    assert!(!game.has::<ChosenTarget>(one));
    game.app.world_mut().resource_mut::<Relations>().set(1, 0, Relation::Hostile);
    for _ in 0..2 {
        game.run(3);
        assert_eq!(game.get::<ChosenTarget>(one).entity, Some(other));
        game.app.world_mut().resource_mut::<Map>().set_changed();
    }
}

#[test]
fn a_bad_setting_is_refused_with_its_cause_and_the_agent_carries_on() {
    const WALL: Vec2 = Vec2::new(35.0, 45.0);
    type Mistake = fn(&mut Game, Entity);
    let mistakes: [(Mistake, &str); 6] = [
        (|game, it| _ = game.entity(it).insert(Kind::new("x".repeat(65))), "64 characters"),
        (|game, it| _ = game.entity(it).insert(Scales::default().with_speed(f32::NAN)), "factor"),
        (|game, it| game.change(it, |agent| agent.set_place("moon", [Vec2::ONE])), "moon"),
        (|game, it| game.change(it, |agent| agent.set_route([(WALL, 0.0)])), "wall"),
        (|game, it| game.change(it, |agent| agent.set_key(255, true)), "key"),
        (|game, it| _ = game.entity(it).insert(SendTo::new(Vec2::splat(900.0))), "outside"),
    ];
    for (mistake, cause) in mistakes {
        let mut game = Game::in_a_room();
        let dog = game.dog(5.0, 5.0);
        let (id, agent) = (game.mind(dog).id(), game.get::<Agent>(dog).clone());
        mistake(&mut game, dog);
        game.app.world_mut().write_message(Noise::new(Vec2::new(5.0, 25.0)));
        game.run_until(|game| game.is_at(dog, 5.0, 25.0));
        let refusal = game.get::<Refused>(dog).to_string();
        assert!(refusal.contains(cause), "{refusal}");
        game.entity(dog).remove::<(Kind, Scales, SendTo)>().insert(agent);
        game.run(1);
        assert!(!game.has::<Refused>(dog) && game.mind(dog).id() == id);
    }
}
