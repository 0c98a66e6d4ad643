//! The editor's questions.

use eframe::egui::{Context, DragValue, Key, Ui};
use watchkeep::Grid;

use super::command::Leaving;
use crate::window::dialog::{Choice, dialog};
use crate::window::picker::Picker;
use crate::window::widgets::{button, key_presses, main_button};

pub enum Dialog {
    Unsaved(Leaving),
    New([u32; 2]),
    Resize([u32; 2]),
    Open(Picker),
    SaveAs(Picker),
}

pub enum Unsaved {
    Save,
    Discard,
}

pub fn ask_about_unsaved(ctx: &Context, file: &str) -> Choice<Unsaved> {
    let keys: Vec<_> =
        key_presses(ctx).iter().filter(|press| !press.is_repeat).map(|press| press.key).collect();
    let mut choice = Choice::Pending;
    let response = dialog(ctx, "Save your changes?", |ui| {
        ui.label(format!("This level has changes that are not in {file}."));
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.add(main_button("Save them", "Enter")).clicked() || keys.contains(&Key::Enter) {
                choice = Choice::Made(Unsaved::Save);
            }
            if ui.add(button("Discard them", "D")).clicked() || keys.contains(&Key::D) {
                choice = Choice::Made(Unsaved::Discard);
            }
            if ui.add(button("Cancel", "Esc")).clicked() {
                choice = Choice::Cancelled;
            }
        });
    });
    if response.should_close() { Choice::Cancelled } else { choice }
}

pub fn ask_for_size(ctx: &Context, title: &str, verb: &str, size: &mut [u32; 2]) -> Choice<()> {
    let mut choice = Choice::Pending;
    let side = |ui: &mut Ui, name: &str, value: &mut u32| {
        let label = ui.label(name);
        // Asked for before the field is made, so that it selects its number for typing over.
        if !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
            let field = ui.next_auto_id();
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        ui.add(DragValue::new(value).range(1..=Grid::MAX_SIDE).speed(0.2)).labelled_by(label.id)
    };
    let response = dialog(ctx, title, |ui| {
        ui.horizontal(|ui| {
            side(ui, "Width", &mut size[0]);
            side(ui, "Height", &mut size[1]);
            ui.weak(format!("cells, up to {}", Grid::MAX_SIDE));
        });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.add(main_button(verb, "Enter")).clicked()
                || ui.input(|input| input.key_pressed(Key::Enter))
            {
                choice = Choice::Made(());
            }
            if ui.add(button("Cancel", "Esc")).clicked() {
                choice = Choice::Cancelled;
            }
        });
    });
    if response.should_close() { Choice::Cancelled } else { choice }
}
