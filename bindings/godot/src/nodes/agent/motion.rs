//! Moves an agent's body as the library asks. Any of this may run scripts.

use godot::classes::{CharacterBody2D, Engine, RigidBody2D};
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::WatchkeepAgent;
use crate::convert::to_godot;
use crate::map::Location;
use crate::scene::body_of;
use crate::simulation::{Member, Record, Simulation};

/// A link that an agent has entered. It counts only while the library says that the agent is on one.
#[derive(Clone, Copy, Serialize, Deserialize)]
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

    pub fn carry_out(self, mut agent: Gd<WatchkeepAgent>, seconds: f64, ends_frame: bool) {
        let WatchkeepAgent { moves_body, acceleration, turns, crosses_links, .. } = *agent.bind();
        let node = agent.clone().upcast::<Node2D>();
        let body = body_of(&node);
        match (turns, self.facing) {
            (WatchkeepAgent::TURN_SELF, Some(facing)) => turn(&node, node.clone(), facing),
            (WatchkeepAgent::TURN_BODY, Some(facing)) => turn(&node, body.clone(), facing),
            _ => {}
        }
        match self.course {
            Course::OnLink if crosses_links => cross_link(agent.clone()),
            Course::ByCells(Some(center)) if moves_body => put_at(&node, center),
            Course::Free if moves_body => self.walk(&agent, body, acceleration, seconds),
            _ => {}
        }
        if !moves_body && ends_frame && agent.is_instance_valid() {
            agent.emit_signal("velocity_computed", vslice![self.velocity]);
        }
    }

    fn walk(&self, agent: &Gd<WatchkeepAgent>, body: Gd<Node2D>, acceleration: f32, seconds: f64) {
        let next = |velocity: Vector2| match acceleration > 0.0 {
            true => velocity.move_toward(self.velocity, acceleration * seconds as f32),
            false => self.velocity,
        };
        // Once a disabled agent has stopped, its body is the game's to drag or to drop.
        let is_let_go = self.facing.is_none() && agent.bind().given_velocity.get() == Vector2::ZERO;
        let velocity = next(match_class! { body.clone(),
            it @ CharacterBody2D => it.get_velocity(),
            it @ RigidBody2D => it.get_linear_velocity(),
            _ => agent.bind().given_velocity.get(),
        });
        if is_let_go {
            return;
        }
        agent.bind().given_velocity.set(velocity);
        match_class! { body,
            it @ CharacterBody2D => slide(it, velocity, seconds),
            mut it @ RigidBody2D => it.set_linear_velocity(velocity),
            mut it => if velocity != Vector2::ZERO {
                let position = it.get_global_position();
                it.set_global_position(position + velocity * seconds as f32);
            },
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
fn turn(agent: &Gd<Node2D>, mut turned: Gd<Node2D>, facing: Vector2) {
    let angle = agent.get_global_transform().a.angle_to(facing);
    if angle.abs() > 1e-4 {
        let rotation = turned.get_global_rotation();
        turned.set_global_rotation(rotation + angle);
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
