//! Something that an agent noticed.

use crate::format::{record, require, variants};
use crate::grid::{FloorId, Floors};
use crate::id::{AgentId, SpotId, Subject, TargetId};
use crate::math::{Cell, Point};
use crate::names::NameId;
use crate::place_point::{PlacePoint, is_within_a_cell};

/// How a [`Stimulus`] was noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StimulusKind {
    /// It was heard.
    Noise,
    /// A threat was seen, or the host gave a squad a [tip](crate::World::tip_off).
    Sighting,
    /// A door that is usually shut was seen standing open.
    OpenDoor,
    /// Something was seen whose kind is noticed only once, such as a body.
    Evidence,
    /// The host [told](crate::World::add_lead) the agent of it.
    Lead,
    /// A mark of a [trail](crate::World::leave_trail) was seen or smelt.
    Trail,
    /// Another agent told it of this, face to face.
    Told,
}

variants!(StimulusKind { Noise = 0, Sighting = 1, OpenDoor = 2, Evidence = 3, Lead = 4, Trail = 5, Told = 6 });

record! {
    /// Something that an agent noticed, as the agent believes it to be. In the agent's memory it is
    /// a *lead*: a last known position that is worth checking.
    #[doc(alias("lead", "percept", "last known position"))]
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Stimulus {
        /// How it was noticed.
        pub kind: StimulusKind = 1 if Ages,
        /// Where it was. A noise that came round walls [seems](crate::SoundField::seems_at) to be at
        /// the opening that it came through.
        pub cell: Cell = 2,
        /// The floor of that cell.
        pub floor: FloorId = transient,
        /// For such a noise, the cell beside the agent from which it arrived. Otherwise `cell`.
        pub comes_from: Cell = 3 if Distances,
        /// The target that was seen.
        pub target: Option<TargetId> = 4 if Ages,
        /// The agent that was seen.
        pub agent: Option<AgentId> = 7 if Ages,
        /// The kind that the host gave it, such as `"gunshot"`.
        /// [`World::kind_name`](crate::World::kind_name) gives the text.
        pub named_kind: Option<NameId> = 8,
        /// The [hiding place](crate::SpotDef::hiding_place) that the target was seen to enter.
        pub hiding_place: Option<SpotId> = 10,
        /// The tick in which it was noticed, counted from 1.
        pub tick: u64 = 5 as relative_tick if Ages,
        /// From the centre of `cell` to where it was, in fixed point.
        pub(crate) offset: Point = 9 if Ages,
        /// How far away it was, in fixed point. For a noise, this is the length of the sound's path.
        pub(crate) distance: u32 = 6 if Distances,
    }
    on_load = |stimulus, reader| {
        require(is_within_a_cell(stimulus.offset), "a position")?;
        require(stimulus.tick <= reader.now, "the time of a memory")
    };
}

impl Stimulus {
    pub(crate) fn new(kind: StimulusKind, cell: Cell, tick: u64) -> Self {
        let (target, agent, named_kind) = (None, None, None);
        Self {
            kind,
            cell,
            floor: FloorId::GROUND,
            comes_from: cell,
            target,
            agent,
            named_kind,
            hiding_place: None,
            tick,
            offset: Point::ZERO,
            distance: 0,
        }
    }

    pub(crate) fn at(kind: StimulusKind, point: Point, tick: u64) -> Self {
        Self { offset: PlacePoint(point).offset(), ..Self::new(kind, point.cell(), tick) }
    }

    /// For the host. Inside a world, its cells are packed and its `floor` is not used.
    pub(crate) fn unpacked(self, floors: &Floors) -> Self {
        let floor = floors.of(self.cell);
        let comes_from =
            if floors.of(self.comes_from) == floor { self.comes_from } else { self.cell };
        Self {
            cell: floors.unpack(self.cell),
            comes_from: floors.unpack(comes_from),
            floor,
            ..self
        }
    }

    /// Its exact position.
    pub(crate) fn point(&self) -> Point {
        Point::center_of(self.cell) + self.offset
    }

    pub(crate) fn of(self, subject: Subject) -> Self {
        Self { target: subject.target(), agent: subject.agent(), ..self }
    }

    /// The target or agent that was seen.
    #[inline]
    pub fn subject(&self) -> Option<Subject> {
        self.target.map(Subject::Target).or(self.agent.map(Subject::Agent))
    }

    /// Whether the host gave it that kind.
    pub fn is(&self, kind: &str) -> bool {
        self.named_kind == Some(NameId::of(kind))
    }
}
