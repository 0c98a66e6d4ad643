//! Long seeded runs: guards and squads do not cheat, rewinding changes nothing, and no host can break them.

use watchkeep::{Door, DoorState, Intent, Terrain};

use super::Host;
use super::mischief::{any_floor, cases, meddle, scene, stir};
use crate::support::center;

fn intents(host: &Host) -> Vec<Intent> {
    host.world.agents().map(|agent| agent.intent()).collect()
}

#[test]
fn where_an_unseen_target_is_makes_no_difference_to_any_guard() {
    let (mut compared, mut mattered, mut hunted) = (0, 0, 0);
    for (mut random, moves) in cases(4) {
        let (mut host, thief) = scene(&mut random, moves);
        let mut twin = host.clone();
        let is_seen = |host: &Host| {
            host.world.agents().any(|guard| {
                guard.last_seen(thief).is_some_and(|seen| seen.tick == host.world.tick())
            })
        };
        for _ in 0..400 {
            stir(&mut random.clone(), &mut twin, thief);
            stir(&mut random, &mut host, thief);
            twin.world.set_target_position(thief, any_floor(&mut random, &host)).unwrap();
            host.tick_unchecked();
            twin.tick_unchecked();
            let is_same =
                intents(&host) == intents(&twin) && host.world.events() == twin.world.events();
            if is_seen(&host) || is_seen(&twin) {
                mattered += u32::from(!is_same);
                twin = host.clone();
            } else {
                assert!(is_same, "in tick {}", host.world.tick());
                compared += 1;
                hunted += u32::from(host.world.agents().any(|guard| guard.state() == "hunt"));
            }
        }
    }
    assert!(compared > 500 && mattered > 5 && hunted > 100, "{compared}, {mattered}, {hunted}");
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
        for cell in crate::support::cells(host.world.grid().unwrap()) {
            host.world.set_terrain(cell, Terrain::FLOOR).unwrap();
            if host.world.door(cell).is_some() {
                host.world.add_door(cell, Door::new(DoorState::Shut)).unwrap();
            }
        }
        for (id, ..) in host.bodies.clone() {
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
