//! Saves of both versions.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use watchkeep::World;
use watchkeep_fuzz::{envelope, mutate, play};

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::contents(buffer, [size, most], seed, fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let Ok((world, _)) = World::load(&envelope::wrap(b"WKEEPSAV", input)) else { return };
    play::world(world, 8);
});
