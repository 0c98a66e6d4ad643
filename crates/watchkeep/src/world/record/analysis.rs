//! Plays a recording through, to check it, to fill the journal and to keep snapshots to seek from.
//!
//! A recording's keyframes cut it into segments, which can be played in any order. The first tick
//! after a keyframe is noted by the segment before, so that a sighting that goes on is not taken for new.

use std::collections::{BTreeMap, BTreeSet};

use super::Recording;
use super::calls::Call;
use super::player::Player;
use crate::error::Error;
use crate::format::damaged;
use crate::id::{AgentId, Subject};
use crate::math::Cell;
use crate::world::debug::{InSight, Journal, NoiseSource, Nouns};
use crate::world::{State, World};

/// When there are more snapshots than this, or they hold more agents than this in all, every second
/// one is dropped.
const MAX_SNAPSHOTS: usize = 128;
const MAX_AGENTS_KEPT: usize = 2_000_000;
const FIRST_STEPS_PER_SNAPSHOT: usize = 16;

#[derive(Debug)]
pub(super) struct Analysis {
    /// By the number of steps before each. The start is always there.
    pub snapshots: BTreeMap<usize, State>,
    steps_per_snapshot: usize,
    pub journal: Journal,
    pub nouns: Nouns,
    pub diverged_at: Option<u64>,
    pub end_checksum: u64,
    /// The segments that have been begun, and those that have been finished.
    passes: BTreeMap<usize, Pass>,
    finished: BTreeSet<usize>,
    is_damaged: bool,
}

#[derive(Debug)]
struct Pass {
    player: Player,
    in_sight: InSight,
    /// One for each noise that was made since the last step.
    noise_names: Vec<Option<std::sync::Arc<str>>>,
    /// Whether it is in a tick that the segment before has to note.
    is_warming_up: bool,
}

impl Analysis {
    pub fn new(start: &World) -> Self {
        let mut analysis = Self {
            snapshots: BTreeMap::from([(0, start.state.clone())]),
            steps_per_snapshot: FIRST_STEPS_PER_SNAPSHOT,
            journal: Journal::new(start.tick()),
            nouns: Nouns::default(),
            diverged_at: None,
            end_checksum: 0,
            passes: BTreeMap::new(),
            finished: BTreeSet::new(),
            is_damaged: false,
        };
        analysis.meet_everyone(start);
        analysis
    }

    /// How many steps are still to be played, counting the calls after the last as one more.
    pub fn steps_left(&self, recording: &Recording) -> usize {
        self.unfinished(recording).map(|(_, steps)| steps).sum()
    }

    /// Each segment that has calls left, with the number of its steps that are.
    fn unfinished(&self, recording: &Recording) -> impl Iterator<Item = (usize, usize)> {
        let open = |segment: &usize| !self.is_damaged && !self.finished.contains(segment);
        (0..=recording.keyframes.len()).filter(open).filter_map(move |segment| {
            let last = end_of(segment, recording).unwrap_or(recording.step_ends.len());
            let player = self.passes.get(&segment).map(|pass| &pass.player);
            let done = player.map_or(recording.start_of(segment), |player| player.steps);
            let is_waiting = player.is_some_and(|it| it.offset == recording.calls.len());
            (!is_waiting).then_some((segment, last.saturating_sub(done).max(1)))
        })
    }

    /// Plays up to so many steps. It begins with the segment that holds the step `near`, and goes back from
    /// there, since causes lie in the past.
    pub fn advance(
        &mut self,
        (recording, model): (&Recording, &World),
        near: usize,
        mut steps: u64,
    ) -> Result<(), Error> {
        let wanted = recording.keyframes.partition_point(|keyframe| keyframe.steps + 1 < near);
        let urgency = |&segment: &usize| (segment > wanted, segment.abs_diff(wanted));
        while steps > 0
            && let Some(segment) = self.unfinished(recording).map(|it| it.0).min_by_key(urgency)
        {
            let played = self.play_segment((recording, model), segment, &mut steps);
            self.is_damaged = played.is_err();
            played?;
        }
        Ok(())
    }

    fn play_segment(
        &mut self,
        (recording, model): (&Recording, &World),
        segment: usize,
        steps: &mut u64,
    ) -> Result<(), Error> {
        let mut pass = match self.passes.remove(&segment) {
            Some(pass) => pass,
            None => self.begin((recording, model), segment)?,
        };
        let end = end_of(segment, recording);
        while *steps > 0
            && end.is_none_or(|end| pass.player.steps < end)
            && pass.player.offset < recording.calls.len()
        {
            let call = pass.player.next_call(recording).ok_or_else(|| damaged("an input"))?;
            *steps -= u64::from(matches!(call, Call::recorded_step { .. }));
            self.play_call(&mut pass, call, recording).map_err(|_| damaged("an input"))?;
        }
        if end.is_some_and(|end| pass.player.steps >= end) {
            self.finished.insert(segment);
            if !self.finished.contains(&(segment + 1)) {
                self.passes.entry(segment + 1).or_insert(pass);
            }
            return Ok(());
        }
        if pass.player.offset == recording.calls.len() {
            self.check_end(&pass.player.world, recording);
        }
        self.passes.insert(segment, pass);
        Ok(())
    }

