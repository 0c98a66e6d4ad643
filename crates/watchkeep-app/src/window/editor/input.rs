//! The editor's bindings.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2};
use watchkeep_games::editor::Tool;
use watchkeep_levels::{Marker, Tile};

use super::command::{Command, Leaving};
use super::floor_tools::LINK_ADVICE;
use super::state::EditorState;
use crate::window::widgets::KeyPress;

/// In points, for each press of an arrow key.
const PAN_STEP: f32 = 60.0;
const WIDGET_KEYS: [Key; 6] =
    [Key::Space, Key::Escape, Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];

/// What has the keyboard.
#[derive(Clone, Copy, PartialEq)]
pub enum Focus {
    Board,
    /// A button or a slider that Tab has reached. It takes only the keys that work it.
    Widget,
    Text,
}

impl EditorState {
    /// Gives the command that the event asks for, if any. A press on the board gives that the focus.
    pub(super) fn take_event(&mut self, event: &Event, focus: &mut Focus) -> Option<Command> {
        match *event {
            Event::PointerButton { pos, button, pressed: true, modifiers } => {
                let is_on_the_board = self.press_at(pos, button, modifiers);
                *focus = if is_on_the_board { Focus::Board } else { *focus };
            }
            Event::PointerButton { button, .. } if self.pressed == Some(button) => {
                self.end_stroke()
            }
            Event::PointerMoved(point) => self.drag_to(point),
            _ => {}
        }
        let press = KeyPress::of(event)?;
        let KeyPress { key, modifiers, .. } = press;
        match *focus {
            _ if modifiers.alt => None,
            // Ctrl+S saves even from a text field, which keeps its own undo.
            Focus::Text if !(modifiers.command && key == Key::S) => None,
            Focus::Widget if WIDGET_KEYS.contains(&key) => None,
            _ if modifiers.ctrl || modifiers.command => chord(press),
            _ => self.press_key(press),
        }
    }

    fn tool_for(&self, button: PointerButton, modifiers: Modifiers) -> Option<Tool> {
        let ctrl = modifiers.ctrl || modifiers.command;
        Some(match (button, ctrl, modifiers.shift) {
            (PointerButton::Primary, false, false) => self.tool,
            (PointerButton::Primary, true, _) => Tool::Move(Marker::Start),
            (PointerButton::Primary, false, true) => Tool::Move(Marker::Gem),
            (PointerButton::Secondary, false, false) => Tool::Toggle(Tile::Creaky),
            (PointerButton::Secondary, true, _) => Tool::Move(Marker::Sentry),
            (PointerButton::Secondary, false, true) => Tool::Move(Marker::Alarm),
            _ => return None,
        })
    }

    /// Gives whether the press was on the board.
    fn press_at(&mut self, point: Pos2, button: PointerButton, modifiers: Modifiers) -> bool {
        let Some(view) = self.camera.shown().filter(|view| view.rect.contains(point)) else {
            return false;
        };
        if let Some(tool) = self.tool_for(button, modifiers) {
            let result = self.document.editor.press(tool, view.cell_at(point));
            self.report(result);
            self.pressed = Some(button);
        }
        true
    }

    fn drag_to(&mut self, point: Pos2) {
        // Cells hidden under the panels are not painted.
        if let Some(view) = self.camera.shown().filter(|_| self.pressed.is_some()) {
            self.document.editor.drag_to(view.cell_at(view.rect.clamp(point)));
        }
    }

    fn press_key(&mut self, KeyPress { key, is_repeat, .. }: KeyPress) -> Option<Command> {
        let mut pan = |by: Vec2| {
            self.camera.pan(self.camera.shown()?, by * PAN_STEP);
            None
        };
        match key {
            Key::ArrowUp => pan(Vec2::DOWN),
            Key::ArrowDown => pan(Vec2::UP),
            Key::ArrowLeft => pan(Vec2::RIGHT),
            Key::ArrowRight => pan(Vec2::LEFT),
            Key::PageUp | Key::PageDown => Command::for_floor_key(key),
            _ if is_repeat => None,
            Key::F => Some(Command::AddFloor),
            Key::L => {
                self.choose_tool(Tool::Link(self.options.link), LINK_ADVICE);
                None
            }
            Key::Escape
                if self
                    .document
                    .editor
                    .link_start()
                    .or(self.document.editor.zone_start())
                    .is_some() =>
            {
                self.document.editor.cancel_first_click();
                None
            }
            Key::S => Some(Command::Save),
            Key::N => Some(Command::Leave(Leaving::New)),
            Key::O => Some(Command::Leave(Leaving::Open)),
            Key::R => Some(Command::Resize),
            Key::W => Some(Command::WatchItWon),
            Key::Space => Some(Command::Play),
            Key::Delete | Key::Backspace => Some(Command::RemoveSentry),
            Key::Escape => Some(Command::Leave(Leaving::Menu)),
            _ => {
                let number: usize = key.name().parse().ok()?;
                self.tool = self.tools().get(number.checked_sub(1)?)?.tool;
                None
            }
        }
    }
}

/// A key with Ctrl or Cmd. A browser keeps some of these to itself, so N, O and R also work alone.
fn chord(KeyPress { key, modifiers, is_repeat }: KeyPress) -> Option<Command> {
    Some(match (key, modifiers.shift) {
        (Key::Z, false) => Command::Undo,
        (Key::Z, true) | (Key::Y, _) => Command::Redo,
        _ if is_repeat => return None,
        (Key::S, false) => Command::Save,
        (Key::S, true) => Command::SaveAs,
        (Key::N, false) => Command::Leave(Leaving::New),
        (Key::O, false) => Command::Leave(Leaving::Open),
        (Key::R, false) => Command::Resize,
        _ => return None,
    })
}
