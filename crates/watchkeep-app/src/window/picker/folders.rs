//! A file dialog inside the window. The system's own needs a desktop portal on Linux, and where
//! there is none it fails without a word.

use std::fs;
use std::path::{Path, PathBuf};

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Button, Context, Frame, Key, Label, RichText, ScrollArea, TextEdit, Ui};

use crate::files::short_name;
use crate::output::printable;
use crate::window::dialog::{Choice, caution, confirm_or_cancel, dialog};
use crate::window::double_click::ignore_second_click;
use crate::window::theme;
use crate::window::walls_dialog::WallsDialog;

pub struct Picker {
    folder: PathBuf,
    /// Folders first. Each comes with whether it is a file.
    entries: Vec<(bool, PathBuf)>,
    name: String,
    /// A file that the user has been asked about replacing.
    replacing: Option<PathBuf>,
    error: String,
    wants_focus: bool,
    /// The question that follows, for a map whose walls cannot be guessed.
    pub(super) walls: Option<Box<WallsDialog>>,
}

impl Picker {
    pub fn new(folder: &Path, name: &str) -> Self {
        let (name, error) = (name.to_owned(), String::new());
        let mut picker = Self {
            folder: PathBuf::new(),
            entries: Vec::new(),
            name,
            replacing: None,
            error,
            wants_focus: true,
            walls: None,
        };
        picker.enter(folder);
        picker
    }

    pub(super) fn open<T>(
        &mut self,
        ctx: &Context,
        title: &str,
        open: impl Fn(&Path) -> Result<T, String>,
    ) -> Choice<T> {
        self.show(ctx, title, "Open", |_, path| open(path))
    }

    /// Stays open until `save` succeeds, and asks before it replaces a file.
    pub fn save<T>(
        &mut self,
        ctx: &Context,
        (title, extension): (&str, &str),
        save: impl FnOnce(&Path) -> Result<T, String>,
    ) -> Choice<T> {
        let verb = if self.replacing.is_some() { "Replace" } else { "Save here" };
        self.show(ctx, title, verb, |picker, path| {
            let is_bare = path.extension().is_none() && !path.exists();
            let path = &if is_bare { path.with_extension(extension) } else { path.to_owned() };
            if path.exists() && picker.replacing.as_deref() != Some(path.as_path()) {
                picker.replacing = Some(path.to_owned());
                return Err(format!("{} already exists. Replace it?", short_name(path)));
            }
            save(path)
        })
    }

    fn show<T>(
        &mut self,
        ctx: &Context,
        title: &str,
        verb: &str,
        accept: impl FnOnce(&mut Self, &Path) -> Result<T, String>,
    ) -> Choice<T> {
        let choice = dialog(ctx, title, |ui| {
            let folder = RichText::new(printable(&self.folder.to_string_lossy())).weak();
            ui.add(Label::new(folder).truncate());
            let list = Frame::new().fill(theme::NIGHT).inner_margin(6).corner_radius(6);
            let mut confirmed = list.show(ui, |ui| self.list(ui)).inner;
            confirmed |= ui.horizontal(|ui| self.name_field(ui)).inner;
            caution(ui, &self.error);
            confirm_or_cancel(ui, verb, confirmed)
        });
        if matches!(choice, Choice::Cancelled) {
            return Choice::Cancelled;
        }
        if matches!(choice, Choice::Made(())) && !self.name.trim().is_empty() {
            let path = self.folder.join(self.name.trim());
            self.wants_focus = true;
            if path.is_dir() {
                self.name.clear();
                self.enter(&path);
            } else {
                match accept(self, &path) {
                    Ok(value) => return Choice::Made(value),
                    Err(cause) => self.error = cause,
                }
            }
        }
        Choice::Pending
    }

    /// Gives whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let mut picked = None;
        let area =
            ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0).auto_shrink(false);
        area.show_rows(ui, ui.spacing().interact_size.y, self.entries.len(), |ui, rows| {
            for (is_file, path) in &self.entries[rows] {
                let label = match (is_file, Some(&**path) == self.folder.parent()) {
                    (_, true) => "../".into(),
                    (true, _) => short_name(path),
                    (false, _) => short_name(path) + "/",
                };
                let row = ui.add(Button::selectable(label == self.name, &label).truncate());
                if row.clicked() {
                    picked = Some((*is_file, path.clone(), row.double_clicked()));
                }
            }
        });
        let Some((is_file, path, twice)) = picked else { return false };
        if is_file {
            self.name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            self.forget_answers();
        } else {
            self.enter(&path);
            ignore_second_click(ui.ctx());
        }
        self.wants_focus = true;
        is_file && twice
    }

    /// Gives whether Enter was pressed in it.
    fn name_field(&mut self, ui: &mut Ui) -> bool {
        let label = ui.label("File name");
        let field = TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY);
        let mut output = field.show(ui);
        let field = output.response.response.clone().labelled_by(label.id);
        if field.changed() {
            self.forget_answers();
        }
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            // With the name selected, typing replaces it.
            let end = CCursor::new(self.name.chars().count());
            output.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), end)));
            output.state.store(ui.ctx(), field.id);
            field.request_focus();
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn forget_answers(&mut self) {
        self.replacing = None;
        self.error.clear();
    }

    fn enter(&mut self, folder: &Path) {
        self.forget_answers();
        self.folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        self.entries.clear();
        match fs::read_dir(&self.folder) {
            Ok(listing) => {
                let paths = listing.flatten().map(|entry| entry.path());
                let shown = paths.filter(|path| !short_name(path).starts_with('.'));
                self.entries.extend(shown.map(|path| (!path.is_dir(), path)));
            }
            Err(error) => self.error = format!("This folder cannot be read: {error}"),
        }
        self.entries.sort();
        self.entries.splice(..0, self.folder.parent().map(|parent| (false, parent.to_owned())));
    }
}
