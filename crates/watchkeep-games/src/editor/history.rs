//! A level that remembers how to undo what was done to it.

use watchkeep::Cell;
use watchkeep_levels::{EditError, Level, Marker, Orders, Prop, Settings, Tile};

/// Puts a value in place. Applying one gives the change that puts the old value back.
#[derive(Debug)]
pub(super) enum Change {
    Tile(Cell, Tile),
    Add(Cell, Marker),
    Remove(Cell, Marker),
    Prop(Cell, Option<Prop>),
    Orders(Cell, Orders),
    Settings(Settings),
    Title(String),
    Hint(String),
    Whole(Box<Level>),
}

impl Change {
    fn apply(self, level: &mut Level) -> Result<Self, EditError> {
        Ok(match self {
            Self::Tile(cell, tile) => {
                let old = level.tile(cell);
                level.set_tile(cell, tile)?;
                Self::Tile(cell, old)
            }
            Self::Add(cell, marker) => {
                level.place(marker, cell)?;
                Self::Remove(cell, marker)
            }
            Self::Remove(cell, marker) => {
                level.remove_marker(cell);
                Self::Add(cell, marker)
            }
            Self::Prop(cell, prop) => {
                let old = level.prop_at(cell);
                level.set_prop(cell, prop)?;
                Self::Prop(cell, old)
            }
            Self::Orders(post, orders) => {
                let old = level.orders(post).cloned().unwrap_or_default();
                level.set_orders(post, orders)?;
                Self::Orders(post, old)
            }
            Self::Settings(settings) => {
                let old = level.settings();
                level.set_settings(settings)?;
                Self::Settings(old)
            }
            Self::Title(title) => {
                let old = level.title().to_owned();
                level.set_title(title);
                Self::Title(old)
            }
            Self::Hint(hint) => {
                let old = level.hint().to_owned();
                level.set_hint(hint);
                Self::Hint(old)
            }
            Self::Whole(other) => Self::Whole(Box::new(std::mem::replace(level, *other))),
        })
    }
}

/// What one undo or redo does.
#[derive(Debug)]
struct Step {
    /// Applied last first.
    changes: Vec<Change>,
    /// The revision that this step leads to.
    revision: u64,
}

#[derive(Debug)]
pub(super) struct History {
    level: Level,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether the next change joins the last step.
    is_step_open: bool,
    /// Names the level's content: undoing a change brings the old number back.
    revision: u64,
    last_revision: u64,
}

impl History {
    pub fn new(level: Level) -> Self {
        let (undo, redo) = (Vec::new(), Vec::new());
        Self { level, undo, redo, is_step_open: false, revision: 0, last_revision: 0 }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes are undone together until [`History::close_step`].
    pub fn apply(&mut self, change: Change) -> Result<(), EditError> {
        let inverse = change.apply(&mut self.level)?;
        match self.undo.last_mut() {
            Some(step) if self.is_step_open => step.changes.push(inverse),
            _ => self.undo.push(Step { changes: vec![inverse], revision: self.revision }),
        }
        self.is_step_open = true;
        self.redo.clear();
        self.last_revision += 1;
        self.revision = self.last_revision;
        Ok(())
    }

    pub fn close_step(&mut self) {
        self.is_step_open = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        let redo = self.undo.pop().map(|step| self.take(step));
        self.redo.extend(redo);
    }

    pub fn redo(&mut self) {
        let undo = self.redo.pop().map(|step| self.take(step));
        self.undo.extend(undo);
    }

    fn take(&mut self, Step { changes, revision }: Step) -> Step {
        self.close_step();
        let inverses = changes.into_iter().rev().map(|change| {
            change.apply(&mut self.level).expect("it restores a state that the level has had")
        });
        Step {
            changes: inverses.collect(),
            revision: std::mem::replace(&mut self.revision, revision),
        }
    }
}
