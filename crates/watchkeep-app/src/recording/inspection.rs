//! A recording that is being looked into: by the debugger, by `why`, or for a GIF.

use std::time::Duration;

use watchkeep::{AgentId, Error, Event, Replay, Vec2, World};
use watchkeep_games::history::{History, Match, Recorded, Reel};
use web_time::Instant;

use crate::recording::follow::Follower;

/// The debugger opens on so much of a live game at most, in agents times ticks, to open at once.
const LIVE_AGENT_TICKS: u64 = 3_000_000;
/// For how long the agents of another game are left to themselves.
const SECONDS_PLAYED_ON: f32 = 20.0;

/// What a frame may spend on seeking, and again on playing a long recording through.
const WORK_A_FRAME: Duration = Duration::from_millis(12);
/// The ticks that are played between two looks at the clock.
const TICKS_AT_ONCE: u64 = 8;

pub struct Inspection {
    /// If the game is one of ours: how it went, and its checksum at the end.
    pub game_history: Option<(History, u64)>,
    replay: Replay,
    /// If the game is one of ours, it is kept at the same tick.
    reel: Option<Reel>,
    /// How many turns or ticks that game's history holds.
    turns: u64,
    /// After a step of one tick in the stealth game, where each sentry and then the thief were.
    came_from: Vec<Vec2>,
    /// The tick that it is on its way to.
    goal: Option<u64>,
    /// How many ticks have yet to be played through for their causes.
    ticks_left: u64,
    /// It goes up whenever the replay may know more.
    version: u64,
}

impl Inspection {
    pub fn new(recorded: Recorded) -> Result<Self, Error> {
        let mut inspection = Self::lazy(recorded)?;
        inspection.analyze_to(u64::MAX)?;
        Ok(inspection)
    }

    /// It opens at once, and learns the causes as [`Self::work`] is called.
    pub fn lazy(Recorded { recording, game }: Recorded) -> Result<Self, Error> {
        let reel = game.as_ref().map(|(history, _)| Reel::new(history.clone()));
        let (agent, target) = reel.as_ref().map_or(("agent", "target"), |reel| reel.game().nouns());
        Ok(Self {
            game_history: game,
            replay: Replay::lazy(recording)?.with_nouns(agent, target),
            turns: reel.as_ref().map_or(0, |reel| reel.history().length()),
            reel,
            came_from: Vec::new(),
            goal: None,
            ticks_left: 0,
            version: 0,
        })
    }

    /// Plays a lazy one from its start as far as that tick.
    pub fn analyze_to(&mut self, tick: u64) -> Result<(), Error> {
        self.ticks_left = self.replay.analyze(tick.saturating_sub(self.replay.first_tick()))?;
        Ok(())
    }

    /// Does a frame's share of seeking and of playing through.
    pub fn work(&mut self) -> Result<(), Error> {
        let mut deadline = Instant::now() + WORK_A_FRAME;
        while let Some(goal) = self.goal
            && Instant::now() < deadline
        {
            self.goal = (!self.replay.seek_partly(goal, TICKS_AT_ONCE)).then_some(goal);
        }
        deadline = Instant::now() + WORK_A_FRAME;
        self.ticks_left = self.replay.analyze(0)?;
        self.version += u64::from(self.ticks_left > 0);
        while self.ticks_left > 0 && Instant::now() < deadline {
            self.ticks_left = 0; // In case it fails.
            self.ticks_left = self.replay.analyze(TICKS_AT_ONCE)?;
        }
        Ok(())
    }

    pub fn has_work(&self) -> bool {
        self.goal.is_some() || self.ticks_left > 0
    }

