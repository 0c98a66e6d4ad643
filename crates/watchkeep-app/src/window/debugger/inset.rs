//! The debugger in little room, as the behaviour editor shows it beside its chart.

use eframe::egui::{Key, Role, Sense, Slider, Ui, Vec2, WidgetInfo};
use watchkeep::{Agent, AgentId};

use super::DebugScreen;
use crate::output::printable;
use crate::recording::inspection::Inspection;
use crate::window::camera::Camera;
use crate::window::canvas::Canvas;
use crate::window::shared::Shared;
use crate::window::theme;
use crate::window::widgets::KeyPress;

/// In points. A map whose tiles would be smaller is shown around the selected agent.
const SMALLEST_TILE: f32 = 13.0;

impl DebugScreen {
    pub fn inspection(&self) -> &Inspection {
        &self.inspection
    }

    pub fn selected(&self) -> Option<Agent<'_>> {
        self.inspection.world().agent(self.board.selected?).ok()
    }

    pub fn select(&mut self, agent: AgentId) {
        self.board.selected = Some(agent);
    }

    /// Plays on, and shows how a followed game stands in a bar at the top.
    pub fn run_inset(&mut self, ui: &mut Ui, shared: &mut Shared) {
        self.advance(&ui.ctx().clone(), shared);
        if let Some(key) = self.live.as_ref().and_then(|live| live.show(ui, &self.inspection)) {
            self.press(KeyPress::once(key), shared);
        }
    }

    /// The board in that size, and under it a row to play and scrub with.
    pub fn show_inset(&mut self, ui: &mut Ui, size: Vec2, shared: &mut Shared) {
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let state = printable(self.selected().map_or("none", Agent::state));
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Canvas, true, format!("The recording, in state {state}"))
        });
        ui.painter().rect_filled(rect, 4.0, theme::NIGHT);
        self.board.take_in(&self.inspection);
        let (world, projection) = (self.inspection.world(), self.board.projection());
        let focus = self
            .selected()
            .filter(|_| world.grid().is_some())
            .map(|it| projection.spot(it.position()));
        let camera = focus.map_or(Camera::default(), |spot| {
            Camera::close_up(spot, SMALLEST_TILE / projection.tile)
        });
        let view = camera.view(rect, &self.board.size());
        if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            self.board.selected =
                self.board.agent_near(point, view, &self.inspection).or(self.board.selected);
        }
        self.board.draw(
            &mut Canvas::new(ui, &shared.art, view),
            &self.inspection,
            self.progress,
            &[],
        );

        ui.horizontal(|ui| {
            if ui
                .add_sized(
                    [52.0, 21.0],
                    eframe::egui::Button::new(if self.is_playing { "Pause" } else { "Play" }),
                )
                .clicked()
            {
                self.press(KeyPress::once(Key::Space), shared);
            }
            let mut tick = self.inspection.wanted_tick();
            let ticks = self.inspection.replay().first_tick()..=self.inspection.last_tick();
            ui.spacing_mut().slider_width = size.x - 135.0;
            if ui
                .add(
                    Slider::new(&mut tick, ticks)
                        .show_value(false)
                        .smart_aim(false)
                        .trailing_fill(true),
                )
                .changed()
            {
                self.stop_at(tick);
            }
            ui.weak(format!("Tick {}", self.inspection.tick()));
        });
    }
}
