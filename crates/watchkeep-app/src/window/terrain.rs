//! Draws floors, carpets and walls.

use eframe::egui::{Color32, Stroke, StrokeKind, pos2, vec2};
use watchkeep::{Cell, Direction};
use watchkeep_games::sentry::zone_at;
use watchkeep_levels::{LevelFloor, Tile};

use super::art::Sprite;
use super::camera::{View, center_of};
use super::canvas::Canvas;
use super::theme;

/// Smaller cells are drawn as flat colour.
const SMALLEST_DRAWN_CELL: f32 = 9.0;
/// Nothing is drawn finer than this, which bounds the work on the largest level.
const SMALLEST_BLOCK: f32 = 2.0;
/// How much of a wall's cell is its top, where its face shows below.
const WALL_TOP: f32 = 0.55;
const RIM: f32 = 0.06;
const HEM: f32 = 0.09;

fn cells_in_view(view: View) -> impl Iterator<Item = Cell> {
    let (min, max) = view.bounds();
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Cell::new(x, y)))
}

pub fn draw(canvas: &mut Canvas, floor: &LevelFloor) {
    let view = canvas.view;
    if view.cell < SMALLEST_DRAWN_CELL {
        draw_overview(canvas, floor);
    } else {
        cells_in_view(view).for_each(|cell| draw_tile(canvas, floor, cell));
        for cell in cells_in_view(view) {
            if let Tile::Costly(cost) = floor.tile(cell) {
                canvas.text(center_of(cell), 0.42, theme::DIM, cost);
            }
        }
    }
    let edge = Stroke::new(1.5, theme::RAISED);
    canvas.painter().rect_stroke(view.level_rect(), 2.0, edge, StrokeKind::Outside);
}

fn draw_tile(canvas: &mut Canvas, floor: &LevelFloor, cell: Cell) {
    let grid = floor.grid();
    let is_floor = |direction| !grid.is_wall(cell.step(direction));
    let is_worn = (cell.x * 7 + cell.y * 13 + cell.x * cell.y) % 11 == 0;
    let is_in_a_zone = |cell| zone_at(floor, cell).is_some();
    let sprite = match floor.tile(cell) {
        Tile::Wall if is_floor(Direction::Down) => Sprite::WallFace,
        Tile::Wall => Sprite::WallTop,
        Tile::Creaky => Sprite::Creaky,
        Tile::Costly(_) => Sprite::Puddle,
        _ if is_in_a_zone(cell) => Sprite::Carpet,
        _ if is_worn => Sprite::WornFloor,
        _ => Sprite::Floor,
    };
    canvas.tile(sprite, cell, Color32::WHITE);

    let corner = pos2(cell.x as f32, cell.y as f32);
    let mut band = |min: (f32, f32), max: (f32, f32), color| {
        canvas.fill(corner + vec2(min.0, min.1), corner + vec2(max.0, max.1), color);
    };
    if !grid.is_wall(cell) {
        if !is_floor(Direction::Up) && cell.y > 0 {
            band((0.0, 0.0), (1.0, 0.14), Color32::from_black_alpha(60));
        }
        // A hem runs along a zone's open edges.
        let ends = |&(way, ..): &(Direction, _, _)| {
            is_in_a_zone(cell) && is_floor(way) && !is_in_a_zone(cell.step(way))
        };
        let hems = [
            (Direction::Up, (0.0, 0.0), (1.0, HEM)),
            (Direction::Down, (0.0, 1.0 - HEM), (1.0, 1.0)),
            (Direction::Left, (0.0, 0.0), (HEM, 1.0)),
            (Direction::Right, (1.0 - HEM, 0.0), (1.0, 1.0)),
        ];
        hems.into_iter().filter(ends).for_each(|(_, min, max)| band(min, max, theme::CARPET_HEM));
        return;
    }
    // A rim runs round the tops of walls, wherever they meet floor or a neighbour's face.
    let bottom = if sprite == Sprite::WallFace { WALL_TOP + RIM } else { 1.0 };
    if is_floor(Direction::Up) {
        band((0.0, 0.0), (1.0, RIM), theme::STONE);
    }
    for (side, left) in [(Direction::Left, 0.0), (Direction::Right, 1.0 - RIM)] {
        if is_floor(side) {
            band((left, 0.0), (left + RIM, bottom), theme::STONE);
        } else if !grid.is_wall(cell.step(side).step(Direction::Down)) {
            band((left, WALL_TOP), (left + RIM, bottom), theme::STONE);
        }
    }
}

fn draw_overview(canvas: &mut Canvas, floor: &LevelFloor) {
    let (min, max) = canvas.view.bounds();
    let block = (SMALLEST_BLOCK / canvas.view.cell).ceil() as i32;
    let color_at = |x, y| match floor.tile(Cell::new(x, y)) {
        Tile::Wall => theme::WALL,
        Tile::Creaky => theme::WOOD,
        Tile::Costly(_) => theme::WATER,
        Tile::Floor if zone_at(floor, Cell::new(x, y)).is_some() => theme::CARPET,
        _ => theme::FLOOR,
    };
    let spot = |x: i32, y: i32| pos2(x.min(max.x + 1) as f32, y.min(max.y + 1) as f32);
    // Blocks start at multiples of their size, so that the picture does not shimmer as it pans.
    for y in (min.y / block * block..=max.y).step_by(block as usize) {
        let mut x = min.x / block * block;
        while x <= max.x {
            let (start, color) = (x, color_at(x, y));
            while x <= max.x && color_at(x, y) == color {
                x += block;
            }
            canvas.fill(spot(start, y), spot(x, y + block), color);
        }
    }
}
