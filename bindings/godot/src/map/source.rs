//! One node that gives terrain, with what was last read from it.

use godot::classes::{CollisionObject2D, TileMapLayer};
use godot::init::is_editor_hint;
use godot::prelude::*;
use watchkeep::{Cell, FloorId, Terrain};

use super::bodies::{Body, is_static};
use super::labels::Label;
use super::layout::Layout;
use super::tiles::Tiles;
use crate::problem::{Outcome, Problem};
use crate::scene::floor_of;

/// The fewest ticks between two readings of a node that has not moved.
const MIN_PERIOD: u64 = 6;
/// A larger layer is read less often, so that this many tiles are compared in an average tick.
const TILES_PER_TICK: usize = 1000;
/// Likewise, a map with many sources has this many read in a tick.
const SOURCES_PER_TICK: usize = 8;

#[derive(PartialEq)]
pub enum Reading {
    Tiles(Tiles),
    Body(Body),
}

pub struct Source {
    pub node: Gd<Node2D>,
    pub reading: Option<Reading>,
    /// The `WatchkeepFloor` that it lies under.
    pub node_floor: Option<u32>,
    transform: Transform2D,
    /// The floor of its cells.
    pub floor: FloorId,
    /// Sorted by cell, and a cell may come several times.
    pub cells: Vec<(Cell, Terrain)>,
    pub problem: Option<Problem>,
}

impl Source {
    /// In play, the many areas and moving bodies that have no label are not watched for one.
    pub fn new(node: &Gd<Node>) -> Option<Self> {
        let is_source = match node.clone().try_cast::<CollisionObject2D>() {
            Ok(body) => is_static(&body) || Label::of_node(node) != Ok(Label::Missing),
            Err(node) => node.try_cast::<TileMapLayer>().is_ok(),
        };
        Some(Self {
            node: is_source.then(|| node.clone().try_cast().ok())??,
            reading: None,
            node_floor: None,
            transform: Transform2D::IDENTITY,
            floor: FloorId::GROUND,
            cells: Vec::new(),
            problem: None,
        })
    }

    pub fn tiles(&self) -> Option<&Tiles> {
        match &self.reading {
            Some(Reading::Tiles(tiles)) => Some(tiles),
            _ => None,
        }
    }

    pub fn is_in_tree(&self) -> bool {
        self.node.is_instance_valid() && self.node.is_inside_tree()
    }

    /// Godot has no signal for a changed cell or shape, so each source is read again in its turn.
    pub fn is_due(&self, turn: u64, sources: usize) -> bool {
        let period = self
            .tiles()
            .map_or(0, |tiles| tiles.count() / TILES_PER_TICK)
            .max(sources / SOURCES_PER_TICK) as u64;
        turn.is_multiple_of(period.max(MIN_PERIOD))
            || self.node.get_global_transform() != self.transform
    }

    /// Reads the node again, and says whether its terrain may have changed.
    pub fn read(&mut self, mask: u32) -> bool {
        let mut problem = None;
        let reading = match_class! { self.node.clone(),
            layer @ TileMapLayer => Tiles::read(&layer, mask, self.tiles(), &mut problem).map(Reading::Tiles),
            body @ CollisionObject2D => Body::read(&body, mask, &mut problem).map(Reading::Body),
            _ => None,
        };
        let node_floor = floor_of(&self.node);
        let has_changed = reading != self.reading || node_floor != self.node_floor;
        (self.reading, self.node_floor) = (reading, node_floor);
        self.transform = self.node.get_global_transform();
        if has_changed || problem.is_some() {
            self.note(problem);
        }
        has_changed
    }

    /// Finds its cells. A layer under no `WatchkeepFloor` is on floor 0, and a body is where it stands.
    pub fn rasterize(&mut self, layout: &Layout) {
        self.floor = match (self.node_floor, &self.reading) {
            (None, Some(Reading::Body(_))) => {
                layout.locate(self.transform.origin, None, || None).floor()
            }
            (floor, _) => FloorId::new(floor.unwrap_or(0)),
        };
        self.cells = self.covered_cells(layout).unwrap_or_else(|problem| {
            self.note(Some(problem));
            Vec::new()
        });
        self.cells.sort_by_key(|it| it.0);
    }

    fn covered_cells(&self, layout: &Layout) -> Outcome<Vec<(Cell, Terrain)>> {
        let Some(area) = layout.floors.get(self.floor.number() as usize) else {
            return Ok(Vec::new());
        };
        let to_grid = Transform2D::IDENTITY.translated(-layout.origin(self.floor));
        let mut cells = Vec::new();
        match &self.reading {
            Some(Reading::Tiles(tiles)) => {
                cells =
                    tiles.cells(&self.node.clone().cast(), to_grid, layout.cell_size, area.size)?;
            }
            Some(Reading::Body(body)) => {
                for outline in &body.outlines {
                    let covered = outline.cells(to_grid, layout.cell_size, area.size)?;
                    cells.extend(covered.into_iter().map(|cell| (cell, body.terrain)));
                }
            }
            None => {}
        }
        Ok(cells)
    }

    fn note(&mut self, problem: Option<Problem>) {
        if problem != self.problem && !is_editor_hint() {
            problem.iter().for_each(|problem| problem.log(&self.node));
        }
        self.problem = problem;
    }
}
