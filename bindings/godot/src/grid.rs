//! Paths and sight on a grid, without a world.

use std::collections::HashMap;

use godot::classes::TileMapLayer;
use godot::prelude::*;
use watchkeep::{Cell, FieldOfView, Grid, Mover, Path, PathQuery, Pathfinder, Terrain};

use crate::convert::{byte, to_godot, to_library, unsigned};
use crate::map::terrain_of_tiles;
use crate::problem::{Outcome, log_error, refuse};

/// Shortest paths and lines of sight on a grid, with no world or agents. It is a faster `AStarGrid2D`.
///
/// The first search indexes the grid. Later changes repair that index, so there is no `update()` to call.
/// An answer depends only on the grid and the question.
///
/// ```gdscript
/// var grid := WatchkeepGrid.from_tile_map_layer($Walls)
/// var path := grid.get_id_path(Vector2i(1, 1), Vector2i(20, 12))
/// ```
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct WatchkeepGrid {
    /// The cells that it has. Everything outside is solid.
    #[var(no_set)]
    region: Rect2i,
    /// The size of a cell, for the methods that give positions.
    #[var]
    cell_size: Vector2,
    /// The position of the centre of cell (0, 0), for the methods that give positions.
    #[var]
    offset: Vector2,
    /// Whether paths take diagonal steps. Those never cut a corner.
    #[var(set)]
    diagonal: bool,
    /// The width in cells of the square body that paths are for. A path lists its top left cells.
    #[var(set)]
    body_size: i32,

    cells: Cells,
    /// The floor that a solid cell becomes when it is cleared, if that may cost more than 1.
    covered: HashMap<Cell, Terrain>,
    view: FieldOfView,
}

enum Cells {
    Plain(Box<Grid>),
    Indexed(Box<Pathfinder>),
}

impl Cells {
    fn grid(&self) -> &Grid {
        match self {
            Self::Plain(grid) => grid,
            Self::Indexed(finder) => finder.grid(),
        }
    }

    fn drop_index(&mut self) {
        if let Self::Indexed(finder) = self {
            *self = Self::Plain(Box::new(finder.grid().clone()));
        }
    }

    fn set(&mut self, cell: Cell, terrain: Terrain) -> Outcome {
        match self {
            Self::Plain(grid) => Ok(grid.set(cell, terrain)?),
            Self::Indexed(finder) => Ok(finder.set(cell, terrain)?),
        }
    }
}

/// Gives the value, or else logs the cause and gives an empty one.
fn logged<T: Default>(method: &str, call: impl FnOnce() -> Outcome<T>) -> T {
    call()
        .inspect_err(|cause| log_error(&format!("WatchkeepGrid.{method}() failed"), cause))
        .unwrap_or_default()
}

#[godot_api]
impl WatchkeepGrid {
    /// A grid of free cells, up to 4096 each way. It is `null` if the region is empty or too large.
    #[func]
    fn create(region: Rect2i) -> Option<Gd<Self>> {
        logged("create", || Ok(Some(Gd::from_object(Self::new(region)?))))
    }

    /// A grid with a cell for each tile of the layer's used rectangle, whose terrain is read as by a
    /// `WatchkeepWorld`. Its positions are local to the layer, and are right for square tiles.
    #[func]
    fn from_tile_map_layer(
        layer: Option<Gd<TileMapLayer>>,
        #[opt(default = u32::MAX)] collision_mask: u32,
    ) -> Option<Gd<Self>> {
        logged("from_tile_map_layer", || {
            let Some((tile_set, layer)) =
                layer.as_ref().and_then(|it| it.get_tile_set().zip(Some(it)))
            else {
                return refuse("it needs a layer that has a tile set");
            };
            let mut grid = Self::new(layer.get_used_rect())?;
            (grid.cell_size, grid.offset) =
                (tile_set.get_tile_size().to_vector2(), layer.map_to_local(Vector2i::ZERO));
            for (id, terrain) in terrain_of_tiles(layer, collision_mask)? {
                grid.cells.set(grid.cell(id)?, terrain)?;
            }
            Ok(Some(Gd::from_object(grid)))
        })
    }

    /// Makes a cell a wall, which blocks movement and sight, or else floor, which blocks neither. It keeps
    /// its cost.
    #[func]
    fn set_point_solid(&mut self, id: Vector2i, #[opt(default = true)] solid: bool) {
        logged("set_point_solid", || {
            let cell = self.cell(id)?;
            let floor = match self.cells.grid().cost(cell) {
                Some(cost) => Terrain::costing(cost)?,
                None => self.covered.remove(&cell).unwrap_or(Terrain::FLOOR),
            };
            if solid && floor != Terrain::FLOOR {
                self.covered.insert(cell, floor);
            }
            self.cells.set(cell, if solid { Terrain::WALL } else { floor })
        });
    }

