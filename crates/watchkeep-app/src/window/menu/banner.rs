//! The top of the menu.

use eframe::egui::{Align2, FontId, Rect, Ui, pos2, vec2};
use watchkeep_games::sentry::Mood;

use crate::window::camera::Camera;
use crate::window::canvas::Canvas;
use crate::window::figures::{self, Stance};
use crate::window::shared::Shared;
use crate::window::theme;

/// A banner that is lower than this has only the name.
pub const MOTTO_NEEDS: f32 = 92.0;

/// The name, over the whole game in one picture.
pub fn banner(ui: &Ui, shared: &Shared, rect: Rect) {
    let painter = ui.painter();
    let (words, scene) =
        rect.split_top_bottom_at_y(rect.top() + (rect.height() * 0.58).max(MOTTO_NEEDS));
    let size = (words.height() * 0.56).min(rect.height() * 0.85).round();
    painter.text(
        words.center_top(),
        Align2::CENTER_TOP,
        theme::TITLE,
        FontId::proportional(size),
        theme::AMBER,
    );
    if rect.height() < MOTTO_NEEDS {
        return;
    }
    let motto = "Sentries who hear every creak, and crows who see you coming.";
    painter.text(
        words.center_bottom() - vec2(0.0, 8.0),
        Align2::CENTER_BOTTOM,
        motto,
        FontId::proportional(17.0),
        theme::DIM,
    );

    let Ok(stage) = watchkeep::Grid::new(9, 1) else { return };
    if scene.height() >= 60.0 {
        let mut view = Camera::default().view(scene.translate(vec2(0.0, 8.0)), &stage);
        view.rect = ui.clip_rect();
        let mut canvas = Canvas::new(ui, &shared.art, view);
        let spot = |x: f32| pos2(x, 0.5);
        figures::bell(&mut canvas, spot(1.5), None);
        figures::sentry(
            &mut canvas,
            Stance { faces_left: true, ..Stance::at(spot(3.4)) },
            Mood::Suspicious,
        );
        figures::thief(&mut canvas, Stance { stride: 0.8, ..Stance::at(spot(5.6)) });
        figures::gem(&mut canvas, spot(7.5), 0.0);
    }
}
