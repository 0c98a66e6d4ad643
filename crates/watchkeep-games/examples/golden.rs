//! Plays the golden scenarios and prints a checksum for each, which covers every tick. The browser
//! tests run the same code under WebAssembly, and compare.

#[path = "../tests/games/scenarios/table.rs"]
#[macro_use]
mod table;

use std::error::Error;

use watchkeep::{Cell, Grid, Mover, Pathfinder, Random, Recording, Replay};
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::crows::{Control, Settings, Waves};
use watchkeep_games::sentry::{Game, behavior_of, parse_moves};
use watchkeep_games::training::Training;
use watchkeep_levels::{Level, LevelFile};
use xxhash_rust::xxh3::xxh3_64;

type Sum = Result<u64, Box<dyn Error>>;

macro_rules! levels_and_moves {
    ($($name:ident: $level:expr, $moves:expr, $trace:expr, $outcome:ident;)*) => {
        [$((stringify!($name), $level, $moves)),*]
    };
}

/// Recordings of hosts that move freely, among doors and lamps.
const RECORDINGS: [&[u8]; 2] = [
    include_bytes!("../../watchkeep/tests/fixtures/v1/hunt.wkrec"),
    include_bytes!("../../watchkeep/tests/fixtures/v1/medley.wkrec"),
];

fn main() {
    print!("{}", checksums());
}

/// A line for each scenario.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn checksums() -> String {
    use table::*;
    let mut lines = String::new();
    let mut add = |name: &str, sum: Sum| lines += &format!("{:016x} {name}\n", sum.expect(name));
    for (name, picture, moves) in with_scenarios!(levels_and_moves) {
        let level =
            LevelFile::parse(picture.replace('/', "\n").as_bytes()).expect(name).into_level();
        add(name, sneak(level, moves));
    }
    for level in &LEVELS {
        add(level.name, sneak(level.level(), level.solution));
        add(&format!("{}, seen", level.name), sneak(level.level(), &"RRDRTRDDRU.".repeat(30)));
    }
    (1..=4).for_each(|wave| add(&format!("wave {wave}"), fly(wave)));
    RECORDINGS.into_iter().for_each(|bytes| add("a recording", replay(bytes)));
    add("paths", find_paths());
    let mut training = Training::new(0);
    training.advance();
    add("training", Ok(xxh3_64(training.file().as_bytes())));
    lines
}

fn mix(sum: u64, more: u64) -> u64 {
    Random::new(sum, more).next_u64()
}

fn sneak(level: Level, moves: &str) -> Sum {
    let behavior = behavior_of(&level);
    let (mut game, mut sum) = (Game::new(level, &behavior)?, 0);
    for action in parse_moves(moves)? {
        game.play(action);
        sum = mix(sum, game.checksum());
    }
    Ok(sum)
}

fn fly(wave: u32) -> Sum {
    let mut waves =
        Waves::new(Settings { crows: 60, bullets: 30, ..Settings::default() }, None, wave)?;
    let (mut pilot, keys) =
        (Random::new(1, 0), [Control::Left, Control::Right, Control::Up, Control::Down]);
    Ok((0..2000).fold(0, |sum, _| {
        waves.tick([Control::Fire, keys[pilot.range(0..=3) as usize]]);
        mix(sum, waves.sky().checksum())
    }))
}

fn replay(bytes: &[u8]) -> Sum {
    let mut replay = Replay::new(Recording::load(bytes)?.0)?;
    Ok((replay.first_tick()..=replay.last_tick()).fold(0, |sum, tick| {
        replay.seek(tick);
        mix(sum, replay.world().checksum())
    }))
}

fn find_paths() -> Sum {
    let (mut random, mut sum) = (Random::new(2, 0), 0);
    let grid = Grid::from_walls(96, 96, |cell| cell.x * cell.y > 0 && random.range(0..=4) == 0)?;
    let mut finder = Pathfinder::new(grid, Mover::EIGHT_WAY);
    for _ in 0..200 {
        let [from, x, y] = [(); 3].map(|()| random.range(0..=95));
        let path = finder.find(Cell::new(from, 0), Cell::new(x, y))?.into_path();
        let cells = path.iter().flat_map(|path| &path.cells);
        sum = cells.fold(sum, |sum, cell| mix(sum, (cell.y * 96 + cell.x) as u64));
    }
    Ok(sum)
}
