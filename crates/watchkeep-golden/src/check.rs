//! Compares the traces that a binding printed with those of the same scenes in Rust.
//!
//! A binding plays each scene through its own calls, and prints:
//!
//! ```text
//! scene guards/free
//! tick 1 00c0ffee00c0ffee
//!   agent 0 patrol; at 3.5,7.5; velocity 0,0; …
//!   event 0 state patrol to notice
//! ```
//!
//! That is the text of [`Trace`], with three differences. The world's checksum follows each tick's
//! number, in 16 hexadecimal digits. Other numbers may have any form that reads back as the same
//! `f32`. An event that the trace writes with `Debug` has only its name, as `event 3 TaskStarted`.

use crate::{Result, Scene, Trace, cast, creatures, guards};

/// What a binding's traces must hold.
#[derive(Default)]
pub struct Coverage {
    /// The scenes whose names begin with one of these. If there are none, every scene.
    pub only: Vec<String>,
    /// What the binding does not offer: fields of an agent, `checksum`, or events by their first word.
    pub without: Vec<String>,
}

/// Gives the number of scenes that agree, or else the first difference.
pub fn check(printed: &str, coverage: &Coverage) -> Result<usize> {
    let scenes = [guards::scenes(), creatures::scenes(), cast::scenes()].into_iter().flatten();
    let is_wanted = |scene: &Scene| {
        coverage.only.is_empty() || coverage.only.iter().any(|it| scene.name.starts_with(it))
    };
    let scenes = Vec::from_iter(scenes.filter(is_wanted));
    if scenes.is_empty() {
        return Err("no scene has such a name".into());
    }
    for scene in &scenes {
        let title = format!("scene {}", scene.name);
        let lines = printed.lines().skip_while(|line| *line != title).skip(1);
        let theirs = lines.take_while(|line| !line.starts_with("scene "));
        compare(&scene.play(), theirs, &coverage.without)
            .map_err(|difference| format!("{}, {difference}", scene.name))?;
    }
    Ok(scenes.len())
}

fn compare<'a>(trace: &Trace, theirs: impl Iterator<Item = &'a str>, without: &[String]) -> Result {
    let mut theirs = theirs.filter_map(|line| normalize(line, without));
    for (tick, checksum) in trace.ticks().iter().zip(trace.world_checksums()) {
        let (title, rest) = tick.split_once('\n').expect("an entry has a title");
        let first = format!("{title} {checksum:016x}");
        let lines = [first.as_str()].into_iter().chain(rest.lines());
        for ours in lines.filter_map(|line| normalize(line, without)) {
            let found = theirs.next().unwrap_or_else(|| "(nothing)".into());
            if found != ours {
                return Err(format!("{title}:\n   Rust: {ours}\nbinding: {found}").into());
            }
        }
    }
    theirs.next().map_or(Ok(()), |extra| Err(format!("after the end: {extra}").into()))
}

/// The line in the form in which it is compared, unless all of it is left out.
fn normalize(line: &str, without: &[String]) -> Option<String> {
    let is_left_out = |text: &str| {
        let begins_with = |name: &String| text.strip_prefix(name.as_str());
        without.iter().filter_map(begins_with).any(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    let line = line.trim();
    let words = Vec::from_iter(line.splitn(3, ' '));
    match words[..] {
        ["tick", number, ..] if is_left_out("checksum") => Some(format!("tick {number}")),
        ["tick", ..] => Some(line.into()),
        ["event", _, what] if is_left_out(what) => None,
        ["event", ..] => line.split(" {").next().map(Into::into),
        _ => {
            let fields = line.split("; ").filter(|field| !is_left_out(field));
            Some(Vec::from_iter(fields.map(with_numbers_as_f32)).join("; "))
        }
    }
}

fn with_numbers_as_f32(mut text: &str) -> String {
    let mut result = String::new();
    while let Some(start) = text.find(|c: char| c.is_ascii_digit() || c == '-') {
        result += &text[..start];
        text = &text[start..];
        let longest = text.find(|c: char| !c.is_ascii_digit() && !"-+.eE".contains(c));
        let mut ends = (1..=longest.unwrap_or(text.len())).rev();
        let number = ends.find_map(|end| Some((text[..end].parse::<f32>().ok()?, end)));
        // Adding 0 turns -0 into 0, which JavaScript prints alike.
        let (written, end) =
            number.map_or(("-".into(), 1), |(number, end)| ((number + 0.0).to_string(), end));
        result += &written;
        text = &text[end..];
    }
    result + text
}
