//! Debug drawing.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr;

use watchkeep::{Overlay, Shape};

use super::View;
use crate::basics::WkVec2;
use crate::boundary::{List, Texts, WkResult, same_variants};
use crate::ids::{WkAgentId, WkWorldId};

/// One layer of debug drawing. They are listed in drawing order.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkOverlay {
    /// Terrain, doors, links and lamps.
    #[default]
    Map,
    /// Where squads think that their target could be, and their reports.
    Squads,
    /// The cells in which a target would be seen.
    Sight,
    /// Spots, zones, trails, and the scores of positions.
    Tactics,
    /// The cells that agents mean to enter.
    Paths,
    /// Their leads, chosen targets and places.
    Memory,
    /// Agents in the colours of their states, and targets.
    Bodies,
}
same_variants!(WkOverlay to Overlay { Map, Squads, Tactics, Sight, Paths, Memory, Bodies });

/// What a `WkShape` is.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkShapeKind {
    /// Filled, from `from` to `to`.
    #[default]
    Rect,
    /// Filled, round `from`.
    Disc,
    /// A pixel or two wide, from `from` to `to`.
    Line,
    /// A few characters, centred on `from`.
    Label,
}

/// A colour in sRGB, not premultiplied.
#[repr(C)]
pub struct WkColor {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

/// Something to draw, in your units.
#[repr(C)]
pub struct WkShape {
    pub kind: WkShapeKind,
    pub color: WkColor,
    pub from: WkVec2,
    pub to: WkVec2,
    /// Of a disc.
    pub radius: f32,
    /// Of a label. It is valid until the next `wk_world_shapes` on that world.
    pub text: *const c_char,
}

fn to_shape(shape: &Shape, labels: &mut Texts) -> Option<WkShape> {
    let (kind, [r, g, b, a], from, to, radius, text) = match *shape {
        Shape::Rect { min, max, color, .. } => {
            (WkShapeKind::Rect, color, min, max, 0.0, ptr::null())
        }
        Shape::Line { from, to, color, .. } => {
            (WkShapeKind::Line, color, from, to, 0.0, ptr::null())
        }
        Shape::Disc { center, radius, color, .. } => {
            (WkShapeKind::Disc, color, center, center, radius, ptr::null())
        }
        Shape::Label { at, ref text, color, .. } => {
            (WkShapeKind::Label, color, at, at, 0.0, labels.lend(text))
        }
        _ => return None,
    };
    let color = WkColor { r, g, b, a };
    Some(WkShape { kind, color, from: from.into(), to: to.into(), radius, text })
}

/// An upright rectangle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkBounds {
    pub min: WkVec2,
    pub max: WkVec2,
}

/// The corners of the floor's grid. Without a grid, the box round all agents and targets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_bounds(world: WkWorldId, bounds: *mut WkBounds) -> WkResult {
    world.get(bounds, |view| {
        let (min, max) = view.floor.bounds();
        Ok(WkBounds { min: min.into(), max: max.into() })
    })
}

/// Lists one layer's shapes within `bounds`, the lowest first. Unless `only` is null, what other
/// agents know is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_shapes(
    world: WkWorldId,
    overlay: MaybeUninit<WkOverlay>,
    bounds: WkBounds,
    only: WkAgentId,
    shapes: *mut WkShape,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|View { world, floor, labels, .. }| {
        let only = (only.value != 0)
            .then(|| world.agent(only.into()))
            .transpose()?
            .map(|agent| agent.id());
        let all =
            floor.shapes(WkOverlay::check(overlay)?, (bounds.min.into(), bounds.max.into()), only);
        labels.clear();
        List(shapes, capacity, count).fill(all.iter().filter_map(|shape| to_shape(shape, labels)))
    })
}
