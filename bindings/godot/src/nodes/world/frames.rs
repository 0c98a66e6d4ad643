//! What a world does in each frame. It listens to the tree, so that none of its code is on the stack
//! with the node bound when scripts run.

use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::classes::Os;
use godot::init::is_editor_hint;
use godot::prelude::*;

use super::WatchkeepWorld;
use crate::behavior::WatchkeepBehavior;
use crate::convert::optional;
use crate::draw::{Canvas, EditorPreview, debug_overlays};
use crate::nodes::WatchkeepAgent;
use crate::runtime::Runtime;
use crate::stepping;

/// How often a debug build looks for behaviour files that have been saved.
const RELOAD_PERIOD: Duration = Duration::from_millis(500);

/// Dropping it disconnects them.
pub struct Connections {
    tree: Gd<SceneTree>,
    callables: Vec<(&'static str, Callable)>,
}

impl Connections {
    pub fn new(world: &Gd<WatchkeepWorld>, runtime: &Rc<Runtime>) -> Self {
        let on_node = || {
            let runtime = runtime.clone();
            Callable::from_linked_fn("note_moved", world, move |arguments| {
                arguments
                    .iter()
                    .filter_map(|it| it.try_to().ok())
                    .for_each(|it| runtime.note_moved(&it));
            })
        };
        let (mut view, shared) = (View::new(runtime), runtime.clone());
        let mut callables = vec![(
            "process_frame",
            Callable::from_linked_fn("draw", world, move |_| view.process()),
        )];
        if !is_editor_hint() {
            let advance =
                Callable::from_linked_fn("advance", world, move |_| physics_frame(&shared));
            callables.extend([
                ("physics_frame", advance),
                ("node_added", on_node()),
                ("node_removed", on_node()),
            ]);
        }
        let mut tree = world.get_tree();
        // The typed `connect` makes godot-rust warn of hot reloading, which is off, whenever the editor quits.
        callables
            .iter()
            .for_each(|(signal, callable)| _ = tree.call("connect", vslice![*signal, *callable]));
        Self { tree, callables }
    }
}

impl Drop for Connections {
    fn drop(&mut self) {
        if self.tree.is_instance_valid() {
            self.callables
                .iter()
                .for_each(|(signal, callable)| self.tree.disconnect(*signal, callable));
        }
    }
}

fn physics_frame(runtime: &Rc<Runtime>) {
    let Some(world) = runtime.world_node().filter(|it| it.can_process() && it.bind().auto_step)
    else {
        return;
    };
    // A failure to build has been logged.
    _ = stepping::advance(runtime, world.get_physics_process_delta_time());
}

struct View {
    runtime: Rc<Runtime>,
    canvas: Canvas,
    preview: EditorPreview,
    /// A release build has none.
    next_reload: Option<Instant>,
}

impl View {
    fn new(runtime: &Rc<Runtime>) -> Self {
        let next_reload = Os::singleton().is_debug_build().then(|| Instant::now() + RELOAD_PERIOD);
        Self {
            runtime: runtime.clone(),
            canvas: Canvas::default(),
            preview: EditorPreview::default(),
            next_reload,
        }
    }

    fn process(&mut self) {
        if self.next_reload.is_some_and(|it| it <= Instant::now()) {
            self.next_reload = Some(Instant::now() + RELOAD_PERIOD);
            self.reload_behaviors();
        }
        let Some(world) = self.runtime.world_node() else { return };
        let WatchkeepWorld { debug_draw, debug_layers, debug_floor, .. } = *world.bind();
        let drawing = if is_editor_hint() {
            self.preview.update(&self.runtime, optional(debug_floor))
        } else {
            let draw = |it: &mut _| debug_overlays(it, &world, debug_layers, optional(debug_floor));
            Some(debug_draw.then(|| self.runtime.if_built(draw)).flatten().unwrap_or_default())
        };
        self.canvas.show(&world, drawing);
    }

    fn reload_behaviors(&self) {
        let behaviors = self.runtime.if_built(|simulation| {
            let agents = simulation
                .member_nodes()
                .filter_map(|it| it.into_gd().try_cast::<WatchkeepAgent>().ok());
            Vec::from_iter(agents.filter_map(|agent| agent.bind().behavior.clone()))
        });
        let mut behaviors = behaviors.unwrap_or_default();
        behaviors.sort_by_key(|it| it.instance_id());
        behaviors.dedup();
        behaviors.iter_mut().for_each(WatchkeepBehavior::reload_if_changed);
    }
}
