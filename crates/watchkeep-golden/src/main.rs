//! Prints the golden values or one scene's trace, and checks what the bindings make of the scenes.
//!
//! - `golden` prints what `golden.txt` should hold.
//! - `golden --checksums` adds each scene's state checksum, to compare platforms with each other.
//! - `golden NAME` prints that scene's trace, to compare two commits with `diff`.
//! - `golden --check [--without FIELD,…] [--only PREFIX…]` reads a binding's traces from standard
//!   input. `check.rs` has their format.
//! - `golden --write-save FILE` and `golden --check-save FILE` begin and end the exchange of a save
//!   between bindings. `exchange.rs` says what each does with it.

use std::process::ExitCode;
use std::{fs, io};

use watchkeep_golden::check::{Coverage, check};
use watchkeep_golden::exchange::{check_save, first_save};
use watchkeep_golden::{Result, Scene, scenes};

fn main() -> ExitCode {
    let args = Vec::from_iter(std::env::args().skip(1));
    let Err(error) = run(&Vec::from_iter(args.iter().map(String::as_str))) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error}");
    ExitCode::from(2)
}

fn run(args: &[&str]) -> Result {
    match args {
        // In a browser the page calls `checksums` itself.
        [] if cfg!(target_family = "wasm") => {}
        [] => scenes().iter().for_each(|it| println!("{} {}", it.play().summary(), it.name)),
        ["--checksums"] => print!("{}", checksums()),
        ["--check", options @ ..] => {
            let count = check(&io::read_to_string(io::stdin())?, &coverage(options)?)?;
            println!("{count} scenes agree with Rust.");
        }
        ["--write-save", file] => fs::write(file, first_save()?)?,
        ["--check-save", file] => {
            println!("The save agrees with Rust after {} ticks.", check_save(&fs::read(file)?)?);
        }
        [name, ..] => {
            let scene = scenes().into_iter().find(|scene| scene.name == *name);
            let scene = scene.ok_or(format!("golden.txt has no scene called {name}"))?;
            scene.play().ticks().iter().for_each(|tick| print!("{tick}"));
        }
    }
    Ok(())
}

fn coverage(options: &[&str]) -> Result<Coverage> {
    match options {
        [] => Ok(Coverage::default()),
        ["--without", fields, rest @ ..] => {
            Ok(Coverage { without: fields.split(',').map(Into::into).collect(), ..coverage(rest)? })
        }
        ["--only", prefixes @ ..] => {
            Ok(Coverage { only: prefixes.iter().map(|&it| it.into()).collect(), without: vec![] })
        }
        [other, ..] => Err(format!("--check has no option {other}").into()),
    }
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
