//! Shades the cells that lie in the dark, and those that sentries see.

use std::collections::BTreeMap;

use watchkeep::{Cell, Closeness, World};
use watchkeep_games::sentry::{floor_of, watched_cells};
use watchkeep_levels::{Level, Tile};

use super::art::Sprite;
use super::camera::center_of;
use super::canvas::{Canvas, Pose};
use super::theme;

/// Smaller cells are too many to shade one by one.
const SMALLEST_SHADED_CELL: f32 = 3.0;
/// Sight is worked out this far past the view's edges, so that scrolling seldom needs it anew.
const MARGIN: i32 = 8;

/// Even unlit floor must differ from wall.
const DARKEST: f32 = 0.58;

#[derive(Default)]
pub struct SightLayer {
    watched: BTreeMap<Cell, Closeness>,
    /// Floor with less than full light, and how much it has.
    dim: Vec<(Cell, f32)>,
    /// The world's checksum and the floor, and the corners of the area, for which `watched` holds.
    valid_for: Option<((u64, usize), Cell, Cell)>,
}

impl SightLayer {
    pub fn draw(&mut self, canvas: &mut Canvas, level: &Level, number: usize, world: &World) {
        if canvas.view.cell < SMALLEST_SHADED_CELL {
            return;
        }
        let ((min, max), shown) = (canvas.view.bounds(), (world.checksum(), number));
        let tile = |cell| level.floors()[number].tile(cell);
        let covers_view = |(known, from, to): ((u64, usize), Cell, Cell)| {
            known == shown && from.x <= min.x && from.y <= min.y && to.x >= max.x && to.y >= max.y
        };
        if !self.valid_for.is_some_and(covers_view) {
            let from = Cell::new(min.x - MARGIN, min.y - MARGIN);
            let to = Cell::new(max.x + MARGIN, max.y + MARGIN);
            self.watched = watched_cells(world, level, number, from, to);
            self.dim.clear();
            if level.settings().light_percent < 100 {
                let area =
                    (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| Cell::new(x, y)));
                let floor = area.filter(|&cell| tile(cell) != Tile::Wall);
                self.dim.extend(floor.filter_map(|cell| {
                    Some((cell, floor_of(world, number).light_at(world.cell_center(cell)).ok()?))
                }));
            }
            self.valid_for = Some((shown, from, to));
        }
        for &(cell, light) in &self.dim {
            canvas.tile(Sprite::Solid, cell, theme::NIGHT.gamma_multiply(DARKEST * (1.0 - light)));
        }
        for (&cell, &closeness) in &self.watched {
            // Near sight is hatched, so that the two differ without colour too.
            if closeness == Closeness::Near {
                canvas.tile(Sprite::Solid, cell, theme::RED.gamma_multiply(0.34));
                canvas.tile(Sprite::Hatch, cell, theme::RED.gamma_multiply(0.5));
            } else {
                canvas.tile(Sprite::Solid, cell, theme::LIGHT);
            }
            // Boards must not vanish in the light, where they matter most.
            if tile(cell) == Tile::Creaky {
                canvas.sprite(Sprite::Creaky, center_of(cell), Pose::sized(0.7));
            }
        }
    }
}
