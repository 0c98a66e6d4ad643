//! Shapes that the host lays over the terrain, and can take away again.

use std::sync::Arc;

use super::World;
use crate::door::Door;
use crate::error::Error;
use crate::format::{record, require};
use crate::grid::{Collider, Terrain};
use crate::id::{ColliderId, Key};
use crate::math::Cell;

const MAX_COLLIDERS: usize = 10_000;
const MAX_CELLS: usize = 65_536;

record! {
    #[derive(Clone, Debug)]
    pub(super) struct PlacedCollider {
        terrain: Terrain = 1,
        /// Sorted. Colliders that share a cell agree on what lies under them.
        pub cells: Arc<[(Cell, Underneath)]> = 2,
    }
    on_load = |it, _| require(it.cells.is_sorted_by(|a, b| a.0 < b.0), "a collider");
}

record! {
    /// What a cell would be without any collider.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(super) struct Underneath {
        terrain: Terrain = 1,
        /// A door, while a collider makes its cell a wall.
        door: Option<Door> = 2,
    }
}

impl PlacedCollider {
    fn index_of(&self, cell: Cell) -> Option<usize> {
        let (first, last) = (self.cells.first()?.0, self.cells.last()?.0);
        (first..=last)
            .contains(&cell)
            .then(|| self.cells.binary_search_by_key(&cell, |it| it.0).ok())?
    }
}

impl World {
    /// Lays a shape over the map until you remove it, as for a parked car. It may cover up to 65,536
    /// cells, and there may be 10,000. To build a map, [`Grid::fill`](crate::Grid::fill) is quicker.
    ///
    /// Shapes may overlap. A cell blocks whatever any of them or its own terrain blocks, and has the
    /// highest of their costs. A door under a solid shape can still be changed, but is not listed.
    ///
    /// # Errors
    /// [`Error::NoGrid`], [`Error::TooMany`], and those of [`Grid::fill`](crate::Grid::fill).
    #[doc(alias = "add_shape")]
    pub fn add_collider(
        &mut self,
        shape: &Collider,
        terrain: Terrain,
    ) -> Result<ColliderId, Error> {
        let (grid, coordinates) =
            (self.state.space.terrain().ok_or(Error::NoGrid)?, self.coordinates());
        let size = grid.floors().area(coordinates.floor).map_or(grid.size(), |area| area.size);
        let cells = shape.cells(self.cell_size(), size)?;
        if cells.len() > MAX_CELLS {
            return Err(Error::TooMany { what: "cells under one collider", limit: MAX_CELLS });
        } else if self.state.colliders.iter().count() >= MAX_COLLIDERS {
            return Err(Error::TooMany { what: "colliders", limit: MAX_COLLIDERS });
        }
        let cells = cells.into_iter().map(|cell| grid.floors().repack(coordinates.floor, cell));
        let mut near = self.colliders_near(cells.clone());
        let cells: Arc<[_]> = cells.map(|cell| (cell, self.underneath(cell, &near))).collect();
        let id = self.state.colliders.insert(PlacedCollider { terrain, cells: cells.clone() })?;
        near.push(id);
        cells.iter().for_each(|&(cell, underneath)| self.update_cell(cell, underneath, &near));
        self.recorder.add_collider(shape, &terrain);
        Ok(ColliderId(id))
    }

