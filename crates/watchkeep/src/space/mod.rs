//! The environment: an optional grid with its floors and links, its doors and light, and
//! what the host has marked on it.

mod doors;
mod tiles;

use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use crate::checksum::Checksum;
use crate::door::Door;
use crate::error::Error;
use crate::format::{Field, require, state};
use crate::grid::{BitGrid, Edges, FloorId, Floors, Grid, Link, Terrain};
use crate::id::{LinkId, Slots};
use crate::light::{Lamp, Lamps};
use crate::math::{Cell, ONE, Point};
use crate::spot::Spot;
use crate::trail::Trails;
use crate::wrap::Torus;
use crate::zone::Zone;

/// A low wall hides one who crouches within this many tiles of it.
const LOW_WALL_TILES: u32 = 2;

state! {
    /// Clones share the grids until one of them is edited.
    #[derive(Debug, Default)]
    pub(crate) struct Space {
        pub torus: Torus = 1,
        /// Without a grid there are no walls. It holds all the floors, packed.
        terrain: Option<Arc<Grid>> = 7,
        /// With several floors, each as a grid of its own for the host. It is built on first use.
        unpacked: Vec<OnceLock<Option<Arc<Grid>>>> = transient,
        /// How many cells wide a tile is, if more than one.
        subdivision: Option<u8> = 30,
        /// The grid that sight uses: the terrain, with a curtain for each shut door.
        view: Option<Arc<Grid>> = transient,
        /// Sorted by cell.
        doors: Vec<(Cell, Door)> = 8,
        /// The cells that have doors, so that most cells need no search of that list.
        door_cells: Arc<BitGrid> = transient,
        pub lamps: Lamps = flatten,
        pub spots: Slots<Spot> = 40,
        pub zones: Slots<Zone> = 41,
        pub trails: Trails = flatten,
        /// From 0 to `ONE`.
        pub ambient_light: u32 = 10,
        /// A hash of all that paths depend on: the terrain, the locks and the links. It is a sum, so an
        /// edit can update it.
        layout: u64 = derived,
        /// The number of locked doors.
        locks: u32 = transient,
        /// The number of cells that cost more than 1.
        costly_cells: u32 = transient,
        low_walls: u32 = transient,
    }
    on_load = |space, _| space.rebuild();
}

impl Space {
    /// The tag of the grid in a world's record.
    pub const GRID_TAG: u8 = 7;

    pub const MAX_SUBDIVISION: u8 = 8;

    pub fn new(grid: Option<Grid>, torus: Torus, subdivision: u8) -> Self {
        let subdivision = (subdivision > 1).then_some(subdivision);
        let (terrain, ambient_light) = (grid.map(Arc::new), ONE as u32);
        let mut space = Self { torus, terrain, subdivision, ambient_light, ..Self::default() };
        space.scan_terrain();
        space
    }

    fn scan_terrain(&mut self) {
        let grid = self.terrain.iter();
        let hashes =
            grid.flat_map(|grid| grid.cells().map(|at| terrain_hash(at, grid.terrain(at))));
        let links =
            self.terrain.iter().flat_map(|grid| grid.links().map(|(id, link)| link_hash(id, link)));
        let hashes = hashes.chain(links);
        (self.layout, self.view) = (hashes.fold(0, u64::wrapping_add), self.terrain.clone());
        let costly = |grid: &Grid| grid.cells().filter(|&cell| grid.cost(cell) > Some(1)).count();
        self.costly_cells = self.terrain().map_or(0, costly) as u32;
        let low = |grid: &Grid| grid.audible().differences(grid.walkable()).count();
        self.low_walls = self.terrain().map_or(0, low) as u32;
        self.unpacked = vec![OnceLock::new(); self.floors().areas().len()];
    }

    /// A copy for a search that pauses, so that later edits do not reach it. It has only what paths depend on.
    pub fn frozen(&self) -> Self {
        let (terrain, doors, door_cells) =
            (self.terrain.clone(), self.doors.clone(), self.door_cells.clone());
        Self {
            terrain,
            doors,
            door_cells,
            view: None,
            unpacked: Vec::new(),
            lamps: Lamps::default(),
            spots: Slots::default(),
            zones: Slots::default(),
            trails: Trails::default(),
            ambient_light: 0,
            ..*self
        }
    }

