//! How the body of an agent or a target stood and moved, for a snapshot.

use godot::classes::{CharacterBody2D, RigidBody2D};
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use crate::nodes::WatchkeepAgent;
use crate::scene::body_of;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BodyState {
    position: [f32; 2],
    rotation: f32,
    velocity: [f32; 2],
    /// That of the member itself, under its body.
    member_rotation: f32,
    /// The velocity that an agent last gave its body.
    given_velocity: [f32; 2],
}

impl BodyState {
    pub fn of(member: &Gd<Node2D>) -> Self {
        let (body, agent) = (body_of(member), member.clone().try_cast::<WatchkeepAgent>());
        let velocity = match_class! { body.clone(),
            it @ CharacterBody2D => it.get_velocity(),
            it @ RigidBody2D => it.get_linear_velocity(),
            _ => Vector2::ZERO,
        };
        Self {
            position: body.get_global_position().to_array(),
            rotation: body.get_rotation(),
            velocity: velocity.to_array(),
            member_rotation: member.get_rotation(),
            given_velocity: agent
                .map_or([0.0; 2], |it| it.bind().steering.velocity.get().to_array()),
        }
    }

    /// This may run scripts.
    pub fn put_back(self, mut member: Gd<Node2D>) {
        let (mut body, velocity) = (body_of(&member), Vector2::from_array(self.velocity));
        if let Ok(agent) = member.clone().try_cast::<WatchkeepAgent>() {
            agent.bind().steering.velocity.set(Vector2::from_array(self.given_velocity));
        }
        match_class! { body.clone(),
            mut it @ CharacterBody2D => it.set_velocity(velocity),
            mut it @ RigidBody2D => it.set_linear_velocity(velocity),
            _ => {},
        }
        member.set_rotation(self.member_rotation);
        body.set_rotation(self.rotation);
        body.set_global_position(Vector2::from_array(self.position));
        body.reset_physics_interpolation();
    }
}
