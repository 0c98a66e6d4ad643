//! Checks the tables of a behaviour file that say what an agent is made of: its senses, memory,
//! suspicion, body, and part in a squad or a flock.

use toml::Spanned;

use super::names::Names;
use super::numbers::{
    ANGLE, IMPORTANCE, LENGTH, PERCENT, POINTS, POINTS_A_SECOND, PULL, RADIUS, SEARCH_RANGE, SHOUT,
    SPEED, TIME,
};
use crate::behavior::fault::{Fault, fault};
use crate::behavior::flock::FlockDef;
use crate::behavior::v1;
use crate::grid::Spread;
use crate::math::ONE;
use crate::memory::{Importance, MemoryDef};
use crate::motion::BodyDef;
use crate::search::SearchMap;
use crate::sense::{Hearing, Sight};
use crate::squad::SquadDef;
use crate::suspicion::{self, Level, POINT, SuspicionDef};

const MAX_CAPACITY: i64 = 1_000_000;

pub(super) fn sight(file: &v1::Sight) -> Result<Sight, Fault> {
    let v1::Sight { range, near, angle, peripheral, keep_range, dark_range, touch } = file;
    let spread = |angle: &Spanned<f64>| ANGLE.one(angle).map(|_| Spread::of(*angle.get_ref()));
    let limit = LENGTH.optional(range)?.unwrap_or(u32::MAX);
    let keep = LENGTH.optional(keep_range)?.unwrap_or(limit);
    if let Some(keep_range) = keep_range.as_ref().filter(|_| keep < limit) {
        return fault(keep_range.span(), "`keep_range` needs a `range`, and must be at least that");
    }
    if let (Some(peripheral), None) = (peripheral, angle) {
        return fault(peripheral.angle.span(), "`peripheral` needs an `angle` for the main cone");
    }
    let corner_of_the_eye = |v1::Peripheral { angle, range }: &v1::Peripheral| -> Result<_, Fault> {
        Ok((spread(angle)?, LENGTH.optional(range)?.unwrap_or(limit)))
    };
    Ok(Sight {
        range: limit,
        near: LENGTH.optional(near)?.unwrap_or(0),
        keep_range: keep,
        dark_range: LENGTH.optional(dark_range)?.unwrap_or(limit),
        touch: LENGTH.optional(touch)?.unwrap_or(0),
        cone: angle.as_ref().map(spread).transpose()?,
        peripheral: peripheral.as_ref().map(corner_of_the_eye).transpose()?,
    })
}

pub(super) fn hearing(
    v1::Hearing { range, through_walls }: &v1::Hearing,
) -> Result<Hearing, Fault> {
    if let Some(key) = through_walls.as_ref().filter(|key| !key.get_ref() && range.is_none()) {
        return fault(key.span(), "sound that goes round walls needs a `range`");
    }
    let through_walls = through_walls.as_ref().is_none_or(|key| *key.get_ref());
    Ok(Hearing { range: LENGTH.optional(range)?.unwrap_or(u32::MAX), through_walls })
}

pub(super) fn memory(file: &v1::Memory) -> Result<MemoryDef, Fault> {
    let v1::Memory { capacity, drop, forget_after, importance } = file;
    if let Some(capacity) = capacity
        && !(1..=MAX_CAPACITY).contains(capacity.get_ref())
    {
        return fault(capacity.span(), format!("the capacity must be from 1 to {MAX_CAPACITY}"));
    }
    let rank = |v1::Importance { sighting, noise, door }: &v1::Importance| -> Result<_, Fault> {
        let [sighting, noise, door] = [sighting, noise, door].map(|kind| IMPORTANCE.or(kind, 1.0));
        Ok(Importance { sighting: sighting?, noise: noise?, door: door? })
    };
    Ok(MemoryDef {
        capacity: capacity.as_ref().map(|capacity| *capacity.get_ref() as u32),
        drop_reached: drop.contains(&v1::DropWhen::Reached),
        drop_unreachable: drop.contains(&v1::DropWhen::Unreachable),
        lifetime_micros: TIME.optional(forget_after)?.map(|millis| millis * 1000),
        importance: importance.as_ref().map(rank).transpose()?,
    })
}

