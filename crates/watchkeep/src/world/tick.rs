//! One tick.

use super::actor::Actor;
use super::hearsay::run_of;
use super::{Event, Scratch, State, World};
use crate::behavior::{Moment, Outcome};
use crate::door::Door;
use crate::id::{AgentId, TargetId};
use crate::math::Cell;
use crate::memory::Now;
use crate::motion::Trip;
use crate::sense::Scene;

const FETCHED_AT_ONCE: usize = 64;

impl World {
    /// Advances one tick. Afterwards, read each agent's [`intent`](crate::Agent::intent) and the
    /// [`events`](World::events), move the bodies, and report where they went.
    pub fn step(&mut self) {
        self.state.tick = self.state.tick.saturating_add(1);
        self.scratch.events.clear();
        self.wake_agents();
        self.set_the_scene();
        self.run_minds();
        self.move_bodies();
        self.state.sounds.clear();
        self.state.sightings.clear();
    }

    fn wake_agents(&mut self) {
        self.scratch.awake.clear();
        for (key, body) in self.state.agents.bodies_mut() {
            if body.ticks_to_sleep == 0 || body.is_attentive {
                self.scratch.awake.push(key);
            } else {
                body.ticks_to_sleep -= 1;
            }
        }
    }

    fn set_the_scene(&mut self) {
        let (State { space, agents, sounds, sightings, .. }, scratch) =
            (&mut self.state, &mut self.scratch);
        scratch.hearsay.spread(sounds, space, agents, &scratch.awake);
        sightings.sort_by_key(|reported| reported.agent);
        scratch.open_doors.clear();
        let unnoticed =
            space.doors().iter().filter(|(_, door)| door.is_left_open() && !door.is_noticed);
        scratch.open_doors.extend(unnoticed.map(|&(cell, _)| cell));
        scratch.targets.clear();
        scratch
            .targets
            .extend(self.state.targets.iter().map(|(key, &target)| (TargetId(key), target)));
        scratch.targets.sort_unstable_by_key(|&(id, target)| (target.position.x, id));
    }

    /// Each agent perceives, remembers, thinks if it is due to, and plans.
    fn run_minds(&mut self) {
        let stage = &*self.stage;
        let Scratch {
            ways,
            search,
            hearsay,
            percepts,
            targets,
            open_doors,
            traffic,
            walking,
            events,
            awake,
            ..
        } = &mut self.scratch;
        let State { tick, space, agents, targets: all_targets, sounds, sightings } =
            &mut self.state;
        let now = Now { tick: *tick, tick_micros: stage.tick_micros() };

        for (number, &key) in awake.iter().enumerate() {
            if number % FETCHED_AT_ONCE == 0 {
                agents.fetch(&awake[number..awake.len().min(number + FETCHED_AT_ONCE)]);
            }
            let Ok((body, actor)) = agents.get_mut(key) else { continue };
            let (position, here, eye) =
                (body.position, body.position.cell(), actor.observer(body.position));
            let (scene, program) =
                (Scene { space, targets, sounds, open_doors }, actor.mind.program());
            percepts.clear();
            program.senses.listen(&scene, eye, percepts);
            percepts.noises.extend(hearsay.heard_by(key));
            if !actor.is_sighted_by_host {
                program.senses.look(
                    &scene,
                    eye,
                    |target| actor.saw_in(now.tick - 1, target),
                    percepts,
                );
            }
            for reported in run_of(sightings, key, |reported| reported.agent.0) {
                if let Ok(&target) = all_targets.get(reported.target.0) {
                    percepts.insert(program.senses.sighting(
                        space,
                        eye,
                        (reported.target, target),
                        reported.clarity,
                    ));
                }
            }
            percepts.sort();
            if !open_doors.is_empty() && program.minds_doors() {
                program.senses.look_at_doors(&scene, eye, percepts);
                // One guard sees to a door, and it surprises him only once.
                open_doors.retain(|cell| !percepts.open_doors.contains(cell));
                for &cell in &percepts.open_doors {
                    space.put_door(
                        cell,
                        space.door(cell).map(|door| Door { is_noticed: true, ..door }),
                    );
                }
            }

            let (trip, keys) = (actor.report(here), actor.keys());
            let mut tell = |outcome: Outcome<'_>| events.push(Event::new(AgentId(key), &outcome));
            let is_unreachable = |cell| ways.is_out_of_reach(space, keys, here, cell);
            actor.mind.take_in(Moment { percepts, here, trip, now }, is_unreachable, &mut tell);
            // Before it thinks, so that one cut-off alarm of several does not count as no way.
            if let Some(errands) = actor.mind.errands_mut() {
                errands.choose_place(|cells| ways.nearest(space, keys, here, cells));
            }
            if body.ticks_to_sleep == 0 {
                actor.mind.think(percepts, position, now.tick_micros, &mut tell);
                body.ticks_to_sleep = actor.mind.ticks_per_think(now.tick_micros);
            }
            body.ticks_to_sleep -= 1;
            actor.plan(position, stage, space, ways, search);
            if let Some(party) = actor.join_traffic(position) {
                traffic.parties.push(party);
                walking.push(key);
            }
        }
    }
}

impl Actor {
    fn saw_in(&self, tick: u64, target: TargetId) -> bool {
        self.mind
            .errands()
            .and_then(|errands| errands.memory.last_seen(target))
            .is_some_and(|seen| seen.tick == tick)
    }

    #[inline]
    fn report(&mut self, here: Cell) -> Trip {
        let Some(walker) = self.duty.as_mut().and_then(|duty| duty.walker.as_mut()) else {
            return Trip::default();
        };
        walker.report(here);
        walker.trip()
    }
}
