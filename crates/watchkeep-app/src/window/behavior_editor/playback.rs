//! A recording or a followed game beside the chart, and what the edits would change in it.

use eframe::egui::{Label, Margin, Panel, RichText, ScrollArea, Ui};
use watchkeep::{Agent, Behavior};

use super::command::Command;
use super::form::compact;
use super::preview::{Outcome, Preview};
use crate::authoring::Document;
use crate::output::printable;
use crate::recording::edited::original_of;
use crate::window::caption::announce;
use crate::window::debugger::DebugScreen;
use crate::window::theme;
use crate::window::widgets::bar_frame;

pub struct Playback {
    pub debugger: Box<DebugScreen>,
    /// The edited behaviour, how many the recording had, and the one of those that is most like it.
    likeness: Option<(Behavior, usize, Option<Behavior>)>,
    preview: Preview,
}

impl Playback {
    pub fn new(debugger: Box<DebugScreen>, edited: Option<&Behavior>) -> Self {
        let mut playback = Self { debugger, likeness: None, preview: Preview::default() };
        playback.match_up(edited);
        let mut agents = playback.debugger.inspection().world().agents();
        let other = agents.find(|it| playback.is_edited(it.behavior())).map(Agent::id);
        drop(agents);
        if let Some(other) = other.filter(|_| playback.agent().is_none()) {
            playback.debugger.select(other);
        }
        playback
    }

    /// The selected agent, if its behaviour is the one being edited or another version of it.
    pub fn agent(&self) -> Option<Agent<'_>> {
        self.debugger.selected().filter(|agent| self.is_edited(agent.behavior()))
    }

    fn recorded(&self) -> Option<&Behavior> {
        self.likeness.as_ref()?.2.as_ref()
    }

    /// A game that reloads the file has several versions, which share most of their states.
    fn is_edited(&self, behavior: &Behavior) -> bool {
        self.recorded().is_some_and(|recorded| {
            let shared = behavior.states().filter(|&state| recorded.states().any(|it| it == state));
            behavior.name() == recorded.name()
                && 4 * shared.count() >= 3 * behavior.states().len().max(recorded.states().len())
        })
    }

    fn match_up(&mut self, edited: Option<&Behavior>) {
        let (Some(edited), recording) = (edited, self.debugger.inspection().replay().recording())
        else {
            return;
        };
        let count = recording.behaviors().len();
        if self.likeness.as_ref().is_none_or(|(known, had, _)| (known, *had) != (edited, count)) {
            self.likeness =
                Some((edited.clone(), count, original_of(edited, recording.behaviors()).cloned()));
        }
    }

    pub fn changes_bar(&mut self, ui: &mut Ui, document: &Document, commands: &mut Vec<Command>) {
        self.match_up(document.behavior());
        let old = self.agent().map(Agent::behavior).or(self.recorded()).cloned();
        if let Some((old, new)) = old.as_ref().zip(document.behavior()) {
            self.preview.work(ui.ctx(), self.debugger.inspection().replay(), old, new);
        }
        let (words, color) = match self.preview.outcome() {
            _ if document.behavior().is_none() => {
                ("Mend the errors to see what your edits would change.".into(), theme::STONE)
            }
            _ if old.is_none() => ("The recording has no agents yet.".into(), theme::STONE),
            Outcome::Unknown => ("Playing the recording with your edits…".into(), theme::STONE),
            Outcome::Unedited => (
                "The agent has this very behaviour. Edit it to see what would change.".into(),
                theme::STONE,
            ),
            Outcome::NoChange(tick) => {
                (format!("No decision would differ, up to tick {tick}."), theme::TEAL)
            }
            Outcome::Refused(cause) => {
                (format!("The edited behaviour does not fit this game: {cause}"), theme::RED)
            }
            Outcome::Change(change) => (
                format!("The first decision that would differ is in tick {}.", change.tick),
                theme::ICE,
            ),
        };
        announce(ui.ctx(), &words);
        let change = match self.preview.outcome() {
            Outcome::Change(change) if document.behavior().is_some() => Some(change.clone()),
            _ => None,
        };
        let contents = |ui: &mut Ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(printable(&words)).color(color));
                let Some(change) = &change else { return };
                if ui.button("Go there").clicked() {
                    self.debugger.select(change.agent);
                    self.debugger.stop_at(change.tick);
                    commands.extend(
                        change.line.map(|line| Command::Reveal(document.path_on_line(line))),
                    );
                }
                ui.weak("Past that tick the recorded positions no longer apply.");
            });
            change.map(|change| ui.add(Label::new(printable(&change.text)).wrap()));
        };
        let frame = bar_frame().inner_margin(Margin::symmetric(14, 5));
        Panel::bottom("changes").frame(frame).resizable(false).exact_size(104.0).show(ui, |ui| {
            compact(ui);
            ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, contents);
        });
    }
}
