//! The solver, against searches that take no short cuts.

use std::collections::{HashSet, VecDeque};

use watchkeep::{Cell, Direction, Random};
use watchkeep_games::sentry::{Game, Move, Outcome, behavior_of, parse_moves};
use watchkeep_games::solver::{Answer, Question, Verdict, replay, solve};
use watchkeep_levels::{Level, Marker, Prop, SentryKind, Tile};

use crate::scenarios::{CLASSIC_LEVEL, CLASSIC_WIN};
use crate::support::{builtin, start};

/// A room of 3 × 3 creaky boards, from which no win is possible.
const CREAKY_ROOM: &str = "~~~#........../~~~#.########./~~P#.########./##.#.########./##...########./############AS/#############G";

fn answer(game: &Game, question: Question) -> Answer {
    let answer = solve(game, question, &mut |_| true);
    assert!(answer.states <= question.max_states);
    assert!(answer.moves().is_none_or(|moves| replay(game, moves, question.ghost).is_ok()));
    answer
}

fn random_games(usual: u64, with_guards: bool) -> impl Iterator<Item = Game> {
    let game = move |seed| {
        let mut random = Random::new(seed, 0);
        let (width, height) =
            if with_guards { (5, 3) } else { (random.range(5..=9), random.range(3..=5)) };
        let mut level = Level::new(width as u32, height as u32).unwrap();
        let mut cell = || Cell::new(random.range(0..=width - 1), random.range(0..=height - 1));
        for tile in [[Tile::Wall; 5].as_slice(), &[Tile::Creaky]]
            .concat()
            .into_iter()
            .cycle()
            .take((width * height / 2) as usize)
        {
            level.set_tile(cell(), tile).unwrap();
        }
        let markers = [Marker::Start, Marker::Gem, Marker::Alarm, Marker::Sentry, Marker::Sentry];
        markers[..4 + seed as usize % 2]
            .iter()
            .try_for_each(|&marker| level.place(marker, cell()))
            .ok()?;
        if with_guards {
            let mut settings = level.settings();
            (settings.sentries, settings.pebbles) = (SentryKind::Guard, Some(1));
            level.set_settings(settings).unwrap();
            [Prop::Door, Prop::LockedDoor(1), Prop::Key(1)]
                .into_iter()
                .for_each(|prop| _ = level.set_prop(cell(), Some(prop)));
        }
        Game::new(level.clone(), &behavior_of(&level)).ok()
    };
    (0..).filter_map(game).take(
        std::env::var("WATCHKEEP_CASES").map_or(usual, |cases| cases.parse().unwrap()) as usize,
    )
}

/// Each move's game, unless that is lost.
fn children(game: &Game, moves: &str, ghost: bool) -> Vec<Game> {
    let child = |action| {
        let mut child = game.clone();
        child.play(action);
        (child.outcome() != Outcome::Lost && !(ghost && child.is_alarmed())).then_some(child)
    };
    parse_moves(moves).unwrap().into_iter().filter_map(child).collect()
}

/// The shortest win or none, from what the rules say that a sentry knows, unless there is too much.
fn breadth_first(game: &Game, ghost: bool) -> Option<Option<usize>> {
    let (mut queue, mut seen) = (VecDeque::from([game.clone()]), HashSet::new());
    while let Some(game) = queue.pop_front() {
        for child in children(&game, "URDL.", ghost) {
            let sentries = child.sentries().map(|one| {
                (
                    one.cell(),
                    one.state().to_owned(),
                    Vec::from_iter(one.leads().map(|lead| lead.cell)),
                    Vec::from_iter(one.path()),
                )
            });
            if child.outcome() == Outcome::Won {
                return Some(Some(child.turns() as usize));
            } else if seen.insert((child.player(), Vec::from_iter(sentries))) {
                queue.push_back(child);
            }
        }
        if seen.len() > 1000 {
            return None;
        }
    }
    Some(None)
}

/// Tries every string of moves that could get there in time, and merges nothing.
fn wins_within(game: &Game, turns: u32, ghost: bool) -> bool {
    let (Cell { x, y }, gem) = (game.player(), game.level().gem().unwrap());
    game.outcome() == Outcome::Won
        || (x.abs_diff(gem.x) + y.abs_diff(gem.y) <= turns
            && children(game, "URDL.CTUTRTDTL", ghost)
                .iter()
                .any(|child| wins_within(child, turns - 1, ghost)))
}

