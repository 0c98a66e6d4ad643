//! The host's side of tasks.

use super::{Agent, World};
use crate::error::Error;
use crate::task::{Task, TaskId};

impl World {
    /// Answers an [`Event::TaskStarted`](crate::Event::TaskStarted), after any number of ticks. In
    /// its next think the agent's rules find the task `"done"` or `"failed"`.
    ///
    /// ```
    /// use watchkeep::{AgentDef, Behavior, Event, Grid, Vec2, World, WorldDef};
    ///
    /// let cook = Behavior::from_toml(
    ///     r#"
    ///     version = 1
    ///     start = "cooking"
    ///     states.cooking.on_entry = [{ task = "stir" }]
    ///     states.cooking.rules = [{ if = { task = "done" }, enter = "serving" }]
    ///     states.serving = {}
    ///     "#,
    /// )?;
    /// let mut world = World::new(WorldDef::new(Grid::new(4, 4)?))?;
    /// let cook = world.add_agent(AgentDef::new(&cook, Vec2::new(1.5, 1.5)))?;
    /// world.step();
    /// let Event::TaskStarted { task, .. } = world.events()[0] else { panic!() };
    ///
    /// world.finish_task(task, true)?;
    /// world.step();
    /// assert_eq!(world.agent(cook)?.state(), "serving");
    /// # Ok::<(), watchkeep::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TaskEnded`] if it was answered before, or cancelled. A task can be cancelled in the
    /// tick in which it starts.
    pub fn finish_task(&mut self, task: TaskId, succeeded: bool) -> Result<(), Error> {
        let key = self.state.agents.headers.key_at(task.slot());
        let agent = key.and_then(|key| self.state.agents.get_mut(key).ok()).map(|(_, agent)| agent);
        let agent =
            agent.filter(|agent| agent.mind.task().is_some_and(|running| running.id == task));
        agent.ok_or(Error::TaskEnded)?.mind.end_task(succeeded);
        self.recorder.finish_task(&task, &succeeded);
        Ok(())
    }
}

impl<'w> Agent<'w> {
    /// The task that it is waiting for. After a load or a rollback, this tells what to carry on with.
    pub fn task(self) -> Option<&'w Task> {
        self.data.mind.task()
    }
}
