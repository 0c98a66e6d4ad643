//! Tiled maps, with their tilesets, templates, projects and worlds.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use watchkeep_fuzz::{import, mutate};

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(buffer, [size, most], seed, fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| import::map(input));
