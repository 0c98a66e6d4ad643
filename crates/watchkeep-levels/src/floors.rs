//! Adds floors to a level, and removes them.

use watchkeep::{Cell, Grid};

use crate::floor::LevelFloor;
use crate::floor_mut::FloorMut;
use crate::level::{EditError, Level};
use crate::location::Location;
use crate::props::Orders;
use crate::text::Anchor;
use crate::tile::Marker;

impl Level {
    /// The most floors that a level may have.
    pub const MAX_FLOORS: usize = 64;
    /// The most cells that a level's floors may have together.
    pub const MAX_CELLS: usize = (Grid::MAX_SIDE * Grid::MAX_SIDE) as usize;

    /// Every floor, from the ground floor on. There is at least one.
    pub fn floors(&self) -> &[LevelFloor] {
        &self.floors
    }

    /// The means to edit that floor.
    ///
    /// # Errors
    /// There is no such floor.
    pub fn on_floor(&mut self, number: usize) -> Result<FloorMut<'_>, EditError> {
        self.floor(number)?;
        Ok(FloorMut { level: self, number })
    }

    /// Where that marker stands on any floor, by floor and then in reading order.
    pub fn locations_of(&self, marker: Marker) -> impl Iterator<Item = Location> {
        self.locations(move |floor| floor.cells_of(marker))
    }

    /// The [alarms](LevelFloor::alarms) of every floor.
    pub fn alarm_locations(&self) -> impl Iterator<Item = Location> {
        self.locations(LevelFloor::alarms)
    }

    /// The cells that `cells_of` gives for each floor.
    pub(crate) fn locations<'a, I: Iterator<Item = Cell>>(
        &'a self,
        cells_of: impl Fn(&'a LevelFloor) -> I,
    ) -> impl Iterator<Item = Location> {
        let floors = self.floors.iter().enumerate();
        floors.flat_map(move |(number, floor)| {
            cells_of(floor).map(move |it| Location::new(number, it))
        })
    }

    /// Adds another level as the last floor, and gives that floor's number. Its title becomes the
    /// floor's name, and its hint and settings are not used. If it has several floors, all are
    /// added, with their links.
    ///
    /// ```
    /// use watchkeep::Cell;
    /// use watchkeep_levels::{Level, LevelLink, Marker, Location};
    ///
    /// let mut level = Level::new(8, 4)?;
    /// let attic = level.add_floor(Level::new(3, 3)?)?;
    /// level.on_floor(attic)?.place(Marker::Gem, Cell::new(2, 2))?;
    /// level.add_link(LevelLink::new(Location::new(0, Cell::new(7, 0)), Location::new(attic, Cell::new(0, 0))))?;
    /// assert_eq!(level.floors()[attic].grid().width(), 3);
    /// # Ok::<(), watchkeep_levels::EditError>(())
    /// ```
    ///
    /// # Errors
    /// Both have a start or a gem, or together they are past a limit.
    pub fn add_floor(&mut self, mut other: Self) -> Result<usize, EditError> {
        let first = self.floors.len();
        Self::require_room(self.floors.iter().chain(&other.floors))?;
        for marker in [Marker::Start, Marker::Gem] {
            if self.locations_of(marker).next().and(other.locations_of(marker).next()).is_some() {
                return Err(EditError::DuplicateMarker(marker));
            }
        }
        if !self.has_room_for_sentries(other.locations_of(Marker::Sentry).count()) {
            return Err(EditError::TooManySentries);
        }
        if self.links.len() + other.links.len() > Self::MAX_LINKS {
            return Err(EditError::TooManyLinks);
        }
        other.remap(|location| Some(first + location.floor));
        self.floors.append(&mut other.floors);
        self.links.append(&mut other.links);
        if self.floors[first].name.is_empty() {
            self.on_floor(first)?.set_name(other.title())?;
        }
        Ok(first)
    }

    /// Removes a floor, with the links and stops on it. Later floors move down by one.
    ///
    /// # Errors
    /// There is no such floor, or it is the only one.
    pub fn remove_floor(&mut self, number: usize) -> Result<(), EditError> {
        self.floor(number)?;
        if self.floors.len() == 1 {
            return Err(EditError::OnlyFloor);
        }
        self.remap(|Location { floor, .. }| {
            (floor != number).then(|| floor - usize::from(floor > number))
        });
        let mut comments = self.floors.remove(number).comments;
        comments.retain(|(anchor, _)| *anchor == Anchor::Top);
        self.floors[0].comments.splice(..0, comments);
        if let [only] = &mut self.floors[..] {
            only.name.clear();
        }
        Ok(())
    }

    pub(crate) fn floor(&self, number: usize) -> Result<&LevelFloor, EditError> {
        self.floors
            .get(number)
            .ok_or(EditError::NoFloor { floor: number, floors: self.floors.len() })
    }

    /// Gives every stop and every end of a link its new floor, and removes those that get none.
    pub(crate) fn remap(&mut self, new_floor: impl Fn(Location) -> Option<usize>) {
        self.links.retain_mut(|link| {
            let floors = new_floor(link.from).zip(new_floor(link.to));
            floors.map(|floors| (link.from.floor, link.to.floor) = floors).is_some()
        });
        for (number, floor) in self.floors.iter_mut().enumerate() {
            floor.orders.retain(|_, orders| {
                orders.route.retain_mut(|stop| {
                    let floor = new_floor(stop.location(number));
                    stop.floor = stop.floor.and(floor);
                    floor.is_some()
                });
                *orders != Orders::default()
            });
        }
    }

    pub(crate) fn has_room_for_sentries(&self, more: usize) -> bool {
        let markers: usize = self.floors.iter().map(|floor| floor.markers.len()).sum();
        markers + more <= Self::MAX_SENTRIES
            || self.locations_of(Marker::Sentry).count() + more <= Self::MAX_SENTRIES
    }

    /// Whether one level can hold these floors.
    pub(crate) fn require_room<'a>(
        floors: impl Iterator<Item = &'a LevelFloor>,
    ) -> Result<(), EditError> {
        let area = |floor: &LevelFloor| (floor.grid().width() * floor.grid().height()) as usize;
        let (count, cells) =
            floors.fold((0, 0), |(count, cells), it| (count + 1, cells + area(it)));
        if count > Self::MAX_FLOORS {
            return Err(EditError::TooManyFloors);
        }
        if cells > Self::MAX_CELLS { Err(EditError::TooManyCells) } else { Ok(()) }
    }
}
