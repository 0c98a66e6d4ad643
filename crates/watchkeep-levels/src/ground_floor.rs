//! A level's settings, and the props and orders of its ground floor.

use watchkeep::Cell;

use crate::level::{EditError, Level};
use crate::location::Location;
use crate::props::{Orders, Prop, SentryKind, Settings};

impl Level {
    /// The prop on that cell.
    #[inline]
    pub fn prop_at(&self, cell: Cell) -> Option<Prop> {
        self.ground().prop_at(cell)
    }

    /// Every prop on the ground floor, in reading order.
    pub fn props(&self) -> impl Iterator<Item = (Cell, Prop)> {
        self.ground().props()
    }

    /// Puts a prop on a cell in place of any other, or takes it away.
    ///
    /// # Errors
    /// The cell is outside the level or the wrong kind for the prop, or a number is out of range.
    pub fn set_prop(&mut self, cell: Cell, prop: Option<Prop>) -> Result<(), EditError> {
        self.on_ground().set_prop(cell, prop)
    }

    /// The ground floor's alarms: the picture's, and then any others in reading order.
    pub fn alarms(&self) -> impl Iterator<Item = Cell> {
        self.ground().alarms()
    }

    /// The orders of the sentry on that post, if he has any.
    pub fn orders(&self, post: Cell) -> Option<&Orders> {
        self.ground().orders(post)
    }

    /// The squad of the sentry on that post. A classic sentry or a camera is in none, whatever
    /// the orders say.
    pub(crate) fn squad_of(&self, post: Location) -> Option<u8> {
        let orders = self.floors[post.floor].orders(post.cell)?;
        orders.squad.filter(|_| self.settings.sentries == SentryKind::Guard && !orders.is_camera)
    }

    /// Whether the sentry on that post is a camera.
    pub fn has_camera_at(&self, post: Cell) -> bool {
        self.ground().has_camera_at(post)
    }

    /// Gives a sentry his orders. They go when he is removed.
    ///
    /// # Errors
    /// No sentry has that post, a stop is outside the level, or they ask for both a camera and a dog.
    pub fn set_orders(&mut self, post: Cell, orders: Orders) -> Result<(), EditError> {
        self.on_ground().set_orders(post, orders)
    }

    /// What holds for the whole level.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes what holds for the whole level.
    ///
    /// # Errors
    /// The light is above 100.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), EditError> {
        if settings.light_percent > 100 {
            return Err(EditError::Light);
        }
        self.settings = settings;
        Ok(())
    }
}
