//! Turns the library's events into signals, and keeps an object for each running task.

use godot::prelude::*;
use watchkeep::{AgentId, Event, StuckCause, Subject, Task, TaskId};

use super::{Handle, Record, Simulation};
use crate::map::Location;
use crate::nodes::{Crossing, WatchkeepDoor, door_state_number};
use crate::problem::Problem;
use crate::task::WatchkeepTask;

/// A signal that waits to be emitted. By then, any node that it names may have been freed.
pub struct Emission {
    from: InstanceId,
    signal: &'static str,
    arguments: Vec<Argument>,
}

enum Argument {
    Value(Variant),
    Node(Option<InstanceId>),
}

impl Emission {
    pub fn new(from: InstanceId, signal: &'static str) -> Self {
        Self { from, signal, arguments: Vec::new() }
    }

    pub fn with(mut self, value: impl ToGodot) -> Self {
        self.arguments.push(Argument::Value(value.to_variant()));
        self
    }

    fn with_node(mut self, node: Option<InstanceId>) -> Self {
        self.arguments.push(Argument::Node(node));
        self
    }

    /// This runs scripts.
    pub fn emit(self) {
        let object = |id| Gd::<Object>::try_from_instance_id(id).ok();
        let arguments = Vec::from_iter(self.arguments.into_iter().map(|argument| match argument {
            Argument::Value(value) => value,
            Argument::Node(node) => node.and_then(object).to_variant(),
        }));
        if let Some(mut from) = object(self.from) {
            from.emit_signal(self.signal, &arguments);
        }
    }
}

const TASK_STARTED: &str = "task_started";

impl Simulation {
    pub(super) fn publish_events(&mut self) {
        let events = self.world.events().to_vec();
        let mut last_door = None;
        for event in events {
            if let Event::TaskCancelled { task, .. } = event {
                self.cancel_tasks(|id| id == task);
            } else if let Some(node) = self.id_of(Handle::agent(event.agent())) {
                self.publish(node, &event, &mut last_door);
            }
        }
        self.switch_doors();
        self.outbox.push_back(Emission::new(self.node, "stepped"));
    }

    /// A door of several cells has an event for each, and `last_door` makes one signal of them.
    fn publish(
        &mut self,
        node: InstanceId,
        event: &Event,
        last_door: &mut Option<(InstanceId, InstanceId, i32)>,
    ) {
        let signal = |name| Emission::new(node, name);
        let layout = &self.map.layout;
        let emission = match *event {
            Event::StateChanged { ref from, ref to, .. } => {
                signal("state_changed").with(&**from).with(&**to)
            }
            Event::SuspicionChanged { ref level, .. } => {
                signal("suspicion_changed").with(level.as_deref().unwrap_or_default())
            }
            Event::Emitted { ref name, .. } => signal("emitted").with(&**name),
            Event::Arrived { position, floor, .. } => {
                signal("arrived").with(layout.to_global(floor, position)).with(floor.number())
            }
            Event::Stuck { cause, .. } => signal("stuck").with(stuck_word(cause)),
            Event::Told { report, .. } => signal("told")
                .with_node(self.id_of(Handle::agent(report.from)))
                .with(layout.center_of(report.about.floor, report.about.cell))
                .with(report.about.floor.number()),
            Event::HidingPlaceOpened { spot, found, .. } => {
                let place = self.id_of(Handle::Spot(spot));
                let found = found.and_then(|it| self.id_of(Handle::Subject(Subject::Target(it))));
                let opened = place
                    .map(|it| Emission::new(it, "opened").with_node(Some(node)).with_node(found));
                self.outbox.extend(opened);
                self.outbox
                    .extend(found.map(|it| Emission::new(it, "found").with_node(Some(node))));
                signal("hiding_place_opened").with_node(place).with_node(found)
            }
            Event::DoorUsed { cell, floor, state, .. } => {
                let Some(id) = self.id_of(Handle::Door(floor, cell)) else { return };
                let state = door_state_number(state);
                if last_door.replace((node, id, state)) == Some((node, id, state)) {
                    return;
                }
                if self.publish_door(id) {
                    self.unswitched_doors.push(id);
                }
                signal("door_used").with_node(Some(id)).with(state)
            }
            Event::LinkEntered { link, exit, floor, .. } => {
                let crossing = Crossing { link: link.to_bits(), exit: Location::new(floor, exit) };
                if let Some(Record::Agent(agent)) = &mut self.entries[&node].record {
                    agent.crossing = Some(crossing);
                }
                self.link_entered(node, crossing)
            }
            Event::TaskStarted {
                agent,
                task,
                ref name,
                ref args,
                target,
                position,
                floor,
                spot,
                ..
            } => {
                let new = WatchkeepTask::create(
                    self,
                    (node, agent, task),
                    name,
                    args,
                    (target, spot),
                    (floor, position),
                );
                return self.start_task(node, task, new);
            }
            _ => return,
        };
        self.outbox.push_back(emission);
    }

