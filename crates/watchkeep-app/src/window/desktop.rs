//! Opens a window on the desktop.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::ViewportBuilder;

use super::app::App;
use super::art;
use super::navigation::Go;
use super::theme::{MIN_SIZE, TITLE};
use crate::progress::Progress;
use crate::sound::Sound;

pub(super) const SIZE: [f32; 2] = [1180.0, 720.0];

#[derive(Debug, thiserror::Error)]
pub enum NoWindow {
    #[error("there is no display")]
    NoDisplay,
    #[error("no window could be opened on the display ({0})")]
    Failed(String),
}

/// Shows the window until it is closed.
pub fn run(first: Go, turn_based: bool) -> Result<(), NoWindow> {
    if !has_display() {
        return Err(NoWindow::NoDisplay);
    }
    let viewport = ViewportBuilder::default()
        .with_title(TITLE)
        .with_app_id("watchkeep")
        .with_icon(art::icon())
        .with_inner_size(SIZE)
        .with_min_inner_size(MIN_SIZE);
    let options = eframe::NativeOptions {
        viewport,
        // The "Quit" of macOS's default menu ends the program at once. Without that menu, Cmd+Q reaches
        // egui, which asks the window to close, and so the editor can ask about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };

    // The windowing libraries panic when a system library is missing. Until the window is up,
    // that is a reason to use the terminal and not a crash.
    let is_up = Arc::new(AtomicBool::new(false));
    let (report_panic, was_up) = (panic::take_hook(), is_up.clone());
    panic::set_hook(Box::new(move |info| {
        if was_up.load(Ordering::Relaxed) {
            report_panic(info);
        }
    }));
    let create: eframe::AppCreator<'_> = Box::new(|context| {
        is_up.store(true, Ordering::Relaxed);
        let folder = std::env::current_dir().unwrap_or_default();
        Ok(Box::new(App::new(
            &context.egui_ctx,
            first,
            turn_based,
            folder,
            Progress::usual_path(),
            Sound::open(),
        )))
    });
    let result =
        panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native(TITLE, options, create)));
    let was_up = is_up.swap(true, Ordering::Relaxed);
    let cause = match result {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(error)) => error.to_string(),
        Err(payload) if was_up => panic::resume_unwind(payload),
        Err(payload) => {
            payload.downcast().map_or_else(|_| "a library is missing".into(), |text| *text)
        }
    };
    // What comes before the last colon is the windowing library's own file and line.
    let cause = cause.lines().next().unwrap_or("").rsplit(": ").next().unwrap_or("");
    Err(NoWindow::Failed(crate::output::printable(cause)))
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
