//! A behaviour's states on a ring, with an arrow for each way from one to another.

use std::f32::consts::TAU;

use eframe::egui::{Align2, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use watchkeep::Behavior;

use super::board::color;
use crate::output::printable;
use crate::window::theme;

const NODE: Vec2 = vec2(84.0, 20.0);
const LONGEST_NAME: usize = 12;
/// Of a behaviour with more, the current state and the first that it leads to are shown.
const MOST_STATES: usize = 12;

pub fn show(ui: &mut Ui, behavior: &Behavior, current: &str) {
    let transitions = behavior.transitions();
    let mut states: Vec<_> = behavior.states().collect();
    if states.len() > MOST_STATES {
        states.retain(|&state| state == current || transitions.contains(&(current, state)));
        states.sort_by_key(|&state| state != current);
        states.truncate(MOST_STATES);
    }
    let height = NODE.y + 8.0 + 19.0 * (states.len() - 1) as f32;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let node = |state: &str| {
        let turn = states.iter().position(|&listed| listed == state)? as f32 / states.len() as f32;
        let way = if states.len() == 1 { Vec2::ZERO } else { Vec2::angled(TAU * (turn + 0.5)) };
        Some(Rect::from_center_size(
            rect.center() + way * (rect.size() - NODE - Vec2::splat(6.0)) / 2.0,
            NODE,
        ))
    };

    let (mut ways, painter) = (transitions.clone(), ui.painter());
    ways.sort_by_key(|&(from, _)| from == current);
    for (from, to) in ways.into_iter().filter(|(from, to)| from != to) {
        let Some((start, end)) = node(from).zip(node(to)) else { continue };
        let stroke = if from == current {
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
        let (fill, ink) = if state == current { (own, theme::NIGHT) } else { (theme::PANEL, own) };
        let name: String = printable(state).chars().take(LONGEST_NAME).collect();
        painter.rect(rect, 10.0, fill, Stroke::new(1.0, own), StrokeKind::Inside);
        painter.text(rect.center(), Align2::CENTER_CENTER, name, FontId::proportional(12.5), ink);
    }
}

/// Where the line from the middle toward the point leaves the box.
fn edge(rect: Rect, toward: Pos2) -> Pos2 {
    let way = toward - rect.center();
    rect.center() + way * ((rect.size() / 2.0 + Vec2::splat(2.0)) / way.abs()).min_elem()
}
