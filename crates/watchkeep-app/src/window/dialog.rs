//! A question that is asked over a screen.

use std::num::NonZeroUsize;

use eframe::egui::{Context, Frame, Id, Key, Modal, Ui};

use super::caption::announce;
use super::double_click::ignore_second_click;
use super::theme;
use super::widgets::{button, keep_the_keyboard, key_presses, main_button};
use crate::output::printable;

pub enum Choice<T> {
    Pending,
    Cancelled,
    Made(T),
}

impl<T> Choice<T> {
    pub fn map<U>(self, act: impl FnOnce(T) -> U) -> Choice<U> {
        match self {
            Self::Pending => Choice::Pending,
            Self::Cancelled => Choice::Cancelled,
            Self::Made(value) => Choice::Made(act(value)),
        }
    }
}

/// A dialog takes one pass to be asked for, one to be measured, and one to give its field the keyboard.
pub const PASSES_TO_OPEN: NonZeroUsize = NonZeroUsize::new(3).unwrap();

/// To be called in the pass that asks for a dialog. It then opens in further passes of the same frame,
/// which get no events. So the key that opened it does not also answer it, and the next key is not lost.
pub fn open_in_this_frame(ctx: &Context) {
    ctx.request_discard("a dialog opens");
    ctx.request_repaint();
}

/// Escape, or a click beside the dialog, cancels it.
pub fn dialog<T>(ctx: &Context, title: &str, show: impl FnOnce(&mut Ui) -> Choice<T>) -> Choice<T> {
    announce(ctx, title);
    let frame = Frame::popup(&ctx.global_style()).inner_margin(20).corner_radius(12);
    let modal = Modal::new(Id::unique(title)).frame(frame);
    let is_new = !ctx.memory(|memory| memory.areas().visible_last_frame(&modal.area.layer()));
    let response = modal.show(ctx, |ui| {
        if ui.is_sizing_pass() {
            open_in_this_frame(ctx);
        }
        ui.set_width(460.0);
        ui.heading(title);
        ui.add_space(6.0);
        show(ui)
    });
    let choice = if response.should_close() { Choice::Cancelled } else { response.inner };
    let is_answered = !matches!(choice, Choice::Pending);
    if is_new || is_answered {
        ignore_second_click(ctx);
    }
    if is_answered {
        // Otherwise its field would take the keys for one frame after it has gone.
        keep_the_keyboard(ctx);
    }
    choice
}

/// A dialog's last row: the button that confirms it, and "Cancel". `is_confirmed` is whether a key
/// or another widget has done the same as the first.
pub fn confirm_or_cancel(ui: &mut Ui, verb: &str, is_confirmed: bool) -> Choice<()> {
    let buttons = |ui: &mut Ui| {
        let is_confirmed = ui.add(main_button(verb, "Enter")).clicked() || is_confirmed;
        match ui.add(button("Cancel", "Esc")).clicked() {
            true => Choice::Cancelled,
            false if is_confirmed => Choice::Made(()),
            false => Choice::Pending,
        }
    };
    ui.horizontal(buttons).inner
}

/// A dialog's error or question, if it has one.
pub fn caution(ui: &mut Ui, words: &str) {
    if !words.is_empty() {
        announce(ui.ctx(), words);
        ui.colored_label(theme::AMBER, printable(words));
    }
}

pub enum Unsaved {
    Save,
    Discard,
}

pub fn ask_about_unsaved(ctx: &Context, noun: &str, file: &str) -> Choice<Unsaved> {
    let keys: Vec<_> =
        key_presses(ctx).iter().filter(|press| !press.is_repeat).map(|press| press.key).collect();
    dialog(ctx, "Save your changes?", |ui| {
        let mut choice = Choice::Pending;
        ui.label(format!("This {noun} has changes that are not in {file}."));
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
        choice
    })
}
