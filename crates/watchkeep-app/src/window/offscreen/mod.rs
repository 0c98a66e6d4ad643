//! Draws as the window does, with no display.

mod raster;

use eframe::egui::{Color32, Context, Pos2, RawInput, Rect, Ui, Vec2};

use super::art::Art;
use super::theme;
use raster::Raster;

pub struct Offscreen {
    ctx: Context,
    art: Art,
    raster: Raster,
    pub rect: Rect,
}

impl Offscreen {
    /// In pixels.
    pub fn new(size: Vec2) -> Self {
        let ctx = Context::default();
        Self {
            art: Art::load(&ctx),
            ctx,
            raster: Raster::new(size),
            rect: Rect::from_min_size(Pos2::ZERO, size),
        }
    }

    /// Gives the pixels in reading order.
    pub fn draw(&mut self, mut draw: impl FnMut(&Ui, &Art)) -> &[Color32] {
        let input = RawInput {
            screen_rect: Some(self.rect),
            max_texture_side: Some(8192),
            ..RawInput::default()
        };
        let output = self.ctx.run_ui(input, |ui| draw(ui, &self.art));
        self.raster.paint(
            output.textures_delta,
            &self.ctx.tessellate(output.shapes, 1.0),
            theme::NIGHT,
        );
        self.raster.pixels()
    }
}
