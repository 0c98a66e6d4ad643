//! Behaviours, with the files that they extend.

#![no_main]

use std::hint::black_box;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use watchkeep::{Behavior, Replay, World};
use watchkeep_fuzz::{files, mutate, play, yard};

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(buffer, [size, most], seed, fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let (main, find) = files(input);
    let Ok(text) = str::from_utf8(main) else { return };
    let base = |path: &str| String::from_utf8(find(path)?).map_err(|error| error.to_string());
    let behavior = match Behavior::from_toml_with(text, base) {
        Ok(behavior) => behavior,
        Err(error) => return drop(black_box(error.to_string())),
    };
    black_box((behavior.warnings(), behavior.to_graphviz(), behavior.to_mermaid()));

    let mut world = yard::empty(input.len()).expect("the yard is valid");
    if yard::fill(&mut world, &behavior).is_err() {
        return;
    }
    world.start_recording();
    (0..16).for_each(|_| play::tick(&mut world));
    let recording = world.recording().expect("it was started");
    play::replay(&mut Replay::lazy(recording).expect("its own recording opens"));

    let save = world.save(&[]).expect("a small world can be saved");
    let (loaded, _) = World::load(&save).expect("its own save loads");
    assert_eq!(loaded.checksum(), world.checksum());
});
