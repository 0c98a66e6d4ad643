//! Draws stairs, ladders and teleporters.

use eframe::egui::{Color32, Pos2, Shape, Stroke, vec2};
use watchkeep_levels::{Level, LevelLink, Location};

use super::art::Sprite;
use super::camera::center_of;
use super::canvas::{Canvas, Pose};
use super::theme;

/// The end of a one-way link that cannot be entered is drawn so faintly.
const EXIT_OPACITY: f32 = 0.35;

/// The sprite at one end of a link. A kind that has no art of its own looks like stairs, or like a
/// teleporter if the link stays on one floor.
fn sprite(kind: Option<&str>, here: Location, there: Location) -> Sprite {
    match kind {
        Some("ladder") => Sprite::Ladder,
        Some("teleporter") => Sprite::Teleporter,
        _ if there.floor < here.floor => Sprite::StairsDown,
        _ if there.floor > here.floor => Sprite::StairsUp,
        Some("stairs") if there < here => Sprite::StairsDown,
        Some("stairs") => Sprite::StairsUp,
        _ => Sprite::Teleporter,
    }
}

/// The ends that lie on that floor. If there are several links, a letter pairs their ends.
pub fn draw(canvas: &mut Canvas, level: &Level, floor: usize) {
    for (index, link) in level.links().iter().enumerate() {
        for (here, there) in [(link.from, link.to), (link.to, link.from)] {
            let spot = center_of(here.cell);
            if here.floor != floor || !canvas.view.shows(spot) {
                continue;
            }
            let can_enter = link.exit_from(here).is_some();
            let tint = Color32::WHITE.gamma_multiply(if can_enter { 1.0 } else { EXIT_OPACITY });
            canvas.tile(sprite(link.kind.as_deref(), here, there), here.cell, tint);
            if level.links().len() > 1 {
                tag(canvas, spot + vec2(0.37, -0.37), theme::NIGHT, theme::TEXT, letters(index));
            }
        }
    }
}

/// For the editor: a dashed line along each link within the floor, and at each other end the
/// number of the floor to which it leads.
pub fn draw_destinations(canvas: &mut Canvas, level: &Level, floor: usize) {
    let view = canvas.view;
    for LevelLink { from, to, .. } in level.links() {
        if from.floor == floor && to.floor == floor {
            let ends = [from, to].map(|end| view.to_screen(center_of(end.cell)));
            // Long lines get longer dashes, which bounds their number.
            let dash = (ends[0].distance(ends[1]) / 100.0).max(6.0);
            let stroke = Stroke::new(1.5, theme::VIOLET.gamma_multiply(0.7));
            canvas.painter().extend(Shape::dashed_line(&ends, stroke, dash, dash));
        } else if let Some((here, there)) =
            [(from, to), (to, from)].into_iter().find(|(here, _)| here.floor == floor)
        {
            let corner = center_of(here.cell) + vec2(0.37, 0.37);
            tag(canvas, corner, theme::TEXT, theme::NIGHT, there.floor.to_string());
        }
    }
}

/// Small enough to leave the art in sight.
fn tag(canvas: &mut Canvas, spot: Pos2, fill: Color32, ink: Color32, text: String) {
    if canvas.view.cell >= 20.0 && canvas.view.shows(spot) {
        canvas.sprite(Sprite::Disc, spot, Pose::tinted(0.36, fill));
        canvas.text(spot, 0.26, ink, text);
    }
}

/// A to Z, and then AA, as a spreadsheet names its columns.
fn letters(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}
