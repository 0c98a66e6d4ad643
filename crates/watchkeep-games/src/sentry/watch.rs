//! The sentries of a level, and what they see.

use std::collections::BTreeMap;

use watchkeep::{Agent, Behavior, Cell, Closeness, Error, World, WorldDef};
use watchkeep_levels::{Level, Location, Marker, SentryKind};

use super::TURN_SECONDS;
use super::floors::{location_of, on_floor};
use crate::builtin;

/// The behaviour that the level asks for.
pub fn behavior_of(level: &Level) -> Behavior {
    match level.settings().sentries {
        SentryKind::Guard => Behavior::guard(),
        _ => Behavior::sentry(),
    }
}

/// A world with the level's floors, links, doors and lamps, and each sentry on his post with every
/// key. The level may be unfinished, as it is in the editor: a sentry's own post then stands in for
/// a missing place.
pub fn post_sentries(level: &Level, behavior: &Behavior) -> Result<World, Error> {
    let def = WorldDef::new(level.grid().clone()).moving_by_cells().with_tick_seconds(TURN_SECONDS);
    let mut world = World::new(def)?;
    level.furnish(&mut world)?;
    let gem = level.locations_of(Marker::Gem).next();
    let places = [("gem", gem), ("alarm", level.alarm_locations().next())];
    for post in level.locations_of(Marker::Sentry) {
        let camera = has_camera_at(level, post).then(builtin::camera);
        let mut sentry = level.sentry_def_at(post, camera.as_ref().unwrap_or(behavior), &world);
        on_floor(&mut world, post.floor_id(), |world| {
            world.add_agent(sentry.clone()).or_else(|_| {
                for (name, _) in places.iter().filter(|(_, place)| place.is_none()) {
                    sentry = sentry.with_place(*name, world.cell_center(post.cell));
                }
                world.add_agent(sentry)
            })
        })?;
    }
    Ok(world)
}

/// What drives the world's sentries, cameras apart. It need not be what the level asks for.
pub(super) fn behavior_in(world: &World, level: &Level) -> Behavior {
    let mut posted = world.agents().zip(level.locations_of(Marker::Sentry));
    let sentry = posted.find(|&(_, post)| !has_camera_at(level, post));
    sentry.map_or_else(|| behavior_of(level), |(sentry, _)| sentry.behavior().clone())
}

pub(super) fn has_camera_at(level: &Level, post: Location) -> bool {
    level.floors()[post.floor].has_camera_at(post.cell)
}

/// It goes by the file's `name`, so a user's own behaviour can look like one.
pub fn is_camera(sentry: Agent<'_>) -> bool {
    sentry.behavior().name() == Some("camera")
}

/// The cells of that floor from `min` to `max` in which the player would be seen in the next turn,
/// and how well at best.
pub fn watched_cells(
    world: &World,
    floor: usize,
    min: Cell,
    max: Cell,
) -> BTreeMap<Cell, Closeness> {
    let mut watched = BTreeMap::new();
    let here = world.agents().filter(|&sentry| location_of(sentry).floor == floor);
    for (cell, closeness) in here.flat_map(|sentry| sentry.cells_in_sight(min, max)) {
        let best = watched.entry(cell).or_insert(closeness);
        *best = closeness.max(*best);
    }
    watched
}
