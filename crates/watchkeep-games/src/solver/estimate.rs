//! How far the thief still has to walk.

use std::collections::BTreeMap;

use watchkeep::{Door, DoorState};
use watchkeep_levels::{Level, Location, Marker, Prop};

use super::walks::{FAR, Steps, Walks, prop_at};
use crate::sentry::{Game, Move, props_of};

pub(super) struct Estimate {
    walks: Walks,
    /// The steps to the gem, as if no door or link were locked.
    through_locks: Steps,
    /// By the keys that he has: fetching the others on the way.
    with_keys: BTreeMap<u16, Steps>,
    /// Those in the level, a bit for each.
    locks: u16,
    /// For so many sets of keys. Nine keys make 512, which a large level has no room for.
    room: usize,
    /// Whether it has had to pretend that some doors or links are not locked.
    pub is_rough: bool,
}

impl Estimate {
    /// `door_steps` is what passing a shut door counts for.
    pub fn new(game: &Game, bytes: usize, door_steps: u32) -> Self {
        let level = game.level();
        let lock = |(_, prop)| if let Prop::LockedDoor(key) = prop { Some(key) } else { None };
        let locks =
            props_of(level).filter_map(lock).chain(level.links().iter().filter_map(|it| it.key));
        let locks = locks.fold(0, |all, key| all | 1 << key);
        let walks = Walks::new(level, door_steps);
        let through_locks = walks.flood(level, gem_as_goal(level), locks);
        let room = bytes / through_locks.bytes();
        Self { walks, through_locks, with_keys: BTreeMap::new(), locks, room, is_rough: false }
    }

    /// Never too many if a door counts for one step. He may slip through a lock behind a guard.
    pub fn at_least(&mut self, game: &Game) -> Option<u32> {
        let is_alone = game.sentries().next().is_none();
        let is_as_built = |(at, door): (Location, Door)| {
            door.state() == DoorState::Locked || !is_barred(game, at)
        };
        let steps = if is_alone && game.doors().all(is_as_built) {
            self.by_keys(game, game.location())
        } else {
            self.through_locks.from(game.location())
        };
        (steps != FAR).then_some(steps)
    }

    /// A better guess, which may be too many.
    pub fn likely(&mut self, game: &Game) -> Option<u32> {
        let (least, by_keys) = (self.at_least(game)?, self.by_keys(game, game.location()));
        Some(if by_keys == FAR { least } else { by_keys })
    }

    /// Whether it is a step along a shortest way, or opens a door on one.
    pub fn leads_on(&mut self, game: &Game, action: Move) -> bool {
        let Some(next) = game.heads_for(action) else { return false };
        let by_next =
            self.by_keys(game, next).checked_add(self.walks.steps_into(game.level(), next));
        !is_barred(game, next)
            && by_next.is_some_and(|steps| steps <= self.by_keys(game, game.location()))
    }

    fn by_keys(&mut self, game: &Game, from: Location) -> u32 {
        let held =
            Prop::KEYS.filter(|&key| game.thief().has_key(key)).fold(0, |all, key| all | 1 << key)
                & self.locks;
        self.steps_with(game.level(), held).from(from)
    }

    fn steps_with(&mut self, level: &Level, held: u16) -> &Steps {
        let is_too_many = 1 << (self.locks & !held).count_ones() > self.room + 1
            || self.with_keys.len() >= self.room;
        if held == self.locks || (is_too_many && !self.with_keys.contains_key(&held)) {
            self.is_rough |= held != self.locks;
            return &self.through_locks;
        }
        if !self.with_keys.contains_key(&held) {
            let mut goals = gem_as_goal(level);
            for (at, prop) in props_of(level) {
                if let Prop::Key(key) = prop
                    && self.locks & !held & 1 << key != 0
                {
                    goals.push((self.steps_with(level, held | 1 << key).from(at), at));
                }
            }
            goals.retain(|&(steps, _)| steps != FAR);
            self.with_keys.insert(held, self.walks.flood(level, goals, held));
        }
        &self.with_keys[&held]
    }
}

/// Whether the level has a door there to which he has no key.
fn is_barred(game: &Game, at: Location) -> bool {
    matches!(prop_at(game.level(), at), Some(Prop::LockedDoor(key)) if !game.thief().has_key(key))
}

fn gem_as_goal(level: &Level) -> Vec<(u32, Location)> {
    level.locations_of(Marker::Gem).map(|gem| (0, gem)).collect()
}
