//! The host's calls that change the map: terrain, doors and light. They take effect on paths, sight
//! and sound in the next tick.

use super::config::to_factor;
use super::{State, World};
use crate::door::{Door, DoorState, Keys};
use crate::error::Error;
use crate::grid::Terrain;
use crate::id::LampId;
use crate::light::Lamp;
use crate::math::{Cell, ONE, Point, Vec2};
use crate::space::Space;

impl World {
    /// Changes a cell of the map. A wall takes the place of any door there.
    ///
    /// # Errors
    /// [`Error::NoGrid`] and [`Error::OutsideGrid`].
    pub fn set_terrain(&mut self, cell: Cell, terrain: Terrain) -> Result<(), Error> {
        self.edit(cell, |space| space.set_terrain(cell, terrain))?;
        self.recorder.set_terrain(&cell, &terrain);
        Ok(())
    }

    /// Puts a door on a cell of floor, in place of any other.
    ///
    /// # Errors
    /// [`Error::NoGrid`], [`Error::OutsideGrid`], [`Error::InWall`], and [`Error::OutOfRange`] for
    /// its key.
    pub fn add_door(&mut self, cell: Cell, door: Door) -> Result<(), Error> {
        self.grid().ok_or(Error::NoGrid)?.require_floor(cell)?;
        door.key.map(Keys::only).transpose()?;
        self.edit(cell, |space| space.put_door(cell, Some(Door { held_by: None, ..door })));
        self.recorder.add_door(&cell, &door);
        Ok(())
    }

    /// Takes a door away.
    ///
    /// # Errors
    /// [`Error::NoDoor`].
    pub fn remove_door(&mut self, cell: Cell) -> Result<(), Error> {
        self.door(cell).ok_or(Error::NoDoor { cell })?;
        self.edit(cell, |space| space.put_door(cell, None));
        self.recorder.remove_door(&cell);
        Ok(())
    }

    /// Opens, shuts or locks a door, even with an agent in it, which then steps out. No key is
    /// needed: your game decides whether the player has one.
    ///
    /// # Errors
    /// [`Error::NoDoor`].
    pub fn set_door_state(&mut self, cell: Cell, state: DoorState) -> Result<(), Error> {
        let door = self.door(cell).ok_or(Error::NoDoor { cell })?;
        let is_noticed = door.is_noticed && state == door.left;
        let door = Door { left: state, held_by: None, is_noticed, ..door };
        self.edit(cell, |space| space.put_door(cell, Some(door)));
        self.recorder.set_door_state(&cell, &state);
        Ok(())
    }

    /// The door on that cell.
    pub fn door(&self, cell: Cell) -> Option<Door> {
        self.state.space.door(cell)
    }

    /// Every door, in reading order.
    pub fn doors(&self) -> impl ExactSizeIterator<Item = (Cell, Door)> {
        self.state.space.doors().iter().copied()
    }

    /// The light that falls everywhere, from 0 to 1. The default is 1, at which lamps add nothing.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn set_ambient_light(&mut self, light: f32) -> Result<(), Error> {
        self.state.space.ambient_light = to_factor("the light", light, 1.0)?;
        self.recorder.set_ambient_light(&light);
        Ok(())
    }

    /// Adds a lamp, whose radius is in your units. It gives full light to half of that, and fades
    /// from there. Whatever blocks sight casts a shadow. One on a wall's face lights that side.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::Full`].
    pub fn add_lamp(&mut self, position: Vec2, radius: f32) -> Result<LampId, Error> {
        let lamp = self.lamp(position, radius)?;
        let id = LampId(self.state.space.lamps.all_mut().insert(lamp)?);
        self.recorder.add_lamp(&position, &radius);
        Ok(id)
    }

    /// Moves a lamp or changes its radius. At 0 it is out.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_lamp(&mut self, id: LampId, position: Vec2, radius: f32) -> Result<(), Error> {
        *self.state.space.lamps.all_mut().get_mut(id.0)? = self.lamp(position, radius)?;
        self.recorder.set_lamp(&id, &position, &radius);
        Ok(())
    }

    /// Every lamp, with its position. [`World::set_lamp`] puts one out.
    pub fn lamps(&self) -> impl Iterator<Item = (LampId, Vec2)> {
        let lamps = self.state.space.lamps.all().iter();
        lamps.map(|(key, lamp)| (LampId(key), self.config.to_units(lamp.position)))
    }

    /// Removes a lamp.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_lamp(&mut self, id: LampId) -> Result<(), Error> {
        self.state.space.lamps.all_mut().remove(id.0)?;
        self.recorder.remove_lamp(&id);
        Ok(())
    }

    /// The light at a position, from 0 to 1.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn light_at(&self, position: Vec2) -> Result<f32, Error> {
        Ok(self.state.space.light_at(self.config.to_point(position)?) as f32 / ONE as f32)
    }

    /// Whether neither the terrain nor a shut door lies between two positions. Light makes no difference.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn line_of_sight(&self, from: Vec2, to: Vec2) -> Result<bool, Error> {
        Ok(self.state.space.is_clear(self.config.to_point(from)?, self.config.to_point(to)?))
    }

    /// A position on a wall's face is moved just outside the wall.
    pub(super) fn off_the_wall(&self, position: Vec2) -> Result<Point, Error> {
        let point = self.config.to_point(position)?;
        Ok(if self.scratch.is_first_release { point } else { self.state.space.off_the_wall(point) })
    }

    /// Changes a cell, and queues a repair of the index of paths if it needs one.
    fn edit<T>(&mut self, cell: Cell, change: impl FnOnce(&mut Space) -> T) -> T {
        let (is_queued, State { space, path_queue, tick, .. }) =
            (self.budget().is_some(), &mut self.state);
        let shape = |space: &Space| {
            (space.admits(cell, Keys(0)), space.terrain().map(|it| it.is_wall(cell)))
        };
        let (before, result) = (shape(space), change(space));
        // Before the first tick, the level is still being built.
        if is_queued && *tick > 0 && shape(space) != before {
            path_queue.repairs.note_edit(shape(space).1 == before.1);
        }
        result
    }

    fn lamp(&self, position: Vec2, radius: f32) -> Result<Lamp, Error> {
        Ok(Lamp {
            position: self.off_the_wall(position)?,
            radius: self.config.to_length("the lamp's radius", radius)?,
        })
    }
}
