//! Where things are in the 640 × 480 view, between two ticks.

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};
use watchkeep_games::crows::{Object, Sky, VIEW_HEIGHT, VIEW_WIDTH};

use crate::window::camera::View;

pub const STAGE: Vec2 = vec2(VIEW_WIDTH as f32, VIEW_HEIGHT as f32);

pub fn fit(room: Rect) -> View {
    View::of_stage(room.shrink(8.0), STAGE)
}

/// The sky between two ticks.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub sky: &'a Sky,
    /// From 0 to 1: how much of the next tick's motion is shown.
    progress: f32,
    /// In pixels, for the scenery.
    pub flown: f64,
}

impl<'a> Moment<'a> {
    pub fn new(sky: &'a Sky, progress: f32, flown: f64) -> Self {
        Self { sky, progress, flown: flown - f64::from(sky.plane().speed().x * progress) }
    }

    pub fn spot(self, object: &Object) -> Pos2 {
        let (step, plane_step) = (object.next_step(), self.sky.plane().speed().x);
        let x =
            STAGE.x / 2.0 + self.sky.right_of_plane(object) + (step.x - plane_step) * self.progress;
        pos2(x, object.position().y + step.y * self.progress)
    }
}
