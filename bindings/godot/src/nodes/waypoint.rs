//! One stop on a route.

use godot::prelude::*;

use crate::convert::optional;
use crate::scene::Point;

/// A stop on a patrol route, with a pause, a facing and a floor of its own.
///
/// Put several under any `Node2D`, and make that an agent's `route`. For a route without these details,
/// a `Path2D` is quicker to draw.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepWaypoint {
    /// How long the agent waits here, or -1 for its `route_pause`.
    #[export(range = (-1.0, 30.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = -1.0)]
    pause: f32,
    /// Whether the waiting agent faces along this node's x axis. Otherwise it looks left and right.
    #[export]
    sets_facing: bool,
    /// Its floor, or -1 to find that as `WatchkeepFloor` describes.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[init(val = -1)]
    floor_index: i32,
    base: Base<Node2D>,
}

impl WatchkeepWaypoint {
    pub fn describe(&self, point: Point) -> Point {
        let facing = self.sets_facing.then(|| self.base().get_global_transform().a);
        let pause = if self.pause < 0.0 { None } else { Some(self.pause) };
        Point { floor: optional(self.floor_index), pause, facing, ..point }
    }
}
