//! The editor screen. Its panels are the same size on opposite sides, so that a level centred
//! between them is centred in the window.

mod board;
mod command;
mod dialogs;
mod document;
mod floor_tools;
mod guard_tools;
mod input;
mod judge;
mod panels;
mod state;

use std::path::Path;

use eframe::egui::{Context, Id, Ui};
use watchkeep_games::editor::Editor;
use watchkeep_levels::{Level, SentryKind, Severity};

use super::camera::Camera;
use super::dialog::{Choice, Unsaved, ask_about_unsaved, open_in_this_frame};
use super::navigation::Go;
use super::picker::Picker;
use super::shared::Shared;
use super::widgets;
use crate::files::{self, short_name};
use crate::output::note;
use crate::source::{Opened, Origin};
use command::{Command, Leaving};
use dialogs::{Dialog, ask_for_size, what_falls_outside};
use input::Focus;
use state::EditorState;

const NEW_SIZE: [u32; 2] = [21, 15];

pub fn new_level() -> Level {
    Editor::blank_level(NEW_SIZE[0], NEW_SIZE[1]).expect("the size is within the limits")
}

pub struct EditorScreen {
    state: EditorState,
    dialog: Option<Dialog>,
    /// The widget that had the keyboard when the last frame ended. Escape takes the focus from it
    /// before a frame begins, and must do no more.
    focused: Option<Id>,
    /// What kind of widget that is.
    focus: Focus,
}

impl EditorScreen {
    pub fn new(opened: Opened) -> Self {
        Self { state: EditorState::new(opened), dialog: None, focused: None, focus: Focus::Board }
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.state.document.editor.has_unsaved_changes()
    }

    pub fn ask_before_quitting(&mut self) {
        self.dialog = Some(Dialog::Unsaved(Leaving::Quit));
    }

