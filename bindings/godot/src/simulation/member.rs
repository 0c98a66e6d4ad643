//! What every node that stands for something in the library's world has in common.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::TileMapLayer;
use godot::init::is_main_thread;
use godot::prelude::*;

use super::{Record, Simulation};
use crate::draw::Painter;
use crate::problem::{Outcome, Problem, refuse};
use crate::runtime::Runtime;
use crate::scene::{subtree, world_of};

pub const NO_WORLD: &str =
    "it belongs to no world. Add a WatchkeepWorld to the level, beside the tile layers";

pub trait Member {
    fn membership(&self) -> &Membership;

    fn node(&self) -> Gd<Node2D>;

    /// Adds it to the world if it has no record, and otherwise passes on whatever differs from that.
    fn sync(&self, simulation: &mut Simulation, record: &mut Option<Record>) -> Outcome;

    /// The position of another node that it follows, such as a link's exit.
    fn second_position(&self) -> Option<Vector2> {
        None
    }

    /// Gives its properties the values of a restored record.
    fn restore(&mut self, simulation: &Simulation, record: &mut Record);

    /// Draws what the editor and the map's overlay show of it.
    fn draw(&self, simulation: &Simulation, record: &Record, painter: &mut Painter);

    /// Passes on a changed property.
    fn changed(&self)
    where
        Self: Sized,
    {
        if let Some(runtime) = self.membership().runtime() {
            let id = self.node().instance_id();
            runtime.if_built(|simulation| match runtime.is_settled() {
                true => simulation.sync_now(id, self),
                false => simulation.mark_changed(id),
            });
        }
    }

    /// The same at the next use of the world, for a property that may need another to be set first.
    fn changed_for_later(&self)
    where
        Self: Sized,
    {
        if let Some(runtime) = self.membership().runtime() {
            runtime.if_built(|simulation| simulation.mark_changed(self.node().instance_id()));
        }
    }

    /// Asks the world something. If that cannot be done, the cause has been logged before.
    fn query<R>(&self, call: impl FnOnce(&Simulation, &Record) -> Option<R>) -> Option<R>
    where
        Self: Sized,
    {
        let node = self.node();
        let answer = self.membership().runtime_of(&node).ok()?.with(|simulation| {
            Ok(simulation.record(node.instance_id()).and_then(|record| call(simulation, record)))
        });
        answer.ok()?
    }

    /// Reports its position and then changes the world. A refusal is logged under the method's name.
    fn command(&self, method: &str, call: impl FnOnce(&mut Simulation, &Record) -> Outcome)
    where
        Self: Sized,
    {
        let node = self.node();
        let outcome = (self.membership().runtime_of(&node)).and_then(|runtime| {
            runtime.with(|simulation| simulation.command(node.instance_id(), call))
        });
        if let Err(cause) = outcome {
            Problem(format!("{method}() failed: {cause}")).log(&node);
        }
    }

    /// Its configuration warnings.
    fn warnings(&self) -> PackedStringArray {
        let node = self.node();
        let problem = match world_of(&node) {
            Some(_) => self.membership().problem(),
            None => is_in_a_level(&node).then(|| Problem(NO_WORLD.into())),
        };
        problem.iter().map(Problem::sentence).chain(self.own_warnings()).collect()
    }

    /// Those that it can give without a world.
    fn own_warnings(&self) -> Vec<GString> {
        Vec::new()
    }
}

/// A guard's own scene needs no world. One with a tile layer does.
fn is_in_a_level(node: &Node) -> bool {
    let scene = node.get_tree_or_null().and_then(|tree| tree.get_edited_scene_root());
    scene.into_iter().flat_map(subtree).any(|node| node.try_cast::<TileMapLayer>().is_ok())
}

/// A member's link to the world that it has joined.
#[derive(Default)]
pub struct Membership {
    runtime: RefCell<Weak<Runtime>>,
    /// Why it could not join, or why its last change was refused.
    problem: RefCell<Option<Problem>>,
}

impl Membership {
    pub fn join(&self, runtime: &Weak<Runtime>) {
        self.runtime.replace(runtime.clone());
    }

    pub fn problem(&self) -> Option<Problem> {
        self.problem.borrow().clone()
    }

    pub fn has_problem(&self) -> bool {
        self.problem.borrow().is_some()
    }

    /// Gives the earlier one.
    pub fn replace_problem(&self, problem: Option<Problem>) -> Option<Problem> {
        self.problem.replace(problem)
    }

    fn runtime(&self) -> Option<Rc<Runtime>> {
        is_main_thread().then(|| self.runtime.borrow().upgrade())?
    }

    fn runtime_of(&self, node: &Gd<Node2D>) -> Outcome<Rc<Runtime>> {
        if !is_main_thread() {
            return refuse("a world can only be used from the main thread");
        } else if !node.is_inside_tree() {
            return refuse("it is not in the scene tree");
        }
        let has_it = |runtime: &Rc<Runtime>| {
            runtime.is_settled() && runtime.if_built(|it| it.has(node.instance_id())) == Some(true)
        };
        let runtime =
            self.runtime().filter(has_it).or_else(|| Some(world_of(node)?.bind().runtime()));
        runtime.map_or_else(|| refuse(NO_WORLD), Ok)
    }
}

/// Makes the call if the wanted value differs from the accepted one, and notes it if that succeeds.
pub fn update<T: PartialEq + Clone>(
    accepted: &mut T,
    wanted: &T,
    call: impl FnOnce() -> Outcome,
) -> Outcome {
    if accepted != wanted {
        call()?;
        accepted.clone_from(wanted);
    }
    Ok(())
}
