//! In a browser a file is opened by uploading it, and saved by downloading it.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use eframe::egui::{Context, Key, TextEdit};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use watchkeep::World;
use web_sys::HtmlInputElement;
use web_sys::js_sys::Uint8Array;

use crate::output::printable;
use crate::window::dialog::{Choice, dialog};
use crate::window::theme;
use crate::window::widgets::{button, main_button};
use crate::{browser, files};

/// A map that is uploaded with its tilesets is told from them by its ending.
const MAIN_FILES: [&str; 6] = ["ldtk", "tmx", "tmj", "txt", "map", "json"];

type Upload = Result<PathBuf, String>;

pub struct Picker {
    name: String,
    error: String,
    /// Whether the browser's own dialog has been opened once unasked.
    has_asked: bool,
    uploaded: Rc<RefCell<Option<Upload>>>,
}

impl Picker {
    pub fn new(_folder: &Path, name: &str) -> Self {
        Self { name: name.into(), error: String::new(), has_asked: false, uploaded: Rc::default() }
    }

    pub(super) fn open<T>(
        &mut self,
        ctx: &Context,
        title: &str,
        open: impl Fn(&Path) -> Result<T, String>,
    ) -> Choice<T> {
        match self.uploaded.take().map(|upload| open(&upload?)) {
            Some(Ok(opened)) => return Choice::Made(opened),
            Some(Err(cause)) => self.error = cause,
            None => {}
        }
        let is_first = !std::mem::replace(&mut self.has_asked, true);
        match self.ask(ctx, title, "Choose a file", false) {
            Choice::Cancelled => return Choice::Cancelled,
            Choice::Pending if !is_first => {}
            _ => {
                if self.ask_the_browser(ctx).is_err() {
                    self.error = "The browser refused to open its dialog.".into();
                }
            }
        }
        Choice::Pending
    }

    pub fn save<T>(
        &mut self,
        ctx: &Context,
        (title, extension): (&str, &str),
        save: impl FnOnce(&Path) -> Result<T, String>,
    ) -> Choice<T> {
        match self.ask(ctx, title, "Download", true) {
            Choice::Cancelled => Choice::Cancelled,
            Choice::Made(()) if !self.name.trim().is_empty() => {
                let path = Path::new(self.name.trim());
                let path = if path.extension().is_none() {
                    path.with_extension(extension)
                } else {
                    path.into()
                };
                save(&path)
                    .map_err(|cause| self.error = cause)
                    .map_or(Choice::Pending, Choice::Made)
            }
            _ => Choice::Pending,
        }
    }

    fn ask(&mut self, ctx: &Context, title: &str, verb: &str, needs_a_name: bool) -> Choice<()> {
        let mut choice = Choice::Pending;
        let response = dialog(ctx, title, |ui| {
            if needs_a_name {
                ui.add(TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY))
                    .request_focus();
            } else {
                ui.weak("It stays on your computer. Choose a map's tilesets together with it.");
            }
            if !self.error.is_empty() {
                ui.colored_label(theme::AMBER, printable(&self.error));
            }
            ui.horizontal(|ui| {
                if ui.add(main_button(verb, "Enter")).clicked()
                    || ui.input(|it| it.key_pressed(Key::Enter))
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

    fn ask_the_browser(&self, ctx: &Context) -> Result<(), JsValue> {
        let input: HtmlInputElement =
            browser::document()?.create_element("input")?.unchecked_into();
        input.set_type("file");
        input.set_multiple(true);
        let (chosen, uploaded, ctx) = (input.clone(), self.uploaded.clone(), ctx.clone());
        let on_change = Closure::once_into_js(move || {
            spawn_local(async move {
                uploaded.replace(Some(take_in(&chosen).await));
                ctx.request_repaint();
            });
        });
        input.set_onchange(Some(on_change.unchecked_ref()));
        input.click();
        Ok(())
    }
}

/// Gives the one to open.
async fn take_in(input: &HtmlInputElement) -> Upload {
    let mut paths = Vec::new();
    for file in (0..).map_while(|number| input.files()?.get(number)) {
        if file.size() > World::MAX_FILE_BYTES as f64 {
            return Err(format!("{} is too large.", file.name()));
        }
        let buffer = JsFuture::from(file.array_buffer()).await;
        let buffer = buffer.map_err(|_| format!("{} cannot be read.", file.name()))?;
        files::take_upload(file.name().as_ref(), Uint8Array::new(&buffer).to_vec());
        paths.push(PathBuf::from(file.name()));
    }
    let rank = |path: &PathBuf| {
        let is_its = |ending| path.extension().is_some_and(|its| its.eq_ignore_ascii_case(ending));
        MAIN_FILES.into_iter().position(is_its).unwrap_or(MAIN_FILES.len())
    };
    paths.into_iter().min_by_key(rank).ok_or("No file was chosen.".into())
}
