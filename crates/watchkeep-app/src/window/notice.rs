//! A few words that show for a moment, such as that the game was saved.

use eframe::egui::{Align2, Area, Context, Frame, Id, Order, vec2};

use super::caption::announce;
use super::theme;
use crate::output::printable;

/// It stays so long, and longer for each character.
const SECONDS: f64 = 1.5;
const SECONDS_A_CHARACTER: f64 = 0.04;

#[derive(Default)]
pub struct Notice {
    words: String,
    shown_at: Option<f64>,
    is_lasting: bool,
}

impl Notice {
    pub fn new(words: &str) -> Self {
        Self { words: printable(words), shown_at: None, is_lasting: false }
    }

    /// An error, which stays until another notice or screen comes.
    pub fn lasting(words: &str) -> Self {
        Self { is_lasting: true, ..Self::new(words) }
    }

    pub fn let_go(&mut self) {
        self.is_lasting = false;
    }

    pub fn show(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        let left = *self.shown_at.get_or_insert(now)
            + SECONDS
            + SECONDS_A_CHARACTER * self.words.len() as f64
            - now;
        if self.words.is_empty() || (left <= 0.0 && !self.is_lasting) {
            return;
        }
        announce(ctx, &self.words);
        let area = Area::new(Id::unique("notice")).order(Order::Tooltip).interactable(false);
        area.anchor(Align2::CENTER_TOP, vec2(0.0, 84.0)).show(ctx, |ui| {
            let frame = Frame::popup(ui.style())
                .inner_margin(10)
                .corner_radius(8)
                .stroke((1.0, if self.is_lasting { theme::RED } else { theme::TEAL }));
            ui.set_max_width(640.0);
            frame.show(ui, |ui| ui.label(&self.words));
        });
        if left > 0.0 {
            ctx.request_repaint_after_secs(left as f32);
        }
    }
}
