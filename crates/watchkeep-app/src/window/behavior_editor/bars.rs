//! The behaviour editor's bars: the file's buttons, a conflict with the disk, and the findings.

use eframe::egui::{
    Align, Button, Frame, Label, Layout, Margin, Panel, RichText, ScrollArea, Sense, Ui,
};
use watchkeep_games::builtin;

use super::BehaviorScreen;
use super::command::{Command, Leaving, Naming};
use super::form::{compact, finding_color};
use crate::authoring::Conflict;
use crate::files::{IN_BROWSER, short_name};
use crate::output::printable;
use crate::window::caption::announce;
use crate::window::theme;
use crate::window::widgets::{bar_frame, button};

impl BehaviorScreen {
    pub(super) fn file_bar(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let (document, is_unsaved) = (&self.file.document, self.file.has_unsaved_changes());
        let contents = |ui: &mut Ui| {
            commands.extend(
                ui.add(button("Back", "Esc")).clicked().then_some(Command::Leave(Leaving::Back)),
            );
            ui.menu_button("File", |ui| {
                let mut item = |ui: &mut Ui, button: Button<'_>, command| commands.extend(ui.add(button).clicked().then_some(command));
                item(ui, Button::new("New, empty"), Command::Leave(Leaving::New(None)));
                ui.menu_button("New, extending", |ui| {
                    for name in builtin::behavior_names() {
                        item(ui, Button::new(name), Command::Leave(Leaving::New(Some(name))));
                    }
                });
                item(ui, button("Open", "Ctrl+O"), Command::Leave(Leaving::Open));
                item(ui, button("Save as", "Ctrl+Shift+S"), Command::SaveAs);
                if !IN_BROWSER {
                    let help = "Saves after each edit that leaves no error, for a game that reloads the file.";
                    ui.checkbox(&mut self.saves_each_edit, "Save after each edit").on_hover_text(help);
                }
            });
            let save = button("Save", "Ctrl+S").fill(if is_unsaved {
                theme::DEEP_TEAL
            } else {
                theme::RAISED
            });
            for (button, command, is_enabled) in [
                (save, Command::Save, true),
                (button("Undo", "Ctrl+Z"), Command::Undo, document.can_undo()),
                (button("Redo", "Ctrl+Y"), Command::Redo, document.can_redo()),
            ] {
                commands.extend(ui.add_enabled(is_enabled, button).clicked().then_some(command));
            }
            ui.add_space(8.0);
            ui.add(Label::new(RichText::new(short_name(self.file.path())).size(17.0)).truncate());
            let base = document
                .values()
                .text_of("extends")
                .map(|base| format!("extends {}", printable(base)));
            base.map(|words| {
                ui.add(Label::new(RichText::new(words).color(theme::VIOLET)).truncate())
            });
            ui.weak(match (is_unsaved, self.file.is_stored()) {
                (true, _) => "unsaved changes",
                (false, false) => "not saved yet",
                (false, true) => "saved",
            });
        };
        Panel::top("behavior file").frame(bar_frame()).show(ui, |ui| ui.horizontal(contents));
    }

    pub(super) fn conflict_bar(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let (Some(conflict), name) = (self.file.conflict(), short_name(self.file.path())) else {
            return;
        };
        let words = match &conflict {
            Conflict::Changed => {
                format!("Another program has changed {name}, and you have unsaved edits.")
            }
            Conflict::Unreadable(cause) => {
                format!("{name} cannot be read: {}. Your work is still here.", printable(cause))
            }
        };
        announce(ui.ctx(), &words);
        let frame = bar_frame().fill(theme::PANEL.lerp_to_gamma(theme::AMBER, 0.2));
        Panel::top("behavior conflict").frame(frame).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(words);
                if conflict != Conflict::Changed {
                    commands.extend(ui.button("Write it again").clicked().then_some(Command::Save));
                } else if ui
                    .button("Load theirs")
                    .on_hover_text("Undo brings your version back.")
                    .clicked()
                {
                    self.file.load_theirs();
                }
                if ui
                    .button("Keep mine")
                    .on_hover_text("Saving first copies the other version aside.")
                    .clicked()
                {
                    self.file.keep_mine();
                }
            })
        });
    }

    pub(super) fn chart_bar(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let contents = |ui: &mut Ui| {
            compact(ui);
            for (name, naming) in [
                ("Add a state", Naming::NewState { parent: None, from: None }),
                ("Add shared rules", Naming::NewSharedList),
            ] {
                commands.extend(ui.button(name).clicked().then_some(Command::AskName(naming)));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add_enabled(self.chart.view.is_some(), Button::new("Fit")).clicked() {
                    self.chart.view = None;
                }
                let mut has_labels = self.chart.has_labels();
                if ui.checkbox(&mut has_labels, "All conditions").changed() {
                    (self.chart.wants_labels, self.chart.view) = (Some(has_labels), None);
                }
            });
        };
        let frame = Frame::new().fill(theme::NIGHT).inner_margin(Margin {
            left: 14,
            right: 14,
            top: 8,
            bottom: 0,
        });
        Panel::top("chart tools")
            .frame(frame)
            .show_separator_line(false)
            .show(ui, |ui| ui.horizontal(contents));
    }

    pub(super) fn findings_bar(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let findings = self.file.document.findings();
        let list = |ui: &mut Ui| {
            if findings.is_empty() {
                ui.label(RichText::new("The checker finds nothing wrong.").color(theme::STONE));
            }
            for finding in findings {
                let kind = if finding.is_error { "Error" } else { "Warning" };
                let words =
                    format!("{kind} on line {}: {}", finding.line, printable(&finding.message));
                announce(ui.ctx(), &words);
                let line = Label::new(RichText::new(words).color(finding_color(finding)))
                    .sense(Sense::click());
                let line =
                    ui.add(line.truncate()).on_hover_cursor(eframe::egui::CursorIcon::PointingHand);
                commands.extend(line.clicked().then(|| Command::Reveal(finding.path.clone())));
            }
        };
        // Its height is fixed, so that the chart holds still as findings come and go.
        let frame = bar_frame().inner_margin(Margin::symmetric(14, 5));
        Panel::bottom("findings").frame(frame).resizable(false).exact_size(48.0).show(ui, |ui| {
            compact(ui);
            ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, list);
        });
    }
}
