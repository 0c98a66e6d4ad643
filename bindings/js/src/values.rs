//! The small values that many calls share: ids, points and enums.

use wasm_bindgen::JsValue;
use watchkeep::{
    AgentId, CauseKind, Cell, Closeness, ColliderId, DoorState, FloorId, LampId, LinkId,
    ObstacleId, Overlay, Relation, Role, SpotId, Stat, StimulusKind, StuckCause, Subject, TargetId,
    TaskId, Topic, Vec2, ZoneId,
};

use crate::bridge;
use crate::failure::Result;
use crate::input::{Fields, Finite, Input, from_js};
use crate::output::{into_js, object};

/// An id is its bits plus 1, so that 0 is never one. It is a `bigint`, since it may pass 2^53.
macro_rules! ids {
    ($($id:ident)*) => {
        into_js! { $($id as id => id_value(id.to_bits()).into();)* }
        from_js! { $($id as input => read_id(input).map(|value| $id::from_bits(id_bits(value)));)* }
    };
}
ids!(AgentId ColliderId LampId LinkId ObstacleId SpotId TargetId TaskId ZoneId);

pub fn id_value(bits: u64) -> u64 {
    bits.wrapping_add(1)
}

/// The bits of 0 name a slot that no world has, so the library refuses them as stale.
pub fn id_bits(value: u64) -> u64 {
    value.wrapping_sub(1)
}

fn read_id(input: Input<'_>) -> Result<u64> {
    let value = input.value.is_bigint().then(|| u64::try_from(input.value.clone()).ok());
    value.flatten().ok_or_else(|| input.expected("an id, which is a positive bigint"))
}

/// Gives a variant's name in camel case. A variant that the library gains needs no change here.
macro_rules! write_names {
    ($($enum:ty),*) => {
        $crate::output::into_js! {
            $($enum as variant => $crate::output::camel_case(&format!("{variant:?}")).into();)*
        }
    };
}
#[cfg(feature = "levels")]
pub(crate) use write_names;

/// Reads a variant by its name in camel case.
macro_rules! read_names {
    ($($enum:ident: $($variant:ident)*;)*) => {
        $crate::input::from_js! {
            $($enum as input => Ok([$($enum::$variant),*][input.choice(&[$(stringify!($variant)),*])?]);)*
        }
    };
}
pub(crate) use read_names;

write_names!(
    CauseKind,
    Closeness,
    DoorState,
    Overlay,
    Relation,
    Role,
    StimulusKind,
    StuckCause,
    Topic
);

read_names! {
    DoorState: Open Shut Locked;
    Overlay: Map Sight Paths Memory Squads Tactics Bodies;
    Relation: Hostile Neutral Friendly;
    Stat: Sight Hearing Speed;
}

into_js! {
    Vec2 as Vec2 { x, y } => bridge::point(x.into(), y.into());
    Cell as Cell { x, y } => bridge::point(x.into(), y.into());
    FloorId as floor => floor.number().into();
    Subject as subject => match subject {
        Subject::Agent(id) => object! { type: "agent", id: id },
        Subject::Target(id) => object! { type: "target", id: id },
    };
}

from_js! {
    Vec2 as input => {
        let fields = input.fields("a point such as { x: 1.5, y: 2 }")?;
        Ok(Vec2::new(fields.peek::<Finite>("x")?.0, fields.peek::<Finite>("y")?.0))
    };
    Cell as input => {
        let fields = input.fields("a cell such as { x: 1, y: 2 }")?;
        Ok(Cell::new(fields.peek("x")?, fields.peek("y")?))
    };
    FloorId as input => input.read().map(FloorId::new);
    Subject as input => input.record(|fields| match fields.get("type")? {
        SubjectType::Agent => fields.get("id").map(Subject::Agent),
        SubjectType::Target => fields.get("id").map(Subject::Target),
    });
}

#[derive(Clone, Copy)]
enum SubjectType {
    Agent,
    Target,
}
read_names! { SubjectType: Agent Target; }

/// The `x` and `y` of an object of options.
pub fn point_in(fields: &mut Fields<'_>) -> Result<Vec2> {
    Ok(Vec2::new(fields.get::<Finite>("x")?.0, fields.get::<Finite>("y")?.0))
}

/// A box between two corners.
pub struct Bounds(pub (Vec2, Vec2));

from_js! { Bounds as input => input.record(|it| Ok(Bounds((it.get("min")?, it.get("max")?)))); }
into_js! { Bounds as Bounds((min, max)) => object! { min: min, max: max }; }

/// What a file was loaded into, with the file's attachment.
pub fn loaded<T: crate::output::IntoJs>((value, attachment): (T, Vec<u8>)) -> JsValue {
    object! { handle: value, attachment: crate::output::Bytes(attachment) }
}
