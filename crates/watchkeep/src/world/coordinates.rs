//! Turns the host's positions and cells on one floor into the packed ones that a world uses.

use super::config::{Config, to_micros};
use super::{Waypoint, World};
use crate::behavior::Stop;
use crate::error::Error;
use crate::grid::FloorId;
use crate::math::{Cell, Point, Vec2};
use crate::place_point::PlacePoint;
use crate::space::Space;

#[derive(Clone, Copy)]
pub(super) struct Coordinates<'a> {
    pub config: &'a Config,
    pub space: &'a Space,
    pub floor: FloorId,
    /// The first release left a position on a wall's face where it was.
    is_first_release: bool,
}

impl World {
    /// For the floor that the host's call is about.
    #[inline]
    pub(super) fn coordinates(&self) -> Coordinates<'_> {
        let (config, space, floor) =
            (&*self.config, &self.state.space, self.selected_floor.unwrap_or_default());
        Coordinates { config, space, floor, is_first_release: self.is_first_release }
    }

    /// The new position of something that was at `old`. It stays on its floor unless the call names one.
    #[inline]
    pub(super) fn moved_to(
        &self,
        position: Vec2,
        old: impl FnOnce() -> Result<Point, Error>,
    ) -> Result<Point, Error> {
        let floors = self.state.space.floors();
        if floors.is_single() {
            return self.config.to_point(position);
        }
        let floor = self.selected_floor.unwrap_or(floors.of(old()?.cell()));
        Coordinates { floor, ..self.coordinates() }.point(position)
    }

    /// A packed point in the host's units, on its own floor.
    pub(super) fn position_of(&self, point: Point) -> Vec2 {
        self.config.to_units(self.state.space.floors().unpack_point(point))
    }
}

impl Coordinates<'_> {
    /// With `None` it stays as it is.
    pub fn on(self, floor: Option<FloorId>) -> Result<Self, Error> {
        let (floor, floors) = (floor.unwrap_or(self.floor), self.space.floors().count());
        if floor.number() < floors {
            Ok(Self { floor, ..self })
        } else {
            Err(Error::NoFloor { floor, floors })
        }
    }

    /// Whether a packed point is on its floor.
    pub fn holds(self, point: Point) -> bool {
        self.space.floors().of(point.cell()) == self.floor
    }

    /// With several floors, it must be on this one or nearly so.
    #[inline]
    pub fn point(self, position: Vec2) -> Result<Point, Error> {
        self.packed(self.config.to_point(position)?)
    }

    /// The same, but it is not folded over edges that wrap.
    pub fn unwrapped_point(self, position: Vec2) -> Result<Point, Error> {
        self.packed(self.config.to_unwrapped_point(position)?)
    }

    #[inline]
    fn packed(self, point: Point) -> Result<Point, Error> {
        let Some(area) = self.space.floors().area(self.floor) else { return Ok(point) };
        area.pack(point.cell(), false).map(|_| point + area.origin_point())
    }

    /// A position on a wall's face is moved just outside the wall.
    pub fn point_off_the_wall(self, position: Vec2) -> Result<Point, Error> {
        let point = self.point(position)?;
        Ok(if self.is_first_release { point } else { self.space.off_the_wall(point) })
    }

    /// A position at which an agent could stand.
    pub fn walkable(self, position: Vec2) -> Result<Point, Error> {
        self.require_walkable(self.point(position)?)
    }

    /// The same, but it may be on a wall's face.
    pub fn walkable_off_the_wall(self, position: Vec2) -> Result<Point, Error> {
        self.require_walkable(self.point_off_the_wall(position)?)
    }

    pub fn place_point(self, position: Vec2) -> Result<PlacePoint, Error> {
        self.walkable(position).map(|point| self.config.to_place_point(point))
    }

    /// It must be inside the floor.
    pub fn cell(self, cell: Cell) -> Result<Cell, Error> {
        self.space.terrain().ok_or(Error::NoGrid)?.pack(self.floor, cell)
    }

    pub fn stops(self, route: &[Waypoint]) -> Result<Vec<Stop>, Error> {
        let stop = |&Waypoint { position, pause_seconds, facing, floor }| {
            Ok(Stop {
                pause_micros: to_micros("the pause", pause_seconds, 3600.0)?,
                at: self.on(floor)?.place_point(position)?,
                facing: facing.map(Point::direction_of).transpose()?,
            })
        };
        route.iter().map(stop).collect()
    }

    fn require_walkable(self, point: Point) -> Result<Point, Error> {
        let Some(grid) = self.space.terrain() else { return Ok(point) };
        grid.require_walkable_on(self.floor, grid.floors().unpack(point.cell())).map(|_| point)
    }
}