    /// Checks the loaded fields, and computes the others.
    fn rebuild(&mut self) -> Result<(), Error> {
        require(self.terrain.is_none() || self.torus.periods() == [0, 0], "the map")?;
        require(self.ambient_light <= ONE as u32, "the light")?;
        let is_valid =
            |cells| self.terrain.is_some() && (2..=Self::MAX_SUBDIVISION).contains(&cells);
        require(self.subdivision.is_none_or(is_valid), "the subdivision")?;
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

    /// How many cells wide a tile is.
    #[inline]
    pub fn subdivision(&self) -> u32 {
        self.subdivision.map_or(1, u32::from)
    }

    #[inline]
    pub fn floors(&self) -> &Floors {
        static SINGLE: Floors = Floors::SINGLE;
        self.terrain().map_or(&SINGLE, Grid::floors)
    }

    /// One floor's terrain in its own coordinates.
    pub fn floor_grid(&self, floor: FloorId) -> Option<&Grid> {
        match self.unpacked.get(floor.number() as usize) {
            Some(grid) => {
                grid.get_or_init(|| self.terrain()?.unpacked(floor).map(Arc::new)).as_deref()
            }
            None => self.terrain(),
        }
    }

    /// `None` if it has never had a link.
    #[inline]
    pub fn link_edges(&self) -> Option<&Edges> {
        self.terrain()?.link_edges()
    }

    /// The shortest offset between two points, unless they are on different floors.
    #[inline]
    pub fn offset(&self, from: Point, to: Point) -> Option<Point> {
        self.floors().are_same(from, to).then(|| self.torus.offset(from, to))
    }

    /// Changes the grid's links. `edit` returns the one that it has added, changed or removed.
    pub fn edit_link(
        &mut self,
        edit: impl FnOnce(&mut Grid) -> Result<LinkId, Error>,
        old: Option<LinkId>,
    ) -> Result<LinkId, Error> {
        let grid = Arc::make_mut(self.terrain.as_mut().ok_or(Error::NoGrid)?);
        let hash = |grid: &Grid, id| grid.link(id).map_or(0, |link| link_hash(id, link));
        let (before, id) = (old.map_or(0, |id| hash(grid, id)), edit(grid)?);
        self.layout = self.layout.wrapping_add(hash(grid, id)).wrapping_sub(before);
        self.unpacked.fill(OnceLock::new());
        Ok(id)
    }

    /// After an error it may be partly changed.
    pub fn add_floor(&mut self, grid: &Grid) -> Result<FloorId, Error> {
        let subdivision = self.subdivision.unwrap_or(1);
        let (old, view) = self.terrain().zip(self.view()).ok_or(Error::NoGrid)?;
        let (floor, packed) =
            (FloorId::new(old.floors().count()), old.with_room_for(grid.size(), subdivision)?);
        let (view, (width, height)) = (view.with_room_for(grid.size(), subdivision)?, old.size());
        let (right, below, end) = (
            Cell::new(width as i32, 0),
            Cell::new(0, height as i32),
            Cell::new(i32::MAX, i32::MAX),
        );
        let new_walls = packed
            .cells_between(right, end)
            .chain(packed.cells_between(below, Cell::new(right.x - 1, end.y)));
        self.layout = new_walls
            .map(|cell| terrain_hash(cell, Terrain::WALL))
            .fold(self.layout, u64::wrapping_add);
        self.door_cells = Arc::new(self.door_cells.grown(packed.width(), packed.height()));
        self.unpacked.resize(packed.floors().areas().len(), OnceLock::new());
        (self.terrain, self.view) = (Some(Arc::new(packed)), Some(Arc::new(view)));

        let origin = self.floors().repack(floor, Cell::default());
        for cell in grid.cells() {
            self.set_terrain(cell.offset(origin.x, origin.y), grid.terrain(cell))?;
        }
        for (_, link) in grid.links() {
            self.edit_link(|grid| grid.add_link(link.clone().between_floors(floor, floor)), None)?;
        }
        Ok(floor)
    }

    pub fn has_costs(&self) -> bool {
        self.costly_cells > 0
    }

    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.obstacle(from, to).is_none()
    }

    pub fn obstacle(&self, from: Point, to: Point) -> Option<Cell> {
        self.view()?.obstacle(from, to)
    }

    /// The low wall that would hide, from the first point, one who crouched at the second.
    pub fn low_wall(&self, eye: Point, at: Point) -> Option<Cell> {
        let grid = self.terrain().filter(|_| self.low_walls > 0)?;
        grid.low_wall_near(eye, at, LOW_WALL_TILES * self.subdivision() * ONE as u32)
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
            self.unpacked.get_mut(grid.floors().of(cell).number() as usize).map(OnceLock::take);
            self.layout = self
                .layout
                .wrapping_add(terrain_hash(cell, terrain))
                .wrapping_sub(terrain_hash(cell, was));
            self.costly_cells = self.costly_cells + u32::from(terrain.cost() > Some(1))
                - u32::from(was.cost() > Some(1));
            self.low_walls =
                self.low_walls + u32::from(terrain.is_low_wall()) - u32::from(was.is_low_wall());
            self.put_door(cell, self.door(cell).filter(|_| terrain.cost().is_some()));
        }
        Ok(())
    }
}

fn terrain_hash(cell: Cell, terrain: Terrain) -> u64 {
    if terrain == Terrain::FLOOR {
        0
    } else {
        let kind = 2 + u8::from(terrain.blocks_sight()) + 2 * u8::from(terrain.is_low_wall());
        hash(cell, [kind, terrain.cost().unwrap_or(0)])
    }
}

fn link_hash(id: LinkId, link: &Link) -> u64 {
    let sum = &mut Checksum::default();
    id.digest(sum);
    link.digest(sum);
    sum.finish()
}

fn hash(cell: Cell, [kind, value]: [u8; 2]) -> u64 {
    let ([x0, x1], [y0, y1]) = ((cell.x as u16).to_le_bytes(), (cell.y as u16).to_le_bytes());
    xxh3_64(&[x0, x1, y0, y1, kind, value])
}
