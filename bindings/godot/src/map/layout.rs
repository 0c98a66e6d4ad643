//! Where each floor's grid lies among the scene's pixels.

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::{Cell, FloorId, Grid, Vec2};

use crate::convert::{to_godot, to_library};
use crate::problem::{Outcome, refuse};

/// In cells. Rounding may make a map's edge stick out by this much.
const TOLERANCE: f32 = 0.01;

/// A position as the library has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Location {
    floor: u32,
    at: [f32; 2],
}

impl Location {
    pub fn new(floor: FloorId, at: Vec2) -> Self {
        Self { floor: floor.number(), at: at.into() }
    }

    pub fn floor(self) -> FloorId {
        FloorId::new(self.floor)
    }

    pub fn at(self) -> Vec2 {
        self.at.into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Area {
    origin: [f32; 2],
    /// In cells.
    pub size: (u32, u32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub cell_size: f32,
    pub subdivision: u32,
    /// A world without a map has none.
    pub floors: Vec<Area>,
    /// Whether any two floors overlap, so that a position does not tell its floor.
    pub is_overlaid: bool,
}

/// What a floor must cover, in global pixels.
#[derive(Clone, Copy)]
pub struct Extent {
    pub rect: Rect2,
    /// A corner of any tile.
    pub anchor: Vector2,
}

impl Layout {
    /// A floor with no extent gets one cell, so that the later ones keep their indices.
    pub fn new(tile_size: f32, subdivision: u32, extents: &[Option<Extent>]) -> Outcome<Self> {
        let cell_size = tile_size / subdivision as f32;
        let area = |extent: &Option<Extent>| {
            let Some(Extent { rect, anchor }) = *extent else {
                return Ok(Area { origin: [0.0; 2], size: (1, 1) });
            };
            let margin = Vector2::splat(TOLERANCE);
            let origin =
                anchor + ((rect.position - anchor) / tile_size + margin).floor() * tile_size;
            let tiles = ((rect.end() - origin) / tile_size - margin).ceil().coord_max(Vector2::ONE);
            let Vector2 { x, y } = tiles * subdivision as f32;
            if !(x.max(y) <= Grid::MAX_SIDE as f32 && origin.is_finite()) {
                return refuse(format!(
                    "the map would be {x} by {y} cells, and the limit is {}. Raise tile_size or lower \
                     subdivision",
                    Grid::MAX_SIDE
                ));
            }
            Ok(Area { origin: to_library(origin).into(), size: (x as u32, y as u32) })
        };
        let floors = extents.iter().map(area).collect::<Outcome<_>>()?;
        let mut layout = Self { cell_size, subdivision, floors, is_overlaid: false };
        let rects = Vec::from_iter(layout.real_floors().map(|(_, it)| it.grow(-cell_size / 2.0)));
        layout.is_overlaid = (1..rects.len())
            .any(|index| rects[..index].iter().any(|earlier| earlier.intersects(rects[index])));
        Ok(layout)
    }

    pub fn tile_size(&self) -> f32 {
        self.cell_size * self.subdivision as f32
    }

    pub fn origin(&self, floor: FloorId) -> Vector2 {
        let area = self.floors.get(floor.number() as usize);
        area.map_or(Vector2::ZERO, |area| Vector2::from_array(area.origin))
    }

    pub fn rect(&self, floor: FloorId) -> Option<Rect2> {
        let (width, height) = self.floors.get(floor.number() as usize)?.size;
        Some(Rect2::new(
            self.origin(floor),
            Vector2::new(width as f32, height as f32) * self.cell_size,
        ))
    }

    /// Whether the floor's grid covers the rectangle.
    pub fn encloses(&self, floor: FloorId, rect: Rect2) -> bool {
        self.rect(floor).is_some_and(|own| own.grow(TOLERANCE * self.tile_size()).encloses(rect))
    }

    /// Floors that lie side by side are told apart by the position. For overlaid ones, `otherwise` decides.
    pub fn locate(
        &self,
        position: Vector2,
        floor: Option<u32>,
        otherwise: impl FnOnce() -> Option<u32>,
    ) -> Location {
        let floor = FloorId::new(floor.unwrap_or_else(|| match self.is_overlaid {
            true => otherwise().unwrap_or(0),
            false => self.nearest_floor(position),
        }));
        Location::new(floor, to_library(position - self.origin(floor)))
    }

    /// With several floors, the library refuses a position that is over 4 cells off its floor. All that is
    /// off the map is wall, so a body that is farther away can be reported as being that near.
    pub fn near_the_map(&self, location: Location) -> Location {
        const MARGIN: f32 = 3.0;
        let area = self.floors.get(location.floor as usize).filter(|_| self.floors.len() > 1);
        let Some(&Area { size: (width, height), .. }) = area else { return location };
        let clamp = |part: f32, cells: u32| {
            part.clamp(-MARGIN * self.cell_size, (cells as f32 + MARGIN) * self.cell_size)
        };
        Location { at: [clamp(location.at[0], width), clamp(location.at[1], height)], ..location }
    }

    pub fn to_global(&self, floor: FloorId, at: Vec2) -> Vector2 {
        self.origin(floor) + to_godot(at)
    }

    pub fn position_of(&self, location: Location) -> Vector2 {
        self.to_global(location.floor(), location.at())
    }

    pub fn center_of(&self, floor: FloorId, cell: Cell) -> Vector2 {
        self.origin(floor) + Vector2::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5) * self.cell_size
    }

    fn nearest_floor(&self, position: Vector2) -> u32 {
        if self.floors.len() < 2 {
            return 0;
        }
        let distance = |rect: Rect2| {
            let nearest = position.coord_max(rect.position).coord_min(rect.end());
            nearest.distance_squared_to(position)
        };
        let nearest = self.real_floors().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        nearest.map_or(0, |(floor, _)| floor)
    }

    /// The floors that are more than a placeholder.
    fn real_floors(&self) -> impl Iterator<Item = (u32, Rect2)> {
        let real = (0..).zip(&self.floors).filter(|(_, area)| area.size != (1, 1));
        real.filter_map(|(floor, _)| Some((floor, self.rect(FloorId::new(floor))?)))
    }
}
