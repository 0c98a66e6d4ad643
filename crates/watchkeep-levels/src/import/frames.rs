//! The grids of all the level's floors, and where each map lies in them.

use std::collections::BTreeSet;
use std::ops::Range;

use watchkeep::{Cell, Vec2};

use super::drawing::{Drawing, Lattice, Layer, LayerKind, Map, whole_cells};
use super::error::{Outcome, refuse};
use super::frame::{Frame, require_size};
use super::outline::Pixel;
use super::placement::Placement;
use super::rule::{Rule, Test};
use crate::level::Level;
use crate::location::Location;

/// Some columns and rows.
type Block = [Range<i64>; 2];

pub(super) struct Frames {
    pub floors: Vec<Frame>,
    /// For each of the drawing's maps, its floor and its cells there.
    maps: Vec<(usize, Block)>,
    /// For each floor.
    pub placements: Vec<Placement>,
}

impl Frames {
    /// The cells are those of the finest layer which the rules name. Each floor is the box round
    /// its maps.
    pub fn for_rules<'a>(
        drawing: &Drawing,
        rules: impl Iterator<Item = &'a Rule>,
        subdivision: Option<u32>,
    ) -> Outcome<Self> {
        let lattices = finest_lattices(drawing, rules);
        lattices.iter().try_for_each(|lattice| require_size(lattice.size))?;
        let steps = lattices.iter().map(|lattice| lattice.step);
        let tile = steps.min_by(|a, b| a[0].total_cmp(&b[0])).unwrap_or_default();
        let maps = Vec::from_iter(drawing.maps.iter().zip(lattices));

        let mut frames = Self { floors: Vec::new(), maps: Vec::new(), placements: Vec::new() };
        for floor in maps.chunk_by(|a, b| a.0.floor == b.0.floor) {
            frames.add_floor(drawing, floor, tile, subdivision)?;
        }
        if frames.area() > Level::MAX_CELLS {
            let (cells, most) = (frames.area(), Level::MAX_CELLS);
            return refuse(format!(
                "its floors have {cells} cells, and a level has at most {most}"
            ));
        }
        Ok(frames)
    }

    fn add_floor(
        &mut self,
        drawing: &Drawing,
        maps: &[(&Map, Lattice)],
        tile: Pixel,
        subdivision: Option<u32>,
    ) -> Outcome<()> {
        let ((first, Lattice { corner: base, .. }), parts) = (maps[0], subdivision.unwrap_or(1));
        let tiles_of = |(_, Lattice { step, corner, size }): &(_, Lattice)| {
            [0, 1].map(|axis| {
                let start = whole_cells(corner[axis] - base[axis], tile[axis]) as i64;
                start..start + (size[axis] as f64 * step[axis] / tile[axis]).round() as i64
            })
        };
        let blocks = Vec::from_iter(maps.iter().map(tiles_of));
        let start = [0, 1].map(|axis| blocks.iter().fold(0, |all, it| it[axis].start.min(all)));
        let end = [0, 1].map(|axis| blocks.iter().fold(0, |all, it| it[axis].end.max(all)));
        let tiles = [0, 1].map(|axis| end[axis] - start[axis]);
        require_size(tiles).map_err(|error| error.within("as one map"))?;
        let size = tiles.map(|side| side * i64::from(parts));
        require_size(size).map_err(|error| error.within(format_args!("subdivided by {parts}")))?;

        let corner = [0, 1].map(|axis| base[axis] + start[axis] as f64 * tile[axis]);
        let frame = Frame {
            lattice: Lattice { step: tile.map(|side| side / f64::from(parts)), corner, size },
            subdivision,
            projection: drawing.projection,
            floor: self.floors.len(),
            first_index: self.area(),
        };
        let in_cells = |axis: usize, at: i64| (at - start[axis]) * i64::from(parts);
        self.maps.extend(blocks.iter().map(|tiles| {
            let side =
                |axis: usize| in_cells(axis, tiles[axis].start)..in_cells(axis, tiles[axis].end);
            (frame.floor, [side(0), side(1)])
        }));
        let origin = Cell::new(first.origin.x + start[0] as i32, first.origin.y + start[1] as i32);
        self.placements.push(placement(frame, first, origin));
        self.floors.push(frame);
        Ok(())
    }

    /// That of the floor which the map with this index is on.
    pub fn of(&self, map: usize) -> Frame {
        self.floors[self.maps[map].0]
    }

    /// How many cells all the floors have.
    pub fn area(&self) -> usize {
        self.floors.last().map_or(0, |last| last.first_index + last.area())
    }

    /// The cell with that [`Frame::index`].
    pub fn location(&self, index: usize) -> Location {
        let frame = self.floors[self.floors.partition_point(|it| it.first_index <= index) - 1];
        let (index, width) = (index - frame.first_index, frame.width());
        frame.location(Cell::new((index % width) as i32, (index / width) as i32))
    }

    /// For each cell, whether it lies in a map and not in a gap between them.
    pub fn cells_in_maps(&self) -> Vec<bool> {
        let mut cells = vec![false; self.area()];
        for (floor, [columns, rows]) in &self.maps {
            let frame = self.floors[*floor];
            for row in rows.clone() {
                cells[frame.index(columns.start, row)..frame.index(columns.end, row)].fill(true);
            }
        }
        cells
    }

    /// A Tiled tile layer's offset is rounded to whole cells. Objects with the same offset, such as
    /// those in its group, are moved with it, so that they keep their places among its walls.
    pub fn align_objects(&self, drawing: &mut Drawing) {
        let is_rounded = |layer: &&Layer| layer.kind == LayerKind::Tiles && layer.lattice.is_none();
        let key = |layer: &Layer| (layer.map, layer.offset.map(f64::to_bits));
        let offsets = BTreeSet::from_iter(drawing.layers.iter().filter(is_rounded).map(key));
        for thing in &mut drawing.things {
            let layer = &drawing.layers[thing.layer];
            if offsets.contains(&key(layer)) {
                thing.shift(self.of(layer.map).remainder(layer.offset).map(|part| -part));
            }
        }
    }
}

