//! The debugger's buttons, and the keys that it lists.

use eframe::egui::{Align, Button, Key, Layout, Panel, RichText, Ui};
use watchkeep::Overlay;

use super::board::Board;
use crate::recording::inspection::Inspection;
use crate::window::shared::Shared;
use crate::window::theme;
use crate::window::widgets::{bar_frame, button, floor_switch, key_hints, main_button};

/// The overlays that can be switched off, with their keys.
pub const OVERLAYS: [(Overlay, &str, Key); 5] = [
    (Overlay::Sight, "Sight", Key::Num1),
    (Overlay::Paths, "Paths", Key::Num2),
    (Overlay::Memory, "Memory", Key::Num3),
    (Overlay::Squads, "Squads", Key::Num4),
    (Overlay::Tactics, "Tactics", Key::Num5),
];

/// Gives the key that does what was clicked.
pub fn show(
    ui: &mut Ui,
    inspection: &Inspection,
    board: &Board,
    is_playing: bool,
    shared: &Shared,
) -> Option<Key> {
    let (replay, mut clicked) = (inspection.replay(), None);
    let (floors, mut switched) = (inspection.world().floors().len(), None);
    let mut add = |ui: &mut Ui, button: Button<'_>, key: Key| {
        if ui.add(button).clicked() {
            clicked = Some(key);
        }
    };
    Panel::top("debugger controls").frame(bar_frame()).show(ui, |ui| {
        ui.horizontal(|ui| {
            add(ui, button("Back", "←"), Key::ArrowLeft);
            let play = button(if is_playing { "Pause" } else { "Play" }, "Space");
            add(ui, play.min_size([108.0, 0.0].into()), Key::Space);
            add(ui, button("Forward", "→"), Key::ArrowRight);
            ui.label(
                RichText::new(format!("Tick {} of {}", inspection.tick(), inspection.last_tick()))
                    .size(17.0),
            );
            if inspection.share_analyzed() < 0.99 {
                ui.weak(format!("Causes known for {:.0}%", inspection.share_analyzed() * 100.0));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                add(ui, main_button("Play on from here", "Enter"), Key::Enter);
                add(ui, button("Save the recording", "S"), Key::S);
            });
        });
        ui.horizontal_wrapped(|ui| {
            ui.weak("Show");
            for (overlay, name, key) in OVERLAYS {
                add(ui, button(name, key.name()).selected(board.shows(overlay)), key);
            }
            add(ui, button("For everyone", "A").selected(board.shows_all), Key::A);
            if floors > 1 {
                ui.separator();
                switched = floor_switch(ui, board.floor(), floors);
            }
            add(ui, button("Edit behaviour", "E"), Key::E);
            if let Some(tick) = replay.diverged_at() {
                ui.colored_label(
                    theme::AMBER,
                    format!("From tick {tick} on, this differs from what was recorded."),
                );
            }
        });
    });
    Panel::bottom("debugger keys").frame(bar_frame()).show(ui, |ui| {
        let back = match (shared.game_waits, shared.editor_waits) {
            (true, _) => "back to the game",
            (false, true) => "editor",
            (false, false) => "menu",
        };
        let mut hints = vec![
            ("Shift+← →", "ten ticks"),
            (", .", "last, next event"),
            ("Home End", "start, end"),
            ("↑ ↓", "or a click selects"),
            ("+ - 0", "zoom"),
            ("Esc", back),
        ];
        hints.splice(4..4, (floors > 1).then_some(("PgUp PgDn", "floor")));
        key_hints(ui, &hints);
    });
    clicked.or(switched)
}
