//! The editor's commands for props, guards' orders and a level's settings.

use watchkeep::{Cell, Direction};
use watchkeep_levels::{EditError, Location, Marker, Orders, Prop, Settings, Stop, Tile};

use super::Editor;
use super::history::Change;
use super::review::orders_at;

impl Editor {
    /// Changes in a row are undone as one, until [`Editor::release`].
    pub fn adjust(&mut self, settings: Settings) -> Result<(), EditError> {
        self.history.apply(Change::Settings(settings))
    }

    pub fn clear_route(&mut self) -> Result<(), EditError> {
        self.release();
        self.edit_orders(|_, orders| orders.route.clear())
    }

    /// Turns the cell to wall or to floor, as the prop needs.
    pub(super) fn furnish(&mut self, cell: Cell, prop: Prop) -> Result<(), EditError> {
        let here = self.here(cell);
        if self.floor().prop_at(cell) == Some(prop) {
            return Ok(());
        }
        if prop.needs_wall() != self.floor().grid().is_wall(cell) {
            if let Some(marker) = self.floor().marker_at(cell) {
                return Err(EditError::Occupied(marker));
            }
            if self.has_a_link_at(cell) {
                return Err(EditError::Linked);
            }
            self.history.apply(Change::Prop(here, None))?;
            self.history.apply(Change::Tile(
                here,
                if prop.needs_wall() { Tile::Wall } else { Tile::Floor },
            ))?;
        }
        self.history.apply(Change::Prop(here, Some(prop)))
    }

    pub(super) fn toggle_stop(&mut self, cell: Cell, pause_millis: u16) -> Result<(), EditError> {
        let (here, mut stop) = (self.here(cell), Stop::new(cell, pause_millis));
        stop.floor = Some(here.floor);
        self.edit_orders(|post, orders| {
            match orders.route.iter().rposition(|stop| stop.location(post.floor) == here) {
                Some(index) => _ = orders.route.remove(index),
                None => orders.route.push(stop),
            }
        })
    }

    pub(super) fn face(&mut self, cell: Cell) -> Result<(), EditError> {
        if self.selected_sentry().is_some_and(|post| post.floor != self.floor_number()) {
            return Err(EditError::NoSentry(cell));
        }
        self.edit_orders(|post, orders| {
            let gap = |way: &Direction| {
                let beside = post.cell.step(*way);
                (beside.x - cell.x).pow(2) + (beside.y - cell.y).pow(2)
            };
            orders.facing = Direction::ALL.into_iter().min_by_key(gap);
        })
    }

    pub(super) fn enlist(&mut self, squad: u8, has_radio: bool) -> Result<(), EditError> {
        self.edit_orders(|_, orders| {
            let is_in = (orders.squad, orders.has_radio) == (Some(squad), has_radio);
            (orders.squad, orders.has_radio) =
                if is_in { (None, false) } else { (Some(squad), has_radio) };
        })
    }

    pub(super) fn swap_for_a_camera(&mut self) -> Result<(), EditError> {
        self.edit_orders(|_, orders| (orders.is_camera, orders.is_dog) = (!orders.is_camera, false))
    }

    pub(super) fn swap_for_a_dog(&mut self) -> Result<(), EditError> {
        self.edit_orders(|_, orders| (orders.is_camera, orders.is_dog) = (false, !orders.is_dog))
    }

    /// Gives the orders that went with it. They are taken away first, so that an undo restores them.
    pub(super) fn remove_marker(
        &mut self,
        at: Location,
        marker: Marker,
    ) -> Result<Option<Orders>, EditError> {
        let orders = orders_at(self.level(), at).cloned();
        if orders.is_some() {
            self.history.apply(Change::Orders(at, Orders::default()))?;
        }
        self.history.apply(Change::Remove(at, marker)).map(|()| orders)
    }

    /// It is undone together with the adding of that sentry, if one press did both.
    fn edit_orders(&mut self, edit: impl FnOnce(Location, &mut Orders)) -> Result<(), EditError> {
        let Some(post) = self.selected_sentry() else { return Ok(()) };
        let was = orders_at(self.level(), post).cloned().unwrap_or_default();
        let mut orders = was.clone();
        edit(post, &mut orders);
        if orders != was {
            self.history.apply(Change::Orders(post, orders))?;
        }
        self.release();
        Ok(())
    }
}
