//! Draws the level being edited.

use eframe::egui::{Align2, FontId, PointerButton, Response, Ui, vec2};

use watchkeep_games::sentry::{behavior_of, floor_of, post_sentries};
use watchkeep_levels::{Marker, SentryKind, Severity, Zone};

use super::state::EditorState;
use crate::window::camera::center_of;
use crate::window::canvas::Canvas;
use crate::window::shared::Shared;
use crate::window::{figures, links, props, terrain, theme};

impl EditorState {
    pub(super) fn board(&mut self, ui: &Ui, board: &Response, shared: &Shared) {
        let editor = &self.document.editor;
        let (level, selected) = (editor.level(), editor.selected_sentry());
        let (number, floor) = (editor.floor_number(), editor.floor());
        let view = self.camera.steer(board, floor.grid(), &[PointerButton::Middle]);

        let mut canvas = Canvas::new(ui, &shared.art, view);
        terrain::draw(&mut canvas, floor);
        self.preview.take_if(|(revision, _)| *revision != editor.revision());
        let (_, preview) = self.preview.get_or_insert_with(|| {
            (editor.revision(), post_sentries(level, &behavior_of(level)).ok())
        });
        if let Some(world) = preview {
            self.sight.draw(&mut canvas, level, number, world);
            let here = floor_of(world, number);
            let has_a_gaze = |&it: &_| figures::has_a_gaze(it) && it.floor() == here.id();
            for guard in world.agents().filter(has_a_gaze) {
                figures::gaze(&mut canvas, here, center_of(guard.cell()), figures::gaze_of(guard));
            }
        }
        props::draw(&mut canvas, level, number, None);
        links::draw_destinations(&mut canvas, level, number);
        for post in level.locations_of(Marker::Sentry) {
            let color = match level.settings().sentries {
                // They ignore their routes, so those have the colour of the warning that says so.
                SentryKind::Classic => theme::AMBER,
                _ if Some(post) == selected => theme::TEAL,
                _ => theme::DIM,
            };
            props::route(&mut canvas, level, number, post, color);
        }
        if let Some((start, cell)) = editor.zone_start().zip(view.hovered(board)) {
            let Zone { min, max, .. } = Zone::new(start.cell, cell);
            let (half, tint) = (vec2(0.5, 0.5), theme::SCENT.gamma_multiply(0.25));
            canvas.fill(center_of(min) - half, center_of(max) + half, tint);
        }
        let begun = editor.link_start().or(editor.zone_start());
        for (chosen, color) in [(selected, theme::TEAL), (begun, theme::VIOLET)] {
            if let Some(chosen) = chosen.filter(|chosen| chosen.floor == number) {
                canvas.outline(chosen.cell, color);
            }
        }
        figures::markers(&mut canvas, floor);
        for post in floor.cells_of(Marker::Sentry).filter(|&post| view.shows(center_of(post))) {
            props::squad_badge(&mut canvas, floor, post);
        }
        for problem in self.problems() {
            if let Some(cell) = problem.cell.filter(|_| problem.floor == number) {
                canvas.outline(
                    cell,
                    if problem.severity == Severity::Error { theme::RED } else { theme::AMBER },
                );
            }
        }
        if let Some(cell) = view.hovered(board) {
            canvas.outline(cell, theme::TEXT);
            let corner = view.rect.left_bottom() + vec2(8.0, -1.0);
            canvas.painter().text(
                corner,
                Align2::LEFT_BOTTOM,
                cell,
                FontId::monospace(12.0),
                theme::DIM,
            );
        }
    }
}
