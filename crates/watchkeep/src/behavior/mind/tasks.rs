//! The task that an agent is waiting for, and how the earlier ones ended.

use super::{Context, Mind};
use crate::behavior::program::{MAX_NESTING, TaskDef};
use crate::event::Event;
use crate::format::{record, require, state, variants};
use crate::id::AgentId;
use crate::task::{Task, TaskId};

/// The numbers are those that the condition `task` measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TaskStatus {
    NotStarted = 0,
    Running = 1,
    Done = 2,
    Failed = 3,
}

variants!(TaskStatus { NotStarted = 0, Running = 1, Done = 2, Failed = 3 });

record! {
    #[derive(Clone, Debug)]
    struct Running {
        task: Task = 1,
        /// The depth of the state that started it.
        owner: u8 = 2,
        micros_left: Option<u32> = 3,
    }
    on_load = |it, _| require(usize::from(it.owner) < MAX_NESTING, "a task");
}

state! {
    #[derive(Debug, Default)]
    pub(super) struct Tasks {
        running: Option<Running> = 84,
        /// For each active state, how the task that it started last has ended.
        outcomes: Vec<TaskStatus> = 85,
        last_id: TaskId = 86 if Displayed,
    }
    needed_if = |parts, _| parts.tasks;
}

impl Tasks {
    fn set_outcome(&mut self, depth: u8, status: TaskStatus) {
        let depth = usize::from(depth);
        self.outcomes.resize(self.outcomes.len().max(depth + 1), TaskStatus::NotStarted);
        self.outcomes[depth] = status;
    }
}

impl Mind {
    pub fn task(&self) -> Option<&Task> {
        Some(&self.tasks()?.running.as_ref()?.task)
    }

    /// The time until its task times out.
    pub fn task_micros_left(&self) -> Option<u32> {
        self.tasks()?.running.as_ref()?.micros_left
    }

    pub fn task_status(&self, depth: u8) -> TaskStatus {
        match self.tasks() {
            Some(Tasks { running: Some(running), .. }) if running.owner == depth => {
                TaskStatus::Running
            }
            tasks => {
                let outcome = tasks.and_then(|tasks| tasks.outcomes.get(usize::from(depth)));
                outcome.copied().unwrap_or(TaskStatus::NotStarted)
            }
        }
    }

    /// If the same state is already running the same task, nothing changes.
    pub fn start_task(&mut self, def: &TaskDef, context: &mut Context<'_>) {
        let is_same = |task: &Task| (&task.name, &task.args) == (&def.name, &def.args);
        if self.task_status(context.depth) == TaskStatus::Running
            && self.task().is_some_and(is_same)
        {
            return;
        }
        self.cancel_task_now(context);
        let chosen = self.chosen().filter(|_| !def.is_on_lead);
        let lead = self.top_lead();
        let point = chosen.map(|it| it.position).or(lead.map(|lead| lead.point()));
        let task = Task {
            id: TaskId::default(),
            name: def.name.clone(),
            args: def.args.clone(),
            target: match def.is_on_lead {
                true => lead.and_then(|lead| lead.subject()),
                false => chosen.map(|it| it.subject),
            },
            position: point.map(|at| context.floors.unpack_point(at).times(context.unit)),
            floor: context.floors.of(point.unwrap_or(context.position).cell()),
            spot: None,
        };
        let (agent, tick) = (context.agent, context.now.tick);
        context.outbox.events.extend(self.run_task(
            task,
            context.depth,
            def.timeout_micros,
            (agent, tick),
        ));
    }

    /// Gives the task its id, and returns the event of its start. No other may be running.
    pub fn run_task(
        &mut self,
        mut task: Task,
        owner: u8,
        micros_left: Option<u32>,
        (agent, tick): (AgentId, u64),
    ) -> Option<Event> {
        let tasks = self.tasks_mut()?;
        tasks.last_id = tasks.last_id.next(agent, tick);
        task.id = tasks.last_id;
        Some(tasks.running.insert(Running { task, owner, micros_left }).task.started(agent))
    }

    /// Ends the running task, and returns it.
    pub fn end_task(&mut self, succeeded: bool) -> Option<Task> {
        let tasks = self.tasks_mut()?;
        let Running { task, owner, .. } = tasks.running.take()?;
        tasks.set_outcome(owner, if succeeded { TaskStatus::Done } else { TaskStatus::Failed });
        Some(task)
    }

    /// The task counts as failed.
    pub fn cancel_task_now(&mut self, context: &mut Context<'_>) {
        context.outbox.events.extend(self.end_task(false).map(|it| it.cancelled(context.agent)));
    }

    /// Forgets the tasks of the states from that depth in. Returns the one that was running.
    pub(super) fn drop_tasks(&mut self, depth: usize) -> Option<Task> {
        let tasks = self.tasks_mut()?;
        tasks.outcomes.truncate(depth);
        tasks.running.take_if(|it| usize::from(it.owner) >= depth).map(|running| running.task)
    }

    #[inline]
    pub(super) fn update_task(&mut self, context: &mut Context<'_>) {
        let running = self.tasks_mut().and_then(|tasks| tasks.running.as_mut());
        if let Some(left) = running.and_then(|running| running.micros_left.as_mut()) {
            *left = left.saturating_sub(context.now.tick_micros);
            if *left == 0 {
                self.cancel_task_now(context);
            }
        }
    }

    fn tasks(&self) -> Option<&Tasks> {
        self.controllers.as_ref()?.tasks.as_deref()
    }

    #[inline]
    fn tasks_mut(&mut self) -> Option<&mut Tasks> {
        self.controllers.as_mut()?.tasks.as_deref_mut()
    }
}
