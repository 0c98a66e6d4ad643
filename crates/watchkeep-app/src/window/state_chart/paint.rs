//! Draws a state chart.

use eframe::egui::emath::TSTransform;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};

use super::geometry::{LABEL_SIZE, NAME_SIZE, NOTE_SIZE, StateChart, label, note, shortened};
use super::layout::HUB_RADIUS;
use crate::authoring::{ArrowKind, Owner};
use crate::window::theme;

/// In points. Smaller text is left out.
const SMALLEST_TEXT: f32 = 5.5;
/// The labels that are picked out stay this large at any zoom.
const SMALLEST_PICKED_LABEL: f32 = 11.0;

/// How one node is shown.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub is_active: bool,
    pub is_selected: bool,
    /// All of it comes from `extends`.
    pub is_inherited: bool,
    /// The colour of its worst finding.
    pub finding: Option<Color32>,
}

#[derive(Default)]
pub struct Look {
    /// For each node.
    pub marks: Vec<Mark>,
    /// The arrows that are drawn brighter, and with their conditions.
    pub picked: Vec<usize>,
    pub selected_arrow: Option<usize>,
}

impl StateChart {
    pub fn paint(&self, painter: &Painter, view: TSTransform, look: &Look) {
        let graph = &self.graph;
        let mut nodes = Vec::from_iter(0..graph.nodes.len());
        nodes.sort_by_key(|&node| graph.chain(node).count());
        nodes.into_iter().for_each(|node| self.paint_node(painter, view, node, look.marks[node]));

        let is_picked = |arrow| look.picked.contains(&arrow) || look.selected_arrow == Some(arrow);
        let ink = |arrow: usize| match &graph.nodes[graph.arrows[arrow].from].owner {
            _ if look.selected_arrow == Some(arrow) => theme::TEAL,
            _ if is_picked(arrow) => theme::TEXT,
            _ if look.marks[graph.arrows[arrow].from].is_active => theme::AMBER.gamma_multiply(0.8),
            Owner::Shared(_) => theme::VIOLET.gamma_multiply(0.7),
            Owner::State(_) => theme::STONE.gamma_multiply(0.85),
        };
        let mut arrows = Vec::from_iter(0..graph.arrows.len());
        arrows.sort_by_key(|&arrow| is_picked(arrow));
        for &arrow in &arrows {
            let points = Vec::from_iter(self.curves[arrow].iter().map(|&point| view * point));
            let stroke = Stroke::new(if is_picked(arrow) { 2.0 } else { 1.3 }, ink(arrow));
            arrowhead(painter, &points, (8.0 * view.scaling).clamp(5.0, 10.0), stroke.color);
            match graph.arrows[arrow].kind {
                ArrowKind::Enter => _ = painter.line(points, stroke),
                ArrowKind::Interrupt => {
                    painter.extend(Shape::dashed_line(&points, stroke, 6.0, 4.0))
                }
            }
        }
        // Labels that the layout has no room for are moved down until they cover no other.
        let mut taken = Vec::<Rect>::new();
        for arrow in arrows.into_iter().filter(|&arrow| self.has_labels || is_picked(arrow)) {
            let least =
                if is_picked(arrow) && !self.has_labels { SMALLEST_PICKED_LABEL } else { 0.0 };
            let Some(font) = font((LABEL_SIZE * view.scaling).max(least)) else { continue };
            let color = if is_picked(arrow) { ink(arrow) } else { theme::DIM };
            let mut job =
                LayoutJob::simple(label(&graph.arrows[arrow]), font, color, f32::INFINITY);
            job.halign = Align::Center;
            let text = painter.layout_job(job);
            let mut rect = Rect::from_center_size(
                view * self.layout.routes[arrow].label,
                text.size() + vec2(6.0, 1.0),
            );
            while let Some(other) = taken.iter().find(|it| !self.has_labels && it.intersects(rect))
            {
                rect = rect.translate(vec2(0.0, other.bottom() + 1.0 - rect.top()));
            }
            taken.push(rect);
            painter.rect_filled(rect, 4.0, theme::NIGHT.gamma_multiply(0.92));
            painter.galley(rect.center_top(), text, color);
        }
    }

