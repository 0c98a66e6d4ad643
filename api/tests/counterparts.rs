//! Every public call of `World` and `Agent` is in each binding, or the binding says why not.
//!
//! A call is in a binding if its listing in `api/` has the type's name and then the call's, in any case
//! and with any punctuation: `wk_world_add_agent` and `World.AddAgent` are both `World::add_agent`.
//! Each other call has a line in `api/counterparts/BINDING.txt`, in one of two forms:
//!
//! ```text
//! World::clone_from = wk_world_copy
//! World::situation: Only the solver needs it.
//! ```

use std::collections::BTreeSet;
use std::fs;

fn read(name: &str) -> String {
    let path = format!("{}/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn rust_calls() -> BTreeSet<String> {
    let call = |line: &str| {
        let path = line.strip_prefix("pub ")?.split_once("fn watchkeep::")?.1.split('(').next()?;
        let (owner, name) = path.split_once("::")?;
        let [owner, name] = [owner, name].map(|it| it.split('<').next().unwrap_or(it));
        let is_call = owner == "World" || (owner == "Agent" && name != "clone");
        (is_call && name != "fmt").then(|| format!("{owner}::{name}"))
    };
    read("watchkeep").lines().filter_map(call).collect()
}

fn letters(name: &str) -> String {
    let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    letters.to_lowercase().trim_start_matches("wk").into()
}

fn problems(calls: &BTreeSet<String>, listing: &str, exceptions: &str) -> Vec<String> {
    let names = listing.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
    let names = BTreeSet::from_iter(names.map(letters));
    let mut missing = calls.clone();
    missing.retain(|call| !names.contains(&letters(call)));
    let mut problems = Vec::new();
    for line in exceptions.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (call, rest) = line.split_once(' ').unwrap_or((line, ""));
        if !missing.remove(call.trim_end_matches(':')) {
            problems.push(format!("this line is not needed: {line}"));
        }
        let is_explained = match rest.strip_prefix("= ") {
            Some(others) => others.split(", ").all(|other| names.contains(&letters(other))),
            None => call.ends_with(':') && !rest.is_empty(),
        };
        if !is_explained {
            problems.push(format!("this line gives neither a listed name nor a reason: {line}"));
        }
    }
    problems.extend(missing.iter().map(|call| format!("{call} has no counterpart and no reason")));
    problems
}

fn check(binding: &str) {
    let exceptions = read(&format!("counterparts/{binding}"));
    let problems = problems(&rust_calls(), &read(binding), &exceptions);
    assert!(problems.is_empty(), "in {binding}:\n{}", problems.join("\n"));
}

#[test]
fn c_offers_every_call() {
    check("c");
}

#[test]
fn csharp_offers_every_call() {
    check("csharp");
}

#[test]
fn js_offers_every_call() {
    check("js");
}

#[test]
fn a_missing_call_and_a_wrong_exception_are_reported() {
    let calls = rust_calls();
    let found = problems(&calls, "wk_world_step(a)", "World::step: no\nWorld::tick = wk_gone");
    assert!(found[0].contains("not needed") && found[1].contains("neither"));
    assert!(found.contains(&"World::add_agent has no counterpart and no reason".into()));
    assert!(found.contains(&"Agent::state has no counterpart and no reason".into()));
    assert_eq!(found.len(), calls.len());
}
