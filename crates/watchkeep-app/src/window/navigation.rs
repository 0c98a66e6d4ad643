//! The requests with which a screen asks for another.

use std::path::PathBuf;

use watchkeep::AgentId;
use watchkeep_games::crows::Settings;
use watchkeep_games::history::{History, Match};

use super::seed::fresh_seed;
use super::walls_dialog::WallsDialog;
use crate::authoring::OpenFile;
use crate::failure::Failure;
use crate::recording::follow::Follower;
use crate::recording::inspection::Inspection;
use crate::session::Session;
use crate::source::Opened;
use crate::source::watch::ChosenBehavior;

/// Where a screen asks to go.
pub enum Go {
    /// Drops the editor, so only the editor itself and a plain game may ask for it.
    Menu,
    Play(Opened),
    Edit(Opened),
    /// From the debugger, with its recording beside the chart.
    EditBehavior(Box<OpenFile>),
    /// To a debugger that has this behaviour file to edit.
    WithBehaviorFile(Box<Go>, PathBuf),
    /// The menu, with that dialog over it.
    ChooseWalls(Box<WallsDialog>, Next),
    /// A game that has been set up already.
    Begin(Box<Session>),
    Crows(Outset),
    /// A game from a save or the debugger, with its history.
    Resume(Box<(Match, History)>),
    /// With the agent to select.
    Debug(Box<Inspection>, Option<AgentId>),
    /// The debugger, on a recording that is still being written.
    Follow {
        inspection: Box<Inspection>,
        agent: Option<AgentId>,
        follower: Box<Follower>,
        is_live: bool,
    },
    /// The debugger, on a lost game at the last chance to save it.
    HowCaught(Box<Inspection>),
    /// The debugger, which plays at once.
    Watch(Box<Inspection>),
    /// With no level, the worked example.
    Explain(Option<Opened>),
    /// To the game or the editor that is waiting, or else to the menu.
    Back,
    Quit,
}

/// Where to go with a level once it has been opened.
pub type Next = Box<dyn Fn(Opened) -> Result<Go, Failure>>;

/// How a game of crows begins, and begins again.
#[derive(Clone)]
pub struct Outset {
    pub first: Settings,
    pub wave: u32,
    pub chosen: Option<ChosenBehavior>,
    /// Whether the seed was asked for. Otherwise each restart draws a new one.
    pub keeps_seed: bool,
}

impl Outset {
    /// These settings with a new seed, which each restart draws again.
    pub fn random(settings: Settings) -> Self {
        Self { keeps_seed: false, ..settings.into() }.again()
    }

    /// How the next game begins.
    pub fn again(&self) -> Self {
        let seed = if self.keeps_seed { self.first.seed } else { fresh_seed() };
        Self { first: Settings { seed, ..self.first }, ..self.clone() }
    }
}

impl From<Settings> for Outset {
    fn from(first: Settings) -> Self {
        Self { first, wave: 1, chosen: None, keeps_seed: true }
    }
}
