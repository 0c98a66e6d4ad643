//! The behaviour editor: a state chart, forms for what is selected, and the behaviour at work.

mod bars;
mod chart_panel;
mod command;
mod cone;
mod dialogs;
mod form;
mod inspector;
mod playback;
mod preview;
mod sandbox;
mod scene;
mod selection;

use std::path::PathBuf;

use eframe::egui::{Context, Margin, Panel, Ui, vec2};
use watchkeep::Agent;

use super::debugger::DebugScreen;
use super::navigation::Go;
use super::picker::Picker;
use super::shared::Shared;
use super::widgets::{self, bar_frame};
use crate::authoring::{OpenFile, Path, Step, Value, states};
use crate::files::{IN_BROWSER, short_name};
use crate::source::watch::WATCH_SECONDS;
use chart_panel::ChartPanel;
use command::{Command, Dialog, Leaving};
use inspector::Tab;
use playback::Playback;
use scene::Scene;
use selection::Selection;

const PANEL_WIDTH: f32 = 400.0;
/// The height of the scene or the recording, for its width.
const STAGE_SHAPE: f32 = sandbox::SIZE.y / sandbox::SIZE.x;

/// Where the behaviour is seen at work.
enum Stage {
    Scene(Box<Scene>),
    Playback(Box<Playback>),
}

impl Default for Stage {
    fn default() -> Self {
        Self::Scene(Box::default())
    }
}

impl Stage {
    /// The agent whose states are lit.
    fn agent(&self) -> Option<Agent<'_>> {
        match self {
            Self::Scene(scene) => scene.agent(),
            Self::Playback(playback) => playback.agent(),
        }
    }
}

pub struct BehaviorScreen {
    file: OpenFile,
    selection: Selection,
    chart: ChartPanel,
    tab: Tab,
    stage: Stage,
    dialog: Option<Dialog>,
    saves_each_edit: bool,
    /// Whether a text field had the keyboard in the last frame. Escape takes it away before the next.
    was_typing: bool,
    /// When to look at the disk again.
    next_look: f64,
}

impl BehaviorScreen {
    pub fn new(file: OpenFile, debugger: Option<Box<DebugScreen>>) -> Self {
        let (selection, chart, tab) = Default::default();
        let playback =
            debugger.map(|debugger| Box::new(Playback::new(debugger, file.document.behavior())));
        let stage = playback.map(Stage::Playback).unwrap_or_default();
        Self {
            file,
            selection,
            chart,
            tab,
            stage,
            dialog: None,
            saves_each_edit: false,
            was_typing: false,
            next_look: 0.0,
        }
    }

    pub fn file(&self) -> &OpenFile {
        &self.file
    }

    /// For those who cannot see the screen.
    #[cfg(target_family = "wasm")]
    pub fn caption(&self) -> String {
        let names = self.file.document.names().get("state").join(", ");
        let active = self.stage.agent().map(|agent| format!(", now in {}", agent.state()));
        let words = format!(
            "{}, with the states {names}{}",
            short_name(self.file.path()),
            active.unwrap_or_default()
        );
        format!("Behaviour editor: {}", crate::output::printable(&words))
    }

    /// The debugger that it was opened from, if it was.
    pub fn take_debugger(&mut self) -> Option<Box<DebugScreen>> {
        let Stage::Playback(mut playback) = std::mem::take(&mut self.stage) else { return None };
        if self.file.is_stored() && playback.agent().is_some() {
            playback.debugger.remember_copy(self.file.path().into());
        }
        Some(playback.debugger)
    }

    pub fn ask_before_quitting(&mut self) {
        self.dialog = Some(Dialog::Unsaved(Leaving::Quit));
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let ctx = ui.ctx().clone();
        self.follow_the_disk(&ctx, shared);
        let mut commands = match self.dialog {
            None => command::from_keys(&ctx, &self.selection, self.was_typing),
            Some(_) => Vec::new(),
        };
        self.file_bar(ui, &mut commands);
        self.conflict_bar(ui, &mut commands);
        if let Stage::Playback(playback) = &mut self.stage {
            playback.debugger.run_inset(ui, shared);
        }
        let frame = bar_frame().inner_margin(Margin { left: 12, right: 4, top: 8, bottom: 4 });
        let side = Panel::right("behavior side")
            .frame(frame)
            .default_size(PANEL_WIDTH)
            .size_range(350.0..=720.0);
        side.show(ui, |ui| {
            form::compact(ui);
            let width = ui.available_width() - 8.0;
            let size = vec2(width, (width * STAGE_SHAPE).min(ui.available_height() / 4.0));
            match &mut self.stage {
                Stage::Scene(scene) => scene.show(ui, size, self.file.document.behavior(), shared),
                Stage::Playback(playback) => playback.debugger.show_inset(ui, size, shared),
            }
            let shown = inspector::show(
                ui,
                &mut self.tab,
                &mut self.file.document,
                &mut self.selection,
                &mut commands,
            );
            shared.tell_any(shown.err());
        });
        self.findings_bar(ui, &mut commands);
        if let Stage::Playback(playback) = &mut self.stage {
            playback.changes_bar(ui, &self.file.document, &mut commands);
        }
        self.chart_bar(ui, &mut commands);
        widgets::board(ui, |ui, board| {
            let is_active =
                |state: &str| self.stage.agent().is_some_and(|agent| agent.is_in_state(state));
            self.chart.show(
                (ui, board),
                &self.file.document,
                &self.selection,
                &is_active,
                &mut commands,
            );
        });

        let mut go = self.show_dialog(&ctx, shared);
        for command in commands {
            ctx.request_repaint();
            go = go.or(self.run(&ctx, command, shared).unwrap_or_else(|refusal| {
                shared.tell(refusal);
                None
            }));
        }
        self.end_frame(&ctx, shared);
        go
    }