    /// Gives a door's node the state that it has in the world, and says whether that is a change.
    pub(super) fn publish_door(&mut self, id: InstanceId) -> bool {
        if let Some(Record::Door(record)) = &mut self.entries[&id].record
            && let Ok(door) = Gd::<WatchkeepDoor>::try_from_instance_id(id)
            && let Some(state) = door.bind().follow(&self.world, record)
        {
            self.outbox.push_back(Emission::new(id, "state_changed").with(state));
            return true;
        }
        false
    }

    /// For a call that may come from a collision's signal, where Godot forbids changes to shapes. They
    /// are switched at the end of the frame, or before the world next moves a body if that is sooner.
    pub fn switch_door_soon(&mut self, mut door: Gd<Node2D>) {
        if !self.unswitched_doors.contains(&door.instance_id()) {
            self.unswitched_doors.push(door.instance_id());
        }
        door.call_deferred("_switch_shapes", &[]);
    }

    pub fn switch_doors(&mut self) {
        let doors = self.unswitched_doors.drain(..).map(Gd::<WatchkeepDoor>::try_from_instance_id);
        doors.flatten().for_each(|door| door.bind().switch_shapes());
    }

    pub(super) fn link_entered(
        &self,
        agent: InstanceId,
        Crossing { link, exit }: Crossing,
    ) -> Emission {
        Emission::new(agent, "link_entered")
            .with_node(self.id_of(Handle::Link(watchkeep::LinkId::from_bits(link))))
            .with(self.map.layout.position_of(exit))
            .with(exit.floor().number())
    }

    /// Announces a task that was running when the world was saved, unless it has an object already.
    pub(super) fn resume_task(&mut self, node: InstanceId, agent: AgentId, task: &Task) {
        if !self.tasks.contains_key(&task.id) {
            let about = (task.target, task.spot);
            let mut new = WatchkeepTask::create(
                self,
                (node, agent, task.id),
                &task.name,
                &task.args,
                about,
                (task.floor, task.position),
            );
            new.bind_mut().is_resumed = true;
            self.start_task(node, task.id, new);
        }
    }

    fn start_task(&mut self, node: InstanceId, id: TaskId, task: Gd<WatchkeepTask>) {
        self.warn_if_unanswered(node, &task);
        self.outbox.extend(
            [node, self.node].map(|from| Emission::new(from, TASK_STARTED).with(task.clone())),
        );
        self.tasks.insert(id, task);
    }

    fn warn_if_unanswered(&mut self, node: InstanceId, task: &Gd<WatchkeepTask>) {
        let [Ok(agent), Ok(world)] = [node, self.node].map(Gd::<Node>::try_from_instance_id) else {
            return;
        };
        let is_heard = |node: &Gd<Node>| !node.get_signal_connection_list(TASK_STARTED).is_empty();
        let name = task.bind().name.to_string();
        if !is_heard(&agent) && !is_heard(&world) && self.unanswered_tasks.insert(name.clone()) {
            Problem(format!(
                "nothing answers its task \"{name}\". Connect task_started, and call finish() on the task"
            ))
            .warn(&agent);
        }
    }

    pub(super) fn cancel_tasks(&mut self, test: impl Fn(TaskId) -> bool) {
        for (_, task) in self.tasks.extract_if(.., |&id, _| test(id)) {
            let agent = task.bind().agent_node;
            self.outbox.push_back(Emission::new(task.instance_id(), "cancelled"));
            // This also keeps the task alive until its own signal has been emitted.
            self.outbox.push_back(Emission::new(agent, "task_cancelled").with(task));
        }
    }

    /// Drops the signals of a tick that has been undone, and says whether any started a task. Scripts still
    /// learn that their tasks have ended.
    pub(super) fn drop_undelivered(&mut self) -> bool {
        let had_any = self.outbox.iter().any(|it| it.signal == TASK_STARTED);
        self.outbox.retain(|it| it.signal.ends_with("cancelled"));
        had_any
    }

    /// Whether this object stands for a task that the agent still waits for.
    pub fn is_running(&self, agent: AgentId, object: InstanceId) -> bool {
        self.task_of(agent).is_some_and(|task| task.instance_id() == object)
    }

    pub fn task_of(&self, agent: AgentId) -> Option<Gd<WatchkeepTask>> {
        self.tasks.get(&self.world.agent(agent).ok()?.task()?.id).cloned()
    }

    pub fn finish_task(&mut self, id: TaskId, succeeded: bool) -> bool {
        self.tasks.shift_remove(&id);
        self.world.finish_task(id, succeeded).is_ok()
    }
}

pub fn stuck_word(cause: StuckCause) -> &'static str {
    match cause {
        StuckCause::Unreachable => "unreachable",
        StuckCause::Oscillating => "oscillating",
        StuckCause::Held => "held",
        _ => "blocked",
    }
}