    /// Takes a shape away. What lay under it comes back, doors included.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_collider(&mut self, id: ColliderId) -> Result<(), Error> {
        let cells = self.state.colliders.get(id.0)?.cells.clone();
        self.state.colliders.remove(id.0)?;
        let near = self.colliders_near(cells.iter().map(|it| it.0));
        cells.iter().for_each(|&(cell, underneath)| self.update_cell(cell, underneath, &near));
        self.recorder.remove_collider(&id);
        Ok(())
    }

    /// Changes the terrain of a packed cell, under any colliders.
    pub(super) fn set_own_terrain(&mut self, cell: Cell, terrain: Terrain) {
        let near = self.colliders_near([cell]);
        self.update_cell(cell, Underneath { terrain, ..self.underneath(cell, &near) }, &near);
    }

    /// The door of a packed cell, even if a collider covers it.
    pub(super) fn own_door(&self, cell: Cell) -> Option<Door> {
        self.state
            .space
            .door(cell)
            .or_else(|| self.underneath(cell, &self.colliders_near([cell])).door)
    }

    /// Replaces or removes the door that [`World::own_door`] gives.
    pub(super) fn set_own_door(&mut self, cell: Cell, door: Option<Door>) {
        if self.state.space.door(cell).is_some() {
            self.edit(cell, |space| space.put_door(cell, door));
        } else {
            let near = self.colliders_near([cell]);
            self.update_cell(cell, Underneath { door, ..self.underneath(cell, &near) }, &near);
        }
    }

    /// The colliders that reach into the box round these cells.
    fn colliders_near(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Key> {
        let nothing = [i32::MAX, i32::MIN].map(|part| Cell::new(part, part));
        let [min, max] = cells.into_iter().fold(nothing, |[min, max], Cell { x, y }| {
            [Cell::new(min.x.min(x), min.y.min(y)), Cell::new(max.x.max(x), max.y.max(y))]
        });
        let is_near = |PlacedCollider { cells, .. }: &PlacedCollider| {
            let from_top = cells[cells.partition_point(|it| it.0 < min)..].iter().map(|it| it.0);
            from_top.take_while(|&cell| cell <= max).any(|cell| (min.x..=max.x).contains(&cell.x))
        };
        self.state.colliders.iter().filter(|(_, it)| is_near(it)).map(|(key, _)| key).collect()
    }

    /// Those of the colliders `near` that cover the cell, each with what it holds to lie there.
    fn covering<'a>(
        &'a self,
        cell: Cell,
        near: &'a [Key],
    ) -> impl Iterator<Item = (Terrain, Underneath)> {
        let near = near.iter().filter_map(|&key| self.state.colliders.get(key).ok());
        near.filter_map(move |it| Some((it.terrain, it.cells[it.index_of(cell)?].1)))
    }

    fn underneath(&self, cell: Cell, near: &[Key]) -> Underneath {
        let covered = self.covering(cell, near).next().map(|it| it.1);
        let terrain = self.state.space.terrain().map_or(Terrain::WALL, |grid| grid.terrain(cell));
        covered.unwrap_or(Underneath { terrain, door: None })
    }

    /// Gives the cell the terrain that it has with the colliders that now cover it.
    fn update_cell(
        &mut self,
        cell: Cell,
        Underneath { terrain: own, door }: Underneath,
        near: &[Key],
    ) {
        let terrain = self.covering(cell, near).fold(own, |all, it| all.combined_with(it.0));
        let visible = self.state.space.door(cell).map(|door| Door { held_by: None, ..door });
        let door = door.or(visible).filter(|_| own.cost().is_some());
        let underneath =
            Underneath { terrain: own, door: door.filter(|_| terrain.cost().is_none()) };
        let is_shut = underneath.door.is_some_and(|door| !door.is_open());
        let terrain = terrain.with_sight_blocked(is_shut || terrain.blocks_sight());
        for &key in near {
            let Ok(collider) = self.state.colliders.get_mut(key) else { continue };
            if let Some(index) =
                collider.index_of(cell).filter(|&it| collider.cells[it].1 != underneath)
            {
                Arc::make_mut(&mut collider.cells)[index].1 = underneath;
            }
        }
        self.edit(cell, |space| {
            let is_walkable = space.set_terrain(cell, terrain).is_ok() && terrain.cost().is_some();
            if is_walkable && visible.is_none() && door.is_some() {
                space.put_door(cell, door);
            }
        });
    }
}
