//! Behaviours that change in mid-play, that extend others, and that nest their states.

use watchkeep::{Behavior, World};
use watchkeep_games::builtin::{camera, trained_crow};
use watchkeep_games::crows::{Settings, Waves};
use watchkeep_games::history::{History, Match, Recorded, Reel};
use watchkeep_games::sentry::{Game, Move, Outcome, Stealth, behavior_of, parse_moves};
use watchkeep_games::trial::{Intruder, Team, Trial, Unfit};

use crate::support::{builtin, level};

fn extending(base: &str, changes: &str) -> Behavior {
    Behavior::from_toml(&format!("version = 1\nextends = '{base}'\n{changes}")).unwrap()
}

fn played(name: &str, moves: &str) -> (Game, History) {
    let level = builtin(name).level();
    let mut game = Game::new(level.clone(), &behavior_of(&level)).unwrap();
    let mut history = History::new(Match::Sentry(game.clone()));
    parse_moves(moves).unwrap().into_iter().for_each(|it| _ = history.play(&mut game, it));
    (game, history)
}

fn through_a_save(game: Match) -> Match {
    Match::load(&game.save().unwrap()).unwrap()
}

#[test]
fn hunting_guards_keep_what_they_know_and_a_refusal_changes_nothing() {
    let (mut game, _) = played("hunt", "RRDDRRDDDDRRRRRRRRRDDRDURRRU");
    let minds = |game: &Game| {
        Vec::from_iter(game.sentries().map(|it| {
            (it.id(), it.state().to_owned(), it.suspicion(), it.leads().len(), it.role())
        }))
    };
    let (before, checksum) = (minds(&game), game.checksum());
    assert!(game.is_alarmed());
    assert!(game.set_behavior(&extending("guard", "places = ['kennel']")).is_err());
    assert!(game.checksum() == checksum && !game.has_changed_behavior());

    let keen = extending("guard", "sight.range = 9");
    game.set_behavior(&keen).unwrap();
    assert_eq!((minds(&game), game.behavior()), (before, keen));
    game.set_behavior(&Behavior::guard()).unwrap();
    let Match::Sentry(loaded) = through_a_save(Match::Sentry(game)) else { panic!() };
    assert!(loaded.has_changed_behavior());
}

#[test]
fn cameras_stay_cameras_and_a_new_behaviour_may_ask_for_the_gem() {
    let (mut game, _) = played("camera", "..");
    let cameras = |game: &Game| game.sentries().filter(|it| *it.behavior() == camera()).count();
    let before = cameras(&game);
    game.set_behavior(&extending("guard", "speed = 1")).unwrap();
    assert!(before > 0 && cameras(&game) == before);

    let (mut game, _) = played("lure", "..");
    game.set_behavior(&extending("sentry", "places = ['gem']")).unwrap();
    assert!(game.sentries().all(|sentry| sentry.places("gem").len() == 1));
}

#[test]
fn a_recording_and_its_tail_and_reel_hold_each_reload_at_its_turn() {
    let (mut game, mut history) = played("rounds", "");
    let mut checksums = vec![game.checksum()];
    for turn in 0..9 {
        if turn % 3 == 1 {
            let faster = extending("guard", &format!("speed = {turn}\nplaces = ['gem']"));
            history.reload_sentries(&mut game, &faster).unwrap();
        }
        history.play(&mut game, Move::Wait);
        checksums.push(game.checksum());
    }
    history.reload_sentries(&mut game, &Behavior::guard()).unwrap();

    for length in 1..=9 {
        let bytes = history.tail(length).record().unwrap().save().unwrap();
        let Recorded { recording, game: loaded } = Recorded::load(&bytes).unwrap();
        let (replay, loaded) = (watchkeep::Replay::new(recording).unwrap(), loaded.unwrap().0);
        assert_eq!((replay.diverged_at(), replay.end_checksum()), (None, game.world().checksum()));
        assert_eq!(loaded.end().checksum(), game.checksum());
        let mut reel = Reel::new(loaded);
        for tick in (9 - length..=9).rev() {
            reel.seek(tick);
            assert_eq!(reel.game().checksum(), checksums[tick as usize]);
            assert_eq!(reel.branch().1.end().checksum(), checksums[tick as usize]);
        }
    }
}

