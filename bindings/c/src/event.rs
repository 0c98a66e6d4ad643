//! Events, and the tasks, stimuli and reports that they carry.

use std::ffi::c_char;
use std::ptr;

use watchkeep::{
    Event, Report, Stimulus, StimulusKind, StuckCause, Task, TaskArg, TaskArgs, Topic, World,
};

use crate::basics::{WkCell, WkVec2};
use crate::boundary::{Texts, same_variants};
use crate::ids::{WkAgentId, WkLinkId, WkSpotId, WkSubject, WkTargetId, WkTaskId};
use crate::world::WkDoorState;

/// Which field of a `WkValue` holds it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkValueKind {
    /// None: a property that is not set.
    #[default]
    Null,
    /// `number`.
    Number,
    /// `number`, as 0 or 1.
    Flag,
    /// `text`.
    Text,
    /// `point`, in cells.
    Point,
    /// `text`, which is the `id` of a map's object.
    Reference,
}

/// An argument of a task, or a property of a map's object.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkValue {
    pub name: *const c_char,
    pub kind: WkValueKind,
    pub number: f64,
    pub text: *const c_char,
    pub point: WkVec2,
}

/// An action that an agent has asked you to carry out, such as a shot or an animation.
#[repr(C)]
#[derive(Default)]
pub struct WkTask {
    /// What to give to `wk_world_finish_task`.
    pub id: WkTaskId,
    /// Its name in the behaviour file.
    pub name: *const c_char,
    /// Its arguments there, in alphabetical order. They last as long as the world.
    pub args: *const WkValue,
    pub arg_count: usize,
    /// Whom it is about, if anyone.
    pub target: WkSubject,
    /// The spot whose task it is, or null.
    pub spot: WkSpotId,
    /// With `has_position`, where the agent last saw that target, or the place of its top lead or
    /// spot.
    pub position: WkVec2,
    /// The floor of that position, or else the agent's own.
    pub floor: u32,
    pub has_position: bool,
}

/// How a `WkStimulus` was noticed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkStimulusKind {
    /// There is no stimulus.
    #[default]
    None,
    /// It was heard.
    Noise,
    /// A threat was seen, or a squad was tipped off.
    Sighting,
    /// A door that is usually shut was seen standing open.
    OpenDoor,
    /// Something was seen that is noticed only once, such as a body.
    Evidence,
    /// You told the agent of it.
    Lead,
    /// A mark of a trail was seen or smelt.
    Trail,
    /// Another agent told it of this, face to face.
    Told,
}
same_variants!(WkStimulusKind from StimulusKind { Noise, Sighting, OpenDoor, Evidence, Trail, Told } else Lead);

/// Something that an agent noticed, as it believes it to be. In its memory this is a lead, or last
/// known position.
#[repr(C)]
#[derive(Default)]
pub struct WkStimulus {
    pub kind: WkStimulusKind,
    pub floor: u32,
    /// Where it was. A noise that came round walls seems to be at the opening that it came through.
    pub cell: WkCell,
    /// For such a noise, the cell beside the agent from which it arrived. Otherwise `cell`.
    pub comes_from: WkCell,
    /// When it was noticed.
    pub tick: u64,
    /// Who was seen, if anyone.
    pub subject: WkSubject,
    /// The one that he was seen to enter, or null.
    pub hiding_place: WkSpotId,
    /// The kind that you gave it, such as "gunshot", or null.
    pub named_kind: *const c_char,
}

/// What a `WkReport` says.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkTopic {
    /// "I will look into that."
    #[default]
    Check,
    /// "He is there."
    Target,
}
same_variants!(WkTopic from Topic { Check } else Target);

/// A message from one agent to others.
#[repr(C)]
#[derive(Default)]
pub struct WkReport {
    /// The sender, which may have been removed since.
    pub from: WkAgentId,
    pub about: WkStimulus,
    /// The tick in which it was said.
    pub sent: u64,
    /// The tick in which it arrives.
    pub due: u64,
    pub topic: WkTopic,
    pub by_radio: bool,
}

/// Why an agent is making no progress.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkStuckCause {
    /// It is not stuck.
    #[default]
    None,
    /// No path leads to its destination.
    Unreachable,
    /// Other agents are in its way, and have no room to make way.
    Blocked,
    /// Its way is free, but you do not move it.
    Held,
    /// Its destination keeps changing between two places.
    Oscillating,
}
same_variants!(WkStuckCause from StuckCause { Unreachable, Held, Oscillating } else Blocked);

/// What happened, and which fields of a `WkEvent` tell of it. Ignore a kind that you do not know.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkEventKind {
    /// Something that this interface does not describe.
    #[default]
    Other,
    /// The agent went from the state `previous` to the state `name`.
    StateChanged,
    /// Its behaviour emitted `name`.
    Emitted,
    /// Its suspicion reached the level `name`, which is null below the lowest.
    SuspicionChanged,
    /// It opened the door at `cell` and `floor`, or let it go back. `door_state` is the new state.
    DoorUsed,
    /// `report` has reached it.
    Told,
    /// It has stopped making progress, because of `stuck`. It keeps trying.
    Stuck,
    /// It has reached the `position` and `floor` that you sent it to.
    Arrived,
    /// It has entered `link`. Carry its body to `position` on `floor`, at once or over an animation.
    LinkEntered,
    /// It asks you to carry out `task`, and to answer when that has ended. `name` is the task's.
    TaskStarted,
    /// The task with `task.id` and `name` was cut short, and needs no answer.
    TaskCancelled,
    /// It has opened `spot`. `found` is a target that was in it, or null.
    HidingPlaceOpened,
}

