//! One tick of a playtest: the player moves, the world steps, the agents move, and the rules apply.

use watchkeep::{DoorState, Error, Event, Noise, Vec2};

use super::body::{Body, FloorPoint};
use super::map::is_at;
use super::player::tile_size;
use super::simulation::{Observer, Simulation};
use super::state::State;
use super::{Playtest, Rules};
use crate::game::Outcome;

/// In cells: more than the world changes a position by when it stores it.
const MOST_ROUNDING: f32 = 1.0 / 256.0;

impl<R: Rules> Simulation<'_, R> {
    /// `desired` is the velocity that the player asks for.
    pub fn tick(
        &self,
        state: &mut State<R>,
        desired: Vec2,
        observer: Observer<'_>,
    ) -> Result<(), Error> {
        self.move_player(state, desired)?;
        state.rules.world_mut().step();
        self.move_agents(state)?;

        let State { rules, model, status, .. } = state;
        let accepts_goal = rules.accepts_goal(status.goals);
        let (here, world) = (status.player.point(), rules.world_mut());
        let cell = world.cell_at(here.position);
        // A door cannot swing shut on him.
        if world.floor(here.floor)?.door(cell).is_some_and(|door| !door.is_open()) {
            world.on_floor(here.floor)?.set_door_state(cell, DoorState::Open)?;
        }
        let Playtest { keys, goals, forbidden, .. } = self.playtest;
        let found = keys.iter().filter(|&&(_, point)| is_at(world, here, point));
        status.keys = found.fold(status.keys, |keys, &(key, _)| keys.with(key));
        status.goals += usize::from(accepts_goal && is_at(world, here, goals[status.goals]));
        let is_out_of_bounds =
            forbidden.iter().any(|it| it.floor == here.floor && world.cell_at(it.position) == cell);

        let outcomes = [model.update(world)?, rules.after_tick(&status.player)?];
        status.outcome = if is_out_of_bounds || outcomes.contains(&Outcome::Lost) {
            Outcome::Lost
        } else if outcomes.contains(&Outcome::Unknown) {
            Outcome::Unknown
        } else if outcomes.contains(&Outcome::Won) || status.goals == goals.len() {
            Outcome::Won
        } else {
            Outcome::Playing
        };
        status.ticks += 1;
        observer(status);
        Ok(())
    }

    fn move_player(&self, state: &mut State<R>, desired: Vec2) -> Result<(), Error> {
        let (State { rules, status, .. }, player) = (state, &self.playtest.player);
        let (body, was) = (&mut status.player, status.since_footstep);
        let from = body.position;
        body.desired_velocity = desired;
        if !rules.move_body(body, None) {
            body.accelerate_and_slide(rules.world(), player);
        }
        let walked = was + (body.position - from).length() / tile_size(rules.world());
        status.since_footstep = walked.fract();
        let mut world = rules.world_mut().on_floor(body.floor)?;
        if walked >= 1.0 && player.footstep_loudness > 0.0 {
            let noise = Noise::new(body.position).with_loudness(player.footstep_loudness);
            world.make_noise(noise.with_kind("footstep").with_name("a footstep"))?;
        }
        world.set_target_position(player.target, body.position)
    }

    fn move_agents(&self, State { rules, bodies, .. }: &mut State<R>) -> Result<(), Error> {
        let ids = || rules.world().agents().map(|agent| agent.id());
        if !ids().eq(bodies.iter().map(|it| it.0)) {
            let body = |id| bodies.iter().find(|it| it.0 == id).map(|it| it.1).unwrap_or_default();
            *bodies = ids().map(|id| (id, body(id))).collect();
        }
        for (id, body) in bodies {
            let agent = rules.world().agent(*id)?;
            let known = FloorPoint::of(agent);
            let gap = (known.position - body.position).length() / rules.world().cell_size();
            // The agent is new, or the rules have moved it.
            if known.floor != body.floor || gap > MOST_ROUNDING {
                *body = Body::at(known);
            }
            body.desired_velocity = agent.intent().velocity;
            if !rules.move_body(body, Some(*id)) {
                body.follow_exactly(rules.world());
            }
            for event in rules.world().events() {
                if let &Event::LinkEntered { agent, exit, floor, .. } = event
                    && agent == *id
                {
                    *body = Body::at(FloorPoint { floor, position: exit });
                }
            }
            if body.point() != known {
                rules.world_mut().on_floor(body.floor)?.set_agent_position(*id, body.position)?;
            }
        }
        Ok(())
    }
}