#[test]
fn an_undo_takes_back_the_turn_and_keeps_the_reload() {
    let (fast, (mut game, mut history)) =
        (extending("guard", "speed = 5"), played("rounds", "D.."));
    history.reload_sentries(&mut game, &fast).unwrap();
    history.play(&mut game, Move::Wait);
    assert!(history.undo(&mut game) && history.undo(&mut game));

    let (mut expected, _) = played("rounds", "D.");
    expected.set_behavior(&fast).unwrap();
    assert_eq!(game.checksum(), expected.checksum());
    assert!(game.has_changed_behavior());
}

#[test]
fn crows_keep_their_ids_and_stamina_and_their_history_goes_on() {
    let mut waves = Waves::new(Settings::default(), None, 1).unwrap();
    let mut history = History::new(Match::Crows(waves.clone()));
    let minds =
        |world: &World| Vec::from_iter(world.agents().map(|it| (it.id(), it.signal("stamina"))));
    let full = Vec::from_iter(waves.sky().world().agents().map(|it| (it.id(), Some(100.0))));
    (0..20).for_each(|_| _ = history.tick(&mut waves, []));
    history.reload_crows(&mut waves, &trained_crow()).unwrap();
    assert_eq!(minds(waves.sky().world()), full);

    (0..200).for_each(|_| _ = history.tick(&mut waves, []));
    let tired = minds(waves.sky().world());
    let read = |_: &str| Ok::<_, String>(trained_crow().source().to_owned());
    let own =
        Behavior::from_toml_with("version = 1\nextends = 'base'\nname = 'own'", read).unwrap();
    history.reload_crows(&mut waves, &own).unwrap();
    assert!(tired != full && minds(waves.sky().world()) == tired);

    history.tick(&mut waves, []);
    let recorded = Recorded::load(&history.record().unwrap().save().unwrap()).unwrap();
    assert_eq!(recorded.game.unwrap().0.end().checksum(), waves.sky().checksum());
}

#[test]
fn a_save_with_no_crow_left_still_holds_the_base_of_the_next_waves_behaviour() {
    let read = |_: &str| Ok::<_, String>("version = 1\nextends = 'crow'\nname = 'base'".to_owned());
    let own = Behavior::from_toml_with("version = 1\nextends = 'gone.toml'", read).unwrap();
    let waves = Waves::new(Settings { crows: 0, ..Settings::default() }, Some(&own), 1).unwrap();
    let Match::Crows(loaded) = through_a_save(Match::Crows(waves)) else { panic!() };
    assert_eq!(loaded.behavior(), Some(&own));
}

#[test]
fn the_trial_finds_an_inherited_squad_and_replaces_inherited_sight() {
    let level = builtin("hunt").level();
    let episode = |behavior: &Behavior| {
        let trial = Trial::new(level.grid(), behavior, 1).unwrap();
        format!("{:?}", trial.referee().play(Team::Squad, Intruder::ALL[0], 0))
    };
    let base = "version = 1\nextends = 'guard'\nsight.peripheral = { angle = 360, range = 8 }";
    let read = |_: &str| Ok::<_, String>(base.to_owned());
    let own = Behavior::from_toml_with("version = 1\nextends = 'base'", read).unwrap();
    assert_eq!(episode(&own), episode(&Behavior::guard()));
    let loner = extending("sentry", "");
    assert!(matches!(Trial::new(level.grid(), &loner, 1).err(), Some(Unfit::NoSquad)));
}

#[test]
fn a_state_nested_in_an_alarmed_one_is_alarmed() {
    for parent in ["alarm", "chase", "hunt"] {
        let text = format!(
            "version = 1\nstart = 'idle'\nplaces = ['alarm']\n\
             states.idle.rules = [{{ enter = 'run' }}]\n\
             states.{parent} = {{}}\n\
             states.search.parent = '{parent}'\n\
             states.run = {{ parent = 'search', on_entry = [{{ go_to = 'alarm' }}] }}"
        );
        let mut game = Game::new(level("P.G#S.A"), &Behavior::from_toml(&text).unwrap()).unwrap();
        (0..8).for_each(|_| _ = game.play(Move::Wait));
        assert_eq!((game.outcome(), game.stealth()), (Outcome::Lost, Stealth::Seen));
    }
}
