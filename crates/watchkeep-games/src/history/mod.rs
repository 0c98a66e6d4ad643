//! A game of either kind, and how it went: all that saving, recording and looking back need.

mod compare;
mod files;
mod last_chance;
mod packed;
mod reel;
pub(crate) mod v1;

use watchkeep::{AgentId, Behavior, Event, World};

pub(crate) use files::require;
pub use files::{Recorded, Unreadable};
pub use last_chance::last_chance;
pub use reel::Reel;

use crate::crows::{Control, Happenings, STAMINA, Waves};
use crate::sentry::{Game, Mood, Move, Outcome, Turn, Unplayable};

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there are never many")]
pub enum Match {
    Sentry(Game),
    Crows(Waves),
}

impl Match {
    pub fn world(&self) -> &World {
        match self {
            Self::Sentry(game) => game.world(),
            Self::Crows(waves) => waves.sky().world(),
        }
    }

    /// The world's tick, but that a winning turn counts too, although it ends before the world steps.
    pub fn tick(&self) -> u64 {
        let is_won = matches!(self, Self::Sentry(game) if game.outcome() == Outcome::Won);
        self.world().tick() + u64::from(is_won)
    }

    pub fn checksum(&self) -> u64 {
        match self {
            Self::Sentry(game) => game.checksum(),
            Self::Crows(waves) => waves.sky().checksum(),
        }
    }

    /// What explanations call its agents and its target.
    pub fn nouns(&self) -> (&'static str, &'static str) {
        match self {
            Self::Sentry(game) if game.has_guards() => ("guard", "thief"),
            Self::Sentry(_) => ("sentry", "thief"),
            Self::Crows(_) => ("crow", "plane"),
        }
    }

    /// Plays one turn or tick from the inputs, and gives how many it took.
    fn play(&mut self, inputs: &[u8]) -> usize {
        match self {
            Self::Sentry(game) => {
                game.play(v1::MOVES.get(usize::from(inputs[0])).copied().unwrap_or(Move::Wait));
                1
            }
            Self::Crows(waves) => {
                let codes = inputs.split(|&code| code == v1::END_OF_TICK).next().unwrap_or(inputs);
                waves.tick(
                    codes.iter().filter_map(|&code| v1::CONTROLS.get(usize::from(code)).copied()),
                );
                inputs.len().min(codes.len() + 1)
            }
        }
    }

    fn set_behavior(&mut self, behavior: &Behavior) {
        // Only a damaged file holds one that is refused, and its replay then diverges.
        match self {
            Self::Sentry(game) => _ = game.set_behavior(behavior),
            Self::Crows(waves) => _ = waves.set_behavior(behavior),
        }
    }

