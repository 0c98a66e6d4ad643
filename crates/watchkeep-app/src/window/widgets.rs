//! Pieces that several screens use.

use eframe::egui::{
    Align, Button, CentralPanel, Context, Event, FontId, Frame, Key, Label, Margin, Modifiers,
    Response, RichText, Sense, TextFormat, Ui, text::LayoutJob,
};
use watchkeep::Direction;

use super::theme;

#[derive(Clone, Copy)]
pub struct KeyPress {
    pub key: Key,
    pub modifiers: Modifiers,
    pub is_repeat: bool,
}

impl KeyPress {
    /// Stands for the click on a button that has this key.
    pub fn once(key: Key) -> Self {
        Self { key, modifiers: Modifiers::NONE, is_repeat: false }
    }

    pub fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                Some(Self { key, modifiers, is_repeat: repeat })
            }
            _ => None,
        }
    }
}

/// This frame's key presses in order, unless a widget has the keyboard.
pub fn key_presses(ctx: &Context) -> Vec<KeyPress> {
    if ctx.egui_wants_keyboard_input() {
        return Vec::new();
    }
    ctx.input(|input| input.events.iter().filter_map(KeyPress::of).collect())
}

/// For screens whose arrow keys and Space must never go to a button.
pub fn keep_the_keyboard(ctx: &Context) {
    ctx.memory_mut(|memory| memory.stop_text_input());
}

pub fn bar_frame() -> Frame {
    Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(14, 9))
}

/// Gives the rest of the window to a level.
pub fn board<R>(ui: &mut Ui, show: impl FnOnce(&mut Ui, &Response) -> R) -> R {
    let panel = CentralPanel::default().frame(Frame::new().fill(theme::NIGHT));
    let show_board = |ui: &mut Ui| {
        let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        show(ui, &response)
    };
    panel.show(ui, show_board).inner
}

/// A button with its key beside its name.
pub fn button<'a>(name: &'a str, key: &'a str) -> Button<'a> {
    Button::new(name).shortcut_text(RichText::new(key).monospace().size(11.5))
}

/// The button that Enter or Space presses.
pub fn main_button<'a>(name: &'a str, key: &'a str) -> Button<'a> {
    button(name, key).fill(theme::DEEP_TEAL)
}

/// Keys and what they do, in rows that wrap between one pair and the next.
pub fn key_hints(ui: &mut Ui, hints: &[(&str, &str)]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [16.0, 2.0].into();
        for (key, effect) in hints {
            let format = |font_id, color| TextFormat {
                font_id,
                color,
                valign: Align::Center,
                ..Default::default()
            };
            let cap = TextFormat {
                background: theme::RAISED,
                ..format(FontId::monospace(13.0), theme::TEXT)
            };
            let mut job = LayoutJob::default();
            job.append(&format!(" {key} "), 0.0, cap);
            job.append(effect, 6.0, format(FontId::proportional(14.0), theme::DIM));
            ui.add(Label::new(job).extend());
        }
    });
}

/// A name with a small note under it.
pub fn two_lines(name: &str, note: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.append(name, 0.0, TextFormat::simple(FontId::proportional(15.0), theme::TEXT));
    job.append(
        &format!("\n{note}"),
        0.0,
        TextFormat::simple(FontId::proportional(11.5), theme::DIM),
    );
    job
}

/// The arrows and W A S D, which both games share.
pub fn direction_of(key: Key) -> Option<Direction> {
    match key {
        Key::ArrowUp | Key::W => Some(Direction::Up),
        Key::ArrowRight | Key::D => Some(Direction::Right),
        Key::ArrowDown | Key::S => Some(Direction::Down),
        Key::ArrowLeft | Key::A => Some(Direction::Left),
        _ => None,
    }
}
