//! The doors of a space, and whom they let through.

use std::sync::Arc;

use super::{Space, hash};
use crate::door::{Door, DoorState, Keys};
use crate::math::{Cell, ONE, Point};

impl Space {
    pub fn has_locks(&self) -> bool {
        self.locks > 0
    }

    /// The cells of the locked doors.
    pub fn locks(&self) -> impl Iterator<Item = Cell> {
        let doors = if self.has_locks() { &self.doors[..] } else { &[] };
        doors.iter().filter(|(_, door)| door.left == DoorState::Locked).map(|&(cell, _)| cell)
    }

    pub fn doors(&self) -> &[(Cell, Door)] {
        &self.doors
    }

    #[inline]
    pub fn door(&self, cell: Cell) -> Option<Door> {
        self.door_cells.get(cell).then(|| self.find_door(cell))?
    }

    /// If not, no door is within that distance of the point.
    #[inline]
    pub fn may_have_door_near(&self, point: Point, reach: u32) -> bool {
        let span = Point { x: reach as i32, y: reach as i32 };
        reach > 8 * ONE as u32
            || self.door_cells.any_between((point - span).cell(), (point + span).cell())
    }

    fn find_door(&self, cell: Cell) -> Option<Door> {
        Some(self.doors[self.doors.binary_search_by_key(&cell, |&(at, _)| at).ok()?].1)
    }

    #[inline]
    pub fn is_shut(&self, cell: Cell) -> bool {
        self.door(cell).is_some_and(|door| !door.is_open())
    }

    /// The distance, in cells, that is added to a sound which enters the cell.
    #[inline]
    pub fn muffling(&self, cell: Cell) -> u8 {
        self.door(cell).filter(|door| !door.is_open()).map_or(0, |door| door.muffling)
    }

    /// Whether an agent with these keys can step there, opening a door if need be.
    #[inline]
    pub fn admits(&self, cell: Cell, keys: Keys) -> bool {
        self.terrain().is_none_or(|grid| !grid.is_wall(cell))
            && (!self.has_locks() || self.door(cell).is_none_or(|door| door.admits(keys)))
    }

    /// Whether [`Space::admits`] holds for the square of that width whose top left is `anchor`.
    #[inline]
    pub fn admits_body(&self, anchor: Cell, size: i32, keys: Keys) -> bool {
        let Some(grid) = self.terrain().filter(|_| size > 1) else {
            return self.admits(anchor, keys);
        };
        let last = anchor.offset(size - 1, size - 1);
        let has_door = || self.has_locks() && self.door_cells.any_between(anchor, last);
        grid.walkable().all_between(anchor, last)
            && (!has_door() || grid.cells_between(anchor, last).all(|cell| self.admits(cell, keys)))
    }

    /// Whether [`Space::admits`] holds for each of the cells.
    pub fn admits_all(&self, cells: &[Cell], keys: Keys) -> bool {
        let (Some(grid), doors) = (self.terrain(), &*self.door_cells) else { return true };
        let walkable = grid.walkable();
        cells.iter().all(|&cell| walkable.get(cell))
            && (!self.has_locks()
                || cells.iter().all(|&cell| !doors.get(cell) || self.admits(cell, keys)))
    }

    /// Adds, replaces or removes the door on a cell of the grid.
    pub fn put_door(&mut self, cell: Cell, door: Option<Door>) {
        let was = match (self.doors.binary_search_by_key(&cell, |&(at, _)| at), door) {
            (Ok(index), Some(door)) => Some(std::mem::replace(&mut self.doors[index].1, door)),
            (Ok(index), None) => Some(self.doors.remove(index).1),
            (Err(index), door) => {
                self.doors.splice(index..index, door.map(|door| (cell, door)));
                None
            }
        };
        if let Some(grid) = self.terrain.as_ref().filter(|_| was.is_some() != door.is_some()) {
            let cells = Arc::make_mut(&mut self.door_cells);
            if cells.height() == 0 {
                cells.reset(grid.width(), grid.height());
            }
            cells.set(cell, door.is_some());
        }
        let [was, is] = [was, door].map(|door| door.filter(|door| door.left == DoorState::Locked));
        let hash = |lock: Option<Door>| {
            lock.map_or(0, |lock| hash(cell, [1, lock.key.unwrap_or(u8::MAX)]))
        };
        self.layout = self.layout.wrapping_add(hash(is)).wrapping_sub(hash(was));
        self.locks = self.locks + u32::from(is.is_some()) - u32::from(was.is_some());

        let is_shut = self.is_shut(cell);
        if let Some((terrain, view)) = self.terrain.as_ref().zip(self.view.as_mut()) {
            let terrain = terrain.terrain(cell);
            let seen_as = terrain.with_sight_blocked(is_shut || terrain.blocks_sight());
            if view.terrain(cell) != seen_as {
                _ = Arc::make_mut(view).set(cell, seen_as);
            }
        }
    }
}
