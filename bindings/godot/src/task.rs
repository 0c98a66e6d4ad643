//! A task, as the object that a script answers.

use std::rc::Weak;

use godot::init::is_main_thread;
use godot::prelude::*;
use watchkeep::{AgentId, FloorId, SpotId, Subject, TaskArg, TaskArgs, TaskId, Vec2};

use crate::convert::NO_POSITION;
use crate::nodes::{WatchkeepAgent, WatchkeepSpot};
use crate::runtime::Runtime;
use crate::scene::{NodeRef, body_of};
use crate::simulation::{Handle, Simulation};

/// Something that an agent asks your game to do, such as to shoot or to play an animation.
///
/// It comes with the signal `task_started` of the agent and of its world. The agent waits until you
/// call `finish()`, at once or after any `await`.
///
/// ```gdscript
/// func _on_task_started(task: WatchkeepTask) -> void:
///     await get_tree().create_timer(0.5).timeout
///     if task.is_running():
///         fire_at(task.position)
///         task.finish()
/// ```
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct WatchkeepTask {
    /// Its name in the behaviour.
    #[var(no_set)]
    pub name: GString,
    /// Its arguments in the behaviour, as floats, strings and booleans.
    #[var(no_set)]
    args: VarDictionary,
    /// The agent that started it, or `null` once that is freed.
    #[var(get, no_set)]
    agent: PhantomVar<Option<Gd<WatchkeepAgent>>>,
    /// The `WatchkeepTarget` or `WatchkeepAgent` that it is aimed at, or `null`.
    #[var(get, no_set)]
    target: PhantomVar<Option<Gd<Node2D>>>,
    /// The body of that target, or `null`.
    #[var(get, no_set)]
    target_body: PhantomVar<Option<Gd<Node2D>>>,
    /// Where the agent believes that target to be, or `Vector2.INF`.
    #[var(no_set)]
    position: Vector2,
    /// The floor of that position, or else the agent's own.
    #[var(no_set)]
    floor_index: i32,
    /// The spot whose task it is, or `null`.
    #[var(get, no_set)]
    spot: PhantomVar<Option<Gd<WatchkeepSpot>>>,
    /// Whether it was already running in a save or a snapshot that has just been restored.
    #[var(no_set)]
    pub is_resumed: bool,

    pub agent_node: InstanceId,
    target_node: NodeRef,
    spot_node: NodeRef,
    ids: (AgentId, TaskId),
    runtime: Weak<Runtime>,
    base: Base<RefCounted>,
}

#[godot_api]
impl WatchkeepTask {
    /// The agent no longer waits for it. It has changed state, timed out, been disabled or freed, or the
    /// world has been restored to a moment without this task.
    #[signal]
    fn cancelled();

    /// Tells the agent that the task is done, or with `false` that it has failed. If it has ended
    /// already, this does nothing and returns `false`.
    #[func]
    fn finish(&self, #[opt(default = true)] succeeded: bool) -> bool {
        self.if_running(|simulation| simulation.finish_task(self.ids.1, succeeded))
    }

    /// Whether the agent still waits for it. Test this after an `await`.
    #[func]
    fn is_running(&self) -> bool {
        self.if_running(|_| true)
    }

    #[func]
    fn get_agent(&self) -> Option<Gd<WatchkeepAgent>> {
        Gd::try_from_instance_id(self.agent_node).ok()
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node2D>> {
        self.target_node.get()
    }

    #[func]
    fn get_target_body(&self) -> Option<Gd<Node2D>> {
        self.get_target().as_ref().map(body_of)
    }

    #[func]
    fn get_spot(&self) -> Option<Gd<WatchkeepSpot>> {
        self.spot_node.get()
    }
}

impl WatchkeepTask {
    pub fn create(
        simulation: &Simulation,
        (agent_node, agent, id): (InstanceId, AgentId, TaskId),
        name: &str,
        args: &TaskArgs,
        (target, spot): (Option<Subject>, Option<SpotId>),
        (floor, position): (FloorId, Option<Vec2>),
    ) -> Gd<Self> {
        let node = |handle: Option<Handle>| {
            NodeRef::to(handle.and_then(|it| simulation.node_of::<Node>(it)).as_ref())
        };
        let mut arguments = VarDictionary::new();
        for (key, value) in args.iter() {
            let value = match value {
                TaskArg::Flag(flag) => flag.to_variant(),
                TaskArg::Number(number) => number.to_variant(),
                TaskArg::Text(text) => (&**text).to_variant(),
                _ => Variant::nil(),
            };
            arguments.set(key, &value);
        }
        Gd::from_init_fn(|base| Self {
            name: name.into(),
            args: arguments,
            agent: PhantomVar::default(),
            target: PhantomVar::default(),
            target_body: PhantomVar::default(),
            position: position.map_or(NO_POSITION, |it| simulation.map.layout.to_global(floor, it)),
            floor_index: floor.number() as i32,
            spot: PhantomVar::default(),
            is_resumed: false,
            agent_node,
            target_node: node(target.map(Handle::Subject)),
            spot_node: node(spot.map(Handle::Spot)),
            ids: (agent, id),
            runtime: simulation.runtime.clone(),
            base,
        })
    }

    fn if_running(&self, call: impl FnOnce(&mut Simulation) -> bool) -> bool {
        let Some(runtime) = is_main_thread().then(|| self.runtime.upgrade()).flatten() else {
            return false;
        };
        let object = self.base().instance_id();
        runtime.with(|it| Ok(it.is_running(self.ids.0, object) && call(it))) == Ok(true)
    }
}
