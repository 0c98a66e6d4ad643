//! `watchkeep check`.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;
use watchkeep_levels::{Severity, decode_text};

use crate::cli::CheckArgs;
use crate::failure::{BAD_INPUT, Failure, Findings, NO};
use crate::load::{Need, Source};
use crate::output::{self, counted, printable};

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
    let (mut report, mut exit_code) = (Report::default(), 0);
    let mut printed = Ok(());
    for path in &args.files {
        match examine(path) {
            Ok(findings) | Err(Failure::File(findings)) => {
                exit_code = exit_code.max(if findings.has_errors() { NO } else { 0 });
                if !args.common.json {
                    printed = printed.and(print_for_people(&findings));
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
        _ => Ok(ExitCode::from(exit_code)),
    }
}

fn examine(path: &Path) -> Result<Findings, Failure> {
    let source = Source::level(path)?;
    if is_behavior(path, &source.bytes) {
        source.behavior().map(|_| source.findings(Vec::new()))
    } else {
        source.open(Need::Finished).map(|(_, warnings)| warnings)
    }
}

fn is_behavior(path: &Path, bytes: &[u8]) -> bool {
    let has_states = |text: String| {
        text.lines()
            .map(str::trim)
            .take_while(|&line| line != "---")
            .any(|line| line.starts_with("[states."))
    };
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        || (bytes.len() <= watchkeep::Behavior::MAX_BYTES
            && decode_text(bytes).is_ok_and(has_states))
}

fn print_for_people(findings: &Findings) -> io::Result<()> {
    findings.print();
    let count = |severity| findings.diagnostics.iter().filter(|d| d.severity == severity).count();
    let verdict = match (count(Severity::Error), count(Severity::Warning)) {
        (0, 0) => "ok".into(),
        (0, warnings) => format!("ok, with {}", counted(warnings, "warning")),
        (errors, _) => counted(errors, "error"),
    };
    let mut out = output::stdout();
    writeln!(out, "{}: {verdict}", printable(&findings.file))?;
    out.flush()
}
