//! Percepts that are worked out for all agents at once, and handed to each in its turn: sounds
//! that went round walls, and sightings that the host reported.

use super::cast::Cast;
use super::debug::Trace;
use crate::checksum::{Checksum, Digest};
use crate::id::{AgentId, Key, TargetId};
use crate::motion::Crowd;
use crate::sense::{Heard, Hearing, Sound, SoundField};
use crate::space::Space;

#[derive(Clone, Copy, Debug)]
pub(super) struct Reported {
    pub agent: AgentId,
    pub target: TargetId,
    pub clarity: u32,
}

#[derive(Default)]
pub(super) struct Hearsay {
    pub field: SoundField,
    crowd: Crowd,
    /// Each member of the crowd, with its team.
    listeners: Vec<(Key, Hearing, u32)>,
    /// In order of their listeners.
    heard: Vec<(Key, Heard)>,
}

impl Hearsay {
    /// Spreads each sound once, as far as the keenest ear could hear it.
    pub fn spread(
        &mut self,
        sounds: &[Sound],
        space: &Space,
        agents: &Cast,
        awake: &[Key],
        mut trace: Option<&mut Trace>,
    ) {
        self.heard.clear();
        self.listeners.clear();
        let Some((grid, view)) = space.terrain().zip(space.view()).filter(|_| !sounds.is_empty())
        else {
            return;
        };
        for (key, (body, actor)) in
            awake.iter().filter_map(|&key| Some((key, agents.get(key).ok()?)))
        {
            if let Some(hearing) =
                actor.mind.program().senses.hearing.filter(|ear| !ear.through_walls)
            {
                if self.listeners.is_empty() {
                    self.crowd.reset(grid);
                }
                self.listeners.push((key, hearing, actor.team));
                self.crowd.add(body.position.cell());
            }
        }
        let Some(keenest) =
            self.listeners.iter().map(|&(_, ear, _)| ear).max_by_key(|ear| ear.range)
        else {
            return;
        };

        let muffling = |cell| space.muffling(cell);
        for (sound, number) in
            sounds.iter().zip(0..).filter(|(sound, _)| grid.contains(sound.position.cell()))
        {
            self.field.spread_within(
                grid,
                sound.position.cell(),
                keenest.range_for(sound),
                muffling,
            );
            for (cell, distance) in self.field.reached() {
                for (key, hearing, team) in self.crowd.at(cell).map(|member| self.listeners[member])
                {
                    if distance <= hearing.range_for(sound).into() && sound.team != Some(team) {
                        let seems_at = self.field.seems_at(view, cell).unwrap_or(cell);
                        self.heard.push((
                            key,
                            Heard {
                                seems_at,
                                comes_from: self.field.comes_from(cell).unwrap_or(cell),
                                distance: distance as u32,
                                number,
                            },
                        ));
                        if let Some(trace) = &mut trace {
                            let door =
                                self.field.way_back(cell).find(|&cell| space.door(cell).is_some());
                            trace
                                .doors_passed
                                .extend(door.map(|door| (AgentId(key), number, door)));
                        }
                    }
                }
            }
        }
        self.heard.sort_by_key(|&(key, _)| key);
    }

    #[inline]
    pub fn heard_by(&self, listener: Key) -> impl Iterator<Item = Heard> {
        run_of(&self.heard, listener, |&(key, _)| key).map(|&(_, heard)| heard)
    }
}

/// The items with that key, of a list that is in order of them.
#[inline]
pub(super) fn run_of<T>(
    items: &[T],
    wanted: Key,
    key: impl Fn(&T) -> Key + Copy,
) -> impl Iterator<Item = &T> {
    items[items.partition_point(|item| key(item) < wanted)..]
        .iter()
        .take_while(move |item| key(item) == wanted)
}

impl Digest for Reported {
    fn digest(&self, sum: &mut Checksum) {
        let Self { agent, target, clarity } = self;
        sum.add(agent).add(&target.0.bits()).add(clarity);
    }
}
