//! Offers the rules that could pick out a map's walls, when the importer cannot guess them.

use eframe::egui::{
    Align2, Button, Color32, ColorImage, Context, FontId, Frame, Key, Rect, ScrollArea, Sense,
    TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};
use watchkeep::{Cell, Grid};
use watchkeep_levels::{Importer, RuleCount};

use super::caption::announce;
use super::dialog::{Choice, caution, confirm_or_cancel, dialog};
use super::theme;
use super::widgets::key_presses;
use crate::failure::Failure;
use crate::files::short_name;
use crate::output::printable;
use crate::source::{Need, Opened, Source};
use crate::words::counted;

const LIST_WIDTH: f32 = 250.0;
const HEIGHT: f32 = 190.0;
/// The preview has at most so many pixels each way.
const PREVIEW_SIDE: u32 = 512;
/// These choose the first rules.
const DIGITS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];

pub struct WallsDialog {
    source: Source,
    /// Each with whether it is chosen.
    candidates: Vec<(RuleCount, bool)>,
    /// Whether the chosen rules mark the floor, and not the walls.
    marks_floor: bool,
    /// The level that they give, with a picture of its walls.
    result: Option<(Opened, TextureHandle)>,
    error: String,
}

impl WallsDialog {
    /// If that source failed to open for lack of a rule.
    pub fn after(source: &Source, failure: &Failure) -> Option<Self> {
        let Failure::File(findings) = failure else { return None };
        (!findings.candidates.is_empty()).then(|| Self {
            source: source.clone(),
            candidates: findings.candidates.iter().map(|it| (it.clone(), false)).collect(),
            marks_floor: false,
            result: None,
            error: String::new(),
        })
    }

    pub fn show(&mut self, ctx: &Context) -> Choice<Opened> {
        let presses = key_presses(ctx).into_iter().filter(|press| !press.is_repeat);
        let keys = Vec::from_iter(presses.map(|press| press.key));
        let choice = dialog(ctx, "Which cells are walls?", |ui| {
            let name = short_name(self.source.name.as_ref());
            ui.label(format!("Choose one or more rules for {name}."));
            ui.add_space(4.0);
            let mut has_changed = false;
            ui.horizontal_top(|ui| {
                has_changed |= self.list(ui, &keys);
                self.preview(ui);
            });
            has_changed |= self.walls_or_floor(ui, &keys);
            if has_changed {
                self.import(ui.ctx());
            }
            // The room is always taken, so that the dialog holds still under the pointer.
            ui.scope(|ui| {
                ui.set_min_height(56.0);
                if self.result.is_some() {
                    ui.weak(self.advice());
                }
                caution(ui, &self.error);
            });
            confirm_or_cancel(ui, "Open the map", keys.contains(&Key::Enter))
        });
        match choice {
            Choice::Made(()) if let Some((opened, _)) = &self.result => {
                Choice::Made(opened.clone())
            }
            Choice::Made(()) if self.error.is_empty() => {
                self.error = "Choose a rule first.".into();
                Choice::Pending
            }
            Choice::Cancelled => Choice::Cancelled,
            _ => Choice::Pending,
        }
    }

