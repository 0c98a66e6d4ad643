//! The level model. Every level that can be built can also be saved, finished or not.

use watchkeep::{Cell, Grid};

use crate::floor::LevelFloor;
use crate::floor_mut::FloorMut;
use crate::links::LevelLink;
use crate::location::Location;
use crate::props::{Prop, Settings};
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
    /// A prop, a stop or a zone lies outside the level.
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
    /// The level has no floor of that number.
    #[error("there is no floor {floor}; the level has {}", match .floors {
        1 => "only floor 0".into(),
        _ => format!("floors 0 to {}", .floors - 1),
    })]
    #[non_exhaustive]
    NoFloor {
        /// The floor that was asked for.
        floor: usize,
        /// How many the level has.
        floors: usize,
    },
    /// A level's only floor can be neither removed nor named.
    #[error("the level has only one floor")]
    OnlyFloor,
    /// The level already has [`Level::MAX_FLOORS`].
    #[error("a level has at most {} floors", Level::MAX_FLOORS)]
    TooManyFloors,
    /// The floors would have more than [`Level::MAX_CELLS`].
    #[error("a level's floors have at most {} cells together", Level::MAX_CELLS)]
    TooManyCells,
    /// A new floor has a start or a gem, and so has the level.
    #[error("another floor already holds {0}")]
    DuplicateMarker(Marker),
    /// The cell is the end of a link, so it cannot take a wall.
    #[error("that cell is the end of a link")]
    Linked,
    /// The end of a link is in a wall.
    #[error("a link cannot end in the wall at {0}")]
    LinkInWall(Location),
    /// The end of a link is outside its floor.
    #[error("a link cannot end at {end}, since that floor is {width} by {height} cells")]
    #[non_exhaustive]
    LinkOutside {
        /// The end.
        end: Location,
        /// The floor's width.
        width: u32,
        /// The floor's height.
        height: u32,
    },
    /// Both ends of a link are the same cell.
    #[error("a link's ends are two different cells")]
    LinkToItself,
    /// A link's cost is not among [`LevelLink::COSTS`].
    #[error("a link's cost is from 1 to {}", LevelLink::COSTS.end())]
    LinkCost,
    /// A link's kind is empty, too long, or more than one line.
    #[error("a link's kind is one line of 1 to {} bytes", LevelLink::MAX_KIND_BYTES)]
    LinkKind,
    /// The level already has [`Level::MAX_LINKS`].
    #[error("a level has at most {} links", Level::MAX_LINKS)]
    TooManyLinks,
    /// A floor was given more than [`LevelFloor::MAX_ZONES`].
    #[error("a floor has at most {} zones", LevelFloor::MAX_ZONES)]
    TooManyZones,
    /// Orders ask for both a camera and a dog.
    #[error("a post has a camera or a dog, not both")]
    CameraAndDog,
}

/// Floors of terrain and markers, the links between them, and the words that go with them.
///
/// A method that takes or gives a [`Cell`] means the ground floor. [`Level::floors`] and
/// [`Level::on_floor`] read and edit any floor, and a [`Location`] names a cell on one.
///
/// A level keeps the comments of the file it came from and writes them back, but they do not
/// count when levels are compared.
#[derive(Clone, Debug)]
pub struct Level {
    /// At least one.
    pub(crate) floors: Vec<LevelFloor>,
    /// No end is in a wall.
    pub(crate) links: Vec<LevelLink>,
    pub(crate) settings: Settings,
    title: String,
    hint: String,
    /// The text after the separator, as it was typed, so that saving loses none of it.
    pub(crate) section: Option<String>,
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
            floors: vec![LevelFloor::new(width, height)?],
            links: Vec::new(),
            settings: Settings::default(),
            title: String::new(),
            hint: String::new(),
            section: None,
        })
    }

    /// The ground floor's walls, costs, glass and curtains.
    pub fn grid(&self) -> &Grid {
        self.ground().grid()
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
        self.ground().tile(cell)
    }

    /// Changes what the cell is made of.
    ///
    /// # Errors
    /// The cell is outside the level, a marker, a prop or a link is in the way, or a cost is not
    /// from 2 to 9.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<(), EditError> {
        self.on_ground().set_tile(cell, tile)
    }

    /// The marker on that cell.
    #[inline]
    pub fn marker_at(&self, cell: Cell) -> Option<Marker> {
        self.ground().marker_at(cell)
    }

    /// Every marker on the ground floor, in reading order.
    pub fn markers(&self) -> impl Iterator<Item = (Cell, Marker)> {
        self.ground().markers()
    }

    /// Where the player starts, if on the ground floor. [`Level::locations_of`] looks on all.
    pub fn start(&self) -> Option<Cell> {
        self.ground().cells_of(Marker::Start).next()
    }

    /// Where the gem is, if on the ground floor.
    pub fn gem(&self) -> Option<Cell> {
        self.ground().cells_of(Marker::Gem).next()
    }

    /// Where the ground floor's alarm is.
    pub fn alarm(&self) -> Option<Cell> {
        self.ground().cells_of(Marker::Alarm).next()
    }

    /// The sentries' posts on the ground floor, in reading order.
    pub fn sentries(&self) -> impl Iterator<Item = Cell> {
        self.ground().cells_of(Marker::Sentry)
    }

    /// Adds a sentry, or moves one of the other markers. A wall there becomes floor.
    ///
    /// # Errors
    /// The cell is outside the level or holds another marker, or there are too many sentries.
    pub fn place(&mut self, marker: Marker, cell: Cell) -> Result<(), EditError> {
        self.on_ground().place(marker, cell)
    }

    /// Takes away the marker on that cell, and says which it was.
    pub fn remove_marker(&mut self, cell: Cell) -> Option<Marker> {
        self.on_ground().remove_marker(cell)
    }

    /// A copy with a ground floor of another size, as [`FloorMut::resize`] makes it.
    ///
    /// # Errors
    /// As for [`FloorMut::resize`].
    pub fn resized(&self, width: u32, height: u32) -> Result<Self, EditError> {
        let mut copy = self.clone();
        copy.on_ground().resize(width, height)?;
        Ok(copy)
    }

    #[inline]
    pub(crate) fn ground(&self) -> &LevelFloor {
        &self.floors[0]
    }

    #[inline]
    pub(crate) fn on_ground(&mut self) -> FloorMut<'_> {
        FloorMut { level: self, number: 0 }
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        let Self { floors, links, settings, title, hint, section: _ } = self;
        (title, hint, settings) == (&other.title, &other.hint, &other.settings)
            && (links, floors) == (&other.links, &other.floors)
    }
}

impl Eq for Level {}