    /// An error is why an edit was refused.
    fn run(
        &mut self,
        ctx: &Context,
        command: Command,
        shared: &mut Shared,
    ) -> Result<Option<Go>, String> {
        let document = &mut self.file.document;
        match command {
            Command::Select(None) => self.selection = Selection::default(),
            Command::Select(Some(owner)) => self.reveal(&owner.path()),
            Command::Reveal(path) => self.reveal(&path),
            Command::AskName(naming) => self.ask(ctx, Dialog::Name(naming)),
            Command::Remove(owner) => {
                document.edit(|file| states::remove(file, &owner))?;
                shared.tell(format!(
                    "Deleted \"{}\" and what led to it. Undo brings it back.",
                    owner.name()
                ));
            }
            Command::RemoveRule(rule) => {
                document.edit(|file| states::remove_item(file, &rule))?;
                self.selection.rule = None;
            }
            Command::Nest(state, parent) => {
                document.edit(|file| states::nest(file, &state, parent.as_deref()))?
            }
            Command::MakeInitial(state) => {
                document.edit(|file| states::make_initial(file, &state))?
            }
            Command::Connect(from, to) => {
                let rule = document.edit(|file| states::connect(file, &from, &to))?;
                rule.into_iter().for_each(|rule| self.reveal(&rule));
            }
            Command::Redirect(target, to) => {
                document.edit(|file| file.at_mut(&target).map(|value| *value = Value::Text(to)))?;
            }
            Command::Undo => document.undo(),
            Command::Redo => document.redo(),
            Command::Save => _ = self.save(shared),
            Command::SaveAs => {
                let picker = Picker::new(&self.folder(shared), &short_name(self.file.path()));
                self.ask(ctx, Dialog::SaveAs(picker));
            }
            Command::Leave(leaving) if self.file.has_unsaved_changes() => {
                self.ask(ctx, Dialog::Unsaved(leaving))
            }
            Command::Leave(leaving) => return Ok(self.leave(ctx, leaving, shared)),
        }
        Ok(None)
    }

    /// Shows the value with that path.
    fn reveal(&mut self, path: &[Step]) {
        self.tab = Tab::of(path);
        let mut owners = self.file.document.graph().nodes.iter().map(|node| &node.owner);
        if let Some(owner) = owners.find(|owner| path.starts_with(&owner.path())) {
            let rules = owner.rules_path();
            let rule =
                path.get(..=rules.len()).filter(|rule| rule.starts_with(&rules)).map(Path::from);
            self.selection = Selection { owner: Some(owner.clone()), rule };
        }
    }

    fn replace_file(&mut self, file: OpenFile) {
        (self.file, self.saves_each_edit) = (file, false);
        (self.selection, self.chart) = Default::default();
        if let Stage::Scene(scene) = &mut self.stage {
            **scene = Scene::default();
        }
    }

    /// Where its file dialogs begin.
    fn folder(&self, shared: &Shared) -> PathBuf {
        shared.folder.join(self.file.path().parent().unwrap_or("".as_ref()))
    }

    /// Gives whether it worked.
    fn save(&mut self, shared: &mut Shared) -> bool {
        let news = self.file.save();
        let is_saved = news.is_ok();
        shared.tell_of_a_file(news);
        is_saved
    }

    fn follow_the_disk(&mut self, ctx: &Context, shared: &mut Shared) {
        let now = ctx.input(|input| input.time);
        if now >= self.next_look {
            self.next_look = now + f64::from(WATCH_SECONDS);
            if self.file.look_at_the_disk() {
                shared.tell(format!(
                    "{} has changed, and was loaded again.",
                    short_name(self.file.path())
                ));
            }
        }
        if !IN_BROWSER {
            ctx.request_repaint_after_secs(WATCH_SECONDS);
        }
    }

    fn end_frame(&mut self, ctx: &Context, shared: &mut Shared) {
        let document = &mut self.file.document;
        self.selection.owner.take_if(|owner| document.graph().find(owner).is_none());
        self.selection.rule.take_if(|rule| document.values().at(rule).is_none());
        self.was_typing = ctx.text_edit_focused();
        let is_typing = self.tab == Tab::Text && self.was_typing;
        if is_typing || ctx.input(|input| input.pointer.any_down()) {
            return;
        }
        document.end_gesture();
        let is_fit = document.behavior().is_some() && self.file.conflict().is_none();
        if self.saves_each_edit && is_fit && self.file.has_unsaved_changes() {
            // After a failure it would otherwise try again in every frame.
            self.saves_each_edit = self.save(shared);
        }
    }
}
