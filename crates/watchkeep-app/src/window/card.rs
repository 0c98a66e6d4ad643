//! What stops play: the card of a game that is over, and the row of a paused one.

use eframe::egui::{Align2, Area, Button, Color32, Frame, Id, Key, RichText, Ui};

use super::art::{Art, Sprite};
use super::caption::announce;
use super::theme;
use super::widgets::{button, main_button};

pub struct Card {
    pub title: &'static str,
    pub color: Color32,
    pub picture: Sprite,
    pub words: String,
    pub choices: Choices,
}

pub struct Choices {
    /// What Enter does.
    pub go_on: &'static str,
    pub offers_restart: bool,
    /// What a button that opens the debugger says, if there is one.
    pub look_back: Option<&'static str>,
    /// Where Escape leads.
    pub back: &'static str,
}

impl Choices {
    fn buttons(&self) -> Vec<(Button<'static>, Key)> {
        let mut buttons = vec![(main_button(self.go_on, "Enter"), Key::Enter)];
        buttons.extend(self.offers_restart.then(|| (button("Restart", "R"), Key::R)));
        buttons.extend(self.look_back.map(|words| (button(words, "B"), Key::B)));
        buttons.push((button(self.back, "Esc"), Key::Escape));
        buttons
    }
}

/// It goes in a bar and leaves the board clear, since players pause to study that. Gives the key that
/// does what was clicked.
pub fn pause_row(ui: &mut Ui, back: &'static str) -> Option<Key> {
    announce(ui.ctx(), "Paused.");
    ui.label(RichText::new("Paused").size(22.0).color(theme::AMBER));
    let choices =
        Choices { go_on: "Go on", offers_restart: true, look_back: Some("Debugger"), back };
    ui.add_space(12.0);
    let mut clicked = None;
    for (button, key) in choices.buttons() {
        if ui.add(button).clicked() {
            clicked = Some(key);
        }
    }
    clicked
}

impl Card {
    /// Gives the key that does what was clicked.
    pub fn show(self, ui: &Ui, art: &Art) -> Option<Key> {
        let Self { title, color, picture, words, choices } = self;
        announce(ui.ctx(), &words);
        let (board, buttons) = (ui.max_rect(), choices.buttons());
        ui.painter().rect_filled(board, 0.0, Color32::from_black_alpha(90));

        let mut clicked = None;
        let contents = |ui: &mut Ui| {
            ui.set_width(if choices.look_back.is_some() { 560.0 } else { 430.0 });
            ui.vertical_centered(|ui| {
                ui.add(art.image(picture, 76.0));
                ui.label(RichText::new(title).size(30.0).color(color));
                ui.weak(words);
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
            .pivot(Align2::CENTER_CENTER)
            .fixed_pos(board.center())
            .show(ui.ctx(), |ui| frame.show(ui, contents));
        clicked
    }
}
