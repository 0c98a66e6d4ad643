//! "A* explained": the sentries' own search, a step at a time.

mod board;
mod lesson;

use eframe::egui::{
    Button, ComboBox, Grid, Key, Panel, PointerButton, Popup, Response, RichText, ScrollArea,
    Slider, Ui,
};
use watchkeep_games::builtin::LEVELS;

use super::art::{Art, Sprite};
use super::camera::{Camera, View};
use super::canvas::Canvas;
use super::dialog::Choice;
use super::navigation::Go;
use super::picker::Picker;
use super::shared::Shared;
use super::widgets::{self, bar_frame, key_hints, key_presses};
use super::{theme, warnings};
use crate::source::Opened;
use lesson::{Lesson, worked_example};

const OPEN_LISTED: usize = 9;
/// Playing goes at this rate, or as much faster as a long search needs to end in time.
const STEPS_A_SECOND: f64 = 3.0;
const LONGEST_PLAY_SECONDS: f64 = 15.0;

pub struct ExplainScreen {
    lesson: Lesson,
    /// The levels on offer.
    shelf: Vec<Opened>,
    camera: Camera,
    /// When playing began, and from which step.
    playing: Option<(f64, usize)>,
    picker: Option<Picker>,
    warnings: Vec<String>,
}

impl ExplainScreen {
    pub fn new(opened: Option<Opened>) -> Self {
        let mut shelf = vec![worked_example()];
        shelf.extend((0..LEVELS.len()).map(Opened::builtin));
        let warnings = Vec::from_iter(opened.as_ref().and_then(left_out));
        let lesson = Lesson::new(opened.clone().unwrap_or_else(worked_example));
        shelf.extend(opened);
        Self { lesson, shelf, camera: Camera::default(), playing: None, picker: None, warnings }
    }

    #[cfg(test)]
    pub fn view(&self) -> Option<View> {
        self.camera.shown()
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Go> {
        let ctx = ui.ctx().clone();
        let (now, was_picking) = (ctx.input(|input| input.time), self.picker.is_some());
        let mut keys = Vec::new();
        if !was_picking && !Popup::is_any_open(&ctx) {
            widgets::keep_the_keyboard(&ctx);
            keys.extend(key_presses(&ctx).iter().map(|press| press.key));
        }

        Panel::top("lesson bar").frame(bar_frame()).show(ui, |ui| {
            ui.horizontal(|ui| keys.extend(self.controls(ui, shared)));
        });
        if keys.contains(&Key::Escape) {
            return Some(Go::Back);
        }
        keys.into_iter().for_each(|key| self.press(key, now));
        self.play_on(now);

        Panel::bottom("lesson hints").frame(bar_frame()).show(ui, |ui| {
            key_hints(
                ui,
                &[
                    ("← →", "step"),
                    ("Space", "play"),
                    ("Left click", "start"),
                    ("Right click", "goal"),
                    ("Wheel", "zoom"),
                    ("Drag", "scroll"),
                    ("Esc", "back"),
                ],
            );
        });
        warnings::bar(ui, &mut self.warnings);
        Panel::right("lesson").frame(bar_frame()).resizable(false).exact_size(290.0).show(
            ui,
            |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.notes(ui, &shared.art));
            },
        );
        widgets::board(ui, |ui, response| {
            let pan_buttons = [PointerButton::Primary, PointerButton::Middle];
            let view = self.camera.steer(response, self.lesson.level.grid(), &pan_buttons);
            self.pick_ends(response, view);
            board::draw(&mut Canvas::new(ui, &shared.art, view), &self.lesson);
            if let Some(cell) = view.hovered(response) {
                response.clone().on_hover_text_at_pointer(self.lesson.describe(cell));
            }
        });

