//! Plays the player's steps, tick by tick, against the real agents.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use watchkeep::{Cell, DoorState, Error, FloorId, LinkId, Noise, Vec2, World};

use super::body::{Body, FloorPoint, dot};
use super::map::{Keys, Map};
use super::player::tile_size;
use super::state::{State, Status, can_close, exit_of};
use super::{Playtest, PlaytestError, Rules, Step};
use crate::game::Outcome;

/// How long he stands still to throw, to use a door, or to take a link.
pub(super) const SECONDS_TO_ACT: f32 = 0.2;
/// In seconds.
const LONGEST_STAND: f32 = 3600.0;
/// Within so many cells of a point he is there, and turns toward the next without braking.
const ARRIVAL: f32 = 0.45;

/// It is told where the player is after each tick.
pub(super) type Observer<'a> = &'a mut dyn FnMut(&Status);

pub(super) struct Simulation<'p, R> {
    pub playtest: &'p Playtest<R>,
    pub map: Map,
    /// The first error of the rules or the world.
    pub error: OnceLock<PlaytestError>,
    /// How many have been played in all.
    pub ticks: AtomicU64,
}

impl<'p, R: Rules> Simulation<'p, R> {
    pub fn new(playtest: &'p Playtest<R>) -> Self {
        let map = Map::new(playtest.rules.world(), playtest.player.radius, &playtest.forbidden);
        Self { playtest, map, error: OnceLock::new(), ticks: 0.into() }
    }

