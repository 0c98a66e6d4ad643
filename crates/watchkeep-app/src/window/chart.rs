//! A level's report as a picture: how often each cell is watched, and the best win.

use eframe::egui::{Align2, Color32, FontId, vec2};
use watchkeep_games::sentry::{Game, Move};

use super::camera::{Stage, View, center_of};
use super::canvas::Canvas;
use super::offscreen::Offscreen;
use super::{figures, plan, props, terrain, theme};
use crate::output::printable;

const LARGEST_CELL: f32 = 40.0;
const LONGEST_SIDE: f32 = 2048.0;
const NARROWEST: f32 = 760.0;
const LINE: f32 = 24.0;
const KEY: &str = "The redder a cell, the more often it is watched. Pale rings mark waits, and amber ones throws.";

/// As a PNG.
pub fn chart(
    game: &Game,
    heat: &[f32],
    moves: &[Move],
    sentences: &[String],
) -> Result<Vec<u8>, png::EncodingError> {
    let (level, cells) = (game.level(), game.level().grid().size());
    let board = (cells * LARGEST_CELL.min(LONGEST_SIDE / cells.max_elem())).round();
    let size = vec2(board.x.max(NARROWEST), board.y + LINE * (sentences.len() as f32 + 3.0));
    let mut screen = Offscreen::new(size);
    let (picture, words) = screen.rect.split_top_bottom_at_y(board.y);
    let pixels = screen.draw(|ui, art| {
        let mut canvas = Canvas::new(ui, art, View::of_stage(picture, cells));
        terrain::draw(&mut canvas, &level.floors()[0]);
        for (at, &share) in heat.iter().enumerate().filter(|&(_, &share)| share > 0.0) {
            let spot = center_of(watchkeep::Cell::new(
                (at % cells.x as usize) as i32,
                (at / cells.x as usize) as i32,
            ));
            let color = theme::AMBER
                .lerp_to_gamma(theme::RED, share.sqrt())
                .gamma_multiply(0.25 + 0.5 * share);
            canvas.fill(spot - vec2(0.5, 0.5), spot + vec2(0.5, 0.5), color);
        }
        props::draw(&mut canvas, level, 0, None);
        plan::draw(&mut canvas, &plan::stops(game, moves));
        figures::markers(&mut canvas, &level.floors()[0]);
        drop(canvas);
        let title = (printable(level.title()), theme::AMBER);
        let lines = [title]
            .into_iter()
            .chain(sentences.iter().map(|line| (line.clone(), theme::TEXT)))
            .chain([(KEY.into(), theme::DIM)]);
        for (number, (line, color)) in lines.enumerate() {
            let at = words.min + vec2(14.0, LINE * (number as f32 + 1.0));
            ui.painter().text(at, Align2::LEFT_CENTER, line, FontId::proportional(16.0), color);
        }
    });

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x as u32, size.y as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.iter().flat_map(Color32::to_array).collect::<Vec<_>>())?;
    writer.finish()?;
    Ok(bytes)
}
