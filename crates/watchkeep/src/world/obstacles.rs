//! The host's calls about round things that bodies keep clear of: obstacles, and solid targets.

use super::World;
use crate::error::{Error, within};
use crate::id::{ObstacleId, TargetId};
use crate::math::Vec2;
use crate::motion::{Obstacle, Solid};

impl World {
    /// Adds something round that you move, such as a barrel or a car. Its radius is in your units,
    /// and up to 16 cells. With free movement, every body knows of it and steers round it. It blocks
    /// neither sight nor sound.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::Full`].
    pub fn add_obstacle(&mut self, position: Vec2, radius: f32) -> Result<ObstacleId, Error> {
        let solid = Solid { radius: self.solid_radius(radius)?, last_position: None };
        let obstacle = Obstacle { position: self.coordinates().point(position)?, solid };
        let id = self.state.obstacles.insert(obstacle)?;
        self.recorder.add_obstacle(&position, &radius);
        Ok(ObstacleId(id))
    }

    /// Reports where an obstacle is.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_obstacle_position(&mut self, id: ObstacleId, position: Vec2) -> Result<(), Error> {
        let point = self.moved_to(position, || Ok(self.state.obstacles.get(id.0)?.position))?;
        if std::mem::replace(&mut self.state.obstacles.get_mut(id.0)?.position, point) != point {
            self.recorder.set_obstacle_position(&id, &position);
        }
        Ok(())
    }

    /// Removes an obstacle.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<(), Error> {
        self.state.obstacles.remove(id.0)?;
        self.recorder.remove_obstacle(&id);
        Ok(())
    }

    /// Every obstacle, with its position and radius.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, Vec2, f32)> {
        self.this_floor().obstacles()
    }

    /// Makes a target solid, with a radius in your units of up to 16 cells. At 0 it is not solid.
    ///
    /// A door does not shut on a solid target. With free movement, a body steers round one while it
    /// sees or touches it.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    #[doc(alias = "solid")]
    pub fn set_target_radius(&mut self, id: TargetId, radius: f32) -> Result<(), Error> {
        let fixed = self.solid_radius(radius)?;
        self.state.targets.get_mut(id.0)?.solid = Solid { radius: fixed, last_position: None };
        self.recorder.set_target_radius(&id, &radius);
        Ok(())
    }

    fn solid_radius(&self, radius: f32) -> Result<u32, Error> {
        within("the radius", radius.into(), 0.0, f64::from(Solid::MAX_RADIUS) * self.config.step)?;
        Ok(self.config.to_length("the radius", radius)?.min(Solid::MAX_RADIUS))
    }
}
