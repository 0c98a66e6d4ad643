//! Levels as text, and Moving AI maps and scenarios.

#![no_main]

use std::hint::black_box;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use watchkeep::Grid;
use watchkeep_fuzz::{import, mutate};
use watchkeep_levels::{LevelFile, Scenario};

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(buffer, [size, most], seed, fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    match LevelFile::parse(input) {
        Ok(file) => {
            black_box(file.check());
            import::level(file.level());
        }
        Err(error) => drop(black_box(error.to_string())),
    }
    if let Ok(scenario) = Scenario::parse(input) {
        let grid = Grid::from_walls(8, 8, |cell| cell.x == 3).expect("the size is valid");
        _ = black_box((scenario.check(&grid), scenario.without_blocked_rows(&grid)));
        black_box(scenario.rows().iter().filter(|row| row.matches(Some(2.0))).count());
    }
});
