//! Events, and the stimuli, reports and tasks that they carry. `lib/events.ts` has their types.

use wasm_bindgen::JsValue;
use watchkeep::{Event, Report, Stimulus, Task, TaskArg, TaskArgs, World};

use crate::output::{count, dictionary, into_js, object};

/// `None` for a kind of event that the library has gained and this binding has not.
pub fn event(world: &World, event: &Event) -> Option<JsValue> {
    macro_rules! typed {
        ($type:literal, $($key:ident: $value:expr),* $(,)?) => {
            object! { type: $type, agent: event.agent(), $($key: $value),* }
        };
    }
    Some(match event {
        Event::StateChanged { from, to, .. } => typed!("stateChanged", from: from, to: to),
        Event::Emitted { name, .. } => typed!("emitted", name: name),
        Event::SuspicionChanged { level, .. } => typed!("suspicionChanged", level: level.as_ref()),
        Event::DoorUsed { cell, floor, state, .. } => {
            typed!("doorUsed", cell: *cell, floor: *floor, state: *state)
        }
        Event::Told { report: told, .. } => typed!("told", report: report(world, *told)),
        Event::Stuck { cause, .. } => typed!("stuck", cause: *cause),
        Event::Arrived { position, floor, .. } => {
            typed!("arrived", position: *position, floor: *floor)
        }
        Event::LinkEntered { link, exit, floor, .. } => {
            typed!("linkEntered", link: *link, exit: *exit, floor: *floor)
        }
        Event::TaskStarted { task, name, args, target, position, floor, spot, .. } => typed!(
            "taskStarted", task: *task, name: name, args: args, target: *target,
            position: *position, floor: *floor, spot: *spot,
        ),
        Event::TaskCancelled { task, name, .. } => typed!("taskCancelled", task: *task, name: name),
        Event::HidingPlaceOpened { spot, found, .. } => {
            typed!("hidingPlaceOpened", spot: *spot, found: *found)
        }
        _ => return None,
    })
}

pub fn stimulus(world: &World, it: Stimulus) -> JsValue {
    object! {
        kind: it.kind, namedKind: it.named_kind.and_then(|kind| world.kind_name(kind)), cell: it.cell,
        floor: it.floor, comesFrom: it.comes_from, tick: count(it.tick), subject: it.subject(),
        hidingPlace: it.hiding_place,
    }
}

pub fn report(world: &World, it: Report) -> JsValue {
    object! {
        from: it.from, topic: it.topic, about: stimulus(world, it.about), byRadio: it.by_radio,
        sent: count(it.sent), due: count(it.due),
    }
}

into_js! {
    &Task as it => object! {
        id: it.id, name: &it.name, args: &it.args, target: it.target, position: it.position,
        floor: it.floor, spot: it.spot,
    };
    &TaskArgs as args => dictionary(args.iter());
    &TaskArg as arg => match arg {
        TaskArg::Flag(flag) => (*flag).into(),
        TaskArg::Number(number) => (*number).into(),
        TaskArg::Text(text) => (&**text).into(),
        _ => JsValue::UNDEFINED,
    };
}
