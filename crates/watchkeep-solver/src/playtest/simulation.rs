//! Plays the player's steps, tick by tick, against the real agents.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use watchkeep::{AgentId, Cell, DoorState, Error, Event, FloorId, LinkId, Noise, Vec2, World};

use super::body::{Body, FloorPoint, dot};
use super::map::{Keys, Map, crossings, is_at};
use super::player::tile_size;
use super::{Playtest, PlaytestError, Rules};
use crate::game::Outcome;
use crate::host_model::HostModel;

/// How long he stands still to throw, to use a door, or to take a link.
pub(super) const SECONDS_TO_ACT: f32 = 0.2;
/// In cells: more than the world changes a position by when it stores it.
const MOST_ROUNDING: f32 = 1.0 / 256.0;
/// In seconds.
const LONGEST_STAND: f32 = 3600.0;
/// Within so many cells of a point he is there, and turns toward the next without braking.
const ARRIVAL: f32 = 0.45;

/// One step of the player's plan. Positions and cells are on the floor where he is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step<A> {
    /// He runs straight to that position.
    GoTo(Vec2),
    /// He stops in the middle of his cell, for so many seconds.
    Wait(f32),
    /// He throws something, which makes a noise at that position.
    Throw(Vec2),
    /// He opens the door beside him.
    Open(Cell),
    /// He closes it, and locks it if it was locked at the start.
    Close(Cell),
    /// He takes the link on which he stands.
    TakeLink(LinkId),
    /// He does one of the game's own [actions](Rules::actions).
    Act(A),
}

/// Everything that changes in a playtest.
pub(super) struct State<R> {
    pub rules: R,
    model: HostModel,
    /// In the order of the world's agents. The world rounds positions, which would add up if they were
    /// read back from it.
    bodies: Vec<(AgentId, Body)>,
    pub status: Status,
}

#[derive(Clone, Copy)]
pub(super) struct Status {
    pub player: Body,
    pub keys: Keys,
    /// How many he has reached.
    pub goals: usize,
    pub throws: u8,
    pub ticks: u32,
    pub outcome: Outcome,
    /// A hash of how he has disturbed the world, which the planner keeps. While it is the same, so is
    /// whatever the agents do.
    pub history: u64,
    /// In tiles.
    since_footstep: f32,
}

impl<R: Clone> Clone for State<R> {
    fn clone(&self) -> Self {
        let Self { rules, model, bodies, status } = self;
        Self { rules: rules.clone(), model: model.clone(), bodies: bodies.clone(), status: *status }
    }

