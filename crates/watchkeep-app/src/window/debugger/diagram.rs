//! A behaviour's states on a ring, with an arrow for each way from one to another.
//! A dashed line joins a nested state to its parent.

use std::f32::consts::TAU;

use eframe::egui::{Align2, FontId, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};
use watchkeep::Agent;

use super::board::color;
use crate::output::printable;
use crate::profile::active_with;
use crate::window::theme;

const NODE: Vec2 = vec2(84.0, 20.0);
const LONGEST_NAME: usize = 12;
/// Of a behaviour with more, the active states and the first that they lead to are shown.
const MOST_STATES: usize = 12;
/// More would overlap at the top and the bottom of a circle.
const MOST_ON_A_CIRCLE: usize = 8;

pub fn show(ui: &mut Ui, agent: Agent<'_>) {
    let behavior = agent.behavior();
    let transitions = behavior.transitions();
    let mut states: Vec<_> = behavior.states().collect();
    if states.len() > MOST_STATES {
        let ways_out = transitions.iter().filter(|(from, _)| agent.is_in(from));
        let next = Vec::from_iter(ways_out.map(|&(_, to)| to));
        states.retain(|state| agent.is_in(state) || next.contains(state));
        states.sort_by_key(|state| !agent.is_in(state));
        states.truncate(MOST_STATES);
    }
    // Each nested state comes just after its parent.
    states.sort_by_cached_key(|&state| active_with(behavior, state));
    let height = NODE.y + 8.0 + 19.0 * (states.len() - 1) as f32;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let node = |state: &str| {
        let way =
            place_on_the_ring(states.iter().position(|&listed| listed == state)?, states.len());
        Some(Rect::from_center_size(
            rect.center() + way * (rect.size() - NODE - Vec2::splat(6.0)) / 2.0,
            NODE,
        ))
    };

    let (mut ways, painter) = (transitions.clone(), ui.painter());
    for &state in &states {
        if let Some((child, parent)) = node(state).zip(behavior.parent_of(state).and_then(node)) {
            let ends = [edge(child, parent.center()), edge(parent, child.center())];
            let ink = if agent.is_in(state) { theme::AMBER } else { theme::STONE };
            painter.extend(Shape::dashed_line(&ends, Stroke::new(1.5, ink), 3.0, 4.0));
        }
    }
    ways.sort_by_key(|&(from, _)| agent.is_in(from));
    for (from, to) in ways.into_iter().filter(|(from, to)| from != to) {
        let Some((start, end)) = node(from).zip(node(to)) else { continue };
        let stroke = if agent.is_in(from) {
            Stroke::new(1.5, theme::TEXT)
        } else {
            Stroke::new(1.0, theme::FLOOR)
        };
        let (tail, tip) = (edge(start, end.center()), edge(end, start.center()));
        let back = (tail - tip).normalized() * 7.0;
        painter.line_segment([tail, tip], stroke);
        painter.line(
            vec![tip + back + back.rot90() * 0.5, tip, tip + back - back.rot90() * 0.5],
            stroke,
        );
    }
    for (state, rect) in states.iter().filter_map(|&state| Some((state, node(state)?))) {
        let own = color(behavior.color_of(state));
        let (fill, ink) =
            if agent.is_in(state) { (own, theme::NIGHT) } else { (theme::PANEL, own) };
        let name: String = printable(state).chars().take(LONGEST_NAME).collect();
        painter.rect(rect, 10.0, fill, Stroke::new(1.0, own), StrokeKind::Inside);
        painter.text(rect.center(), Align2::CENTER_CENTER, name, FontId::proportional(12.5), ink);
    }
}

/// From -1 to 1 each way. Many states go up one arc and down another, a row apart.
fn place_on_the_ring(index: usize, count: usize) -> Vec2 {
    match count {
        1 => Vec2::ZERO,
        ..=MOST_ON_A_CIRCLE => Vec2::angled(TAU * (index as f32 / count as f32 + 0.5)),
        _ => {
            let rows = count.div_ceil(2);
            let y = 2.0 * (index % rows) as f32 / (rows - 1) as f32 - 1.0;
            vec2(1.0 - 0.5 * y * y, y) * if index < rows { -1.0 } else { 1.0 }
        }
    }
}

/// Where the line from the middle toward the point leaves the box.
fn edge(rect: Rect, toward: Pos2) -> Pos2 {
    let way = toward - rect.center();
    rect.center() + way * ((rect.size() / 2.0 + Vec2::splat(2.0)) / way.abs()).min_elem()
}
