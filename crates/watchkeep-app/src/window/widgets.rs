//! Pieces that several screens use.

use std::borrow::Borrow;

use eframe::egui::{
    Align, Button, CentralPanel, Context, Event, FontId, Frame, Key, Label, Layout, Margin,
    Modifiers, Response, RichText, Sense, TextFormat, Ui, UiBuilder, text::LayoutJob,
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

/// This frame's presses of keys that a screen may bind, in order. Chords with Ctrl, Alt or Cmd belong
/// to the desktop or the browser. A text field takes all keys, and a button that Tab has reached takes
/// Enter and Space.
pub fn key_presses(ctx: &Context) -> Vec<KeyPress> {
    if ctx.text_edit_focused() {
        return Vec::new();
    }
    let is_on_a_button = ctx.egui_wants_keyboard_input();
    let is_free = |press: &KeyPress| {
        let is_the_buttons = is_on_a_button && matches!(press.key, Key::Enter | Key::Space);
        !is_the_buttons && !is_a_chord(press.modifiers)
    };
    ctx.input(|input| input.events.iter().filter_map(KeyPress::of).filter(is_free).collect())
}

/// Whether Ctrl, Alt or Cmd is held. Shift does not count.
pub fn is_a_chord(modifiers: Modifiers) -> bool {
    modifiers.ctrl || modifiers.alt || modifiers.command
}

/// For screens whose arrow keys and Space must never go to a button.
pub fn keep_the_keyboard(ctx: &Context) {
    ctx.memory_mut(|memory| memory.stop_text_input());
}

pub fn bar_frame() -> Frame {
    Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(14, 9))
}

/// Shows a row of a bar. If it `is_covered`, the row only takes its room, and the `Ui` that is given
/// back draws there. So words come and go without moving the board or hiding any of it.
pub fn coverable_row(ui: &mut Ui, is_covered: bool, row: impl FnOnce(&mut Ui)) -> Option<Ui> {
    let room = ui.scope(|ui| {
        ui.set_min_size([ui.available_width(), ui.spacing().interact_size.y].into());
        if is_covered {
            ui.set_invisible();
        }
        row(ui);
    });
    let cover = UiBuilder::new().max_rect(room.response.rect);
    let cover = ui.new_child(cover.layout(Layout::left_to_right(Align::Center)));
    is_covered.then_some(cover)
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

/// The floor that is shown, between two buttons. Gives the key that does what was clicked.
pub fn floor_switch(ui: &mut Ui, number: usize, count: usize) -> Option<Key> {
    let step = |ui: &mut Ui, name: &str, key: Key, is_enabled: bool| {
        let button = ui.add_enabled(is_enabled, Button::new(name).small());
        button.on_hover_text(key.name()).clicked().then_some(key)
    };
    ui.label(format!("Floor {number}"));
    let down = step(ui, "Down", Key::PageDown, number > 0);
    step(ui, "Up", Key::PageUp, number + 1 < count).or(down)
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

/// How many floors the key goes up, in the editor and the debugger.
pub fn floors_up(key: Key) -> Option<isize> {
    match key {
        Key::PageUp => Some(1),
        Key::PageDown => Some(-1),
        _ => None,
    }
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

/// Such as "a, b and c", unless there is nothing to list.
pub fn listed(items: &[impl Borrow<str>]) -> Option<String> {
    let (last, rest) = items.split_last()?;
    let last = last.borrow();
    Some(if rest.is_empty() { last.into() } else { format!("{} and {last}", rest.join(", ")) })
}
