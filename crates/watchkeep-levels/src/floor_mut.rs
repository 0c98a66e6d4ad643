//! The edits to one floor, which keep the rules that hold between floors.

use watchkeep::Cell;

use crate::floor::LevelFloor;
use crate::level::{EditError, Level};
use crate::location::Location;
use crate::props::{Orders, Prop};
use crate::tile::{Marker, Tile};
use crate::zone::Zone;

/// Edits one floor of a level. [`Level::on_floor`] gives it.
#[derive(Debug)]
pub struct FloorMut<'a> {
    pub(crate) level: &'a mut Level,
    /// Index into the level's floors.
    pub(crate) number: usize,
}

impl FloorMut<'_> {
    /// Names the floor. Line breaks and other control characters become spaces.
    ///
    /// # Errors
    /// It is the level's only floor, which goes by the level's title.
    pub fn set_name(&mut self, name: &str) -> Result<(), EditError> {
        if self.level.floors.len() == 1 {
            return Err(EditError::OnlyFloor);
        }
        let is_padding = |symbol: char| symbol == '=' || symbol.is_whitespace();
        self.floor().name = name.replace(char::is_control, " ").trim_matches(is_padding).into();
        Ok(())
    }

    /// Changes what the cell is made of.
    ///
    /// # Errors
    /// As for [`Level::set_tile`].
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<(), EditError> {
        let location = Location::new(self.number, cell);
        if tile == Tile::Wall && self.level.links.iter().any(|link| link.ends().contains(&location))
        {
            return Err(EditError::Linked);
        }
        self.floor().set_tile(cell, tile)
    }

    /// Adds a sentry, moves this floor's alarm, or brings the start or the gem from any floor. A
    /// wall there becomes floor.
    ///
    /// # Errors
    /// As for [`Level::place`].
    pub fn place(&mut self, marker: Marker, cell: Cell) -> Result<(), EditError> {
        if self.floor().marker_at(cell) == Some(marker) {
            return Ok(());
        }
        self.floor().require_vacant(cell)?;
        if marker == Marker::Sentry && !self.level.has_room_for_sentries(1) {
            return Err(EditError::TooManySentries);
        }
        if self.floor().grid().is_wall(cell) {
            self.set_tile(cell, Tile::Floor)?;
        }
        for (number, floor) in self.level.floors.iter_mut().enumerate() {
            if marker.is_one_to_a_level() || (marker == Marker::Alarm && number == self.number) {
                floor.markers.retain(|_, placed| *placed != marker);
            }
        }
        self.floor().markers.insert(cell, marker);
        Ok(())
    }

    /// Takes away the marker on that cell, and says which it was.
    pub fn remove_marker(&mut self, cell: Cell) -> Option<Marker> {
        self.floor().orders.remove(&cell);
        self.floor().markers.remove(&cell)
    }

    /// Puts a prop on a cell in place of any other, or takes it away.
    ///
    /// # Errors
    /// As for [`Level::set_prop`].
    pub fn set_prop(&mut self, cell: Cell, prop: Option<Prop>) -> Result<(), EditError> {
        self.floor().set_prop(cell, prop)
    }

    /// Gives a sentry his orders. They go when he is removed.
    ///
    /// # Errors
    /// As for [`Level::set_orders`].
    pub fn set_orders(&mut self, post: Cell, mut orders: Orders) -> Result<(), EditError> {
        if self.floor().marker_at(post) != Some(Marker::Sentry) {
            return Err(EditError::NoSentry(post));
        }
        if orders.is_camera && orders.is_dog {
            return Err(EditError::CameraAndDog);
        }
        for stop in &mut orders.route {
            stop.floor = stop.floor.filter(|&floor| floor != self.number);
            if !self.level.floor(stop.location(self.number).floor)?.grid().contains(stop.cell) {
                return Err(EditError::Outside(stop.cell));
            }
        }
        if orders == Orders::default() {
            self.floor().orders.remove(&post)
        } else {
            self.floor().orders.insert(post, orders)
        };
        Ok(())
    }

    /// Replaces the floor's zones.
    ///
    /// # Errors
    /// A corner is outside the floor, or there are more than [`LevelFloor::MAX_ZONES`].
    pub fn set_zones(&mut self, zones: impl IntoIterator<Item = Zone>) -> Result<(), EditError> {
        let zones = Vec::from_iter(zones.into_iter().map(|zone| Zone::new(zone.min, zone.max)));
        let mut corners = zones.iter().flat_map(|zone| [zone.min, zone.max]);
        if let Some(corner) = corners.find(|&corner| !self.floor().grid().contains(corner)) {
            return Err(EditError::Outside(corner));
        }
        if zones.len() > LevelFloor::MAX_ZONES {
            return Err(EditError::TooManyZones);
        }
        self.floor().zones = zones;
        Ok(())
    }

    /// Changes the floor's size. The top left stays, new cells are floor, and markers, props, stops
    /// and links that fall outside are removed. Zones are cropped.
    ///
    /// # Errors
    /// As for [`Level::new`], or the floors would have more than [`Level::MAX_CELLS`].
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), EditError> {
        let resized = self.floor().resized(width, height)?;
        let others = self.level.floors.iter().enumerate().filter(|&(at, _)| at != self.number);
        Level::require_room(others.map(|(_, floor)| floor).chain([&resized]))?;
        *self.floor() = resized;
        let fits = |cell: Cell| cell.x < width as i32 && cell.y < height as i32;
        let number = self.number;
        self.level.remap(|location| {
            (location.floor != number || fits(location.cell)).then_some(location.floor)
        });
        Ok(())
    }

    fn floor(&mut self) -> &mut LevelFloor {
        &mut self.level.floors[self.number]
    }
}
