//! The stealth game and its solver on levels with floors and links.

use std::collections::{HashSet, VecDeque};

use watchkeep::{Cell, Direction, Door, Random, Replay};
use watchkeep_games::history::{History, Match, Recorded};
use watchkeep_games::sentry::{
    Game, Mood, Move, Outcome, Refusal, behavior_of, location_of, parse_moves,
};
use watchkeep_games::solver::{Question, Verdict, solve, walk_straight};
use watchkeep_levels::{Level, LevelLink, Location, Marker, Prop, SentryKind, Tile};

use crate::support::{after, start};

const TOWER: &str = include_str!("../../../../docs/games/tower.txt");

fn at(x: i32, y: i32, floor: usize) -> Location {
    Location::new(floor, Cell::new(x, y))
}

/// Where the first sentry is after each move.
fn trail(game: &mut Game, moves: &str) -> Vec<Location> {
    let play = |action| (game.play(action), location_of(game.sentries().next().unwrap())).1;
    parse_moves(moves).unwrap().into_iter().map(play).collect()
}

#[test]
fn the_thief_takes_a_link_only_from_its_entry_and_with_its_key() {
    let level = "P../===/..G/---/keys = [{ at = [2, 0], key = 3 }]/\
                 links = [{ from = [1, 0], to = [0, 0, 1], key = 3, one_way = true }]";
    let refusal = |moves| after(level, moves).refusal(Move::TakeLink);
    assert_eq!(refusal(""), Some(Refusal::NoLink));
    assert_eq!(refusal("RF"), Some(Refusal::LinkLocked(3)));
    assert_eq!((refusal("RRL"), refusal("RRLF")), (None, Some(Refusal::NoLink)));
    assert_eq!(after(level, "RRLFF").location(), at(0, 0, 1));
    assert_eq!(after(level, "RRLFRR").outcome(), Outcome::Won);
}

#[test]
fn a_door_at_the_far_end_is_opened_first() {
    let level = |door| {
        format!("P/===/.G/---/doors = [{door}]/links = [{{ from = [0, 0], to = [0, 0, 1] }}]")
    };
    let (plain, locked) = (level("{ at = [0, 0, 1] }"), level("{ at = [0, 0, 1], key = 1 }"));
    assert_eq!(["F", "FF"].map(|moves| after(&plain, moves).location().floor), [0, 1]);
    assert_eq!(after(&locked, "FFF").location().floor, 0);
}

#[test]
fn a_classic_sentry_comes_down_to_a_creak_and_goes_back_but_not_through_a_teleporter() {
    let level = |kind| {
        format!(
            "P~....G/#.#####/#..####/===/A.S/---/links = [{{ from = [5, 0], to = [1, 0, 1], kind = '{kind}' }}]"
        )
    };
    let mut walk = trail(&mut start(&level("stairs")), "RDDR...........");
    walk.dedup();
    assert_eq!(walk[..3], [at(1, 0, 1), at(5, 0, 0), at(4, 0, 0)]);
    assert!(walk.contains(&at(1, 0, 0)) && walk.last() == Some(&at(2, 0, 1)), "{walk:?}");
    assert_eq!(trail(&mut start(&level("teleporter")), "R.."), [at(2, 0, 1); 3]);
}

#[test]
fn a_sentry_runs_upstairs_to_the_bell() {
    let level = "P.S..#G/===/..A/---/links = [{ from = [4, 0], to = [0, 0, 1] }]";
    let mut game = after(level, ".");
    assert!(game.race_to_alarm().unwrap().is_longer);
    assert_eq!(trail(&mut game, "...."), [at(4, 0, 0), at(0, 0, 1), at(1, 0, 1), at(2, 0, 1)]);
    assert_eq!(game.outcome(), Outcome::Lost);
}

#[test]
fn the_same_cell_on_another_floor_is_not_the_gem_and_is_not_seen() {
    let game = after("P..../===/.GS.A/---/links = [{ from = [4, 0], to = [0, 0, 1] }]", "RR...");
    assert_eq!((game.outcome(), game.mood()), (Outcome::Playing, Mood::Calm));
}

#[test]
fn a_squad_hunts_the_thief_up_the_stairs() {
    let level = "S.P..../===/......./######./G#...../---/behavior = 'guard'/\
                 guards = [{ at = [0, 0], squad = 1, facing = 'right' }]/\
                 links = [{ from = [6, 0], to = [0, 0, 1] }]";
    let game = after(level, &format!("..RRRRFRRRRRRDDLLLL{}", ".".repeat(60)));
    assert!(game.is_caught() && game.location().floor == 1, "{}", game.turns());
}

#[test]
fn a_patrol_across_floors_survives_bytes_at_every_turn_and_replays() {
    let (mut game, mut twin) = (start(TOWER), start(TOWER));
    let (mut history, mut floors) = (History::new(Match::Sentry(game.clone())), Vec::new());
    for action in parse_moves(&format!("{}RRFUUUUFUU", ".".repeat(180))).unwrap() {
        assert_eq!(history.play(&mut game, action), twin.play(action));
        let loaded = Match::load(&Match::Sentry(twin).save().unwrap()).unwrap();
        let Match::Sentry(loaded) = loaded else { panic!("the wrong game") };
        twin = loaded;
        assert_eq!((twin.checksum(), twin.location()), (game.checksum(), game.location()));
        floors.push(location_of(game.sentries().last().unwrap()).floor);
    }
    floors.dedup();
    assert!(floors.starts_with(&[1, 0, 1]) && game.location().floor == 1, "{floors:?}");
    let Recorded { recording, game: played } =
        Recorded::load(&history.record().unwrap().save().unwrap()).unwrap();
    let replay = Replay::new(recording).unwrap();
    assert_eq!((replay.diverged_at(), replay.end_checksum()), (None, game.world().checksum()));
    assert_eq!(played.unwrap().0.end().checksum(), game.checksum());
}

