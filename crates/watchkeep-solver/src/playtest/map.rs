//! Where the player can walk at the start, and how far it is, with no agent in his way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use watchkeep::{Cell, Door, DoorState, FloorId, Link, World};

use super::body::{FloorPoint, cells_near, fits};
use super::player::tile_size;
use crate::world_size::floors_of;

/// The length of a straight step from cell to cell.
pub(super) const STEP: u32 = 10;
const DIAGONAL_STEP: u32 = 14;
pub(super) const FAR: u32 = u32::MAX;
/// The straight ones come first.
pub(super) const WAYS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// A cell's number among those of all floors.
pub(super) type Index = usize;

/// A set of keys, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Keys(pub u64);

impl Keys {
    pub fn has(self, key: u8) -> bool {
        self.0 >> key & 1 == 1
    }

    pub fn with(self, key: u8) -> Self {
        Self(self.0 | 1 << key)
    }

    pub fn open(self, door: Door) -> bool {
        door.state() != DoorState::Locked || door.key().is_some_and(|key| self.has(key))
    }
}

/// One direction of a link.
pub(super) fn crossings(link: &Link) -> impl Iterator<Item = [(FloorId, Cell); 2]> + use<> {
    let [from, to] = link.ends();
    [[from, to], [to, from]].into_iter().take(if link.is_one_way() { 1 } else { 2 })
}

/// What a flood may pass, and at what cost.
#[derive(Clone, Copy)]
pub(super) struct Flood<'a> {
    /// Whether it measures from its seeds, and not to them. Only one-way links tell the difference.
    pub is_outward: bool,
    pub keys: Keys,
    /// What a lock costs to which he has no key, if it can be passed at all.
    pub lock_cost: Option<u32>,
    /// Multiplies the length of a step into a cell. 0 bars the cell.
    pub weight: &'a dyn Fn(Index) -> u32,
    pub max_distance: u32,
}

impl Flood<'_> {
    pub const PLAIN: Self = Self {
        is_outward: false,
        keys: Keys(0),
        lock_cost: Some(0),
        weight: &|_| 1,
        max_distance: FAR - 1,
    };
}

/// For each cell with a link, the cell at its other end and the key that it needs.
type Links = BTreeMap<Index, Vec<(Index, Option<u8>)>>;

pub(super) struct Map {
    /// For each floor: its first index, its width and its height.
    floors: Vec<(Index, i32, i32)>,
    is_walkable: Vec<bool>,
    doors: BTreeMap<Index, Door>,
    exits: Links,
    entries: Links,
    pub cells_a_tile: u32,
}

impl Map {
    /// `radius` is the player's, in tiles. He keeps out of the `forbidden` cells.
    pub fn new(world: &World, radius: f32, forbidden: &[FloorPoint]) -> Self {
        let (floors, is_walkable, doors, exits, entries) = Default::default();
        let cells_a_tile = world.subdivision();
        let mut map = Self { floors, is_walkable, doors, exits, entries, cells_a_tile };
        let radius = radius * tile_size(world);
        for floor in floors_of(world) {
            let Some(grid) = floor.grid() else { continue };
            map.floors.push((map.len(), grid.width() as i32, grid.height() as i32));
            map.is_walkable.extend(grid.cells().map(|cell| fits(world, floor, cell, radius)));
            for (cell, door) in floor.doors() {
                map.doors.extend(map.index(floor.id(), cell).map(|index| (index, door)));
            }
        }
        for (_, link) in world.links().filter(|(_, link)| link.is_open()) {
            for ends in crossings(link) {
                if let [Some(from), Some(to)] = ends.map(|(floor, cell)| map.index(floor, cell)) {
                    map.exits.entry(from).or_default().push((to, link.key()));
                    map.entries.entry(to).or_default().push((from, link.key()));
                }
            }
        }
        for &point in forbidden {
            map.index_at(world, point).into_iter().for_each(|it| map.is_walkable[it] = false);
        }
        map
    }

    pub fn len(&self) -> usize {
        self.is_walkable.len()
    }

    pub fn index(&self, floor: FloorId, Cell { x, y }: Cell) -> Option<Index> {
        let &(first, width, height) = self.floors.get(floor.number() as usize)?;
        ((0..width).contains(&x) && (0..height).contains(&y))
            .then(|| first + (y * width + x) as usize)
    }

    pub fn index_at(&self, world: &World, point: FloorPoint) -> Option<Index> {
        self.index(point.floor, world.cell_at(point.position))
    }