    /// As it is at the start.
    pub fn world(&self) -> &'p World {
        self.playtest.rules.world()
    }

    pub fn start(&self, is_recorded: bool) -> Result<State<R>, Error> {
        let (mut rules, mut model) = (self.playtest.rules.clone(), self.playtest.model.clone());
        let (world, player) = (rules.world_mut(), &self.playtest.player);
        if is_recorded {
            world.start_recording()
        } else {
            world.stop_recording()
        }
        let status = Status {
            player: Body::at(player.point(world)?),
            keys: Keys::default(),
            goals: 0,
            throws: player.throws,
            ticks: 0,
            outcome: model.update(world)?,
            history: 0,
            since_footstep: 0.0,
        };
        Ok(State { rules, model, bodies: Vec::new(), status })
    }

    /// A step that cannot be done, as in a plan that was mistimed, loses the game.
    pub fn play(&self, state: &mut State<R>, step: &Step<R::Action>, observer: Observer<'_>) {
        let before = state.status.ticks;
        let played = self.try_to_play(state, step, observer);
        self.ticks.fetch_add((state.status.ticks - before).into(), Ordering::Relaxed);
        match played {
            Ok(true) => {}
            Ok(false) if state.status.outcome != Outcome::Playing => {}
            Ok(false) => state.status.outcome = Outcome::Lost,
            Err(error) => {
                _ = self.error.set(error);
                state.status.outcome = Outcome::Unknown;
            }
        }
    }

    /// Plays the steps until the game ends, and returns whether he wins.
    pub fn wins(&self, state: &mut State<R>, steps: &[Step<R::Action>]) -> bool {
        steps.iter().for_each(|step| self.play(state, step, &mut |_| {}));
        state.status.outcome == Outcome::Won
    }

    /// Returns whether the step could be done.
    fn try_to_play(
        &self,
        state: &mut State<R>,
        step: &Step<R::Action>,
        observer: Observer<'_>,
    ) -> Result<bool, PlaytestError> {
        let Status { player: Body { floor, .. }, outcome, throws, .. } = state.status;
        let seconds = match *step {
            _ if outcome != Outcome::Playing => return Ok(false),
            Step::GoTo(goal) => return Ok(self.go_to(state, goal, observer)?),
            Step::Wait(seconds) => seconds,
            Step::Throw(_) if throws == 0 => return Ok(false),
            Step::Throw(landing) => {
                state.status.throws -= 1;
                let noise = Noise::new(landing).with_kind("throw").with_name("something thrown");
                state.rules.world_mut().on_floor(floor)?.make_noise(noise)?;
                SECONDS_TO_ACT
            }
            Step::Open(cell) if self.open(state, floor, cell)? => SECONDS_TO_ACT,
            Step::Close(cell) => {
                // An agent may have closed it, or be in the way. He then goes on without.
                if can_close(state, cell) {
                    let door = self.map.index(floor, cell).and_then(|it| self.map.door(it));
                    let is_locked = door.is_some_and(|door| door.state() == DoorState::Locked);
                    let closed = if is_locked { DoorState::Locked } else { DoorState::Shut };
                    state.rules.world_mut().on_floor(floor)?.set_door_state(cell, closed)?;
                }
                SECONDS_TO_ACT
            }
            Step::TakeLink(link) if self.take_link(state, link)? => SECONDS_TO_ACT,
            Step::Act(ref action) if state.rules.actions(&state.status.player).contains(action) => {
                state.rules.act(action)?
            }
            Step::Open(_) | Step::TakeLink(_) | Step::Act(_) => return Ok(false),
        };
        if !(0.0..=LONGEST_STAND).contains(&seconds) {
            let cause =
                format!("an action must take from 0 to {LONGEST_STAND} seconds, not {seconds}");
            return Err(PlaytestError::Setup(cause));
        }
        self.stand(state, seconds, observer)?;
        Ok(true)
    }

    /// Returns whether the way is now open.
    fn open(&self, state: &mut State<R>, floor: FloorId, cell: Cell) -> Result<bool, Error> {
        let world = state.rules.world_mut();
        match world.floor(floor)?.door(cell).filter(|door| !door.is_open()) {
            Some(door) if !state.status.keys.open(door) => Ok(false),
            Some(_) => world.on_floor(floor)?.set_door_state(cell, DoorState::Open).map(|()| true),
            None => Ok(true),
        }
    }

    fn take_link(&self, state: &mut State<R>, link: LinkId) -> Result<bool, Error> {
        let Some((floor, cell)) = exit_of(state, link) else { return Ok(false) };
        let position = state.rules.world().cell_center(cell);
        state.status.player = Body::at(FloorPoint { floor, position });
        self.open(state, floor, cell)
    }

    /// Returns whether he got there. He gives up after twice the time that it should take.
    fn go_to(
        &self,
        state: &mut State<R>,
        goal: Vec2,
        observer: Observer<'_>,
    ) -> Result<bool, Error> {
        let (world, player) = (self.world(), &self.playtest.player);
        let (speed, first_way) =
            (player.speed * tile_size(world), goal - state.status.player.position);
        let seconds = 2.0 * (first_way.length() / speed + player.speed / player.acceleration) + 0.2;
        for count in 0..self.ticks_in(seconds).max(2) {
            let way = goal - state.status.player.position;
            // A fast body may pass the point between two ticks, or swing wide of it.
            let is_past = dot(way, first_way) <= 0.0 && way.length() < tile_size(world);
            if (count > 0 && way.length() < ARRIVAL * world.cell_size()) || is_past {
                return Ok(true);
            } else if state.status.outcome != Outcome::Playing {
                break;
            }
            self.tick(state, way * (speed / way.length()), observer)?;
        }
        Ok(false)
    }

    fn stand(
        &self,
        state: &mut State<R>,
        seconds: f32,
        observer: Observer<'_>,
    ) -> Result<(), Error> {
        let (world, player) = (self.world(), &self.playtest.player);
        let (tile, center) =
            (tile_size(world), world.cell_center(world.cell_at(state.status.player.position)));
        for _ in 0..self.ticks_in(seconds) {
            if state.status.outcome != Outcome::Playing {
                break;
            }
            let way = center - state.status.player.position;
            let gap = way.length();
            // The speed from which half of his acceleration stops him there.
            let speed = (player.acceleration * tile * gap).sqrt().min(player.speed * tile);
            let speed = speed.min(gap / world.tick_seconds());
            let desired = if gap > tile / 32.0 { way * (speed / gap) } else { Vec2::ZERO };
            self.tick(state, desired, observer)?;
        }
        Ok(())
    }

    pub fn ticks_in(&self, seconds: f32) -> u32 {
        (seconds / self.world().tick_seconds()).round() as u32
    }

    pub fn seconds_in(&self, ticks: u32) -> f32 {
        ticks as f32 * self.world().tick_seconds()
    }
}
