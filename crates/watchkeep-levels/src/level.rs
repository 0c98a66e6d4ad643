//! The level model. Every level that can be built can also be saved, finished or not.

use std::collections::BTreeMap;

use watchkeep::{Cell, Grid, Terrain};

use crate::props::{Orders, Prop, Settings};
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
    /// The cell holds a prop that needs it to stay wall, or floor.
    #[error("that cell holds {0}")]
    Furnished(Prop),
    /// Glass was put on floor, or another prop on a wall.
    #[error("{0} belongs on {kind}", kind = if .0.needs_wall() { "a wall" } else { "floor" })]
    Misplaced(Prop),
    /// A prop or a stop lies outside the level.
    #[error("{0} is outside the level")]
    Outside(Cell),
    /// Orders were given to a cell with no sentry.
    #[error("there is no sentry at {0}")]
    NoSentry(Cell),
    /// A key's number is not among [`Prop::KEYS`].
    #[error("a key's number is from 1 to 9")]
    Key,
    /// A lamp's radius is not among [`Prop::LAMP_RADII`].
    #[error("a lamp's radius is from 1 to 64")]
    LampRadius,
    /// The light is above 100.
    #[error("the light is from 0 to 100")]
    Light,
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
    pub(crate) props: BTreeMap<Cell, Prop>,
    /// By post. None are empty.
    pub(crate) orders: BTreeMap<Cell, Orders>,
    pub(crate) settings: Settings,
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
            props: BTreeMap::new(),
            orders: BTreeMap::new(),
            settings: Settings::default(),
            title: String::new(),
            hint: String::new(),
            notes: Notes::default(),
        })
    }

    /// The walls, costs, glass and curtains.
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
    /// The cell is outside the level, a marker or a prop is in the way, or a cost is not from 2 to 9.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<(), EditError> {
        let terrain = match tile {
            Tile::Wall => self.require_vacant(cell).map(|()| Terrain::WALL)?,
            Tile::Floor | Tile::Creaky => Terrain::FLOOR,
            Tile::Costly(cost) if Tile::COSTS.contains(&cost) => Terrain::costing(cost)?,
            Tile::Costly(_) => return Err(EditError::Cost),
        };
        self.grid.set(
            cell,
            match self.prop_at(cell) {
                Some(prop) if prop.needs_wall() != (tile == Tile::Wall) => {
                    return Err(EditError::Furnished(prop));
                }
                Some(prop @ (Prop::Glass | Prop::Curtain)) => {
                    terrain.with_sight_blocked(prop == Prop::Curtain)
                }
                _ => terrain,
            },
        )?;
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
        self.orders.remove(&cell);
        self.markers.remove(&cell)
    }

    /// A copy of another size. The top left stays, new cells are floor, and markers, props and
    /// stops that fall outside are left out.
    ///
    /// # Errors
    /// As for [`Level::new`].
    pub fn resized(&self, width: u32, height: u32) -> Result<Self, EditError> {
        let Self { grid, creaky: _, markers, props, orders, settings, title, hint, notes } = self;
        let (title, hint, notes) = (title.clone(), hint.clone(), notes.clone());
        let mut copy =
            Self { title, hint, notes, settings: *settings, ..Self::new(width, height)? };
        for y in 0..height.min(grid.height()) as i32 {
            for x in 0..width.min(grid.width()) as i32 {
                copy.set_tile(Cell::new(x, y), self.tile(Cell::new(x, y)))?;
            }
        }
        copy.markers = markers.clone();
        copy.markers.retain(|&cell, _| copy.grid.contains(cell));
        let fits = |cell: Cell| cell.x < width as i32 && cell.y < height as i32;
        for (&cell, &prop) in props.iter().filter(|&(&cell, _)| fits(cell)) {
            copy.set_prop(cell, Some(prop))?;
        }
        for (&post, orders) in orders.iter().filter(|&(&post, _)| fits(post)) {
            let mut orders = orders.clone();
            orders.route.retain(|stop| fits(stop.cell));
            copy.set_orders(post, orders)?;
        }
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
        let Self { grid, creaky, markers, props, orders, settings, title, hint, notes: _ } = self;
        (title, hint, markers) == (&other.title, &other.hint, &other.markers)
            && (props, orders, settings) == (&other.props, &other.orders, &other.settings)
            && (grid, creaky) == (&other.grid, &other.creaky)
    }
}

impl Eq for Level {}
