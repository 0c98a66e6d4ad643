//! Compiles the tables that configure an agent's parts: its senses, memory, suspicion, body, squad
//! and flock.

use super::names::Compiler;
use super::value::Value;
use crate::behavior::flock::FlockDef;
use crate::behavior::units::{CAPACITY, MEMBERS};
use crate::behavior::vocabulary::settings::*;
use crate::grid::ConeAngle;
use crate::kinds::Kinds;
use crate::math::ONE;
use crate::memory::{Importance, MemoryDef};
use crate::motion::BodyDef;
use crate::names::{Id, NameId, Namespace};
use crate::sense::{Hearing, Sight};
use crate::squad::SquadDef;
use crate::suspicion::{Level, SuspicionDef};
use crate::targeting::TargetingDef;

pub(super) fn sight(table: Value<'_>) -> Sight {
    let [range, near, angle, peripheral, keep_range, dark_range, touch] =
        table.fields_or_list(7, &SIGHT);
    let limit = range.unsigned().unwrap_or(if range.is_absent() { u32::MAX } else { 0 });
    let keep = keep_range.unsigned().unwrap_or(limit);
    keep_range.check(keep >= limit, "`keep_range` needs a `range`, and must be at least that");
    let peripheral = peripheral.given().and_then(|table| {
        let [wide_angle, range] = table.fields_or_list(2, &PERIPHERAL);
        wide_angle.check(!angle.is_absent(), "`peripheral` needs an `angle` for the main cone");
        let range = range.unsigned().unwrap_or(limit);
        Some((ConeAngle::of(wide_angle.exact(wide_angle.unit())?), range))
    });
    Sight {
        range: limit,
        near: near.unsigned_or_default(),
        keep_range: keep,
        dark_range: dark_range.unsigned().unwrap_or(limit),
        touch: touch.unsigned_or_default(),
        cone: angle.exact(angle.unit()).map(ConeAngle::of),
        peripheral,
    }
}

pub(super) fn hearing(table: Value<'_>) -> Hearing {
    let [range, walls] = table.fields_or_list(2, &HEARING);
    let through_walls = walls.flag_or_default();
    walls.check(through_walls || !range.is_absent(), "sound that goes round walls needs a `range`");
    Hearing { range: range.unsigned().unwrap_or(u32::MAX), through_walls }
}

pub(super) fn memory(table: Value<'_>, kinds: &Kinds) -> MemoryDef {
    let [capacity, drop, forget_after, importance] = table.fields_or_list(4, &MEMORY);
    let (count, limits) =
        (capacity.whole(), format!("the capacity must be from 1 to {}", CAPACITY.max));
    capacity.check(count.is_none_or(|count| CAPACITY.holds(count)), &limits);
    let drop = Vec::from_iter(drop.list().into_iter().filter_map(Value::choice));
    let [sighting, noise, door] = [ONE as u32; 3];
    let is_ranked = kinds.defs.iter().any(|kind| kind.importance.is_some());
    let by_kinds = is_ranked.then_some(Importance { sighting, noise, door });
    MemoryDef {
        capacity: count.map(|count| count as u32),
        drop_reached: drop.contains(&"reached"),
        drop_unreachable: drop.contains(&"unreachable"),
        lifetime_micros: forget_after.unsigned().map(|millis| millis * 1000),
        importance: importance
            .given()
            .map(|table| {
                let kinds = table.fields_or_list(3, &LEAD_IMPORTANCE);
                let [sighting, noise, door] = kinds.map(|kind| kind.unsigned_or_default());
                Importance { sighting, noise, door }
            })
            .or(by_kinds),
    }
}

/// The table may be absent.
pub(super) fn targeting(table: Value<'_>, memory: Option<MemoryDef>) -> TargetingDef {
    let [by, margin, patience, forget_after] = table.fields(&TARGET);
    let lifetime_micros = forget_after.unsigned().map(|millis| millis * 1000);
    TargetingDef {
        is_by_path: by.choice() != Some("line"),
        margin: margin.unsigned_or_default() / 100,
        patience_micros: patience.unsigned_or_default() * 1000,
        lifetime_micros: lifetime_micros.or(memory.and_then(|it| it.lifetime_micros)),
        importance: memory.and_then(|it| it.importance).map_or(ONE as u32, |it| it.sighting),
        measures_path: false,
    }
}

pub(super) fn body(table: Value<'_>) -> BodyDef {
    let [radius, patience, acceleration] = table.fields_or_list(2, &BODY);
    BodyDef {
        // Rounded up, so that a body never comes nearer than was asked.
        radius: (radius.exact_or_default() * f64::from(ONE)).ceil() as u32,
        acceleration: acceleration.unsigned(),
        patience_micros: patience.unsigned_or_default() * 1000,
        subdivision: 1,
    }
}

pub(super) fn token_limit(value: Value<'_>) -> u32 {
    let limit = value.whole().unwrap_or(1);
    let message = format!("from 1 to {} members may have a token at once", MEMBERS.max);
    value.check(MEMBERS.holds(limit), &message);
    limit as u32
}

pub(super) fn link_kinds(list: Value<'_>) -> Vec<NameId> {
    list.list().into_iter().filter_map(Value::text).map(NameId::of).collect()
}

pub(super) fn flock(table: Value<'_>) -> FlockDef {
    let [range, spacing, separation, alignment, cohesion] = table.fields_or_list(5, &FLOCK);
    let range = range.unsigned_or_default();
    FlockDef {
        range,
        spacing: spacing.unsigned().unwrap_or(range / 3).max(1),
        separation: separation.unsigned_or_default(),
        alignment: alignment.unsigned_or_default(),
        cohesion: cohesion.unsigned_or_default(),
    }
}

impl Compiler {
    /// Also declares the names of the levels.
    pub fn suspicion(&mut self, table: Value<'_>) -> Option<SuspicionDef> {
        let [sight, noise, door, ceiling, drain, grace, listed] =
            table.fields_or_list(7, &SUSPICION);
        let is_broken = !table.is_absent() && !listed.is_absent() && !listed.is_given();
        self.incomplete.extend(is_broken.then_some(Namespace::Level));
        let mut levels = Vec::<Level>::new();
        for level in listed.list() {
            let [name, enter_at, leave_at] = level.fields_or_list(3, &LEVEL);
            self.declare(Namespace::Level, name);
            let (enter, leave) = (enter_at.unsigned(), leave_at.unsigned());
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
            sight: sight.unsigned_or_default(),
            noise: noise.unsigned_or_default(),
            door: door.unsigned_or_default(),
            ceiling: ceiling.unsigned_or_default(),
            drain: drain.unsigned_or_default(),
            grace_micros: grace.unsigned_or_default() * 1000,
            levels,
        })
    }

    pub fn squad(&self, table: Value<'_>) -> SquadDef {
        let [
            shout,
            radio_delay,
            alarm,
            target_speed,
            range,
            persistence,
            thoroughness,
            foresight,
            cuts_off,
        ] = table.fields_or_list(9, &SQUAD);
        SquadDef {
            shout: shout.unsigned_or_default(),
            radio_micros: radio_delay.unsigned_or_default() * 1000,
            alarm: self.find(Namespace::Place, alarm).map(Id),
            target_speed: target_speed.unsigned_or_default(),
            range: range.unsigned_or_default(),
            persistence_micros: persistence.unsigned_or_default() * 1000,
            thoroughness: thoroughness.unsigned_or_default() / 100,
            foresight: foresight.unsigned_or_default() / 100,
            cuts_off: cuts_off.flag_or_default(),
        }
    }
}
