//! Both games through bytes, and the files of version 1.

use watchkeep::{Behavior, Cell, Random, Replay, World};
use watchkeep_games::crows::{Control, Phase, Settings, Waves};
use watchkeep_games::history::{History, Match, Recorded, Reel};
use watchkeep_games::sentry::{Game, Move, Outcome, parse_moves};

use crate::rewind::every_scenario;
use crate::support::{after, start};

fn sentry(bytes: &[u8]) -> Game {
    let Match::Sentry(game) = Match::load(bytes).unwrap() else { panic!("the wrong game") };
    game
}

fn crows(bytes: &[u8]) -> Waves {
    let Match::Crows(waves) = Match::load(bytes).unwrap() else { panic!("the wrong game") };
    waves
}

#[test]
fn every_scenario_survives_bytes_at_every_turn_and_replays_from_its_recording() {
    for (level, moves) in every_scenario() {
        let (mut game, mut twin) = (start(level), start(level));
        let mut history = History::new(Match::Sentry(game.clone()));
        for action in parse_moves(moves).unwrap() {
            assert_eq!(history.play(&mut game, action), twin.play(action));
            twin = sentry(&Match::Sentry(twin).save().unwrap());
            let facts =
                |game: &Game| (game.checksum(), game.outcome(), game.turns(), game.player());
            assert_eq!(facts(&twin), facts(&game), "{level}");
        }
        let Recorded { recording, game: played } =
            Recorded::load(&history.record().unwrap().save().unwrap()).unwrap();
        let replay = Replay::new(recording).unwrap();
        assert_eq!((replay.diverged_at(), replay.end_checksum()), (None, game.world().checksum()));
        assert_eq!(played.unwrap().0.end().checksum(), game.checksum());
    }
}

#[test]
fn the_crows_survive_bytes_at_every_tick_into_the_next_wave() {
    let settings = Settings { crows: 3, bullets: 300, width: 200, ..Settings::default() };
    let mut waves = Waves::new(settings, Some(&Behavior::crow()), 1).unwrap();
    let (mut twin, mut history) = (waves.clone(), History::new(Match::Crows(waves.clone())));
    let keys = [Control::Left, Control::Right, Control::Up, Control::Down, Control::Fire];
    let mut random = Random::new(1, 0);
    while waves.level() == 1 || waves.sky().ticks() < 150 {
        let key = keys.get(random.range(0..=9) as usize).copied();
        assert_eq!(history.tick(&mut waves, key), twin.tick(key));
        twin = crows(&Match::Crows(twin).save().unwrap());
        let facts = |waves: &Waves| {
            (
                waves.sky().checksum(),
                waves.score(),
                waves.phase(),
                waves.seconds_left(),
                waves.tally(),
            )
        };
        assert_eq!(facts(&twin), facts(&waves));
        assert_ne!(waves.phase(), Phase::GameOver);
    }
    assert_eq!((history.length(), history.tail(7).end().checksum()), (150, waves.sky().checksum()));

    let mut reel = Reel::new(history);
    let mut checksum_at = |tick| {
        reel.seek(tick);
        assert_eq!(reel.branch().1.end().checksum(), reel.game().checksum());
        reel.game().checksum()
    };
    assert_eq!([checksum_at(70), checksum_at(150)], [checksum_at(70), waves.sky().checksum()]);
}

#[test]
fn a_forged_game_is_refused_or_plays_without_a_panic() {
    let (mut random, mut opened) = (Random::new(1, 0), 0);
    let mut waves = Waves::new(
        Settings { crows: 3, bullets: 3, spare_slots: 2, ..Settings::default() },
        Some(&Behavior::crow()),
        1,
    )
    .unwrap();
    waves.tick([Control::Fire]);
    for game in [Match::Sentry(after("P~..G/A.S..", "R")), Match::Crows(waves)] {
        let (world, attachment) = World::load(&game.save().unwrap()).unwrap();
        for _ in 0..300 {
            let mut forged = attachment.clone();
            let at = forged.len() - 1 - random.range(0..=forged.len().min(150) as i32 - 1) as usize;
            match random.range(0..=2) {
                0 => forged[at] = random.range(0..=5) as u8,
                1 => forged[at] ^= 1 << random.range(0..=7),
                _ => drop(forged.splice(at..=at, [0xfe, 0xff, 0xff, 0xff, 0x0f])),
            }
            let Ok(mut game) = Match::load(&world.save(&forged).unwrap()) else { continue };
            opened += 1;
            (0..20).for_each(|_| match &mut game {
                Match::Sentry(game) => drop(game.play(Move::Wait)),
                Match::Crows(waves) => drop(waves.tick([Control::Fire, Control::Up])),
            });
        }
    }
    assert!((50..500).contains(&opened), "{opened}");
}

#[test]
fn a_save_of_another_game_or_a_later_release_says_so() {
    let world = start("P.G").world().clone();
    let refusal =
        |attachment: &[u8]| Match::load(&world.save(attachment).unwrap()).unwrap_err().to_string();
    assert!(refusal(b"their own").contains("another game's"));
    assert!(refusal(b"watchkeep-games\x02").contains("version 2"));
}

/// These files are never made again.
#[test]
fn the_files_of_version_1_open() {
    let mut game = sentry(include_bytes!("../fixtures/v1/sentry.wksave"));
    assert_eq!(
        (game.level().title(), game.turns(), game.player()),
        ("The Hunt", 28, Cell::new(18, 8))
    );
    assert!(game.thief().has_key(1) && game.sentries().all(|guard| guard.search_map().is_some()));
    assert!(game.play(Move::Wait).is_some());

    let waves = crows(include_bytes!("../fixtures/v1/crows.wksave"));
    let kinds = std::collections::BTreeSet::from_iter(
        waves.sky().objects().map(|(_, object)| object.kind().name()),
    );
    assert_eq!(
        (waves.sky().ticks(), waves.sky().crows() + waves.tally().hits, kinds.len()),
        (230, 60, 5)
    );

    for (bytes, ticks) in [
        (&include_bytes!("../fixtures/v1/sentry.wkrec")[..], 45),
        (include_bytes!("../fixtures/v1/crows.wkrec"), 230),
    ] {
        let Recorded { recording, game } = Recorded::load(bytes).unwrap();
        let (mut replay, history) = (Replay::new(recording).unwrap(), game.unwrap().0);
        assert_eq!((replay.last_tick(), replay.diverged_at()), (ticks, None));
        // The game's rules, played from the attached moves, do in each tick what was recorded.
        assert_eq!(history.first_difference(&mut replay), None);
        assert_eq!(history.tail(0).first_difference(&mut replay), Some(1));
        assert!(!matches!(history.end(), Match::Sentry(game) if game.outcome() != Outcome::Won));
    }
}
