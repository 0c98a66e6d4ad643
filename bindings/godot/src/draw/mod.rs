//! The editor's preview and the debug overlays. Both are lists of shapes in global pixels.

mod canvas;
mod editor;
mod painter;
mod terrain;

use godot::prelude::*;
use watchkeep::{Overlay, Shape};

pub use canvas::Canvas;
pub use editor::EditorPreview;
pub use painter::{Painter, Primitive, palette};

use crate::convert::{color, to_library};
use crate::map::{Outline, bounding_box};
use crate::nodes::WatchkeepWorld;
use crate::simulation::Simulation;

/// The library's layers, each with its bit in `debug_layers`. Its own map would hide the game, so bit 1
/// draws the editor's.
const LAYERS: [(u32, Overlay); 6] = [
    (2, Overlay::Squads),
    (4, Overlay::Sight),
    (8, Overlay::Tactics),
    (16, Overlay::Paths),
    (32, Overlay::Memory),
    (64, Overlay::Bodies),
];
const MAP_LAYER: u32 = 1;

/// What `debug_draw` shows of the part of the world that is on screen.
pub fn debug_overlays(
    simulation: &mut Simulation,
    world: &Gd<WatchkeepWorld>,
    layers: u32,
    only_floor: Option<u32>,
) -> Vec<Primitive> {
    let screen = world.get_viewport_rect();
    let to_global = world.get_canvas_transform().affine_inverse()
        * Transform2D::IDENTITY.translated(screen.center());
    let view =
        bounding_box(Outline::rect(screen.size).transformed(to_global).0).unwrap_or_default();
    let (layout, mut painter) =
        (&simulation.map.layout, Painter::new(&simulation.map.layout, only_floor));
    if layers & MAP_LAYER != 0 {
        draw_level(simulation, Some(view), &mut painter);
    }
    for floor in simulation.world.floors().filter_map(|floor| simulation.world.floor(floor).ok()) {
        if !painter.shows(floor.id()) {
            continue;
        }
        let corners =
            [view.position, view.end()].map(|it| to_library(it - layout.origin(floor.id())));
        let at = |point| layout.to_global(floor.id(), point);
        let overlays = LAYERS.iter().filter(|it| layers & it.0 != 0);
        for shape in overlays.flat_map(|it| floor.shapes(it.1, corners.into(), None)) {
            match shape {
                Shape::Rect { min, max, color: it, .. } => {
                    painter.rect(Rect2::from_position_end(at(min), at(max)), color(it))
                }
                Shape::Disc { center, radius, color: it, .. } => {
                    painter.disc(at(center), radius, color(it))
                }
                Shape::Line { from, to, color: it, .. } => {
                    painter.lines(vec![at(from), at(to)], color(it))
                }
                Shape::Label { at: point, text, color: it, .. } => {
                    painter.label(at(point), &text, color(it))
                }
                _ => {}
            }
        }
    }
    painter.finish()
}

/// The terrain within `view`, and each member.
fn draw_level(simulation: &Simulation, view: Option<Rect2>, painter: &mut Painter) {
    terrain::draw(simulation, view, painter);
    for (node, record) in simulation.members() {
        node.dyn_bind().draw(simulation, record, painter);
    }
}
