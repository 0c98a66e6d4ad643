//! A behaviour's text, what follows from it, and its history of edits.

use std::path::PathBuf;

use watchkeep::{Behavior, Error};

use super::inheritance::Base;
use super::{Graph, Names, Path, Step, Value, names, text};
use crate::source::behavior::base_text;

const MAX_UNDO: usize = 500;

/// An error, or one of the checker's warnings.
pub struct Finding {
    pub is_error: bool,
    pub line: usize,
    pub message: String,
    /// In the merged values. It is empty if the finding is about the whole file.
    pub path: Path,
}

/// All that follows from one text.
#[derive(Default)]
struct Reading {
    /// `None` if the text is not TOML.
    own: Option<Value>,
    base: Base,
    /// The name and text of each base that is not a stock behaviour, or why it cannot be read.
    base_files: Vec<(String, Result<String, String>)>,
    merged: Value,
    names: Names,
    graph: Graph,
    behavior: Option<Behavior>,
    findings: Vec<Finding>,
}

pub struct Document {
    text: String,
    /// Where the files are that it extends.
    folder: PathBuf,
    /// The texts of bases that came in a recording or an upload. They stand in for files that are missing.
    recorded_bases: Vec<(String, String)>,
    reading: Reading,
    undo: Vec<String>,
    redo: Vec<String>,
    /// Whether the next edit is undone together with the last.
    is_in_gesture: bool,
}

impl Document {
    pub fn new(text: String, folder: PathBuf, recorded_bases: Vec<(String, String)>) -> Self {
        let (reading, undo, redo, is_in_gesture) = Default::default();
        let mut document =
            Self { text, folder, recorded_bases, reading, undo, redo, is_in_gesture };
        document.read();
        document
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its values, with those that it inherits. They are empty if the text is not TOML.
    pub fn values(&self) -> &Value {
        &self.reading.merged
    }

    pub fn is_toml(&self) -> bool {
        self.reading.own.is_some()
    }

    pub fn graph(&self) -> &Graph {
        &self.reading.graph
    }

    pub fn names(&self) -> &Names {
        &self.reading.names
    }

    /// `None` while it has errors.
    pub fn behavior(&self) -> Option<&Behavior> {
        self.reading.behavior.as_ref()
    }

    pub fn findings(&self) -> &[Finding] {
        &self.reading.findings
    }

    pub fn is_inherited(&self, path: &[Step]) -> bool {
        self.reading.own.as_ref().is_some_and(|own| self.reading.base.gives(own, path))
    }

    /// In the merged values, the path of what begins that line.
    pub fn path_on_line(&self, line: usize) -> Path {
        let Some(own) = &self.reading.own else { return Path::new() };
        let text = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let column = 1 + text.chars().take_while(|it| it.is_whitespace()).count();
        let paths = text::paths_at(&self.text, [offset_of(&self.text, line, column)].into_iter());
        self.reading.base.merged_path(own, paths.concat())
    }

    /// The places, timers or signals that its bases declare under that key.
    pub fn inherited_declarations(&self, key: &str) -> impl Iterator<Item = &Value> {
        self.reading.base.declarations.iter().filter_map(move |file| file.get(key))
    }

    /// Changes the text so that it means these values. A refused edit changes nothing.
    pub fn set_values(&mut self, wanted: &Value) -> Result<(), String> {
        let own = self.reading.own.as_ref().ok_or("Mend the text first: it is not valid TOML.")?;
        let new = self.reading.base.own_part(own, wanted)?;
        let text = text::rewritten(&self.text, own, &new);
        if Value::parse(&text).as_ref() != Some(&new) {
            return Err(
                "This edit does not fit the way that the file is written. Make it in the text."
                    .into(),
            );
        }
        self.set_text(text);
        Ok(())
    }

    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Value) -> T) -> Result<T, String> {
        let mut values = self.values().clone();
        let made = change(&mut values);
        self.set_values(&values).map(|()| made)
    }

    /// Changes a declared name, and every reference to it.
    pub fn rename(&mut self, noun: &str, old: &str, new: &str) -> Result<(), String> {
        if old != new && self.names().get(noun).iter().any(|name| name == new) {
            return Err(format!("There is a {noun} called \"{new}\" already."));
        }
        self.edit(|file| names::rename(file, noun, old, new))
    }

    pub fn set_text(&mut self, text: String) {
        if text == self.text {
            return;
        }
        let old = std::mem::replace(&mut self.text, text);
        if !std::mem::replace(&mut self.is_in_gesture, true) {
            self.undo.drain(..(self.undo.len() + 1).saturating_sub(MAX_UNDO));
            self.undo.push(old);
        }
        self.redo.clear();
        self.read();
    }

    /// All edits since the last call are undone as one, such as those of one drag of a slider.
    pub fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        let Some(text) = self.undo.pop() else { return };
        self.redo.push(std::mem::replace(&mut self.text, text));
        self.end_gesture();
        self.read();
    }

    pub fn redo(&mut self) {
        let Some(text) = self.redo.pop() else { return };
        self.undo.push(std::mem::replace(&mut self.text, text));
        self.end_gesture();
        self.read();
    }

    /// Reads it again if it has moved to another folder, or a file that it extends has changed.
    pub fn follow_bases(&mut self, folder: PathBuf) {
        self.folder = folder;
        if self.reading.base_files.iter().any(|(name, text)| self.read_base(name) != *text) {
            self.read();
        }
    }

    fn read_base(&self, name: &str) -> Result<String, String> {
        let recorded = self.recorded_bases.iter().find(|base| base.0 == name);
        base_text(name, &self.folder.join(name))
            .or_else(|cause| recorded.map(|it| it.1.clone()).ok_or(cause))
    }

    fn read(&mut self) {
        let mut base_files = Vec::new();
        let compiled = Behavior::from_toml_with(&self.text, |name| {
            base_files.push((name.to_owned(), self.read_base(name)));
            base_files[base_files.len() - 1].1.clone()
        });
        let own = Value::parse(&self.text);
        let base = Base::new(bases_of(own.as_ref(), &base_files));
        let merged = own.as_ref().map(|own| base.merged(own)).unwrap_or_default();
        let mut findings = findings(&compiled);
        if let Some(own) = &own {
            let offsets = findings
                .iter()
                .map(|(finding, column)| offset_of(&self.text, finding.line, *column));
            for (path, (finding, _)) in
                text::paths_at(&self.text, offsets).into_iter().zip(&mut findings)
            {
                finding.path = base.merged_path(own, path);
            }
        }
        self.reading = Reading {
            names: Names::of(base.declarations.iter().chain([&merged])),
            // The chart stays while a line is half typed.
            graph: if own.is_some() {
                Graph::of(&merged)
            } else {
                std::mem::take(&mut self.reading.graph)
            },
            findings: findings.into_iter().map(|(finding, _)| finding).collect(),
            behavior: compiled.ok(),
            own,
            base,
            base_files,
            merged,
        };
    }
}

