//! The rules of one turn. Every front end plays through [`Game::play`].

use std::sync::Arc;

use watchkeep::{Agent, Behavior, Cell, Event, TargetId, World};
use watchkeep_levels::{Level, Severity, Tile};

use super::{Move, post_sentries};

const OWN_IDS: &str = "the ids are the game's own, and its cells lie in the level";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// What a behaviour's state means to this game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mood {
    Calm,
    Suspicious,
    Alarmed,
}

impl Mood {
    pub fn of(state: &str) -> Self {
        match state {
            "alarm" => Self::Alarmed,
            "investigate" => Self::Suspicious,
            _ => Self::Calm,
        }
    }
}

/// What a turn gives a front end to show and sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub creak: Option<Cell>,
    /// The gravest mood that any sentry entered.
    pub roused: Option<Mood>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unplayable {
    #[error("{0}")]
    Level(String),
    #[error("{0}; the stealth game gives \"alarm\" and \"gem\"")]
    Behavior(#[from] watchkeep::Error),
}

#[derive(Clone, Debug)]
pub struct Game {
    level: Arc<Level>,
    world: World,
    player: Cell,
    player_id: TargetId,
    gem: Cell,
    alarm: Option<Cell>,
    outcome: Outcome,
    turns: u64,
}

impl Game {
    pub fn new(level: Level, behavior: &Behavior) -> Result<Self, Unplayable> {
        let mut problems = level.problems().into_iter();
        if let Some(problem) = problems.find(|problem| problem.severity == Severity::Error) {
            return Err(Unplayable::Level(problem.message));
        }
        let (player, gem) = level.start().zip(level.gem()).expect("their absence is a problem");
        let alarm = level.alarm();

        let mut world = post_sentries(&level, behavior)?;
        let player_id = world.add_target(world.cell_center(player))?;
        let level = Arc::new(level);
        Ok(Self {
            level,
            world,
            player,
            player_id,
            gem,
            alarm,
            outcome: Outcome::Playing,
            turns: 0,
        })
    }

    /// Plays one turn, unless the game is over.
    pub fn play(&mut self, action: Move) -> Option<Turn> {
        if self.outcome != Outcome::Playing {
            return None;
        }
        self.turns += 1;

        let moved = self.move_player(action);
        if self.player == self.gem {
            self.outcome = Outcome::Won;
            return Some(Turn { creak: None, roused: None });
        }
        let creak = (moved && self.level.tile(self.player) == Tile::Creaky).then_some(self.player);
        if let Some(cell) = creak {
            self.world.make_noise(self.world.cell_center(cell)).expect(OWN_IDS);
        }

        self.world.step();
        self.move_sentries();
        if self.sentries().any(|sentry| self.rings_the_alarm(sentry)) {
            self.outcome = Outcome::Lost;
        }

        let entered = self.world.events().iter().filter_map(|event| match event {
            Event::StateChanged { to, .. } => Some(Mood::of(to)),
            _ => None,
        });
        Some(Turn { creak, roused: entered.max() })
    }

    fn move_player(&mut self, action: Move) -> bool {
        let Move::Step(direction) = action else { return false };
        let next = self.player.step(direction);
        if self.level.grid().is_wall(next) {
            return false;
        }
        self.player = next;
        self.world
            .set_target_position(self.player_id, self.world.cell_center(next))
            .expect(OWN_IDS);
        true
    }

    fn move_sentries(&mut self) {
        let steps =
            self.sentries().filter_map(|sentry| Some((sentry.id(), sentry.intent().next_cell?)));
        for (id, cell) in steps.collect::<Vec<_>>() {
            self.world.set_agent_position(id, self.world.cell_center(cell)).expect(OWN_IDS);
        }
    }

    fn rings_the_alarm(&self, sentry: Agent<'_>) -> bool {
        Some(sentry.cell()) == self.alarm && Mood::of(sentry.state()) == Mood::Alarmed
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn player(&self) -> Cell {
        self.player
    }

    /// In reading order of their posts.
    pub fn sentries(&self) -> impl Iterator<Item = Agent<'_>> {
        self.world.agents()
    }

    /// The gravest mood among the sentries.
    pub fn mood(&self) -> Mood {
        self.sentries().map(|sentry| Mood::of(sentry.state())).max().unwrap_or(Mood::Calm)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// The world holds every body, and the outcome follows from where they are.
    pub fn checksum(&self) -> u64 {
        self.world.checksum()
    }
}