    fn begin(
        &mut self,
        (recording, model): (&Recording, &World),
        segment: usize,
    ) -> Result<Pass, Error> {
        let mut player = Player::new(model.clone(), recording);
        match segment.checked_sub(1) {
            Some(index) => player.load(&recording.keyframes[index], recording)?,
            None => player.restore(&self.snapshots[&0], 0, recording),
        }
        self.meet_everyone(&player.world);
        self.keep_snapshot(&player);
        let noise_names = vec![None; player.world.state.sounds.len()];
        Ok(Pass { player, in_sight: InSight::default(), noise_names, is_warming_up: segment > 0 })
    }

    fn meet_everyone(&mut self, world: &World) {
        self.journal.meet_everyone(world);
        let targets = world.targets().map(|(id, _)| Subject::Target(id));
        let subjects = targets.chain(world.agents().map(|it| Subject::Agent(it.id())));
        subjects.for_each(|subject| self.nouns.learn(world, subject));
    }

    fn play_call(
        &mut self,
        pass: &mut Pass,
        call: Call,
        recording: &Recording,
    ) -> Result<(), Error> {
        let Call::recorded_step { outputs, checksum } = call else {
            return self.play_input(pass, call);
        };
        let cells = pass.player.world.state.sounds.iter().map(|sound| sound.position.cell());
        let source = |(made_at, name): (Cell, _)| NoiseSource { name, made_at, door: None };
        let noises = Vec::from_iter(cells.zip(pass.noise_names.drain(..)).map(source));
        pass.player.play(call)?;

        let world = &pass.player.world;
        // Another revision hashes the same state differently.
        let checksum = checksum.filter(|_| recording.is_from_this_revision());
        if outputs != world.hash_outputs() || checksum.is_some_and(|it| it != world.checksum()) {
            self.note_divergence(world.tick());
        }
        if std::mem::take(&mut pass.is_warming_up) {
            Journal::new(0).take_notes(world, &noises, &mut pass.in_sight);
            self.meet_everyone(world);
        } else {
            self.journal.take_notes(world, &noises, &mut pass.in_sight);
        }
        self.keep_snapshot(&pass.player);
        Ok(())
    }

    fn play_input(&mut self, pass: &mut Pass, call: Call) -> Result<(), Error> {
        let (world, mut named) = (&pass.player.world, None);
        let order = call.describe(world).filter(|_| !pass.is_warming_up);
        match &call {
            &Call::remove_agent { id } if !pass.is_warming_up => {
                self.journal.note_removal(world, id)
            }
            &Call::set_agent_name { id, .. } => named = Some(Subject::Agent(id)),
            &Call::set_target_name { id, .. } => named = Some(Subject::Target(id)),
            Call::add_agent { .. } => {
                named = Some(Subject::Agent(AgentId(world.state.agents.headers.next_key()?)));
            }
            Call::make_noise { noise } => {
                pass.noise_names.push((!noise.name.is_empty()).then(|| noise.name.as_ref().into()));
            }
            _ => {}
        }
        pass.player.play(call)?;
        named.into_iter().for_each(|subject| self.nouns.learn(&pass.player.world, subject));
        if let Some((id, text, state)) = order {
            self.journal.note_order(&pass.player.world, id, text, state);
        }
        Ok(())
    }

    fn check_end(&mut self, world: &World, recording: &Recording) {
        self.end_checksum = world.checksum();
        let recorded = recording.end_checksum.filter(|_| recording.is_from_this_revision());
        if recorded.is_some_and(|it| it != self.end_checksum) {
            self.note_divergence(world.tick());
        }
    }

    fn note_divergence(&mut self, tick: u64) {
        self.diverged_at = Some(self.diverged_at.map_or(tick, |it| it.min(tick)));
    }

    fn keep_snapshot(&mut self, &Player { ref world, steps, .. }: &Player) {
        if !steps.is_multiple_of(self.steps_per_snapshot) {
            return;
        }
        self.snapshots.entry(steps).or_insert_with(|| world.state.clone());
        let max = MAX_SNAPSHOTS.min(2 + MAX_AGENTS_KEPT / (1 + world.agents().count()));
        if self.snapshots.len() > max {
            self.steps_per_snapshot *= 2;
            self.snapshots.retain(|steps, _| steps.is_multiple_of(self.steps_per_snapshot));
        }
    }

    /// Forgets what it knows of the steps after so many, which a rollback has replaced.
    pub fn forget_after(&mut self, steps: usize, recording: &Recording) {
        self.snapshots.split_off(&(steps + 1));
        let segment = recording.keyframes.partition_point(|keyframe| keyframe.steps < steps);
        self.passes.split_off(&segment);
        self.finished.split_off(&segment);
        let start = self.journal.first_tick + recording.start_of(segment) as u64;
        let last_kept = (segment > 0).then_some(start + 1);
        self.journal.forget_after(last_kept);
        self.diverged_at = self.diverged_at.filter(|&tick| Some(tick) <= last_kept);
    }
}

/// The number of steps after which a segment ends. The last one has no end.
fn end_of(segment: usize, recording: &Recording) -> Option<usize> {
    recording.keyframes.get(segment).map(|next| next.steps + 1)
}
