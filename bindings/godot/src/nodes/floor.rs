//! The node that puts its descendants on another floor.

use godot::prelude::*;

/// Puts the tile layers and other nodes below it on one floor of a building.
///
/// Tile layers under no such node are on floor 0. Sight and light never cross floors, and only a
/// `WatchkeepLink` leads from one to another.
///
/// If the floors lie side by side in the scene, everything is on the floor at its position. If any two
/// overlap, a node is on the floor that it lies under, unless its `floor_index` says otherwise.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepFloor {
    /// The floor's number. The world reads it when it is built.
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    #[init(val = 1)]
    pub index: i32,
    /// An area in global pixels that the floor covers besides its tiles. The world reads it when it is built.
    #[export]
    pub bounds: Rect2,
    base: Base<Node2D>,
}
