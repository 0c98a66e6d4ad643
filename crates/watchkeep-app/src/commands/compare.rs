//! `watchkeep compare`.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use serde_json::json;
use watchkeep::{Behavior, Change, Recording};

use crate::cli::CompareArgs;
use crate::failure::{Failure, NO};
use crate::output::{self, printable, wrapped};
use crate::recording::edited::original_of;
use crate::source::{self, Source};
use crate::words::counted;

struct Outcome {
    file: String,
    /// The states of the behaviour that was replaced, if the recording has others too.
    guess: Option<String>,
    has_behavior: bool,
    change: Option<Change>,
}

pub fn run(args: &CompareArgs) -> Result<ExitCode, Failure> {
    let edited = source::behavior(&args.behavior)?;
    let old = args.replaces.as_deref().map(source::behavior).transpose()?;
    let compare = |path| compare(path, old.as_ref(), &edited).map_err(|it| it.in_full());
    let outcomes: Vec<_> = args.files.par_iter().map(|path| compare(path.as_path())).collect();
    let outcomes = Result::<Vec<_>, _>::from_iter(outcomes).map_err(Failure::Message)?;
    if outcomes.iter().all(|it| !it.has_behavior) {
        return Err(Failure::Message(match args.replaces {
            Some(_) => {
                "no agent in these recordings has the behaviour that --replaces names".into()
            }
            None => "these recordings have no agents".into(),
        }));
    }
    if args.common.json {
        print_json(&outcomes)?;
    } else {
        print_for_people(&outcomes)?;
    }
    Ok(if outcomes.iter().any(|it| it.change.is_some()) { NO.into() } else { ExitCode::SUCCESS })
}

fn compare(path: &Path, old: Option<&Behavior>, edited: &Behavior) -> Result<Outcome, Failure> {
    let file = path.to_string_lossy().into_owned();
    let source = Source::file(path, "")?;
    let (recording, _) = Recording::load(&source.bytes).map_err(|cause| source.refusal(cause))?;
    let is_a_guess = old.is_none() && recording.behaviors().len() > 1;
    let old = old.or_else(|| original_of(edited, recording.behaviors()));
    let Some(old) = old.filter(|old| recording.behaviors().iter().any(|it| it.acts_like(old)))
    else {
        return Ok(Outcome { file, guess: None, has_behavior: false, change: None });
    };
    let played = recording.compare(old, edited).and_then(|mut comparison| {
        comparison.run(u64::MAX)?;
        Ok(comparison.change().cloned())
    });
    let change = played.map_err(|cause| {
        source.refusal(format!("the edited behaviour does not fit this game: {cause}"))
    })?;
    let guess = is_a_guess.then(|| Vec::from_iter(old.states()).join(", "));
    Ok(Outcome { file, guess, has_behavior: true, change })
}

fn print_json(outcomes: &[Outcome]) -> io::Result<()> {
    let change = |outcome: &Outcome| {
        let Change { tick, agent, line, text, .. } = outcome.change.as_ref()?;
        Some(
            json!({ "file": outcome.file, "tick": tick, "agent": agent.number(), "line": line, "text": text }),
        )
    };
    let skipped = outcomes.iter().filter(|it| !it.has_behavior).map(|it| &it.file);
    output::print_json(&json!({
        "changes": Vec::from_iter(outcomes.iter().filter_map(change)),
        "skipped": Vec::from_iter(skipped),
    }))
}

fn print_for_people(outcomes: &[Outcome]) -> io::Result<()> {
    let mut out = output::stdout();
    let indented = |text: &str| wrapped(text, ["  ", "  "]);
    for Outcome { file, guess, has_behavior, change } in outcomes {
        let file = printable(file);
        match change {
            Some(Change { tick, text, .. }) => {
                writeln!(out, "{file}, tick {tick}:\n{}", indented(text))?
            }
            None if *has_behavior => writeln!(out, "{file}: no decision differs.")?,
            None => writeln!(out, "{file}: no agent has that behaviour.")?,
        }
        if let Some(states) = guess {
            let note = format!(
                "The edit replaced the behaviour with the states {states}. --replaces names another."
            );
            writeln!(out, "{}", indented(&note))?;
        }
    }
    let changed = outcomes.iter().filter(|it| it.change.is_some()).count();
    if changed > 0 {
        writeln!(
            out,
            "\nIt changes {changed} of {}. Past such a tick the recorded positions no longer apply, so nothing later is known.",
            counted(outcomes.len(), "recording")
        )?;
    }
    out.flush()
}