/// Something that happened to an agent in a tick. The fields that its kind does not use are zero.
#[repr(C)]
#[derive(Default)]
pub struct WkEvent {
    pub kind: WkEventKind,
    pub floor: u32,
    /// It may have been removed since.
    pub agent: WkAgentId,
    pub name: *const c_char,
    pub previous: *const c_char,
    pub position: WkVec2,
    pub cell: WkCell,
    pub door_state: WkDoorState,
    pub stuck: WkStuckCause,
    pub link: WkLinkId,
    pub spot: WkSpotId,
    pub found: WkTargetId,
    pub task: WkTask,
    pub report: WkReport,
}

/// What a world has lent to C, for as long as it lives. Only behaviours and kinds add to it.
#[derive(Default)]
pub struct Lent {
    pub names: Texts,
    task_args: Vec<(TaskArgs, Vec<WkValue>)>,
}

// SAFETY: the pointers in `task_args` lead only into `names`, which moves with them.
unsafe impl Send for Lent {}

impl Lent {
    fn args(&mut self, args: &TaskArgs) -> (*const WkValue, usize) {
        let known = self.task_args.iter().position(|(known, _)| known == args);
        let index = known.unwrap_or_else(|| {
            let values = args.iter().map(|(name, arg)| to_value(name, arg, &mut self.names));
            self.task_args.push((args.clone(), values.collect()));
            self.task_args.len() - 1
        });
        let values = &self.task_args[index].1;
        (if values.is_empty() { ptr::null() } else { values.as_ptr() }, values.len())
    }

    pub fn task(&mut self, task: &Task) -> WkTask {
        let (args, arg_count) = self.args(&task.args);
        WkTask {
            id: task.id.into(),
            name: self.names.lend(&task.name),
            args,
            arg_count,
            target: task.target.into(),
            spot: task.spot.into(),
            position: task.position.unwrap_or_default().into(),
            floor: task.floor.number(),
            has_position: task.position.is_some(),
        }
    }

    pub fn stimulus(&mut self, world: &World, stimulus: Option<Stimulus>) -> WkStimulus {
        stimulus.map_or_else(WkStimulus::default, |it| WkStimulus {
            kind: it.kind.into(),
            floor: it.floor.number(),
            cell: it.cell.into(),
            comes_from: it.comes_from.into(),
            tick: it.tick,
            subject: it.subject().into(),
            hiding_place: it.hiding_place.into(),
            named_kind: self
                .names
                .lend_or_null(it.named_kind.and_then(|kind| world.kind_name(kind))),
        })
    }

    pub fn report(&mut self, world: &World, report: Report) -> WkReport {
        WkReport {
            from: report.from.into(),
            about: self.stimulus(world, Some(report.about)),
            sent: report.sent,
            due: report.due,
            topic: report.topic.into(),
            by_radio: report.by_radio,
        }
    }

    pub fn event(&mut self, world: &World, event: &Event) -> WkEvent {
        let mut it = WkEvent { agent: event.agent().into(), ..WkEvent::default() };
        it.kind = match *event {
            Event::StateChanged { ref from, ref to, .. } => {
                (it.previous, it.name) = (self.names.lend(from), self.names.lend(to));
                WkEventKind::StateChanged
            }
            Event::Emitted { ref name, .. } => {
                it.name = self.names.lend(name);
                WkEventKind::Emitted
            }
            Event::SuspicionChanged { ref level, .. } => {
                it.name = self.names.lend_or_null(level.as_deref());
                WkEventKind::SuspicionChanged
            }
            Event::DoorUsed { cell, floor, state, .. } => {
                (it.cell, it.floor, it.door_state) = (cell.into(), floor.number(), state.into());
                WkEventKind::DoorUsed
            }
            Event::Told { report, .. } => {
                it.report = self.report(world, report);
                WkEventKind::Told
            }
            Event::Stuck { cause, .. } => {
                it.stuck = cause.into();
                WkEventKind::Stuck
            }
            Event::Arrived { position, floor, .. } => {
                (it.position, it.floor) = (position.into(), floor.number());
                WkEventKind::Arrived
            }
            Event::LinkEntered { link, exit, floor, .. } => {
                (it.link, it.position, it.floor) = (link.into(), exit.into(), floor.number());
                WkEventKind::LinkEntered
            }
            Event::TaskStarted {
                task, ref name, ref args, target, position, floor, spot, ..
            } => {
                let (args, arg_count) = self.args(args);
                it.name = self.names.lend(name);
                it.task = WkTask {
                    id: task.into(),
                    name: it.name,
                    args,
                    arg_count,
                    target: target.into(),
                    spot: spot.into(),
                    position: position.unwrap_or_default().into(),
                    floor: floor.number(),
                    has_position: position.is_some(),
                };
                WkEventKind::TaskStarted
            }
            Event::TaskCancelled { task, ref name, .. } => {
                it.name = self.names.lend(name);
                (it.task.id, it.task.name) = (task.into(), it.name);
                WkEventKind::TaskCancelled
            }
            Event::HidingPlaceOpened { spot, found, .. } => {
                (it.spot, it.found) = (spot.into(), found.into());
                WkEventKind::HidingPlaceOpened
            }
            _ => WkEventKind::Other,
        };
        it
    }
}

fn to_value(name: &str, arg: &TaskArg, names: &mut Texts) -> WkValue {
    let value = WkValue { name: names.lend(name), ..WkValue::default() };
    match *arg {
        TaskArg::Number(number) => {
            WkValue { kind: WkValueKind::Number, number: number.into(), ..value }
        }
        TaskArg::Flag(flag) => WkValue { kind: WkValueKind::Flag, number: flag.into(), ..value },
        TaskArg::Text(ref text) => {
            WkValue { kind: WkValueKind::Text, text: names.lend(text), ..value }
        }
        _ => value,
    }
}
