//! Words for what a frame shows. A page gives them to screen readers, which cannot see into its canvas.

use eframe::egui::{Context, Id};

const KEY: &str = "caption";

/// Adds to this frame's caption.
pub fn announce(ctx: &Context, words: &str) {
    if crate::files::IN_BROWSER && !words.is_empty() {
        ctx.data_mut(|data| {
            data.get_temp_mut_or_default::<Vec<String>>(Id::unique(KEY)).push(words.into())
        });
    }
}

/// All that was announced since the last call.
#[cfg(target_family = "wasm")]
pub fn take(ctx: &Context) -> String {
    ctx.data_mut(|data| data.remove_temp::<Vec<String>>(Id::unique(KEY)))
        .unwrap_or_default()
        .join(" ")
}
