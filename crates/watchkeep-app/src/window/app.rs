//! Which screen is showing, and the ways from one to another.

use std::path::PathBuf;

use eframe::egui::{Context, Ui, ViewportCommand};
use watchkeep_games::crows::Settings;

use super::art::Art;
use super::crows::CrowsScreen;
use super::editor::EditorScreen;
use super::explain::ExplainScreen;
use super::menu::Menu;
use super::play::PlayScreen;
use super::theme;
use crate::load::Opened;
use crate::sound::Sound;

/// Where a screen asks to go.
pub enum Go {
    /// Drops the editor, so only the editor itself and a plain game may ask for it.
    Menu,
    Play(Opened),
    Edit(Opened),
    Crows(Settings),
    /// With no level, the worked example.
    Explain(Option<Opened>),
    /// To the editor if it is waiting, or else to the menu.
    Back,
    Quit,
}

/// What every screen may use.
pub struct Shared {
    pub art: Art,
    pub sound: Sound,
    pub turn_based: bool,
    /// Where `map.txt` lives.
    pub folder: PathBuf,
    /// Whether [`Go::Back`] leads to the editor.
    pub editor_waits: bool,
}

pub(super) enum Screen {
    Menu(Menu),
    Play(Box<PlayScreen>),
    Crows(Box<CrowsScreen>),
    Editor,
    Explain(Box<ExplainScreen>),
}

pub struct App {
    pub(super) screen: Screen,
    /// Outlives its screen while its level is being played or explained.
    pub(super) editor: Option<EditorScreen>,
    pub(super) shared: Shared,
}

impl App {
    pub fn new(ctx: &Context, first: Go, turn_based: bool, folder: PathBuf, sound: Sound) -> Self {
        theme::apply(ctx);
        let shared = Shared { art: Art::load(ctx), sound, turn_based, folder, editor_waits: false };
        let mut app = Self { screen: Screen::Editor, editor: None, shared };
        app.go(ctx, first);
        app
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let shared = &mut self.shared;
        let go = match (&mut self.screen, &mut self.editor) {
            (Screen::Menu(menu), _) => menu.show(ui, shared),
            (Screen::Play(play), _) => play.show(ui, shared),
            (Screen::Crows(crows), _) => crows.show(ui, shared),
            (Screen::Explain(explain), _) => explain.show(ui, shared),
            (Screen::Editor, Some(editor)) => editor.show(ui, shared),
            (Screen::Editor, None) => Some(Go::Menu),
        };
        if let Some(go) = go {
            self.go(ui.ctx(), go);
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn guard_unsaved_work(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested())
            && let Some(editor) = self.editor.as_mut().filter(|editor| editor.has_unsaved_changes())
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            editor.ask_before_quitting();
            self.screen = Screen::Editor;
        }
    }

    fn go(&mut self, ctx: &Context, go: Go) {
        self.screen = match go {
            Go::Back if self.editor.is_some() => Screen::Editor,
            Go::Back | Go::Menu => {
                self.editor = None;
                let mut menu = Menu::new(&self.shared.folder);
                match &self.screen {
                    Screen::Play(play) => menu.select(Some(&play.session().opened().origin)),
                    Screen::Crows(_) => menu.select(None),
                    _ => {}
                }
                Screen::Menu(menu)
            }
            Go::Play(opened) => match PlayScreen::new(opened.clone(), self.shared.turn_based) {
                Ok(play) => Screen::Play(Box::new(play)),
                // The editor lists what is missing.
                Err(_) => {
                    self.editor.get_or_insert_with(|| EditorScreen::new(opened));
                    Screen::Editor
                }
            },
            Go::Edit(opened) => {
                self.editor.get_or_insert_with(|| EditorScreen::new(opened));
                Screen::Editor
            }
            Go::Crows(settings) => match CrowsScreen::new(settings) {
                Ok(crows) => Screen::Crows(Box::new(crows)),
                Err(error) => Screen::Menu(Menu::new(&self.shared.folder).complaining(&error)),
            },
            Go::Explain(opened) => Screen::Explain(Box::new(ExplainScreen::new(opened))),
            Go::Quit => {
                self.editor = None;
                ctx.send_viewport_cmd(ViewportCommand::Close);
                Screen::Editor
            }
        };
        self.shared.editor_waits = self.editor.is_some();
    }
}

impl eframe::App for App {
    /// Also runs while the window is minimised, when it can still be told to close.
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        self.guard_unsaved_work(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }
}
