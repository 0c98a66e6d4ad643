//! Recordings of both versions, and streamed ones.

#![no_main]

use std::io::Cursor;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use watchkeep::{Recording, Replay};
use watchkeep_fuzz::{envelope, mutate, play};

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::contents(buffer, [size, most], seed, fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let file = envelope::wrap(b"WKEEPREC", input);
    // A stream is opened while it is half written, and followed from there.
    let is_stream = input.first() == Some(&envelope::STREAM);
    let first = &file[..if is_stream { file.len() * 3 / 4 } else { file.len() }];
    let Ok((recording, _)) = Recording::load(first) else { return };
    play::compare(&recording);
    let Ok(mut replay) = Replay::lazy(recording) else { return };
    play::replay(&mut replay);
    if is_stream {
        replay.seek_partly(replay.last_tick(), 20);
        _ = replay.follow(&mut Cursor::new(&file));
        play::replay(&mut replay);
    }
    replay.recording().save(&[]).expect("a small recording can be saved");
});