    /// The same for each cell of a rectangle. What lies outside the grid is left out.
    #[func]
    fn fill_solid_region(&mut self, region: Rect2i, #[opt(default = true)] solid: bool) {
        /// Beyond about this many cells, a new index is made sooner than the old one is repaired.
        const MAX_REPAIRS: usize = 1000;
        let ends = |rect: Rect2i| {
            [rect.position.x, rect.position.y].into_iter().zip([rect.size.x, rect.size.y])
        };
        let mut spans =
            ends(region).zip(ends(self.region)).map(|((start, length), (first, count))| {
                start.max(first)..start.saturating_add(length).min(first + count)
            });
        let (columns, rows) = (spans.next().unwrap_or_default(), spans.next().unwrap_or_default());
        if columns.len() * rows.len() > MAX_REPAIRS {
            self.cells.drop_index();
        }
        for id in rows.flat_map(|y| columns.clone().map(move |x| Vector2i::new(x, y))) {
            self.set_point_solid(id, solid);
        }
    }

    /// Whether a cell blocks movement.
    #[func]
    fn is_point_solid(&self, id: Vector2i) -> bool {
        self.get_point_cost(id) == 0
    }

    /// Says what it costs to enter a cell, from 1 to 99. A solid cell stays solid, and has that cost once it
    /// is cleared. Sight is not affected.
    #[func]
    fn set_point_cost(&mut self, id: Vector2i, cost: i32) {
        logged("set_point_cost", || {
            let (cell, floor) = (self.cell(id)?, Terrain::costing(byte("the cost", cost)?)?);
            let old = self.cells.grid().terrain(cell);
            if old.cost().is_none() {
                self.covered.insert(cell, floor);
                return Ok(());
            }
            self.cells.set(cell, floor.with_sight_blocked(old.blocks_sight()))
        });
    }

    /// What it costs to enter a cell, or 0 if it is solid.
    #[func]
    fn get_point_cost(&self, id: Vector2i) -> i32 {
        self.cell(id).ok().and_then(|cell| self.cells.grid().cost(cell)).map_or(0, i32::from)
    }

    /// Says whether a cell blocks sight, whatever it does to movement. Use it for glass and for smoke.
    #[func]
    fn set_point_opaque(&mut self, id: Vector2i, #[opt(default = true)] opaque: bool) {
        logged("set_point_opaque", || {
            let cell = self.cell(id)?;
            self.cells.set(cell, self.cells.grid().terrain(cell).with_sight_blocked(opaque))
        });
    }

    /// Indexes the grid now, as behind a loading screen, and not in the first search.
    #[func]
    fn prepare(&mut self) {
        logged("prepare", || self.finder().map(Pathfinder::catch_up));
    }

    /// The cells of the cheapest path, with both ends. It is empty if there is none, unless `allow_partial_path`
    /// asks for the path to the cell nearest to the goal.
    #[func]
    fn get_id_path(
        &mut self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> Array<Vector2i> {
        let path = logged("get_id_path", || self.search(from_id, to_id, allow_partial_path));
        Vec::from_iter(path.iter().flat_map(|path| &path.cells).map(|&cell| self.id(cell)))
            .as_slice()
            .into()
    }

    /// The same as the positions of those cells.
    #[func]
    fn get_point_path(
        &mut self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> PackedVector2Array {
        let path = logged("get_point_path", || self.search(from_id, to_id, allow_partial_path));
        let positions = path
            .iter()
            .flat_map(|path| &path.cells)
            .map(|&cell| self.position(self.id(cell).to_vector2()));
        Vec::from_iter(positions).into()
    }

    /// The corners of that path once it is straightened at any angle, as positions of the body's centre. The
    /// lines between them stay `radius` cells from every wall, which may be up to half of `body_size`.
    #[func]
    fn get_smooth_path(
        &mut self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = 0.4)] radius: f32,
    ) -> PackedVector2Array {
        logged("get_smooth_path", || {
            let Some(path) = self.search(from_id, to_id, false)? else {
                return Ok(PackedVector2Array::new());
            };
            let origin = self.region.position.to_vector2() - Vector2::splat(0.5);
            let corners = path.smooth_in_cells(self.cells.grid(), self.mover()?, radius)?;
            Ok(corners.into_iter().map(|corner| self.position(origin + to_godot(corner))).collect())
        })
    }

