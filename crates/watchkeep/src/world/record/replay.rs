//! Plays a recording again, to any of its ticks.

use super::Recording;
use super::analysis::Analysis;
use super::calls::Call;
use super::player::Player;
use crate::behavior::Behavior;
use crate::error::Error;
use crate::id::{AgentId, Subject};
use crate::world::debug::{Cause, Explainer, Explanation, FailedRule};
use crate::world::{State, World};

/// A [`Recording`] that is being played again, and can say [why](Self::why) its agents did what
/// they did. Asking never changes what they do.
#[derive(Debug)]
pub struct Replay {
    pub(super) recording: Recording,
    /// At the current tick.
    player: Player,
    /// The state just before the current tick's step, which is what the agents perceived.
    before: State,
    analysis: Analysis,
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
        let mut replay = Self::lazy(recording)?;
        replay.analyze(u64::MAX)?;
        Ok(replay)
    }

    /// Opens a recording without playing it, however long it is. It can seek at once. Its causes,
    /// timelines, agents, names and divergence cover only what [`Replay::analyze`] has played.
    ///
    /// # Errors
    /// [`Error::DamagedFile`] for a start that no host can have given.
    pub fn lazy(recording: Recording) -> Result<Self, Error> {
        let player = Player::new(recording.start()?, &recording);
        let (before, analysis) = (player.world.state.clone(), Analysis::new(&player.world));
        Ok(Self { recording, player, before, analysis, moved: Vec::new() })
    }

    /// Plays up to so many of the ticks that a [lazy](Self::lazy) or [followed](Self::follow) replay has
    /// yet to play, and returns about how many are left. Where it can, it begins near the current tick.
    ///
    /// # Errors
    /// [`Error::DamagedFile`], once, for an input that no host can have given. Then none are left.
    pub fn analyze(&mut self, ticks: u64) -> Result<u64, Error> {
        self.analysis.advance((&self.recording, &self.player.world), self.player.steps, ticks)?;
        Ok(self.analysis.steps_left(&self.recording) as u64)
    }

    /// What it plays.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// What explanations call agents and targets that have no name, such as `"guard"` and `"thief"`.
    #[must_use]
    pub fn with_nouns(mut self, agent: &str, target: &str) -> Self {
        (self.analysis.nouns.agent, self.analysis.nouns.target) = (agent.into(), target.into());
        self
    }

    /// The tick after which the recording began.
    pub fn first_tick(&self) -> u64 {
        self.analysis.journal.first_tick
    }

    /// The last tick that it holds.
    pub fn last_tick(&self) -> u64 {
        self.first_tick() + self.recording.step_ends.len() as u64
    }

    /// The first tick in which the agents acted differently from when they were recorded. In a
    /// recording of this revision, a difference that no intent shows yet is found within 64 ticks.
    pub fn diverged_at(&self) -> Option<u64> {
        self.analysis.diverged_at
    }

    /// The [checksum](World::checksum) of the world at the end of the replay.
    pub fn end_checksum(&self) -> u64 {
        self.analysis.end_checksum
    }

    /// The world just after the current tick's step, before the host moved the bodies. A clone of
    /// it can be played on from there.
    pub fn world(&self) -> &World {
        &self.player.world
    }

    /// Goes to that tick, or the nearest that the recording holds.
    pub fn seek(&mut self, tick: u64) {
        self.seek_partly(tick, u64::MAX);
    }

    /// As [`Replay::seek`], but it plays at most so many ticks, and returns whether it has arrived. With
    /// it a window stays smooth on a long way.
    pub fn seek_partly(&mut self, tick: u64, most_ticks: u64) -> bool {
        let steps = (tick.clamp(self.first_tick(), self.last_tick()) - self.first_tick()) as usize;
        self.restore_before(steps, true);
        let most = usize::try_from(most_ticks.max(1)).unwrap_or(usize::MAX);
        self.play_to(steps.min(self.player.steps.saturating_add(most)));
        self.player.steps == steps
    }

    /// Why an agent does what it does in the current tick.
    ///
    /// # Errors
    /// [`Error::StaleId`] for one that is not there then.
    pub fn why(&self, agent: AgentId) -> Result<Explanation, Error> {
        Ok(self.explainer().explain(self.world().agent(agent)?))
    }

    /// Why an agent is not in that state in the current tick: each rule that could have entered it, with
    /// the conditions that failed and by how much. The rules of its active states come first. There are
    /// none if it is in that state, or if no rule enters it.
    ///
    /// # Errors
    /// [`Error::StaleId`], and [`Error::UnknownName`] for a state that its behaviour lacks.
    pub fn why_not(&self, agent: AgentId, state: &str) -> Result<Vec<FailedRule>, Error> {
        self.explainer().why_not(self.world().agent(agent)?, state)
    }

    /// Every agent that is there in some tick, in order of their ids, with its first behaviour.
    pub fn agents(&self) -> impl Iterator<Item = (AgentId, &Behavior)> {
        self.analysis.journal.agents()
    }

    /// What an agent noticed, was told and did over the whole recording, the oldest first.
    pub fn timeline(&self, agent: AgentId) -> Vec<Cause> {
        self.explainer().timeline(agent)
    }

    /// The last name that the host gave an agent or a target in the recording.
    pub fn name_of(&self, subject: Subject) -> Option<&str> {
        self.analysis.nouns.name_of(subject)
    }

    fn explainer(&self) -> Explainer<'_> {
        Explainer {
            world: self.world(),
            before: (self.player.steps > 0).then_some(&self.before),
            journal: &self.analysis.journal,
            nouns: &self.analysis.nouns,
            moved: &self.moved,
        }
    }

    /// Goes to the last snapshot or keyframe before that step, unless the current tick is nearer. Only a
    /// step gives a tick's events, so it must be an earlier one.
    fn restore_before(&mut self, steps: usize, may_stay: bool) {
        let Self { recording, player, analysis, .. } = self;
        let reached = |kept: usize| may_stay && (kept..=steps).contains(&player.steps);
        let snapshot = analysis.snapshots.range(..steps.max(1)).next_back();
        let (&kept, state) = snapshot.expect("the start is always kept");
        let keyframe = recording.keyframes.iter().rfind(|it| it.steps < steps);
        let keyframe = keyframe.filter(|it| it.steps > kept);
        if reached(keyframe.map_or(kept, |it| it.steps)) {
            return;
        }
        let is_near = reached(kept);
        // The analysis reports a keyframe that is damaged.
        if keyframe.is_none_or(|it| player.load(it, recording).is_err()) && !is_near {
            player.restore(state, kept, recording);
        }
    }

    fn play_to(&mut self, steps: usize) {
        if self.player.steps != steps || steps == 0 {
            self.moved.clear();
        }
        while self.player.steps < steps
            && let Some(call) = self.player.next_call(&self.recording)
        {
            let is_last = self.player.steps + 1 == steps;
            if is_last && matches!(call, Call::recorded_step { .. }) {
                self.before.clone_from(&self.player.world.state);
            }
            let is_last_move = is_last && matches!(call, Call::move_agent { .. });
            // The analysis reports a call that is refused.
            _ = self.player.play(call);
            self.moved.extend(is_last_move.then_some(self.player.world.last_moved));
        }
    }

    /// The recording's steps after so many have been replaced.
    pub(super) fn play_again_from(&mut self, steps: usize) {
        self.analysis.forget_after(steps, &self.recording);
        if self.player.steps > steps {
            let now = self.player.steps.min(self.recording.step_ends.len());
            self.restore_before(now, false);
            self.play_to(now);
        }
    }
}
