//! Spreads each sound round walls, once for all listeners, within the tick's budget.
//!
//! A quiet sound is spread at once. A loud one may take several ticks, and is heard by the nearest first.

use std::cmp::Reverse;
use std::task::Poll;

use crate::checksum::Checksum;
use crate::format::{Field, record, require, state};
use crate::id::{AgentId, Key};
use crate::kinds::Relations;
use crate::math::{Cell, ONE, Point};
use crate::nav::{ResumableWavefront, STRAIGHT};
use crate::sense::{Heard, Hearing, Sound, SoundField, apparent_source, spread_sound};
use crate::space::Space;
use crate::spatial::PointIndex;
use crate::work::Work;
use crate::world::pool::AgentPool;

/// If more sounds than this wait, the oldest are spread whatever the budget says.
const MAX_WAITING: usize = 1024;
/// The work of looking for a sound's listeners, and of telling each one.
const SOUND_WORK: u64 = 10;
const LISTENER_WORK: u64 = 12;
/// The index that a percept gives for a sound from an earlier tick.
const EARLIER: u32 = u32::MAX;

state! {
    #[derive(Debug, Default)]
    pub(in crate::world) struct SoundQueue {
        /// The oldest first.
        waiting: Vec<Sound> = 27,
        paused: Option<Box<Spread>> = 28,
    }
}

record! {
    /// A sound that is being spread.
    #[derive(Clone, Debug)]
    struct Spread {
        sound: Sound = 1,
        /// The longest range of a listener.
        range: u32 = 2,
        /// Those who may yet hear it, the nearest last.
        listeners: Vec<Listener> = 3,
        progress: u32 = 4,
        /// The map as it was when it first paused.
        space: Option<Space> = 5,
    }
    on_load = |it, _| {
        let grid = it.space.as_ref().and_then(Space::terrain);
        require(grid.is_some_and(|grid| grid.contains(it.sound.position.cell())), "a sound")
    };
}

record! {
    /// An agent, with its cell and its range when the sound began to spread.
    #[derive(Clone, Copy, Debug)]
    struct Listener {
        agent: AgentId = 1,
        cell: Cell = 2,
        range: u32 = 3,
    }
}

impl SoundQueue {
    pub fn len(&self) -> usize {
        self.waiting.len() + usize::from(self.paused.is_some())
    }
}

#[derive(Default)]
pub(in crate::world) struct SoundPropagation {
    /// For shouts.
    pub field: SoundField,
    /// For each sound that was heard through a door: the listener, the sound's index, and the last
    /// door on its path. Only a replay records these.
    pub doors_passed: Option<Vec<(Key, u32, Cell)>>,
    /// For quiet sounds, and for loud ones.
    wavefronts: [ResumableWavefront; 2],
    /// Each agent that hears round walls, with its team and the centre of its cell.
    ears: Vec<(Key, Hearing, u32, Point)>,
    ear_index: PointIndex,
    /// The sounds that have not begun to spread, each with its index among the tick's.
    queue: Vec<(Sound, u32)>,
    spare_listeners: Vec<Listener>,
    /// Sorted by listener.
    heard: Vec<(Key, Heard)>,
}

impl SoundPropagation {
    pub fn prepare(&mut self, space: &Space) {
        if let Some(grid) = space.terrain() {
            self.wavefronts.iter_mut().for_each(|it| it.prepare(grid.size()));
            self.field.prepare(grid);
        }
    }

    pub(super) fn spread(
        &mut self,
        (sounds, queue): (&[Sound], &mut SoundQueue),
        (space, relations): (&Space, &Relations),
        (agents, awake): (&AgentPool, &[Key]),
        work: &mut Work,
    ) {
        self.heard.clear();
        self.doors_passed.iter_mut().for_each(Vec::clear);
        let Some(grid) = space.terrain().filter(|_| sounds.len() + queue.len() > 0) else { return };
        let longest = self.find_ears(agents, awake, space);
        let mut pending = std::mem::take(&mut self.queue);
        pending.extend(
            queue
                .waiting
                .drain(..)
                .map(|sound| (sound, EARLIER))
                .chain(sounds.iter().copied().zip(0..)),
        );
        pending.retain(|(sound, _)| grid.contains(sound.position.cell()));

        // Quiet sounds go first, but leave half of the budget if there are loud ones.
        let (allowance, mut excess) = (work.left(), pending.len().saturating_sub(MAX_WAITING));
        let is_quiet = |sound: &Sound| {
            let cells = u64::from(longest.range_for(sound) / ONE as u32 + 1);
            (4 * cells * cells).min(grid.area() as u64) <= allowance / 2
        };
        let has_loud = queue.paused.is_some() || !pending.iter().all(|(sound, _)| is_quiet(sound));
        let reserved = if has_loud { allowance / 2 } else { 0 };
        pending.retain(|&(sound, index)| {
            let is_due = excess > 0 || (is_quiet(&sound) && work.left() > reserved);
            if is_due {
                excess = excess.saturating_sub(1);
                let mut spread = self.begin(sound, longest, relations, work);
                _ = self.advance(&mut spread, index, space, (work, u64::MAX));
                self.spare_listeners = spread.listeners;
            }
            !is_due
        });

        let mut rest = pending.drain(..);
        while work.left() > 0 {
            let paused = queue.paused.take().map(|spread| (*spread, EARLIER));
            let next = || {
                rest.next()
                    .map(|(sound, index)| (self.begin(sound, longest, relations, work), index))
            };
            let Some((mut spread, index)) = paused.or_else(next) else { break };
            if self.advance(&mut spread, index, space, (work, 0)).is_pending() {
                spread.space.get_or_insert_with(|| space.frozen());
                queue.paused = Some(Box::new(spread));
            }
        }
        queue.waiting.extend(rest.map(|(sound, _)| sound));
        self.queue = pending;
        self.heard
            .sort_by_key(|&(key, heard)| (key, heard.sound.map(|index| index.wrapping_add(1))));
    }

