//! The program as a page: where it begins, and what it tells the page.

use eframe::egui::{Context, Event, Key, Ui, Vec2, vec2};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::progress::Progress;
use crate::sound::Sound;
use crate::window::{App, Go, MIN_SIZE};

/// Below this nothing could be read anyway.
const LEAST_ZOOM: f32 = 0.2;

/// What `main.js` calls.
#[wasm_bindgen]
pub async fn play(canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let page = canvas.clone();
    let create: eframe::AppCreator<'_> = Box::new(|context| {
        let (folder, progress, sound) =
            (Default::default(), Progress::usual_path(), Sound::default());
        let app = App::new(&context.egui_ctx, Go::Menu, false, folder, progress, sound);
        Ok(Box::new(Page { app, canvas: page, has_sound: false, caption: String::new() }))
    });
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), create).await
}

struct Page {
    app: App,
    canvas: HtmlCanvasElement,
    has_sound: bool,
    caption: String,
}

impl Page {
    /// A page can be smaller than the screens are laid out for, which a desktop's window cannot.
    fn scale_to_fit(&self, ctx: &Context) {
        let size = vec2(self.canvas.client_width() as f32, self.canvas.client_height() as f32);
        ctx.set_zoom_factor((size / Vec2::from(MIN_SIZE)).min_elem().clamp(LEAST_ZOOM, 1.0));
    }
}

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        // A browser lets no sound begin before the user has done something.
        let is_a_deed = |event: &Event| match event {
            Event::PointerButton { pressed, .. } => !pressed,
            Event::Key { key, pressed, .. } => *pressed && *key != Key::Escape,
            _ => false,
        };
        if !self.has_sound && ui.input(|input| input.events.iter().any(is_a_deed)) {
            (self.app.shared.sound, self.has_sound) = (Sound::open(), true);
        }
        self.scale_to_fit(ui.ctx());
        self.app.show(ui);

        let caption = self.app.caption(ui.ctx());
        if caption != self.caption {
            _ = self.canvas.set_attribute("aria-label", &caption);
            self.caption = caption;
        }
        _ = self.canvas.toggle_attribute_with_force("data-unsaved", self.app.has_unsaved_work());
        _ = self.canvas.toggle_attribute_with_force("data-editing", self.app.is_editing());
    }
}
