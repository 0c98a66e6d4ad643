//! The library's debug shapes, as gizmos.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::gizmos::Gizmos;
use bevy_math::{Rect, Vec2};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use watchkeep::{FloorId, Overlay, Shape};

use crate::Simulation;

/// A label's height, in tiles.
const LABEL_SIZE: f32 = 0.35;

/// Draws what the agents see, remember and plan, as [`DebugShapes`] says. Add it after
/// [`WatchkeepPlugin`](crate::WatchkeepPlugin) and Bevy's `GizmoPlugin`.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct WatchkeepGizmosPlugin {}

/// Which debug shapes are drawn. Change it at any time.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(Resource, Clone, Default)]
#[non_exhaustive]
pub struct DebugShapes {
    /// All of them, by default. With none, nothing is spent.
    #[reflect(ignore)]
    pub overlays: Vec<Overlay>,
    /// What the other agents know is left out.
    pub only: Option<Entity>,
    /// The part of Bevy's world to draw. On a large map, give what the camera shows.
    pub within: Option<Rect>,
    /// The number of the floor to draw.
    pub floor: u32,
}

impl Default for DebugShapes {
    fn default() -> Self {
        Self { overlays: Overlay::all().collect(), only: None, within: None, floor: 0 }
    }
}

impl Plugin for WatchkeepGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<DebugShapes>()
            .init_resource::<DebugShapes>()
            .add_systems(PostUpdate, draw);
    }
}

fn draw(shown: Res<DebugShapes>, simulation: Res<Simulation>, mut gizmos: Gizmos) {
    if shown.overlays.is_empty() {
        return;
    }
    let (world, at) = (simulation.world(), |position| simulation.to_bevy(position));
    let Ok(floor) = world.floor(FloorId::new(shown.floor)) else { return };
    let corners = |Rect { min, max }| {
        (
            simulation.to_simulation(Vec2::new(min.x, max.y)),
            simulation.to_simulation(Vec2::new(max.x, min.y)),
        )
    };
    let bounds = shown.within.map_or_else(|| floor.bounds(), corners);
    let only = shown.only.and_then(|entity| simulation.agent(entity)).map(|agent| agent.id());
    // A line is far thinner than the fill that a faint colour was meant for.
    let tint =
        |[red, green, blue, opacity]: [u8; 4]| Color::srgba_u8(red, green, blue, opacity.max(128));
    for shape in shown.overlays.iter().flat_map(|&overlay| floor.shapes(overlay, bounds, only)) {
        match shape {
            Shape::Rect { min, max, color, .. } => {
                let rect = Rect::from_corners(at(min), at(max));
                gizmos.rect_2d(rect.center(), rect.size(), tint(color));
            }
            Shape::Disc { center, radius, color, .. } => {
                gizmos.circle_2d(at(center), radius, tint(color));
            }
            Shape::Line { from, to, color, .. } => gizmos.line_2d(at(from), at(to), tint(color)),
            Shape::Label { at: center, text, color, .. } => {
                gizmos.text_2d(
                    at(center),
                    &text,
                    LABEL_SIZE * world.cell_size() * world.subdivision() as f32,
                    Vec2::ZERO,
                    tint(color),
                );
            }
            _ => {}
        }
    }
}
