//! `watchkeep check`.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;
use watchkeep_levels::{Diagnostic, LevelFile, Severity, decode_text};

use super::host;
use super::requirements::Breach;
use super::solve::watched;
use crate::cli::{Budget, CheckArgs};
use crate::failure::{BAD_INPUT, Failure, Findings, NO, UNDECIDED};
use crate::interrupt;
use crate::output::{self, printable};
use crate::source::import::whole_file;
use crate::source::{Need, Source};
use crate::words::counted;

const EXTENSIONS: [&str; 6] = ["txt", "tmx", "tmj", "ldtk", "map", "toml"];

#[derive(Default, Serialize)]
struct Report {
    problems: Vec<Problem>,
}

/// A file that cannot be read has no line or column.
#[derive(Serialize)]
struct Problem {
    file: String,
    line: Option<usize>,
    column: Option<usize>,
    severity: String,
    message: String,
}

pub fn files(args: &CheckArgs) -> Result<ExitCode, Failure> {
    if args.requirements.are_none() && !args.host.are_none() {
        let cause = "--behavior and the flags for tasks and signals need something to prove, such as --require";
        return Err(Failure::message(cause));
    }
    let (mut report, mut exit_code) = (Report::default(), 0);
    let mut printed = Ok(());
    let mut is_undecided = false;
    for path in &files_in(&args.files)? {
        let mut is_open = false;
        match examine(path, args, &mut is_open) {
            Ok(findings) | Err(Failure::File(findings)) => {
                exit_code = exit_code.max(if findings.has_errors() { NO } else { 0 });
                is_undecided |= is_open;
                if !args.common.json {
                    printed = printed.and(print_for_people(&findings, is_open));
                }
                report.problems.extend(findings.diagnostics.into_iter().map(|found| Problem {
                    file: findings.file.clone(),
                    line: Some(found.line),
                    column: Some(found.column),
                    severity: found.severity.to_string(),
                    message: found.message,
                }));
            }
            Err(unreadable) => {
                exit_code = BAD_INPUT;
                report.problems.push(Problem {
                    file: path.display().to_string(),
                    line: None,
                    column: None,
                    severity: Severity::Error.to_string(),
                    message: unreadable.to_string(),
                });
                unreadable.report();
            }
        }
    }
    if args.common.json {
        printed = output::print_json(&report);
    }
    // A closed pipe must not turn a broken level into a pass.
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if exit_code == 0 && is_undecided => Ok(UNDECIDED.into()),
        _ => Ok(ExitCode::from(exit_code)),
    }
}

/// A folder stands for the levels and behaviours in it, but not for those in its own folders.
fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        let Ok(entries) = fs::read_dir(path) else {
            files.push(path.clone());
            continue;
        };
        let is_ours = |file: &PathBuf| {
            file.is_file()
                && EXTENSIONS
                    .iter()
                    .any(|ours| file.extension().is_some_and(|its| its.eq_ignore_ascii_case(ours)))
        };
        let inside =
            BTreeSet::from_iter(entries.flatten().map(|entry| entry.path()).filter(is_ours));
        if inside.is_empty() {
            return Err(Failure::Message(format!(
                "{}: no file in this folder ends in .{}",
                path.display(),
                EXTENSIONS.join(", .")
            )));
        }
        files.extend(inside);
    }
    Ok(files)
}

fn examine(path: &Path, args: &CheckArgs, is_undecided: &mut bool) -> Result<Findings, Failure> {
    let source = Source::level(path)?.with_options(args.import.options());
    if is_behavior(path, &source.bytes) {
        let warnings = source.behavior()?.warnings().into_iter();
        let warnings = warnings.map(|it| Diagnostic::warning(it.line, it.column, it.message));
        return Ok(source.findings(warnings.collect()));
    } else if args.requirements.are_none() {
        return source.open(Need::Finished).map(|(_, warnings)| warnings);
    }
    let (opened, mut findings) = source.open(Need::Playable)?;
    let (game, budget) = (args.host.game(&opened)?, args.budget.question(Budget::STATES_EACH));
    let missing = host::warnings(&game.missing());
    let advice = match missing.is_empty() {
        true => "a larger --max-states may settle it",
        false => "it may depend on what is not modelled",
    };
    missing.into_iter().for_each(|warning| findings.add(whole_file(Severity::Warning, warning)));
    for breach in
        watched(budget, |watch| args.requirements.breaches(&game, budget, args.common.seed, watch))
    {
        *is_undecided |= matches!(breach, Breach::Undecided(_));
        findings.add(match breach {
            Breach::Proven(cause) => whole_file(Severity::Error, cause),
            Breach::Undecided(cause) if interrupt::has_come() => {
                whole_file(Severity::Warning, format!("{cause}; the search was interrupted"))
            }
            Breach::Undecided(cause) => whole_file(Severity::Warning, format!("{cause}; {advice}")),
        });
    }
    Ok(findings)
}

fn is_behavior(path: &Path, bytes: &[u8]) -> bool {
    let has_behavior_keys = |text: String| {
        text.lines()
            .map(str::trim)
            .take_while(|&line| line != "---")
            .any(|line| line.starts_with("[states.") || line.starts_with("extends"))
    };
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        || (bytes.len() <= watchkeep::Behavior::MAX_BYTES
            && decode_text(bytes).is_ok_and(has_behavior_keys)
            && LevelFile::parse(bytes).is_err())
}

fn print_for_people(findings: &Findings, is_undecided: bool) -> io::Result<()> {
    findings.print();
    let count = |severity| findings.diagnostics.iter().filter(|d| d.severity == severity).count();
    let verdict = match (count(Severity::Error), count(Severity::Warning)) {
        (0, _) if is_undecided => "undecided".into(),
        (0, 0) => "ok".into(),
        (0, warnings) => format!("ok, with {}", counted(warnings, "warning")),
        (errors, _) => counted(errors, "error"),
    };
    let mut out = output::stdout();
    writeln!(out, "{}: {verdict}", printable(&findings.file))?;
    out.flush()
}