/// For each map, the grid of its finest layer that a rule names, or else its own.
fn finest_lattices<'a>(drawing: &Drawing, rules: impl Iterator<Item = &'a Rule>) -> Vec<Lattice> {
    let names = rules.filter_map(|Rule(test)| match test {
        Test::Layer(name, _) | Test::IntGrid(name, _) => Some(name),
        _ => None,
    });
    let mut finest = vec![None::<Lattice>; drawing.maps.len()];
    for index in names.flat_map(|name| drawing.layers_named(name)) {
        let Layer { map, lattice: Some(lattice), .. } = drawing.layers[index] else { continue };
        if finest[map].is_none_or(|known| lattice.step[0] < known.step[0]) {
            finest[map] = Some(lattice);
        }
    }
    finest.into_iter().zip(&drawing.maps).map(|(it, map)| it.unwrap_or(map.lattice)).collect()
}

/// `first` is the floor's first map, in whose pixels the frame is.
fn placement(frame: Frame, first: &Map, origin: Cell) -> Placement {
    let (Lattice { step, corner, .. }, projection) = (frame.lattice, frame.projection);
    let vector = |[x, y]: Pixel| Vec2::new(x as f32, y as f32);
    let on_screen = projection.to_screen(corner);
    Placement {
        origin,
        cell_size: vector(projection.size_on_screen(step)),
        corner: vector([0, 1].map(|axis| first.screen_origin[axis] + on_screen[axis])),
        world_offset: vector(first.world_offset),
        subdivision: frame.subdivision.unwrap_or(1),
        isometric_corner: projection.is_isometric().then(|| vector(corner)),
        top: None,
    }
}
