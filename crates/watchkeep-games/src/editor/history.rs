//! A level that remembers how to undo what was done to it.

use std::mem::replace;

use watchkeep_levels::{
    EditError, Level, LevelLink, Location, Marker, Orders, Prop, Settings, Tile, Zone,
};

/// Puts a value in place. Applying one gives the change that puts the old value back.
#[derive(Debug)]
pub(super) enum Change {
    Tile(Location, Tile),
    Add(Location, Marker),
    Remove(Location, Marker),
    Prop(Location, Option<Prop>),
    Orders(Location, Orders),
    Settings(Settings),
    Title(String),
    Hint(String),
    FloorName(usize, String),
    /// At that index of the level's links.
    AddLink(usize, LevelLink),
    RemoveLink(usize),
    /// All those of that floor.
    Zones(usize, Vec<Zone>),
    /// With the floor to show.
    Whole(Box<Level>, usize),
}

impl Change {
    fn apply(self, level: &mut Level, shown: &mut usize) -> Result<Self, EditError> {
        Ok(match self {
            Self::Tile(at, tile) => {
                let old = level.floors()[at.floor].tile(at.cell);
                level.on_floor(at.floor)?.set_tile(at.cell, tile)?;
                Self::Tile(at, old)
            }
            Self::Add(at, marker) => {
                level.on_floor(at.floor)?.place(marker, at.cell)?;
                Self::Remove(at, marker)
            }
            Self::Remove(at, marker) => {
                level.on_floor(at.floor)?.remove_marker(at.cell);
                Self::Add(at, marker)
            }
            Self::Prop(at, prop) => {
                let old = level.floors()[at.floor].prop_at(at.cell);
                level.on_floor(at.floor)?.set_prop(at.cell, prop)?;
                Self::Prop(at, old)
            }
            Self::Orders(post, orders) => {
                let old = level.floors()[post.floor].orders(post.cell).cloned().unwrap_or_default();
                level.on_floor(post.floor)?.set_orders(post.cell, orders)?;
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
            Self::FloorName(number, name) => {
                let old = level.floors()[number].name().to_owned();
                level.on_floor(number)?.set_name(&name)?;
                Self::FloorName(number, old)
            }
            Self::AddLink(index, link) => {
                // The order says which of several links the player takes, so it is restored too.
                let later = Vec::from_iter(std::iter::from_fn(|| level.remove_link(index)));
                [link].into_iter().chain(later).try_for_each(|link| level.add_link(link))?;
                Self::RemoveLink(index)
            }
            Self::RemoveLink(index) => {
                Self::AddLink(index, level.remove_link(index).expect("the editor found it there"))
            }
            Self::Zones(number, zones) => {
                let old = level.floors()[number].zones().to_vec();
                level.on_floor(number)?.set_zones(zones)?;
                Self::Zones(number, old)
            }
            Self::Whole(other, floor) => {
                Self::Whole(Box::new(replace(level, *other)), replace(shown, floor))
            }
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
    /// The floor that is shown as this step begins, so that the user sees what it changes.
    floor: usize,
}

#[derive(Debug)]
pub(super) struct History {
    level: Level,
    /// The floor that is shown.
    floor: usize,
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
        Self { level, floor: 0, undo, redo, is_step_open: false, revision: 0, last_revision: 0 }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn floor(&self) -> usize {
        self.floor
    }

    pub fn show_floor(&mut self, number: usize) {
        self.floor = number.min(self.level.floors().len() - 1);
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes are undone together until [`History::close_step`].
    pub fn apply(&mut self, change: Change) -> Result<(), EditError> {
        let inverse = change.apply(&mut self.level, &mut self.floor)?;
        let (revision, floor) = (self.revision, self.floor);
        match self.undo.last_mut() {
            Some(step) if self.is_step_open => step.changes.push(inverse),
            _ => self.undo.push(Step { changes: vec![inverse], revision, floor }),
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

    fn take(&mut self, Step { changes, revision, floor }: Step) -> Step {
        self.close_step();
        self.floor = floor;
        let inverses = changes.into_iter().rev().map(|change| {
            let inverse = change.apply(&mut self.level, &mut self.floor);
            inverse.expect("it restores a state that the level has had")
        });
        let changes = inverses.collect();
        Step { changes, revision: replace(&mut self.revision, revision), floor: self.floor }
    }
}
