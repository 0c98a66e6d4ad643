//! The overlay that shows what each crow wants, and when it thinks.

use eframe::egui::{Color32, Pos2, Stroke, pos2, vec2};
use watchkeep::Agent;
use watchkeep_games::crows::Object;

use super::moment::Moment;
use crate::output::printable;
use crate::window::art::Sprite;
use crate::window::canvas::{Canvas, Pose};
use crate::window::theme;

pub const CALM: Color32 = theme::DEEP_TEAL;
pub const STARTLED: Color32 = Color32::from_rgb(0xc2, 0x25, 0x3c);

/// The distances at which the classic crow takes fright and calms down.
const RINGS: [(f32, Color32); 2] = [(200.0, STARTLED), (300.0, CALM)];
const FLASH_TICKS: f32 = 9.0;
/// With more crows in view, their labels would hide one another.
const MOST_LABELLED: usize = 12;
const MOST_SHOWN: usize = 600;

pub fn draw(canvas: &mut Canvas, moment: Moment<'_>, in_view: &[&Object]) {
    let (plane, view) = (moment.spot(moment.sky.plane()), canvas.view);
    for (radius, color) in RINGS {
        canvas.painter().circle_stroke(
            view.to_screen(plane),
            radius * view.cell,
            Stroke::new(2.0, color),
        );
        canvas.text(plane + vec2(radius - 15.0, 0.0), 11.0, color, radius);
    }
    let crows =
        in_view.iter().filter_map(|object| Some((moment.spot(object), moment.sky.mind(object)?)));
    let crows: Vec<_> = crows.take(MOST_SHOWN).collect();
    for &(spot, mind) in &crows {
        draw_mind(canvas, spot, mind);
    }
    for &(spot, mind) in crows.iter().filter(|_| crows.len() <= MOST_LABELLED) {
        let pattern = mind.pattern().map(|name| format!(": {name}")).unwrap_or_default();
        let label = printable(&format!("{}{pattern}", mind.state()));
        canvas.text(spot + vec2(0.0, 27.0), 9.0, color_of(mind), label);
    }
}

fn color_of(mind: Agent<'_>) -> Color32 {
    if matches!(mind.state(), "avoiding" | "dodging" | "scattering") { STARTLED } else { CALM }
}

fn draw_mind(canvas: &mut Canvas, spot: Pos2, mind: Agent<'_>) {
    let color = color_of(mind);
    if let Some(y) = mind.wanted_y() {
        canvas.fill(
            pos2(spot.x - 0.5, y.min(spot.y)),
            pos2(spot.x + 0.5, y.max(spot.y)),
            color.gamma_multiply(0.6),
        );
        canvas.fill(pos2(spot.x - 9.0, y - 1.2), pos2(spot.x + 9.0, y + 1.2), color);
    }
    // A bar fills until the next think, which goes off as a spark.
    let (since, until) = (mind.ticks_since_think() as f32, mind.ticks_until_think() as f32);
    let corner = spot + vec2(-11.0, 18.0);
    canvas.fill(corner, corner + vec2(22.0, 3.0), Color32::from_white_alpha(190));
    canvas.fill(corner, corner + vec2(22.0 * since / (since + until), 3.0), color);
    if since < FLASH_TICKS {
        let size = 24.0 * (1.0 - since / FLASH_TICKS);
        canvas.sprite(
            Sprite::Sparkle,
            spot + vec2(-12.0, -16.0),
            Pose::tinted(1.35 * size, theme::NIGHT),
        );
        canvas.sprite(Sprite::Sparkle, spot + vec2(-12.0, -16.0), Pose::tinted(size, theme::AMBER));
    }
    if color == STARTLED {
        canvas.sprite(Sprite::Exclamation, spot + vec2(10.0, -19.0), Pose::sized(15.0));
    }
}
