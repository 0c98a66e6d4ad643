//! The sentries of a level, and what they see.

use std::collections::BTreeMap;

use watchkeep::{Agent, Behavior, Cell, Closeness, Error, World, WorldDef};
use watchkeep_levels::{Level, SentryKind};

use super::TURN_SECONDS;
use crate::builtin;

/// The behaviour that the level asks for.
pub fn behavior_of(level: &Level) -> Behavior {
    match level.settings().sentries {
        SentryKind::Guard => Behavior::guard(),
        _ => Behavior::sentry(),
    }
}

/// A world with the level's doors and lamps, and each sentry on his post with every key. The level
/// may be unfinished, as it is in the editor: a sentry's own post then stands in for a missing place.
pub fn post_sentries(level: &Level, behavior: &Behavior) -> Result<World, Error> {
    let def = WorldDef::new(level.grid().clone()).moving_by_cells().with_tick_seconds(TURN_SECONDS);
    let mut world = World::new(def)?;
    level.furnish(&mut world)?;
    let places = [("gem", level.gem()), ("alarm", level.alarms().next())];
    for post in level.sentries() {
        let camera = level.has_camera_at(post).then(builtin::camera);
        let mut sentry = level.sentry_def(post, camera.as_ref().unwrap_or(behavior), &world);
        if world.add_agent(sentry.clone()).is_err() {
            for (name, _) in places.iter().filter(|(_, cell)| cell.is_none()) {
                sentry = sentry.with_place(*name, world.cell_center(post));
            }
            world.add_agent(sentry)?;
        }
    }
    Ok(world)
}

/// What drives the world's sentries, cameras apart. It need not be what the level asks for.
pub(super) fn behavior_in(world: &World, level: &Level) -> Behavior {
    let mut posted = world.agents().zip(level.sentries());
    let sentry = posted.find(|&(_, post)| !level.has_camera_at(post));
    sentry.map_or_else(|| behavior_of(level), |(sentry, _)| sentry.behavior().clone())
}

/// It goes by the file's `name`, so a user's own behaviour can look like one.
pub fn is_camera(sentry: Agent<'_>) -> bool {
    sentry.behavior().name() == Some("camera")
}

/// The cells from `min` to `max` in which the player would be seen in the next turn, and how well
/// at best.
pub fn watched_cells(world: &World, min: Cell, max: Cell) -> BTreeMap<Cell, Closeness> {
    let mut watched = BTreeMap::new();
    for (cell, closeness) in world.agents().flat_map(|sentry| sentry.cells_in_sight(min, max)) {
        let best = watched.entry(cell).or_insert(closeness);
        *best = closeness.max(*best);
    }
    watched
}
