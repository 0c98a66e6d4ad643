//! Prints the golden values, or one scene's trace.
//!
//! - `golden` prints what `golden.txt` should hold.
//! - `golden --checksums` adds each scene's state checksum, to compare platforms with each other.
//! - `golden NAME` prints that scene's trace, to compare two commits with `diff`.

use std::process::ExitCode;

use watchkeep_golden::{Scene, scenes};

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        // In a browser the page calls `checksums` itself.
        None if cfg!(target_family = "wasm") => {}
        None => scenes().iter().for_each(|it| println!("{} {}", it.play().summary(), it.name)),
        Some("--checksums") => print!("{}", checksums()),
        Some(name) => {
            let Some(scene) = scenes().into_iter().find(|scene| scene.name == name) else {
                eprintln!("error: golden.txt has no scene called {name}");
                return ExitCode::from(2);
            };
            scene.play().ticks().iter().for_each(|tick| print!("{tick}"));
        }
    }
    ExitCode::SUCCESS
}

/// A line for each scene: the checksum of its states, and then its line of `golden.txt`.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn checksums() -> String {
    let line = |scene: &Scene| {
        let trace = scene.play();
        format!("{:016x} {} {}\n", trace.checksum(), trace.summary(), scene.name)
    };
    scenes().iter().map(line).collect()
}
