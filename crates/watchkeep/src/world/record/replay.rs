//! Plays a recording again, to any of its ticks.

use super::{Recording, inputs};
use crate::behavior::Behavior;
use crate::error::Error;
use crate::format::v1::Input;
use crate::id::AgentId;
use crate::sense::Sound;
use crate::world::debug::{Cause, Explanation, Hearing, Inquiry, Journal, Nouns};
use crate::world::{State, World};

/// Moments are kept to seek from. With more than so many, or so many agents in them all, every
/// other one is dropped.
const MOST_MOMENTS: usize = 128;
const MOST_AGENTS_KEPT: usize = 2_000_000;
const FIRST_TICKS_A_MOMENT: u64 = 16;

/// Where a world has got to in the inputs.
#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    offset: usize,
    last_placed: i32,
}

/// A [`Recording`] that is being played again, and can say [why](Self::why) its agents did what
/// they did. Asking never changes what they do.
#[derive(Debug)]
pub struct Replay {
    recording: Recording,
    world: World,
    cursor: Cursor,
    /// What the agents perceived from in the current tick: the world just before its step.
    before: State,
    /// Each just after a step. The first is the start.
    moments: Vec<(State, Cursor)>,
    last_tick: u64,
    diverged_at: Option<u64>,
    end_checksum: u64,
    journal: Journal,
    nouns: Nouns,
}

impl Replay {
    /// Plays the whole recording once, which takes about as long as its ticks did, and goes back
    /// to its start.
    ///
    /// # Errors
    /// [`Error::DamagedFile`] for a start or an input that no host can have given.
    pub fn new(recording: Recording) -> Result<Self, Error> {
        let mut world = recording.start()?;
        world.scratch.trace = Some(Box::default());
        let mut replay = Self {
            before: world.state.clone(),
            moments: vec![(world.state.clone(), Cursor::default())],
            last_tick: world.tick(),
            journal: Journal::new(&world),
            nouns: Nouns::default(),
            cursor: Cursor::default(),
            diverged_at: None,
            end_checksum: 0,
            recording,
            world,
        };
        replay.survey().map_err(|_| Error::DamagedFile { part: "an input" })?;
        replay.go_to_moment(0);
        Ok(replay)
    }

    /// What explanations call agents and targets, such as `"guard"` and `"thief"`.
    #[must_use]
    pub fn with_nouns(self, agent: &str, target: &str) -> Self {
        Self { nouns: Nouns { agent: agent.into(), target: target.into() }, ..self }
    }

    /// The tick after which the recording began.
    pub fn first_tick(&self) -> u64 {
        self.moments[0].0.tick
    }

    /// The last tick that it holds.
    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// The first tick in which the agents did otherwise than when they were recorded. A difference
    /// that no intent shows yet is found within 64 ticks.
    pub fn diverged_at(&self) -> Option<u64> {
        self.diverged_at
    }

    /// The [checksum](World::checksum) of the world at the end of the replay.
    pub fn end_checksum(&self) -> u64 {
        self.end_checksum
    }

    /// The world just after the current tick's step, before the host moved the bodies. A clone of
    /// it can be played on from there.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Goes to that tick, or the nearest that the recording holds.
    pub fn seek(&mut self, tick: u64) {
        let (tick, now) = (tick.clamp(self.first_tick(), self.last_tick), self.world.tick());
        // From an earlier one, since only a step tells what happened in it.
        let moment = self.moments.partition_point(|(state, _)| state.tick < tick).saturating_sub(1);
        if tick < now || self.moments[moment].0.tick > now {
            self.go_to_moment(moment);
        }
        while self.world.tick() < tick
            && let Some(input) = self.take_input()
        {
            if matches!(input, Input::Step { .. }) && self.world.tick() + 1 == tick {
                self.before.clone_from(&self.world.state);
            }
            // The survey has seen each input succeed.
            _ = self.world.apply(input, &self.recording.shelf, &mut self.cursor.last_placed);
        }
    }

    /// Why an agent does what it does in the current tick.
    ///
    /// # Errors
    /// [`Error::StaleId`] for one that is not there then.
    pub fn why(&self, agent: AgentId) -> Result<Explanation, Error> {
        Ok(self.inquiry().explain(self.world.agent(agent)?))
    }

    /// Every agent that is there in some tick, in order of their ids, with what drives it.
    pub fn agents(&self) -> impl Iterator<Item = (AgentId, &Behavior)> {
        self.journal.agents()
    }

    /// What an agent noticed, was told and did over the whole recording, the oldest first.
    pub fn timeline(&self, agent: AgentId) -> Vec<Cause> {
        self.inquiry().timeline(agent)
    }

    fn inquiry(&self) -> Inquiry<'_> {
        let before = (self.world.tick() > self.first_tick()).then_some(&self.before);
        Inquiry { world: &self.world, before, journal: &self.journal, nouns: &self.nouns }
    }

    fn take_input(&mut self) -> Option<Input> {
        let mut rest = &self.recording.inputs[self.cursor.offset..];
        let input = inputs::take(&mut rest)?;
        self.cursor.offset = self.recording.inputs.len() - rest.len();
        Some(input)
    }

    fn go_to_moment(&mut self, moment: usize) {
        self.world.restore(&self.moments[moment].0);
        self.cursor = self.moments[moment].1;
    }

    /// Plays to the end, checking each tick, and keeping its notes and some of its moments.
    fn survey(&mut self) -> Result<(), Error> {
        let mut ticks_a_moment = FIRST_TICKS_A_MOMENT;
        let heard = |sound: &Sound, name: &str| Hearing {
            name: (!name.is_empty()).then(|| name.into()),
            made_at: sound.position.cell(),
            door: None,
        };
        let mut noises: Vec<_> =
            self.world.state.sounds.iter().map(|sound| heard(sound, "")).collect();
        while let Some(input) = self.take_input() {
            let (mut expected, mut noise_name) = (None, None);
            match &input {
                &Input::Step { outputs, checksum } => expected = Some((outputs, checksum)),
                &Input::RemoveAgent(id) => {
                    self.journal.note_removal(&self.world, AgentId::from_bits(id))
                }
                Input::Noise { name, .. } => noise_name = Some(name.clone()),
                _ => {}
            }
            self.world.apply(input, &self.recording.shelf, &mut self.cursor.last_placed)?;
            noises.extend(
                self.world
                    .state
                    .sounds
                    .last()
                    .zip(noise_name)
                    .map(|(sound, name)| heard(sound, &name)),
            );
            let Some((outputs, checksum)) = expected else { continue };

            self.last_tick = self.world.tick();
            if outputs != self.world.hash_outputs()
                || checksum.is_some_and(|sum| sum != self.world.checksum())
            {
                self.diverged_at.get_or_insert(self.last_tick);
            }
            self.journal.take_notes(&self.world, &std::mem::take(&mut noises));
            if (self.last_tick - self.first_tick()).is_multiple_of(ticks_a_moment) {
                self.moments.push((self.world.state.clone(), self.cursor));
                let most =
                    MOST_MOMENTS.min(2 + MOST_AGENTS_KEPT / (1 + self.world.agents().count()));
                if self.moments.len() > most {
                    self.moments =
                        std::mem::take(&mut self.moments).into_iter().step_by(2).collect();
                    ticks_a_moment *= 2;
                }
            }
        }
        self.end_checksum = self.world.checksum();
        if self.end_checksum != self.recording.end_checksum {
            self.diverged_at.get_or_insert(self.last_tick);
        }
        Ok(())
    }
}
