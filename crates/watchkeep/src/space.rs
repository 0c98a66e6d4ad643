//! Where agents live: in the open, or on a grid with its doors; and how it is lit.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::checksum::{Checksum, Digest};
use crate::door::{Door, DoorState, Keys};
use crate::error::Error;
use crate::grid::{Grid, Terrain};
use crate::id::Slots;
use crate::math::{Cell, ONE, Point};
use crate::reuse::clone_into_buffers;
use crate::wrap::Torus;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lamp {
    pub position: Point,
    pub radius: u32,
}

/// Clones share the grids until one of them is edited.
#[derive(Debug)]
pub(crate) struct Space {
    pub torus: Torus,
    /// Without one there are no walls.
    terrain: Option<Arc<Grid>>,
    /// The terrain, with a curtain for each shut door.
    view: Option<Arc<Grid>>,
    /// In reading order.
    doors: Vec<(Cell, Door)>,
    pub lamps: Slots<Lamp>,
    /// Light is from 0 to `ONE`.
    pub ambient_light: u32,
    /// A hash of the terrain and the locks: all that paths depend on. It is a sum of their parts'
    /// hashes, so that an edit keeps it up.
    layout: u64,
    locks: u32,
}

clone_into_buffers!(Space { torus, terrain, view, doors, lamps, ambient_light, layout, locks });

impl Space {
    pub fn new(grid: Option<Grid>, torus: Torus) -> Self {
        let walls = grid
            .iter()
            .flat_map(|grid| grid.cells().map(|cell| terrain_hash(cell, grid.terrain(cell))));
        let (layout, terrain) = (walls.fold(0, u64::wrapping_add), grid.map(Arc::new));
        let (view, doors, lamps) = (terrain.clone(), Vec::new(), Slots::default());
        Self { torus, terrain, view, doors, lamps, ambient_light: ONE as u32, layout, locks: 0 }
    }

    pub fn terrain(&self) -> Option<&Grid> {
        self.terrain.as_deref()
    }

    pub fn view(&self) -> Option<&Grid> {
        self.view.as_deref()
    }

    pub fn layout(&self) -> u64 {
        self.layout
    }

    pub fn has_locks(&self) -> bool {
        self.locks > 0
    }

    pub fn doors(&self) -> &[(Cell, Door)] {
        &self.doors
    }

    #[inline]
    pub fn door(&self, cell: Cell) -> Option<Door> {
        Some(self.doors[self.doors.binary_search_by_key(&cell, |&(at, _)| at).ok()?].1)
    }

    #[inline]
    pub fn is_shut(&self, cell: Cell) -> bool {
        self.door(cell).is_some_and(|door| !door.is_open())
    }

    /// How many cells a sound's way grows by on entering the cell.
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

    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.obstacle(from, to).is_none()
    }

    pub fn obstacle(&self, from: Point, to: Point) -> Option<Cell> {
        self.view()?.obstacle(from, to)
    }

    /// A lamp gives full light to half its radius, and fades from there.
    pub fn light_at(&self, point: Point) -> u32 {
        let mut light = self.ambient_light;
        for (_, &Lamp { position, radius }) in self.lamps.iter() {
            let offset = self.torus.offset(position, point);
            if light < ONE as u32
                && radius > 0
                && offset.is_within(radius)
                && self.is_clear(position, point)
            {
                light += (u64::from(radius - offset.length()) * 2 * ONE as u64 / u64::from(radius))
                    as u32;
            }
        }
        light.min(ONE as u32)
    }

    pub fn set_terrain(&mut self, cell: Cell, terrain: Terrain) -> Result<(), Error> {
        let grid = self.terrain.as_mut().ok_or(Error::NoGrid)?;
        grid.require_inside(cell)?;
        let was = grid.terrain(cell);
        if was != terrain {
            Arc::make_mut(grid).set(cell, terrain)?;
            self.layout = self
                .layout
                .wrapping_add(terrain_hash(cell, terrain))
                .wrapping_sub(terrain_hash(cell, was));
            self.put_door(cell, self.door(cell).filter(|_| terrain.cost().is_some()));
        }
        Ok(())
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

fn terrain_hash(cell: Cell, terrain: Terrain) -> u64 {
    if terrain == Terrain::FLOOR {
        0
    } else {
        hash(cell, [2 + u8::from(terrain.blocks_sight()), terrain.cost().unwrap_or(0)])
    }
}

fn hash(cell: Cell, [kind, value]: [u8; 2]) -> u64 {
    let ([x0, x1], [y0, y1]) = ((cell.x as u16).to_le_bytes(), (cell.y as u16).to_le_bytes());
    xxh3_64(&[x0, x1, y0, y1, kind, value])
}

impl Digest for Lamp {
    fn digest(&self, sum: &mut Checksum) {
        let Self { position, radius } = self;
        sum.add(position).add(radius);
    }
}

impl Digest for Space {
    fn digest(&self, sum: &mut Checksum) {
        // `layout` stands for the terrain's cells, so that a checksum does not cost the grid's size.
        let Self { torus, terrain, view: _, doors, lamps, ambient_light, layout, locks: _ } = self;
        sum.add(&terrain.as_ref().map(|grid| (grid.width(), grid.height())));
        sum.add(torus).add(doors).add(lamps).add(ambient_light).add(layout);
    }
}
