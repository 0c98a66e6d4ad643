//! The card that stops play: paused, won, lost.

use eframe::egui::{Align2, Area, Color32, Frame, Id, Key, RichText, Ui, vec2};

use super::art::{Art, Sprite};
use super::theme;
use super::widgets::{button, main_button};

pub struct Card {
    pub title: &'static str,
    pub color: Color32,
    /// A card without them keeps low and leaves the board clear, since players pause to study it.
    pub picture_and_words: Option<(Sprite, String)>,
    /// What Enter does.
    pub go_on: &'static str,
    pub offers_restart: bool,
    /// What a button that opens the debugger says, if there is one.
    pub look_back: Option<&'static str>,
    /// Where Escape leads.
    pub back: &'static str,
}

impl Card {
    pub fn paused(back: &'static str) -> Self {
        Self {
            title: "Paused",
            color: theme::TEXT,
            picture_and_words: None,
            go_on: "Go on",
            offers_restart: true,
            look_back: Some("Debugger"),
            back,
        }
    }

    /// Gives the key that does what was clicked.
    pub fn show(self, ui: &Ui, art: &Art) -> Option<Key> {
        let Self { title, color, picture_and_words, go_on, offers_restart, look_back, back } = self;
        let board = ui.max_rect();
        let (pivot, place) = if picture_and_words.is_some() {
            ui.painter().rect_filled(board, 0.0, Color32::from_black_alpha(90));
            (Align2::CENTER_CENTER, board.center())
        } else {
            (Align2::CENTER_BOTTOM, board.center_bottom() - vec2(0.0, 10.0))
        };
        let mut buttons = vec![(main_button(go_on, "Enter"), Key::Enter)];
        buttons.extend(offers_restart.then(|| (button("Restart", "R"), Key::R)));
        buttons.extend(look_back.map(|words| (button(words, "B"), Key::B)));
        buttons.push((button(back, "Esc"), Key::Escape));

        let mut clicked = None;
        let contents = |ui: &mut Ui| {
            ui.set_width(if look_back.is_some() { 560.0 } else { 430.0 });
            ui.vertical_centered(|ui| {
                let (sprite, words) = picture_and_words.unzip();
                sprite.map(|sprite| ui.add(art.image(sprite, 76.0)));
                ui.label(RichText::new(title).size(30.0).color(color));
                words.map(|words| ui.weak(words));
            });
            ui.add_space(8.0);
            ui.columns(buttons.len(), |columns| {
                for (ui, (button, key)) in columns.iter_mut().zip(buttons) {
                    if ui.add_sized([ui.available_width(), 34.0], button).clicked() {
                        clicked = Some(key);
                    }
                }
            });
        };
        let frame =
            Frame::popup(ui.style()).inner_margin(18).corner_radius(14).stroke((1.5, color));
        Area::new(Id::unique(title))
            .pivot(pivot)
            .fixed_pos(place)
            .show(ui.ctx(), |ui| frame.show(ui, contents));
        clicked
    }
}
