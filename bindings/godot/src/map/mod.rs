//! Turns the scene's tile layers and static bodies into grids, and follows their changes.

mod bodies;
mod labels;
mod layout;
mod outline;
mod source;
mod tiles;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};

use godot::prelude::*;
use indexmap::IndexMap;
use watchkeep::{Cell, FloorId, Grid, Terrain, World};

use layout::Extent;
pub use layout::{Layout, Location};
pub use outline::{Outline, bounding_box};
use source::Reading;
pub use source::Source;
pub use tiles::terrain_of_tiles;

use crate::problem::{Outcome, Problem, refuse};

const DEFAULT_TILE_SIZE: f32 = 32.0;

/// The settings of a world that decide its map.
#[derive(Clone, PartialEq)]
pub struct MapSettings {
    pub collision_mask: u32,
    /// At 0 the tile layers decide.
    pub tile_size: f32,
    pub subdivision: u32,
    /// The areas that floors must cover besides their tiles.
    pub bounds: Vec<(u32, Rect2)>,
}

pub struct Map {
    pub layout: Layout,
    settings: MapSettings,
    sources: IndexMap<InstanceId, Source>,
    /// The cells whose terrain the world may have wrong, for each floor.
    stale: BTreeMap<FloorId, BTreeSet<Cell>>,
    /// No other terrain of any map has had this number.
    pub revision: u64,
}

fn new_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Map {
    /// It takes over the cells of an `earlier` map wherever they are still right.
    pub fn new(settings: MapSettings, nodes: &[Gd<Node>], earlier: Option<Self>) -> Outcome<Self> {
        let (old_layout, mut old) =
            earlier.map(|it| (Some(it.layout), it.sources)).unwrap_or_default();
        let (mut sources, mut changed) = (IndexMap::new(), Vec::new());
        for node in nodes {
            let id = node.instance_id();
            let Some(mut source) = old.swap_remove(&id).or_else(|| Source::new(node)) else {
                continue;
            };
            changed.push(source.read(settings.collision_mask));
            sources.insert(id, source);
        }
        let layout = lay_out(&settings, &sources)?;
        let has_new_layout = old_layout.as_ref() != Some(&layout);
        for (source, _) in sources.values_mut().zip(changed).filter(|it| it.1 || has_new_layout) {
            source.rasterize(&layout);
        }
        Ok(Self { layout, settings, sources, stale: BTreeMap::new(), revision: new_revision() })
    }

    /// One for each floor.
    pub fn grids(&self) -> Outcome<Vec<Grid>> {
        let empty = self.layout.floors.iter().map(|area| Grid::new(area.size.0, area.size.1));
        let mut grids = empty.collect::<Result<Vec<_>, _>>()?;
        for source in self.sources.values() {
            let Some(grid) = grids.get_mut(source.floor.number() as usize) else { continue };
            for &(cell, terrain) in &source.cells {
                grid.set(cell, grid.terrain(cell).combined_with(terrain))?;
            }
        }
        Ok(grids)
    }

    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.sources.values().filter(|source| source.is_in_tree()).filter_map(|source| {
            Some(Problem(format!("{}: {}", source.node.get_name(), source.problem.as_ref()?)))
        })
    }

    pub fn has_terrain(&self) -> bool {
        self.sources.values().any(|source| !source.cells.is_empty())
    }

    fn has(&self, node: InstanceId) -> bool {
        self.sources.contains_key(&node)
    }

    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        self.sources.keys().copied()
    }

    pub fn add(&mut self, node: &Gd<Node>) {
        if !self.has(node.instance_id()) {
            self.sources.extend(Source::new(node).map(|source| (node.instance_id(), source)));
        }
        if let Some(index) = self.sources.get_index_of(&node.instance_id()) {
            self.read(index);
        }
    }

    pub fn remove(&mut self, node: InstanceId) {
        if let Some(source) = self.sources.shift_remove(&node) {
            self.stale.entry(source.floor).or_default().extend(source.cells.iter().map(|it| it.0));
        }
    }

    /// Reads the sources whose turn it is in that tick, or with `None` all of them.
    pub fn poll(&mut self, tick: Option<u64>) {
        for index in (0..self.sources.len()).rev() {
            let source = &self.sources[index];
            if !source.is_in_tree() {
                self.remove(source.node.instance_id_unchecked());
            } else if tick.is_none_or(|tick| source.is_due(tick + index as u64, self.sources.len()))
            {
                self.read(index);
            }
        }
    }

    /// Whether a tile lies outside that layout. The library cannot resize a floor.
    pub fn outgrows(&self, layout: &Layout) -> bool {
        self.sources.values().any(|source| {
            let floor = FloorId::new(source.node_floor.unwrap_or(0));
            source
                .tiles()
                .and_then(|it| it.extent)
                .is_some_and(|rect| !layout.encloses(floor, rect))
        })
    }

    /// Whether anything has changed since [`Map::apply`].
    pub fn is_stale(&self) -> bool {
        !self.stale.is_empty()
    }

    /// Goes over to the layout of a restored world, any of whose cells may differ from the scene.
    pub fn adopt(&mut self, layout: &Layout) {
        if *layout != self.layout {
            self.layout = layout.clone();
            self.sources.values_mut().for_each(|source| source.rasterize(layout));
        }
    }

    /// Marks every cell in which the world differs from the scene.
    pub fn compare(&mut self, world: &World) -> Outcome {
        self.stale.clear();
        for (floor, wanted) in world.floors().zip(self.grids()?) {
            let Some(grid) = world.floor(floor)?.grid() else { continue };
            let differs = |&cell: &Cell| grid.terrain(cell) != wanted.terrain(cell);
            self.stale.insert(floor, wanted.cells().filter(differs).collect());
        }
        Ok(())
    }

    /// Tells the world of the cells that have changed.
    pub fn apply(&mut self, world: &mut World) -> Outcome {
        for (floor, cells) in std::mem::take(&mut self.stale) {
            let Some(grid) = world.floor(floor).ok().and_then(|it| it.grid()) else { continue };
            let mut changes = self.terrain_of(floor, &cells);
            changes.retain(|&cell, terrain| grid.contains(cell) && grid.terrain(cell) != *terrain);
            if !changes.is_empty() {
                let mut world = world.on_floor(floor)?;
                changes.into_iter().try_for_each(|(cell, it)| world.set_terrain(cell, it))?;
                self.revision = new_revision();
            }
        }
        Ok(())
    }

    fn read(&mut self, index: usize) {
        let source = &mut self.sources[index];
        if !source.read(self.settings.collision_mask) {
            return;
        }
        let (old_floor, old) = (source.floor, std::mem::take(&mut source.cells));
        source.rasterize(&self.layout);
        let sides = [(old_floor, &old), (source.floor, &source.cells)];
        for [(floor, cells), (other_floor, others)] in [sides, [sides[1], sides[0]]] {
            let is_gone = |it: &&(Cell, Terrain)| {
                floor != other_floor || !between(others, it.0, it.0).contains(it)
            };
            self.stale
                .entry(floor)
                .or_default()
                .extend(cells.iter().filter(is_gone).map(|it| it.0));
        }
    }

    fn terrain_of(&self, floor: FloorId, cells: &BTreeSet<Cell>) -> BTreeMap<Cell, Terrain> {
        let mut all = BTreeMap::from_iter(cells.iter().map(|&cell| (cell, Terrain::FLOOR)));
        let Some((&first, &last)) = cells.first().zip(cells.last()) else { return all };
        for source in self.sources.values().filter(|source| source.floor == floor) {
            for &(cell, terrain) in between(&source.cells, first, last) {
                all.entry(cell).and_modify(|it| *it = it.combined_with(terrain));
            }
        }
        all
    }
}