pub(super) fn suspicion(file: &v1::Suspicion) -> Result<SuspicionDef, Fault> {
    let v1::Suspicion { sight, noise, door, ceiling, drain, grace, levels: listed } = file;
    let mut levels: Vec<Level> = Vec::new();
    for v1::Level { name, enter: enter_at, leave: leave_at } in listed {
        let enter = POINTS.one(enter_at)?.unsigned_abs();
        let leave = POINTS.optional(leave_at)?.unwrap_or(enter.saturating_sub(1));
        if enter <= levels.last().map_or(0, |lower| lower.enter) {
            return fault(
                enter_at.span(),
                "each level's `enter` must be above 0 and above the one before",
            );
        }
        if let Some(leave_at) = leave_at.as_ref().filter(|_| leave >= enter) {
            return fault(leave_at.span(), "a level's `leave` must be below its `enter`");
        }
        levels.push(Level { name: name.get_ref().as_str().into(), enter, leave });
    }
    Ok(SuspicionDef {
        sight: POINTS_A_SECOND.or(sight, 100.0)?,
        noise: POINTS.or(noise, 0.0)?,
        door: POINTS.or(door, 0.0)?,
        ceiling: POINTS.or(ceiling, (suspicion::MOST / POINT).into())?,
        drain: POINTS_A_SECOND.or(drain, 10.0)?,
        grace_micros: TIME.or(grace, 0.0)? * 1000,
        levels,
    })
}

pub(super) fn body(
    v1::Body { radius, patience }: &v1::Body,
    degrees_a_second: u32,
) -> Result<BodyDef, Fault> {
    let exact = |radius: &Spanned<f64>| RADIUS.one(radius).map(|_| *radius.get_ref());
    Ok(BodyDef {
        // Rounded up, so that a body never comes nearer than was asked.
        radius: (radius.as_ref().map_or(Ok(0.4), exact)? * f64::from(ONE)).ceil() as u32,
        degrees_a_second,
        patience_micros: TIME.or(patience, 3000.0)? * 1000,
    })
}

pub(super) fn squad(file: &v1::Squad, names: &Names) -> Result<SquadDef, Fault> {
    let v1::Squad {
        shout,
        radio_delay,
        alarm,
        target_speed,
        range,
        persistence,
        thoroughness,
        foresight,
        cuts_off,
    } = file;
    Ok(SquadDef {
        shout: SHOUT.or(shout, 14.0)?,
        radio_micros: TIME.or(radio_delay, 400.0)? * 1000,
        alarm: alarm.as_ref().map(|name| names.place(name)).transpose()?,
        target_speed: SPEED.or(target_speed, 5.0)?,
        range: SEARCH_RANGE.or(range, 100.0)?,
        persistence_micros: TIME.or(persistence, 30_000.0)? * 1000,
        thoroughness: PERCENT.or(thoroughness, 100.0)? / 100,
        foresight: PERCENT
            .optional(foresight)?
            .map_or(SearchMap::USUAL_FORESIGHT, |share| share / 100),
        cuts_off: cuts_off.unwrap_or(true),
    })
}

pub(super) fn flock(file: &v1::Flock) -> Result<FlockDef, Fault> {
    let v1::Flock { range, spacing, separation, alignment, cohesion } = file;
    let range = LENGTH.one(range)?.unsigned_abs();
    Ok(FlockDef {
        range,
        spacing: LENGTH.optional(spacing)?.unwrap_or(range / 3).max(1),
        separation: PULL.or(separation, 3.0)?,
        alignment: PULL.or(alignment, 1.0)?,
        cohesion: PULL.or(cohesion, 1.0)?,
    })
}
