//! Opens the browser's own dialog, and takes in the files that are chosen there.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use eframe::egui::Context;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use watchkeep::World;
use web_sys::HtmlInputElement;
use web_sys::js_sys::Uint8Array;

use super::main_file::{Role, role_of};
use crate::files;

/// Of the files that were chosen together, the likeliest to be the one to open.
type Upload = Result<(Role, PathBuf), String>;

#[derive(Default)]
pub struct Uploads {
    arrived: Rc<RefCell<Option<Upload>>>,
    /// The map that was chosen last, which may have lacked a tileset.
    main_file: Option<PathBuf>,
}

impl Uploads {
    pub fn ask_the_browser(&self, ctx: &Context) -> Result<(), JsValue> {
        let input: HtmlInputElement = files::document()?.create_element("input")?.unchecked_into();
        input.set_type("file");
        input.set_multiple(true);
        let (chosen, arrived, ctx) = (input.clone(), self.arrived.clone(), ctx.clone());
        let on_change = Closure::once_into_js(move || {
            spawn_local(async move {
                arrived.replace(Some(take_in(&chosen).await));
                ctx.request_repaint();
            });
        });
        input.set_onchange(Some(on_change.unchecked_ref()));
        input.click();
        Ok(())
    }

    /// Once files have arrived: the one to open, or what to tell the user. A map and its tilesets may
    /// be chosen together, or one after the other in either order.
    pub fn file_to_open(&mut self) -> Option<Result<PathBuf, String>> {
        Some(self.arrived.take()?.and_then(|(role, path)| {
            let advice = format!("{} belongs to a map. Now choose that map.", path.display());
            if role != Role::Part {
                self.main_file = Some(path);
            }
            self.main_file.clone().ok_or(advice)
        }))
    }
}

async fn take_in(input: &HtmlInputElement) -> Upload {
    let picked = Vec::from_iter((0..).map_while(|number| input.files()?.get(number)));
    // A map does not name its project, so an earlier one must not be taken for the new one.
    if picked.iter().any(|file| is_a_project(file.name().as_ref())) {
        files::forget_uploads(is_a_project);
    }
    let mut chosen = Vec::new();
    for file in picked {
        if file.size() > World::MAX_FILE_BYTES as f64 {
            return Err(format!("{} is too large.", file.name()));
        }
        let buffer = JsFuture::from(file.array_buffer()).await;
        let buffer = buffer.map_err(|_| format!("{} cannot be read.", file.name()))?;
        let (path, bytes) = (PathBuf::from(file.name()), Uint8Array::new(&buffer).to_vec());
        chosen.push((role_of(&path, &bytes), path.clone()));
        files::take_upload(&path, bytes);
    }
    chosen.into_iter().min().ok_or("No file was chosen.".into())
}

fn is_a_project(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tiled-project"))
}