/// Two floors with three links, a lock and its key, and by turns nobody, a sentry or a guard.
fn random_game(seed: u64) -> Option<Game> {
    let mut random = Random::new(seed, 0);
    let mut level = Level::new(5, 2).unwrap();
    level.add_floor(Level::new(4, 2).unwrap()).unwrap();
    let mut place = || {
        let floor = random.range(0..=1);
        at(random.range(0..=4 - floor), random.range(0..=1), floor as usize)
    };
    for tile in [Tile::Wall, Tile::Wall, Tile::Wall, Tile::Wall, Tile::Creaky] {
        let Location { floor, cell } = place();
        level.on_floor(floor).unwrap().set_tile(cell, tile).unwrap();
    }
    let markers = [Marker::Start, Marker::Gem, Marker::Alarm, Marker::Sentry];
    for &marker in &markers[..if seed.is_multiple_of(3) { 2 } else { 4 }] {
        let Location { floor, cell } = place();
        level.on_floor(floor).unwrap().place(marker, cell).ok()?;
    }
    for prop in [Prop::Key(1), Prop::LockedDoor(1)] {
        let Location { floor, cell } = place();
        _ = level.on_floor(floor).unwrap().set_prop(cell, Some(prop));
    }
    for (is_one_way, key, cost) in [(true, None, 1), (false, Some(1), 1), (false, None, 9)] {
        let mut link = LevelLink::new(place(), place());
        (link.is_one_way, link.key, link.cost) = (is_one_way, key, cost);
        _ = level.add_link(link);
    }
    let mut settings = level.settings();
    settings.sentries = if seed % 3 == 2 { SentryKind::Guard } else { SentryKind::Classic };
    settings.pebbles = Some(0);
    level.set_settings(settings).unwrap();
    Game::new(level.clone(), &behavior_of(&level)).ok()
}

/// The turns of the shortest win, found with no estimate.
fn breadth_first(game: &Game, ghost: bool, most_turns: u64) -> Option<usize> {
    let (mut queue, mut seen) = (VecDeque::from([game.clone()]), HashSet::new());
    while let Some(game) = queue.pop_front().filter(|game| game.turns() < most_turns) {
        for action in parse_moves("URDL.CF").unwrap() {
            let mut child = game.clone();
            child.play(action);
            let is_over = child.outcome() == Outcome::Lost || (ghost && child.is_alarmed());
            if child.outcome() == Outcome::Won {
                return Some(child.turns() as usize);
            } else if !is_over && seen.insert((child.situation(), child.location())) {
                queue.push_back(child);
            }
        }
    }
    None
}

#[test]
fn the_solver_agrees_with_a_breadth_first_search() {
    let (mut linked, mut lost) = (0, 0);
    for (game, ghost) in
        (0..).filter_map(random_game).take(150).zip([true, false].into_iter().cycle())
    {
        let is_alone = game.sentries().next().is_none();
        let max_turns = (!is_alone).then_some(6);
        let expected = breadth_first(&game, ghost, max_turns.map_or(u64::MAX, u64::from));
        let question = Question { ghost, max_turns, ..Question::ANY_WIN };
        let found = solve(&game, question, &mut |_| true);
        let facts = (found.moves().map(<[_]>::len), found.verdict == Verdict::Unsolvable);
        assert_eq!(facts, (expected, expected.is_none()), "{}", game.level().to_text());
        assert_eq!(found.is_shortest(), expected.is_some());
        if is_alone {
            let straight = walk_straight(&game, question, &mut |_| true);
            assert_eq!(straight.status(), found.status(), "{}", game.level().to_text());
        }
        linked += u32::from(found.moves().is_some_and(|moves| moves.contains(&Move::TakeLink)));
        lost += u32::from(expected.is_none());
    }
    assert!(linked > 20 && lost > 20, "{linked}, {lost}");
}

#[test]
fn in_random_play_sentries_move_only_by_steps_and_links_and_reach_the_bell() {
    let (moves, mut crossings) = (parse_moves("URDL.CFF").unwrap(), 0);
    for mut game in (0..).filter(|seed| seed % 3 > 0).filter_map(random_game).take(600) {
        let (mut random, text) = (Random::new(crossings, 1), game.level().to_text());
        let sentry = |game: &Game| location_of(game.sentries().next().unwrap());
        for _ in 0..40 {
            let from = sentry(&game);
            game.play(moves[random.range(0..=7) as usize]);
            let to = sentry(&game);
            let is_a_step = to == from || Direction::ALL.map(|way| from.step(way)).contains(&to);
            let is_linked = game.level().links().iter().any(|it| it.exit_from(from) == Some(to));
            assert!(is_a_step || is_linked, "{from} to {to} in {text}");
            assert!(
                to == from || is_linked || game.door(to).is_none_or(Door::is_open),
                "{to} in {text}"
            );
            crossings += u64::from(!is_a_step);
        }
        let alarm = game.level().alarm_locations().next().unwrap();
        let has_one_way = game.level().links().iter().any(|link| link.is_one_way);
        if game.is_alarmed() && game.outcome() == Outcome::Playing && !has_one_way {
            (0..60).for_each(|_| _ = game.play(Move::Wait));
            assert_eq!((game.outcome(), sentry(&game)), (Outcome::Lost, alarm), "{text}");
        }
    }
    assert!(crossings > 50, "{crossings}");
}
