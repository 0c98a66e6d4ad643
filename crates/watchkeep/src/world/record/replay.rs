//! Plays a recording again, to any of its ticks.

use super::Recording;
use super::calls::Call;
use crate::behavior::Behavior;
use crate::error::Error;
use crate::format::{Reader, damaged};
use crate::id::{AgentId, Subject};
use crate::math::Cell;
use crate::world::debug::{Cause, Explainer, Explanation, Journal, NoiseSource, Nouns};
use crate::world::{State, World};

/// Snapshots are kept to seek from. When there are more than this, or they hold more agents than
/// this in all, every second one is dropped.
const MAX_SNAPSHOTS: usize = 128;
const MAX_AGENTS_KEPT: usize = 2_000_000;
const FIRST_TICKS_PER_SNAPSHOT: u64 = 16;

/// A [`Recording`] that is being played again, and can say [why](Self::why) its agents did what
/// they did. Asking never changes what they do.
#[derive(Debug)]
pub struct Replay {
    recording: Recording,
    world: World,
    /// The offset of the next call.
    offset: usize,
    /// The state just before the current tick's step, which is what the agents perceived.
    before: State,
    /// The start, and then states just after a step, each with the offset of its next call.
    snapshots: Vec<(State, usize)>,
    last_tick: u64,
    diverged_at: Option<u64>,
    end_checksum: u64,
    journal: Journal,
    nouns: Nouns,
    /// The slots of the agents that the host moved just before the current tick.
    moved: Vec<i32>,
}

impl Replay {
    /// Plays the whole recording once, which takes about as long as its ticks did, and goes back
    /// to its start.
    ///
    /// # Errors
    /// [`Error::DamagedFile`] for a start or an input that no host can have given.
    pub fn new(recording: Recording) -> Result<Self, Error> {
        let mut world = recording.start()?;
        world.scratch.is_first_release = recording.revision == 1;
        world.scratch.workers.first_mut().outbox.fired_rules = Some(Vec::new());
        world.scratch.sound.doors_passed = Some(Vec::new());
        let mut nouns = Nouns::default();
        let targets = world.targets().map(|(id, _)| Subject::Target(id));
        targets
            .chain(world.agents().map(|it| Subject::Agent(it.id())))
            .for_each(|it| nouns.learn(&world, it));
        let mut replay = Self {
            before: world.state.clone(),
            snapshots: vec![(world.state.clone(), 0)],
            last_tick: world.tick(),
            journal: Journal::new(&world),
            nouns,
            moved: Vec::new(),
            offset: 0,
            diverged_at: None,
            end_checksum: 0,
            recording,
            world,
        };
        replay.play_through().map_err(|_| damaged("an input"))?;
        replay.restore_snapshot(0);
        Ok(replay)
    }

    /// What explanations call agents and targets that have no name, such as `"guard"` and `"thief"`.
    #[must_use]
    pub fn with_nouns(mut self, agent: &str, target: &str) -> Self {
        (self.nouns.agent, self.nouns.target) = (agent.into(), target.into());
        self
    }

    /// The tick after which the recording began.
    pub fn first_tick(&self) -> u64 {
        self.snapshots[0].0.tick
    }

