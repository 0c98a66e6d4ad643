//! The level model. Every level that can be built can also be saved, finished or not.

use std::collections::BTreeMap;

use watchkeep::{Cell, Grid, Terrain};

use crate::text::Notes;
use crate::tile::{Marker, Tile};

/// Why an edit was refused. A refused edit changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A size or a cell lies outside its limits.
    #[error(transparent)]
    Grid(#[from] watchkeep::Error),
    /// The cell holds a marker, so it can take neither a wall nor another marker.
    #[error("that cell holds {0}")]
    Occupied(Marker),
    /// A costly tile's number is not from 2 to 9.
    #[error("a cost is from 2 to 9")]
    Cost,
    /// The level already has [`Level::MAX_SENTRIES`].
    #[error("a level holds at most {} sentries", Level::MAX_SENTRIES)]
    TooManySentries,
}

/// Terrain, markers, and the words that go with them.
///
/// A level keeps the comments of the file it came from and writes them back, but they do not
/// count when levels are compared.
#[derive(Clone, Debug)]
pub struct Level {
    grid: Grid,
    /// In reading order. A creaky cell costs 1.
    creaky: Vec<bool>,
    /// Never on a wall.
    markers: BTreeMap<Cell, Marker>,
    title: String,
    hint: String,
    pub(crate) notes: Notes,
}

impl Level {
    /// The most sentries that a level may have.
    pub const MAX_SENTRIES: usize = 100_000;

    /// A level of plain floor.
    ///
    /// # Errors
    /// A side is 0 or above [`Grid::MAX_SIDE`].
    pub fn new(width: u32, height: u32) -> Result<Self, EditError> {
        Ok(Self {
            grid: Grid::new(width, height)?,
            creaky: vec![false; (width * height) as usize],
            markers: BTreeMap::new(),
            title: String::new(),
            hint: String::new(),
            notes: Notes::default(),
        })
    }

    /// The walls and costs.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The level's name, or an empty string.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Names the level.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.title = title.into();
    }

    /// Advice to show the player, or an empty string.
    pub fn hint(&self) -> &str {
        &self.hint
    }

    /// Sets the advice.
    pub fn set_hint(&mut self, hint: impl Into<String>) {
        self.hint = hint.into();
    }

    /// What the cell is made of. Outside the level is wall.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        match self.grid.cost(cell) {
            None => Tile::Wall,
            Some(1) if self.creaky[self.index(cell)] => Tile::Creaky,
            Some(1) => Tile::Floor,
            Some(cost) => Tile::Costly(cost),
        }
    }

    /// Changes what the cell is made of.
    ///
    /// # Errors
    /// The cell is outside the level, a wall would bury a marker, or a cost is not from 2 to 9.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<(), EditError> {
        match tile {
            Tile::Wall => {
                self.require_vacant(cell)?;
                self.grid.set(cell, Terrain::WALL)?;
            }
            Tile::Floor | Tile::Creaky => self.grid.set(cell, Terrain::FLOOR)?,
            Tile::Costly(cost) if Tile::COSTS.contains(&cost) => {
                self.grid.set(cell, Terrain::costing(cost)?)?
            }
            Tile::Costly(_) => return Err(EditError::Cost),
        }
        let index = self.index(cell);
        self.creaky[index] = tile == Tile::Creaky;
        Ok(())
    }

    /// The marker on that cell.
    #[inline]
    pub fn marker_at(&self, cell: Cell) -> Option<Marker> {
        self.markers.get(&cell).copied()
    }

    /// Every marker, in reading order.
    pub fn markers(&self) -> impl Iterator<Item = (Cell, Marker)> {
        self.markers.iter().map(|(&cell, &marker)| (cell, marker))
    }

    /// Where the player starts.
    pub fn start(&self) -> Option<Cell> {
        self.cells_of(Marker::Start).next()
    }

    /// Where the gem is.
    pub fn gem(&self) -> Option<Cell> {
        self.cells_of(Marker::Gem).next()
    }

    /// Where the alarm is.
    pub fn alarm(&self) -> Option<Cell> {
        self.cells_of(Marker::Alarm).next()
    }

    /// The sentries' posts, in reading order.
    pub fn sentries(&self) -> impl Iterator<Item = Cell> {
        self.cells_of(Marker::Sentry)
    }

    /// Adds a sentry, or moves one of the other markers. A wall there becomes floor.
    ///
    /// # Errors
    /// The cell is outside the level or holds another marker, or there are too many sentries.
    pub fn place(&mut self, marker: Marker, cell: Cell) -> Result<(), EditError> {
        if self.marker_at(cell) == Some(marker) {
            return Ok(());
        }
        self.require_vacant(cell)?;
        let is_full = || {
            self.markers.len() >= Self::MAX_SENTRIES
                && self.sentries().count() == Self::MAX_SENTRIES
        };
        if marker == Marker::Sentry && is_full() {
            return Err(EditError::TooManySentries);
        }
        if self.grid.is_wall(cell) {
            self.set_tile(cell, Tile::Floor)?;
        }
        if marker != Marker::Sentry {
            self.markers.retain(|_, placed| *placed != marker);
        }
        self.markers.insert(cell, marker);
        Ok(())
    }

    /// Takes away the marker on that cell, and says which it was.
    pub fn remove_marker(&mut self, cell: Cell) -> Option<Marker> {
        self.markers.remove(&cell)
    }

    /// A copy of another size. The top left stays, new cells are floor, and markers that fall
    /// outside are left out.
    ///
    /// # Errors
    /// As for [`Level::new`].
    pub fn resized(&self, width: u32, height: u32) -> Result<Self, EditError> {
        let Self { grid, creaky: _, markers, title, hint, notes } = self;
        let (title, hint, notes) = (title.clone(), hint.clone(), notes.clone());
        let mut copy = Self { title, hint, notes, ..Self::new(width, height)? };
        for y in 0..height.min(grid.height()) as i32 {
            for x in 0..width.min(grid.width()) as i32 {
                copy.set_tile(Cell::new(x, y), self.tile(Cell::new(x, y)))?;
            }
        }
        copy.markers = markers.clone();
        copy.markers.retain(|&cell, _| copy.grid.contains(cell));
        Ok(copy)
    }

    pub(crate) fn cells_of(&self, wanted: Marker) -> impl Iterator<Item = Cell> {
        self.markers().filter(move |&(_, marker)| marker == wanted).map(|(cell, _)| cell)
    }

    #[inline]
    fn require_vacant(&self, cell: Cell) -> Result<(), EditError> {
        self.marker_at(cell).map_or(Ok(()), |marker| Err(EditError::Occupied(marker)))
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.grid.width() as usize + cell.x as usize
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        let Self { grid, creaky, markers, title, hint, notes: _ } = self;
        (title, hint, markers) == (&other.title, &other.hint, &other.markers)
            && (grid, creaky) == (&other.grid, &other.creaky)
    }
}

impl Eq for Level {}
