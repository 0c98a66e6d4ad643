//! A world at some place in a recording.

use super::calls::Call;
use super::{Keyframe, Recording};
use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Reader, Record, require};
use crate::world::{State, World};

#[derive(Debug)]
pub(super) struct Player {
    pub world: World,
    /// The offset of the next call, and the number of steps before it.
    pub offset: usize,
    pub steps: usize,
}

impl Player {
    /// At the start. Its world also notes which rules apply, and which doors each sound passes.
    pub fn new(mut world: World, recording: &Recording) -> Self {
        world.is_first_release = recording.revision == 1;
        world.scratch.workers.first_mut().outbox.fired_rules = Some(Vec::new());
        world.scratch.sound.doors_passed = Some(Vec::new());
        Self { world, offset: 0, steps: 0 }
    }

    /// `state` is that just after so many steps.
    pub fn restore(&mut self, state: &State, steps: usize, recording: &Recording) {
        self.world.restore(state);
        self.world.selected_floor = None;
        (self.offset, self.steps) = (recording.offset_after(steps), steps);
    }

    pub fn load(&mut self, keyframe: &Keyframe, recording: &Recording) -> Result<(), Error> {
        let loaded = World::read(&keyframe.world, &recording.tables)?;
        let settings = |world: &World| {
            let mut sum = Checksum::default();
            world.config.digest_fields(&mut sum);
            (sum.finish(), world.config.torus, world.has_grid())
        };
        require(settings(&loaded) == settings(&self.world), "a keyframe")?;
        self.restore(&loaded.state, keyframe.steps, recording);
        Ok(())
    }

    pub fn next_call(&mut self, recording: &Recording) -> Option<Call> {
        let mut reader = Reader::new(recording.calls.get(self.offset..)?, &recording.tables);
        let call = Call::read(&mut reader).ok()?;
        self.offset += reader.decoder.position();
        Some(call)
    }

    pub fn play(&mut self, call: Call) -> Result<(), Error> {
        self.steps += usize::from(matches!(call, Call::recorded_step { .. }));
        call.replay(&mut self.world)
    }
}
