//! Finds things in the scene tree: a node's world, floor and body, and the points that it stands for.

use std::iter::successors;

use godot::classes::{CollisionObject2D, Marker2D, Path2D, Viewport};
use godot::prelude::*;

use crate::convert::optional;
use crate::nodes::{WatchkeepFloor, WatchkeepWaypoint, WatchkeepWorld};

/// Every world is in this group.
pub const WORLDS: &str = "_watchkeep_worlds";

/// A reference to a node that may have been freed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct NodeRef(Option<InstanceId>);

impl NodeRef {
    pub fn to<T: GodotClass>(node: Option<&Gd<T>>) -> Self {
        Self(node.map(Gd::instance_id))
    }

    pub fn get<T: GodotClass>(self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }

    /// Only such a node has a global position.
    pub fn in_tree(self) -> Option<Gd<Node2D>> {
        self.get::<Node2D>().filter(|node| node.is_inside_tree())
    }

    /// What a save holds of it. It is empty if there is no node.
    pub fn path_from(self, owner: &Node) -> String {
        self.in_tree().map(|it| owner.get_path_to(&it).to_string()).unwrap_or_default()
    }

    /// Goes back to the node at a saved path. If nothing is there, as after a renaming, it stays as it is.
    pub fn restore(&mut self, owner: &Node, path: &str) {
        if path.is_empty() {
            *self = Self::default();
        } else if let Some(node) = owner.try_get_node_as::<Node2D>(path) {
            *self = Self::to(Some(&node));
        }
    }
}

pub fn ancestors(node: &Node) -> impl Iterator<Item = Gd<Node>> + use<> {
    successors(node.get_parent(), |it| it.get_parent())
}

/// The node and all that lies below it, in tree order.
pub fn subtree(root: Gd<Node>) -> Vec<Gd<Node>> {
    let (mut nodes, mut waiting) = (Vec::new(), vec![root]);
    while let Some(node) = waiting.pop() {
        let first = waiting.len();
        waiting.extend(node.get_children().iter_shared());
        waiting[first..].reverse();
        nodes.push(node);
    }
    nodes
}

pub fn children<T: Inherits<Node>>(node: &Node) -> Vec<Gd<T>> {
    node.get_children().iter_shared().filter_map(|child| child.try_cast().ok()).collect()
}

/// The nearest ancestor that is a world or has one as a child gives a node its world. The search ends
/// at a viewport.
pub fn world_of(node: &Node) -> Option<Gd<WatchkeepWorld>> {
    let worlds = node.get_tree_or_null()?.get_nodes_in_group(WORLDS);
    for ancestor in ancestors(node) {
        let is_its_child = |world: &Gd<Node>| world.get_parent().as_ref() == Some(&ancestor);
        let own = worlds.iter_shared().find(|world| *world == ancestor);
        if let Some(world) = own.or_else(|| worlds.iter_shared().find(is_its_child)) {
            return world.try_cast().ok();
        } else if ancestor.try_cast::<Viewport>().is_ok() {
            break;
        }
    }
    None
}

/// The index of the floor that a node lies under.
pub fn floor_of(node: &Node) -> Option<u32> {
    let floor = ancestors(node).find_map(|it| it.try_cast::<WatchkeepFloor>().ok())?;
    optional(floor.bind().index)
}

/// What moves for an agent or a target: its parent if that is a physics body or an area, or else itself.
pub fn body_of(node: &Gd<Node2D>) -> Gd<Node2D> {
    let parent = node.get_parent().and_then(|it| it.try_cast::<CollisionObject2D>().ok());
    parent.map_or_else(|| node.clone(), Gd::upcast)
}

/// What explanations call an agent or a target. The library takes 64 characters.
pub fn name_of(node: &Gd<Node2D>) -> String {
    body_of(node).get_name().to_string().chars().filter(|it| !it.is_control()).take(64).collect()
}

/// A point of a route or a place.
#[derive(Clone, Copy, Default)]
pub struct Point {
    pub position: Vector2,
    pub floor: Option<u32>,
    /// The floor that its node lies under, or else 0. A bare position has none.
    pub node_floor: Option<u32>,
    /// `None` leaves it to the agent.
    pub pause: Option<f32>,
    pub facing: Option<Vector2>,
}

/// A path gives its curve, a node with markers or waypoints as children gives those, and any other node
/// gives itself.
pub fn points_of(node: &Gd<Node2D>) -> Vec<Point> {
    if let Ok(path) = node.clone().try_cast::<Path2D>() {
        return points_of_path(&path);
    }
    let is_marker = |child: &&Gd<Node2D>| {
        (*child).clone().try_cast::<Marker2D>().is_ok()
            || (*child).clone().try_cast::<WatchkeepWaypoint>().is_ok()
    };
    let markers = Vec::from_iter(children(node).iter().filter(is_marker).map(point_of));
    if markers.is_empty() { vec![point_of(node)] } else { markers }
}

fn point_of(node: &Gd<Node2D>) -> Point {
    let point = Point {
        position: node.get_global_position(),
        node_floor: floor_of(node).or(Some(0)),
        ..Point::default()
    };
    match node.clone().try_cast::<WatchkeepWaypoint>() {
        Ok(waypoint) => waypoint.bind().describe(point),
        Err(_) => point,
    }
}

fn points_of_path(path: &Gd<Path2D>) -> Vec<Point> {
    /// A curved stretch is walked as this many straight ones.
    const PIECES: u8 = 4;
    let Some(curve) = path.get_curve() else { return Vec::new() };
    let (transform, node_floor) = (path.get_global_transform(), floor_of(path).or(Some(0)));
    let point =
        |local, pause| Point { position: transform * local, node_floor, pause, ..Point::default() };

    let (count, mut points) = (curve.get_point_count(), Vec::new());
    for index in 0..count {
        points.push(point(curve.get_point_position(index), None));
        if index + 1 < count
            && [curve.get_point_out(index), curve.get_point_in(index + 1)] != [Vector2::ZERO; 2]
        {
            let along = (1..PIECES).map(|piece| f32::from(piece) / f32::from(PIECES));
            points.extend(along.map(|along| point(curve.sample(index, along), Some(0.0))));
        }
    }
    // The editor closes a curve by repeating its first point.
    if let [first, .., last] = points[..]
        && first.position == last.position
    {
        points.pop();
    }
    points
}