    /// For when the program has to end at once. Only standard error is left to say if it fails.
    pub fn save_a_copy(&self, folder: &Path) {
        if let Err(error) = self.state.document.save_a_copy(folder) {
            note(format_args!("The level's unsaved changes could not be kept: {error}."));
        }
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn level(&self) -> &Level {
        self.state.document.editor.level()
    }

    #[cfg(test)]
    pub fn view(&self) -> Option<super::camera::View> {
        self.state.camera.shown()
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let had_dialog = self.dialog.is_some();
        let mut go = if had_dialog { None } else { self.take_input(ui.ctx(), shared) };
        if let Some(command) = self.state.panels(ui, shared) {
            go = self.run(command, shared);
        }
        widgets::board(ui, |ui, board| self.state.board(ui, board, shared));
        if had_dialog {
            go = self.show_dialog(ui.ctx(), shared);
        }
        self.follow_the_focus(ui.ctx());
        match (had_dialog, self.dialog.is_some()) {
            (false, true) => open_in_this_frame(ui.ctx()),
            (true, false) => ui.ctx().request_repaint(),
            _ => {}
        }
        go
    }

    fn follow_the_focus(&mut self, ctx: &Context) {
        let focused = ctx.memory(|memory| memory.focused());
        let has_moved = std::mem::replace(&mut self.focused, focused) != focused;
        self.focus = match focused {
            None => Focus::Board,
            // A number becomes a text field only in the frame after it gets the focus.
            Some(_) if has_moved || ctx.text_edit_focused() => Focus::Text,
            Some(_) => Focus::Widget,
        };
        // What was typed into one field, or set in one drag, is undone as one.
        if self.state.pressed.is_none() && (has_moved || ctx.input(|it| it.pointer.any_released()))
        {
            self.state.document.editor.release();
        }
        if has_moved {
            ctx.request_repaint();
        }
    }

    fn run(&mut self, command: Command, shared: &Shared) -> Option<Go> {
        self.state.end_stroke();
        self.state.notice = Ok(String::new());
        let editor = &mut self.state.document.editor;
        match command {
            Command::Save => self.state.notice = self.state.document.save(&shared.folder),
            Command::SaveAs => {
                let path = self.state.document.path(&shared.folder);
                let path = if files::IN_BROWSER { files::unused_name(&path) } else { path };
                let picker =
                    Picker::new(path.parent().unwrap_or(&shared.folder), &short_name(&path));
                self.dialog = Some(Dialog::SaveAs(picker));
            }
            Command::Resize => {
                let grid = editor.floor().grid();
                self.dialog = Some(Dialog::Resize([grid.width(), grid.height()]));
            }
            Command::ChangeFloor(up) => {
                editor.show_floor(editor.floor_number().saturating_add_signed(up))
            }
            Command::AddFloor => {
                let result = editor.add_floor();
                let news = format!("Floor {} is added", editor.floor_number());
                self.state.report(result);
                self.state.tell(format!("{news}. The link tool, L, joins it to another."));
            }
            Command::RemoveFloor => {
                let (number, result) = (editor.floor_number(), editor.remove_floor());
                self.state.report(result);
                self.state.tell(format!("Floor {number} is deleted. Ctrl+Z brings it back."));
            }
            Command::Undo => editor.undo(),
            Command::Redo => editor.redo(),
            Command::RemoveSentry => {
                let post = editor.selected_sentry()?;
                let result = editor.remove_selected_sentry();
                self.state.report(result);
                self.state
                    .tell(format!("The sentry at {post} is removed. Ctrl+Z brings him back."));
            }
            Command::ClearRoute => {
                let result = editor.clear_route();
                self.state.report(result);
            }
            Command::MakeGuards => {
                let mut settings = editor.level().settings();
                settings.sentries = SentryKind::Guard;
                let result = editor.adjust(settings);
                editor.release();
                self.state.report(result);
            }
            Command::Play => {
                match self.state.problems().iter().find(|p| p.severity == Severity::Error) {
                    Some(problem) => {
                        self.state.notice = Err(format!("Not playable yet: {}.", problem.message))
                    }
                    None => return Some(Go::Play(self.state.document.opened())),
                }
            }
            Command::Explain => return Some(Go::Explain(Some(self.state.document.opened()))),
            Command::WatchItWon => {
                match self.state.judge.solution(editor.level(), editor.revision()) {
                    Some(inspection) => return Some(Go::Watch(Box::new(inspection))),
                    None => self.state.notice = Err("No win has been found to watch.".into()),
                }
            }
            Command::Leave(leaving) if self.has_unsaved_changes() => {
                self.dialog = Some(Dialog::Unsaved(leaving))
            }
            Command::Leave(leaving) => return self.leave(leaving, shared),
        }
        None
    }

    /// Events are taken in order, so a click and the key after it count as such however few frames
    /// lie between them.
    fn take_input(&mut self, ctx: &Context, shared: &Shared) -> Option<Go> {
        let mut focus = self.focus;
        for event in ctx.input(|input| input.events.clone()) {
            if let Some(command) = self.state.take_event(&event, &mut focus) {
                let go = self.run(command, shared);
                if go.is_some() || self.dialog.is_some() {
                    return go;
                }
            }
        }
        None
    }

    /// To be called once there is nothing to lose, or the user has agreed to lose it.
    fn leave(&mut self, leaving: Leaving, shared: &Shared) -> Option<Go> {
        match leaving {
            Leaving::Menu => return Some(Go::Menu),
            Leaving::Quit => return Some(Go::Quit),
            Leaving::New => self.dialog = Some(Dialog::New(NEW_SIZE)),
            Leaving::Open => {
                let path = self.state.document.path(&shared.folder);
                self.dialog =
                    Some(Dialog::Open(Picker::new(path.parent().unwrap_or(&shared.folder), "")));
            }
        }
        None
    }

    fn show_dialog(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Go> {
        let mut open = self.dialog.take()?;
        let choice = match &mut open {
            Dialog::Unsaved(leaving) => {
                let file = short_name(&self.state.document.path(&shared.folder));
                ask_about_unsaved(ctx, "level", &file).map(|answer| {
                    if let Unsaved::Save = answer {
                        self.state.notice = self.state.document.save(&shared.folder);
                        if self.has_unsaved_changes() {
                            return None;
                        }
                        // The editor's own bar may be gone in a moment.
                        shared.tell(self.state.notice.clone().unwrap_or_else(|warning| warning));
                    }
                    self.leave(*leaving, shared)
                })
            }
            Dialog::New(size) => ask_for_size(ctx, "A new level", "Create", size, None).map(|()| {
                match Editor::blank_level(size[0], size[1]) {
                    Ok(level) => *self = Self::new(Opened::new(level, Origin::Unsaved)),
                    Err(error) => self.state.report(Err(error)),
                }
                None
            }),
            Dialog::Resize(size) => {
                let editor = &self.state.document.editor;
                let has_floors = editor.level().floors().len() > 1;
                let title = if has_floors { "Resize this floor" } else { "Resize the level" };
                ask_for_size(ctx, title, "Apply", size, Some(editor)).map(|()| {
                    self.resize(*size);
                    None
                })
            }
            Dialog::Open(picker) => picker.open_level(ctx).map(|opened| {
                *self = Self::new(opened);
                None
            }),
            Dialog::SaveAs(picker) => picker
                .save(ctx, ("Save the level as", "txt"), |path| self.state.document.save_as(path))
                .map(|saved| {
                    self.state.notice = saved;
                    None
                }),
        };
        match choice {
            Choice::Pending => self.dialog = Some(open),
            Choice::Cancelled => {}
            Choice::Made(go) => {
                // One dialog may lead to the next.
                if self.dialog.is_some() {
                    open_in_this_frame(ctx);
                }
                return go;
            }
        }
        None
    }

    fn resize(&mut self, [width, height]: [u32; 2]) {
        self.state.camera = Camera::default();
        let editor = &mut self.state.document.editor;
        match (what_falls_outside(editor, [width, height]), editor.resize(width, height)) {
            (Some(things), Ok(())) => {
                self.state.notice = Err(format!("Dropped {things}. Ctrl+Z undoes it."))
            }
            (_, result) => self.state.report(result),
        }
    }
}
