//! The middle of a tick: each agent perceives, remembers, thinks if it is due to, and plans.

use super::actor::Actor;
use super::hearsay::{Hearsay, Reported, run_of};
use super::{Event, Scratch, State, World};
use crate::behavior::{Moment, Outcome, Skills, View};
use crate::door::Door;
use crate::id::{AgentId, Key, Slots, TargetId};
use crate::math::{Cell, Point};
use crate::memory::Now;
use crate::motion::Trip;
use crate::sense::{Percepts, Scene, Target};
use crate::space::Space;

const FETCHED_AT_ONCE: usize = 64;

/// What the host and the sounds have for agents to perceive, besides the scene.
struct Tidings<'a> {
    hearsay: &'a Hearsay,
    sightings: &'a [Reported],
    targets: &'a Slots<Target>,
    last_tick: u64,
}

impl World {
    pub(super) fn run_minds(&mut self, now: Now) {
        let Scratch {
            ways,
            search,
            hearsay,
            flocks,
            percepts,
            targets,
            open_doors,
            traffic,
            walking,
            events,
            awake,
            trace,
        } = &mut self.scratch;
        let State { space, agents, squads, targets: all_targets, sounds, sightings, .. } =
            &mut self.state;
        let tidings = Tidings { hearsay, sightings, targets: all_targets, last_tick: now.tick - 1 };

        for (number, &key) in awake.iter().enumerate() {
            if number % FETCHED_AT_ONCE == 0 {
                agents.fetch(&awake[number..awake.len().min(number + FETCHED_AT_ONCE)]);
            }
            let Ok((body, actor)) = agents.get_mut(key) else { continue };
            let (agent, position, here) = (AgentId(key), body.position, body.position.cell());
            let scene = Scene { space, targets, sounds, open_doors };
            actor.perceive(key, position, &scene, &tidings, percepts);
            if !percepts.open_doors.is_empty() {
                notice_doors(&percepts.open_doors, open_doors, space);
            }

            let (trip, keys, squad) = (actor.report(here), actor.keys(), actor.squad());
            let mut firings = trace.is_some().then(Vec::new);
            let mut tell = |outcome: Outcome<'_>| match outcome {
                Outcome::StateChanged { from, to } => {
                    events.push(Event::StateChanged { agent, from: from.clone(), to: to.clone() });
                }
                Outcome::Emitted(name) => events.push(Event::Emitted { agent, name: name.clone() }),
                Outcome::SuspicionChanged(level) => {
                    events.push(Event::SuspicionChanged { agent, level: level.cloned() });
                }
                Outcome::Said(word) => {
                    trace.iter_mut().for_each(|trace| trace.said.push((agent, word)));
                    if let Some(squad) = squad.and_then(|number| squads.get_mut(&number)) {
                        squad.hear(agent, word);
                    }
                }
            };
            let is_unreachable = |cell| ways.is_out_of_reach(space, keys, here, cell);
            actor.mind.take_in(Moment { percepts, here, trip, now }, is_unreachable, &mut tell);
            // Before it thinks, so that one cut-off alarm of several does not count as no way.
            actor.choose_place(here, space, ways);
            if body.ticks_to_sleep == 0 {
                let (facing, torus, tick_micros) = (actor.facing, space.torus, now.tick_micros);
                let view = View { percepts, position, facing, torus, tick_micros };
                actor.mind.think(&view, firings.as_mut(), &mut tell);
                if actor.mind.skills().is_some_and(Skills::is_steering) {
                    let admits = |cell| space.admits(cell, keys);
                    let floor = space.terrain().map(|_| &admits as _);
                    let mates = flocks.mates_of(key, position, actor);
                    actor.mind.steer(&view, mates, floor);
                }
                body.ticks_to_sleep = actor.mind.ticks_per_think(now.tick_micros);
            }
            if let Some((trace, firings)) = trace.as_mut().zip(firings) {
                trace.note(agent, percepts, firings, now.tick);
            }
            body.ticks_to_sleep -= 1;
            actor.plan(position, &self.stage, space, ways, search);
            if let Some(party) = actor.join_traffic(position) {
                traffic.parties.push(party);
                walking.push(key);
            }
        }
    }
}

/// One guard sees to a door, and it surprises him only once.
fn notice_doors(seen: &[Cell], unnoticed: &mut Vec<Cell>, space: &mut Space) {
    unnoticed.retain(|cell| !seen.contains(cell));
    for &cell in seen {
        space.put_door(cell, space.door(cell).map(|door| Door { is_noticed: true, ..door }));
    }
}

impl Actor {
    #[inline]
    fn perceive(
        &self,
        key: Key,
        position: Point,
        scene: &Scene<'_>,
        tidings: &Tidings<'_>,
        percepts: &mut Percepts,
    ) {
        let (program, eye) = (self.mind.program(), self.observer(position));
        let senses = &program.senses;
        percepts.clear();
        senses.listen(scene, eye, percepts);
        percepts.noises.extend(tidings.hearsay.heard_by(key));
        if !self.is_sighted_by_host {
            senses.look(scene, eye, |target| self.saw_in(tidings.last_tick, target), percepts);
        }
        for &Reported { target: id, clarity, .. } in
            run_of(tidings.sightings, key, |reported| reported.agent.0)
        {
            if let Ok(&target) = tidings.targets.get(id.0) {
                percepts.insert(senses.sighting(scene.space, eye, (id, target), clarity));
            }
        }
        percepts.sort();
        if !scene.open_doors.is_empty() && program.minds_doors() {
            senses.look_at_doors(scene, eye, percepts);
        }
    }

    pub(super) fn saw_in(&self, tick: u64, target: TargetId) -> bool {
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
