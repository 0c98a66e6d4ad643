//! The host's calls that change the map: terrain, doors and light. They take effect on paths, sight
//! and sound in the next tick.

use super::World;
use super::config::to_factor;
use crate::door::{Door, DoorState, Keys};
use crate::error::Error;
use crate::grid::Terrain;
use crate::id::LampId;
use crate::light::Lamp;
use crate::math::{Cell, Point, Vec2};
use crate::space::Space;

impl World {
    /// Changes a cell of the map. A wall takes the place of any door there.
    ///
    /// # Errors
    /// [`Error::NoGrid`] and [`Error::OutsideGrid`].
    pub fn set_terrain(&mut self, cell: Cell, terrain: Terrain) -> Result<(), Error> {
        self.set_own_terrain(self.coordinates().cell(cell)?, terrain);
        self.recorder.set_terrain(&cell, &terrain);
        Ok(())
    }

    /// Puts a door on a cell of floor, in place of any other.
    ///
    /// # Errors
    /// [`Error::NoGrid`], [`Error::OutsideGrid`], [`Error::InWall`], and [`Error::OutOfRange`] for
    /// its key.
    pub fn add_door(&mut self, cell: Cell, door: Door) -> Result<(), Error> {
        let grid = self.state.space.terrain().ok_or(Error::NoGrid)?;
        let packed = grid.require_walkable_on(self.coordinates().floor, cell)?;
        door.key.map(Keys::only).transpose()?;
        self.edit(packed, |space| space.put_door(packed, Some(Door { held_by: None, ..door })));
        self.recorder.add_door(&cell, &door);
        Ok(())
    }

    /// Takes a door away.
    ///
    /// # Errors
    /// [`Error::NoDoor`].
    pub fn remove_door(&mut self, cell: Cell) -> Result<(), Error> {
        let (packed, _) = self.find_door(cell)?;
        self.set_own_door(packed, None);
        self.recorder.remove_door(&cell);
        Ok(())
    }

    /// Opens, shuts or locks a door, even with an agent in it, which then steps out. No key is
    /// needed: your game decides whether the player has one.
    ///
    /// # Errors
    /// [`Error::NoDoor`].
    pub fn set_door_state(&mut self, cell: Cell, state: DoorState) -> Result<(), Error> {
        let (packed, door) = self.find_door(cell)?;
        let is_noticed = door.is_noticed && state == door.left;
        let door = Door { left: state, held_by: None, is_noticed, ..door };
        self.set_own_door(packed, Some(door));
        self.recorder.set_door_state(&cell, &state);
        Ok(())
    }

    /// The door on that cell.
    pub fn door(&self, cell: Cell) -> Option<Door> {
        self.this_floor().door(cell)
    }

    /// Every door, in reading order.
    pub fn doors(&self) -> impl ExactSizeIterator<Item = (Cell, Door)> {
        self.this_floor().doors()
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
        let lamp = self.lamp(position, radius, None)?;
        let id = LampId(self.state.space.lamps.all_mut().insert(lamp)?);
        self.recorder.add_lamp(&position, &radius);
        Ok(id)
    }

    /// Moves a lamp or changes its radius. At 0 it is out.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_lamp(&mut self, id: LampId, position: Vec2, radius: f32) -> Result<(), Error> {
        let old = self.state.space.lamps.all().get(id.0).ok().map(|lamp| lamp.position);
        *self.state.space.lamps.all_mut().get_mut(id.0)? = self.lamp(position, radius, old)?;
        self.recorder.set_lamp(&id, &position, &radius);
        Ok(())
    }

    /// Every lamp, with its position. [`World::set_lamp`] puts one out.
    pub fn lamps(&self) -> impl Iterator<Item = (LampId, Vec2)> {
        self.this_floor().lamps()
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
        self.this_floor().light_at(position)
    }

    /// Whether neither the terrain nor a shut door lies between two positions. Light makes no difference.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn line_of_sight(&self, from: Vec2, to: Vec2) -> Result<bool, Error> {
        self.this_floor().line_of_sight(from, to)
    }

    /// Changes a packed cell, and queues a repair of the index of paths if it needs one.
    pub(super) fn edit(&mut self, cell: Cell, change: impl FnOnce(&mut Space)) {
        let shape = |space: &Space| {
            (space.admits(cell, Keys(0)), space.terrain().map(|it| it.is_wall(cell)))
        };
        let before = shape(&self.state.space);
        change(&mut self.state.space);
        let after = shape(&self.state.space);
        if after != before {
            self.queue_repair(after.1 == before.1);
        }
    }

    pub(super) fn queue_repair(&mut self, is_portal: bool) {
        // Before the first tick, the level is still being built.
        if self.budget().is_some() && self.state.tick > 0 {
            self.state.path_queue.repairs.note_edit(is_portal);
        }
    }

    /// The packed cell of a door, and the door.
    fn find_door(&self, cell: Cell) -> Result<(Cell, Door), Error> {
        let packed = self.coordinates().cell(cell).ok();
        packed
            .and_then(|packed| Some((packed, self.own_door(packed)?)))
            .ok_or(Error::NoDoor { cell })
    }

    /// `old` is where it is now, if it exists.
    fn lamp(&self, position: Vec2, radius: f32, old: Option<Point>) -> Result<Lamp, Error> {
        let floor = self.selected_floor.or(old.map(|old| self.state.space.floors().of(old.cell())));
        Ok(Lamp {
            position: self.coordinates().on(floor)?.point_off_the_wall(position)?,
            radius: self.config.to_length("the lamp's radius", radius)?,
        })
    }
}
