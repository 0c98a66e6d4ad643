//! The sentries of a level, and what they see.

use std::collections::BTreeMap;

use watchkeep::{Agent, Behavior, Cell, Closeness, Error, Subject, World, WorldDef};
use watchkeep_levels::{Level, Location, Marker, Prop, SentryKind};

use super::floors::{has_prop, location_of, zone_at};
use super::tricks::{SERVANT, is_disguised};
use super::{Mood, TURN_SECONDS};
use crate::builtin;

/// The behaviour that the level asks for.
pub fn behavior_of(level: &Level) -> Behavior {
    match level.settings().sentries {
        SentryKind::Guard if needs_watchmen(level) => builtin::watchman(),
        SentryKind::Guard => Behavior::guard(),
        _ => Behavior::sentry(),
    }
}

/// Whether the thief can do something that the stock guard would not understand.
fn needs_watchmen(level: &Level) -> bool {
    level.settings().has_blackjack
        || has_prop(level, |prop| matches!(prop, Prop::OilLamp(_) | Prop::Disguise))
}

/// A world with the level's floors, links, doors and lamps, and each sentry on his post with every
/// key. The level may be unfinished, as it is in the editor: a sentry's own post then stands in for
/// a missing place.
pub fn post_sentries(level: &Level, behavior: &Behavior) -> Result<World, Error> {
    post_sentries_in(level, behavior, Time::Turns)
}

#[derive(Clone, Copy)]
pub(super) enum Time {
    /// Everybody moves by cells.
    Turns,
    /// Everybody moves freely, at 60 ticks a second.
    Real,
}

pub(super) fn post_sentries_in(
    level: &Level,
    behavior: &Behavior,
    time: Time,
) -> Result<World, Error> {
    let def = WorldDef::new(level.grid().clone());
    let mut world = World::new(match time {
        Time::Turns => def.moving_by_cells().with_tick_seconds(TURN_SECONDS),
        Time::Real => def,
    })?;
    level.furnish(&mut world)?;
    let gem = level.locations_of(Marker::Gem).next();
    let places = [("gem", gem), ("alarm", level.alarm_locations().next())];
    for post in level.locations_of(Marker::Sentry) {
        let own = own_behavior_at(level, post);
        let mut sentry = level.sentry_def_at(post, own.as_ref().unwrap_or(behavior), &world);
        let mut world = world.on_floor(post.floor_id())?;
        if world.add_agent(sentry.clone()).is_err() {
            for (name, _) in places.iter().filter(|(_, place)| place.is_none()) {
                sentry = sentry.with_place(*name, world.cell_center(post.cell));
            }
            world.add_agent(sentry)?;
        }
    }
    Ok(world)
}

/// What drives the world's sentries, cameras and dogs apart. It need not be what the level asks for.
pub(super) fn behavior_in(world: &World, level: &Level) -> Behavior {
    let mut posted = world.agents().zip(level.locations_of(Marker::Sentry));
    let sentry = posted.find(|&(_, post)| own_behavior_at(level, post).is_none());
    sentry.map_or_else(|| behavior_of(level), |(sentry, _)| sentry.behavior().clone())
}

/// That of a camera or a dog, which no other takes the place of.
pub(super) fn own_behavior_at(level: &Level, post: Location) -> Option<Behavior> {
    let floor = &level.floors()[post.floor];
    let camera = floor.has_camera_at(post.cell).then(builtin::camera);
    camera.or_else(|| floor.has_dog_at(post.cell).then(builtin::hound))
}

/// Whether it is the stock behaviour of that name, or extends it.
pub(super) fn descends_from(behavior: &Behavior, name: &str, stock: fn() -> Behavior) -> bool {
    behavior.bases().any(|(base, _)| base == name) || *behavior == stock()
}

pub fn is_dog(sentry: Agent<'_>) -> bool {
    descends_from(sentry.behavior(), "dog", Behavior::dog)
}

pub(super) fn has_dogs(world: &World) -> bool {
    world.agents().any(is_dog)
}

/// It goes by the file's `name`, so a user's own behaviour can look like one.
pub fn is_camera(sentry: Agent<'_>) -> bool {
    sentry.behavior().name() == Some("camera")
}

/// The cells of that floor from `min` to `max` in which the player would be seen in the next turn,
/// and how well at best.
pub fn watched_cells(
    world: &World,
    level: &Level,
    floor: usize,
    min: Cell,
    max: Cell,
) -> BTreeMap<Cell, Closeness> {
    let mut watched = BTreeMap::new();
    let here = world.agents().filter(|&sentry| location_of(sentry).floor == floor);
    for sentry in here {
        let is_fooled = is_fooled(sentry, world);
        let is_overlooked = |cell| is_fooled && zone_at(&level.floors()[floor], cell).is_some();
        let cells = sentry.cells_in_sight(min, max).into_iter();
        for (cell, closeness) in cells.filter(|&(cell, _)| !is_overlooked(cell)) {
            let best = watched.entry(cell).or_insert(closeness);
            *best = closeness.max(*best);
        }
    }
    watched
}

/// Whether he takes the thief for a servant, where one belongs. The thief is the first target.
fn is_fooled(sentry: Agent<'_>, world: &World) -> bool {
    world.targets().next().is_some_and(|(thief, _)| {
        is_disguised(world, thief)
            && descends_from(sentry.behavior(), "watchman", builtin::watchman)
            && !sentry.has_recognized(Subject::Target(thief), SERVANT)
            && Mood::of(sentry) != Mood::Alarmed
    })
}