    pub fn cell(&self, index: Index) -> (FloorId, Cell) {
        let number = self.floors.partition_point(|floor| floor.0 <= index) - 1;
        let (first, width, _) = self.floors[number];
        let offset = (index - first) as i32;
        (FloorId::new(number as u32), Cell::new(offset % width, offset / width))
    }

    pub fn center(&self, world: &World, index: Index) -> FloorPoint {
        let (floor, cell) = self.cell(index);
        FloorPoint { floor, position: world.cell_center(cell) }
    }

    /// The door that was there at the start.
    pub fn door(&self, index: Index) -> Option<Door> {
        self.doors.get(&index).copied()
    }

    pub fn has_exit(&self, index: Index) -> bool {
        self.exits.contains_key(&index)
    }

    /// The walkable cells from whose centres the player touches that point.
    pub fn cells_at(&self, world: &World, point: FloorPoint) -> Vec<Index> {
        let cells = cells_near(world, point.position, tile_size(world));
        let indices = cells.filter_map(|cell| self.index(point.floor, cell));
        let is_at =
            |&it: &Index| self.is_walkable[it] && is_at(world, self.center(world, it), point);
        indices.filter(is_at).collect()
    }

    /// The cell one step that way, if he can walk there. He cuts no corner.
    pub fn step(&self, from: Index, (dx, dy): (i32, i32)) -> Option<Index> {
        let (floor, Cell { x, y }) = self.cell(from);
        let at = |x, y| self.index(floor, Cell::new(x, y)).filter(|&it| self.is_walkable[it]);
        let is_clear = |x, y| at(x, y).is_some_and(|it| !self.doors.contains_key(&it));
        at(x + dx, y + dy).filter(|_| dx * dy == 0 || (is_clear(x + dx, y) && is_clear(x, y + dy)))
    }

    /// Each cell that is one step or one link away, with the length of that and the key that it needs.
    pub fn neighbors(
        &self,
        from: Index,
        is_outward: bool,
    ) -> impl Iterator<Item = (Index, u32, Option<u8>)> {
        let steps = WAYS.into_iter().filter_map(move |way @ (dx, dy)| {
            Some((self.step(from, way)?, if dx * dy == 0 { STEP } else { DIAGONAL_STEP }, None))
        });
        let links = if is_outward { &self.exits } else { &self.entries }.get(&from);
        let links = links.into_iter().flatten().filter(|(to, _)| self.is_walkable[*to]);
        steps.chain(links.map(|&(to, key)| (to, STEP, key)))
    }

    /// Dijkstra's algorithm: the distance of each cell from the nearest seed, or [`FAR`].
    pub fn flood(&self, seeds: &[Index], flood: Flood<'_>) -> Vec<u32> {
        let mut distances = vec![FAR; self.len()];
        seeds.iter().for_each(|&seed| distances[seed] = 0);
        let mut open = BinaryHeap::from_iter(seeds.iter().map(|&seed| Reverse((0_u32, seed))));
        while let Some(Reverse((distance, here))) = open.pop() {
            if distance > distances[here] {
                continue;
            }
            for (next, length, key) in self.neighbors(here, flood.is_outward) {
                let cost =
                    self.cost(if flood.is_outward { next } else { here }, length, key, flood);
                let total = cost.map_or(FAR, |cost| distance.saturating_add(cost));
                if total < distances[next] && total <= flood.max_distance {
                    distances[next] = total;
                    open.push(Reverse((total, next)));
                }
            }
        }
        distances
    }

    /// What it costs to enter a cell, by a step or a link of that length that needs that key.
    pub fn cost(&self, to: Index, length: u32, key: Option<u8>, flood: Flood<'_>) -> Option<u32> {
        let is_barred = key.is_some_and(|key| !flood.keys.has(key))
            || self.door(to).is_some_and(|door| !flood.keys.open(door));
        let lock = if is_barred { flood.lock_cost? } else { 0 };
        Some((flood.weight)(to)).filter(|&weight| weight > 0).map(|weight| length * weight + lock)
    }
}

/// Whether a player at the first point has reached the second.
pub(super) fn is_at(world: &World, player: FloorPoint, point: FloorPoint) -> bool {
    player.floor == point.floor
        && ((player.position - point.position).length() < tile_size(world) / 2.0
            || world.cell_at(player.position) == world.cell_at(point.position))
}