    fn world_mut(&mut self) -> &mut World {
        match self {
            Self::Sentry(game) => game.world_mut(),
            Self::Crows(waves) => waves.world_mut(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "a recording holds at most {} agents times ticks; record fewer of either",
    History::MOST_AGENT_TICKS
)]
pub struct TooLong;

/// A start, and the player's inputs since. That costs next to nothing while he plays, and a
/// recording is made from it when one is wanted.
#[derive(Clone, Debug)]
pub struct History {
    start: Match,
    inputs: Vec<u8>,
    /// In order.
    reloads: Vec<Reload>,
}

/// A change of behaviour in mid-play.
#[derive(Clone, Debug)]
struct Reload {
    /// How many inputs came before it.
    after: usize,
    behavior: Behavior,
}

impl History {
    /// With so many, a recording stays below the size at which the library begins it anew.
    pub const MOST_AGENT_TICKS: u64 = 25_000_000;

    pub fn new(start: Match) -> Self {
        Self { start, inputs: Vec::new(), reloads: Vec::new() }
    }

    pub fn start(&self) -> &Match {
        &self.start
    }

    /// Plays a turn of the game that this is the history of.
    pub fn play(&mut self, game: &mut Game, action: Move) -> Option<Turn> {
        let turn = game.play(action)?;
        self.inputs.extend(code_of(&v1::MOVES, action));
        Some(turn)
    }

    /// Gives the sentries of the game that this is the history of another behaviour.
    pub fn reload_sentries(
        &mut self,
        game: &mut Game,
        behavior: &Behavior,
    ) -> Result<(), Unplayable> {
        game.set_behavior(behavior).map(|()| self.note_reload(behavior.clone()))
    }

    /// The same for the crows.
    pub fn reload_crows(
        &mut self,
        waves: &mut Waves,
        behavior: &Behavior,
    ) -> Result<(), watchkeep::Error> {
        waves.set_behavior(behavior).map(|()| self.note_reload(behavior.clone()))
    }

    fn note_reload(&mut self, behavior: Behavior) {
        self.reloads.push(Reload { after: self.inputs.len(), behavior });
    }

    /// The behaviour of the latest reload, if there was one.
    pub fn last_reload(&self) -> Option<&Behavior> {
        self.reloads.last().map(|reload| &reload.behavior)
    }

    /// Takes back the last turn of a stealth game, if there is one since it began or was loaded.
    /// A reload is not taken back: it moves to before that turn.
    pub fn undo(&mut self, game: &mut Game) -> bool {
        let is_undone = self.inputs.pop().is_some();
        let later = self.reloads.split_off(self.reloads_before(self.inputs.len() + 1));
        if let Some(Reload { behavior, .. }) = later.into_iter().next_back() {
            self.note_reload(behavior);
        }
        if let Match::Sentry(earlier) = self.end() {
            *game = earlier;
        }
        is_undone
    }

    /// Plays a tick of the crows. Each wave has a world of its own, and so begins the history anew.
    pub fn tick(
        &mut self,
        waves: &mut Waves,
        controls: impl IntoIterator<Item = Control>,
    ) -> Happenings {
        let (level, inputs) = (waves.level(), &mut self.inputs);
        let happenings = waves
            .tick(controls.into_iter().inspect(|&key| inputs.extend(code_of(&v1::CONTROLS, key))));
        self.inputs.push(v1::END_OF_TICK);
        if waves.level() != level {
            *self = Self::new(Match::Crows(waves.clone()));
        }
        happenings
    }

    /// How many turns or ticks it holds.
    pub fn length(&self) -> u64 {
        match self.start {
            Match::Sentry(_) => self.inputs.len() as u64,
            Match::Crows(_) => {
                self.inputs.iter().filter(|&&code| code == v1::END_OF_TICK).count() as u64
            }
        }
    }

    /// How many of them a recording can hold.
    pub fn room(start: &Match) -> u64 {
        // The tick itself and the player take about the room of two agents.
        // So does an agent that is told its stamina.
        let rooms = start.world().agents().map(|one| 1 + u64::from(one.signal(STAMINA).is_some()));
        Self::MOST_AGENT_TICKS / (rooms.sum::<u64>() + 2)
    }

    /// The game as it is after all the inputs.
    pub fn end(&self) -> Match {
        self.play_through(self.start.clone(), |_| {})
    }

    pub fn record(&self) -> Result<Recorded, TooLong> {
        if self.length() > Self::room(&self.start) {
            return Err(TooLong);
        }
        let mut game = self.start.clone();
        game.world_mut().start_recording();
        let end = self.play_through(game, |_| {});
        let recording = end.world().recording().ok_or(TooLong)?;
        Ok(Recorded { recording, game: Some((self.clone(), end.checksum())) })
    }

    /// Its last so many turns or ticks.
    pub fn tail(&self, length: u64) -> Self {
        let (mut start, mut taken) = (self.start.clone(), 0);
        for _ in length..self.length() {
            taken += self.advance(&mut start, taken);
        }
        let reloads = self.reloads[self.reloads_before(taken)..].iter();
        let reloads = reloads.map(|it| Reload { after: it.after - taken, ..it.clone() });
        Self { start, inputs: self.inputs[taken..].into(), reloads: reloads.collect() }
    }

    /// For a stealth game that was lost: the turn in which the hue and cry last began, and by whom.
    /// If it was on from the start, the last in which somebody gave chase.
    pub fn decisive_moment(&self) -> Option<(u64, AgentId)> {
        let first_alarmed = |game: &Match| {
            game.world().agents().find(|one| Mood::of(*one) == Mood::Alarmed).map(|one| one.id())
        };
        let (mut was_on, mut began, mut chased) =
            (first_alarmed(&self.start).is_some(), None, None);
        let end = self.play_through(self.start.clone(), |now| {
            let (tick, alarmed) = (now.world().tick(), first_alarmed(now));
            if !std::mem::replace(&mut was_on, alarmed.is_some()) {
                began = alarmed.map(|who| (tick, who));
            }
            let chase =
                now.world().events().iter().find(|event| begins_a_chase(event, now.world()));
            chased = chase.map(|event| (tick, event.agent())).or(chased);
        });
        began
            .or(chased)
            .filter(|_| matches!(end, Match::Sentry(game) if game.outcome() == Outcome::Lost))
    }

    fn play_through(&self, mut game: Match, mut watch: impl FnMut(&Match)) -> Match {
        let mut taken = 0;
        while taken < self.inputs.len() {
            taken += self.advance(&mut game, taken);
            watch(&game);
        }
        self.apply_reloads(&mut game, taken);
        game
    }

    /// Plays the turn or tick that follows `taken` inputs, and gives how many more it took.
    fn advance(&self, game: &mut Match, taken: usize) -> usize {
        self.apply_reloads(game, taken);
        game.play(&self.inputs[taken..])
    }

    fn apply_reloads(&self, game: &mut Match, taken: usize) {
        let due = &self.reloads[self.reloads_before(taken)..self.reloads_before(taken + 1)];
        due.iter().for_each(|reload| game.set_behavior(&reload.behavior));
    }

    /// How many reloads took effect within the first `taken` inputs.
    fn reloads_before(&self, taken: usize) -> usize {
        self.reloads.partition_point(|reload| reload.after < taken)
    }
}

/// Whether an agent entered the state `chase`, or went into one nested in it from outside.
fn begins_a_chase(event: &Event, world: &World) -> bool {
    let (Event::StateChanged { from, to, .. }, Ok(agent)) = (event, world.agent(event.agent()))
    else {
        return false;
    };
    let is_in_chase = |state: &str| {
        std::iter::successors(Some(state), |it| agent.behavior().parent_of(it))
            .any(|it| it == "chase")
    };
    &**to == "chase" || (is_in_chase(to) && !is_in_chase(from))
}

fn code_of<T: PartialEq>(list: &[T], input: T) -> Option<u8> {
    list.iter().position(|listed| *listed == input).map(|place| place as u8)
}
