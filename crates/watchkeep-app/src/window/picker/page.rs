//! A page's file dialogs: the list of the levels that the browser keeps, uploads and downloads.

use std::path::{Path, PathBuf};

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Button, Context, Frame, Key, ScrollArea, TextEdit, Ui};
use watchkeep_levels::LevelFile;

use super::uploads::Uploads;
use crate::files::{self, short_name};
use crate::output::printable;
use crate::window::caption::announce;
use crate::window::dialog::{Choice, caution, confirm_or_cancel, dialog};
use crate::window::theme;
use crate::window::walls_dialog::WallsDialog;
use crate::window::widgets::{button, key_presses, main_button};

/// What the dialog that opens a file is asked to do.
#[derive(Clone, Copy)]
enum Request {
    Open,
    Upload,
    Remove,
}

pub struct Picker {
    /// The stored levels, each with its file's name and its title.
    levels: Vec<(PathBuf, String)>,
    selected: usize,
    name: String,
    error: String,
    /// A stored file that the user has been asked about replacing or removing.
    asked_about: Option<PathBuf>,
    is_new: bool,
    uploads: Uploads,
    /// The question that follows, for a map whose walls cannot be guessed.
    pub(super) walls: Option<Box<WallsDialog>>,
}

impl Picker {
    pub fn new(_folder: &Path, name: &str) -> Self {
        Self {
            levels: files::stored_levels().into_iter().map(with_title).collect(),
            selected: 0,
            name: name.into(),
            error: String::new(),
            asked_about: None,
            is_new: true,
            uploads: Uploads::default(),
            walls: None,
        }
    }

    pub(super) fn open<T>(
        &mut self,
        ctx: &Context,
        title: &str,
        open: impl Fn(&Path) -> Result<T, String>,
    ) -> Choice<T> {
        let upload = self.uploads.file_to_open();
        let mut opened = upload.map(|path| files::among_uploads(|| open(&path?)));
        // With no level to choose from, the browser's own dialog opens unasked.
        let is_all_there_is = std::mem::take(&mut self.is_new) && self.levels.is_empty();
        let request = match dialog(ctx, title, |ui| self.ask_what_to_open(ui)) {
            Choice::Cancelled => return Choice::Cancelled,
            Choice::Made(request) => Some(request),
            Choice::Pending => is_all_there_is.then_some(Request::Upload),
        };
        match (request, self.levels.get(self.selected)) {
            (Some(Request::Open), Some((path, _))) => opened = Some(open(path)),
            (Some(Request::Remove), Some((path, _))) => self.remove(path.clone()),
            (Some(_), _) if self.uploads.ask_the_browser(ctx).is_err() => {
                self.error = "The browser refused to open its dialog.".into();
            }
            _ => {}
        }
        if request.is_some() || opened.is_some() {
            ctx.request_repaint();
        }
        opened.map_or(Choice::Pending, |opened| self.conclude(opened))
    }

    /// Stays open until `save` succeeds, and asks before it replaces a stored file.
    pub fn save<T>(
        &mut self,
        ctx: &Context,
        (title, extension): (&str, &str),
        save: impl FnOnce(&Path) -> Result<T, String>,
    ) -> Choice<T> {
        match dialog(ctx, title, |ui| self.ask_for_a_name(ui)) {
            Choice::Cancelled => Choice::Cancelled,
            Choice::Made(()) if !self.name.trim().is_empty() => {
                // The ending also keeps a level from taking the place of the progress or a quick-save.
                let mut path = PathBuf::from(short_name(self.name.trim().as_ref()));
                if path.extension().is_none_or(|its| its != extension) {
                    path.add_extension(extension);
                }
                ctx.request_repaint();
                if files::is_file(&path) && self.asked_about.as_ref() != Some(&path) {
                    self.error =
                        format!("{} is one of your levels already. Replace it?", path.display());
                    self.asked_about = Some(path);
                    return Choice::Pending;
                }
                self.conclude(save(&path))
            }
            _ => Choice::Pending,
        }
    }

    fn conclude<T>(&mut self, result: Result<T, String>) -> Choice<T> {
        result.map_err(|cause| self.error = cause).map_or(Choice::Pending, Choice::Made)
    }

