//! Draws the shapes of the library's overlays.

use eframe::egui::{Color32, Pos2, Stroke, pos2};
use watchkeep::Shape;

use super::canvas::Canvas;
use crate::output::printable;

/// In points. A body that is smaller than this could not be seen or clicked.
const SMALLEST_DISC: f32 = 4.0;
const SMALLEST_LABELLED_CELL: f32 = 12.0;
/// A long name is wider than its cell, so that it can still be read.
const SMALLEST_LETTERS: f32 = 11.0;

pub fn color([red, green, blue, opacity]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// From the host's units to a canvas's cells.
#[derive(Clone, Copy)]
pub struct Projection {
    /// The canvas's top left corner, in the host's units.
    pub origin: Pos2,
    /// A cell's side in those units.
    pub unit: f32,
    /// How many cells wide a tile is. Bodies and labels are sized in tiles.
    pub tile: f32,
}

impl Projection {
    pub fn spot(self, at: watchkeep::Vec2) -> Pos2 {
        ((pos2(at.x, at.y) - self.origin) / self.unit).to_pos2()
    }

    pub fn draw(self, canvas: &mut Canvas, shape: &Shape) {
        let view = canvas.view;
        let point = |at| view.to_screen(self.spot(at));
        match *shape {
            Shape::Rect { min, max, color: fill, .. } => {
                canvas.fill(self.spot(min), self.spot(max), color(fill))
            }
            Shape::Disc { center, radius, color: fill, .. } => {
                let radius = radius / self.unit * view.cell.max(2.5 * SMALLEST_DISC / self.tile);
                canvas.painter().circle_filled(point(center), radius, color(fill));
            }
            Shape::Line { from, to, color: ink, .. } => {
                canvas
                    .painter()
                    .line_segment([point(from), point(to)], Stroke::new(2.0, color(ink)));
            }
            Shape::Label { at, ref text, color: ink, .. }
                if view.cell * self.tile >= SMALLEST_LABELLED_CELL =>
            {
                let smallest = SMALLEST_LETTERS / view.cell;
                let size = (1.3 * self.tile / text.chars().count() as f32)
                    .max(smallest)
                    .min(0.5 * self.tile);
                canvas.text(self.spot(at), size, color(ink), printable(text));
            }
            _ => {}
        }
    }
}
