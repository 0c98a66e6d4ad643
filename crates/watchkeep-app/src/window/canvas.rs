//! Draws on a level in cells, batching the sprites into as few meshes as their order allows.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::emath::Rot2;
use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2,
};
use watchkeep::Cell;

use super::art::{Art, CELL_OF_SLOT, Sprite};
use super::camera::View;

/// How a sprite is placed. The size is in cells, and a negative width mirrors it.
#[derive(Clone, Copy)]
pub struct Pose {
    pub size: Vec2,
    pub tint: Color32,
    pub angle: f32,
}

impl Pose {
    pub const PLAIN: Self = Self::sized(1.0);

    pub const fn sized(size: f32) -> Self {
        Self { size: Vec2::splat(size), tint: Color32::WHITE, angle: 0.0 }
    }

    pub const fn tinted(size: f32, tint: Color32) -> Self {
        Self { tint, ..Self::sized(size) }
    }
}

pub struct Canvas {
    pub view: View,
    painter: Painter,
    mesh: Mesh,
}

impl Canvas {
    pub fn new(ui: &Ui, art: &Art, view: View) -> Self {
        Self { view, painter: ui.painter_at(view.rect), mesh: Mesh::with_texture(art.texture()) }
    }

    pub fn tile(&mut self, sprite: Sprite, cell: Cell, tint: Color32) {
        self.mesh.add_rect_with_uv(self.view.cell_rect(cell), sprite.uv(CELL_OF_SLOT), tint);
    }

    /// Fills the area between two spots.
    pub fn fill(&mut self, min: Pos2, max: Pos2, color: Color32) {
        let rect = Rect::from_min_max(self.view.to_screen(min), self.view.to_screen(max));
        self.mesh.add_rect_with_uv(rect, Sprite::Solid.uv(0.0), color);
    }

    pub fn sprite(&mut self, sprite: Sprite, spot: Pos2, Pose { size, tint, angle }: Pose) {
        // Short of the whole slot, where a neighbour's colour would seep in.
        const SHARE: f32 = 0.92;
        let center = self.view.to_screen(spot);
        let rect = Rect::from_center_size(center, size * self.view.cell * SHARE / CELL_OF_SLOT);
        let first = self.mesh.vertices.len();
        self.mesh.add_rect_with_uv(rect, sprite.uv(SHARE), tint);
        let turn = Rot2::from_angle(angle);
        for vertex in &mut self.mesh.vertices[first..] {
            vertex.pos = center + turn * (vertex.pos - center);
        }
    }

    /// A quarter of a disc that fades outward, and ends early where `is_clear` fails. The radius
    /// is in cells.
    pub fn fan(
        &mut self,
        spot: Pos2,
        angle: f32,
        radius: f32,
        color: Color32,
        is_clear: impl Fn(Pos2) -> bool,
    ) {
        const SLICES: u8 = 24;
        const STEPS: u8 = 24;
        let (first, uv) = (self.mesh.vertices.len() as u32, Sprite::Solid.uv(0.0).center());
        self.mesh.vertices.push(Vertex { pos: self.view.to_screen(spot), uv, color });
        for slice in 0..=SLICES {
            let way =
                Vec2::angled(angle + FRAC_PI_2 * (f32::from(slice) / f32::from(SLICES) - 0.5));
            let shares = (1..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
            let share = shares
                .take_while(|&share| is_clear(spot + way * radius * share))
                .last()
                .unwrap_or(0.0);
            self.mesh.vertices.push(Vertex {
                pos: self.view.to_screen(spot + way * radius * share),
                uv,
                color: color.gamma_multiply(1.0 - share),
            });
        }
        (first + 1..=first + u32::from(SLICES))
            .for_each(|rim| self.mesh.add_triangle(first, rim, rim + 1));
    }

    /// The size is in cells. It is rounded, since each size costs a set of glyphs.
    pub fn text(&mut self, spot: Pos2, size: f32, color: Color32, text: impl ToString) {
        let font = FontId::monospace((size * self.view.cell).round().max(1.0));
        let point = self.view.to_screen(spot);
        self.painter().text(point, Align2::CENTER_CENTER, text, font, color);
    }

    pub fn outline(&mut self, cell: Cell, color: Color32) {
        let (rect, radius) = (self.view.cell_rect(cell), self.view.cell / 10.0);
        self.painter().rect_stroke(rect, radius, Stroke::new(2.0, color), StrokeKind::Middle);
    }

    /// For shapes that go on top of the sprites so far.
    pub fn painter(&mut self) -> &Painter {
        if !self.mesh.is_empty() {
            let next = Mesh::with_texture(self.mesh.texture_id);
            self.painter.add(std::mem::replace(&mut self.mesh, next));
        }
        &self.painter
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        self.painter();
    }
}
