//! The simulation of one world node, as it shares that with its members and tasks.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;

use crate::map::Source;
use crate::nodes::WatchkeepWorld;
use crate::problem::{Outcome, Problem, refuse};
use crate::scene::{NodeRef, subtree, world_of};
use crate::simulation::{Member, Simulation};

#[derive(Default)]
pub struct Runtime {
    /// Set while the world is in the tree.
    pub world: Cell<NodeRef>,
    /// It is built at its first use, so that scripts can paint the map in `_ready`.
    simulation: RefCell<Option<Outcome<Simulation>>>,
    /// Nodes that have entered or left the tree since the simulation was last used. A node that was
    /// only moved to another parent is back by then, and keeps its place.
    moved: RefCell<Vec<InstanceId>>,
    /// Whether any node may have come or gone unnoticed.
    pub needs_rescan: Cell<bool>,
    pub is_stepping: Cell<bool>,
}

impl Runtime {
    /// Builds the simulation if need be, and lets nodes join and leave. `call` must run no script.
    pub fn with<R>(
        self: &Rc<Self>,
        call: impl FnOnce(&mut Simulation) -> Outcome<R>,
    ) -> Outcome<R> {
        if !is_main_thread() {
            return refuse("a world can only be used from the main thread");
        }
        let (Some(world), Ok(mut slot)) = (self.world_node(), self.simulation.try_borrow_mut())
        else {
            return refuse("the world is not in the scene tree");
        };
        let built = slot.get_or_insert_with(|| self.build(&world, None));
        if let Ok(simulation) = built {
            let mut moved = self.moved.take();
            if self.needs_rescan.take() {
                moved = nodes_of(&world)
                    .iter()
                    .map(Gd::instance_id)
                    .chain(simulation.known_nodes())
                    .collect();
            }
            simulation.take_in(&moved, &world);
            if simulation.apply_map_changes()? {
                Problem(OUTGROWN.into()).warn(&world);
                let earlier = slot.take().and_then(Result::ok);
                *slot = Some(self.build(&world, earlier));
            }
        }
        match &mut *slot {
            Some(Ok(simulation)) => call(simulation),
            _ => refuse("the world could not be built"),
        }
    }

    /// Uses the simulation as it is, if there is one. A setter may call this while its node is bound.
    pub fn if_built<R>(&self, call: impl FnOnce(&mut Simulation) -> R) -> Option<R> {
        let mut slot = is_main_thread().then(|| self.simulation.try_borrow_mut().ok())??;
        Some(call(slot.as_mut()?.as_mut().ok()?))
    }

    /// Why the world could not be built.
    pub fn failure(&self) -> Option<Problem> {
        self.simulation.try_borrow().ok()?.as_ref()?.as_ref().err().cloned()
    }

    pub fn rebuild(self: &Rc<Self>) -> Outcome {
        let Some(world) = self.world_node().filter(|_| is_main_thread()) else {
            return refuse("a world can only be built in the scene tree, from the main thread");
        };
        let built = self.build(&world, self.simulation.take().and_then(Result::ok));
        self.simulation.replace(Some(built));
        Ok(())
    }

    /// Whether no node waits to join or leave.
    pub fn is_settled(&self) -> bool {
        self.moved.borrow().is_empty() && !self.needs_rescan.get()
    }

    pub fn note_moved(&self, node: &Gd<Node>) {
        let is_built = !matches!(self.simulation.try_borrow().as_deref(), Ok(None | Some(Err(_))));
        if is_built && is_relevant(node) {
            self.moved.borrow_mut().push(node.instance_id());
        }
    }

    pub fn world_node(&self) -> Option<Gd<WatchkeepWorld>> {
        self.world.get().get()
    }

    fn build(
        self: &Rc<Self>,
        world: &Gd<WatchkeepWorld>,
        earlier: Option<Simulation>,
    ) -> Outcome<Simulation> {
        self.moved.take();
        self.needs_rescan.set(false);
        let (nodes, runtime): (_, Weak<_>) = (nodes_of(world), Rc::downgrade(self));
        Simulation::build(world, runtime, &nodes, earlier).inspect_err(|problem| {
            if !is_editor_hint() {
                problem.log(world);
            }
        })
    }
}

const OUTGROWN: &str = "tiles now lie outside the map, so the world was built anew and its agents \
    start over. To avoid that, set `bounds` to all the area that the map may come to cover";

fn is_relevant(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<Node2D>().is_ok_and(|it| {
        it.clone().try_cast::<crate::nodes::WatchkeepFloor>().is_ok()
            || Source::new(node).is_some()
            || it.try_dynify::<dyn Member>().is_ok()
    })
}

/// The members, floors and sources of terrain that belong to a world, in tree order.
fn nodes_of(world: &Gd<WatchkeepWorld>) -> Vec<Gd<Node>> {
    let mut nodes = world.get_parent().map(subtree).unwrap_or_default();
    nodes.retain(|node| is_relevant(node) && world_of(node).as_ref() == Some(world));
    nodes
}
