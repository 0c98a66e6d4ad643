//! The bars and panels round the editor's board.

use eframe::egui::{
    Align, Button, Color32, Frame, Id, Label, Layout, Margin, Panel, Rangef, RichText, ScrollArea,
    TextEdit, Ui, vec2,
};
use watchkeep_games::editor::Tool;
use watchkeep_levels::{Location, Marker, Severity, Tile};

use super::command::{Command, Leaving};
use super::state::EditorState;
use crate::files::short_name;
use crate::output::printable;
use crate::window::art::{Art, Sprite};
use crate::window::caption::announce;
use crate::window::shared::Shared;
use crate::window::widgets::{bar_frame, button, key_hints, main_button, two_lines};
use crate::window::{theme, warnings};

const BAR_HEIGHT: f32 = 48.0;
const SIDE_WIDTH: f32 = 206.0;
/// The level's settings, title and hint take this share of the right panel, within these heights.
const FIELDS_SHARE: f32 = 0.44;
const FIELDS_HEIGHTS: Rangef = Rangef { min: 200.0, max: 300.0 };
const PROBLEMS_LISTED: usize = 20;

pub struct ToolEntry {
    pub tool: Tool,
    name: &'static str,
    sprite: Sprite,
    /// Another way to use it, or what it does.
    note: &'static str,
}

impl EditorState {
    /// In the order of the keys 1 to 8.
    pub(super) fn tools(&self) -> [ToolEntry; 8] {
        [
            (Tool::Toggle(Tile::Wall), "Wall", Sprite::WallFace, "click or drag"),
            (Tool::Toggle(Tile::Creaky), "Creaky floor", Sprite::Creaky, "or right click"),
            (Tool::Move(Marker::Start), "Start", Sprite::Thief, "or Ctrl + left click"),
            (Tool::Move(Marker::Gem), "Gem", Sprite::Gem, "or Shift + left click"),
            (Tool::AddSentry, "Add a sentry", Sprite::CalmSentry, "Ctrl + right click moves"),
            (Tool::Move(Marker::Alarm), "Alarm", Sprite::Alarm, "or Shift + right click"),
            (Tool::Remove, "Remove", Sprite::Cross, "a marker, prop or link"),
            (
                Tool::Toggle(Tile::Costly(self.cost)),
                "Puddle",
                Sprite::Puddle,
                "sentries go round it",
            ),
        ]
        .map(|(tool, name, sprite, note)| ToolEntry { tool, name, sprite, note })
    }

