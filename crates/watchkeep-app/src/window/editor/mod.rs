//! The editor screen. Its panels are the same size on opposite sides, so that a level centred
//! between them is centred in the window.

mod board;
mod dialogs;
mod document;
mod guard_tools;
mod input;
mod judge;
mod panels;

use eframe::egui::{PointerButton, Ui};
use watchkeep::World;
use watchkeep_games::editor::{Editor, Tool};
use watchkeep_levels::{EditError, Level, Problem, Severity, Tile};

use super::app::{Go, Shared};
use super::camera::Camera;
use super::picker::Picker;
use super::sight::SightLayer;
use super::widgets;
use crate::files::short_name;
use crate::load::Opened;
use dialogs::{Dialog, Leaving};
use document::Document;

const NEW_SIZE: [u32; 2] = [21, 15];

pub fn new_level() -> Level {
    Editor::blank_level(NEW_SIZE[0], NEW_SIZE[1]).expect("the size is within the limits")
}

/// What a key or a button asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Command {
    Save,
    SaveAs,
    Resize,
    Undo,
    Redo,
    RemoveSentry,
    ClearRoute,
    Play,
    Explain,
    WatchItWon,
    Leave(Leaving),
}

pub struct EditorScreen {
    document: Document,
    /// What a plain left click does.
    tool: Tool,
    cost: u8,
    options: guard_tools::Options,
    camera: Camera,
    /// The button that is painting.
    pressed: Option<PointerButton>,
    /// With the revision of the level for which they hold.
    problems: Option<(u64, Vec<Problem>)>,
    /// Likewise: the sentries on their posts, to show what they see.
    preview: Option<(u64, Option<World>)>,
    sight: SightLayer,
    judge: judge::Judge,
    /// The answer to the last thing that was tried.
    notice: Result<String, String>,
    dialog: Option<Dialog>,
    /// Escape takes the focus from a field before its frame begins, and must do no more.
    was_typing: bool,
}

impl EditorScreen {
    pub fn new(opened: Opened) -> Self {
        Self {
            document: Document::new(opened),
            tool: Tool::Toggle(Tile::Wall),
            cost: 3,
            options: guard_tools::Options::default(),
            camera: Camera::default(),
            pressed: None,
            problems: None,
            preview: None,
            sight: SightLayer::default(),
            judge: judge::Judge::default(),
            notice: Ok(String::new()),
            dialog: None,
            was_typing: false,
        }
    }

    #[cfg(target_family = "wasm")]
    pub fn caption(&self) -> String {
        format!("{}. {}", self.document.editor.level().title(), self.judge.verdict())
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.document.editor.has_unsaved_changes()
    }

    pub fn ask_before_quitting(&mut self) {
        self.dialog = Some(Dialog::Unsaved(Leaving::Quit));
    }

    #[cfg(test)]
    pub fn level(&self) -> &Level {
        self.document.editor.level()
    }

    #[cfg(test)]
    pub fn view(&self) -> Option<super::camera::View> {
        self.camera.shown()
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let had_dialog = self.dialog.is_some();
        let mut go = if had_dialog { None } else { self.take_input(ui.ctx(), shared) };
        if let Some(command) = self.panels(ui, shared) {
            go = self.run(command, shared);
        }
        widgets::board(ui, |ui, board| self.board(ui, board, shared));
        if had_dialog {
            go = self.show_dialog(ui.ctx(), shared);
        }
        self.was_typing = ui.ctx().egui_wants_keyboard_input();
        // The key that opened a dialog must not also answer it, so it waits a frame.
        if had_dialog != self.dialog.is_some() {
            ui.ctx().request_repaint();
        }
        go
    }

    fn run(&mut self, command: Command, shared: &Shared) -> Option<Go> {
        self.end_stroke();
        self.notice = Ok(String::new());
        let editor = &mut self.document.editor;
        match command {
            Command::Save => self.notice = self.document.save(&shared.folder),
            Command::SaveAs => {
                let path = self.document.path(&shared.folder);
                let picker =
                    Picker::new(path.parent().unwrap_or(&shared.folder), &short_name(&path));
                self.dialog = Some(Dialog::SaveAs(picker));
            }
            Command::Resize => {
                let grid = editor.level().grid();
                self.dialog = Some(Dialog::Resize([grid.width(), grid.height()]));
            }
            Command::Undo => editor.undo(),
            Command::Redo => editor.redo(),
            Command::RemoveSentry => {
                let result = editor.remove_selected_sentry();
                self.report(result);
            }
            Command::ClearRoute => {
                let result = editor.clear_route();
                self.report(result);
            }
            Command::Play => match self.problems().iter().find(|p| p.severity == Severity::Error) {
                Some(problem) => {
                    self.notice = Err(format!("Not playable yet: {}.", problem.message))
                }
                None => return Some(Go::Play(self.document.opened())),
            },
            Command::Explain => return Some(Go::Explain(Some(self.document.opened()))),
            Command::WatchItWon => match self.judge.solution(editor.level(), editor.revision()) {
                Some(inspection) => return Some(Go::Watch(Box::new(inspection))),
                None => self.notice = Err("No win has been found to watch.".into()),
            },
            Command::Leave(leaving) if self.has_unsaved_changes() => {
                self.dialog = Some(Dialog::Unsaved(leaving))
            }
            Command::Leave(leaving) => return self.leave(leaving, shared),
        }
        None
    }

    fn end_stroke(&mut self) {
        self.pressed = None;
        self.document.editor.release();
    }

    fn report(&mut self, result: Result<(), EditError>) {
        self.notice = result.map(|()| String::new()).map_err(|error| format!("Not done: {error}."));
    }

    fn problems(&mut self) -> &[Problem] {
        let editor = &self.document.editor;
        self.problems.take_if(|(revision, _)| *revision != editor.revision());
        &self.problems.get_or_insert_with(|| (editor.revision(), editor.level().problems())).1
    }
}
