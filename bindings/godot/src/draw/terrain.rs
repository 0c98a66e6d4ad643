//! Draws the terrain as agents know it: tinted, with a line round each kind.

use godot::prelude::*;
use watchkeep::{Cell, Direction, FloorId, Grid, Terrain};

use super::{Painter, palette};
use crate::convert::{to_godot, to_library};
use crate::simulation::Simulation;

const TINT: f32 = 0.2;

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
    let mut edges: Vec<(Color, Vec<Vector2>)> = Vec::new();
    for y in min.y..=max.y {
        let row = Vec::from_iter((min.x..=max.x).map(|x| Cell::new(x, y)));
        for run in row.chunk_by(|&a, &b| grid.terrain(a) == grid.terrain(b)) {
            let terrain = grid.terrain(run[0]);
            let Some(color) = color_of(terrain) else { continue };
            let [first, last] =
                [run[0], run[run.len() - 1]].map(|cell| layout.center_of(floor, cell));
            painter
                .rect(Rect2::from_position_end(first - half, last + half), color.with_alpha(TINT));

            let mut ends = Vec::new();
            for (&cell, side) in run.iter().flat_map(|cell| Direction::ALL.map(|side| (cell, side)))
            {
                if grid.terrain(cell.step(side)) != terrain {
                    let outward = to_godot(side.into()) * half;
                    let middle = layout.center_of(floor, cell) + outward;
                    ends.extend([middle - outward.orthogonal(), middle + outward.orthogonal()]);
                }
            }
            match edges.iter_mut().find(|it| it.0 == color) {
                Some((_, all)) => all.append(&mut ends),
                None => edges.push((color, ends)),
            }
        }
    }
    edges.into_iter().for_each(|(color, ends)| painter.lines(ends, color));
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
