use std::collections::BTreeSet;

use watchkeep::Direction;
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::sentry::{Mood, Move, Outcome, parse_moves};
use watchkeep_games::solver::{Question, Verdict, replay, walk_straight};
use watchkeep_levels::LevelFile;

use crate::support::{after, builtin, start};

/// The hunt, won with the squad at his heels.
pub const HUNTED_WIN: &str = "RRDDRRDDDDRRRRRRRRRDDRDURRRUULUDRRRRRRURRRUUUU";

fn is_won_unseen(name: &str, moves: &str) -> bool {
    replay(&start(builtin(name).text), &parse_moves(moves).unwrap(), true).is_ok()
}

#[test]
fn each_level_is_clean_and_its_solution_wins_unseen() {
    for level in &LEVELS {
        assert_eq!(LevelFile::parse(level.text.as_bytes()).unwrap().check(), []);
        assert_eq!(level.level().to_text(), level.text);
        assert!(is_won_unseen(level.name, level.solution), "{}", level.name);
        assert_eq!(after(level.text, level.solution).turns(), level.par());
    }
    let hunted = after(builtin("hunt").text, HUNTED_WIN);
    assert_eq!((hunted.outcome(), hunted.mood()), (Outcome::Won, Mood::Alarmed));
}

#[test]
fn no_straight_walk_wins_any_level() {
    for level in &LEVELS {
        let answer = walk_straight(&start(level.text), Question::ANY_WIN, &mut |_| true);
        assert_eq!(answer.verdict, Verdict::Unsolvable, "{}", level.name);
    }
}

/// The solver's own wins are often tricks, which teach nothing.
#[test]
fn doing_plainly_as_a_hint_says_wins_unseen() {
    let repeated = |parts: &[(&str, usize)]| {
        parts.iter().map(|(moves, times)| moves.repeat(*times)).collect::<String>()
    };
    for (name, moves) in [
        (
            "curtain",
            repeated(&[
                ("DD", 1),
                ("R", 5),
                ("UU", 1),
                (".", 33),
                ("DD", 1),
                ("R", 18),
                ("DD", 1),
                ("L", 24),
            ]),
        ),
        (
            "pebble",
            repeated(&[("U", 1), ("R", 7), ("TR", 1), ("D", 5), ("R", 10), ("DD", 1), ("L", 18)]),
        ),
        ("door", repeated(&[("RRRRDLLDD", 1), ("R", 8), ("UUURRDDDRRRRDD", 1), ("L", 16)])),
        ("lamplight", "RDDRTRRRRDDDDRRRRRRRRRRRRDTRUURRUUUUU".into()),
        ("camera", repeated(&[("DD", 1), ("R", 14), (".", 5), ("R", 12), ("UU", 1)])),
        ("keep", "RDDDDRRRRRRDRRRRRRDDDUDLRDRRRRRUURRRRRRLLLUUUURUUUU".into()),
        (
            "blackjack",
            repeated(&[
                ("RRRRRRRDDD", 1),
                (".", 15),
                ("DRRRRRDD", 1),
                ("R", 13),
                ("UULLLLLLLUUU", 1),
            ]),
        ),
        (
            "chest",
            repeated(&[
                ("LLI", 1),
                (".", 44),
                ("R", 14),
                ("DDRRRRRRRRDDDLLLLLLLUI", 1),
                (".", 28),
                ("D", 1),
                ("L", 14),
                ("U", 1),
            ]),
        ),
        (
            "lamp",
            repeated(&[("RI", 1), ("R", 10), ("DDDRRRDRRRIDD", 1), (".", 8), ("RRRRRUURRRUUU", 1)]),
        ),
        (
            "livery",
            repeated(&[
                ("LRRRDDD", 1),
                ("R", 17),
                ("DDDDL", 1),
                (".", 15),
                ("L", 6),
                (".", 7),
                ("L", 7),
                (".", 13),
                ("LLLLDLLL", 1),
            ]),
        ),
        (
            "hound",
            repeated(&[
                ("RRRRLFDDRRRRRRUUFDD", 1),
                ("R", 12),
                ("DDD", 1),
                ("L", 17),
                ("UULLLL", 1),
            ]),
        ),
    ] {
        assert!(is_won_unseen(name, &moves), "{name}");
    }
}

#[test]
fn running_straight_from_the_hunts_key_to_its_gem_ends_in_a_guards_arms() {
    let game = after(builtin("hunt").text, "RRDDRRDDDDRRRRRRRRRDDDRURRRUURRRRRURRRUUUU");
    assert!(game.is_caught() && game.thief().has_key(1));
}

#[test]
fn the_first_level_cannot_be_won_without_a_creak() {
    let mut frontier = vec![start(LEVELS[0].text)];
    let mut visited = BTreeSet::new();
    while let Some(game) = frontier.pop() {
        for direction in Direction::ALL {
            let mut next = game.clone();
            let is_quiet = next.play(Move::Step(direction)).unwrap().creak().is_none();
            assert_ne!(next.outcome(), Outcome::Won);
            if is_quiet && next.outcome() == Outcome::Playing && visited.insert(next.player()) {
                // He never stirs, so the player's cell is the whole state.
                assert_eq!(next.mood(), Mood::Calm);
                frontier.push(next);
            }
        }
    }
    assert!(visited.len() > 50);
}

#[test]
fn each_classic_level_forgives_a_person_in_real_time() {
    for (builtin, moves) in
        ["lure", "gallery", "vault"].map(builtin).map(|level| (level, level.solution))
    {
        let stretches: Vec<_> =
            moves.as_bytes().chunk_by(|a, b| a == b).map(String::from_utf8_lossy).collect();
        let stalled_at =
            |corner| stretches[..corner].concat() + "........" + &stretches[corner..].concat();
        for clumsy in (2..stretches.len()).map(stalled_at).chain([stretches.join(".")]) {
            assert_eq!(after(builtin.text, &clumsy).outcome(), Outcome::Won, "{clumsy}");
        }
    }
}
