//! Where each header, key and list item of a TOML text is.

use std::collections::HashMap;
use std::ops::Range;

use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, parse_document};

use crate::authoring::{Path, Step};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// `[a.b]` or `[[a.b]]`, with the lines under it.
    Section,
    /// `a.b = 1` in a section, or at the top of the file.
    Line,
    /// `a.b = 1` between braces, or an item between brackets.
    Inline,
}

#[derive(Clone)]
pub struct Entry {
    pub path: Path,
    pub form: Form,
    /// How many steps of the path belong to the section, braces or brackets that it is in.
    pub depth: usize,
    /// Each key that it spells out, with that key's index in the path.
    pub keys: Vec<(usize, Range<usize>)>,
    pub span: Range<usize>,
    /// For a section, this is its header.
    pub value: Range<usize>,
    /// The offset of the comma that follows it.
    pub comma: Option<usize>,
}

/// The entries are in the order in which they begin.
pub struct Outline(Vec<Entry>);

impl Outline {
    /// The text must be valid TOML.
    pub fn new(text: &str) -> Self {
        let (source, mut events) = (Source::new(text), Vec::<Event>::new());
        parse_document(&source.lex().into_vec(), &mut events, &mut ());
        let mut reader = Reader::default();
        for event in events {
            let span = event.span().start()..event.span().end();
            match event.kind() {
                EventKind::SimpleKey => {
                    let mut key = String::new();
                    source.get(event).inspect(|raw| raw.decode_key(&mut key, &mut ()));
                    reader.keys.push((key, span));
                }
                kind => reader.take(kind, span),
            }
        }
        Self(reader.entries)
    }

    /// The entry that has exactly this path. A table may have none, if only its keys spell it out.
    pub fn exact(&self, path: &[Step]) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.path == path)
    }

    /// That entry, and all those inside the value.
    pub fn under<'o>(&'o self, path: &'o [Step]) -> impl DoubleEndedIterator<Item = &'o Entry> {
        self.0.iter().filter(move |entry| entry.path.starts_with(path))
    }

    /// What is written directly in the section, braces or brackets with this path.
    pub fn members<'o>(&'o self, path: &'o [Step]) -> impl DoubleEndedIterator<Item = &'o Entry> {
        self.under(path).filter(|entry| entry.form != Form::Section && entry.depth == path.len())
    }

    /// From the start of the first entry under the path to the end of the last.
    pub fn extent(&self, path: &[Step]) -> Option<Range<usize>> {
        let end = self.under(path).map(|entry| entry.span.end).max()?;
        Some(self.under(path).next()?.span.start..end)
    }

    pub fn path_at(&self, offset: usize) -> Path {
        let Some(entry) = self.0.iter().rfind(|entry| entry.span.contains(&offset)) else {
            return Path::new();
        };
        let key = entry.keys.iter().find(|(_, span)| span.contains(&offset));
        entry.path[..key.map_or(entry.path.len(), |(index, _)| index + 1)].to_vec()
    }
}

#[derive(Default)]
struct Reader {
    entries: Vec<Entry>,
    /// The keys that have been read since the last entry began.
    keys: Vec<(String, Range<usize>)>,
    section: Option<usize>,
    header_start: usize,
    /// The entries whose braces or brackets are open, each with its number of members so far.
    open: Vec<(usize, usize)>,
    last_ended: usize,
    /// How many tables each `[[list]]` has so far.
    lengths: HashMap<Path, usize>,
}

impl Reader {
    fn take(&mut self, kind: EventKind, span: Range<usize>) {
        use EventKind::*;
        match kind {
            StdTableOpen | ArrayTableOpen => self.header_start = span.start,
            StdTableClose | ArrayTableClose => {
                self.begin_section(span.end, kind == ArrayTableClose)
            }
            Scalar => {
                self.begin_value(span.start);
                self.end_value(span.end);
            }
            ArrayOpen | InlineTableOpen => self.begin_value(span.start),
            ArrayClose | InlineTableClose => self.end_value(span.end),
            ValueSep => self.entries[self.last_ended].comma = Some(span.start),
            _ => {}
        }
    }

    fn begin_section(&mut self, end: usize, is_in_list: bool) {
        let (mut path, mut keys) = (Path::new(), Vec::new());
        for (key, span) in self.keys.drain(..) {
            let last_table = self.lengths.get(&path).map(|length| Step::Index(length - 1));
            path.extend(last_table);
            keys.push((path.len(), span));
            path.push(Step::Key(key));
        }
        if is_in_list {
            let length = self.lengths.entry(path.clone()).or_default();
            path.push(Step::Index(*length));
            *length += 1;
        }
        let (span, form) = (self.header_start..end, Form::Section);
        self.section = Some(self.entries.len());
        self.entries.push(Entry {
            path,
            form,
            depth: 0,
            keys,
            value: span.clone(),
            span,
            comma: None,
        });
    }

    fn begin_value(&mut self, offset: usize) {
        let container = self.open.last().map(|open| open.0).or(self.section);
        let mut path = container.map_or(Path::new(), |index| self.entries[index].path.clone());
        let (depth, start) = (path.len(), self.keys.first().map_or(offset, |key| key.1.start));
        if let Some((_, members)) = self.open.last_mut() {
            path.extend(self.keys.is_empty().then_some(Step::Index(*members)));
            *members += 1;
        }
        let mut keys = Vec::new();
        for (key, span) in self.keys.drain(..) {
            keys.push((path.len(), span));
            path.push(Step::Key(key));
        }
        let form = if self.open.is_empty() { Form::Line } else { Form::Inline };
        self.open.push((self.entries.len(), 0));
        let (span, value) = (start..offset, offset..offset);
        self.entries.push(Entry { path, form, depth, keys, span, value, comma: None });
    }

    fn end_value(&mut self, end: usize) {
        let Some((index, _)) = self.open.pop() else { return };
        (self.entries[index].span.end, self.entries[index].value.end) = (end, end);
        self.section.into_iter().for_each(|section| self.entries[section].span.end = end);
        self.last_ended = index;
    }
}
