//! A level's props, orders and settings.

use watchkeep::Cell;

use crate::level::{EditError, Level};
use crate::props::{Orders, Prop, SentryKind, Settings};
use crate::tile::Marker;

impl Level {
    /// The prop on that cell.
    #[inline]
    pub fn prop_at(&self, cell: Cell) -> Option<Prop> {
        self.props.get(&cell).copied()
    }

    /// Every prop, in reading order.
    pub fn props(&self) -> impl Iterator<Item = (Cell, Prop)> {
        self.props.iter().map(|(&cell, &prop)| (cell, prop))
    }

    /// Puts a prop on a cell in place of any other, or takes it away.
    ///
    /// # Errors
    /// The cell is outside the level or the wrong kind for the prop, or a number is out of range.
    pub fn set_prop(&mut self, cell: Cell, prop: Option<Prop>) -> Result<(), EditError> {
        match prop {
            _ if !self.grid().contains(cell) => return Err(EditError::Outside(cell)),
            Some(prop) if prop.needs_wall() != self.grid().is_wall(cell) => {
                return Err(EditError::Misplaced(prop));
            }
            Some(Prop::LockedDoor(key) | Prop::Key(key)) if !Prop::KEYS.contains(&key) => {
                return Err(EditError::Key);
            }
            Some(Prop::Lamp(radius)) if !Prop::LAMP_RADII.contains(&radius) => {
                return Err(EditError::LampRadius);
            }
            Some(prop) => self.props.insert(cell, prop),
            None => self.props.remove(&cell),
        };
        self.set_tile(cell, self.tile(cell))
    }

    /// The picture's alarm, and then any others in reading order.
    pub fn alarms(&self) -> impl Iterator<Item = Cell> {
        let others = self.props().filter(|&(_, prop)| prop == Prop::Alarm).map(|(cell, _)| cell);
        self.alarm().into_iter().chain(others)
    }

    /// The orders of the sentry on that post, if he has any.
    pub fn orders(&self, post: Cell) -> Option<&Orders> {
        self.orders.get(&post)
    }

    /// The squad of the sentry on that post. A classic sentry or a camera is in none, whatever
    /// the orders say.
    pub(crate) fn squad_of(&self, post: Cell) -> Option<u8> {
        let orders = self.orders(post)?;
        orders.squad.filter(|_| self.settings.sentries == SentryKind::Guard && !orders.is_camera)
    }

    /// Whether the sentry on that post is a camera.
    pub fn has_camera_at(&self, post: Cell) -> bool {
        self.orders(post).is_some_and(|orders| orders.is_camera)
    }

    /// Gives a sentry his orders. They go when he is removed.
    ///
    /// # Errors
    /// No sentry has that post, or a stop is outside the level.
    pub fn set_orders(&mut self, post: Cell, orders: Orders) -> Result<(), EditError> {
        if self.marker_at(post) != Some(Marker::Sentry) {
            return Err(EditError::NoSentry(post));
        }
        if let Some(stop) = orders.route.iter().find(|stop| !self.grid().contains(stop.cell)) {
            return Err(EditError::Outside(stop.cell));
        }
        if orders == Orders::default() {
            self.orders.remove(&post)
        } else {
            self.orders.insert(post, orders)
        };
        Ok(())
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
