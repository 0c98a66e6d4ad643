//! Keeping a moment, and going back to it.

use std::sync::Arc;

use super::squads::copy_squads;
use super::{Scratch, State, World};

impl Clone for World {
    fn clone(&self) -> Self {
        Self {
            stage: self.stage.clone(),
            state: self.state.clone(),
            scratch: Scratch::new(self.scratch.ways.clone()),
            tape: self.tape.mark(),
        }
    }

    /// Restores a saved moment into the buffers that this world already has.
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.stage, &source.stage) {
            (self.stage, self.scratch.ways) = (source.stage.clone(), source.scratch.ways.clone());
        }
        self.restore(&source.state);
        self.wind_tape_to(&source.tape);
    }
}

impl World {
    pub(super) fn restore(&mut self, state: &State) {
        self.state.clone_from(state);
        self.scratch.events.clear();
        self.scratch.awake.clear();
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        let Self { tick, space, agents, squads, targets, sounds, sightings } = self;
        Self {
            tick: *tick,
            space: space.clone(),
            agents: agents.clone(),
            squads: squads.clone(),
            targets: targets.clone(),
            sounds: sounds.clone(),
            sightings: sightings.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { tick, space, agents, squads, targets, sounds, sightings } = source;
        self.tick = *tick;
        self.space.clone_from(space);
        self.agents.clone_from(agents);
        copy_squads(&mut self.squads, squads);
        self.targets.clone_from(targets);
        self.sounds.clone_from(sounds);
        self.sightings.clone_from(sightings);
    }
}
