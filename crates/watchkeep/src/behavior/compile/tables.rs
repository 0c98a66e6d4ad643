//! Compiles the tables that configure an agent's parts: its senses, memory, suspicion, body, squad
//! and flock.

use super::names::Compiler;
use super::value::Value;
use crate::behavior::flock::FlockDef;
use crate::behavior::units::*;
use crate::grid::ConeAngle;
use crate::kinds::Kinds;
use crate::math::ONE;
use crate::memory::{Importance, MemoryDef};
use crate::motion::BodyDef;
use crate::names::{Id, NameId, Namespace};
use crate::search::SearchMap;
use crate::sense::{Hearing, Sight};
use crate::squad::{MAX_MEMBERS, SquadDef};
use crate::suspicion::{Level, SuspicionDef};
use crate::targeting::TargetingDef;

const MAX_CAPACITY: i64 = 1_000_000;

pub(super) fn sight(table: Value<'_>) -> Sight {
    let [range, near, angle, peripheral, keep_range, dark_range, touch] =
        table.fields(["range", "near", "angle", "peripheral", "keep_range", "dark_range", "touch"]);
    let limit = range.unsigned(LENGTH).unwrap_or(if range.is_absent() { u32::MAX } else { 0 });
    let keep = keep_range.unsigned(LENGTH).unwrap_or(limit);
    keep_range.check(keep >= limit, "`keep_range` needs a `range`, and must be at least that");
    let peripheral = peripheral.given().and_then(|table| {
        let [wide_angle, range] = table.fields(["angle", "range"]);
        wide_angle.check(!angle.is_absent(), "`peripheral` needs an `angle` for the main cone");
        let range = range.unsigned(LENGTH).unwrap_or(limit);
        Some((ConeAngle::of(wide_angle.required().exact(ANGLE)?), range))
    });
    Sight {
        range: limit,
        near: near.unsigned_or(LENGTH, 0.0),
        keep_range: keep,
        dark_range: dark_range.unsigned(LENGTH).unwrap_or(limit),
        touch: touch.unsigned_or(LENGTH, 0.0),
        cone: angle.exact(ANGLE).map(ConeAngle::of),
        peripheral,
    }
}

pub(super) fn hearing(table: Value<'_>) -> Hearing {
    let [range, walls] = table.fields(["range", "through_walls"]);
    let through_walls = walls.flag().unwrap_or(true);
    walls.check(through_walls || !range.is_absent(), "sound that goes round walls needs a `range`");
    Hearing { range: range.unsigned(LENGTH).unwrap_or(u32::MAX), through_walls }
}

pub(super) fn memory(table: Value<'_>, kinds: &Kinds) -> MemoryDef {
    let [capacity, drop, forget_after, importance] =
        table.fields(["capacity", "drop", "forget_after", "importance"]);
    let (count, limits) =
        (capacity.whole(), format!("the capacity must be from 1 to {MAX_CAPACITY}"));
    capacity.check(count.is_none_or(|count| (1..=MAX_CAPACITY).contains(&count)), &limits);
    let drop =
        Vec::from_iter(drop.list().iter().filter_map(|it| it.word(&["reached", "unreachable"])));
    let [sighting, noise, door] = [ONE as u32; 3];
    let is_ranked = kinds.defs.iter().any(|kind| kind.importance.is_some());
    let by_kinds = is_ranked.then_some(Importance { sighting, noise, door });
    MemoryDef {
        capacity: count.map(|count| count as u32),
        drop_reached: drop.contains(&0),
        drop_unreachable: drop.contains(&1),
        lifetime_micros: forget_after.unsigned(TIME).map(|millis| millis * 1000),
        importance: importance
            .given()
            .map(|table| {
                let kinds = table.fields(["sighting", "noise", "door"]);
                let [sighting, noise, door] = kinds.map(|kind| kind.unsigned_or(IMPORTANCE, 1.0));
                Importance { sighting, noise, door }
            })
            .or(by_kinds),
    }
}

/// The table may be absent.
pub(super) fn targeting(table: Value<'_>, memory: Option<MemoryDef>) -> TargetingDef {
    let [by, margin, patience, forget_after] =
        table.fields(["by", "margin", "patience", "forget_after"]);
    let lifetime_micros = forget_after.unsigned(TIME).map(|millis| millis * 1000);
    TargetingDef {
        is_by_path: by.word(&["path", "line"]) != Some(1),
        margin: margin.unsigned_or(PERCENT, 25.0) / 100,
        patience_micros: patience.unsigned_or(TIME, 1000.0) * 1000,
        lifetime_micros: lifetime_micros.or(memory.and_then(|it| it.lifetime_micros)),
        importance: memory.and_then(|it| it.importance).map_or(ONE as u32, |it| it.sighting),
        measures_path: false,
    }
}

