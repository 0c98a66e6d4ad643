//! What an observer's behaviour and memory add to a look.

use super::{Posture, Visible};
use crate::id::{AgentId, Subject};
use crate::kinds::{Kinds, Relation, Significance};
use crate::math::Point;
use crate::memory::Memory;
use crate::space::Space;
use crate::zone::Disguise;

pub(crate) struct Attention<'a> {
    pub own: AgentId,
    pub position: Point,
    pub space: &'a Space,
    pub kinds: &'a Kinds,
    pub memory: Option<&'a Memory>,
    /// Whether its suspicion is at the highest level.
    pub is_sure: bool,
    /// The tick before the one in which it looks.
    pub last_tick: u64,
}

impl Attention<'_> {
    /// `None` if the observer pays it no attention.
    #[inline]
    pub fn significance(&self, thing: &Visible, relation: Relation) -> Option<Significance> {
        let passes = |disguise: &Disguise| self.is_fooled(thing, disguise);
        let significance =
            self.kinds.significance(thing.kind, relation, thing.is_enabled, passes)?;
        let is_known = significance == Significance::Evidence && self.has_noticed(thing);
        (thing.subject != Subject::Agent(self.own) && !is_known).then_some(significance)
    }

    /// Whether it saw that threat in the last tick.
    #[inline]
    pub fn is_tracked(&self, subject: Subject) -> bool {
        self.memory.is_some_and(|memory| memory.saw_in(self.last_tick, subject))
    }

    pub fn has_noticed(&self, evidence: &Visible) -> bool {
        self.memory.is_some_and(|it| it.has_noticed((evidence.subject, evidence.changes)))
    }

    #[inline]
    pub fn posture(&self, thing: &Visible) -> Posture {
        let ignores_dark = self.kinds.def(thing.kind).is_some_and(|def| !def.needs_light);
        Posture { ignores_dark, ..thing.posture }
    }

    /// One who is sure of a threat is not fooled by a change of clothes before its eyes.
    fn is_fooled(&self, thing: &Visible, disguise: &Disguise) -> bool {
        let (memory, space) = (self.memory.zip(thing.kind), self.space);
        let is_known = memory.is_some_and(|(it, kind)| it.has_recognized(thing.subject, kind))
            || (self.is_sure && self.is_tracked(thing.subject));
        let offset = space.torus.offset(self.position, thing.position);
        let is_near = |range: u32| offset.is_within(range.saturating_mul(space.subdivision()));
        !is_known
            && !disguise.fails_within.is_some_and(is_near)
            && disguise.passes_at(thing.position, &space.zones)
    }
}
