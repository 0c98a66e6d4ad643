//! The last part of a tick: the components and messages that the plugin writes.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use watchkeep::{TaskArgs, TaskId};

use crate::simulation::flipped;
use crate::{AgentMessage, Order, Simulation};

/// How an agent wants its body to move. The plugin writes it in each tick. While
/// [`Step`](crate::WatchkeepSystems::Step) is paused, it has only a facing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// In units a second. A body that keeps it for one tick stays clear of walls and other agents.
    pub velocity: Vec2,
    /// The way that it looks, of length 1; or 0 until it has joined.
    pub facing: Vec2,
    /// The centre of the cell to step to now, for a game that moves by cells.
    pub next_cell: Option<Vec2>,
}

/// What an agent believes about the [threat that it has committed to](watchkeep::Agent::target). The
/// plugin inserts, updates and removes this.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChosenTarget {
    /// Which target or agent it is, or `None` if that has been removed.
    #[entities]
    pub entity: Option<Entity>,
    /// Where it was last seen.
    pub position: Vec2,
    /// The number of that floor.
    pub floor: u32,
    /// Whether it was seen in the last tick.
    pub is_in_sight: bool,
    /// The time since it was last seen.
    pub unseen_seconds: f32,
}

/// The [task](watchkeep::Task) that an agent is waiting for your game to carry out.
///
/// The plugin inserts this for each task that starts, and removes it when the task is answered or
/// cancelled. After a load or a rollback it is the task that was running then.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunningTask {
    /// Tells this run of the task from others.
    #[reflect(ignore)]
    pub id: TaskId,
    /// Its name in the behaviour file.
    pub name: String,
    /// Its arguments there.
    #[reflect(ignore)]
    pub args: TaskArgs,
    /// The agent's chosen target when it began.
    #[entities]
    pub target: Option<Entity>,
    /// Where the agent last saw that target, or else the place of its top lead.
    pub position: Option<Vec2>,
}

impl RunningTask {
    /// The order that answers it, for you to write.
    #[must_use]
    pub fn finish(&self, succeeded: bool) -> Order {
        Order::FinishTask { task: self.id, succeeded }
    }
}

type Outputs<'a> = (Entity, &'a mut Intent, Option<&'a mut ChosenTarget>, Option<&'a RunningTask>);

pub(crate) fn publish(
    mut simulation: ResMut<Simulation>,
    mut agents: Query<Outputs>,
    mut messages: MessageWriter<AgentMessage>,
    mut commands: Commands,
) {
    messages.write_batch(simulation.outbox.drain(..));
    let may_move = std::mem::take(&mut simulation.has_new_intents);
    for (entity, mut intent, old_target, old_task) in &mut agents {
        let agent = simulation.agent(entity);
        let is_placed = simulation.agents.get(&entity).is_some_and(|member| member.is_placed);
        let wanted =
            agent.filter(|_| simulation.is_built && is_placed).map(watchkeep::Agent::intent);
        intent.set_if_neq(wanted.map_or_else(Intent::default, |it| Intent {
            velocity: if may_move { flipped(it.velocity) } else { Vec2::ZERO },
            facing: flipped(it.facing),
            next_cell: it.next_cell.filter(|_| may_move).map(|cell| simulation.cell_center(cell)),
        }));

        let target = agent.and_then(watchkeep::Agent::target).map(|it| ChosenTarget {
            entity: simulation.entity_of_subject(it.subject),
            position: simulation.to_bevy(it.position),
            floor: it.floor.number(),
            is_in_sight: it.is_in_sight,
            unseen_seconds: it.unseen_seconds,
        });
        match (old_target, target) {
            (Some(mut old), Some(new)) => _ = old.set_if_neq(new),
            (None, Some(new)) => _ = commands.entity(entity).try_insert(new),
            (Some(_), None) => _ = commands.entity(entity).try_remove::<ChosenTarget>(),
            (None, None) => {}
        }

        // Removing the old task first lets `Added` and observers see each one start and end.
        let task = agent.and_then(watchkeep::Agent::task);
        // Ids repeat after a rollback, so the name is compared too.
        if task.map(|it| (it.id, &*it.name)) != old_task.map(|it| (it.id, &*it.name)) {
            commands.entity(entity).try_remove::<RunningTask>();
            if let Some(task) = task {
                commands.entity(entity).try_insert(RunningTask {
                    id: task.id,
                    name: task.name.to_string(),
                    args: task.args.clone(),
                    target: task.target.and_then(|target| simulation.entity_of_subject(target)),
                    position: task.position.map(|position| simulation.to_bevy(position)),
                });
            }
        }
    }
}
