//! Which screen is showing, and the ways from one to another.

use std::path::PathBuf;

use eframe::egui::{Context, Ui, ViewportCommand};
use watchkeep_games::history::{History, Match};

use super::art::Art;
use super::behavior_editor::BehaviorScreen;
#[cfg(target_family = "wasm")]
use super::caption;
use super::crows::CrowsScreen;
use super::debugger::DebugScreen;
use super::dialog::PASSES_TO_OPEN;
use super::double_click::{ClickFilter, ignore_second_click};
use super::editor::EditorScreen;
use super::explain::ExplainScreen;
use super::menu::Menu;
use super::navigation::Go;
use super::notice::Notice;
use super::play::PlayScreen;
use super::shared::Shared;
use super::theme;
use crate::output::note;
use crate::progress::Progress;
use crate::session::Session;
use crate::sound::Sound;

pub(super) enum Screen {
    Menu(Menu),
    Play(Box<PlayScreen>),
    Crows(Box<CrowsScreen>),
    Editor,
    Behavior(Box<BehaviorScreen>),
    Debugger(Box<DebugScreen>),
    Explain(Box<ExplainScreen>),
}

pub struct App {
    pub(super) screen: Screen,
    /// Outlives its screen while its level is being played or explained.
    pub(super) editor: Option<EditorScreen>,
    /// Waits while the debugger looks back on it.
    game: Option<Screen>,
    pub shared: Shared,
}

impl App {
    /// Without `turn_based`, the pace is the one that the player last chose.
    pub fn new(
        ctx: &Context,
        first: Go,
        turn_based: bool,
        folder: PathBuf,
        progress_file: Option<PathBuf>,
        sound: Sound,
    ) -> Self {
        theme::apply(ctx);
        ctx.options_mut(|it| it.max_passes = it.max_passes.max(PASSES_TO_OPEN));
        ctx.add_plugin(ClickFilter::default());
        let ((progress, news), editor_waits, game_waits) =
            (Progress::open(progress_file), false, false);
        let notice = Notice::new(&news.unwrap_or_default());
        let shared = Shared {
            art: Art::load(ctx),
            sound,
            turn_based: turn_based || progress.turn_based() == Some(true),
            folder,
            progress,
            editor_waits,
            game_waits,
            notice,
        };
        let mut app = Self { screen: Screen::Editor, editor: None, game: None, shared };
        app.go(ctx, first);
        app
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let shared = &mut self.shared;
        let go = match (&mut self.screen, &mut self.editor) {
            (Screen::Menu(menu), _) => menu.show(ui, shared),
            (Screen::Play(play), _) => play.show(ui, shared),
            (Screen::Crows(crows), _) => crows.show(ui, shared),
            (Screen::Debugger(debugger), _) => debugger.show(ui, shared),
            (Screen::Behavior(editor), _) => editor.show(ui, shared),
            (Screen::Explain(explain), _) => explain.show(ui, shared),
            (Screen::Editor, Some(editor)) => editor.show(ui, shared),
            (Screen::Editor, None) => Some(Go::Menu),
        };
        shared.notice.show(ui.ctx());
        if let Some(go) = go {
            self.go(ui.ctx(), go);
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn guard_unsaved_work(&mut self, ctx: &Context) {
        if !ctx.input(|input| input.viewport().close_requested()) {
            return;
        }
        if let Screen::Behavior(editor) = &mut self.screen
            && editor.file().has_unsaved_changes()
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            editor.ask_before_quitting();
        } else if let Some(editor) =
            self.editor.as_mut().filter(|editor| editor.has_unsaved_changes())
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            editor.ask_before_quitting();
            self.screen = Screen::Editor;
        }
    }

    /// For when the program ends. The system can end it with no question asked, as macOS's Dock does.
    pub(super) fn keep_what_is_unsaved(&mut self) {
        if let Some(editor) = self.editor.as_ref().filter(|editor| editor.has_unsaved_changes()) {
            editor.save_a_copy(&self.shared.folder);
        }
        if let Screen::Behavior(editor) = &self.screen
            && editor.file().has_unsaved_changes()
            && let Err(error) = editor.file().save_a_copy()
        {
            note(format_args!("The behaviour's unsaved changes could not be kept: {error}."));
        }
        if let Screen::Crows(crows) = &self.screen {
            crows.record_the_score(&mut self.shared);
        }
    }

    #[cfg(target_family = "wasm")]
    pub fn is_editing(&self) -> bool {
        matches!(self.screen, Screen::Editor | Screen::Behavior(_))
    }

    #[cfg(target_family = "wasm")]
    pub fn has_unsaved_work(&self) -> bool {
        self.editor.as_ref().is_some_and(EditorScreen::has_unsaved_changes)
            || matches!(&self.screen, Screen::Behavior(editor) if editor.file().has_unsaved_changes())
    }

