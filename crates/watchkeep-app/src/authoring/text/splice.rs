//! The smallest changes to a TOML text, for each way in which a table or a list can be spelt.

use std::ops::Range;

use super::child;
use super::outline::{Entry, Form, Outline};
use super::spelling::{self, WIDTH};
use crate::authoring::{Step, Value};

/// The text is valid TOML before and after each call, and ends with a line end.
pub struct Splicer {
    text: String,
    outline: Outline,
}

impl Splicer {
    pub fn new(text: String) -> Self {
        Self { outline: Outline::new(&text), text }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    pub fn has_header(&self, path: &[Step]) -> bool {
        path.is_empty() || self.outline.exact(path).is_some_and(|it| it.form == Form::Section)
    }

    /// Whether the list can come to have these items and keep its spelling.
    pub fn can_hold(&self, path: &[Step], items: &[Value]) -> bool {
        let is_in_brackets = self.outline.exact(path).is_some();
        !items.is_empty() && (is_in_brackets || items.iter().all(|item| item.table().is_some()))
    }

    pub fn rename(&mut self, path: &[Step], name: &str) {
        let keys = self.outline.under(path).flat_map(|entry| &entry.keys);
        let keys = keys.filter(|(index, _)| index + 1 == path.len());
        self.splice(keys.map(|(_, span)| (span.clone(), spelling::key(name))).collect());
    }

    pub fn replace(&mut self, path: &[Step], value: &Value) {
        if let Some(entry) = self.outline.exact(path).filter(|it| it.form != Form::Section) {
            return self.splice(vec![(entry.value.clone(), spelling::inline(value))]);
        }
        let Some((Step::Key(key), parent)) = path.split_last() else { return };
        // The old value goes last, since it may be all that spells out its parent.
        let mut aside = format!("{key}_");
        while self.outline.under(&child(parent, aside.as_str().into())).next().is_some() {
            aside.push('_');
        }
        self.rename(path, &aside);
        self.add(parent, key, value, Some(&aside));
        self.remove(&child(parent, Step::Key(aside)));
    }

    /// Adds a key to a table: before the key `next`, if the spelling allows.
    pub fn add(&mut self, path: &[Step], key: &str, value: &Value, next: Option<&str>) {
        let own = child(path, key.into());
        let is_outside_lists = path.iter().all(|step| matches!(step, Step::Key(_)));
        let mut inner = self.outline.under(path).filter(|it| it.path.len() > path.len());
        let has_sections = path.is_empty() || inner.any(|it| it.form == Form::Section);
        let is_a_map = path.len() < 2 && is_outside_lists;
        drop(inner);
        if let Some(table) = value.table().filter(|_| has_sections && is_a_map) {
            let next = next.and_then(|next| self.first_section(&child(path, next.into())));
            return self.add_section(path, next, &spelling::section(&own, table));
        }
        // Without a header or braces of its own, the table is spelt by dotted keys further out.
        let dotted =
            self.outline.under(path).rfind(|it| it.form != Form::Section && it.depth < path.len());
        let depth = match (path.is_empty() || self.outline.exact(path).is_some(), dotted) {
            (true, _) => path.len(),
            (false, Some(dotted)) => dotted.depth,
            (false, None) => {
                let table = [(key.into(), value.clone())].into();
                return self.add_section(
                    path,
                    self.first_section(path),
                    &spelling::section(path, &table),
                );
            }
        };
        let (container, keys) = (&path[..depth], spelling::dotted(&own[depth..]));
        let members = || self.outline.members(container).filter(|it| it.path.starts_with(path));
        let next = next.and_then(|next| members().find(|it| it.path[path.len()] == next.into()));
        let (next, last) = (next.cloned(), members().next_back().cloned());
        let pair = match self.has_header(container) {
            true => spelling::line(&keys, value),
            false => format!("{keys} = {}", spelling::inline(value)),
        };
        self.add_member(container, next, last, &pair);
    }

    pub fn insert(&mut self, path: &[Step], index: usize, value: &Value) {
        let own = child(path, Step::Index(index));
        if let Some(table) = value.table().filter(|_| self.outline.exact(path).is_none()) {
            return self.add_section(
                path,
                self.first_section(&own),
                &spelling::section(&own, table),
            );
        }
        let (next, last) =
            (self.outline.exact(&own).cloned(), self.outline.members(path).next_back().cloned());
        self.add_member(path, next, last, &spelling::inline(value));
    }

    pub fn remove(&mut self, path: &[Step]) {
        // From the last to the first, so that the index of a `[[table]]` stays the same meanwhile.
        loop {
            let is_outermost = |it: &&Entry| it.form == Form::Section || it.depth < path.len();
            let count = self.outline.under(path).filter(is_outermost).count();
            let Some(entry) = self.outline.under(path).rfind(is_outermost) else { return };
            self.splice(self.cuts(entry).into_iter().map(|cut| (cut, String::new())).collect());
            if count == 1 {
                return;
            }
        }
    }

    pub fn swap_with_next(&mut self, path: &[Step], index: usize) {
        let paths = [index, index + 1].map(|index| child(path, Step::Index(index)));
        let items = |this: &Self| paths.each_ref().map(|path| this.outline.exact(path).cloned());
        let [Some(first), Some(second)] = items(self) else { return };
        let takes_lines = self.is_alone(&first) && self.is_alone(&second);
        if takes_lines && second.form == Form::Inline && second.comma.is_none() {
            self.splice(vec![(second.span.end..second.span.end, ",".into())]);
        }
        let extent = |path: &Vec<Step>| {
            self.outline.extent(path).map(|span| if takes_lines { self.block(&span) } else { span })
        };
        let [Some(first), Some(second)] = paths.each_ref().map(extent) else { return };
        let text = |span: &Range<usize>| self.text[span.clone()].to_owned();
        self.splice(vec![(first.clone(), text(&second)), (second, text(&first))]);
    }

    /// The changes are in order, and do not overlap.
    fn splice(&mut self, changes: Vec<(Range<usize>, String)>) {
        changes.into_iter().rev().for_each(|(span, text)| self.text.replace_range(span, &text));
        self.outline = Outline::new(&self.text);
    }

    /// Where the first section under that path begins, with its comments.
    fn first_section(&self, path: &[Step]) -> Option<usize> {
        let section = self.outline.under(path).find(|it| it.form == Form::Section)?;
        Some(self.block(&section.span).start)
    }

    /// At the offset `before`, or else after all that is under the path.
    fn add_section(&mut self, path: &[Step], before: Option<usize>, section: &str) {
        let (offset, text) = match (before, self.outline.extent(path)) {
            (Some(offset), _) => (offset, format!("{section}\n")),
            (None, Some(extent)) => {
                // The last entry under the path may be a dotted key, amid another table's lines.
                let mut sections = self.outline.under(&[]).filter(|it| it.form == Form::Section);
                let around = sections.find(|it| it.span.contains(&(extent.end - 1)));
                let end = around.map_or(extent.end, |it| it.span.end);
                (self.line_end(end), format!("\n{section}"))
            }
            (None, None) => (self.text.len(), section.into()),
        };
        self.splice(vec![(offset..offset, text)]);
    }

    /// Adds to a section, braces or brackets: before `next`, or else after `last`.
    fn add_member(&mut self, path: &[Step], next: Option<Entry>, last: Option<Entry>, text: &str) {
        let at = |offset: usize, text: String| (offset..offset, text);
        let own_line = |beside: &Entry| {
            let comma = if beside.form == Form::Inline { "," } else { "" };
            format!("{}{text}{comma}\n", self.indent(beside.span.start))
        };
        let changes = match (&next, &last, self.outline.exact(path)) {
            (Some(next), ..) if self.is_alone(next) => {
                // The comments above the file's first key are about the whole file.
                let is_first =
                    self.outline.under(&[]).next().is_some_and(|it| it.span == next.span);
                let start = if is_first {
                    self.line_start(next.span.start)
                } else {
                    self.block(&next.span).start
                };
                vec![at(start, own_line(next))]
            }
            (Some(next), ..) => vec![at(next.span.start, format!("{text}, "))],
            (_, Some(last), _) if self.is_alone(last) => {
                let lacks_comma = last.form == Form::Inline && last.comma.is_none();
                let comma = lacks_comma.then(|| at(last.span.end, ",".into()));
                comma
                    .into_iter()
                    .chain([at(self.line_end(last.span.end), own_line(last))])
                    .collect()
            }
            (_, Some(last), _) => vec![at(last.span.end, format!(", {text}"))],
            (.., None) => vec![at(0, format!("{text}\n"))],
            (.., Some(empty)) if empty.form == Form::Section => {
                vec![at(self.line_end(empty.value.end), format!("{text}\n"))]
            }
            (.., Some(empty)) if &self.text[empty.value.clone()] == "{}" => {
                vec![at(empty.value.start + 1, format!(" {text} "))]
            }
            (.., Some(empty)) => vec![at(empty.value.start + 1, text.into())],
        };
        self.splice(changes);
        (1..=path.len()).for_each(|depth| self.break_if_long(&path[..depth]));
    }

    /// Gives each item of a list a line, if the list is on one line and that has grown too long.
    fn break_if_long(&mut self, path: &[Step]) {
        let entry = self.outline.exact(path).filter(|it| it.form != Form::Section);
        let Some(list) = entry.map(|it| it.value.clone()) else { return };
        let length = self.line_end(list.start) - self.line_start(list.start);
        let items = Vec::from_iter(
            self.outline.members(path).map(|it| self.text[it.span.clone()].to_owned()),
        );
        let is_one_line =
            self.text[list.clone()].starts_with('[') && !self.text[list.clone()].contains('\n');
        if length > WIDTH && items.len() > 1 && is_one_line {
            let stacked = spelling::stacked(items.into_iter(), self.indent(list.start));
            self.splice(vec![(list, stacked)]);
        }
    }

    /// What must go for the entry to be gone.
    fn cuts(&self, entry: &Entry) -> Vec<Range<usize>> {
        let Range { start, end } = entry.span;
        let is_blank = |span: Range<usize>| self.text[span].trim_matches([' ', '\t']).is_empty();
        let cut = match (entry.form, entry.comma) {
            (Form::Section, _) => {
                let block = self.block(&entry.span);
                block.start - usize::from(self.text[..block.start].ends_with("\n\n"))..block.end
            }
            // A comment above a key often heads several.
            (Form::Line, _) => self.line_start(start)..self.line_end(end),
            _ if self.is_alone(entry) => self.block(&entry.span),
            (_, Some(comma)) if is_blank(end..comma) => {
                start..self.text.len() - self.text[comma + 1..].trim_start_matches(' ').len()
            }
            (_, Some(comma)) => return vec![start..end, comma..comma + 1],
            (_, None) => {
                let members = self.outline.members(&entry.path[..entry.depth]);
                let comma = members.filter_map(|it| it.comma).next_back();
                comma.filter(|&comma| is_blank(comma + 1..start)).unwrap_or(start)..end
            }
        };
        vec![cut]
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    /// Just past the line end.
    fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |end| offset + end + 1)
    }

    fn indent(&self, offset: usize) -> &str {
        let line = &self.text[self.line_start(offset)..offset];
        &line[..line.len() - line.trim_start().len()]
    }

    /// Whether its lines hold nothing else but its own comma and a comment.
    fn is_alone(&self, entry: &Entry) -> bool {
        let Range { start, end } = entry.span;
        let after = self.text[end..self.line_end(end)].trim_start();
        let after = if entry.comma.is_some() { after.strip_prefix(',') } else { Some(after) };
        self.text[self.line_start(start)..start].trim().is_empty()
            && after.is_some_and(|it| it.trim().is_empty() || it.trim_start().starts_with('#'))
    }

    /// The whole lines of a span, and the comments just above them.
    fn block(&self, span: &Range<usize>) -> Range<usize> {
        let mut start = self.line_start(span.start);
        // The last line of a long string may look like a comment.
        let ends = self.outline.under(&[]).map(|it| it.value.end).filter(|&end| end <= start);
        let earliest = ends.max().unwrap_or(0);
        while start > earliest {
            let above = self.line_start(start - 1);
            if above < earliest || !self.text[above..start].trim_start().starts_with('#') {
                break;
            }
            start = above;
        }
        start..self.line_end(span.end)
    }
}
