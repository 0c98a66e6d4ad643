//! The environment: an optional grid, its doors, and the light.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::door::{Door, DoorState, Keys};
use crate::error::Error;
use crate::format::{require, state};
use crate::grid::{BitGrid, Grid, Terrain};
use crate::light::{Lamp, Lamps};
use crate::math::{Cell, ONE, Point};
use crate::wrap::Torus;

state! {
    /// Clones share the grids until one of them is edited.
    #[derive(Debug, Default)]
    pub(crate) struct Space {
        pub torus: Torus = 1,
        /// Without a grid there are no walls.
        terrain: Option<Arc<Grid>> = 7,
        /// The grid that sight uses: the terrain, with a curtain for each shut door.
        view: Option<Arc<Grid>> = transient,
        /// Sorted by cell.
        doors: Vec<(Cell, Door)> = 8,
        /// The cells that have doors, so that most cells need no search of that list.
        door_cells: Arc<BitGrid> = transient,
        pub lamps: Lamps = flatten,
        /// From 0 to `ONE`.
        pub ambient_light: u32 = 10,
        /// A hash of all that paths depend on: the terrain and the locks. It is a sum over cells, so
        /// an edit can update it.
        layout: u64 = derived,
        /// The number of locked doors.
        locks: u32 = transient,
        /// The number of cells that cost more than 1.
        costly_cells: u32 = transient,
    }
    on_load = |space, _| space.rebuild();
}

impl Space {
    /// The tag of the grid in a world's record.
    pub const GRID_TAG: u8 = 7;

    pub fn new(grid: Option<Grid>, torus: Torus) -> Self {
        let (terrain, ambient_light) = (grid.map(Arc::new), ONE as u32);
        let mut space = Self { torus, terrain, ambient_light, ..Self::default() };
        space.scan_terrain();
        space
    }

    fn scan_terrain(&mut self) {
        let grid = self.terrain.iter();
        let hashes =
            grid.flat_map(|grid| grid.cells().map(|at| terrain_hash(at, grid.terrain(at))));
        (self.layout, self.view) = (hashes.fold(0, u64::wrapping_add), self.terrain.clone());
        let costly = |grid: &Grid| grid.cells().filter(|&cell| grid.cost(cell) > Some(1)).count();
        self.costly_cells = self.terrain().map_or(0, costly) as u32;
    }

    /// A copy for a search that pauses, so that later edits do not reach it. It has no lamps.
    pub fn frozen(&self) -> Self {
        let (terrain, doors, door_cells) =
            (self.terrain.clone(), self.doors.clone(), self.door_cells.clone());
        Self {
            terrain,
            doors,
            door_cells,
            view: None,
            lamps: Lamps::default(),
            ambient_light: 0,
            ..*self
        }
    }

    /// Checks the loaded fields, and computes the others.
    fn rebuild(&mut self) -> Result<(), Error> {
        require(self.terrain.is_none() || self.torus.periods() == [0, 0], "the map")?;
        require(self.ambient_light <= ONE as u32, "the light")?;
        require(self.doors.is_sorted_by(|a, b| a.0 < b.0), "the order of the doors")?;
        self.scan_terrain();
        for (cell, door) in std::mem::take(&mut self.doors) {
            require(self.terrain().is_some_and(|grid| !grid.is_wall(cell)), "the place of a door")?;
            self.put_door(cell, Some(door));
        }
        Ok(())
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

    pub fn has_costs(&self) -> bool {
        self.costly_cells > 0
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

    /// Whether [`Space::admits`] holds for each of the cells.
    pub fn admits_all(&self, cells: &[Cell], keys: Keys) -> bool {
        let (Some(grid), doors) = (self.terrain(), &*self.door_cells) else { return true };
        let floor = grid.floor();
        cells.iter().all(|&cell| floor.get(cell))
            && (!self.has_locks()
                || cells.iter().all(|&cell| !doors.get(cell) || self.admits(cell, keys)))
    }

    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.obstacle(from, to).is_none()
    }

    pub fn obstacle(&self, from: Point, to: Point) -> Option<Cell> {
        self.view()?.obstacle(from, to)
    }

    /// A raycast ends on a wall's face, which may count as inside the wall or shut door. This moves
    /// such a point just outside, on its own side. Any other point stays.
    pub fn off_the_wall(&self, point: Point) -> Point {
        const FACE_DEPTH: i32 = ONE / 64;
        let is_solid = |at: Point| {
            self.terrain().is_some_and(|grid| grid.is_wall(at.cell())) || self.is_shut(at.cell())
        };
        let across = |part: i32| match part.rem_euclid(ONE) {
            inside @ ..=FACE_DEPTH => part - inside - 1,
            inside if inside >= ONE - FACE_DEPTH => part - inside + ONE,
            _ => part,
        };
        let (x, y) = (across(point.x), across(point.y));
        let nearby = [point, Point { x, ..point }, Point { y, ..point }, Point { x, y }];
        nearby.into_iter().find(|&at| !is_solid(at)).unwrap_or(point)
    }

    /// A lamp gives full light to half its radius, and fades from there.
    pub fn light_at(&self, point: Point) -> u32 {
        let mut light = self.ambient_light;
        if light == ONE as u32 {
            return light;
        }
        self.lamps.for_each_near(point, self.torus, |Lamp { position, radius }| {
            let offset = self.torus.offset(position, point);
            if light < ONE as u32 && offset.is_within(radius) && self.is_clear(position, point) {
                let from_edge = u64::from(radius - offset.length());
                light += (from_edge * 2 * ONE as u64 / u64::from(radius)) as u32;
            }
        });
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
            self.costly_cells = self.costly_cells + u32::from(terrain.cost() > Some(1))
                - u32::from(was.cost() > Some(1));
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
