//! The editor's commands for floors and links.

use watchkeep::Cell;
use watchkeep_levels::{EditError, Level, LevelFloor, LevelLink, Location};

use super::Editor;
use super::history::Change;

/// The link that [`Tool::Link`](super::Tool::Link) makes, apart from its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkOptions {
    pub kind: &'static str,
    pub is_one_way: bool,
    pub cost: u8,
    pub key: Option<u8>,
}

impl Default for LinkOptions {
    fn default() -> Self {
        Self { kind: "stairs", is_one_way: false, cost: 1, key: None }
    }
}

impl Editor {
    /// The number of the floor that is shown, to which every cell refers.
    pub fn floor_number(&self) -> usize {
        self.history.floor()
    }

    pub fn floor(&self) -> &LevelFloor {
        &self.level().floors()[self.floor_number()]
    }

    /// A number past the last floor shows the last.
    pub fn show_floor(&mut self, number: usize) {
        self.release();
        self.history.show_floor(number);
    }

    /// Adds and shows an empty room, as large as the floor that was shown.
    pub fn add_floor(&mut self) -> Result<(), EditError> {
        let (mut level, grid) = (self.level().clone(), self.floor().grid());
        let number = level.add_floor(Self::blank_level(grid.width(), grid.height())?)?;
        self.apply_alone(Change::Whole(Box::new(level), number))
    }

    /// Removes the floor that is shown, and shows the one below.
    pub fn remove_floor(&mut self) -> Result<(), EditError> {
        let (mut level, number) = (self.level().clone(), self.floor_number());
        level.remove_floor(number)?;
        self.selected = None;
        self.cancel_first_click();
        self.apply_alone(Change::Whole(Box::new(level), number.saturating_sub(1)))
    }

    /// What falls [`outside`](super::outside) the floor that is shown is dropped.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), EditError> {
        let (mut level, number) = (self.level().clone(), self.floor_number());
        level.on_floor(number)?.resize(width, height)?;
        if level != *self.level() {
            self.apply_alone(Change::Whole(Box::new(level), number))?;
        }
        Ok(())
    }

    pub fn type_floor_name(&mut self, name: String) -> Result<(), EditError> {
        self.history.apply(Change::FloorName(self.floor_number(), name))
    }

    /// The first end of a link that waits for its second.
    pub fn link_start(&self) -> Option<Location> {
        self.link_start.filter(|&start| is_open_floor(self.level(), start))
    }

    /// Forgets the first end of a link, or the first corner of a zone.
    pub fn cancel_first_click(&mut self) {
        (self.link_start, self.zone_start) = (None, None);
    }

    /// The first press chooses one end and the second the other. A first press on a link removes it.
    pub(super) fn link(&mut self, cell: Cell, options: LinkOptions) -> Result<(), EditError> {
        let (here, LinkOptions { kind, is_one_way, cost, key }) = (self.here(cell), options);
        match self.link_start() {
            _ if !is_open_floor(self.level(), here) => return Err(EditError::LinkInWall(here)),
            None if self.has_a_link_at(cell) => self.unlink(cell)?,
            None => self.link_start = Some(here),
            Some(start) if start == here => self.cancel_first_click(),
            Some(start) => {
                let mut link = LevelLink::new(start, here);
                (link.is_one_way, link.cost, link.key) = (is_one_way, cost, key);
                link.kind = Some(kind.into());
                self.history.apply(Change::AddLink(self.level().links().len(), link))?;
                self.cancel_first_click();
            }
        }
        self.release();
        Ok(())
    }

    pub(super) fn has_a_link_at(&self, cell: Cell) -> bool {
        self.last_link_at(cell).is_some()
    }

    /// Removes the last link that has an end there.
    pub(super) fn unlink(&mut self, cell: Cell) -> Result<(), EditError> {
        self.last_link_at(cell)
            .map_or(Ok(()), |index| self.history.apply(Change::RemoveLink(index)))
    }

    fn last_link_at(&self, cell: Cell) -> Option<usize> {
        self.level().links().iter().rposition(|link| link.ends().contains(&self.here(cell)))
    }
}

fn is_open_floor(level: &Level, Location { floor, cell }: Location) -> bool {
    level.floors().get(floor).is_some_and(|floor| !floor.grid().is_wall(cell))
}