    /// What is on the screen, for those who cannot see it.
    #[cfg(target_family = "wasm")]
    pub fn caption(&self, ctx: &Context) -> String {
        let screen = match (&self.screen, &self.editor) {
            (Screen::Play(play), _) => {
                let (session, game) = (play.session(), play.session().game());
                let name = session.opened().name();
                format!("{name}: {}, turn {}", game.outcome().name(), game.turns())
            }
            (Screen::Crows(crows), _) => {
                let waves = crows.waves();
                format!(
                    "Crows: wave {}, {} left, score {}",
                    waves.level(),
                    waves.sky().crows(),
                    waves.score()
                )
            }
            (Screen::Editor, Some(editor)) => format!("Editor: {}", editor.level().title()),
            (Screen::Menu(_) | Screen::Editor, _) => "Menu".into(),
            (Screen::Debugger(debugger), _) => format!("Debugger, tick {}", debugger.tick()),
            (Screen::Behavior(editor), _) => editor.caption(),
            (Screen::Explain(_), _) => "A* explained".into(),
        };
        format!("{screen}. {}", caption::take(ctx))
    }

    fn go(&mut self, ctx: &Context, go: Go) {
        let waiting = self.game.take();
        self.shared.notice.let_go();
        ignore_second_click(ctx);
        self.screen = match go {
            Go::Back
                if let Screen::Behavior(editor) = &mut self.screen
                    && let Some(debugger) = editor.take_debugger() =>
            {
                self.game = waiting;
                Screen::Debugger(debugger)
            }
            Go::Back if let Some(game) = waiting => game,
            Go::Debug(inspection, agent) => self.look_back(DebugScreen::new(*inspection, agent)),
            Go::Follow { inspection, agent, follower, is_live } => {
                self.look_back(DebugScreen::new(*inspection, agent).following(*follower, is_live))
            }
            Go::HowCaught(inspection) => self.look_back(DebugScreen::after_a_loss(*inspection)),
            Go::Watch(inspection) => {
                Screen::Debugger(Box::new(DebugScreen::new(*inspection, None).playing()))
            }
            Go::Resume(game) => resume(*game, waiting, self.shared.turn_based),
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
            Go::Play(opened) => match Session::new(opened.clone(), self.shared.turn_based) {
                Ok(session) => Screen::Play(Box::new(PlayScreen::new(session))),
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
            Go::EditBehavior(file) => {
                self.game = waiting;
                let debugger = match std::mem::replace(&mut self.screen, Screen::Editor) {
                    Screen::Debugger(debugger) => Some(debugger),
                    _ => None,
                };
                Screen::Behavior(Box::new(BehaviorScreen::new(*file, debugger)))
            }
            Go::WithBehaviorFile(go, path) => {
                self.go(ctx, *go);
                if let Screen::Debugger(debugger) = &mut self.screen {
                    debugger.named_file = Some(path);
                }
                return;
            }
            Go::ChooseWalls(dialog, next) => {
                Screen::Menu(Menu::new(&self.shared.folder).asking(*dialog, next))
            }
            Go::Begin(session) => {
                self.shared.turn_based = session.turn_based;
                Screen::Play(Box::new(PlayScreen::new(*session)))
            }
            Go::Crows(outset) => match CrowsScreen::new(outset) {
                Ok(crows) => Screen::Crows(Box::new(crows)),
                Err(error) => Screen::Menu(Menu::new(&self.shared.folder).complaining(&error)),
            },
            Go::Explain(opened) => Screen::Explain(Box::new(ExplainScreen::new(opened))),
            // The level editor has its own question to ask.
            Go::Quit if matches!(self.screen, Screen::Behavior(_)) => {
                ctx.send_viewport_cmd(ViewportCommand::Close);
                Screen::Editor
            }
            Go::Quit => {
                self.editor = None;
                ctx.send_viewport_cmd(ViewportCommand::Close);
                Screen::Editor
            }
        };
        (self.shared.editor_waits, self.shared.game_waits) =
            (self.editor.is_some(), self.game.is_some());
    }

    /// The game that is on the screen, if any, waits meanwhile.
    fn look_back(&mut self, debugger: DebugScreen) -> Screen {
        let left = std::mem::replace(&mut self.screen, Screen::Editor);
        self.game = Some(left).filter(|left| matches!(left, Screen::Play(_) | Screen::Crows(_)));
        Screen::Debugger(Box::new(debugger))
    }
}

/// On the screen that the game came from, if that is waiting.
fn resume((game, history): (Match, History), waiting: Option<Screen>, turn_based: bool) -> Screen {
    match (game, waiting) {
        (Match::Sentry(game), Some(Screen::Play(mut play))) => {
            play.rewind_to(game, history);
            Screen::Play(play)
        }
        (Match::Crows(waves), Some(Screen::Crows(mut crows))) => {
            crows.rewind_to(waves, history);
            Screen::Crows(crows)
        }
        (Match::Sentry(game), _) => {
            Screen::Play(Box::new(PlayScreen::new(Session::resumed(game, history, turn_based))))
        }
        (Match::Crows(waves), _) => Screen::Crows(Box::new(CrowsScreen::resumed(waves, history))),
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

    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        self.keep_what_is_unsaved();
    }
}