    /// The first call only asks.
    fn remove(&mut self, path: PathBuf) {
        if self.asked_about.as_ref() != Some(&path) {
            self.error = format!("Remove {} from this browser for good?", path.display());
            self.asked_about = Some(path);
            return;
        }
        self.forget_answers();
        match files::remove(&path) {
            Ok(()) => _ = self.levels.remove(self.selected),
            Err(error) => self.error = format!("{} cannot be removed: {error}.", path.display()),
        }
        self.selected = self.selected.min(self.levels.len().saturating_sub(1));
    }

    fn forget_answers(&mut self) {
        self.asked_about = None;
        self.error.clear();
    }

    fn ask_what_to_open(&mut self, ui: &mut Ui) -> Choice<Request> {
        let presses = key_presses(ui.ctx());
        let is_pressed = |key| presses.iter().any(|press| press.key == key && !press.is_repeat);
        let mut choice = Choice::Pending;
        let mut buttons =
            vec![(main_button("Choose a file", "Enter"), Key::Enter, Request::Upload)];
        if !self.levels.is_empty() {
            ui.weak("Your levels in this browser");
            let before = self.selected;
            for press in &presses {
                match press.key {
                    Key::ArrowUp => self.selected = self.selected.saturating_sub(1),
                    Key::ArrowDown => {
                        self.selected = (self.selected + 1).min(self.levels.len() - 1)
                    }
                    _ => {}
                }
            }
            let frame = Frame::new().fill(theme::NIGHT).inner_margin(6).corner_radius(6);
            if frame.show(ui, |ui| self.list(ui, self.selected != before)).inner {
                choice = Choice::Made(Request::Open);
            }
            if self.selected != before {
                self.forget_answers();
            }
            let remove = if self.asked_about.is_some() { "Yes, remove" } else { "Remove" };
            buttons = vec![
                (main_button("Open", "Enter"), Key::Enter, Request::Open),
                (button("Upload", "U"), Key::U, Request::Upload),
                (button(remove, "Del"), Key::Delete, Request::Remove),
            ];
        }
        ui.weak("An upload stays on your computer. Choose a map together with its tilesets, and its Tiled project if it has one.");
        caution(ui, &self.error);
        ui.horizontal(|ui| {
            for (button, key, request) in buttons {
                if ui.add(button).clicked() || is_pressed(key) {
                    choice = Choice::Made(request);
                }
            }
            if ui.add(button("Cancel", "Esc")).clicked() {
                choice = Choice::Cancelled;
            }
        });
        choice
    }

    /// Gives whether a level was double-clicked.
    fn list(&mut self, ui: &mut Ui, scrolls_to_selected: bool) -> bool {
        let mut is_chosen = false;
        let area = ScrollArea::vertical().max_height(200.0).auto_shrink([false, true]);
        area.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, (path, title)) in self.levels.iter().enumerate() {
                let name = short_name(path);
                announce(ui.ctx(), &format!("{name},"));
                let row = Button::selectable(index == self.selected, name).right_text(&**title);
                let row = ui.add(row.truncate().min_size([ui.available_width(), 0.0].into()));
                if row.clicked() {
                    (self.selected, is_chosen) = (index, row.double_clicked());
                }
                if scrolls_to_selected && index == self.selected {
                    row.scroll_to_me(None);
                }
            }
        });
        is_chosen
    }

    fn ask_for_a_name(&mut self, ui: &mut Ui) -> Choice<()> {
        let mut field = TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY).show(ui);
        announce(ui.ctx(), &self.name);
        if field.response.changed() {
            self.forget_answers();
        }
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            // With the name selected, typing replaces it.
            let end = CCursor::new(self.name.chars().count());
            field.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), end)));
            field.state.store(ui.ctx(), field.response.id);
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            field.response.request_focus();
        }
        caution(ui, &self.error);
        let verb = if self.asked_about.is_some() { "Replace" } else { "Save" };
        confirm_or_cancel(ui, verb, ui.input(|input| input.key_pressed(Key::Enter)))
    }
}

fn with_title(path: PathBuf) -> (PathBuf, String) {
    let file = files::read(&path).ok().and_then(|bytes| LevelFile::parse(&bytes).ok());
    let title = file.map(|file| printable(file.level().title())).unwrap_or_default();
    (path, title.chars().take(30).collect())
}
