//! The editor's commands.

use eframe::egui::Key;

use crate::window::widgets::floors_up;

/// What a key or a button asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Save,
    SaveAs,
    Resize,
    Undo,
    Redo,
    RemoveSentry,
    ClearRoute,
    MakeGuards,
    AddFloor,
    RemoveFloor,
    /// So many floors up.
    ChangeFloor(isize),
    Play,
    Explain,
    WatchItWon,
    Leave(Leaving),
}

impl Command {
    pub fn for_floor_key(key: Key) -> Option<Self> {
        floors_up(key).map(Self::ChangeFloor)
    }
}

/// The ways to part with the level that is being edited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaving {
    Menu,
    New,
    Open,
    Quit,
}