    pub(super) fn panels(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Command> {
        let fixed = |panel: Panel, size| panel.frame(bar_frame()).resizable(false).exact_size(size);
        let scrolled = || ScrollArea::vertical().auto_shrink(false);
        let command =
            fixed(Panel::top("commands"), BAR_HEIGHT).show(ui, |ui| self.commands(ui)).inner;
        warnings::bar(ui, &mut self.warnings);
        fixed(Panel::bottom("notice"), BAR_HEIGHT).show(ui, |ui| self.notice_bar(ui));
        fixed(Panel::left("tools"), SIDE_WIDTH).show(ui, |ui| {
            scrolled().show(ui, |ui| {
                self.toolbox(ui, &shared.art);
                self.guard_tools(ui, &shared.art);
            });
        });
        let details = fixed(Panel::right("details"), SIDE_WIDTH).show(ui, |ui| {
            // The fields keep their place at the bottom, however much is said above them.
            let height = FIELDS_HEIGHTS.clamp(ui.available_height() * FIELDS_SHARE);
            let frame = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
            Panel::bottom("fields").frame(frame).resizable(false).exact_size(height).show(
                ui,
                |ui| {
                    self.level_settings(ui);
                    self.text_fields(ui);
                },
            );
            scrolled().show(ui, |ui| self.details(ui, shared)).inner
        });
        self.floor_bar(ui).or(command).or(details.inner)
    }

    fn commands(&self, ui: &mut Ui) -> Option<Command> {
        let editor = &self.document.editor;
        let mut command = None;
        ui.horizontal_centered(|ui| {
            for (name, keys, asked, enabled) in [
                ("Menu", "Esc", Command::Leave(Leaving::Menu), true),
                ("New", "N", Command::Leave(Leaving::New), true),
                ("Open", "O", Command::Leave(Leaving::Open), true),
                ("Save", "S", Command::Save, true),
                ("Save as", "Ctrl+Shift+S", Command::SaveAs, true),
                ("Resize", "R", Command::Resize, true),
                ("Add floor", "F", Command::AddFloor, true),
                ("Undo", "Ctrl+Z", Command::Undo, editor.can_undo()),
                ("Redo", "Ctrl+Y", Command::Redo, editor.can_redo()),
            ] {
                if ui.add_enabled(enabled, Button::new(name)).on_hover_text(keys).clicked() {
                    command = Some(asked);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add(main_button("Play", "Space")).clicked() {
                    command = Some(Command::Play);
                }
                if ui.button("A* on this level").clicked() {
                    command = Some(Command::Explain);
                }
            });
        });
        command
    }

    fn notice_bar(&self, ui: &mut Ui) {
        let mut say = |color: Color32, words: &str| {
            announce(ui.ctx(), words);
            ui.horizontal_centered(|ui| {
                ui.add(Label::new(RichText::new(printable(words)).color(color)).truncate())
            });
        };
        match &self.notice {
            Err(refusal) => say(theme::AMBER, refusal),
            Ok(_) if let Some(start) = self.document.editor.link_start() => {
                let advice =
                    "Click its other end. Page Up and Page Down change floor, and Esc cancels";
                say(theme::TEAL, &format!("The link begins at {start}. {advice}."))
            }
            Ok(_) if let Some(start) = self.document.editor.zone_start() => {
                let advice = "Click the opposite corner. Esc cancels";
                say(theme::TEAL, &format!("The zone begins at {start}. {advice}."))
            }
            Ok(news) if !news.is_empty() => say(theme::TEAL, news),
            Ok(_) => key_hints(
                ui,
                &[
                    ("S", "save"),
                    ("Space", "play"),
                    ("N O R", "new, open, resize"),
                    ("1-8", "tool"),
                    ("Ctrl+Z", "undo"),
                    ("+ - 0", "zoom"),
                    ("←↑↓→", "scroll"),
                ],
            ),
        }
    }

    fn toolbox(&mut self, ui: &mut Ui, art: &Art) {
        ui.weak("A left click uses");
        for (entry, number) in self.tools().into_iter().zip(1..) {
            let words = two_lines(&format!("{number}  {}", entry.name), entry.note);
            let button = Button::new((art.image(entry.sprite, 26.0), words))
                .selected(self.tool == entry.tool)
                .min_size(vec2(ui.available_width(), 0.0));
            (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing.y) =
                (vec2(6.0, 2.0), 4.0);
            if ui.add(button).clicked() {
                self.tool = entry.tool;
            }
        }
    }

    fn details(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Command> {
        let file = short_name(&self.document.path(&shared.folder));
        let editor = &self.document.editor;
        let (level, selected) = (editor.level(), editor.selected_sentry());
        let has_route = |post: Location| {
            let orders = level.floors()[post.floor].orders(post.cell);
            orders.is_some_and(|orders| !orders.route.is_empty())
        };
        let selected = selected.map(|post| (post, has_route(post)));
        let (grid, sentries) =
            (editor.floor().grid(), editor.floor().cells_of(Marker::Sentry).count());
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add(Label::new(format!("Saves to {file}")).truncate());
        if editor.has_unsaved_changes() {
            ui.colored_label(theme::AMBER, "Unsaved changes");
        } else {
            ui.weak("No unsaved changes");
        }
        let size = format!("{} × {} cells, sentries: {sentries}", grid.width(), grid.height());
        announce(ui.ctx(), &format!("{size}. Saves to {file}."));
        ui.add(Label::new(RichText::new(size).weak()).truncate());
        ui.separator();

        let mut command = None;
        if let Some((post, has_route)) = selected {
            ui.weak(format!("Selected: sentry at {post}"));
            let remove = ui.add(button("Remove him", "Del"));
            command = remove.clicked().then_some(Command::RemoveSentry);
            if has_route && ui.button("Clear his route").clicked() {
                command = Some(Command::ClearRoute);
            }
            ui.separator();
        }
        self.tool_option(ui);
        if self.classic_warning(ui) {
            command = Some(Command::MakeGuards);
        }
        self.problem_list(ui);
        if self.problems().iter().any(|problem| problem.severity == Severity::Error) {
            self.judge = Default::default();
        } else if self.judge.show(ui, self.document.editor.level(), self.document.editor.revision())
        {
            command = Some(Command::WatchItWon);
        }
        command
    }

    fn text_fields(&mut self, ui: &mut Ui) {
        let editor = &mut self.document.editor;
        let level = editor.level();
        let (mut title, mut hint) = (level.title().to_owned(), level.hint().to_owned());
        let title_field = ui.horizontal(|ui| {
            let label = ui.weak("Title");
            let field = TextEdit::singleline(&mut title).id(Id::unique("title"));
            ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id)
        });
        if title_field.inner.changed() {
            _ = editor.type_title(title);
        }
        let label = ui.weak("Hint for the player");
        let hint_field =
            ScrollArea::vertical().id_salt("hint").min_scrolled_height(0.0).show(ui, |ui| {
                let field =
                    TextEdit::multiline(&mut hint).id(Id::unique("hint field")).desired_rows(2);
                ui.add(field.desired_width(f32::INFINITY))
            });
        if hint_field.inner.labelled_by(label.id).changed() {
            _ = editor.type_hint(hint);
        }
    }

    fn problem_list(&mut self, ui: &mut Ui) {
        let problems = self.problems();
        if problems.iter().any(|problem| problem.severity == Severity::Error) {
            ui.label(RichText::new("Not playable yet").size(17.0).color(theme::RED));
        } else {
            ui.label(RichText::new("Playable").size(17.0).color(theme::TEAL));
        }
        for problem in problems.iter().take(PROBLEMS_LISTED) {
            let (lead, color) = match problem.severity {
                Severity::Error => ("Error", theme::TEXT),
                _ => ("Warning", theme::AMBER),
            };
            ui.label(
                RichText::new(format!("{lead}: {}.", problem.message)).size(14.0).color(color),
            );
        }
        if problems.len() > PROBLEMS_LISTED {
            ui.weak(format!("and {} more", problems.len() - PROBLEMS_LISTED));
        }
    }
}