    /// Returns the hearing with the longest range.
    fn find_ears(&mut self, agents: &AgentPool, awake: &[Key], space: &Space) -> Hearing {
        self.ears.clear();
        for (key, header, agent) in agents.select(awake) {
            let hearing = agent.senses().hearing.filter(|it| !it.through_walls);
            let center = || Point::center_of(header.position.cell());
            let is_inside =
                space.terrain().is_some_and(|grid| grid.contains(header.position.cell()));
            self.ears
                .extend(hearing.filter(|_| is_inside).map(|it| (key, it, agent.team, center())));
        }
        let range = self.ears.iter().map(|it| it.1.range).max().unwrap_or(0);
        self.ear_index.rebuild(self.ears.iter().map(|it| it.3), range, space.torus);
        Hearing { range, through_walls: false }
    }

    /// Lists those who would hear the sound if there were no walls.
    fn begin(
        &mut self,
        sound: Sound,
        longest: Hearing,
        relations: &Relations,
        work: &mut Work,
    ) -> Spread {
        let (source, mut listeners) =
            (sound.position.cell(), std::mem::take(&mut self.spare_listeners));
        listeners.clear();
        self.ear_index.for_each_near(
            Point::center_of(source),
            longest.range_for(&sound),
            |index| {
                let (key, hearing, team, center) = self.ears[index];
                let range = hearing.range_for(&sound);
                if (center - Point::center_of(source)).is_within(range)
                    && !sound.is_friendly(team, relations)
                {
                    listeners.push(Listener { agent: AgentId(key), cell: center.cell(), range });
                }
            },
        );
        listeners.sort_unstable_by_key(|it| Reverse((it.cell.squared_distance(source), it.agent)));
        work.spend(SOUND_WORK + listeners.len() as u64);
        let range = listeners.iter().map(|it| it.range).max().unwrap_or(0);
        Spread { sound, range, listeners, progress: 0, space: None }
    }

    /// Spreads the sound until it has passed every listener. With an overdraft, it does not pause.
    fn advance(
        &mut self,
        spread: &mut Spread,
        index: u32,
        now: &Space,
        (work, overdraft): (&mut Work, u64),
    ) -> Poll<()> {
        let Spread { sound, range, listeners, progress, space } = spread;
        let (space, source) = (space.as_ref().unwrap_or(now), sound.position.cell());
        let Some((grid, view)) = space.terrain().zip(now.view()).filter(|_| !listeners.is_empty())
        else {
            return Poll::Ready(());
        };
        let id = (overdraft == 0).then(|| {
            let sum = &mut Checksum::default();
            ((space.layout(), grid.size()), (source, *range)).digest(sum);
            space.doors().iter().for_each(|&(cell, _)| (cell, space.muffling(cell)).digest(sum));
            sum.finish()
        });
        let field = &mut self.wavefronts[usize::from(id.is_some())];
        field.select(id, grid.size(), source);
        while let Some(&Listener { agent, cell, range: own_range }) = listeners.last() {
            let expand = |it: &mut _| spread_sound(it, grid, *range, |cell| space.muffling(cell));
            let Poll::Ready(cost) = field.reach(cell, progress, (work, overdraft), expand) else {
                return Poll::Pending;
            };
            listeners.pop();
            let distance = cost.map(|cost| (cost * ONE as u64).div_ceil(STRAIGHT.into()));
            let Some(distance) = distance.filter(|&it| it <= own_range.into()) else { continue };
            let opening = apparent_source(&field.wavefront, view, cell, source).unwrap_or(cell);
            let seems_at =
                if opening == source { sound.position } else { Point::center_of(opening) };
            let (comes_from, distance) =
                (field.wavefront.parent(cell).unwrap_or(cell), distance as u32);
            self.heard.push((
                agent.0,
                Heard { kind: sound.kind, seems_at, comes_from, distance, sound: Some(index) },
            ));
            if let Some(doors_passed) = &mut self.doors_passed {
                let door =
                    field.wavefront.path_to_source(cell).find(|&cell| space.door(cell).is_some());
                doors_passed.extend(door.map(|door| (agent.0, index, door)));
            }
            // It has looked at the source, or at each cell up to the opening.
            let steps = u64::from(cell.manhattan(opening));
            work.spend(
                LISTENER_WORK + if opening == source { steps } else { steps * steps / 2 } / 6,
            );
            if work.left_with(overdraft) == 0 && !listeners.is_empty() {
                return Poll::Pending;
            }
        }
        Poll::Ready(())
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
