//! Draws a search: open and closed cells, their numbers, their parents, and the path.

use eframe::egui::{Color32, Shape, Stroke, vec2};
use watchkeep::{Cell, SearchNode};

use super::lesson::Lesson;
use crate::window::art::Sprite;
use crate::window::camera::center_of;
use crate::window::canvas::{Canvas, Pose};
use crate::window::{terrain, theme};

pub const OPEN: Color32 = theme::DEEP_TEAL;
pub const CLOSED: Color32 = Color32::from_rgb(0x6e, 0x2f, 0x4f);

/// The smallest cells, in points, that have room for an arrow and F, then G and H, then names.
const ROOM_FOR_F: f32 = 20.0;
const ROOM_FOR_ALL: f32 = 30.0;
const ROOM_FOR_NAMES: f32 = 72.0;

pub fn draw(canvas: &mut Canvas, lesson: &Lesson) {
    let (view, search) = (canvas.view, lesson.search());
    terrain::draw(canvas, &lesson.level.floors()[0]);

    // Cells too small to tell apart are sampled.
    let block = (2.0 / view.cell).ceil() as i32;
    let (min, max) = view.bounds();
    let rows = (min.y..=max.y).step_by(block as usize);
    let cells =
        rows.flat_map(|y| (min.x..=max.x).step_by(block as usize).map(move |x| Cell::new(x, y)));
    let nodes: Vec<_> = cells.filter_map(|cell| Some((cell, search.node(cell)?))).collect();
    for &(cell, node) in &nodes {
        let inset = if view.cell >= ROOM_FOR_F { 0.035 } else { 0.0 };
        let corner = center_of(cell) - vec2(0.5, 0.5);
        let (near, far) = (vec2(inset, inset), vec2(block as f32 - inset, block as f32 - inset));
        canvas.fill(corner + near, corner + far, if node.closed { CLOSED } else { OPEN });
    }

    let path = lesson.path().iter().map(|&cell| view.to_screen(center_of(cell)));
    let width = (view.cell * 0.36).max(2.0);
    let opacity = if view.cell >= ROOM_FOR_F { 0.4 } else { 1.0 };
    canvas.painter().line(path.collect(), Stroke::new(width, theme::AMBER.gamma_multiply(opacity)));

    let (start, goal) = lesson.ends();
    for (cell, sprite) in [(start, Sprite::CalmSentry), (goal, Sprite::Gem)] {
        if search.node(cell).is_some() && view.cell >= ROOM_FOR_F {
            canvas.sprite(
                sprite,
                center_of(cell) + vec2(-0.3, -0.3),
                Pose::sized((18.0 / view.cell).clamp(0.32, 0.55)),
            );
        } else {
            canvas.sprite(sprite, center_of(cell), Pose::sized((18.0 / view.cell).max(0.75)));
        }
    }
    if view.cell >= ROOM_FOR_F {
        for (cell, node) in nodes {
            annotate(canvas, cell, node);
        }
    }
    canvas.outline(start, theme::RED);
    canvas.outline(goal, theme::ICE);
    if let Some(&latest) = search.closed().last() {
        canvas.outline(latest, theme::AMBER);
    }
}

/// An open cell has a bright edge as well as its colour.
fn annotate(canvas: &mut Canvas, cell: Cell, node: SearchNode) {
    let (view, center) = (canvas.view, center_of(cell));
    if !node.closed {
        let edge = view.cell_rect(cell).shrink(view.cell * 0.05);
        canvas.painter().add(Shape::rect_stroke(
            edge,
            2.0,
            (1.5, theme::TEAL),
            eframe::egui::StrokeKind::Middle,
        ));
    }
    if view.cell >= ROOM_FOR_NAMES {
        canvas.text(center - vec2(0.0, 0.03), 0.22, theme::TEXT, format!("F {}", node.f()));
        canvas.text(center + vec2(-0.25, 0.32), 0.135, theme::TEXT, format!("G {}", node.g));
        canvas.text(center + vec2(0.25, 0.32), 0.135, theme::TEXT, format!("H {}", node.h));
    } else if view.cell >= ROOM_FOR_ALL {
        canvas.text(center - vec2(0.0, 0.1), 0.36, theme::TEXT, node.f());
        canvas.text(center + vec2(-0.23, 0.27), 0.25, theme::DIM, node.g);
        canvas.text(center + vec2(0.23, 0.27), 0.25, theme::DIM, node.h);
    } else {
        canvas.text(center, 0.42, theme::TEXT, node.f());
    }
    if let Some(parent) = node.parent {
        let toward = center_of(parent) - center;
        let (edge, size) = (center + toward * 0.5, (4.0 / view.cell).max(0.09));
        let (base, wing) = (edge - toward * size, toward.rot90() * size * 1.1);
        let corners =
            [edge + toward * size, base - wing, base + wing].map(|spot| view.to_screen(spot));
        canvas.painter().add(Shape::convex_polygon(
            corners.into(),
            theme::TEXT,
            (1.0, theme::NIGHT),
        ));
    }
}