    fn paint_node(&self, painter: &Painter, view: TSTransform, index: usize, mark: Mark) {
        let (node, zoom) = (&self.graph.nodes[index], view.scaling);
        let (rect, title) = (view * self.node_rect(index), view * self.title_rect(index));
        if !painter.clip_rect().intersects(rect.expand(20.0)) {
            return;
        }
        let is_shared = matches!(node.owner, Owner::Shared(_));
        let (fill, edge, ink) = match mark {
            Mark { is_active: true, .. } => (theme::AMBER, theme::AMBER, theme::NIGHT),
            _ if is_shared => {
                (theme::NIGHT.lerp_to_gamma(theme::VIOLET, 0.2), theme::VIOLET, theme::TEXT)
            }
            Mark { is_inherited: true, .. } => (theme::PANEL, theme::FLOOR, theme::DIM),
            _ => (theme::RAISED, theme::STONE, theme::TEXT),
        };
        let radius = zoom * if is_shared { 18.0 } else { 7.0 };
        if rect.height() > title.height() + 1.0 {
            painter.rect_filled(rect, radius, theme::NIGHT.lerp_to_gamma(edge, 0.1));
        }
        painter.rect_filled(title, radius, fill);
        painter.rect_stroke(rect, radius, Stroke::new(1.0, edge), StrokeKind::Inside);
        if mark.is_selected {
            painter.rect_stroke(
                rect.expand(2.0),
                radius + 2.0,
                Stroke::new(2.0, theme::TEAL),
                StrokeKind::Outside,
            );
        }

        let name_at = title.center_top() + vec2(0.0, 14.0 * zoom);
        if let Some(font) = font(NAME_SIZE * zoom) {
            let name = painter.text(
                name_at,
                Align2::CENTER_CENTER,
                shortened(node.owner.name()),
                font,
                ink,
            );
            if node.is_initial {
                let tip = name.left_center() - vec2(4.0 * zoom, 0.0);
                let color = if mark.is_active { ink } else { theme::TEAL };
                arrowhead(painter, &[tip - Vec2::X * 20.0, tip], 9.0 * zoom, color);
            }
        }
        if let Some((note, font)) = note(node).zip(font(NOTE_SIZE * zoom)) {
            let color =
                if mark.is_active { ink } else { theme::VIOLET.lerp_to_gamma(theme::DIM, 0.4) };
            painter.text(
                name_at + vec2(0.0, 15.0 * zoom),
                Align2::CENTER_CENTER,
                note,
                font,
                color,
            );
        }
        if let Some(hub) = self.layout.hubs[index] {
            painter.circle_filled(view * hub, HUB_RADIUS * zoom, edge);
        }
        if let Some(color) = mark.finding {
            painter.circle(rect.left_top(), 7.5, color, Stroke::new(1.5, theme::NIGHT));
            painter.text(
                rect.left_top(),
                Align2::CENTER_CENTER,
                "!",
                FontId::monospace(11.0),
                theme::NIGHT,
            );
        }
    }
}

/// The size is rounded, since each size costs a set of glyphs.
fn font(size: f32) -> Option<FontId> {
    (size >= SMALLEST_TEXT).then(|| FontId::proportional((size * 2.0).floor() / 2.0))
}

/// At the last of the points.
pub fn arrowhead(painter: &Painter, points: &[Pos2], length: f32, color: Color32) {
    let Some(&tip) = points.last() else { return };
    let tail = points.iter().rfind(|point| point.distance(tip) >= length).unwrap_or(&points[0]);
    let back = (*tail - tip).normalized() * length;
    let corners = vec![tip, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45];
    painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
}
