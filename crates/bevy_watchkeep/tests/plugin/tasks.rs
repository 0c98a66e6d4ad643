//! Tasks, and the chosen target.

use crate::*;

/// A gunner whose task has started, and its target.
pub fn standoff() -> (Game, Entity, Entity) {
    let mut game = Game::in_a_room();
    let (gunner, thief) = (game.join(GUNNER, 5.0, 5.0), game.spawn(Target::default(), 45.0, 15.0));
    game.run(3);
    (game, gunner, thief)
}

#[test]
fn a_task_names_its_target_and_runs_until_it_is_answered() {
    for (succeeded, state) in [(true, "won"), (false, "lost")] {
        let (mut game, gunner, thief) = standoff();
        let (task, aim) =
            (game.get::<RunningTask>(gunner).clone(), (Some(thief), Some(Vec2::new(45.0, 15.0))));
        assert_eq!((&*task.name, task.args.number("rounds")), ("shoot", Some(3.0)));
        assert_eq!((task.target, task.position), aim);
        let started = game.messages(|it| matches!(it, Event::TaskStarted { .. }));
        assert!(started.iter().map(|it| (it.target, it.position)).eq([aim]));
        game.order(task.finish(succeeded));
        game.run(2);
        assert!(game.state(gunner) == state && !game.has::<RunningTask>(gunner));
    }
}

#[test]
fn a_task_that_is_cut_short_is_cancelled_once() {
    let interruptions: [fn(&mut Game, Entity); 5] = [
        |game, agent| game.order(Order::SetAgentState { agent, state: "won".into() }),
        |game, agent| _ = game.entity(agent).insert(Suspended),
        |game, agent| _ = game.entity(agent).remove::<Agent>(),
        |game, agent| game.entity(agent).despawn(),
        |game, _| _ = game.app.world_mut().remove_resource::<Map>(),
    ];
    for interrupt in interruptions {
        let (mut game, gunner, _) = standoff();
        interrupt(&mut game, gunner);
        game.run(4);
        let cancelled = game.messages(|it| matches!(it, Event::TaskCancelled { .. }));
        assert!(cancelled.iter().map(|it| it.entity).eq([gunner]));
        assert!(!game.has::<RunningTask>(gunner));
    }
}

#[test]
fn a_task_that_replaces_another_counts_as_added() {
    let (mut game, agent, _) = standoff();
    let mut count =
        IntoSystem::into_system(|new: Query<(), Added<RunningTask>>| new.iter().count());
    count.initialize(game.app.world_mut());
    let mut added = |game: &mut Game| {
        game.run(2);
        count.run((), game.app.world_mut()).unwrap()
    };
    assert_eq!([added(&mut game), added(&mut game)], [1, 0]);
    game.order(Order::SetAgentState { agent, state: "firing".into() });
    assert_eq!(added(&mut game), 1);
}

#[test]
fn the_chosen_target_is_what_the_agent_believes() {
    let (mut game, agent, thief) = standoff();
    assert!(game.get::<ChosenTarget>(agent).is_in_sight);
    game.entity(thief).insert(Transform::from_xyz(65.0, 985.0, 0.0));
    game.run(3);
    let chosen = game.get::<ChosenTarget>(agent);
    assert_eq!(
        (chosen.entity, chosen.position, chosen.is_in_sight),
        (Some(thief), Vec2::new(45.0, 15.0), false)
    );
    game.order(Order::ClearAgentMemory { agent });
    game.run(1);
    assert!(!game.has::<ChosenTarget>(agent));
}