#[test]
fn against_classic_sentries_it_agrees_with_a_breadth_first_search() {
    let (mut won, mut lost, mut detours) = (0, 0, 0);
    for (game, ghost) in
        random_games(150, false).flat_map(|game| [(game.clone(), true), (game, false)])
    {
        let Some(expected) = breadth_first(&game, ghost) else { continue };
        let found = answer(&game, Question { ghost, ..Question::ANY_WIN });
        assert_eq!(
            (found.moves().map(<[_]>::len), found.verdict == Verdict::Unsolvable),
            (expected, expected.is_none()),
            "{}",
            game.level().to_text()
        );
        assert_eq!(found.is_shortest(), expected.is_some());
        let walk = answer(&game.with_only(|_| false), Question::ANY_WIN).at_least as usize;
        (won, lost) = (
            won + u32::from(expected.is_some()),
            lost + u32::from(expected.is_none() && walk < 100),
        );
        detours += u32::from(expected > Some(walk));
    }
    assert!(won > 50 && lost > 50 && detours > 2, "{won}, {lost}, {detours}");
}

#[test]
fn against_guards_with_doors_keys_and_pebbles_it_agrees_with_trying_everything() {
    let (mut won, mut lost) = (0, 0);
    for (game, ghost) in
        random_games(30, true).flat_map(|game| [(game.clone(), true), (game, false)])
    {
        let expected = (1..=5).find(|&turns| wins_within(&game, turns, ghost));
        let found = answer(&game, Question { ghost, max_turns: Some(5), ..Question::ANY_WIN });
        assert_eq!(
            (found.moves().map(|moves| moves.len() as u32), found.verdict == Verdict::Unsolvable),
            (expected, expected.is_none()),
            "{}",
            game.level().to_text()
        );
        (won, lost) = (won + u32::from(expected.is_some()), lost + u32::from(expected.is_none()));
    }
    assert!(won > 10 && lost > 10, "{won}, {lost}");
}

#[test]
fn he_may_follow_a_guard_through_a_door_whose_key_he_lacks() {
    let section = "---/behavior = 'guard'/light = 0/pebbles = 0/doors = [{ at = [4, 0], key = 1 }]/guards = [{ at = [3, 0], route = [{ at = [9, 0] }] }]";
    let game = start(&format!("P..S.......A/#####G######/{section}"));
    assert!(answer(&game, Question::ANY_WIN).is_shortest());
    assert_eq!(answer(&game.with_only(|_| false), Question::ANY_WIN).verdict, Verdict::Unsolvable);
}

#[test]
fn too_small_a_budget_gives_unknown_and_never_unsolvable() {
    let game = start(CLASSIC_LEVEL);
    let best = answer(&game, Question::GHOST);
    assert!(best.is_shortest() && best.at_least as usize <= CLASSIC_WIN.len());
    for max_states in (0..12).chain([50, 200, 1000, 3000]) {
        let found = answer(&game, Question { max_states, ..Question::GHOST });
        assert!(
            found.verdict != Verdict::Unsolvable && found.at_least <= best.at_least,
            "{max_states}"
        );
        assert!(max_states > 50 || found.verdict == Verdict::Unknown);
    }
    let within =
        |turns| answer(&game, Question { max_turns: Some(turns), ..Question::GHOST }).status();
    assert_eq!(
        [within(0), within(best.at_least - 1), within(best.at_least)],
        ["unsolvable", "unsolvable", "solved"]
    );
}

#[test]
fn it_stops_when_told_and_keeps_to_its_memory() {
    let game = start(CREAKY_ROOM);
    let stopped = solve(&game, Question::GHOST, &mut |states| states < 500);
    assert!(stopped.verdict == Verdict::Unknown && stopped.states < 700, "{stopped:?}");

    for game in [game, start(builtin("hunt").text)] {
        let (max_bytes, mut states) = (1 << 20, 0);
        let used = allocation_counter::measure(|| {
            states = answer(&game, Question { max_bytes, ..Question::GHOST }).states
        });
        assert!(used.bytes_max < max_bytes as u64 && states > 3000, "{used:?} for {states}");
    }
}

#[test]
fn a_situation_leaves_out_the_turn_and_nothing_that_matters() {
    let situation = |level: &str, moves: &str| crate::support::after(level, moves).situation();
    assert_eq!(situation(builtin("lure").text, ".R"), situation(builtin("lure").text, "...RRL"));
    assert_ne!(situation(builtin("lure").text, "UUUUD"), situation(builtin("lure").text, "UUU.."));
    assert_eq!(
        situation(builtin("pebble").text, "..."),
        situation(builtin("pebble").text, "......")
    );
    let mut thrown = start(builtin("pebble").text);
    thrown.play(Move::Throw(Direction::Up));
    assert_ne!(thrown.situation(), situation(builtin("pebble").text, "."));
}

#[test]
#[ignore = "takes minutes unless it is built for release"]
fn bytes_a_state() {
    for (name, game) in
        [("A creaky room", start(CREAKY_ROOM)), ("The keep", start(builtin("keep").text))]
    {
        let (question, mut states) = (Question::GHOST, 0);
        let used = allocation_counter::measure(|| states = answer(&game, question).states);
        println!("{name}: {} bytes for each of {states} states", used.bytes_max as usize / states);
        // The search's snapshots of whole games may take an eighth of its memory, however few the states.
        assert!((used.bytes_max as usize) < 100 * states + question.max_bytes / 8);
    }
}
