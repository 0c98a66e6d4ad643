use std::collections::BTreeSet;

use watchkeep::{AStar, Direction};
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::sentry::{Mood, Move, Outcome};
use watchkeep_levels::LevelFile;

use crate::support::{after, start};

pub const WINS: [&str; 6] = [
    "UUUUDDDDRRRRRRRRRRRRRRRRRRRR",
    "DDDDUUUURRRRRRRRRRRRRRRRRRDDDDRRRDDDLLL",
    "RRRRRRRRRRRRRRRRRRRRRDDDDDDLLLLLLLLDDLL",
    "RDDRTRRRRDDDDRRRRRRRRRRRRDTRUURRUUUUU",
    "RDDDDRRRRRRDRRRRRRDDDUDLRDRRRRRUURRRRRRLLLUUUURUUUU",
    "RRDDRRDDDDRRRRRRRRRDDRDURRRUULUDRRRRRRURRRUUUU",
];

#[test]
fn each_level_is_clean_and_only_the_hunt_is_won_under_alarm() {
    for (builtin, moves) in LEVELS.iter().zip(WINS) {
        assert_eq!(LevelFile::parse(builtin.text.as_bytes()).unwrap().check(), []);
        assert_eq!(builtin.level().to_text(), builtin.text);
        let game = after(builtin.text, moves);
        assert_eq!(
            (game.outcome(), game.mood() == Mood::Alarmed),
            (Outcome::Won, builtin.name == "hunt")
        );
    }
}

#[test]
fn walking_straight_to_the_gem_loses_each_level_that_has_no_lock() {
    for builtin in &LEVELS[..4] {
        let (level, mut game) = (builtin.level(), start(builtin.text));
        let path = AStar::new().find(level.grid(), game.player(), level.gem().unwrap());
        for next in path.unwrap().unwrap().cells {
            let toward = Direction::ALL.into_iter().find(|&way| game.player().step(way) == next);
            // A door takes a turn of its own.
            while game.player() != next
                && game.play(toward.map_or(Move::Wait, Move::Step)).is_some()
            {}
        }
        assert_eq!(game.outcome(), Outcome::Lost, "{}", builtin.name);
    }
}

#[test]
fn running_straight_from_the_hunts_key_to_its_gem_ends_in_a_guards_arms() {
    let game = after(LEVELS[5].text, "RRDDRRDDDDRRRRRRRRRDDDRURRRUURRRRRURRRUUUU");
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
    for (builtin, moves) in LEVELS[..3].iter().zip(WINS) {
        let stretches: Vec<_> =
            moves.as_bytes().chunk_by(|a, b| a == b).map(String::from_utf8_lossy).collect();
        let stalled_at =
            |corner| stretches[..corner].concat() + "........" + &stretches[corner..].concat();
        for clumsy in (2..stretches.len()).map(stalled_at).chain([stretches.join(".")]) {
            assert_eq!(after(builtin.text, &clumsy).outcome(), Outcome::Won, "{clumsy}");
        }
    }
}