    /// Whether a path exists. This needs no search.
    #[func]
    fn can_reach(&mut self, from_id: Vector2i, to_id: Vector2i) -> bool {
        let (Ok(from), Ok(to)) = (self.cell(from_id), self.cell(to_id)) else { return false };
        logged("can_reach", || Ok(self.finder()?.can_reach(from, to)))
    }

    /// Whether nothing blocks sight between the centres of two cells.
    #[func]
    fn has_line_of_sight(&self, from_id: Vector2i, to_id: Vector2i) -> bool {
        let (Ok(from), Ok(to)) = (self.cell(from_id), self.cell(to_id)) else { return false };
        self.cells.grid().line_of_sight(from, to)
    }

    /// The cells within `radius` cells that have a line of sight to `from_id`. With a `facing`, only those in a
    /// cone whose whole width is `angle` degrees. No cell that blocks sight is among them.
    #[func]
    fn get_visible_cells(
        &mut self,
        from_id: Vector2i,
        radius: f32,
        #[opt(default = Vector2::ZERO)] facing: Vector2,
        #[opt(default = 90.0)] angle: f32,
    ) -> Array<Vector2i> {
        logged("get_visible_cells", || {
            let (from, grid) = (self.cell(from_id)?, self.cells.grid());
            match facing == Vector2::ZERO {
                true => self.view.look(grid, from, radius)?,
                false => self.view.look_in_cone(grid, from, radius, to_library(facing), angle)?,
            }
            Ok(Vec::from_iter(self.view.cells().map(|cell| self.id(cell))).as_slice().into())
        })
    }

    #[func]
    fn set_diagonal(&mut self, diagonal: bool) {
        if std::mem::replace(&mut self.diagonal, diagonal) != diagonal {
            self.cells.drop_index();
        }
    }

    #[func]
    fn set_body_size(&mut self, body_size: i32) {
        logged("set_body_size", || {
            Mover::FOUR_WAY.with_size(unsigned("body_size", body_size)?)?;
            if std::mem::replace(&mut self.body_size, body_size) != body_size {
                self.cells.drop_index();
            }
            Ok(())
        });
    }
}

impl WatchkeepGrid {
    fn new(region: Rect2i) -> Outcome<Self> {
        let grid = Grid::new(
            unsigned("the width", region.size.x)?,
            unsigned("the height", region.size.y)?,
        )?;
        if region.position.x.max(region.position.y) > i32::MAX - Grid::MAX_SIDE as i32 {
            return refuse("the region lies too far from the origin");
        }
        Ok(Self {
            region,
            cell_size: Vector2::ONE,
            offset: Vector2::ZERO,
            diagonal: true,
            body_size: 1,
            cells: Cells::Plain(Box::new(grid)),
            covered: HashMap::new(),
            view: FieldOfView::new(),
        })
    }

    fn cell(&self, id: Vector2i) -> Outcome<Cell> {
        match self.region.contains_point(id) {
            true => Ok(Cell::new(id.x - self.region.position.x, id.y - self.region.position.y)),
            false => refuse(format!("the cell {id} is outside the region {}", self.region)),
        }
    }

    fn id(&self, cell: Cell) -> Vector2i {
        self.region.position + Vector2i::new(cell.x, cell.y)
    }

    fn position(&self, id: Vector2) -> Vector2 {
        self.offset + id * self.cell_size
    }

    fn mover(&self) -> Outcome<Mover> {
        let mover = if self.diagonal { Mover::EIGHT_WAY } else { Mover::FOUR_WAY };
        Ok(mover.with_size(self.body_size as u32)?)
    }

    fn finder(&mut self) -> Outcome<&mut Pathfinder> {
        if let Cells::Plain(grid) = &self.cells {
            self.cells =
                Cells::Indexed(Box::new(Pathfinder::new(Grid::clone(grid), self.mover()?)));
        }
        match &mut self.cells {
            Cells::Indexed(finder) => Ok(finder),
            Cells::Plain(_) => unreachable!("the grid has just been indexed"),
        }
    }

    /// As with `AStarGrid2D`, no path begins in a wall.
    fn search(
        &mut self,
        from: Vector2i,
        to: Vector2i,
        allows_partial: bool,
    ) -> Outcome<Option<Path>> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        if !self.mover()?.fits(self.cells.grid(), from) {
            return Ok(None);
        }
        let query = PathQuery::new(from, to);
        Ok(self
            .finder()?
            .search(if allows_partial { query.or_partial() } else { query })?
            .into_path())
    }
}
