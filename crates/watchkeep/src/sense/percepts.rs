//! What agents perceive in one tick.

use super::Closeness;
use crate::grid::Floors;
use crate::id::{SpotId, Subject};
use crate::kinds::{Relation, Significance};
use crate::math::{Cell, Point};
use crate::names::NameId;
use crate::stimulus::{Stimulus, StimulusKind};

/// A noise, a lead from the host, or a mark of a trail.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heard {
    pub kind: Option<NameId>,
    pub seems_at: Point,
    pub comes_from: Cell,
    /// The length of the sound's path, in fixed point.
    pub distance: u32,
    pub origin: HintOrigin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HintOrigin {
    /// With its index into the tick's sounds.
    Sound(u32),
    Host,
    /// With the last tick of the mark.
    Trail(u64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub subject: Subject,
    pub kind: Option<NameId>,
    /// How often the subject's kind has changed.
    pub changes: u32,
    pub relation: Relation,
    pub significance: Significance,
    pub position: Point,
    /// The agent's position minus the target's. Where edges wrap, it is the shortest offset.
    pub from_target: Point,
    pub closeness: Closeness,
    /// From 0 to `ONE`.
    pub clarity: u32,
    pub hiding_place: Option<SpotId>,
}

impl Heard {
    pub fn sound(&self) -> Option<u32> {
        if let HintOrigin::Sound(index) = self.origin { Some(index) } else { None }
    }

    /// The kind and the last tick of the mark that it is.
    pub fn mark(&self) -> Option<(NameId, u64)> {
        if let HintOrigin::Trail(last_tick) = self.origin {
            Some((self.kind?, last_tick))
        } else {
            None
        }
    }

    pub fn stimulus(&self, tick: u64) -> Stimulus {
        let &Self { kind: named_kind, seems_at, comes_from, distance, origin } = self;
        let source = match origin {
            HintOrigin::Sound(_) => StimulusKind::Noise,
            HintOrigin::Host => StimulusKind::Lead,
            HintOrigin::Trail(_) => StimulusKind::Trail,
        };
        Stimulus { comes_from, distance, named_kind, ..Stimulus::at(source, seems_at, tick) }
    }
}

impl Sighting {
    /// The host may report a sighting on another floor. That is never near, and its offset is as if the
    /// floors lay on each other.
    pub fn across_floors(self, floors: &Floors, eye: Point) -> Self {
        if floors.are_same(self.position, eye) {
            return self;
        }
        let from_target = floors.unpack_point(eye) - floors.unpack_point(self.position);
        Self { from_target, closeness: Closeness::Distant, ..self }
    }

    pub fn stimulus(&self, tick: u64) -> Stimulus {
        let source = match self.significance {
            Significance::Evidence => StimulusKind::Evidence,
            Significance::Bystander | Significance::Threat => StimulusKind::Sighting,
        };
        let seen = Stimulus::at(source, self.position, tick).of(self.subject);
        Stimulus {
            named_kind: self.kind,
            hiding_place: self.hiding_place,
            distance: self.from_target.length(),
            ..seen
        }
    }
}

/// The percepts of one agent. They are all that its mind learns about the world.
#[derive(Clone, Copy)]
pub(crate) struct Percepts<'a> {
    /// In the order in which they were made.
    pub noises: &'a [Heard],
    /// Sorted by significance, and then with the nearest last.
    pub sightings: &'a [Sighting],
    pub open_doors: &'a [Cell],
}

impl<'a> Percepts<'a> {
    /// The nearest threat in sight.
    #[inline]
    pub fn nearest(&self) -> Option<&Sighting> {
        self.sightings.last().filter(|seen| seen.significance == Significance::Threat)
    }

    /// The nearest comes last.
    #[inline]
    pub fn seen_as(
        &self,
        significance: Significance,
    ) -> impl DoubleEndedIterator<Item = &'a Sighting> + Clone + use<'a> {
        self.sightings.iter().filter(move |seen| seen.significance == significance)
    }

    /// Doors come first and sightings last, which is the order for a stack of leads. Bystanders
    /// are left out.
    pub fn stimuli(&self, here: Cell, tick: u64) -> impl Iterator<Item = Stimulus> {
        let doors = self.open_doors.iter().map(move |&cell| Stimulus {
            distance: (Point::center_of(cell) - Point::center_of(here)).length(),
            ..Stimulus::new(StimulusKind::OpenDoor, cell, tick)
        });
        let noises = self.noises.iter().map(move |heard| heard.stimulus(tick));
        let seen = self.sightings.iter().filter(|it| it.significance != Significance::Bystander);
        doors.chain(noises).chain(seen.map(move |seen| seen.stimulus(tick)))
    }
}

/// The percepts of many agents, one agent after another.
#[derive(Debug, Default)]
pub(crate) struct PerceptBuffer {
    pub noises: Vec<Heard>,
    pub sightings: Vec<Sighting>,
    pub open_doors: Vec<Cell>,
    /// For each agent, where its percepts end in those three lists.
    ends: Vec<[u32; 3]>,
    /// The number of the first agent.
    first: usize,
}

impl PerceptBuffer {
    /// Empties the buffer. The next agent has the number `first`.
    pub fn reset(&mut self, first: usize) {
        self.noises.clear();
        self.sightings.clear();
        self.open_doors.clear();
        self.ends.clear();
        self.first = first;
    }

    /// Assigns everything that was pushed since the last call to the next agent.
    #[inline]
    pub fn end_agent(&mut self) {
        let lengths = [self.noises.len(), self.sightings.len(), self.open_doors.len()];
        self.ends.push(lengths.map(|length| length as u32));
    }

    #[inline]
    pub fn of(&self, agent: usize) -> Percepts<'_> {
        let (start, end) = (self.start(agent), self.ends[agent - self.first]);
        let range = |list: usize| start[list] as usize..end[list] as usize;
        Percepts {
            noises: &self.noises[range(0)],
            sightings: &self.sightings[range(1)],
            open_doors: &self.open_doors[range(2)],
        }
    }

    #[inline]
    fn start(&self, agent: usize) -> [u32; 3] {
        agent.checked_sub(self.first + 1).map_or([0; 3], |before| self.ends[before])
    }

    /// Removes the open doors that `keep` rejects, for each agent in order from `first` on.
    pub fn retain_doors(&mut self, first: usize, mut keep: impl FnMut(Cell) -> bool) {
        let first = first.max(self.first);
        let [mut read, mut kept] = [self.start(first)[2]; 2];
        for [.., end] in &mut self.ends[first - self.first..] {
            for index in std::mem::replace(&mut read, *end)..*end {
                let door = self.open_doors[index as usize];
                self.open_doors[kept as usize] = door;
                kept += u32::from(keep(door));
            }
            *end = kept;
        }
        self.open_doors.truncate(kept as usize);
    }
}
