//! Spreads each sound round walls, once for all listeners.

use crate::id::Key;
use crate::kinds::Relations;
use crate::math::{Cell, Point};
use crate::motion::Occupancy;
use crate::sense::{Heard, Hearing, Sound, SoundField};
use crate::space::Space;
use crate::world::pool::AgentPool;

#[derive(Default)]
pub(in crate::world) struct SoundPropagation {
    pub field: SoundField,
    /// For each sound that was heard through a door: the listener, the sound's index, and the last
    /// door on its path. Only a replay records these.
    pub doors_passed: Option<Vec<(Key, u32, Cell)>>,
    occupancy: Occupancy,
    /// Each member of `occupancy`, with its team.
    listeners: Vec<(Key, Hearing, u32)>,
    /// Sorted by listener.
    heard: Vec<(Key, Heard)>,
}

impl SoundPropagation {
    /// Spreads each sound as far as the listener with the longest range could hear it.
    pub(super) fn spread(
        &mut self,
        sounds: &[Sound],
        (space, relations): (&Space, &Relations),
        agents: &AgentPool,
        awake: &[Key],
    ) {
        let Self { field, doors_passed, occupancy, listeners, heard } = self;
        heard.clear();
        listeners.clear();
        doors_passed.iter_mut().for_each(Vec::clear);
        let Some((grid, view)) = space.terrain().zip(space.view()).filter(|_| !sounds.is_empty())
        else {
            return;
        };
        for (key, header, agent) in agents.select(awake) {
            if let Some(hearing) = agent.senses().hearing.filter(|it| !it.through_walls) {
                if listeners.is_empty() {
                    occupancy.reset(grid);
                }
                listeners.push((key, hearing, agent.team));
                occupancy.add(header.position.cell());
            }
        }
        let Some(best) = listeners.iter().map(|it| it.1).max_by_key(|it| it.range) else { return };

        for (sound, index) in
            sounds.iter().zip(0..).filter(|it| grid.contains(it.0.position.cell()))
        {
            let muffling = |cell| space.muffling(cell);
            field.spread_within(grid, sound.position.cell(), best.range_for(sound), muffling);
            for (cell, distance) in field.reached() {
                for (key, hearing, team) in occupancy.at(cell).map(|member| listeners[member]) {
                    if distance > hearing.range_for(sound).into()
                        || sound.is_friendly(team, relations)
                    {
                        continue;
                    }
                    let seems_at = match field.seems_at(view, cell).unwrap_or(cell) {
                        source if source == sound.position.cell() => sound.position,
                        opening => Point::center_of(opening),
                    };
                    let (comes_from, distance) =
                        (field.comes_from(cell).unwrap_or(cell), distance as u32);
                    heard.push((
                        key,
                        Heard {
                            kind: sound.kind,
                            seems_at,
                            comes_from,
                            distance,
                            sound: Some(index),
                        },
                    ));
                    if let Some(doors_passed) = doors_passed {
                        let door =
                            field.path_to_source(cell).find(|&cell| space.door(cell).is_some());
                        doors_passed.extend(door.map(|door| (key, index, door)));
                    }
                }
            }
        }
        heard.sort_by_key(|&(key, _)| key);
    }

    #[inline]
    pub(super) fn heard_by(&self, listener: Key) -> impl Iterator<Item = Heard> {
        items_of(&self.heard, listener, |&(key, _)| key).map(|&(_, heard)| heard)
    }
}

/// The items of one agent, from a list that is sorted by agent.
#[inline]
pub(super) fn items_of<T>(
    items: &[T],
    agent: Key,
    key: impl Fn(&T) -> Key + Copy,
) -> impl Iterator<Item = &T> {
    let first = items.partition_point(|item| key(item) < agent);
    items[first..].iter().take_while(move |item| key(item) == agent)
}
