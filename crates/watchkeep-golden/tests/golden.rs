//! Every scene against `golden.txt`, and the released files against what is promised of them.

use watchkeep::{Recording, Replay, World};
use watchkeep_games::history::{Match, Recorded};
use watchkeep_games::sentry::{Outcome, parse_moves};
use watchkeep_golden::check::{Coverage, check};
use watchkeep_golden::fixtures::{HOUND, PAIRS, RECORDINGS, SAVES};
use watchkeep_golden::scenes;

const GOLDEN: &str = include_str!("../golden.txt");

#[test]
fn agents_do_what_the_golden_values_say() {
    let (scenes, mut changed, mut text) = (scenes(), Vec::new(), String::new());
    assert_eq!(scenes.len(), GOLDEN.lines().count());
    for (scene, golden) in scenes.iter().zip(GOLDEN.lines()) {
        let trace = scene.play();
        let line = format!("{} {}", trace.summary(), scene.name);
        if line != golden {
            changed.push(format!("- {golden}\n+ {line}"));
        }
        text.extend(
            trace.ticks().iter().flat_map(|it| it.lines()).filter(|it| it.starts_with("  event")),
        );
    }
    assert!(changed.is_empty(), "these scenes changed:\n{}", changed.join("\n"));

    // The values would prove little if nothing happened in the scenes.
    let states = ["notice", "cover", "investigate", "search", "alarm", "chase", "hunt", "bobbing"];
    let events = ["Held", "Blocked", "Unreachable", "Locked", "told Check", "radio true", "caw"];
    for wanted in
        states.map(|state| format!("to {state}")).into_iter().chain(events.map(Into::into))
    {
        assert!(text.contains(&wanted), "no scene has the event \"{wanted}\"");
    }
}

/// If agents must come to act differently, name the tick and the corrected result here.
#[test]
fn released_recordings_replay_to_their_ends_without_diverging() {
    for (fixture, ticks) in RECORDINGS.iter().zip([3..=903, 20..=120, 0..=45, 0..=230]) {
        let (recording, attachment) = Recording::load(fixture.bytes).unwrap();
        let (rewritten, kept) = Recording::load(&recording.save(&attachment).unwrap()).unwrap();
        let replays = [recording, rewritten].map(|recording| Replay::new(recording).unwrap());
        for replay in &replays {
            assert_eq!(replay.first_tick()..=replay.last_tick(), ticks, "{}", fixture.path);
            assert_eq!(replay.diverged_at(), None, "{}", fixture.path);
        }
        assert_eq!((replays[0].end_checksum(), attachment), (replays[1].end_checksum(), kept));
    }
}

#[test]
fn released_saves_lose_nothing_when_they_are_saved_again() {
    for fixture in SAVES {
        let (world, attachment) = World::load(fixture.bytes).unwrap();
        let (again, kept) = World::load(&world.save(&attachment).unwrap()).unwrap();
        assert_eq!((again.checksum(), kept), (world.checksum(), attachment), "{}", fixture.path);
    }
}

/// If agents must come to act differently, name the recording, the tick and the corrected result here.
#[test]
fn each_save_of_version_2_holds_the_world_that_its_recording_reaches() {
    for [recording, save] in PAIRS {
        let mut replay = Replay::new(Recording::load(recording.bytes).unwrap().0).unwrap();
        let (world, _) = World::load(save.bytes).unwrap();
        replay.seek(world.tick());
        assert!(
            replay.first_tick() < world.tick() && world.tick() < replay.last_tick(),
            "{}",
            save.path
        );
        assert_eq!(
            (replay.diverged_at(), replay.world().checksum()),
            (None, world.checksum()),
            "{}",
            save.path
        );
    }
}

#[test]
fn the_saved_game_of_version_2_is_won_by_the_moves_that_remained() {
    let [recording, save] = HOUND;
    let Recorded { recording, game } = Recorded::load(recording.bytes).unwrap();
    assert!(game.is_some() && Replay::new(recording).unwrap().diverged_at().is_none());
    let Ok(Match::Sentry(mut game)) = Match::load(save.bytes) else {
        panic!("it is no stealth game")
    };
    for action in parse_moves("RLLLLLLLLLLLLLLLLLUULLLL").unwrap() {
        game.play(action);
    }
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn a_bindings_trace_is_refused_unless_every_value_is_rusts() {
    let trace = scenes().iter().find(|scene| scene.name == "corridor/free").unwrap().play();
    let ticks = trace.ticks().iter().zip(trace.world_checksums());
    let ticks = ticks.map(|(tick, sum)| tick.replacen('\n', &format!(" {sum:016x}\n"), 1));
    let printed = format!("scene corridor/free\n{}", String::from_iter(ticks));
    let agrees = |printed: &str, without: &[&str]| {
        let without = without.iter().map(|&it| it.into()).collect();
        check(printed, &Coverage { only: vec!["corridor/free".into()], without }).is_ok()
    };
    assert!(agrees(&printed.replace("at 0.5,0.5", "at 5e-1,0.500000001"), &[]));
    let moved = printed.replacen("at 0.5,0.5", "at 0.5,0.5000001", 1);
    assert!(!agrees(&moved, &[]) && agrees(&moved, &["at"]));
    assert!(!agrees(&printed.replacen("tick 1 ", "tick 1 0", 1), &[]));
    assert!(!agrees(&printed[..printed.rfind("tick ").unwrap()], &[]) && !agrees("", &[]));
}
