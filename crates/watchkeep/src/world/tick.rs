//! One tick.

use super::{Event, State, World};
use crate::id::AgentId;

impl World {
    /// Advances one tick. Afterwards, read each agent's [`intent`](crate::Agent::intent) and the
    /// [`events`](World::events), move the bodies, and report where they went.
    pub fn step(&mut self) {
        let (stage, scratch) = (&*self.stage, &mut self.scratch);
        let grid = &stage.grid;
        let State { tick, agents, targets, noises } = &mut self.state;
        *tick = tick.saturating_add(1);
        scratch.events.clear();

        for (key, actor) in agents.iter_mut() {
            let (here, mind) = (actor.position.cell(), &mut actor.mind);
            let targets = targets.iter().map(|(_, &target)| target);
            let percepts = &mut scratch.percepts;
            mind.program().senses.perceive(grid, actor.position, noises, targets, percepts);
            mind.remember(percepts, grid, here, *tick);
            mind.think(percepts, here, &mut |outcome| {
                scratch.events.push(Event::new(AgentId(key), &outcome));
            });
            actor.route.plan(grid, here, mind.destination(), &mut scratch.search);
            actor.steer(stage);
        }
        noises.clear();
    }
}
