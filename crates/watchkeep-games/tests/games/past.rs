//! What a game remembers of how it was played, refused moves, and a lost game's last chance.

use watchkeep::{Direction, Random, World};
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::history::{History, Match, Recorded, Reel, last_chance};
use watchkeep_games::sentry::{Game, Move, Outcome, Refusal, Stealth, parse_moves};
use watchkeep_games::solver::{Question, Verdict, solve};

use crate::support::{after, builtin, start};

fn sentry(game: Match) -> Game {
    let Match::Sentry(game) = game else { panic!("the wrong game") };
    game
}

#[test]
fn a_thief_who_was_seen_stays_so_when_they_calm_down_and_through_saves_and_recordings() {
    let guard = "behavior = 'guard'/guards = [{ at = [3, 0], facing = 'left', squad = 1 }]";
    let mut game = start(&format!("GP#S/#.##/#.##/---/glass = [[2, 0]]/{guard}"));
    assert_eq!(game.stealth(), Stealth::Unseen);
    parse_moves(&format!("......DD{}", ".".repeat(400)))
        .unwrap()
        .into_iter()
        .for_each(|it| _ = game.play(it));
    assert!(!game.is_alarmed() && game.stealth() == Stealth::Seen);

    let recording = History::new(Match::Sentry(game.clone())).record().unwrap().save().unwrap();
    let recorded = Recorded::load(&recording).unwrap().game.unwrap().0.end();
    let saved = Match::load(&Match::Sentry(game).save().unwrap()).unwrap();
    assert_eq!([recorded, saved].map(|game| sentry(game).stealth()), [Stealth::Seen; 2]);
}

#[test]
fn a_save_of_the_first_release_tells_its_past_only_where_that_follows_from_its_present() {
    let released = sentry(Match::load(include_bytes!("../fixtures/v1/sentry.wksave")).unwrap());
    assert!(released.stealth() == Stealth::Seen && !released.has_solver_moves());

    for (level, stealth) in [("lure", Stealth::Unseen), ("rounds", Stealth::Unknown)] {
        let saved = Match::Sentry(after(builtin(level).text, ".")).save().unwrap();
        let (world, attachment) = World::load(&saved).unwrap();
        let released = world.save(attachment.strip_suffix(&[1, 0, 0]).unwrap()).unwrap();
        let saved_again = Match::load(&released).unwrap().save().unwrap();
        assert_eq!(sentry(Match::load(&saved_again).unwrap()).stealth(), stealth);
    }
}

#[test]
fn a_refused_move_plays_as_a_wait_and_any_other_throw_or_closing_does_something() {
    let section = "pebbles = 2/doors = [{ at = [1, 0] }, { at = [0, 1], key = 1 }]/\
        behavior = 'guard'/guards = [{ at = [2, 0], facing = 'right' }]";
    let (mut random, mut refusals) = (Random::new(1, 0), Vec::<Refusal>::new());
    for _ in 0..100 {
        let mut game = start(&format!("P.S......A/.#########/G#########/---/{section}"));
        for _ in 0..10 {
            let way = Direction::ALL[random.range(0..=3) as usize];
            let action =
                [Move::Step(way), Move::Throw(way), Move::CloseDoors][random.range(0..=2) as usize];
            let (refusal, mut waited) = (game.refusal(action), game.clone());
            let Some((turn, _)) = game.play(action).zip(waited.play(Move::Wait)) else { break };
            match refusal {
                Some(_) => assert_eq!(game.checksum(), waited.checksum()),
                None => assert!(turn.deed.is_some() || matches!(action, Move::Step(_))),
            }
            refusals.extend(refusal.filter(|it| !refusals.contains(it)));
        }
    }
    assert_eq!(refusals.len(), 5, "{refusals:?}");
}

#[test]
fn the_last_chance_can_be_won_unseen_and_the_next_tick_cannot() {
    let (mut random, mut lost) = (Random::new(2, 0), 0);
    for level in &LEVELS[..2] {
        let mut game = start(level.text);
        let mut history = History::new(Match::Sentry(game.clone()));
        while game.outcome() == Outcome::Playing {
            let way = Direction::ALL[random.range(0..=3) as usize];
            (0..4).for_each(|_| _ = history.play(&mut game, Move::Step(way)));
        }
        let budget = Question { max_states: 15_000, ..Question::ANY_WIN };
        let Some(tick) = last_chance(&history, budget, &mut |_| true) else { continue };
        let mut reel = Reel::new(history);
        let can_win = [tick, tick + 1].map(|tick| {
            reel.seek(tick);
            solve(&sentry(reel.game().clone()), Question::GHOST, &mut |_| true).verdict
                != Verdict::Unsolvable
        });
        assert_eq!(can_win, [true, false], "{}", level.name);
        lost += 1;
    }
    assert_eq!(lost, 2);
}

#[test]
fn without_an_unseen_win_the_last_chance_is_a_race_or_there_is_none() {
    let chance = |picture: &str| {
        let mut game = start(picture);
        let mut history = History::new(Match::Sentry(game.clone()));
        while history.play(&mut game, Move::Wait).is_some() {}
        last_chance(&history, Question::ANY_WIN, &mut |_| true)
    };
    assert_eq!([chance("G.P.S......A"), chance("G.......P.SA")], [Some(5), None]);
}
