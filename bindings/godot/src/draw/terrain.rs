//! Draws the terrain as agents know it: tinted and hatched, with a line round each kind.

use godot::prelude::*;
use watchkeep::{Cell, Direction, FloorId, Grid, Terrain};

use super::{Painter, palette};
use crate::convert::{to_godot, to_library};
use crate::simulation::Simulation;

const TINT: f32 = 0.08;
const HATCHING: f32 = 0.3;

pub fn draw(simulation: &Simulation, view: Option<Rect2>, painter: &mut Painter) {
    for floor in simulation.world.floors() {
        if let Some(grid) = simulation.world.floor(floor).ok().and_then(|it| it.grid())
            && let Some(rect) = simulation.map.layout.rect(floor).filter(|_| painter.shows(floor))
            && let Some(shown) = view.map_or(Some(rect), |view| view.intersect(rect))
        {
            let corners = [shown.position, shown.end()];
            let [min, max] =
                corners.map(|it| simulation.world.cell_at(to_library(it - rect.position)));
            let max =
                Cell::new(max.x.min(grid.width() as i32 - 1), max.y.min(grid.height() as i32 - 1));
            draw_cells(simulation, (floor, grid), (min, max), painter);
            painter.framed_rect(rect, palette::WALL, 0.0);
        }
    }
}

fn draw_cells(
    simulation: &Simulation,
    (floor, grid): (FloorId, &Grid),
    (min, max): (Cell, Cell),
    painter: &mut Painter,
) {
    let layout = &simulation.map.layout;
    let half = Vector2::splat(layout.cell_size / 2.0);
    // Lines of one colour are drawn in one call.
    let mut batches: Vec<(Color, Vec<Vector2>)> = Vec::new();
    let mut add = |color, ends: [Vector2; 2]| match batches.iter_mut().find(|it| it.0 == color) {
        Some((_, all)) => all.extend(ends),
        None => batches.push((color, ends.into())),
    };
    for y in min.y..=max.y {
        let row = Vec::from_iter(
            (min.x..=max.x).map(|x| (Cell::new(x, y), grid.terrain(Cell::new(x, y)))),
        );
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            let Some(color) = color_of(run[0].1) else { continue };
            let [first, last] =
                [run[0], run[run.len() - 1]].map(|it| layout.center_of(floor, it.0));
            painter
                .rect(Rect2::from_position_end(first - half, last + half), color.with_alpha(TINT));
            for &(cell, terrain) in run {
                let center = layout.center_of(floor, cell);
                if (cell.x + cell.y + 1) % (layout.subdivision as i32 / 2).max(1) == 0 {
                    add(
                        color.with_alpha(HATCHING),
                        [center - half.orthogonal(), center + half.orthogonal()],
                    );
                }
                for side in
                    Direction::ALL.into_iter().filter(|&it| grid.terrain(cell.step(it)) != terrain)
                {
                    let outward = to_godot(side.into()) * half;
                    add(
                        color,
                        [-1.0, 1.0].map(|end| center + outward + outward.orthogonal() * end),
                    );
                }
            }
        }
    }
    batches.into_iter().for_each(|(color, ends)| painter.lines(ends, color));
}

fn color_of(terrain: Terrain) -> Option<Color> {
    Some(match terrain {
        Terrain::FLOOR => return None,
        Terrain::GLASS => palette::ICE,
        Terrain::LOW_WALL => palette::GREEN,
        _ if terrain.cost().is_none() => palette::WALL,
        _ if terrain.blocks_sight() => palette::VIOLET,
        _ => palette::WOOD,
    })
}
