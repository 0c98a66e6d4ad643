//! The `Order` message.

use crate::*;

#[test]
fn a_lead_is_followed_and_then_forgotten() {
    let mut game = Game::in_a_room();
    let agent = game.dog(5.0, 5.0);
    game.order(Order::AddLead { agent, kind: "scent".into(), point: Vec2::new(5.0, 65.0).into() });
    game.run(2);
    assert_eq!(game.mind(agent).destination(), Some(Cell::new(0, 1)));
    game.order(Order::ClearAgentMemory { agent });
    game.order(Order::SetAgentState { agent, state: "dozing".into() });
    game.run(2);
    assert_eq!((game.state(agent), game.mind(agent).leads().len()), ("dozing", 0));
}

#[test]
fn signals_reach_one_agent_a_squad_or_all_in_the_tick_that_they_join() {
    let mut game = Game::in_a_room();
    let guard = game.agent(&format!("{GUARD}\nsignals = ['own', 'squad', 'world']"));
    let agents = [1, 1, 2].map(|it| game.spawn(guard.clone().with_squad(it), 5.0, 5.0));
    game.order(Order::SetAgentSignal { agent: agents[0], name: "own".into(), value: 1.0 });
    game.order(Order::SetSquadSignal { squad: 1, name: "squad".into(), value: 2.0 });
    game.order(Order::SetSignal { name: "world".into(), value: 3.0 });
    game.run(2);
    let signals = |it| ["own", "squad", "world"].map(|name| game.mind(it).signal(name).unwrap());
    assert_eq!(agents.map(signals), [[1.0, 2.0, 3.0], [0.0, 2.0, 3.0], [0.0, 0.0, 3.0]]);
}

#[test]
fn a_tip_starts_a_hunt_and_its_age_counts() {
    let checksums = [0.0, 5.0].map(|age_seconds| {
        let mut game = Game::in_a_room();
        let guard = game.join(GUARD, 5.0, 5.0);
        game.change(guard, |agent| agent.set_squad(Some(1)));
        game.order(Order::TipOff { squad: 1, point: Vec2::new(75.0, 75.0).into(), age_seconds });
        game.run(3);
        assert_eq!(game.mind(guard).clue().unwrap().cell, Cell::new(7, 0));
        game.simulation().world().checksum()
    });
    assert_ne!(checksums[0], checksums[1]);
}

#[test]
fn a_bad_order_comes_back_with_its_cause() {
    let mut game = Game::in_a_room();
    let (agent, stranger) = (game.dog(5.0, 5.0), game.spawn((), 0.0, 0.0));
    for (order, cause) in [
        (Order::ClearAgentMemory { agent: stranger }, "no agent"),
        (Order::SetAgentState { agent, state: "flying".into() }, "flying"),
        (
            Order::AddLead { agent, kind: String::new(), point: Vec2::splat(900.0).into() },
            "outside",
        ),
        (Order::SetAgentSignal { agent, name: "luck".into(), value: 1.0 }, "luck"),
        (Order::TipOff { squad: 0, point: Vec2::ONE.into(), age_seconds: -1.0 }, "age"),
        (Order::FinishTask { task: Default::default(), succeeded: true }, "has ended"),
    ] {
        game.order(order.clone());
        game.run(1);
        let refused = game.heard().2.last().unwrap();
        assert!(refused.order == order && refused.error.to_string().contains(cause), "{refused:?}");
    }
    assert_eq!((game.state(agent), game.heard().2.len()), ("dozing", 6));
}
