//! The rules of one turn. Every front end plays through [`Game::play`].

use std::sync::Arc;

use watchkeep::{Agent, AgentId, Behavior, Cell, Door, DoorState, Event, Noise, TargetId, World};
use watchkeep_levels::{Level, LevelFloor, Location, Marker, Severity};
use watchkeep_solver::HostModel;

use super::floors::{
    destination_of, door_at, is_bound_for_a_link, is_within, location, location_of, on_floor,
    set_door,
};
use super::furniture::Furniture;
use super::past::{Past, Stealth};
use super::watch::{Time, behavior_in, has_dogs, own_behavior_at, post_sentries_in};
use super::{Deed, Mood, Move, Refusal, Stir, Thief, pebbles_of};

/// An agent that emits this ends the game from wherever it is.
const RAISE_ALARM: &str = "raise_alarm";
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

/// What a turn gives a front end to show and sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub deed: Option<Deed>,
    /// The gravest mood that any sentry entered.
    pub roused: Option<Mood>,
    pub stir: Option<Stir>,
}

impl Turn {
    pub fn creak(self) -> Option<Cell> {
        if let Some(Deed::Creak(cell)) = self.deed { Some(cell) } else { None }
    }
}

/// How far a sentry who runs for an alarm has to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Race {
    pub steps: usize,
    /// Whether his way goes on past a link, where he has not planned it yet.
    pub is_longer: bool,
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
        let player_id = on_floor(&mut world, player.floor_id(), |world| {
            world.add_target(world.cell_center(player.cell))
        })?;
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

    /// Plays one turn, unless the game is over.
    pub fn play(&mut self, action: Move) -> Option<Turn> {
        if self.outcome != Outcome::Playing {
            return None;
        }
        self.turns += 1;

        let deed = self.act(action);
        let (player, id) = (self.thief.at, self.player_id);
        let center = self.world.cell_center(player.cell);
        on_floor(&mut self.world, player.floor_id(), |world| world.set_target_position(id, center))
            .expect(OWN_IDS);
        if player == self.gem {
            self.outcome = Outcome::Won;
            return Some(Turn { deed: None, roused: None, stir: None });
        }
        self.make_noise_of(deed).expect(OWN_IDS);
        self.leave_scent();

        self.world.step();
        self.move_sentries();
        // A door cannot swing shut on him, so it is left open.
        if self.door(player).is_some_and(|door| !door.is_open()) {
            set_door(&mut self.world, player, DoorState::Open).expect(OWN_IDS);
        }
        if self.has_just_lost() {
            self.outcome = Outcome::Lost;
        }

        let entered = self.world.events().iter().filter_map(|event| match event {
            Event::StateChanged { agent, from, to, .. } => {
                let behavior = self.world.agent(*agent).ok()?.behavior();
                let [from, to] = [from, to].map(|state| Mood::of_state(behavior, state));
                (from != to).then_some(to)
            }
            _ => None,
        });
        let roused = entered.max();
        self.update_model();
        let stir = self.carry_out_tasks();
        if roused == Some(Mood::Alarmed) && self.is_alarmed() {
            self.past.stealth = Stealth::Seen;
        }
        Some(Turn { deed, roused, stir })
    }

    /// Lets the sentries hear what the thief has just done, if it makes a noise.
    pub(super) fn make_noise_of(&mut self, deed: Option<Deed>) -> Result<(), watchkeep::Error> {
        let Some((cell, name)) = deed.and_then(Deed::noise) else { return Ok(()) };
        let noise = Noise::new(self.world.cell_center(cell)).with_name(name);
        on_floor(&mut self.world, self.thief.at.floor_id(), |world| world.make_noise(noise))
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

    /// Why the move would come to nothing. [`Game::play`] plays such a move as a wait, so a front end
    /// asks first and spares the player that turn. Walking into a wall is a way to wait, and no mistake.
    pub fn refusal(&self, action: Move) -> Option<Refusal> {
        match action {
            Move::Use => self.usable().err(),
            _ => self.thief.refusal(action, &self.level, &self.world),
        }
    }

    /// Where the move would take the thief, if no wall or door stopped him.
    pub fn heads_for(&self, action: Move) -> Option<Location> {
        match action {
            Move::Step(way) => Some(self.location().step(way)),
            Move::TakeLink => self.thief.exit(&self.level).ok(),
            Move::Wait | Move::Throw(_) | Move::CloseDoors | Move::Use => None,
        }
    }

    /// Each takes his step, or is carried across the link that he has entered.
    fn move_sentries(&mut self) {
        let step = |it: Agent<'_>| Some((it.id(), location(it.floor(), it.intent().next_cell?)));
        let crossings = self.world.events().iter().filter_map(|event| match *event {
            Event::LinkEntered { agent, exit, floor, .. } => {
                Some((agent, location(floor, self.world.cell_at(exit))))
            }
            _ => None,
        });
        let moves = self.sentries().filter_map(step).chain(crossings);
        // A save that was made by hand may hold any path.
        let moves = moves.filter(|(_, to)| self.level.floors()[to.floor].grid().contains(to.cell));
        for (id, to) in moves.collect::<Vec<_>>() {
            let center = self.world.cell_center(to.cell);
            on_floor(&mut self.world, to.floor_id(), |world| world.set_agent_position(id, center))
                .expect(OWN_IDS);
        }
    }

    /// Whether the sentries' last step has ended the game.
    pub(super) fn has_just_lost(&self) -> bool {
        let is_raised =
            |event: &Event| matches!(event, Event::Emitted { name, .. } if &**name == RAISE_ALARM);
        self.world.events().iter().any(is_raised) || self.is_at_the_bell_or_the_thief()
    }

    fn is_at_the_bell_or_the_thief(&self) -> bool {
        self.sentries().any(|sentry| self.rings_the_alarm(sentry) || self.catches(sentry))
    }

    fn rings_the_alarm(&self, sentry: Agent<'_>) -> bool {
        self.alarms.contains(&location_of(sentry)) && Mood::of(sentry) == Mood::Alarmed
    }

    /// Only guards in a squad lay hands on him. From the next cell they must see him to do so.
    fn catches(&self, guard: Agent<'_>) -> bool {
        let lays_hands =
            is_within(u32::from(self.is_seen_by(guard)), location_of(guard), self.location())
                && guard.squad().is_some()
                && Mood::of(guard) == Mood::Alarmed;
        (lays_hands && !self.is_hidden()) || self.attacks(guard)
    }

    pub(super) fn is_seen_by(&self, sentry: Agent<'_>) -> bool {
        sentry.last_seen(self.player_id).is_some_and(|seen| seen.tick == self.world.tick())
    }

    /// Whether the game was lost to a guard's hands or a dog's teeth, and not to the alarm.
    pub fn is_caught(&self) -> bool {
        self.captor().is_some()
    }

    pub fn captor(&self) -> Option<Agent<'_>> {
        self.sentries().find(|&guard| self.outcome == Outcome::Lost && self.catches(guard))
    }

    /// Whether the game was lost to an alarm that nobody had to run to.
    pub fn is_lost_from_afar(&self) -> bool {
        self.outcome == Outcome::Lost && !self.is_at_the_bell_or_the_thief()
    }

    /// How far the nearest sentry who is running for an alarm has to go.
    pub fn race_to_alarm(&self) -> Option<Race> {
        let is_running = |sentry: &Agent<'_>| {
            Mood::of(*sentry) == Mood::Alarmed
                && destination_of(*sentry).is_some_and(|goal| self.alarms.contains(&goal))
        };
        let race = |sentry: Agent<'_>| {
            let is_longer = is_bound_for_a_link(sentry, &self.level);
            Race { steps: sentry.path().len() + usize::from(is_longer), is_longer }
        };
        self.sentries().filter(is_running).map(race).min()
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
