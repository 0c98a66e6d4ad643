//! The state of a stealth game: how it begins, and what can be read from it.

use std::sync::Arc;

use watchkeep::{Agent, AgentId, Behavior, Cell, Door, TargetId, World};
use watchkeep_levels::{Level, LevelFloor, Location, Marker, Severity};
use watchkeep_solver::HostModel;

use super::floors::{door_at, location, location_of};
use super::furniture::Furniture;
use super::past::{Past, Stealth};
use super::watch::{Time, behavior_in, has_dogs, own_behavior_at, post_sentries_in};
use super::{Mood, Thief, pebbles_of};

pub(super) const OWN_IDS: &str = "the ids are the game's own, and its cells lie in the level";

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

#[derive(Debug, thiserror::Error)]
pub enum Unplayable {
    #[error("{0}")]
    Level(String),
    #[error("{0}; the stealth game gives \"alarm\" and \"gem\"")]
    Behavior(#[from] watchkeep::Error),
}

#[derive(Debug)]
pub struct Game {
    pub(super) level: Arc<Level>,
    pub(super) world: World,
    pub(super) thief: Thief,
    pub(super) player_id: TargetId,
    pub(super) gem: Location,
    pub(super) alarms: Arc<[Location]>,
    pub(super) furniture: Arc<Furniture>,
    /// It follows from the sentries' behaviours.
    pub(super) has_dogs: bool,
    pub(super) outcome: Outcome,
    pub(super) turns: u64,
    pub(super) past: Past,
    /// Only the solver's games have one.
    pub(super) model: Option<HostModel>,
    pub(super) is_outcome_unknown: bool,
}

impl Game {
    pub fn new(level: Level, behavior: &Behavior) -> Result<Self, Unplayable> {
        Self::timed(level, behavior, Time::Turns)
    }

    pub(super) fn timed(level: Level, behavior: &Behavior, time: Time) -> Result<Self, Unplayable> {
        let mut problems = level.problems().into_iter();
        if let Some(problem) = problems.find(|problem| problem.severity == Severity::Error) {
            return Err(Unplayable::Level(problem.message));
        }
        let [player, gem] = [Marker::Start, Marker::Gem]
            .map(|it| level.locations_of(it).next().expect("its absence is a problem"));
        let alarms = level.alarm_locations().collect();

        let mut world = post_sentries_in(&level, behavior, time)?;
        let center = world.cell_center(player.cell);
        let player_id = world.on_floor(player.floor_id())?.add_target(center)?;
        let furniture = Arc::new(Furniture::add(&level, &mut world)?);
        if !furniture.oil_lamps.is_empty() {
            // Explanations would otherwise number him among the lamps.
            world.set_target_name(player_id, "the thief")?;
        }
        let pebbles = pebbles_of(&level, has_guards(&world));
        let (thief, level) = (Thief::new(&level, player, pebbles), Arc::new(level));
        let is_seen = world.agents().any(|sentry| Mood::of(sentry) == Mood::Alarmed);
        let stealth = if is_seen { Stealth::Seen } else { Stealth::Unseen };
        let mut game = Self {
            has_dogs: has_dogs(&world),
            furniture,
            level,
            world,
            thief,
            player_id,
            gem,
            alarms,
            outcome: Outcome::Playing,
            turns: 0,
            past: Past { stealth, has_solver_moves: false, has_changed_behavior: false },
            model: None,
            is_outcome_unknown: false,
        };
        game.put_on_a_disguise();
        Ok(game)
    }

    /// Gives the sentries another behaviour in mid-play. They keep what they know, and the cameras
    /// and dogs stay as they are. A refusal changes nothing.
    pub fn set_behavior(&mut self, behavior: &Behavior) -> Result<(), Unplayable> {
        let posted = self.sentries().zip(self.level.locations_of(Marker::Sentry));
        let changing = posted.filter(|&(sentry, post)| {
            own_behavior_at(&self.level, post).is_none() && sentry.behavior() != behavior
        });
        for id in Vec::from_iter(changing.map(|(sentry, _)| sentry.id())) {
            // All were given the same places, so only the first can refuse.
            self.world.set_agent_behavior(id, behavior)?;
            self.past.has_changed_behavior = true;
        }
        self.has_dogs = has_dogs(&self.world);
        if self.is_alarmed() {
            self.past.stealth = Stealth::Seen;
        }
        Ok(())
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The thief's cell on his own floor.
    pub fn player(&self) -> Cell {
        self.thief.at.cell
    }

    /// The thief's floor and cell.
    pub fn location(&self) -> Location {
        self.thief.at
    }

    /// The floor that the thief is on.
    pub fn floor(&self) -> &LevelFloor {
        &self.level.floors()[self.thief.at.floor]
    }

    pub fn gem(&self) -> Location {
        self.gem
    }

    pub fn door(&self, at: Location) -> Option<Door> {
        door_at(&self.world, at)
    }

    /// Those of every floor.
    pub fn doors(&self) -> impl Iterator<Item = (Location, Door)> {
        let floors = self.world.floors().filter_map(|id| self.world.floor(id).ok());
        floors.flat_map(|it| it.doors().map(move |(cell, door)| (location(it.id(), cell), door)))
    }

    /// The sentries that are on that floor.
    pub fn sentries_on(&self, floor: usize) -> impl Iterator<Item = Agent<'_>> {
        self.sentries().filter(move |&sentry| location_of(sentry).floor == floor)
    }

