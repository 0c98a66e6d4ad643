//! The editor's questions.

use eframe::egui::{Context, DragValue, Key, Ui};
use watchkeep::Grid;
use watchkeep_games::editor::{Editor, outside};

use super::command::Leaving;
use crate::window::dialog::{Choice, caution, confirm_or_cancel, dialog};
use crate::window::picker::Picker;
use crate::window::widgets::listed;
use crate::words::counted;

pub enum Dialog {
    Unsaved(Leaving),
    New([u32; 2]),
    Resize([u32; 2]),
    Open(Picker),
    SaveAs(Picker),
}

/// With an editor whose floor is to be resized, it warns of what that would drop.
pub fn ask_for_size(
    ctx: &Context,
    title: &str,
    verb: &str,
    size: &mut [u32; 2],
    editor: Option<&Editor>,
) -> Choice<()> {
    let side = |ui: &mut Ui, name: &str, value: &mut u32, is_first: bool| {
        let label = ui.label(name);
        // Asked for before the field is made, so that it selects its number for typing over.
        if is_first && !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
            let field = ui.next_auto_id();
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        ui.add(DragValue::new(value).range(1..=Grid::MAX_SIDE).speed(0.2)).labelled_by(label.id)
    };
    dialog(ctx, title, |ui| {
        ui.horizontal(|ui| {
            side(ui, "Width", &mut size[0], true);
            side(ui, "Height", &mut size[1], false);
            ui.weak(format!("cells, up to {}", Grid::MAX_SIDE));
        });
        if let Some(editor) = editor {
            // The room is always taken, so that the dialog holds still while a number is typed.
            ui.scope(|ui| {
                ui.set_min_height(38.0);
                match what_falls_outside(editor, *size) {
                    Some(things) => caution(ui, &format!("This drops {things}.")),
                    None => _ = ui.weak("The top left corner stays where it is."),
                }
            });
        }
        ui.add_space(8.0);
        confirm_or_cancel(ui, verb, ui.input(|input| input.key_pressed(Key::Enter)))
    })
}

/// Such as "the gem, 2 doors and 1 route stop".
pub fn what_falls_outside(editor: &Editor, [width, height]: [u32; 2]) -> Option<String> {
    let phrase = |(noun, count)| match noun {
        "start" | "gem" => format!("the {noun}"),
        "sentry" if count > 1 => format!("{count} sentries"),
        _ => counted(count, noun),
    };
    let things = outside(editor.level(), editor.floor_number(), width, height);
    listed(&Vec::from_iter(things.into_iter().map(phrase)))
}