    /// The share of the recording whose causes are known, from 0 to 1.
    pub fn share_analyzed(&self) -> f32 {
        1.0 - self.ticks_left as f32
            / (self.last_tick() - self.replay.first_tick()).max(self.ticks_left).max(1) as f32
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn follow(&mut self, follower: &mut Follower, now: f64) {
        self.version += u64::from(follower.look(&mut self.replay, now));
    }

    /// As [`Self::seek`], but a long way in another game's recording is left to [`Self::work`].
    pub fn head_for(&mut self, tick: u64) {
        if self.reel.is_some() {
            return self.seek(tick);
        }
        let tick = tick.clamp(self.replay.first_tick(), self.last_tick());
        self.goal = (!self.replay.seek_partly(tick, 4 * TICKS_AT_ONCE)).then_some(tick);
    }

    /// The tick that it shows, or is on its way to.
    pub fn wanted_tick(&self) -> u64 {
        self.goal.unwrap_or(self.tick())
    }

    pub fn save(&self) -> Result<Vec<u8>, Error> {
        Recorded { recording: self.replay.recording().clone(), game: self.game_history.clone() }
            .save()
    }

    /// At its latest tick.
    pub fn of_live_game(history: &History) -> Result<Self, String> {
        let ticks = LIVE_AGENT_TICKS / (history.start().world().agents().count() as u64 + 2);
        let recorded = history.tail(ticks.max(1)).record().map_err(|cause| cause.to_string())?;
        let mut inspection = Self::new(recorded).map_err(|cause| cause.to_string())?;
        inspection.seek(u64::MAX);
        Ok(inspection)
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The world as the current tick shows it.
    pub fn world(&self) -> &World {
        self.game().filter(|_| self.is_at_the_win()).map_or(self.replay.world(), Match::world)
    }

    pub fn tick(&self) -> u64 {
        self.replay.world().tick() + u64::from(self.is_at_the_win())
    }

    /// A winning turn ends before the world steps, so it is one past the replay's last tick.
    pub fn last_tick(&self) -> u64 {
        let (first, last) = (self.replay.first_tick(), self.replay.last_tick());
        (first + self.turns).clamp(last, last + 1)
    }

    /// Whether it shows the turn in which the thief took the gem.
    pub fn is_at_the_win(&self) -> bool {
        self.turns > 0 && self.game().is_some_and(|game| game.tick() > game.world().tick())
    }

    pub fn game(&self) -> Option<&Match> {
        self.reel.as_ref().map(Reel::game)
    }

    pub fn came_from(&self) -> &[Vec2] {
        &self.came_from
    }

    /// What its agents are called.
    pub fn noun(&self) -> &'static str {
        self.game().map_or("agent", |game| game.nouns().0)
    }

    pub fn agent_numbered(&self, number: u32) -> Option<AgentId> {
        self.world().agents().map(|agent| agent.id()).find(|id| id.number() == number)
    }

    pub fn seek(&mut self, tick: u64) {
        let (world, tick) =
            (self.replay.world(), tick.clamp(self.replay.first_tick(), self.last_tick()));
        self.came_from.clear();
        self.goal = None;
        if tick == self.tick() + 1 && matches!(self.game(), Some(Match::Sentry(_))) {
            let sentries = world.agents().map(|sentry| sentry.position());
            self.came_from = sentries.chain(world.targets().map(|(_, thief)| thief)).collect();
        }
        self.replay.seek(tick.min(self.replay.last_tick()));
        self.reel.iter_mut().for_each(|reel| reel.seek(tick));
    }

    /// The checksum at the end, and the first tick that went otherwise than when it was recorded.
    /// One of our games is played again too, since its rules are not in the library's replay.
    pub fn verify(&self) -> (u64, Option<u64>) {
        let Some((history, recorded)) = &self.game_history else {
            return (self.replay.end_checksum(), self.replay.diverged_at());
        };
        let (end, recording) = (history.end(), self.replay.recording());
        let difference = if recording.is_from_this_revision() {
            let differs =
                end.world().checksum() != self.replay.end_checksum() || end.checksum() != *recorded;
            differs.then(|| self.replay.last_tick())
        } else {
            Replay::new(recording.clone())
                .ok()
                .and_then(|mut replay| history.first_difference(&mut replay))
        };
        (end.checksum(), self.replay.diverged_at().or(difference))
    }

    /// One of our games as it is in this tick, with its history so far.
    pub fn branch(&self) -> Option<(Match, History)> {
        self.reel.as_ref().map(Reel::branch)
    }

    /// For another game, whose code is not here: its agents go as they intend, and nothing else moves.
    pub fn left_to_themselves(&self) -> Result<Self, Error> {
        let mut world = self.world().clone();
        let (seconds, agents) = (world.tick_seconds(), world.agents().count() as u64);
        world.start_recording();
        for _ in 0..((SECONDS_PLAYED_ON / seconds).ceil() as u64)
            .min(LIVE_AGENT_TICKS / (agents + 2) + 1)
        {
            let moved = |agent: watchkeep::Agent<'_>| match agent.intent() {
                intent if world.moves_by_cells() => {
                    Some((agent.id(), world.cell_center(intent.next_cell?)))
                }
                intent => Some((agent.id(), agent.position() + intent.velocity * seconds)),
            };
            for (id, position) in world.agents().filter_map(moved).collect::<Vec<_>>() {
                world.set_agent_position(id, position)?;
            }
            for event in world.events().to_vec() {
                if let Event::LinkEntered { agent, exit, floor, .. } = event
                    && world.agent(agent).is_ok_and(|agent| agent.link().is_some())
                {
                    world.on_floor(floor)?.set_agent_position(agent, exit)?;
                }
            }
            world.step();
        }
        Self::new(Recorded {
            recording: world.recording().expect("it was started above"),
            game: None,
        })
    }
}
