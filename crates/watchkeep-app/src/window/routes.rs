//! A playtest's routes as a picture.

use eframe::egui::{Color32, Pos2, Stroke, pos2, vec2};
use watchkeep_games::sentry::ThiefAction;
use watchkeep_levels::Level;
use watchkeep_solver::{Findings, FloorPoint, Step, Win};

use super::canvas::Canvas;
use super::chart::annotated_map;
use super::theme;

const COLORS: [Color32; 5] = [theme::TEAL, theme::VIOLET, theme::ICE, theme::SCENT, theme::AMBER];
const KEY: [&str; 2] = [
    "The redder a cell, the more often it is watched while all is quiet. Pale cells lie on every route.",
    "A number is a wait, in seconds. A dotted line is a throw, and a ring another action.",
];

/// As a PNG. The sentences begin with one for each route.
pub fn routes_chart(
    level: &Level,
    heat: &[Vec<f32>],
    findings: &Findings<ThiefAction>,
    sentences: &[String],
) -> Result<Vec<u8>, png::EncodingError> {
    let colors = || COLORS.into_iter().cycle().take(findings.wins.len());
    let lines = sentences.iter().cloned().zip(colors().chain(std::iter::repeat(theme::TEXT)));
    let lines = Vec::from_iter(lines.chain(KEY.map(|line| (line.into(), theme::DIM))));
    let annotate = |canvas: &mut Canvas, floor: usize| {
        for spot in findings.must_pass.iter().filter_map(|&point| spot_on(floor, point)) {
            let half = vec2(0.5, 0.5);
            canvas.fill(spot - half, spot + half, theme::TEXT.gamma_multiply(0.3));
        }
        // Each is a little to one side, so that routes which run together all show.
        let middle = (findings.wins.len() as f32 - 1.0) / 2.0;
        for (number, (win, color)) in findings.wins.iter().zip(colors()).enumerate() {
            draw(canvas, floor, win, color, (number as f32 - middle) * 0.3 / middle.max(2.5));
        }
    };
    annotated_map(level, heat, &annotate, &lines)
}

fn spot_on(floor: usize, point: FloorPoint) -> Option<Pos2> {
    (point.floor.number() as usize == floor).then_some(pos2(point.position.x, point.position.y))
}

fn draw(canvas: &mut Canvas, floor: usize, win: &Win<ThiefAction>, color: Color32, shift: f32) {
    let (view, shift) = (canvas.view, vec2(shift, shift));
    let stroke = Stroke::new((view.cell * 0.08).max(1.5), color);
    let is_joined = |one: &FloorPoint, next: &FloorPoint| {
        one.floor == next.floor && (one.position - next.position).length() < 0.75
    };
    for stretch in win.path.chunk_by(is_joined) {
        let spots = stretch.iter().filter_map(|&point| spot_on(floor, point));
        let mut line = Vec::from_iter(spots.map(|spot| view.to_screen(spot + shift)));
        line.dedup_by(|next, kept| next.distance(*kept) < view.cell / 8.0);
        canvas.painter().line(line, stroke);
    }
    for (tick, step) in &win.steps {
        let Some(spot) = spot_on(floor, win.path[*tick]).map(|spot| spot + shift) else { continue };
        let at = view.to_screen(spot);
        match *step {
            Step::GoTo(_) | Step::Open(_) => {}
            Step::Wait(seconds) => {
                canvas.painter().circle(at, view.cell * 0.4, theme::NIGHT, stroke);
                let decimals = usize::from(seconds < 9.95);
                canvas.text(spot, 0.36, color, format!("{seconds:.decimals$}"));
            }
            Step::Throw(landing) => {
                let end = view.to_screen(pos2(landing.x, landing.y) + shift);
                let dots = (at.distance(end) / (view.cell / 4.0)).max(1.0) as u32;
                for dot in 0..=dots {
                    let radius = if dot == dots { 2.0 } else { 0.6 } * stroke.width;
                    canvas.painter().circle_filled(
                        at.lerp(end, dot as f32 / dots as f32),
                        radius,
                        color,
                    );
                }
            }
            _ => _ = canvas.painter().circle_stroke(at, view.cell * 0.46, stroke),
        }
    }
}
