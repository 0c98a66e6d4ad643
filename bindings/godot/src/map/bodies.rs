//! Reads the terrain of a static body, or of an area that has a label.

use godot::classes::{CollisionObject2D, StaticBody2D};
use godot::prelude::*;
use watchkeep::Terrain;

use super::labels::Label;
use super::outline::{Outline, bounding_box};
use crate::nodes::{WatchkeepAgent, WatchkeepDoor, WatchkeepObstacle};
use crate::problem::Problem;
use crate::scene::children;

#[derive(PartialEq)]
pub struct Body {
    /// In global pixels.
    pub outlines: Vec<Outline>,
    pub terrain: Terrain,
}

impl Body {
    /// A body with a wrong label counts as if it had none, and is noted in `problem`.
    pub fn read(
        body: &Gd<CollisionObject2D>,
        mask: u32,
        problem: &mut Option<Problem>,
    ) -> Option<Self> {
        let label = Label::of_node(body).map_err(|cause| *problem = Some(cause));
        let collides = body.get_collision_layer() & mask != 0 && is_static(body);
        let terrain = match label.unwrap_or(Label::Missing) {
            Label::Terrain(terrain) => terrain,
            Label::Missing if collides && !belongs_to_a_member(body) => Terrain::WALL,
            Label::Missing | Label::Ignore => return None,
        };

        let mut outlines = Vec::new();
        for owner in body.get_shape_owners().as_slice().iter().map(|owner| owner.cast_unsigned()) {
            if body.is_shape_owner_disabled(owner) {
                continue;
            }
            let transform = body.get_global_transform() * body.shape_owner_get_transform(owner);
            let shapes = (0..body.shape_owner_get_shape_count(owner))
                .filter_map(|index| body.shape_owner_get_shape(owner, index));
            outlines.extend(shapes.flat_map(Outline::of_shape).map(|it| it.transformed(transform)));
        }
        Some(Self { outlines, terrain })
    }

    pub fn extent(&self) -> Option<Rect2> {
        bounding_box(self.outlines.iter().flat_map(|outline| outline.0.iter().copied()))
    }
}

pub fn is_static(body: &Gd<CollisionObject2D>) -> bool {
    body.clone().try_cast::<StaticBody2D>().is_ok()
}

/// The body of a door, an agent or an obstacle is known to the world as that.
fn belongs_to_a_member(body: &Node) -> bool {
    body.get_parent().is_some_and(|parent| parent.try_cast::<WatchkeepDoor>().is_ok())
        || !children::<WatchkeepDoor>(body).is_empty()
        || !children::<WatchkeepAgent>(body).is_empty()
        || !children::<WatchkeepObstacle>(body).is_empty()
}