    /// The last tick that it holds.
    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// The first tick in which the agents acted differently from when they were recorded. In a
    /// recording of this revision, a difference that no intent shows yet is found within 64 ticks.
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
        // Start from an earlier snapshot, because only a step gives the tick's events.
        let index =
            self.snapshots.partition_point(|(state, _)| state.tick < tick).saturating_sub(1);
        if tick < now || self.snapshots[index].0.tick > now {
            self.restore_snapshot(index);
        }
        if tick != now {
            self.moved.clear();
        }
        while self.world.tick() < tick
            && let Some(call) = self.next_call()
        {
            if matches!(call, Call::recorded_step { .. }) && self.world.tick() + 1 == tick {
                self.before.clone_from(&self.world.state);
            }
            let is_last_move =
                matches!(call, Call::move_agent { .. }) && self.world.tick() + 1 == tick;
            // `play_through` has seen each call succeed.
            _ = call.replay(&mut self.world);
            self.moved.extend(is_last_move.then_some(self.world.last_moved));
        }
    }

    /// Why an agent does what it does in the current tick.
    ///
    /// # Errors
    /// [`Error::StaleId`] for one that is not there then.
    pub fn why(&self, agent: AgentId) -> Result<Explanation, Error> {
        Ok(self.explainer().explain(self.world.agent(agent)?))
    }

    /// Every agent that is there in some tick, in order of their ids, with its first behaviour.
    pub fn agents(&self) -> impl Iterator<Item = (AgentId, &Behavior)> {
        self.journal.agents()
    }

    /// What an agent noticed, was told and did over the whole recording, the oldest first.
    pub fn timeline(&self, agent: AgentId) -> Vec<Cause> {
        self.explainer().timeline(agent)
    }

    /// The last name that the host gave an agent or a target in the recording.
    pub fn name_of(&self, subject: Subject) -> Option<&str> {
        self.nouns.names.get(&subject).map(|name| &**name)
    }

    fn explainer(&self) -> Explainer<'_> {
        let before = (self.world.tick() > self.first_tick()).then_some(&self.before);
        Explainer {
            world: &self.world,
            before,
            journal: &self.journal,
            nouns: &self.nouns,
            moved: &self.moved,
        }
    }

    fn next_call(&mut self) -> Option<Call> {
        let mut reader = Reader::new(&self.recording.calls[self.offset..], &self.recording.tables);
        let call = Call::read(&mut reader).ok()?;
        self.offset += reader.decoder.position();
        Some(call)
    }

    fn restore_snapshot(&mut self, index: usize) {
        self.world.restore(&self.snapshots[index].0);
        self.world.selected_floor = None;
        self.offset = self.snapshots[index].1;
    }

    /// Plays to the end. It checks each tick, fills the journal, and keeps some snapshots.
    fn play_through(&mut self) -> Result<(), Error> {
        // Another revision hashes the same state differently.
        let has_checksums = self.recording.is_from_this_revision();
        let mut ticks_per_snapshot = FIRST_TICKS_PER_SNAPSHOT;
        let mut noise_names = vec![None; self.world.state.sounds.len()];
        while let Some(call) = self.next_call() {
            let Call::recorded_step { outputs, checksum } = call else {
                let (order, mut named) = (call.describe(&self.world), None);
                match &call {
                    &Call::remove_agent { id } => self.journal.note_removal(&self.world, id),
                    &Call::set_agent_name { id, .. } => named = Some(Subject::Agent(id)),
                    &Call::set_target_name { id, .. } => named = Some(Subject::Target(id)),
                    Call::add_agent { .. } => {
                        named = Some(Subject::Agent(AgentId(
                            self.world.state.agents.headers.next_key()?,
                        )));
                    }
                    Call::make_noise { noise } => {
                        noise_names
                            .push((!noise.name.is_empty()).then(|| noise.name.as_ref().into()));
                    }
                    _ => {}
                }
                call.replay(&mut self.world)?;
                named.into_iter().for_each(|subject| self.nouns.learn(&self.world, subject));
                if let Some((id, text, state)) = order {
                    self.journal.note_order(&self.world, id, text, state);
                }
                continue;
            };
            let cells = self.world.state.sounds.iter().map(|sound| sound.position.cell());
            let source = |(made_at, name): (Cell, _)| NoiseSource { name, made_at, door: None };
            let noises = Vec::from_iter(cells.zip(noise_names.drain(..)).map(source));
            call.replay(&mut self.world)?;

            self.last_tick = self.world.tick();
            let checksum = checksum.filter(|_| has_checksums);
            if outputs != self.world.hash_outputs()
                || checksum.is_some_and(|it| it != self.world.checksum())
            {
                self.diverged_at.get_or_insert(self.last_tick);
            }
            self.journal.take_notes(&self.world, &noises);
            if (self.last_tick - self.first_tick()).is_multiple_of(ticks_per_snapshot) {
                self.snapshots.push((self.world.state.clone(), self.offset));
                let max =
                    MAX_SNAPSHOTS.min(2 + MAX_AGENTS_KEPT / (1 + self.world.agents().count()));
                if self.snapshots.len() > max {
                    self.snapshots =
                        std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
                    ticks_per_snapshot *= 2;
                }
            }
        }
        self.end_checksum = self.world.checksum();
        if has_checksums && self.end_checksum != self.recording.end_checksum {
            self.diverged_at.get_or_insert(self.last_tick);
        }
        Ok(())
    }
}
