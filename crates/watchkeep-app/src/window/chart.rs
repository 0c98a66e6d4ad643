//! A level's report as a picture: how often each cell is watched, and the best win.

use eframe::egui::{Align2, Color32, FontId, Rect, Vec2, pos2, vec2};
use watchkeep_games::sentry::{Game, Move};
use watchkeep_levels::Level;

use super::camera::{Stage, View, center_of};
use super::canvas::Canvas;
use super::offscreen::Offscreen;
use super::{figures, plan, props, terrain, theme};
use crate::output::printable;
use crate::words::floor_label;

const LARGEST_CELL: f32 = 40.0;
const LONGEST_SIDE: f32 = 2048.0;
const NARROWEST: f32 = 760.0;
const LINE: f32 = 24.0;
const KEY: &str = "The redder a cell, the more often it is watched. Pale rings mark waits, and amber ones throws.";

/// The report of a level, as a PNG.
pub fn chart(
    game: &Game,
    heat: &[Vec<f32>],
    moves: &[Move],
    sentences: &[String],
) -> Result<Vec<u8>, png::EncodingError> {
    let stops = plan::stops(game, moves);
    let lines = sentences.iter().map(|line| (line.clone(), theme::TEXT));
    let lines = Vec::from_iter(lines.chain([(KEY.into(), theme::DIM)]));
    annotated_map(game.level(), heat, &|canvas, floor| plan::draw(canvas, floor, &stops), &lines)
}

/// As a PNG, with each floor below the one before and the lines below those. `annotate` draws on a floor.
pub(super) fn annotated_map(
    level: &Level,
    heat: &[Vec<f32>],
    annotate: &dyn Fn(&mut Canvas, usize),
    lines: &[(String, Color32)],
) -> Result<Vec<u8>, png::EncodingError> {
    let sizes = || level.floors().iter().map(|floor| floor.grid().size());
    let cells = sizes().fold(Vec2::ZERO, |all, size| vec2(all.x.max(size.x), all.y + size.y));
    let cell = LARGEST_CELL.min(LONGEST_SIDE / cells.max_elem());
    let heading = if level.floors().len() > 1 { LINE } else { 0.0 };
    let board_height: f32 = sizes().map(|size| heading + (size.y * cell).round()).sum();
    let width = (cells.x * cell).round().max(NARROWEST);
    let size = vec2(width, board_height + LINE * (lines.len() as f32 + 2.0));
    let mut screen = Offscreen::new(size);
    let (_, words) = screen.rect.split_top_bottom_at_y(board_height);
    let pixels = screen.draw(|ui, art| {
        let mut top = 0.0;
        for (number, (floor, heat)) in level.floors().iter().zip(heat).enumerate() {
            if let Some(label) = floor_label(level, number) {
                let (at, font) = (pos2(14.0, top + LINE / 2.0), FontId::proportional(16.0));
                ui.painter().text(at, Align2::LEFT_CENTER, label, font, theme::DIM);
            }
            let cells = floor.grid().size();
            let room = vec2(width, (cells.y * cell).round());
            let picture = Rect::from_min_size(pos2(0.0, top + heading), room);
            top = picture.bottom();
            let mut canvas = Canvas::new(ui, art, View::of_stage(picture, cells));
            terrain::draw(&mut canvas, floor);
            for (cell, &share) in floor.grid().cells().zip(heat).filter(|&(_, &share)| share > 0.0)
            {
                let color = theme::AMBER.lerp_to_gamma(theme::RED, share.sqrt());
                let (spot, color) = (center_of(cell), color.gamma_multiply(0.25 + 0.5 * share));
                canvas.fill(spot - vec2(0.5, 0.5), spot + vec2(0.5, 0.5), color);
            }
            props::draw(&mut canvas, level, number, None);
            annotate(&mut canvas, number);
            figures::markers(&mut canvas, floor);
        }
        let title = (printable(level.title()), theme::AMBER);
        for (number, (line, color)) in [title].iter().chain(lines).cloned().enumerate() {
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