/// The part of a sorted list from one cell to another, both included.
fn between(cells: &[(Cell, Terrain)], first: Cell, last: Cell) -> &[(Cell, Terrain)] {
    &cells[cells.partition_point(|it| it.0 < first)..cells.partition_point(|it| it.0 <= last)]
}

fn lay_out(settings: &MapSettings, sources: &IndexMap<InstanceId, Source>) -> Outcome<Layout> {
    // A layer with walls says more about the grid than a backdrop does, so those come first.
    let mut layers = Vec::from_iter(
        sources.values().filter_map(|it| Some((it.node_floor.unwrap_or(0), it.tiles()?))),
    );
    layers.sort_by_key(|(_, tiles)| !tiles.has_terrain());
    let tile_size = match settings.tile_size {
        0.0 => layers.first().map_or(DEFAULT_TILE_SIZE, |(_, tiles)| tiles.tile_size),
        given => given,
    };
    if !(tile_size > 0.0 && tile_size.is_finite()) {
        return refuse(format!("a tile is {tile_size} pixels wide, but must be wider than 0"));
    }

    let unanchored = |rect| Extent { rect, anchor: Vector2::ZERO };
    let mut extents =
        Vec::from_iter(layers.iter().filter_map(|(floor, tiles)| Some((*floor, tiles.extent()?))));
    extents.extend(settings.bounds.iter().map(|&(floor, rect)| (floor, unanchored(rect))));
    let sized = BTreeSet::from_iter(extents.iter().map(|it| it.0));
    for source in sources.values() {
        let floor = source.node_floor.unwrap_or(0);
        if let Some(Reading::Body(body)) =
            source.reading.as_ref().filter(|_| !sized.contains(&floor))
        {
            extents.extend(body.extent().map(|rect| (floor, unanchored(rect))));
        }
    }

    let count = extents.iter().map(|it| it.0 as usize + 1).max().unwrap_or(0);
    if count > World::MAX_FLOORS {
        return refuse(format!("a floor's index must be below {}", World::MAX_FLOORS));
    }
    let mut floors = vec![None::<Extent>; count];
    for (floor, extent) in extents {
        let all = floors[floor as usize].get_or_insert(extent);
        all.rect = all.rect.merge(extent.rect);
    }
    Layout::new(tile_size, settings.subdivision, &floors)
}
