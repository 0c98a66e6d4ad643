//! One tick.

use super::{Event, Scratch, State, World};
use crate::id::AgentId;

const FETCHED_AT_ONCE: usize = 64;

impl World {
    /// Advances one tick. Afterwards, read each agent's [`intent`](crate::Agent::intent) and the
    /// [`events`](World::events), move the bodies, and report where they went.
    pub fn step(&mut self) {
        let (stage, space) = (&*self.stage, &self.stage.space);
        let Scratch { search, percepts, events, awake } = &mut self.scratch;
        let State { tick, agents, targets, noises } = &mut self.state;
        *tick = tick.saturating_add(1);
        events.clear();

        awake.clear();
        for (key, body) in agents.bodies_mut() {
            if body.ticks_to_sleep == 0 || body.is_attentive {
                awake.push(key);
            } else {
                body.ticks_to_sleep -= 1;
            }
        }

        for (number, &key) in awake.iter().enumerate() {
            if number % FETCHED_AT_ONCE == 0 {
                agents.fetch(&awake[number..awake.len().min(number + FETCHED_AT_ONCE)]);
            }
            let Ok((body, actor)) = agents.get_mut(key) else { continue };
            let (position, mind) = (body.position, &mut actor.mind);
            let targets = targets.iter().map(|(_, &target)| target);
            mind.program().senses.perceive(space, position, noises, targets, percepts);
            mind.remember(percepts, space, position.cell(), *tick);
            if body.ticks_to_sleep == 0 {
                mind.think(percepts, position, stage.tick_micros(), &mut |outcome| {
                    events.push(Event::new(AgentId(key), &outcome));
                });
                body.ticks_to_sleep = mind.ticks_per_think(stage.tick_micros());
            }
            body.ticks_to_sleep -= 1;
            actor.steer(position, stage, search);
        }
        noises.clear();
    }
}
