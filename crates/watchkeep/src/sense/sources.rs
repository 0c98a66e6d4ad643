//! What there is to perceive: targets, agents, sounds, and what the host reports.

use super::Observer;
use crate::format::{record, require};
use crate::id::{AgentId, SpotId, Subject, TargetId};
use crate::kinds::{Relation, Relations};
use crate::math::{ONE, Point};
use crate::motion::Solid;
use crate::names::{Label, NameId};
use crate::place_point::PlacePoint;

record! {
    /// What the host has said that a target or an agent is.
    #[derive(Clone, Debug, Default)]
    pub(crate) struct Identity {
        pub kind: Option<NameId> = 4,
        /// How often its kind has changed. Evidence is noticed once for each value.
        changes: u32 = 5,
        pub name: Option<Label> = 6 if Displayed,
    }
}

impl Identity {
    pub fn set_kind(&mut self, kind: Option<NameId>) {
        let has_changed = std::mem::replace(&mut self.kind, kind) != kind;
        self.changes = self.changes.wrapping_add(has_changed.into());
    }
}

record! {
    #[derive(Clone, Debug)]
    pub(crate) struct Target {
        pub position: Point = 1,
        /// From 0 to `ONE`.
        pub exposure: u32 = 2,
        pub team: Option<u32> = 3,
        pub identity: Identity = flatten,
        pub solid: Solid = flatten,
        pub is_crouching: bool = 7,
        pub hiding_place: Option<SpotId> = 8,
        /// For one tick after it has hidden, the point at which it can be seen going in.
        pub entering_at: Option<Point> = 9,
    }
    on_load = |target, _| require(target.exposure <= ONE as u32 && target.entering_at.is_none_or(Point::is_in_range), "a target");
}

record! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Sound {
        pub position: Point = 1,
        /// `ONE` is an ordinary noise.
        pub loudness: u32 = 2,
        pub team: Option<u32> = 3,
        pub kind: Option<NameId> = 4,
    }
}

record! {
    /// Something that the host tells one agent of.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct HostLead {
        pub agent: AgentId = 1,
        pub kind: Option<NameId> = 2,
        pub at: PlacePoint = 3,
    }
}

/// How much of something shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Posture {
    /// From 0 to `ONE`.
    pub exposure: u32,
    pub is_crouching: bool,
    /// Whether it is seen as in full light, however dark it is.
    pub ignores_dark: bool,
}

impl Target {
    pub fn posture(&self) -> Posture {
        let exposure = if self.is_hidden() { 0 } else { self.exposure };
        Posture { exposure, is_crouching: self.is_crouching, ignores_dark: false }
    }

    pub fn is_hidden(&self) -> bool {
        self.hiding_place.is_some() && self.entering_at.is_none()
    }

    pub fn is_solid(&self) -> bool {
        self.solid.radius > 0 && self.hiding_place.is_none()
    }
}

/// A target or an agent, as others may see it in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visible {
    pub subject: Subject,
    pub position: Point,
    pub posture: Posture,
    pub team: Option<u32>,
    pub kind: Option<NameId>,
    pub changes: u32,
    pub is_enabled: bool,
    pub hiding_place: Option<SpotId>,
}

impl Visible {
    pub fn target(id: TargetId, target: &Target) -> Self {
        let &Target { position, team, identity: Identity { kind, changes, .. }, .. } = target;
        let (subject, position) = (Subject::Target(id), target.entering_at.unwrap_or(position));
        Self {
            subject,
            position,
            posture: target.posture(),
            team,
            kind,
            changes,
            is_enabled: true,
            hiding_place: target.hiding_place,
        }
    }

    pub fn agent(
        id: AgentId,
        eye: Observer,
        identity: Option<&Identity>,
        is_enabled: bool,
    ) -> Self {
        let (kind, changes) = identity.map_or((None, 0), |it| (it.kind, it.changes));
        let (subject, team) = (Subject::Agent(id), Some(eye.team));
        let posture =
            Posture { exposure: ONE as u32, is_crouching: eye.is_crouching, ignores_dark: false };
        Self {
            subject,
            position: eye.position,
            posture,
            team,
            kind,
            changes,
            is_enabled,
            hiding_place: None,
        }
    }

    /// Unless the host says otherwise, a target of another team is hostile, and an agent neutral.
    #[inline]
    pub fn relation_to(&self, team: u32, relations: &Relations) -> Relation {
        relations.between(team, self.team).unwrap_or(match self.subject {
            Subject::Target(_) => Relation::Hostile,
            Subject::Agent(_) => Relation::Neutral,
        })
    }
}

record! {
    /// A sighting that the host found with raycasts of its own.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct HostSighting {
        pub agent: AgentId = 1,
        pub target: TargetId = 2,
        pub clarity: u32 = 3,
    }
    on_load = |sighting, _| require(sighting.clarity <= ONE as u32, "a sighting");
}

impl Sound {
    #[inline]
    pub fn is_friendly(&self, team: u32, relations: &Relations) -> bool {
        relations.between(team, self.team) == Some(Relation::Friendly)
    }
}