    /// Gives whether the choice has changed.
    fn list(&mut self, ui: &mut Ui, keys: &[Key]) -> bool {
        let mut has_changed = false;
        let rows = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, (candidate, is_chosen)) in self.candidates.iter_mut().enumerate() {
                let (rule, digit) = (printable(&candidate.rule.to_string()), DIGITS.get(index));
                let label = format!("{}  {rule}", digit.map_or("  ", |key| key.name()));
                announce(ui.ctx(), &format!("{label},"));
                let row = Button::selectable(*is_chosen, label)
                    .right_text(counted(candidate.cells, "cell"))
                    .min_size(vec2(ui.available_width(), 0.0));
                let is_clicked = ui.add(row.truncate()).clicked() && !keys.contains(&Key::Enter);
                if is_clicked || digit.is_some_and(|key| keys.contains(key)) {
                    (*is_chosen, has_changed) = (!*is_chosen, true);
                }
            }
        };
        Frame::new().fill(theme::NIGHT).inner_margin(6).corner_radius(6).show(ui, |ui| {
            ui.set_width(LIST_WIDTH);
            let area = ScrollArea::vertical().max_height(HEIGHT).min_scrolled_height(HEIGHT);
            ui.vertical(|ui| area.auto_shrink(false).show(ui, rows));
        });
        has_changed
    }

    /// Gives whether the choice has changed.
    fn walls_or_floor(&mut self, ui: &mut Ui, keys: &[Key]) -> bool {
        let before = self.marks_floor;
        ui.horizontal(|ui| {
            ui.label("They mark");
            for (label, key, marks_floor) in
                [("the walls", Key::W, false), ("the floor", Key::F, true)]
            {
                let choice = Button::new(label).selected(before == marks_floor);
                if ui.add(choice.shortcut_text(key.name())).clicked() || keys.contains(&key) {
                    self.marks_floor = marks_floor;
                }
            }
        });
        self.marks_floor != before
    }

    fn preview(&self, ui: &mut Ui) {
        let size = vec2(ui.available_width(), HEIGHT + 12.0);
        let (room, _) = ui.allocate_exact_size(size, Sense::hover());
        ui.painter().rect_filled(room, 6.0, theme::NIGHT);
        if let Some((_, picture)) = &self.result {
            let scale = ((room.size() - Vec2::splat(12.0)) / picture.resolution_vec2()).min_elem();
            let rect = Rect::from_center_size(room.center(), picture.resolution_vec2() * scale);
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().image(picture.id(), rect, whole, Color32::WHITE);
        } else {
            let font = FontId::proportional(15.0);
            ui.painter().text(room.center(), Align2::CENTER_CENTER, "Preview", font, theme::FLOOR);
        }
    }

    fn chosen(&self) -> impl Iterator<Item = &RuleCount> {
        self.candidates.iter().filter(|(_, is_chosen)| *is_chosen).map(|(candidate, _)| candidate)
    }

    fn advice(&self) -> String {
        let rules = Vec::from_iter(self.chosen().map(|it| it.rule.to_string())).join("; ");
        let property = if self.marks_floor { "floor" } else { "walls" };
        printable(&format!(
            "Light cells are floor. To keep this choice, give the map a text property called {property} with the value {rules:.80}"
        ))
    }

    fn import(&mut self, ctx: &Context) {
        (self.result, self.error) = (None, String::new());
        if self.chosen().next().is_none() {
            return;
        }
        let with_rule = if self.marks_floor { Importer::with_floor } else { Importer::with_walls };
        let mut source = self.source.clone();
        let rules = self.chosen().map(|candidate| candidate.rule.clone());
        source.options.importer = rules.fold(source.options.importer, with_rule);
        let open = || source.open(Need::Editable);
        #[cfg(target_family = "wasm")]
        let open = || crate::files::among_uploads(open);
        match open() {
            Ok((opened, _)) => {
                let image = picture(opened.level.grid());
                self.result =
                    Some((opened, ctx.load_texture("walls", image, TextureOptions::NEAREST)));
            }
            Err(Failure::File(findings)) => self.error = findings.lines().concat(),
            Err(failure) => self.error = failure.to_string(),
        }
        ctx.request_repaint();
    }
}

/// A large grid is sampled.
fn picture(grid: &Grid) -> ColorImage {
    let step = grid.width().max(grid.height()).div_ceil(PREVIEW_SIDE) as usize;
    let [columns, rows] = [grid.width(), grid.height()].map(|side| (0..side as i32).step_by(step));
    let size = [columns.len(), rows.len()];
    let color = |cell| if grid.is_wall(cell) { theme::RAISED } else { theme::DIM };
    let cells = rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
    ColorImage::new(size, cells.map(color).collect())
}
