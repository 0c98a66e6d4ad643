//! A link between two cells, as the host defines it.

use super::FloorId;
use crate::door::Keys;
use crate::error::{Error, within};
use crate::format::record;
use crate::math::Cell;
use crate::names::check_name;

record! {
    /// A way between two cells that is not a walk: stairs, a ladder, a vent, a lift or a teleporter.
    ///
    /// ```
    /// use watchkeep::{Cell, Grid, Link};
    ///
    /// let (top, bottom) = (Cell::new(0, 0), Cell::new(0, 2));
    /// let mut grid = Grid::from_walls(1, 3, |cell| cell.y == 1)?;
    /// grid.add_link(Link::new(top, bottom).one_way().with_kind("drop"))?;
    /// assert!(grid.can_reach(top, bottom) && !grid.can_reach(bottom, top));
    /// # Ok::<(), watchkeep::Error>(())
    /// ```
    #[doc(alias("off-mesh connection", "portal", "stairs", "teleporter"))]
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Link {
        pub(crate) from: Cell = 1,
        pub(crate) to: Cell = 2,
        pub(crate) floors: Option<(FloorId, FloorId)> = 3,
        pub(crate) is_one_way: bool = 4,
        pub(crate) cost: u8 = 5,
        pub(crate) kind: String = 6,
        pub(crate) key: Option<u8> = 7,
        /// `None` lets no sound through.
        pub(crate) muffling: Option<u8> = 8,
        pub(crate) is_wide: bool = 9,
        pub(crate) is_shut: bool = 10,
    }
}

impl Link {
    /// A two-way link that costs 1, and that one agent uses at a time.
    pub const fn new(from: Cell, to: Cell) -> Self {
        Self {
            from,
            to,
            floors: None,
            is_one_way: false,
            cost: 1,
            kind: String::new(),
            key: None,
            muffling: Some(0),
            is_wide: false,
            is_shut: false,
        }
    }

    /// The [floors](crate::World::add_floor) of its two cells.
    #[must_use]
    pub fn between_floors(self, from: FloorId, to: FloorId) -> Self {
        Self { floors: Some((from, to)), ..self }
    }

    /// It leads only from its first cell to its second. Sound still goes both ways.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { is_one_way: true, ..self }
    }

    /// What taking it costs a path, from 1 up: as much as walking over that many cells.
    #[must_use]
    pub fn with_cost(self, cost: u8) -> Self {
        Self { cost, ..self }
    }

    /// Its kind, such as `"ladder"`. A behaviour with a list of `links` takes only those kinds, and
    /// links that have none.
    #[must_use]
    pub fn with_kind(self, kind: impl Into<String>) -> Self {
        Self { kind: kind.into(), ..self }
    }

    /// Only an agent with this [key](crate::Door::with_key) takes it.
    #[must_use]
    pub fn with_key(self, key: u8) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Sound passes it as one step, plus this many cells. The default is 0.
    #[must_use]
    pub fn with_muffling(self, cells: u8) -> Self {
        Self { muffling: Some(cells), ..self }
    }

    /// No sound passes it, as with a teleporter.
    #[must_use]
    pub fn soundproof(self) -> Self {
        Self { muffling: None, ..self }
    }

    /// Any number of agents may be on it at once.
    #[must_use]
    pub fn wide(self) -> Self {
        Self { is_wide: true, ..self }
    }

    /// Its two cells in the order in which they were given, each with its floor.
    pub fn ends(&self) -> [(FloorId, Cell); 2] {
        let (from, to) = self.floors.unwrap_or_default();
        [(from, self.from), (to, self.to)]
    }

    /// Whether it is [one-way](Self::one_way).
    pub fn is_one_way(&self) -> bool {
        self.is_one_way
    }

    /// Its kind, which is empty if it was given none.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The key that it needs.
    pub fn key(&self) -> Option<u8> {
        self.key
    }

    /// Whether it can be used. A link that has been shut passes neither agents nor sound.
    pub fn is_open(&self) -> bool {
        !self.is_shut
    }

    /// Checks all that does not depend on the map.
    pub(crate) fn check(&self) -> Result<(), Error> {
        within("the link's cost", self.cost.into(), 1.0, u8::MAX.into())?;
        self.key.map(Keys::only).transpose()?;
        check_name("kind", &self.kind)?;
        let [from, to] = self.ends();
        if from == to { Err(Error::LinkToItself { cell: self.from }) } else { Ok(()) }
    }
}
