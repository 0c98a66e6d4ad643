//! Spreads each sound round walls, once for all listeners, within the tick's budget.
//!
//! A quiet sound is spread at once. A loud one may take several ticks, and is heard by the nearest first.

use std::cmp::Reverse;
use std::task::Poll;

use crate::checksum::Checksum;
use crate::format::{Field, record, require, state};
use crate::grid::Grid;
use crate::id::{AgentId, Key};
use crate::kinds::Relations;
use crate::math::{Cell, ONE, Point};
use crate::nav::{ResumableWavefront, STRAIGHT};
use crate::sense::{
    Heard, Hearing, HintOrigin, MAX_RELAYS, Relay, Sound, SoundField, apparent_source, relays,
    spread_sound,
};
use crate::space::Space;
use crate::spatial::PointIndex;
use crate::work::Work;
use crate::world::pool::AgentPool;

/// A sound that has waited this long, or is one too many in the queue, carries only so far.
const MAX_WAIT_MICROS: u32 = 2_000_000;
const MAX_WAITING: usize = 1024;
const OVERDUE_RANGE: u32 = 40 * ONE as u32;
/// The work of looking for a sound's listeners, and of telling each one.
const SOUND_WORK: u64 = 10;
const LISTENER_WORK: u64 = 12;
/// The index that a percept gives for a sound from an earlier tick.
const EARLIER: u32 = u32::MAX;

state! {
    #[derive(Debug, Default)]
    pub(in crate::world) struct SoundQueue {
        /// The oldest first.
        waiting: Vec<Waiting> = 27,
        paused: Option<Box<Spread>> = 28,
    }
}

