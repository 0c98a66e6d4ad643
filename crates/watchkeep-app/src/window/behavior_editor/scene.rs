//! The live scene beside the chart: the sandbox, drawn and played with.

use eframe::egui::{
    Align, Align2, FontId, Label, Layout, Pos2, Response, RichText, Role, Sense, Stroke, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};
use watchkeep::{Agent, Behavior, Error, Overlay};
use watchkeep_games::sentry::Mood;

use super::sandbox::{FASTEST_ON_FOOT, SIZE, Sandbox, TICK_SECONDS};
use crate::output::printable;
use crate::window::camera::View;
use crate::window::canvas::Canvas;
use crate::window::figures::{self, Guise, Stance};
use crate::window::overlay::Projection;
use crate::window::shared::Shared;
use crate::window::theme;

/// For how many ticks a noise or an event shows.
const SHOWN_TICKS: u64 = 24;

#[derive(Default)]
pub struct Scene {
    /// `None` until the file has once been free of errors.
    sandbox: Option<Sandbox>,
    /// The last behaviour without errors.
    behavior: Option<Behavior>,
    /// Why the sandbox cannot run it.
    failure: Option<Error>,
    is_paused: bool,
    /// The time that has passed since the last tick.
    seconds: f32,
}

impl Scene {
    pub fn agent(&self) -> Option<Agent<'_>> {
        self.sandbox.as_ref()?.agent()
    }

    /// With no behaviour, the last one runs on.
    pub fn show(&mut self, ui: &mut Ui, size: Vec2, behavior: Option<&Behavior>, shared: &Shared) {
        if let Some(new) = behavior.filter(|&new| self.behavior.as_ref() != Some(new)) {
            self.behavior = Some(new.clone());
            match &mut self.sandbox {
                Some(sandbox) => self.failure = sandbox.adopt(new).err(),
                None => self.restart(false),
            }
        }
        if !self.is_paused {
            self.run(ui.input(|input| input.unstable_dt));
            ui.ctx().request_repaint_after_secs(TICK_SECONDS);
        }
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let state = printable(self.agent().map_or("none", Agent::state));
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Canvas, true, format!("The live scene, in state {state}"))
        });
        ui.painter().rect_filled(rect, 4.0, theme::NIGHT);
        if let Some(sandbox) = &mut self.sandbox {
            let view = View::of_stage(rect, vec2(SIZE.x, SIZE.y));
            play_with(sandbox, &response, view);
            draw(&mut Canvas::new(ui, &shared.art, view), sandbox);
        }
        ui.horizontal(|ui| self.controls(ui, behavior.is_some()));
    }

    fn restart(&mut self, is_in_the_sky: bool) {
        let Some(behavior) = &self.behavior else { return };
        (self.sandbox, self.failure) = match Sandbox::new(behavior, is_in_the_sky) {
            Ok(sandbox) => (Some(sandbox), None),
            Err(error) => (None, Some(error)),
        };
    }

    fn run(&mut self, seconds: f32) {
        self.seconds = (self.seconds + seconds).min(4.0 * TICK_SECONDS);
        while let Some(sandbox) = self.sandbox.as_mut().filter(|_| self.seconds >= TICK_SECONDS) {
            self.seconds -= TICK_SECONDS;
            self.failure = sandbox.step().err();
            let speed = sandbox.agent().map_or(0.0, |agent| agent.intent().velocity.length());
            if speed > FASTEST_ON_FOOT && sandbox.world().grid().is_some() {
                self.restart(true);
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui, is_current: bool) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(8.0);
            if ui.button("Restart").clicked() {
                self.restart(false);
            }
            self.is_paused ^= ui.button(if self.is_paused { "Run" } else { "Pause" }).clicked();
            let (words, color) = match (&self.failure, self.agent()) {
                (Some(error), _) => (printable(&error.to_string()), theme::RED),
                (_, None) => ("It runs once the errors are mended.".into(), theme::AMBER),
                _ if !is_current => {
                    ("The last version without errors runs on.".into(), theme::AMBER)
                }
                _ => ("Drag the thief. Click for a noise.".into(), theme::STONE),
            };
            let words = Label::new(RichText::new(words).size(12.5).color(color)).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(words));
        });
    }
}

fn play_with(sandbox: &mut Sandbox, response: &Response, view: View) {
    let Some(point) = response.interact_pointer_pos() else { return };
    let at = (point - view.level_rect().min) / view.cell;
    if response.dragged() {
        sandbox.put_intruder(watchkeep::Vec2::new(at.x, at.y));
    } else if response.clicked() {
        sandbox.make_noise(watchkeep::Vec2::new(at.x, at.y));
    }
}

fn draw(canvas: &mut Canvas, sandbox: &Sandbox) {
    let (world, view, spot) =
        (sandbox.world(), canvas.view, |at: watchkeep::Vec2| pos2(at.x, at.y));
    let projection = Projection { origin: Pos2::ZERO, unit: sandbox.scale(), tile: 1.0 };
    for overlay in [Overlay::Map, Overlay::Sight, Overlay::Paths, Overlay::Memory] {
        let area = (watchkeep::Vec2::new(0.0, 0.0), SIZE * sandbox.scale());
        world.shapes(overlay, area, None).iter().for_each(|shape| projection.draw(canvas, shape));
    }
    let age = |tick: u64| {
        Some((world.tick() - tick) as f32 / SHOWN_TICKS as f32).filter(|&age| age < 1.0)
    };
    if let Some((at, age)) = sandbox.noise.and_then(|(at, tick)| Some((at, age(tick)?))) {
        let ring = Stroke::new(2.0, theme::AMBER.gamma_multiply(1.0 - age));
        canvas.painter().circle_stroke(
            view.to_screen(spot(at)),
            view.cell * (0.4 + 2.5 * age),
            ring,
        );
    }
    figures::thief(canvas, Stance::at(spot(sandbox.intruder_at())));
    let Some(agent) = sandbox.agent() else { return };
    let (at, mood) = (projection.spot(agent.position()), Mood::of(agent));
    let stance = Stance {
        faces_left: agent.intent().facing.x < 0.0,
        guise: Guise::of(agent),
        ..Stance::at(at)
    };
    figures::sentry(canvas, stance, mood);
    figures::meter(canvas, at, agent.suspicion().unwrap_or(0.0), mood);

    let said = sandbox
        .said
        .as_ref()
        .filter(|said| age(said.1).is_some())
        .map(|said| format!("  \"{}\"", said.0));
    let words = printable(&format!("{}{}", agent.state(), said.unwrap_or_default()));
    let text = canvas.painter().layout_no_wrap(words, FontId::proportional(12.5), theme::NIGHT);
    let tag = Align2::LEFT_TOP.anchor_size(view.rect.min + vec2(5.0, 1.0), text.size());
    canvas.painter().rect_filled(tag.expand2(vec2(5.0, 1.0)), 4.0, theme::AMBER);
    canvas.painter().galley(tag.min, text, theme::NIGHT);
}
