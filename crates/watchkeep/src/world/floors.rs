//! Several floors in one world, and the views through which the host speaks of one.

use std::fmt;
use std::ops::{Deref, DerefMut};

use super::coordinates::Coordinates;
use super::{Agent, State, World};
use crate::door::Door;
use crate::error::Error;
use crate::grid::{FloorArea, FloorId, Floors, Grid};
use crate::id::{LampId, ObstacleId, TargetId};
use crate::math::{Cell, ONE, Vec2};

/// A read-only view of one floor of a [`World`], in that floor's own coordinates.
#[derive(Clone, Copy)]
pub struct Floor<'w> {
    pub(super) world: &'w World,
    pub(super) coordinates: Coordinates<'w>,
}

/// A [`World`] whose calls are all about one floor. [`World::on_floor`] gives it.
#[derive(Debug)]
pub struct OnFloor<'w> {
    world: &'w mut World,
    before: Option<FloorId>,
}

impl World {
    /// The most floors that a world may have.
    pub const MAX_FLOORS: usize = Floors::MAX;

    /// Adds a floor of any size, with the links that its grid has. Only [links](Self::add_link) lead to
    /// it: sight, light and distances never cross floors.
    ///
    /// Each floor has its own coordinates. Whatever the world reports is in those of the floor that it
    /// is on. Your calls are about the ground floor, unless you make them [on another](Self::on_floor).
    /// In a world with several floors, a position must be within 4 cells of its floor's grid.
    ///
    /// # Errors
    /// [`Error::NoGrid`], [`Error::TooMany`] and [`Error::FloorsTooLarge`]; [`Error::OutsideGrid`] if
    /// something is farther off the ground floor than that; and those of [`World::add_link`].
    #[doc(alias("storey", "level", "layer"))]
    pub fn add_floor(&mut self, grid: Grid) -> Result<FloorId, Error> {
        let ground = self.state.space.terrain().ok_or(Error::NoGrid)?;
        if ground.floors().is_single() {
            let area = FloorArea { origin: Cell::default(), size: ground.size() };
            let corners = self.state.space.zones.iter().flat_map(|(_, zone)| [zone.min, zone.max]);
            (self.state.positions().chain(corners))
                .try_for_each(|point| area.pack(point.cell(), false).map(drop))?;
        }
        let mut space = self.state.space.clone();
        let floor = space.add_floor(&grid)?;
        self.state.space = space;
        self.state.path_queue = Default::default();
        self.recorder.add_floor(&grid);
        self.record_selected_floor();
        Ok(floor)
    }

    /// Gives the world back with every position and cell in your calls taken to be on that floor.
    ///
    /// An agent, a target, a lamp or an obstacle that you move in this way changes to that floor.
    /// Without this, it stays on the one where it is.
    ///
    /// ```
    /// use watchkeep::{Grid, Vec2, World, WorldDef};
    ///
    /// let mut world = World::new(WorldDef::new(Grid::new(9, 9)?))?;
    /// let attic = world.add_floor(Grid::new(5, 5)?)?;
    /// let cat = world.on_floor(attic)?.add_target(Vec2::new(1.5, 1.5))?;
    /// world.set_target_position(cat, Vec2::new(2.5, 1.5))?;
    /// assert_eq!(world.target_floor(cat)?, attic);
    /// # Ok::<(), watchkeep::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoFloor`].
    pub fn on_floor(&mut self, floor: FloorId) -> Result<OnFloor<'_>, Error> {
        let before = self.selected_floor;
        self.select_floor(Some(floor))?;
        Ok(OnFloor { world: self, before })
    }

    /// A read-only view of a floor.
    ///
    /// # Errors
    /// [`Error::NoFloor`].
    pub fn floor(&self, floor: FloorId) -> Result<Floor<'_>, Error> {
        Ok(Floor { world: self, coordinates: self.coordinates().on(Some(floor))? })
    }

    /// Every floor, in order. There is always the ground floor.
    pub fn floors(&self) -> impl ExactSizeIterator<Item = FloorId> + use<> {
        (0..self.state.space.floors().count()).map(FloorId::new)
    }

    /// The floor that a target is on.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn target_floor(&self, id: TargetId) -> Result<FloorId, Error> {
        Ok(self.state.space.floors().of(self.state.targets.get(id.0)?.position.cell()))
    }

    /// The floor that the host's call is about.
    pub(super) fn this_floor(&self) -> Floor<'_> {
        Floor { world: self, coordinates: self.coordinates() }
    }

    pub(super) fn select_floor(&mut self, floor: Option<FloorId>) -> Result<(), Error> {
        floor.map(|floor| self.floor(floor)).transpose()?;
        if std::mem::replace(&mut self.selected_floor, floor) != floor {
            self.record_selected_floor();
        }
        Ok(())
    }

    /// With one floor the choice changes nothing, so it costs a recording nothing.
    pub(super) fn record_selected_floor(&mut self) {
        if !self.state.space.floors().is_single() {
            self.recorder.select_floor(&self.selected_floor);
        }
    }

    /// A replay starts with no floor selected, and forgets the selected one at each step.
    pub(super) fn record_floor_again(&mut self) {
        if self.selected_floor.is_some() {
            self.record_selected_floor();
        }
    }
}

