//! The names that level designers give to walls and floor, in their [`plain`] form.

use super::properties::plain;

pub(super) const COLLISION: [&str; 10] = [
    "collision",
    "collisions",
    "collisionlayer",
    "collide",
    "collides",
    "collider",
    "colliders",
    "collidable",
    "solid",
    "solids",
];
/// These are often for show, so they count only where none of the others is found.
pub(super) const WALLS: [&str; 2] = ["wall", "walls"];
/// A name with one of these in it is never taken for walls unasked, but is pointed out.
const HINTS: [&str; 7] =
    ["colli", "solid", "iswall", "obstacle", "barrier", "impassable", "blocke"];
/// In an IntGrid of collisions, values with these names are not walls.
pub(super) const OPEN: [&str; 12] = [
    "floor", "floors", "ground", "empty", "none", "air", "open", "free", "walkable", "passable",
    "ladder", "ladders",
];
pub(super) const PASSABLE: [&str; 4] = ["walkable", "passable", "iswalkable", "ispassable"];
pub(super) const CREAKY: [&str; 3] = ["creaky", "creak", "creakyfloor"];

const LONGEST_NAME: usize = 64;

/// Tests a name as the file has it.
pub(super) type IsCalled<'a> = &'a dyn Fn(&str) -> bool;

pub(super) fn is_among(name: &str, names: &[&str]) -> bool {
    name.len() <= LONGEST_NAME && names.contains(&&*plain(name))
}

pub(super) fn means_walls(name: &str) -> bool {
    means_collision(name) || is_among(name, &WALLS)
}

pub(super) fn means_collision(name: &str) -> bool {
    is_among(name, &COLLISION)
}

pub(super) fn suggests_walls(name: &str) -> bool {
    let has_hint = |name: String| HINTS.iter().any(|hint| name.contains(hint));
    means_walls(name) || (name.len() <= LONGEST_NAME && has_hint(plain(name)))
}
