//! Collects the errors of a behaviour file.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use crate::behavior::source::Source;
use crate::error::{Error, Warning};

const MAX_ERRORS: usize = 100;
/// A message may quote a key, which may be as long as the file.
const MAX_MESSAGE_CHARS: usize = 800;

/// An error of form, such as a misspelt key, often explains others, so one of those is named first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Form,
    Meaning,
}

/// Each error once, with its byte offset.
#[derive(Default)]
pub(super) struct Errors {
    found: RefCell<BTreeSet<(usize, Stage, String)>>,
    /// How many have been added, including repeats.
    count: Cell<usize>,
}

impl Errors {
    pub fn add(&self, offset: usize, stage: Stage, message: &str) {
        self.count.set(self.count() + 1);
        if !self.is_full() {
            let message = message.chars().take(MAX_MESSAGE_CHARS).collect();
            self.found.borrow_mut().insert((offset, stage, message));
        }
    }

    pub fn is_full(&self) -> bool {
        self.found.borrow().len() == MAX_ERRORS
    }

    pub fn count(&self) -> usize {
        self.count.get()
    }

    pub fn check(&self, source: &Source) -> Result<(), Error> {
        let found = self.found.take();
        let Some((first, _)) = found.iter().enumerate().min_by_key(|(_, error)| error.1) else {
            return Ok(());
        };
        let lines = source.lines();
        let mut others = Vec::from_iter(
            found.into_iter().map(|(offset, _, message)| lines.warning(offset, message)),
        );
        let Warning { line, column, message } = others.remove(first);
        Err(Error::Behavior { line, column, message, others })
    }
}

/// The known name that was most likely meant, if any is similar.
pub(super) fn nearest<'k>(name: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let name: String = name.chars().take(128).flat_map(char::to_lowercase).collect();
    let similarity = |known: &'k str| {
        let edits = strsim::normalized_damerau_levenshtein(&name, known);
        (f64::midpoint(edits, strsim::jaro_winkler(&name, known)), known)
    };
    let best = known.into_iter().map(similarity).min_by(|a, b| b.0.total_cmp(&a.0));
    best.filter(|&(similarity, _)| similarity >= 0.6).map(|(_, known)| known)
}
