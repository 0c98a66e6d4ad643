use proptest::test_runner::{Config, RngSeed};

use watchkeep_games::builtin::{BuiltinLevel, LEVELS, level_named};
use watchkeep_games::sentry::{Game, behavior_of, parse_moves};
use watchkeep_levels::{Level, LevelFile};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Rows may be separated by `/`.
pub fn level(picture: &str) -> Level {
    LevelFile::parse(picture.replace('/', "\n").as_bytes()).unwrap().into_level()
}

pub fn start(picture: &str) -> Game {
    let level = level(picture);
    Game::new(level.clone(), &behavior_of(&level)).unwrap()
}

pub fn after(picture: &str, moves: &str) -> Game {
    let mut game = start(picture);
    for action in parse_moves(moves).unwrap() {
        game.play(action);
    }
    game
}

pub fn builtin(name: &str) -> &'static BuiltinLevel {
    &LEVELS[level_named(name).unwrap()]
}