impl State {
    /// Where everything is that the host has placed.
    pub(super) fn positions(&self) -> impl Iterator<Item = crate::math::Point> {
        (self.agents.iter().map(|(_, header, _)| header.position))
            .chain(self.targets.iter().map(|(_, target)| target.position))
            .chain(self.obstacles.iter().map(|(_, obstacle)| obstacle.position))
            .chain(self.sounds.iter().map(|sound| sound.position))
            .chain(self.space.lamps.all().iter().map(|(_, lamp)| lamp.position))
            .chain(self.space.spots.iter().flat_map(|(_, spot)| spot.seats()).map(|it| it.point))
            .chain(self.space.trails.marks().iter().map(|mark| mark.point))
    }
}

impl<'w> Floor<'w> {
    /// Its id.
    pub fn id(self) -> FloorId {
        self.coordinates.floor
    }

    /// As [`World::grid`].
    pub fn grid(self) -> Option<&'w Grid> {
        self.coordinates.space.floor_grid(self.id())
    }

    /// As [`World::door`].
    pub fn door(self, cell: Cell) -> Option<Door> {
        self.coordinates.space.door(self.coordinates.cell(cell).ok()?)
    }

    /// As [`World::doors`].
    pub fn doors(self) -> impl ExactSizeIterator<Item = (Cell, Door)> + use<> {
        let (floors, doors) =
            (self.coordinates.space.floors(), self.coordinates.space.doors().iter());
        let own = doors.filter(|(cell, _)| floors.of(*cell) == self.id());
        Vec::from_iter(own.map(|&(cell, door)| (floors.unpack(cell), door))).into_iter()
    }

    /// As [`World::lamps`].
    pub fn lamps(self) -> impl Iterator<Item = (LampId, Vec2)> + use<'w> {
        let lamps = self
            .coordinates
            .space
            .lamps
            .all()
            .iter()
            .filter(move |(_, it)| self.coordinates.holds(it.position));
        lamps.map(move |(key, lamp)| (LampId(key), self.world.position_of(lamp.position)))
    }

    /// As [`World::obstacles`].
    pub fn obstacles(self) -> impl Iterator<Item = (ObstacleId, Vec2, f32)> + use<'w> {
        let obstacles = self
            .world
            .state
            .obstacles
            .iter()
            .filter(move |(_, it)| self.coordinates.holds(it.position));
        obstacles.map(move |(key, it)| {
            let radius = f64::from(it.solid.radius) * self.world.config.step;
            (ObstacleId(key), self.world.position_of(it.position), radius as f32)
        })
    }

    /// As [`World::light_at`].
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::OutsideGrid`].
    pub fn light_at(self, position: Vec2) -> Result<f32, Error> {
        Ok(self.coordinates.space.light_at(self.coordinates.point(position)?) as f32 / ONE as f32)
    }

    /// As [`World::line_of_sight`].
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::OutsideGrid`].
    pub fn line_of_sight(self, from: Vec2, to: Vec2) -> Result<bool, Error> {
        Ok(self
            .coordinates
            .space
            .is_clear(self.coordinates.point(from)?, self.coordinates.point(to)?))
    }
}

impl fmt::Debug for Floor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Floor").field(&self.id().number()).finish()
    }
}

impl Deref for OnFloor<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

impl DerefMut for OnFloor<'_> {
    fn deref_mut(&mut self) -> &mut World {
        self.world
    }
}

impl Drop for OnFloor<'_> {
    fn drop(&mut self) {
        // A rollback may have removed the floor that was selected before.
        _ = self.world.select_floor(self.before).or_else(|_| self.world.select_floor(None));
    }
}

impl Agent<'_> {
    /// The floor that it is on.
    pub fn floor(self) -> FloorId {
        self.floors().of(self.header.position.cell())
    }

    /// The floor of its [destination](Self::destination).
    pub fn destination_floor(self) -> Option<FloorId> {
        self.data.mind.ordered_destination().map(|cell| self.floors().of(cell))
    }
}
