//! The sentries of a level, and what they see.

use std::collections::BTreeMap;

use watchkeep::{AgentDef, Behavior, Cell, Closeness, Error, World, WorldDef};
use watchkeep_levels::Level;

/// A world with each sentry on his post. The level may be unfinished, as it is in the editor:
/// a sentry's own post then stands in for a missing place.
pub fn post_sentries(level: &Level, behavior: &Behavior) -> Result<World, Error> {
    let mut world = World::new(WorldDef::new(level.grid().clone()))?;
    let (gem, alarm) = (level.gem(), level.alarm());
    for post in level.sentries() {
        let sentry = AgentDef::new(behavior, world.cell_center(post))
            .with_place("gem", world.cell_center(gem.unwrap_or(post)))
            .with_place("alarm", world.cell_center(alarm.unwrap_or(post)));
        world.add_agent(sentry)?;
    }
    Ok(world)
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
