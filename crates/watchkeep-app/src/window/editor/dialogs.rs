//! The editor's questions.

use eframe::egui::{Context, DragValue, Key, Ui};
use watchkeep::Grid;
use watchkeep_games::editor::Editor;

use super::{EditorScreen, NEW_SIZE};
use crate::files::short_name;
use crate::load::{Opened, Origin};
use crate::output::counted;
use crate::window::app::{Go, Shared};
use crate::window::camera::Camera;
use crate::window::picker::{Choice, Picker};
use crate::window::widgets::{button, dialog, key_presses, main_button};

/// The ways to part with the level that is being edited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaving {
    Menu,
    New,
    Open,
    Quit,
}

pub enum Dialog {
    Unsaved(Leaving),
    New([u32; 2]),
    Resize([u32; 2]),
    Open(Picker),
    SaveAs(Picker),
}

enum Unsaved {
    Save,
    Discard,
}

impl EditorScreen {
    /// To be called once there is nothing to lose, or the user has agreed to lose it.
    pub(super) fn leave(&mut self, leaving: Leaving, shared: &Shared) -> Option<Go> {
        match leaving {
            Leaving::Menu => return Some(Go::Menu),
            Leaving::Quit => return Some(Go::Quit),
            Leaving::New => self.dialog = Some(Dialog::New(NEW_SIZE)),
            Leaving::Open => {
                let path = self.document.path(&shared.folder);
                self.dialog =
                    Some(Dialog::Open(Picker::new(path.parent().unwrap_or(&shared.folder), "")));
            }
        }
        None
    }

    pub(super) fn show_dialog(&mut self, ctx: &Context, shared: &Shared) -> Option<Go> {
        let mut open = self.dialog.take()?;
        let choice = match &mut open {
            Dialog::Unsaved(leaving) => {
                let file = short_name(&self.document.path(&shared.folder));
                ask_about_unsaved(ctx, &file).map(|answer| {
                    if let Unsaved::Save = answer {
                        self.notice = self.document.save(&shared.folder);
                        self.notice.as_ref().ok()?;
                    }
                    self.leave(*leaving, shared)
                })
            }
            Dialog::New(size) => ask_for_size(ctx, "A new level", "Create", size).map(|()| {
                match Editor::blank_level(size[0], size[1]) {
                    Ok(level) => *self = Self::new(Opened::new(level, Origin::Unsaved)),
                    Err(error) => self.report(Err(error)),
                }
                None
            }),
            Dialog::Resize(size) => {
                ask_for_size(ctx, "Resize the level", "Apply", size).map(|()| {
                    self.resize(*size);
                    None
                })
            }
            Dialog::Open(picker) => picker.open_level(ctx).map(|opened| {
                *self = Self::new(opened);
                None
            }),
            Dialog::SaveAs(picker) => picker
                .save(ctx, ("Save the level as", "txt"), |path| self.document.save_as(path))
                .map(|saved| {
                    self.notice = Ok(saved);
                    None
                }),
        };
        match choice {
            Choice::Pending => self.dialog = Some(open),
            Choice::Cancelled => {}
            Choice::Made(go) => return go,
        }
        None
    }

    fn resize(&mut self, [width, height]: [u32; 2]) {
        self.camera = Camera::default();
        match self.document.editor.resize(width, height) {
            Ok(0) => {}
            Ok(dropped) => {
                self.notice = Err(format!(
                    "{} fell outside. Undo brings everything back.",
                    counted(dropped, "marker")
                ));
            }
            Err(error) => self.report(Err(error)),
        }
    }
}

fn ask_about_unsaved(ctx: &Context, file: &str) -> Choice<Unsaved> {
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

fn ask_for_size(ctx: &Context, title: &str, verb: &str, size: &mut [u32; 2]) -> Choice<()> {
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
