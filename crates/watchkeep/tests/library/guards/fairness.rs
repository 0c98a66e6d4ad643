//! Long seeded runs: guards and squads do not cheat, rewinding changes nothing, and no host can break them.

use watchkeep::{
    Agent, AgentDef, Behavior, Cell, Door, DoorState, Event, Intent, Overlay, Random, Stat,
    Subject, TargetId, Terrain, Vec2,
};

use super::Host;
use super::mischief::{VETERAN, any_floor, cases, direct, locker, meddle, scene, stir};
use crate::support::center;

fn intents(host: &Host) -> Vec<Intent> {
    host.world.agents().map(|agent| agent.intent()).collect()
}

/// Whether somebody follows the target, or it may be solid and touch a body or a door.
fn is_felt(host: &Host, thief: TargetId) -> bool {
    let there = host.world.targets().find(|target| target.0 == thief).unwrap().1;
    let is_near = |point| super::distance(point, there) < 1.4;
    let mut doors = crate::support::cells(host.world.grid().unwrap())
        .into_iter()
        .filter(|&cell| host.world.door(cell).is_some());
    doors.any(|cell| is_near(center(cell.x, cell.y)))
        || host.world.agents().any(|guard| {
            guard.leader() == Some(Subject::Target(thief)) || is_near(guard.position())
        })
}

#[test]
fn where_an_unseen_target_is_makes_no_difference_to_any_guard() {
    let (mut compared, mut mattered, mut hunted, mut fought) = (0, 0, 0, 0);
    for (case, (mut random, moves)) in cases(8).enumerate() {
        let (mut host, thief) = scene(&mut random, moves);
        let is_directed = case % 4 >= 2;
        for (id, ..) in host.bodies.clone().into_iter().filter(|_| is_directed) {
            host.world.set_agent_behavior(id, &VETERAN).unwrap();
        }
        let mut twin = host.clone();
        let is_seen = |host: &Host| {
            host.world.agents().any(|guard| {
                guard.last_seen(thief).is_some_and(|seen| seen.tick == host.world.tick())
            })
        };
        for _ in 0..400 {
            stir(&mut random.clone(), &mut twin, thief);
            stir(&mut random, &mut host, thief);
            if is_directed {
                direct(&mut random.clone(), &mut twin, thief);
                direct(&mut random, &mut host, thief);
            }
            twin.world.set_target_position(thief, any_floor(&mut random, &host)).unwrap();
            let is_felt = is_felt(&host, thief) || is_felt(&twin, thief);
            host.tick_unchecked();
            twin.tick_unchecked();
            let is_same =
                intents(&host) == intents(&twin) && host.world.events() == twin.world.events();
            if is_felt || is_seen(&host) || is_seen(&twin) {
                mattered += u32::from(!is_same);
                twin = host.clone();
            } else {
                assert!(is_same, "in tick {}", host.world.tick());
                compared += 1;
                fought += u32::from(host.world.agents().any(|guard| guard.is_in_state("combat")));
                hunted += u32::from(host.world.agents().any(|guard| guard.state() == "hunt"));
            }
        }
    }
    assert!(compared > 500 && mattered > 5 && hunted > 100, "{compared}, {mattered}, {hunted}");
    assert!(fought > 50, "{fought}");
}

