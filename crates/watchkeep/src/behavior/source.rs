//! The text of a behaviour, and of the files that it extends.

use std::sync::Arc;

use crate::error::Warning;

/// One file. Byte offsets count through all of a behaviour's files in turn.
#[derive(Debug)]
pub(super) struct SourceFile {
    /// As `extends` names it. The behaviour's own file has an empty name.
    pub name: Arc<str>,
    pub text: Box<str>,
    /// The offset of its first byte after any byte-order mark.
    pub start: usize,
}

impl SourceFile {
    pub fn without_bom(&self) -> &str {
        self.text.trim_start_matches('\u{feff}')
    }
}

#[derive(Debug)]
pub(super) struct Source {
    /// The behaviour's own file, then the one that it extends, and so on.
    pub files: Vec<SourceFile>,
    /// The offset of the value of `extends` in its own file.
    pub extends_offset: usize,
}

impl Source {
    pub fn new(text: &str) -> Self {
        let file = SourceFile { name: Arc::default(), text: text.into(), start: 0 };
        Self { files: vec![file], extends_offset: 0 }
    }

    pub fn last(&self) -> &SourceFile {
        &self.files[self.files.len() - 1]
    }

    pub fn add_base(&mut self, name: &str, text: String) {
        let start = self.last().start + self.last().text.len() + 1;
        self.files.push(SourceFile { name: name.into(), text: text.into(), start });
    }

    pub fn lines(&self) -> Lines<'_> {
        let starts = self.files.iter().flat_map(|file| {
            let breaks = file.without_bom().match_indices('\n').map(|(offset, _)| offset + 1);
            [0].into_iter().chain(breaks).map(|offset| file.start + offset)
        });
        Lines { source: self, starts: starts.collect() }
    }
}

/// Turns byte offsets into lines and columns.
pub(super) struct Lines<'s> {
    source: &'s Source,
    /// The offset of each line of each file.
    starts: Vec<usize>,
}

impl Lines<'_> {
    /// The line in the behaviour's own file, from 1. What is inherited is on the line of `extends`.
    pub fn own_line(&self, offset: usize) -> usize {
        match self.locate(offset) {
            (file, _) if file.start > 0 => self.locate(self.source.extends_offset).1,
            (_, line) => line,
        }
    }

    /// Such as `line 9`, or `line 55 of "guard"`.
    pub fn cite(&self, offset: usize) -> String {
        match self.locate(offset) {
            (file, line) if file.start > 0 => format!("line {line} of \"{}\"", file.name),
            (_, line) => format!("line {line}"),
        }
    }

    /// A message about what is inherited points at `extends`, and cites its real place.
    pub fn warning(&self, offset: usize, message: String) -> Warning {
        let (file, line) = self.locate(offset);
        if file.start > 0 {
            let message = format!("on {}: {message}", self.cite(offset));
            return self.warning(self.source.extends_offset, message);
        }
        let text = file.without_bom();
        let before = &text[self.starts[line - 1]..text.floor_char_boundary(offset)];
        Warning { line, column: 1 + before.chars().count(), message }
    }

    /// The file, and the line in it from 1.
    pub fn locate(&self, offset: usize) -> (&SourceFile, usize) {
        let files = &self.source.files;
        let file = &files[files.partition_point(|file| file.start <= offset) - 1];
        let count = |end: usize| self.starts.partition_point(|&start| start < end);
        (file, count(offset + 1) - count(file.start))
    }
}