    fn clone_from(&mut self, Self { rules, model, bodies, status }: &Self) {
        self.rules.clone_from(rules);
        self.model.clone_from(model);
        self.bodies.clone_from(bodies);
        self.status = *status;
    }
}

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
                on_floor(state.rules.world_mut(), floor, |world| world.make_noise(noise))?;
                SECONDS_TO_ACT
            }
            Step::Open(cell) if self.open(state, floor, cell)? => SECONDS_TO_ACT,
            Step::Close(cell) => {
                // An agent may have closed it, or be in the way. He then goes on without.
                if can_close(state, cell) {
                    let door = self.map.index(floor, cell).and_then(|it| self.map.door(it));
                    let is_locked = door.is_some_and(|door| door.state() == DoorState::Locked);
                    let closed = if is_locked { DoorState::Locked } else { DoorState::Shut };
                    on_floor(state.rules.world_mut(), floor, |it| it.set_door_state(cell, closed))?;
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
            Some(_) => {
                on_floor(world, floor, |it| it.set_door_state(cell, DoorState::Open).map(|()| true))
            }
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

    fn tick(
        &self,
        state: &mut State<R>,
        desired: Vec2,
        observer: Observer<'_>,
    ) -> Result<(), Error> {
        self.move_player(state, desired)?;
        state.rules.world_mut().step();
        self.move_agents(state)?;

        let State { rules, model, status, .. } = state;
        let accepts_goal = rules.accepts_goal(status.goals);
        let (here, world) = (status.player.point(), rules.world_mut());
        let cell = world.cell_at(here.position);
        // A door cannot swing shut on him.
        if world.floor(here.floor)?.door(cell).is_some_and(|door| !door.is_open()) {
            on_floor(world, here.floor, |world| world.set_door_state(cell, DoorState::Open))?;
        }
        let Playtest { keys, goals, forbidden, .. } = self.playtest;
        let found = keys.iter().filter(|&&(_, point)| is_at(world, here, point));
        status.keys = found.fold(status.keys, |keys, &(key, _)| keys.with(key));
        status.goals += usize::from(accepts_goal && is_at(world, here, goals[status.goals]));
        let is_out_of_bounds =
            forbidden.iter().any(|it| it.floor == here.floor && world.cell_at(it.position) == cell);

        let outcomes = [model.update(world)?, rules.after_tick(&status.player)?];
        status.outcome = if is_out_of_bounds || outcomes.contains(&Outcome::Lost) {
            Outcome::Lost
        } else if outcomes.contains(&Outcome::Unknown) {
            Outcome::Unknown
        } else if outcomes.contains(&Outcome::Won) || status.goals == goals.len() {
            Outcome::Won
        } else {
            Outcome::Playing
        };
        status.ticks += 1;
        observer(status);
        Ok(())
    }

    fn move_player(&self, state: &mut State<R>, desired: Vec2) -> Result<(), Error> {
        let (State { rules, status, .. }, player) = (state, &self.playtest.player);
        let (body, was) = (&mut status.player, status.since_footstep);
        let from = body.position;
        body.desired_velocity = desired;
        if !rules.move_body(body, None) {
            body.accelerate_and_slide(rules.world(), player);
        }
        let walked = was + (body.position - from).length() / tile_size(rules.world());
        status.since_footstep = walked.fract();
        on_floor(rules.world_mut(), body.floor, |world| {
            if walked >= 1.0 && player.footstep_loudness > 0.0 {
                let noise = Noise::new(body.position).with_loudness(player.footstep_loudness);
                world.make_noise(noise.with_kind("footstep").with_name("a footstep"))?;
            }
            world.set_target_position(player.target, body.position)
        })
    }

    fn move_agents(&self, State { rules, bodies, .. }: &mut State<R>) -> Result<(), Error> {
        let ids = || rules.world().agents().map(|agent| agent.id());
        if !ids().eq(bodies.iter().map(|it| it.0)) {
            let body = |id| bodies.iter().find(|it| it.0 == id).map(|it| it.1).unwrap_or_default();
            *bodies = ids().map(|id| (id, body(id))).collect();
        }
        for (id, body) in bodies {
            let agent = rules.world().agent(*id)?;
            let known = FloorPoint { floor: agent.floor(), position: agent.position() };
            let gap = (known.position - body.position).length() / rules.world().cell_size();
            // The agent is new, or the rules have moved it.
            if known.floor != body.floor || gap > MOST_ROUNDING {
                *body = Body::at(known);
            }
            body.desired_velocity = agent.intent().velocity;
            if !rules.move_body(body, Some(*id)) {
                body.follow_exactly(rules.world());
            }
            for event in rules.world().events() {
                if let &Event::LinkEntered { agent, exit, floor, .. } = event
                    && agent == *id
                {
                    *body = Body::at(FloorPoint { floor, position: exit });
                }
            }
            if body.point() != known {
                on_floor(rules.world_mut(), body.floor, |it| {
                    it.set_agent_position(*id, body.position)
                })?;
            }
        }
        Ok(())
    }
}

/// Where that link would take him, if he stands on it and may take it.
pub(super) fn exit_of<R: Rules>(state: &State<R>, link: LinkId) -> Option<(FloorId, Cell)> {
    let (world, Status { player, keys, .. }) = (state.rules.world(), state.status);
    let link =
        world.link(link).filter(|it| it.is_open() && it.key().is_none_or(|it| keys.has(it)))?;
    let here = (player.floor, world.cell_at(player.position));
    crossings(link).find(|ends| ends[0] == here).map(|ends| ends[1])
}

/// Whether an open door is there, with no agent in it or beside it.
pub(super) fn can_close<R: Rules>(state: &State<R>, cell: Cell) -> bool {
    let (world, floor) = (state.rules.world(), state.status.player.floor);
    let is_near =
        |position: Vec2| (position - world.cell_center(cell)).length() < 1.2 * tile_size(world);
    world.floor(floor).ok().and_then(|floor| floor.door(cell)).is_some_and(|door| door.is_open())
        && !world.agents().any(|agent| agent.floor() == floor && is_near(agent.position()))
}

fn on_floor<T>(
    world: &mut World,
    floor: FloorId,
    calls: impl FnOnce(&mut World) -> Result<T, Error>,
) -> Result<T, Error> {
    if world.floors().len() == 1 { calls(world) } else { calls(&mut *world.on_floor(floor)?) }
}
