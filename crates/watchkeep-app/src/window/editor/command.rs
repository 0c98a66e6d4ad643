//! The editor's commands.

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
    Play,
    Explain,
    WatchItWon,
    Leave(Leaving),
}

/// The ways to part with the level that is being edited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaving {
    Menu,
    New,
    Open,
    Quit,
}
