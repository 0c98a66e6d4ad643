//! One tick.

use super::{State, World};
use crate::id::TargetId;
use crate::memory::Now;

impl World {
    /// Advances one tick. Afterwards, read each agent's [`intent`](crate::Agent::intent) and the
    /// [`events`](World::events), move the bodies, and report where they went.
    pub fn step(&mut self) {
        self.state.tick = self.state.tick.saturating_add(1);
        let now = Now { tick: self.state.tick, tick_micros: self.stage.tick_micros() };
        self.scratch.events.clear();
        self.scratch.trace.iter_mut().for_each(|trace| trace.clear());
        self.wake_agents();
        self.set_the_scene();
        self.direct_squads(now);
        self.run_minds(now);
        self.move_bodies();
        self.state.sounds.clear();
        self.state.sightings.clear();
        if !self.tape.is_off() {
            self.note_step();
        }
    }

    fn wake_agents(&mut self) {
        self.scratch.awake.clear();
        let mut is_a_flock_awake = false;
        for (key, body) in self.state.agents.bodies_mut() {
            if body.ticks_to_sleep == 0 || body.is_attentive {
                self.scratch.awake.push(key);
                is_a_flock_awake |= body.may_flock && body.ticks_to_sleep == 0;
            } else {
                body.ticks_to_sleep -= 1;
            }
        }
        if is_a_flock_awake {
            self.scratch.flocks.gather(&self.state.agents, self.stage.torus);
        }
    }

    fn set_the_scene(&mut self) {
        let (State { space, agents, sounds, sightings, .. }, scratch) =
            (&mut self.state, &mut self.scratch);
        scratch.hearsay.spread(sounds, space, agents, &scratch.awake, scratch.trace.as_deref_mut());
        sightings.sort_by_key(|reported| reported.agent);
        scratch.open_doors.clear();
        let unnoticed =
            space.doors().iter().filter(|(_, door)| door.is_left_open() && !door.is_noticed);
        scratch.open_doors.extend(unnoticed.map(|&(cell, _)| cell));
        scratch.targets.clear();
        scratch
            .targets
            .extend(self.state.targets.iter().map(|(key, &target)| (TargetId(key), target)));
        scratch.targets.sort_unstable_by_key(|&(id, target)| (target.position.x, id));
    }
}
