//! Rollback, as a networked game does it.

use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use watchkeep::{Random, TargetId, Vec2};

use super::mischief::{meddle, scene, scenes};
use super::{Host, Moves};

struct Game;

impl Config for Game {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = Host;
    type Address = ();
}

/// `ggrs` goes back seven ticks in every tick, and compares the checksums.
fn sync_test(
    (mut random, (mut host, thief)): (Random, (Host, TargetId)),
    restore: fn(&mut Host, &Host),
) -> Result<u64, GgrsError> {
    let builder = SessionBuilder::<Game>::new().with_num_players(1)?;
    let mut session = builder.with_check_distance(7).start_synctest_session()?;
    for _ in 0..150 {
        session.add_local_input(0, random.next_u64() as u8)?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(host.clone()), Some(host.world.checksum().into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    restore(&mut host, &cell.data().unwrap())
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    meddle(
                        &mut Random::new(inputs[0].0.into(), host.world.tick()),
                        &mut host,
                        thief,
                    );
                    host.tick_unchecked();
                    host.events.clear();
                }
            }
        }
    }
    Ok(host.world.tick())
}

fn restore(host: &mut Host, saved: &Host) {
    host.world.clone_from(&saved.world);
    (host.bodies, host.held) = (saved.bodies.clone(), saved.held);
}

#[test]
fn the_sync_test_of_ggrs_passes() {
    for case in scenes(1) {
        assert_eq!(sync_test(case, restore), Ok(150));
    }
}

#[test]
fn the_sync_test_catches_a_restore_that_is_not_exact() {
    let result = sync_test(scenes(1).next().unwrap(), |host, saved| {
        restore(host, saved);
        host.world.set_agent_facing(host.bodies[0].0, Vec2::new(3.0, 1.0)).unwrap();
    });
    assert!(matches!(result, Err(GgrsError::MismatchedChecksum { .. })), "{result:?}");
}

#[test]
fn keeping_a_moment_of_a_hunt_and_going_back_to_it_allocate_nothing() {
    let (mut host, _) = scene(&mut Random::new(3, 0), Moves::Freely);
    host.world.tip_off(0, Vec2::new(2.5, 5.5)).unwrap();
    (0..10).for_each(|_| host.tick_unchecked());
    let mut kept = host.world.clone();
    (0..3).for_each(|_| host.tick_unchecked());
    assert!(kept.checksum() != host.world.checksum() && kept.agents().any(|a| a.clue().is_some()));
    let used = allocation_counter::measure(|| {
        host.world.clone_from(&kept);
        kept.clone_from(&host.world);
    });
    assert_eq!((used.count_total, host.world.tick()), (0, 10));
}