    pub fn thief(&self) -> Thief {
        self.thief
    }

    /// By the floors of their posts, and then in reading order.
    pub fn sentries(&self) -> impl Iterator<Item = Agent<'_>> {
        self.world.agents()
    }

    /// The gravest mood among the sentries.
    pub fn mood(&self) -> Mood {
        self.sentries().map(Mood::of).max().unwrap_or(Mood::Calm)
    }

    pub fn has_guards(&self) -> bool {
        has_guards(&self.world)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// What drives the sentries, which need not be what the level asks for.
    pub fn behavior(&self) -> Behavior {
        behavior_in(&self.world, &self.level)
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn turns(&self) -> u64 {
        self.turns
    }

    pub fn stealth(&self) -> Stealth {
        self.past.stealth
    }

    /// Whether the solver played some of its turns, so that a win is not the player's own.
    pub fn has_solver_moves(&self) -> bool {
        self.past.has_solver_moves
    }

    /// Whether the sentries have been given another behaviour since the level began.
    pub fn has_changed_behavior(&self) -> bool {
        self.past.has_changed_behavior
    }

    pub fn set_has_solver_moves(&mut self, has_solver_moves: bool) {
        self.past.has_solver_moves = has_solver_moves;
    }

    /// Equal for two games that would go on alike, in whichever turn they are.
    pub fn situation(&self) -> u128 {
        let timers = self.model.as_ref().map_or(0, HostModel::exact_hash);
        self.world.situation() ^ u128::from(self.thief.pockets()) ^ timers
    }

    /// Whether a sentry has made sure of the thief, and not yet calmed down.
    pub fn is_alarmed(&self) -> bool {
        self.mood() == Mood::Alarmed
    }

    /// The same game with only some of its sentries.
    pub fn with_only(&self, is_kept: impl Fn(AgentId) -> bool) -> Self {
        let mut game = self.clone();
        for id in self.sentries().map(Agent::id).filter(|&id| !is_kept(id)) {
            game.world.remove_agent(id).expect(OWN_IDS);
        }
        game
    }

    /// The same game with a thief whom nobody can see.
    pub fn unseen(&self) -> Self {
        let mut game = self.clone();
        game.world.set_target_exposure(self.player_id, 0.0).expect(OWN_IDS);
        game
    }

    /// The world holds every body, and the outcome follows from where they are.
    pub fn checksum(&self) -> u64 {
        self.world.checksum() ^ self.thief.pockets()
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self {
            level: self.level.clone(),
            world: self.world.clone(),
            alarms: self.alarms.clone(),
            furniture: self.furniture.clone(),
            model: self.model.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            level,
            world,
            thief,
            player_id,
            gem,
            alarms,
            furniture,
            has_dogs,
            outcome,
            turns,
            past,
            model,
            is_outcome_unknown,
        } = source;
        self.world.clone_from(world);
        if !Arc::ptr_eq(&self.level, level) {
            (self.level, self.alarms, self.player_id, self.gem) =
                (level.clone(), alarms.clone(), *player_id, *gem);
            self.furniture = furniture.clone();
        }
        self.model.clone_from(model);
        (self.has_dogs, self.is_outcome_unknown) = (*has_dogs, *is_outcome_unknown);
        (self.thief, self.outcome, self.turns, self.past) = (*thief, *outcome, *turns, *past);
    }
}

/// Guards grow suspicious by degrees, and classic sentries do not.
fn has_guards(world: &World) -> bool {
    world.agents().any(|sentry| sentry.suspicion().is_some())
}
