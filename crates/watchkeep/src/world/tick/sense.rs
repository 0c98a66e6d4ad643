//! The pass in which each agent perceives the world.

use std::ops::Range;

use super::Scratch;
use super::sound::{SoundPropagation, items_of};
use crate::id::{AgentId, Key, Slots, TargetId};
use crate::kinds::Relation;
use crate::math::Point;
use crate::memory::Now;
use crate::sense::{
    Attention, Heard, HintOrigin, HostLead, HostSighting, Indexed, PerceptBuffer, Scene, Target,
    Visible, relays, sort_sightings,
};
use crate::space::Space;
use crate::threads::Threads;
use crate::work::Account;
use crate::world::agent_state::AgentState;
use crate::world::{State, World};

/// Everything that the senses read.
struct SensorInputs<'a> {
    scene: Scene<'a>,
    /// The targets and the agents.
    visible: &'a [Indexed<Visible>; 2],
    /// Whether any two teams are hostile, so that agents look at each other.
    has_enemies: bool,
    sound: &'a SoundPropagation,
    /// These two are sorted by agent.
    host_sightings: &'a [HostSighting],
    host_leads: &'a [HostLead],
    targets: &'a Slots<Target>,
    now: Now,
}

impl World {
    /// Does the work that all observers share. `are_kinds_known` says whether any of them names a kind.
    pub(super) fn gather_stimuli(&mut self, are_kinds_known: bool) {
        let State {
            space, agents, targets, sounds, sound_queue, sightings, leads, relations, ..
        } = &mut self.state;
        let Scratch { awake, sound, sound_relays, work, visible, has_enemies, open_doors, .. } =
            &mut self.scratch;
        work.open(Account::Sounds);
        sound.spread(
            (sounds, sound_queue),
            (space, relations),
            (agents, awake),
            (work, self.config.tick_micros),
        );
        let hears_through_walls = |(_, _, agent): (_, _, &AgentState)| {
            agent.senses().hearing.is_some_and(|it| it.through_walls)
        };
        sound_relays.clear();
        if !sounds.is_empty()
            && space.link_edges().is_some()
            && agents.select(awake).any(hears_through_walls)
        {
            sound_relays.extend(sounds.iter().map(|sound| relays(space, sound.position, u32::MAX)));
        }
        sightings.sort_by_key(|sighting| sighting.agent);
        leads.sort_by_key(|lead| lead.agent);
        let unnoticed =
            space.doors().iter().filter(|(_, door)| door.is_left_open() && !door.is_noticed);
        open_doors.rebuild(unnoticed.map(|&(cell, _)| cell), |&cell| Point::center_of(cell), space);

        let targets = targets.iter().map(|(key, target)| Visible::target(TargetId(key), target));
        visible[0].rebuild(targets, |it| it.position, space);
        *has_enemies = relations.has_enemies();
        let count = if are_kinds_known || *has_enemies { usize::MAX } else { 0 };
        let agents =
            agents.iter().take(count).map(|(key, header, agent)| agent.as_visible(key, header));
        visible[1].rebuild(agents, |it| it.position, space);
    }

    pub(super) fn sense(&mut self, block: Range<usize>, now: Now, threads: &dyn Threads) {
        let State { space, agents, targets, sounds, sightings, leads, relations, .. } =
            &mut self.state;
        let Scratch {
            awake, workers, sound, sound_relays, visible, has_enemies, open_doors, ..
        } = &mut self.scratch;
        let inputs = SensorInputs {
            scene: Scene { space, relations, sounds, relays: sound_relays, open_doors },
            visible,
            has_enemies: *has_enemies,
            sound,
            host_sightings: sightings,
            host_leads: leads,
            targets,
            now,
        };
        workers.run((agents, awake, block), threads, |worker, first, part| {
            if worker.outbox.fired_rules.is_none() {
                worker.percepts.reset(first);
            }
            part.prefetch();
            part.for_each(|_, key, header, agent| {
                agent.sense(key, header.position, &inputs, &mut worker.percepts)
            });
        });
    }
}

impl AgentState {
    /// What decides, besides its senses, what it sees in the tick after `last_tick`.
    #[inline]
    pub(in crate::world) fn attention<'a>(
        &'a self,
        key: Key,
        position: Point,
        space: &'a Space,
        last_tick: u64,
    ) -> Attention<'a> {
        let (program, memory) = (self.program(), self.mind.memory());
        let is_sure = self.mind.suspicion().is_sure(program.suspicion.as_ref());
        Attention {
            own: AgentId(key),
            position,
            space,
            kinds: &program.kinds,
            memory,
            is_sure,
            last_tick,
        }
    }

    #[inline]
    fn sense(
        &self,
        key: Key,
        position: Point,
        inputs: &SensorInputs<'_>,
        percepts: &mut PerceptBuffer,
    ) {
        let (senses, scene, observer) = (self.senses(), &inputs.scene, self.observer(position));
        senses.listen(scene, observer, &mut percepts.noises);
        percepts.noises.extend(inputs.sound.heard_by(key));
        for &HostLead { kind, at, .. } in items_of(inputs.host_leads, key, |it| it.agent.0) {
            let distance = scene.space.offset(position, at.0).map_or(u32::MAX, Point::length);
            percepts.noises.push(Heard {
                kind,
                seems_at: at.0,
                comes_from: at.cell(),
                distance,
                origin: HintOrigin::Host,
            });
        }

        let (first, sightings) = (percepts.sightings.len(), &mut percepts.sightings);
        let attention = self.attention(key, position, scene.space, inputs.now.tick - 1);
        if !scene.space.trails.marks().is_empty() {
            senses.look_for_trails(observer, &attention, &mut percepts.noises);
        }
        if !self.is_sighted_by_host {
            let lists = if inputs.has_enemies || !attention.kinds.is_empty() { 2 } else { 1 };
            for visible in &inputs.visible[..lists] {
                senses.look(scene, visible, observer, &attention, sightings);
            }
        }
        for &HostSighting { target: id, clarity, .. } in
            items_of(inputs.host_sightings, key, |it| it.agent.0)
        {
            let target = inputs.targets.get(id.0).ok().filter(|target| !target.is_hidden());
            let Some(thing) = target.map(|it| Visible::target(id, it)) else { continue };
            sightings.extract_if(first.., |seen| seen.subject == thing.subject).for_each(drop);
            // What the host reports is a threat whatever its team, unless its kind says otherwise.
            let significance = attention.significance(&thing, Relation::Hostile);
            let meaning =
                significance.map(|it| (thing.relation_to(self.team, scene.relations), it));
            sightings.extend(
                meaning
                    .map(|it| senses.sighting(scene.space, observer, &thing, it, clarity))
                    .map(|seen| seen.across_floors(scene.space.floors(), observer.position)),
            );
        }
        sort_sightings(&mut sightings[first..]);

        if !scene.open_doors.is_empty() && self.program().notices_doors() {
            senses.look_at_doors(scene, observer, &mut percepts.open_doors);
        }
        percepts.end_agent();
    }
}