/// Follows `extends` through the stock behaviours and the files that the compiler asked for.
fn bases_of(own: Option<&Value>, files: &[(String, Result<String, String>)]) -> Vec<Value> {
    let (mut files, mut bases) = (files.iter(), Vec::new());
    while let Some(name) = bases.last().or(own).and_then(|file| file.text_of("extends")) {
        let stock = Behavior::stock(name).map(|stock| stock.source().to_owned());
        let text = stock.or_else(|| files.next()?.1.clone().ok());
        let Some(base) = text.and_then(|text| Value::parse(&text)) else { break };
        bases.push(base);
    }
    bases
}

/// Each with its column.
fn findings(compiled: &Result<Behavior, Error>) -> Vec<(Finding, usize)> {
    let finding = |line, column, message: &str| {
        let (is_error, path) = (compiled.is_err(), Path::new());
        (Finding { is_error, line, message: message.into(), path }, column)
    };
    let (first, others) = match compiled {
        Ok(behavior) => (None, behavior.warnings()),
        Err(Error::Behavior { line, column, message, others, .. }) => {
            (Some(finding(*line, *column, message)), others.clone())
        }
        Err(other) => (Some(finding(1, 1, &other.to_string())), Vec::new()),
    };
    first
        .into_iter()
        .chain(others.iter().map(|it| finding(it.line, it.column, &it.message)))
        .collect()
}

/// Lines and columns count from 1. The compiler puts what is about the whole file at its very start.
fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let within = text[start..].char_indices().nth(column.saturating_sub(1));
    within.map(|(offset, _)| start + offset).filter(|&offset| offset > 0).unwrap_or(text.len())
}
