//! What the chart, the buttons and the keys can ask of the behaviour editor.

use eframe::egui::{Context, Key, Popup};

use super::selection::Selection;
use crate::authoring::{Owner, Path};
use crate::window::picker::Picker;
use crate::window::widgets::KeyPress;

pub enum Command {
    Select(Option<Owner>),
    /// Selects whatever holds the value with that path, and opens its rule.
    Reveal(Path),
    AskName(Naming),
    Remove(Owner),
    RemoveRule(Path),
    /// A state, and its new parent.
    Nest(String, Option<String>),
    MakeInitial(String),
    Connect(Owner, String),
    /// The path of a value that names a state, and the state that it is to name.
    Redirect(Path, String),
    Undo,
    Redo,
    Save,
    SaveAs,
    Leave(Leaving),
}

/// What a name is being chosen for.
#[derive(Clone)]
pub enum Naming {
    /// With the state to nest it in, and the node from which a rule is to enter it.
    NewState {
        parent: Option<String>,
        from: Option<Owner>,
    },
    NewSharedList,
    Rename(Owner),
}

/// Whatever would drop the open file.
#[derive(Clone, Copy)]
pub enum Leaving {
    /// For an empty behaviour, or one that extends this built-in one.
    New(Option<&'static str>),
    Open,
    Back,
    Quit,
}

pub fn from_keys(ctx: &Context, selection: &Selection, was_typing: bool) -> Vec<Command> {
    // A text field or a menu has its own use for these keys.
    let is_free = !was_typing && !Popup::is_any_open(ctx);
    let command =
        |KeyPress { key, modifiers, is_repeat }| match (key, modifiers.command, modifiers.shift) {
            (Key::S, true, false) if !is_repeat => Some(Command::Save),
            (Key::S, true, true) => Some(Command::SaveAs),
            _ if !is_free => None,
            (Key::Z, true, false) => Some(Command::Undo),
            (Key::Z, true, true) | (Key::Y, true, _) => Some(Command::Redo),
            _ if is_repeat => None,
            (Key::O, true, _) => Some(Command::Leave(Leaving::Open)),
            (Key::N, false, _) => {
                Some(Command::AskName(Naming::NewState { parent: None, from: None }))
            }
            (Key::F2, ..) => {
                selection.owner.clone().map(|owner| Command::AskName(Naming::Rename(owner)))
            }
            (Key::Delete, ..) => (selection.rule.clone().map(Command::RemoveRule))
                .or(selection.owner.clone().map(Command::Remove)),
            (Key::Escape, ..) => Some(Command::Leave(Leaving::Back)),
            _ => None,
        };
    ctx.input(|input| input.events.iter().filter_map(KeyPress::of).filter_map(command).collect())
}

/// A question that a command leads to.
pub enum Dialog {
    Name(Naming),
    Unsaved(Leaving),
    Open(Picker),
    SaveAs(Picker),
}