record! {
    /// A sound that has not begun to spread.
    #[derive(Clone, Copy, Debug)]
    struct Waiting {
        sound: Sound = 1,
        waited_micros: u32 = 2,
        /// Whether it is known to need more than a tick can spare.
        is_loud: bool = 3,
        /// Its index among the sounds of this tick.
        index: Option<u32> = transient,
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
    pub fn fits(&self, grid: &Grid) -> bool {
        self.waiting.iter().all(|it| grid.contains(it.sound.position.cell()))
    }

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
        (work, tick_micros): (&mut Work, u32),
    ) {
        self.heard.clear();
        self.doors_passed.iter_mut().for_each(Vec::clear);
        let Some(grid) = space.terrain().filter(|_| sounds.len() + queue.len() > 0) else { return };
        let longest = self.find_ears(agents, awake, space);
        let inside =
            sounds.iter().zip(0..).filter(|(sound, _)| grid.contains(sound.position.cell()));
        queue.waiting.extend(inside.map(|(&sound, index)| Waiting {
            sound,
            waited_micros: 0,
            is_loud: false,
            index: Some(index),
        }));

        // Quiet sounds go first, but leave half of the budget if there are loud ones.
        let (allowance, mut excess) =
            (work.left(), queue.waiting.len().saturating_sub(MAX_WAITING));
        let has_loud = queue.paused.is_some() || queue.waiting.iter().any(|it| it.is_loud);
        let reserved = if has_loud { allowance / 2 } else { 0 };
        queue.waiting.retain_mut(|waiting| {
            let is_overdue = excess > 0 || waiting.waited_micros >= MAX_WAIT_MICROS;
            if excess == 0 && (work.left() <= reserved || (waiting.is_loud && !is_overdue)) {
                return true;
            }
            let most = if is_overdue { OVERDUE_RANGE * space.subdivision() } else { u32::MAX };
            let mut spread = self.begin(waiting.sound, (longest, most), (space, relations), work);
            let side = 2 * u64::from(spread.range / ONE as u32 + 1);
            waiting.is_loud = !is_overdue && side.pow(2).min(grid.area() as u64) > allowance / 2;
            if !waiting.is_loud {
                excess = excess.saturating_sub(1);
                _ = self.advance(&mut spread, waiting.index, space, (work, u64::MAX));
            }
            self.spare_listeners = spread.listeners;
            waiting.is_loud
        });

        while work.left() > 0 && queue.len() > 0 {
            let (mut spread, index) =
                queue.paused.take().map(|spread| (*spread, None)).unwrap_or_else(|| {
                    let Waiting { sound, index, .. } = queue.waiting.remove(0);
                    (self.begin(sound, (longest, u32::MAX), (space, relations), work), index)
                });
            if self.advance(&mut spread, index, space, (work, 0)).is_pending() {
                spread.space.get_or_insert_with(|| space.frozen());
                queue.paused = Some(Box::new(spread));
            }
        }
        for waiting in &mut queue.waiting {
            (waiting.waited_micros, waiting.index) =
                (waiting.waited_micros.saturating_add(tick_micros), None);
        }
        self.heard
            .sort_by_key(|&(key, heard)| (key, heard.sound().map(|index| index.wrapping_add(1))));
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

    /// Lists those who would hear the sound if there were no walls, and if it carried no farther than `most`.
    fn begin(
        &mut self,
        sound: Sound,
        (longest, most): (Hearing, u32),
        (space, relations): (&Space, &Relations),
        work: &mut Work,
    ) -> Spread {
        let (source, mut listeners) =
            (sound.position.cell(), std::mem::take(&mut self.spare_listeners));
        listeners.clear();
        let (position, farthest) = (Point::center_of(source), longest.range_for(&sound).min(most));
        let relays = relays(space, position, farthest);
        let mut add = |(key, hearing, team, center): (Key, Hearing, u32, Point),
                       relay: Option<Relay>| {
            let range = hearing.range_for(&sound).min(most);
            let is_near = |relay: Relay| {
                range
                    .checked_sub(relay.distance)
                    .zip(space.offset(relay.position, center))
                    .is_some_and(|(left, offset)| offset.is_within(left))
            };
            if relay.is_none_or(is_near) && !sound.is_friendly(team, relations) {
                listeners.push(Listener { agent: AgentId(key), cell: center.cell(), range });
            }
        };
        if relays.len() == MAX_RELAYS {
            self.ears.iter().for_each(|&ear| add(ear, None));
        } else {
            for &relay in [Relay { position, distance: 0 }].iter().chain(&relays) {
                let left = farthest - relay.distance;
                self.ear_index.for_each_near(relay.position, left, |index| {
                    add(self.ears[index], Some(relay))
                });
            }
        }
        listeners.sort_unstable_by_key(|it| Reverse((it.cell.squared_distance(source), it.agent)));
        listeners.dedup_by_key(|it| it.agent);
        work.spend(SOUND_WORK + (listeners.len() + relays.len()) as u64);
        let range = listeners.iter().map(|it| it.range).max().unwrap_or(0);
        Spread { sound, range, listeners, progress: 0, space: None }
    }

    /// Spreads the sound until it has passed every listener. With an overdraft, it does not pause.
    fn advance(
        &mut self,
        spread: &mut Spread,
        index: Option<u32>,
        now: &Space,
        (work, overdraft): (&mut Work, u64),
    ) -> Poll<()> {
        let index = index.unwrap_or(EARLIER);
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
                if opening == source { sound.position } else { space.center_of_tile(opening) };
            let (comes_from, distance) =
                (field.wavefront.parent(cell).unwrap_or(cell), distance as u32);
            self.heard.push((
                agent.0,
                Heard {
                    kind: sound.kind,
                    seems_at,
                    comes_from,
                    distance,
                    origin: HintOrigin::Sound(index),
                },
            ));
            if let Some(doors_passed) = &mut self.doors_passed {
                let door =
                    field.wavefront.path_to_source(cell).find(|&cell| space.door(cell).is_some());
                doors_passed.extend(door.map(|door| (agent.0, index, door)));
            }
            // It has looked at the source, or at each cell up to the opening.
            let steps = u64::from(cell.manhattan(opening).min(2 * distance.div_ceil(ONE as u32)));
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
