//! Moves an agent's body as the library asks. Any of this may run scripts.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::{CharacterBody2D, Engine, RigidBody2D};
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::WatchkeepAgent;
use crate::convert::to_godot;
use crate::map::Location;
use crate::scene::body_of;
use crate::simulation::{Member, Record, Simulation};

/// A link that an agent has entered. It counts only while the library says that the agent is on one.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Crossing {
    pub link: u64,
    pub exit: Location,
}

/// What an agent wants of its body.
pub struct Motion {
    velocity: Vector2,
    /// A disabled agent has none.
    facing: Option<Vector2>,
    course: Course,
}

enum Course {
    Free,
    /// In a world that moves by cells: the centre of the next one.
    ByCells(Option<Vector2>),
    OnLink,
}

impl Motion {
    pub fn of(simulation: &Simulation, record: &Record) -> Option<Self> {
        let agent = simulation.agent(record)?;
        let intent = agent.intent();
        let course = if agent.link().is_some() {
            Course::OnLink
        } else if simulation.world.moves_by_cells() {
            Course::ByCells(
                intent.next_cell.map(|cell| simulation.map.layout.center_of(agent.floor(), cell)),
            )
        } else {
            Course::Free
        };
        let facing = agent.is_enabled().then(|| to_godot(intent.facing));
        Some(Self { velocity: to_godot(intent.velocity), facing, course })
    }
}

/// The properties that say how an agent moves its body.
#[derive(Clone, Copy, Default)]
pub(super) struct Controls {
    pub moves_body: bool,
    pub acceleration: f32,
    pub turns: i32,
    pub crosses_links: bool,
}

/// What an agent shares with its [`Driver`].
#[derive(Default)]
pub struct Steering {
    pub(super) controls: Cell<Controls>,
    /// The velocity that the body was last given.
    pub velocity: Cell<Vector2>,
}

/// Moves one agent's body. It holds all that it needs, because binding and casting a node each cost
/// more than moving it.
pub struct Driver {
    agent: Gd<WatchkeepAgent>,
    node: Gd<Node2D>,
    body: Gd<Node2D>,
    physics: Physics,
    steering: Rc<Steering>,
}

enum Physics {
    None,
    Character(Gd<CharacterBody2D>),
    Rigid(Gd<RigidBody2D>),
}

impl Driver {
    /// It is right for as long as the agent keeps its parent.
    pub fn new(agent: Gd<WatchkeepAgent>) -> Self {
        let node = agent.clone().upcast::<Node2D>();
        let body = body_of(&node);
        let physics = match_class! { body.clone(),
            it @ CharacterBody2D => Physics::Character(it),
            it @ RigidBody2D => Physics::Rigid(it),
            _ => Physics::None,
        };
        agent.bind().share_controls();
        let steering = agent.bind().steering.clone();
        Self { agent, node, body, physics, steering }
    }

    pub fn carry_out(&self, motion: &Motion, seconds: f64, ends_frame: bool) {
        if !(self.is_valid() && self.node.is_inside_tree() && self.node.can_process()) {
            return;
        }
        let Controls { moves_body, acceleration, turns, crosses_links } =
            self.steering.controls.get();
        match (turns, motion.facing) {
            (WatchkeepAgent::TURN_SELF, Some(facing)) => turn(&self.node, &self.node, facing),
            (WatchkeepAgent::TURN_BODY, Some(facing)) => turn(&self.node, &self.body, facing),
            _ => {}
        }
        match motion.course {
            Course::OnLink if crosses_links => cross_link(self.agent.clone()),
            Course::ByCells(Some(center)) if moves_body => put_at(&self.node, center),
            Course::Free if moves_body => self.walk(motion, acceleration, seconds),
            _ => {}
        }
        if !moves_body && ends_frame && self.is_valid() {
            self.node.clone().emit_signal("velocity_computed", vslice![motion.velocity]);
        }
    }

    fn is_valid(&self) -> bool {
        self.node.is_instance_valid() && self.body.is_instance_valid()
    }

    fn walk(&self, motion: &Motion, acceleration: f32, seconds: f64) {
        let given = self.steering.velocity.get();
        // Once a disabled agent has stopped, its body is the game's to drag or to drop.
        if motion.facing.is_none() && given == Vector2::ZERO {
            return;
        }
        let mut velocity = motion.velocity;
        if acceleration > 0.0 {
            let current = match &self.physics {
                Physics::None => given,
                Physics::Character(body) => body.get_velocity(),
                Physics::Rigid(body) => body.get_linear_velocity(),
            };
            velocity = current.move_toward(velocity, acceleration * seconds as f32);
        }
        self.steering.velocity.set(velocity);
        match &self.physics {
            Physics::None if velocity == Vector2::ZERO => {}
            Physics::None => self.body.clone().global_translate(velocity * seconds as f32),
            Physics::Character(body) => slide(body.clone(), velocity, seconds),
            Physics::Rigid(body) => body.clone().set_linear_velocity(velocity),
        }
    }
}

/// `move_and_slide` always moves for one frame, so the velocity is scaled to move for `seconds`.
fn slide(mut body: Gd<CharacterBody2D>, velocity: Vector2, seconds: f64) {
    body.set_velocity(velocity);
    if velocity == Vector2::ZERO {
        return;
    }
    let frame = match Engine::singleton().is_in_physics_frame() {
        true => body.get_physics_process_delta_time(),
        false => body.get_process_delta_time(),
    };
    if frame <= 0.0 {
        body.move_and_collide(velocity * seconds as f32);
        return;
    }
    let scale = (seconds / frame) as f32;
    body.set_velocity(velocity * scale);
    body.move_and_slide();
    if body.is_instance_valid() {
        let after = body.get_velocity();
        body.set_velocity(after / scale);
    }
}

/// Turns `turned`, which is the agent or its body, until the agent's x axis points along `facing`.
fn turn(agent: &Gd<Node2D>, turned: &Gd<Node2D>, facing: Vector2) {
    let angle = agent.get_global_transform().a.angle_to(facing);
    if angle.abs() > 1e-4 {
        turned.clone().set_global_rotation(turned.get_global_rotation() + angle);
    }
}

/// Moves the body so that the agent, which may be offset from it, stands at `position`.
fn put_at(agent: &Gd<Node2D>, position: Vector2) {
    let mut body = body_of(agent);
    let offset = body.get_global_position() - agent.get_global_position();
    body.set_global_position(position + offset);
}

pub(super) fn cross_link(mut agent: Gd<WatchkeepAgent>) {
    let crossing = agent.bind().query(|simulation, record| {
        let Record::Agent(own) = record else { return None };
        let exit = simulation.agent(record)?.link().and(own.crossing)?.exit;
        let layout = &simulation.map.layout;
        Some((layout.position_of(exit), exit.floor().number(), layout.is_overlaid))
    });
    let Some((exit, floor, is_overlaid)) = crossing else { return };
    let node = agent.clone().upcast::<Node2D>();
    put_at(&node, exit);
    if agent.is_instance_valid() {
        body_of(&node).reset_physics_interpolation();
        let mut agent = agent.bind_mut();
        if is_overlaid || agent.floor_index >= 0 {
            agent.set_floor_index(floor as i32);
        }
    }
}