pub(super) fn body(table: Value<'_>) -> BodyDef {
    let [radius, patience, acceleration] =
        table.fields_since(2, ["radius", "patience", "acceleration"]);
    BodyDef {
        // Rounded up, so that a body never comes nearer than was asked.
        radius: (radius.exact(RADIUS).unwrap_or(0.4) * f64::from(ONE)).ceil() as u32,
        acceleration: acceleration.unsigned(ACCELERATION),
        patience_micros: patience.unsigned_or(TIME, 3000.0) * 1000,
        subdivision: 1,
    }
}

pub(super) fn turn_limit(value: Value<'_>) -> u32 {
    let limit = value.whole().unwrap_or(1);
    let message = format!("from 1 to {MAX_MEMBERS} members may have a turn at once");
    value.check((1..=MAX_MEMBERS as i64).contains(&limit), &message);
    limit as u32
}

pub(super) fn link_kinds(list: Value<'_>) -> Vec<NameId> {
    list.list().into_iter().filter_map(Value::text).map(NameId::of).collect()
}

pub(super) fn flock(table: Value<'_>) -> FlockDef {
    let [range, spacing, separation, alignment, cohesion] =
        table.fields(["range", "spacing", "separation", "alignment", "cohesion"]);
    let range = range.required().unsigned_or(LENGTH, 0.0);
    FlockDef {
        range,
        spacing: spacing.unsigned(LENGTH).unwrap_or(range / 3).max(1),
        separation: separation.unsigned_or(FLOCK_WEIGHT, 3.0),
        alignment: alignment.unsigned_or(FLOCK_WEIGHT, 1.0),
        cohesion: cohesion.unsigned_or(FLOCK_WEIGHT, 1.0),
    }
}

impl Compiler {
    /// Also declares the names of the levels.
    pub fn suspicion(&mut self, table: Value<'_>) -> Option<SuspicionDef> {
        let [sight, noise, door, ceiling, drain, grace, listed] =
            table.fields(["sight", "noise", "door", "ceiling", "drain", "grace", "levels"]);
        let is_broken = !table.is_absent() && !listed.is_absent() && !listed.is_given();
        self.incomplete.extend(is_broken.then_some(Namespace::Level));
        let mut levels = Vec::<Level>::new();
        for level in listed.list() {
            let [name, enter_at, leave_at] = level.fields(["name", "enter", "leave"]);
            self.declare(Namespace::Level, name.required());
            let (enter, leave) = (enter_at.required().unsigned(POINTS), leave_at.unsigned(POINTS));
            let Some(enter) = enter else { continue };
            let is_higher = enter > levels.last().map_or(0, |lower| lower.enter);
            enter_at
                .check(is_higher, "each level's `enter` must be above 0 and above the one before");
            leave_at.check(
                leave.is_none_or(|it| it < enter),
                "a level's `leave` must be below its `enter`",
            );
            levels.push(Level { enter, leave: leave.unwrap_or(enter.saturating_sub(1)) });
        }
        table.is_given().then(|| SuspicionDef {
            sight: sight.unsigned_or(POINTS_PER_SECOND, 100.0),
            noise: noise.unsigned_or(POINTS, 0.0),
            door: door.unsigned_or(POINTS, 0.0),
            ceiling: ceiling.unsigned_or(POINTS, POINTS.max),
            drain: drain.unsigned_or(POINTS_PER_SECOND, 10.0),
            grace_micros: grace.unsigned_or(TIME, 0.0) * 1000,
            levels,
        })
    }

    pub fn squad(&self, table: Value<'_>) -> SquadDef {
        #[rustfmt::skip]
        let [shout, radio_delay, alarm, target_speed, range, persistence, thoroughness, foresight, cuts_off] =
            table.fields([
                "shout", "radio_delay", "alarm", "target_speed", "range", "persistence",
                "thoroughness", "foresight", "cuts_off",
            ]);
        SquadDef {
            shout: shout.unsigned_or(SHOUT, 14.0),
            radio_micros: radio_delay.unsigned_or(TIME, 400.0) * 1000,
            alarm: self.find(Namespace::Place, alarm).map(Id),
            target_speed: target_speed.unsigned_or(SPEED, 5.0),
            range: range.unsigned_or(STEPS, 100.0),
            persistence_micros: persistence.unsigned_or(TIME, 30_000.0) * 1000,
            thoroughness: thoroughness.unsigned_or(PERCENT, 100.0) / 100,
            foresight: foresight
                .unsigned(PERCENT)
                .map_or(SearchMap::DEFAULT_FORESIGHT, |it| it / 100),
            cuts_off: cuts_off.flag().unwrap_or(true),
        }
    }
}