/// Plays two worlds of veterans, in which `differ` puts the thief in different places. They must
/// agree until somebody sees him. Returns for how many ticks they did while `counts` held for a guard.
fn compare_twins(
    differ: impl Fn(&mut Random, &mut Host, TargetId),
    counts: impl Fn(Agent<'_>) -> bool,
) -> u32 {
    let mut compared = 0;
    for (mut random, moves) in cases(6) {
        let (mut host, thief) = scene(&mut random, moves);
        host.bodies
            .clone()
            .into_iter()
            .for_each(|(id, ..)| host.world.set_agent_behavior(id, &VETERAN).unwrap());
        for round in 0..6 {
            // A decoy gives them something to fight, and then to hunt.
            let decoy = host.world.add_target(any_floor(&mut random, &host)).unwrap();
            host.world.tip_off(0, any_floor(&mut random, &host)).unwrap();
            let mut twins = [host.clone(), host.clone()];
            twins.iter_mut().for_each(|twin| differ(&mut random, twin, thief));
            for tick in 0..(8.0 / host.tick_seconds) as u32 {
                for twin in &mut twins {
                    if tick == round * 10 {
                        twin.world.remove_target(decoy).unwrap();
                    }
                    twin.tick_unchecked();
                }
                let is_noticed = |twin: &Host| {
                    twin.world.agents().any(|it| {
                        it.last_seen(thief).is_some_and(|it| it.tick == twin.world.tick())
                    }) || twin
                        .world
                        .events()
                        .iter()
                        .any(|it| matches!(it, Event::HidingPlaceOpened { found: Some(_), .. }))
                };
                if twins.iter().any(is_noticed) {
                    break;
                }
                let [one, other] = &twins;
                assert_eq!(
                    (intents(one), one.world.events()),
                    (intents(other), other.world.events())
                );
                compared += u32::from(one.world.agents().any(&counts));
            }
            [host, _] = twins;
            _ = host.world.remove_target(decoy);
        }
    }
    compared
}

#[test]
fn which_hiding_place_he_is_in_makes_no_difference_until_it_is_opened() {
    let hide = |random: &mut Random, host: &mut Host, thief| {
        host.world.set_target_radius(thief, 0.4).unwrap();
        host.world.set_target_hiding(thief, Some(locker(random.range(0..=2) as u64))).unwrap();
    };
    let compared = compare_twins(hide, |guard| guard.opening_hiding_place().is_some());
    assert!(compared > 100, "{compared}");
}

#[test]
fn where_a_disguised_target_stands_in_its_zone_makes_no_difference() {
    let mingle = |random: &mut Random, host: &mut Host, thief| {
        host.world.set_target_kind(thief, "servant").unwrap();
        host.world.set_target_position(thief, center(random.range(0..=6), 4)).unwrap();
    };
    let compared = compare_twins(mingle, |guard| {
        !guard.cells_in_sight(Cell::new(0, 4), Cell::new(6, 4)).is_empty()
    });
    assert!(compared > 500, "{compared}");
}

#[test]
fn positions_are_scored_from_where_a_target_was_last_seen() {
    for moves in super::BOTH {
        let mut host = Host::new("..........#./..........#./....#.....#./..........#.", moves);
        let soldier = host.add(
            AgentDef::new(&Behavior::soldier(), center(0, 0)).with_facing(Vec2::new(1.0, 0.0)),
        );
        let thief = host.world.add_target(center(8, 2)).unwrap();
        host.run_until(5.0, |host| host.agent(soldier).is_in_state("combat"));
        host.world.set_agent_signal(soldier, "ammo", 0.0).unwrap();
        let mut twins = [0, 3].map(|y| {
            let mut twin = host.clone();
            twin.world.set_target_position(thief, center(11, y)).unwrap();
            twin
        });
        let mut states = std::collections::BTreeSet::new();
        for _ in 0..(5.0 / host.tick_seconds) as u32 {
            twins.iter_mut().for_each(Host::tick);
            let scores = twins
                .each_ref()
                .map(|it| it.world.shapes(Overlay::Tactics, it.world.bounds(), Some(soldier)));
            assert!(intents(&twins[0]) == intents(&twins[1]) && scores[0] == scores[1]);
            states.extend(
                (!scores[0].is_empty()).then(|| twins[0].agent(soldier).state().to_owned()),
            );
        }
        assert!(states.contains("take_cover") && states.contains("approach"), "{states:?}");
    }
}

#[test]
fn under_a_hostile_host_each_task_ends_exactly_once() {
    let (mut started, mut cancelled) = (0, 0);
    for (mut random, moves) in cases(3) {
        let (mut host, thief) = scene(&mut random, moves);
        let (mut running, mut used) =
            (std::collections::BTreeMap::new(), std::collections::BTreeSet::new());
        for _ in 0..1500 {
            meddle(&mut random, &mut host, thief);
            let answered = running.clone();
            let before =
                Vec::from_iter(host.world.agents().filter_map(|agent| Some(agent.task()?.id)));
            host.tick_unchecked();
            for event in host.events.drain(..) {
                match event {
                    Event::TaskStarted { agent, task, .. } => {
                        let old = running.insert(agent, task);
                        assert!(
                            used.insert(task)
                                && old.is_none_or(|old| !before.contains(&old)
                                    && answered.values().any(|&it| it == old))
                        );
                        started += 1;
                    }
                    Event::TaskCancelled { agent, task, .. } => {
                        assert_eq!(running.remove(&agent), Some(task));
                        cancelled += 1;
                    }
                    _ => {}
                }
            }
            for agent in host.world.agents() {
                let task = agent.task().map(|task| task.id);
                assert!(task.is_none() || task.as_ref() == running.get(&agent.id()));
                // One that ran before the tick and runs no more was cancelled in it.
                assert!(
                    running
                        .get(&agent.id())
                        .is_none_or(|it| task.is_some() || !before.contains(it))
                );
            }
        }
    }
    assert!(started > 50 && cancelled > 20, "{started}, {cancelled}");
}

#[test]
fn going_back_at_any_tick_and_replaying_changes_nothing() {
    for (mut random, moves) in cases(1) {
        let (mut host, thief) = scene(&mut random, moves);
        let mut history = Vec::new();
        for tick in 0_usize..300 {
            let before = (host.clone(), random.clone());
            meddle(&mut random, &mut host, thief);
            host.tick_unchecked();
            host.events.clear();
            history.push((before, host.world.checksum(), host.world.events().to_vec()));

            let recent = &history[tick.saturating_sub(3)..];
            let (saved, chance) = &recent[0].0;
            host.world.clone_from(&saved.world);
            assert_eq!(host.world.events(), []);
            (host.bodies, host.held, random) = (saved.bodies.clone(), saved.held, chance.clone());
            for (_, checksum, events) in recent {
                meddle(&mut random, &mut host, thief);
                host.tick_unchecked();
                assert_eq!(
                    (host.world.checksum(), host.world.events()),
                    (*checksum, &events[..]),
                    "tick {tick}"
                );
            }
        }
    }
}

#[test]
fn after_a_hostile_host_has_done_its_worst_every_guard_patrols_again() {
    for (mut random, moves) in cases(2) {
        let (mut host, thief) = scene(&mut random, moves);
        for _ in 0..2500 {
            meddle(&mut random, &mut host, thief);
            host.tick_unchecked();
            assert!(
                intents(&host)
                    .iter()
                    .all(|intent| intent.velocity.x.is_finite() && intent.facing.x.is_finite())
            );
        }

        // The host relents: it clears the map, and brings back whoever it threw off it.
        host.held = None;
        host.world.remove_target(thief).unwrap();
        for (obstacle, ..) in Vec::from_iter(host.world.obstacles()) {
            host.world.remove_obstacle(obstacle).unwrap();
        }
        for cell in crate::support::cells(host.world.grid().unwrap()) {
            host.world.set_terrain(cell, Terrain::FLOOR).unwrap();
            if host.world.door(cell).is_some() {
                host.world.add_door(cell, Door::new(DoorState::Shut)).unwrap();
            }
        }
        for (id, ..) in host.bodies.clone() {
            host.world.set_agent_behavior(id, &Behavior::guard()).unwrap();
            host.world.set_agent_enabled(id, true).unwrap();
            host.world.release_agent(id).unwrap();
            host.world.set_agent_team(id, 0).unwrap();
            host.world.set_agent_scale(id, Stat::Speed, 1.0).unwrap();
            if !host.world.grid().unwrap().contains(host.agent(id).cell()) {
                host.put(id, center(0, 0));
            }
        }
        (0..(75.0 / host.tick_seconds) as u32).for_each(|_| host.tick_unchecked());
        let mut has_arrived = vec![false; host.bodies.len()];
        for _ in 0..(20.0 / host.tick_seconds) as u32 {
            host.tick();
            for (guard, has_arrived) in host.world.agents().zip(&mut has_arrived) {
                assert_eq!((guard.state(), guard.stuck()), ("patrol", None));
                *has_arrived |= guard.destination() == Some(guard.cell());
            }
        }
        assert!(has_arrived.iter().all(|&has| has));
    }
}
