//! The pass in which each agent perceives the world.

use std::ops::Range;

use super::Scratch;
use super::sound::{SoundPropagation, items_of};
use crate::id::{Key, Slots, TargetId};
use crate::math::Point;
use crate::memory::Now;
use crate::sense::{HostSighting, PerceptBuffer, Scene, Target, sort_sightings};
use crate::world::agent_state::AgentState;
use crate::world::{State, World};

/// Everything that the senses read.
struct SensorInputs<'a> {
    scene: Scene<'a>,
    sound: &'a SoundPropagation,
    /// Sorted by agent.
    host_sightings: &'a [HostSighting],
    targets: &'a Slots<Target>,
    now: Now,
}

impl World {
    /// Does the work that all observers share.
    pub(super) fn gather_stimuli(&mut self) {
        let State { space, agents, targets: all_targets, sounds, sightings, .. } = &mut self.state;
        let Scratch { awake, sound, targets, doors, .. } = &mut self.scratch;
        sound.spread(sounds, space, agents, awake);
        sightings.sort_by_key(|sighting| sighting.agent);
        doors.clear();
        let unnoticed =
            space.doors().iter().filter(|(_, door)| door.is_left_open() && !door.is_noticed);
        doors.extend(unnoticed.map(|&(cell, _)| cell));
        targets.clear();
        targets.extend(all_targets.iter().map(|(key, &target)| (TargetId(key), target)));
        targets.sort_unstable_by_key(|&(id, target)| (target.position.x, id));
    }

    pub(super) fn sense(&mut self, block: Range<usize>, now: Now) {
        if self.scratch.outbox.fired_rules.is_none() {
            self.scratch.percepts.reset(block.start);
        }
        let State { space, agents, targets: all_targets, sounds, sightings, .. } = &mut self.state;
        let Scratch { awake, percepts, sound, targets, doors, .. } = &mut self.scratch;
        let scene = Scene { space, targets, sounds, open_doors: doors };
        let inputs =
            SensorInputs { scene, sound, host_sightings: sightings, targets: all_targets, now };
        agents.prefetch(&awake[block.clone()]);
        agents.for_each(&awake[block], |_, key, header, agent| {
            agent.sense(key, header.position, &inputs, percepts);
        });
    }
}

impl AgentState {
    #[inline]
    fn sense(
        &self,
        key: Key,
        position: Point,
        inputs: &SensorInputs<'_>,
        percepts: &mut PerceptBuffer,
    ) {
        let (senses, scene, observer) =
            (&self.program().senses, &inputs.scene, self.observer(position));
        senses.listen(scene, observer, &mut percepts.noises);
        percepts.noises.extend(inputs.sound.heard_by(key));

        let (first, sightings) = (percepts.sightings.len(), &mut percepts.sightings);
        if !self.is_sighted_by_host {
            let is_tracked = |target| self.saw_in(inputs.now.tick - 1, target);
            senses.look(scene, observer, is_tracked, sightings);
        }
        for &HostSighting { target: id, clarity, .. } in
            items_of(inputs.host_sightings, key, |it| it.agent.0)
        {
            if let Ok(&target) = inputs.targets.get(id.0) {
                sightings.extract_if(first.., |seen| seen.target == id).for_each(drop);
                sightings.push(senses.sighting(scene.space, observer, (id, target), clarity));
            }
        }
        sort_sightings(&mut sightings[first..]);

        if !scene.open_doors.is_empty() && self.program().notices_doors() {
            senses.look_at_doors(scene, observer, &mut percepts.open_doors);
        }
        percepts.end_agent();
    }
}
