//! Why a command could not do its job, and how a fault in a file is shown.

use std::io;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use watchkeep_levels::{Diagnostic, RuleCount, Severity, decode_text};

use crate::output::{note, printable};

/// The exit code for "the answer is no".
pub const NO: u8 = 1;
/// The exit code for wrong usage or unreadable input.
pub const BAD_INPUT: u8 = 2;
/// The exit code for "undecided within the budget".
pub const UNDECIDED: u8 = 3;

/// More findings than this in one file are counted and not listed.
const MAX_LISTED: usize = 20;
/// How much of a line is quoted on either side of a fault.
const CONTEXT: usize = 60;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Message(String),
    #[error("{}", .0.first_line())]
    File(Findings),
    #[error("cannot write to the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn message(cause: impl ToString) -> Self {
        Self::Message(cause.to_string())
    }

    /// Makes failures that name the flag whose value was at fault.
    pub fn in_flag(flag: &'static str) -> impl Fn(watchkeep::Error) -> Self {
        move |error| Self::Message(format!("{flag}: {error}"))
    }

    /// With the findings after the first, which may explain it, for where nothing is printed.
    pub fn in_full(&self) -> String {
        const MOST: usize = 5;
        let Self::File(findings) = self else { return self.to_string() };
        let lines = findings.lines();
        let more = (lines.len() > MOST).then(|| format!("and {} more", lines.len() - MOST));
        let rest = lines.into_iter().take(MOST).skip(1).chain(more);
        Vec::from_iter([findings.first_line()].into_iter().chain(rest)).join(" · ")
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::File(findings) => findings.print(),
            other => {
                note(format_args!("{} {}", label(Severity::Error), printable(&other.to_string())))
            }
        }
        ExitCode::from(BAD_INPUT)
    }
}

/// Prints a warning that is about no one file.
pub fn warn(text: &str) {
    note(format_args!("{} {}", label(Severity::Warning), printable(text)));
}

/// What is wrong with one file.
#[derive(Debug)]
pub struct Findings {
    pub file: String,
    pub diagnostics: Vec<Diagnostic>,
    /// For a map whose walls could not be guessed, the rules to choose from.
    pub candidates: Vec<RuleCount>,
    /// For the first diagnostics, their line of the file with a mark under the place.
    quotes: Vec<String>,
    /// Otherwise their lines and columns mean nothing.
    has_places: bool,
}

impl Findings {
    pub fn new(file: &str, bytes: &[u8], diagnostics: Vec<Diagnostic>) -> Self {
        let text = if diagnostics.is_empty() { None } else { decode_text(bytes).ok() };
        let quote_for = |found: &Diagnostic| {
            let line = text.as_ref().and_then(|text| text.lines().nth(found.line - 1));
            line.map_or_else(String::new, |line| quote(line, found.column))
        };
        let quotes = diagnostics.iter().take(MAX_LISTED).map(quote_for).collect();
        Self {
            file: file.to_owned(),
            diagnostics,
            candidates: Vec::new(),
            quotes,
            has_places: true,
        }
    }

    pub fn about_the_whole(file: &str, diagnostics: Vec<Diagnostic>) -> Self {
        Self { has_places: false, ..Self::new(file, &[], diagnostics) }
    }

    fn place(&self, Diagnostic { line, column, .. }: &Diagnostic) -> String {
        if self.has_places { format!("{}:{line}:{column}", self.file) } else { self.file.clone() }
    }

    /// One that has no line to quote.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
        self.quotes.resize(self.diagnostics.len().min(MAX_LISTED), String::new());
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|found| found.severity == Severity::Error)
    }

    pub fn print(&self) {
        let file = printable(&self.file);
        for (found, quote) in self.diagnostics.iter().zip(&self.quotes) {
            let Diagnostic { severity, message, .. } = found;
            let (label, message) = (label(*severity), printable(message));
            note(format_args!("{}: {label} {message}{quote}", printable(&self.place(found))));
        }
        if self.diagnostics.len() > MAX_LISTED {
            note(format_args!("{file}: and {} more", self.diagnostics.len() - MAX_LISTED));
        }
    }

    /// One line for each finding, with no quotes and no folders, as a window shows them.
    pub fn lines(&self) -> Vec<String> {
        let file = crate::files::short_name(self.file.as_ref());
        let short = Self { has_places: self.has_places, ..Self::new(&file, &[], Vec::new()) };
        let line = |found: &Diagnostic| format!("{}: {}", short.place(found), found.message);
        self.diagnostics.iter().map(line).collect()
    }

    fn first_line(&self) -> String {
        self.diagnostics.first().map_or_else(String::new, |found| {
            format!("{}: {}: {}", self.place(found), found.severity, found.message)
        })
    }
}

fn label(severity: Severity) -> String {
    let color = if severity == Severity::Error { AnsiColor::Red } else { AnsiColor::Yellow };
    let style = Style::new().bold().fg_color(Some(color.into()));
    format!("{style}{severity}:{style:#}")
}

fn quote(line: &str, column: usize) -> String {
    let start = column.saturating_sub(CONTEXT + 1);
    let mut shown = line.chars().skip(start).map(|c| if c == '\t' { ' ' } else { c });
    let before: String = shown.by_ref().take(column - 1 - start).collect();
    let after: String = shown.take(CONTEXT).collect();
    let (before, after) = (printable(&before), printable(&after));
    format!("\n    {before}{after}\n    {}^", " ".repeat(before.chars().count()))
}
