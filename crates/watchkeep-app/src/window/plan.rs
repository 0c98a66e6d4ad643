//! Draws the way that some moves take the thief.

use eframe::egui::{Pos2, Stroke, vec2};
use watchkeep_games::sentry::{Game, Move};
use watchkeep_levels::Location;

use super::camera::center_of;
use super::canvas::Canvas;
use super::theme;

/// Where he is at first, and after each move.
pub fn stops(game: &Game, moves: &[Move]) -> Vec<(Location, Option<Move>)> {
    let (first, mut game) = ((game.location(), None), game.clone());
    let stop = |&action: &Move| {
        game.play(action);
        (game.location(), Some(action))
    };
    [first].into_iter().chain(moves.iter().map(stop)).collect()
}

/// The moves that he makes on that floor.
pub fn draw(canvas: &mut Canvas, floor: usize, stops: &[(Location, Option<Move>)]) {
    let view = canvas.view;
    let stroke = |color| Stroke::new((view.cell * 0.08).max(1.5), color);
    for pair in stops.windows(2).filter(|pair| pair[0].0.floor == floor) {
        let [from, to]: [Pos2; 2] =
            [pair[0].0, pair[1].0].map(|at| view.to_screen(center_of(at.cell)));
        let (way, painter) = (to - from, canvas.painter());
        match pair[1].1 {
            Some(Move::Throw(_)) => {
                _ = painter.circle_stroke(to, view.cell * 0.36, stroke(theme::AMBER))
            }
            Some(Move::TakeLink | Move::Use) => {
                _ = painter.circle_stroke(from, view.cell * 0.46, stroke(theme::TEAL))
            }
            _ if way == vec2(0.0, 0.0) => {
                _ = painter.circle_stroke(to, view.cell * 0.24, stroke(theme::TEXT))
            }
            // To one side, so that the way there and the way back both show.
            _ => {
                let tip = from + way * 0.7 + way.rot90() * -0.14;
                let barb = |side: f32| tip - way * 0.2 + way.rot90() * side;
                painter.line_segment([tip - way * 0.55, tip], stroke(theme::TEAL));
                painter.line(vec![barb(0.12), tip, barb(-0.12)], stroke(theme::TEAL));
            }
        }
    }
}
