//! The sentries of a level, and what they see.

use std::collections::BTreeMap;

use watchkeep::{
    Agent, AgentDef, Behavior, Cell, Closeness, Direction, Door, DoorState, Error, Vec2, Waypoint,
    World, WorldDef,
};
use watchkeep_levels::{Level, Orders, Prop, SentryKind};

use super::TURN_SECONDS;
use crate::builtin;

/// How long a guard with a route stays on his post in each round.
const SECONDS_ON_POST: f32 = 1.6;
/// A guard with no facing of his own picks the longest view, counted up to this.
const LONGEST_VIEW: usize = 16;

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
    world.set_ambient_light(f32::from(level.settings().light_percent) / 100.0)?;
    for (cell, prop) in level.props() {
        match prop {
            Prop::Door => world.add_door(cell, Door::new(DoorState::Shut))?,
            Prop::LockedDoor(key) => {
                world.add_door(cell, Door::new(DoorState::Locked).with_key(key))?
            }
            Prop::Lamp(radius) => _ = world.add_lamp(world.cell_center(cell), radius.into())?,
            _ => {}
        }
    }
    let (gem, alarms) = (level.gem(), level.alarms().collect::<Vec<_>>());
    for post in level.sentries() {
        let at = |cell| world.cell_center(cell);
        let (facing, stops) = (
            vector_of(facing_of(level, post)),
            level.orders(post).map_or(&[][..], |orders| &orders.route),
        );
        let route = stops.iter().filter(|stop| !level.grid().is_wall(stop.cell));
        let route = route.map(|stop| {
            Waypoint::new(at(stop.cell)).with_pause(f32::from(stop.pause_millis) / 1000.0)
        });
        let on_post = Waypoint::new(at(post)).with_pause(SECONDS_ON_POST).with_facing(facing);
        let camera = level.has_camera_at(post).then(builtin::camera);
        let mut sentry = AgentDef::new(camera.as_ref().unwrap_or(behavior), at(post))
            .with_facing(facing)
            .with_place("gem", at(gem.unwrap_or(post)));
        if !stops.is_empty() {
            sentry = sentry.with_route([on_post].into_iter().chain(route));
        }
        if let Some(Orders { squad: Some(squad), has_radio, .. }) = level.orders(post) {
            sentry = sentry.with_squad((*squad).into());
            sentry = if *has_radio { sentry.with_radio() } else { sentry };
        }
        let sentry =
            alarms.iter().fold(sentry, |sentry, &alarm| sentry.with_place("alarm", at(alarm)));
        let (sentry, stand_in) = (Prop::KEYS.fold(sentry, AgentDef::with_key), at(post));
        if world.add_agent(sentry.clone()).is_err() {
            world.add_agent(sentry.with_place("alarm", stand_in))?;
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

/// The way that a guard faces on his post.
pub fn facing_of(level: &Level, post: Cell) -> Direction {
    let view = |way: &Direction| {
        let line = std::iter::successors(Some(post.step(*way)), |cell| Some(cell.step(*way)));
        let is_clear = |&cell: &Cell| {
            !level.grid().terrain(cell).blocks_sight()
                && !matches!(level.prop_at(cell), Some(Prop::Door | Prop::LockedDoor(_)))
        };
        line.take(LONGEST_VIEW).take_while(is_clear).count()
    };
    let longest = || Direction::ALL.into_iter().rev().max_by_key(view);
    level.orders(post).and_then(|orders| orders.facing).or_else(longest).unwrap_or(Direction::Down)
}

pub(crate) fn vector_of(direction: Direction) -> Vec2 {
    let Cell { x, y } = Cell::default().step(direction);
    Vec2::new(x as f32, y as f32)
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