        match self.picker.as_mut().filter(|_| was_picking).map(|picker| picker.open_level(&ctx)) {
            Some(Choice::Made(opened)) => {
                self.shelf.push(opened.clone());
                self.take_up(opened);
            }
            Some(Choice::Cancelled) => self.picker = None,
            Some(Choice::Pending) | None => {}
        }
        if self.playing.is_some() || was_picking != self.picker.is_some() {
            ctx.request_repaint();
        }
        None
    }

    fn take_up(&mut self, opened: Opened) {
        self.warnings.clone_from(&opened.warnings);
        self.warnings.extend(left_out(&opened));
        (self.lesson, self.camera) = (Lesson::new(opened), Camera::default());
        (self.playing, self.picker) = (None, None);
    }

    fn press(&mut self, key: Key, now: f64) {
        let (step, total) = (self.lesson.step(), self.lesson.total_steps());
        let was_playing = self.playing.is_some();
        let target = match key {
            Key::ArrowRight => step + 1,
            Key::ArrowLeft => step.saturating_sub(1),
            Key::Home => 0,
            Key::End => total,
            Key::Space if step == total => 0,
            Key::Space => step,
            _ => return,
        };
        self.lesson.wind_to(target);
        self.playing = (key == Key::Space && !was_playing).then_some((now, target));
    }

    fn play_on(&mut self, now: f64) {
        let Some((began, first)) = self.playing else { return };
        let total = self.lesson.total_steps();
        let rate = STEPS_A_SECOND.max(total as f64 / LONGEST_PLAY_SECONDS);
        let due = first + 1 + ((now - began) * rate) as usize;
        if due > self.lesson.step() {
            self.lesson.wind_to(due);
        }
        self.playing.take_if(|_| due >= total);
    }

    fn pick_ends(&mut self, board: &Response, view: View) {
        let (start, goal) = self.lesson.ends();
        let ends = match board.interact_pointer_pos().map(|point| view.cell_at(point)) {
            Some(cell) if board.clicked() => (cell, goal),
            Some(cell) if board.secondary_clicked() => (start, cell),
            _ => return,
        };
        self.lesson.aim(ends.0, ends.1);
        self.playing = None;
        board.ctx.request_repaint();
    }

    /// Gives the key that does what was clicked.
    fn controls(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Key> {
        let mut key = ui
            .button(if shared.editor_waits { "Editor" } else { "Menu" })
            .clicked()
            .then_some(Key::Escape);
        let label = ui.weak("Level");
        let list = ComboBox::from_id_salt("level")
            .selected_text(&self.lesson.name)
            .width(170.0)
            .truncate();
        let list = list.show_ui(ui, |ui| {
            let chosen = self
                .shelf
                .iter()
                .filter(|opened| ui.selectable_label(false, opened.name()).clicked());
            if let Some(opened) = chosen.last().cloned() {
                self.take_up(opened);
            }
            if ui.selectable_label(false, "Open a file…").clicked() {
                self.picker = Some(Picker::new(&shared.folder, ""));
            }
        });
        list.response.labelled_by(label.id);
        ui.separator();
        let (mut step, total) = (self.lesson.step(), self.lesson.total_steps());
        for (name, its_key, enabled) in [
            ("First", Key::Home, step > 0),
            ("Back", Key::ArrowLeft, step > 0),
            (if self.playing.is_some() { "Stop" } else { "Play" }, Key::Space, true),
            ("Step", Key::ArrowRight, step < total),
            ("Last", Key::End, step < total),
        ] {
            if ui.add_enabled(enabled, Button::new(name)).clicked() {
                key = Some(its_key);
            }
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 80.0).max(40.0);
        if ui
            .add(
                Slider::new(&mut step, 0..=total)
                    .show_value(false)
                    .smart_aim(false)
                    .text("Progress"),
            )
            .changed()
        {
            self.lesson.wind_to(step);
            self.playing = None;
        }
        key
    }

    fn notes(&self, ui: &mut Ui, art: &Art) {
        let lesson = &self.lesson;
        ui.heading("A* explained");
        ui.weak("G is the cost from the start, and H the distance to the goal with no walls. Each step closes the open cell with the least F = G + H. An arrow points to a cell's parent.");
        ui.horizontal(|ui| {
            for (color, name) in
                [(board::OPEN, "open"), (board::CLOSED, "closed"), (theme::AMBER, "path")]
            {
                ui.add(art.image(Sprite::Solid, 16.0).tint(color));
                ui.label(name);
            }
        });
        ui.separator();
        ui.label(
            RichText::new(format!("Step {} of {}", lesson.step(), lesson.total_steps()))
                .size(17.0)
                .color(theme::AMBER),
        );
        ui.scope(|ui| {
            ui.set_min_height(76.0);
            ui.label(lesson.story());
        });
        ui.separator();
        Grid::new("open list").min_col_width(40.0).min_row_height(14.0).show(ui, |ui| {
            ["Open list", "G", "H", "F"].into_iter().for_each(|name| _ = ui.weak(name));
            ui.end_row();
            for &cell in lesson.open().iter().take(OPEN_LISTED) {
                ui.monospace(cell.to_string());
                for number in
                    lesson.search().node(cell).iter().flat_map(|node| [node.g, node.h, node.f()])
                {
                    ui.monospace(number.to_string());
                }
                ui.end_row();
            }
        });
        if lesson.open().len() > OPEN_LISTED {
            ui.weak(format!("and {} more", lesson.open().len() - OPEN_LISTED));
        }
        ui.label(RichText::new("Among equal F, newly opened cells go first, the newest ahead. Neighbours are opened up, right, down, left.").small().weak());
    }
}

fn left_out(Opened { level, .. }: &Opened) -> Option<String> {
    let has_more = level.floors().len() > 1 || !level.links().is_empty();
    has_more.then(|| "This search covers only the ground floor, and takes no links.".into())
}
