//! Whether an agent saw a target, and if not, what kept it from doing so.

use super::words::{Nouns, with_kind};
use crate::behavior::{decimal, decimal_beside};
use crate::grid::FloorId;
use crate::id::{AgentId, Subject, TargetId};
use crate::kinds::Relation;
use crate::math::{Cell, ONE, Point};
use crate::sense::{Miss, Visible};
use crate::world::State;

/// An explanation covers this many of the nearest targets.
const MAX_TARGETS: usize = 16;

/// Whether a target was seen, or the first reason why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It was seen.
    Seen,
    /// The agent has no sight, did not look in that tick, or sees only what the host reports.
    NotLooking,
    /// It is on the agent's own team.
    OwnTeam,
    /// It was farther than the agent ever sees.
    TooFar,
    /// The agent was facing another way.
    OutsideCone,
    /// It would have been in range in full light.
    TooDark,
    /// It would have been in range if it had been fully exposed.
    Concealed,
    /// This cell was in the way.
    Blocked(Cell),
    /// Its team, its kind or its disguise makes it no threat, or it is noticed once and had been already.
    Ignored,
    /// It was on another floor.
    OtherFloor,
}

impl Verdict {
    /// Its name in snake case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Seen => "seen",
            Self::NotLooking => "not_looking",
            Self::OwnTeam => "own_team",
            Self::TooFar => "too_far",
            Self::OutsideCone => "outside_cone",
            Self::TooDark => "too_dark",
            Self::Concealed => "concealed",
            Self::Blocked(_) => "blocked",
            Self::Ignored => "ignored",
            Self::OtherFloor => "other_floor",
        }
    }
}

/// A visibility check: whether an agent saw one target in one tick, and if not, why.
#[doc(alias = "visibility check")]
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glance {
    /// Which target.
    pub target: TargetId,
    /// Where it really was.
    pub at: Cell,
    /// The floor of that cell.
    pub floor: FloorId,
    /// Whether it was seen.
    pub verdict: Verdict,
    /// The same as a sentence.
    pub text: String,
}

impl State {
    /// The checks of the tick that this state is about to run, the nearest first: those of targets,
    /// and those of the agents that it has reason to look at.
    pub(super) fn glances(&self, agent: AgentId, nouns: &Nouns) -> (Vec<Glance>, Vec<String>) {
        let Ok((header, data)) = self.agents.get(agent.0) else { return Default::default() };
        let targets =
            Vec::from_iter(self.targets.iter().map(|(key, it)| Visible::target(TargetId(key), it)));
        let (is_only, attention) =
            (targets.len() == 1, data.attention(agent.0, header.position, &self.space, self.tick));
        let others = self.agents.iter().map(|(key, header, other)| other.as_visible(key, header));
        let others = others.filter(|other| {
            attention.significance(other, other.relation_to(data.team, &self.relations)).is_some()
        });
        let floors = self.space.floors();
        let [targets, others] = [targets, others.collect()].map(|mut things| {
            things.sort_by_key(|it| {
                self.space
                    .offset(header.position, it.position)
                    .map_or(u64::MAX, Point::length_squared)
            });
            things.into_iter().take(MAX_TARGETS).filter_map(|thing| {
                let ((verdict, detail), at) = (self.verdict(agent, &thing)?, thing.position.cell());
                let verb = if verdict == Verdict::Seen { "saw" } else { "did not see" };
                let name =
                    with_kind(nouns.subject(thing.subject, is_only), thing.kind, &self.kinds);
                Some((
                    thing.subject,
                    at,
                    verdict,
                    format!("It {verb} {name} at {}: {detail}.", floors.describe(at)),
                ))
            })
        });
        let glance = |(subject, at, verdict, text): (Subject, _, _, _)| {
            Some(Glance {
                target: subject.target()?,
                at: floors.unpack(at),
                floor: floors.of(at),
                verdict,
                text,
            })
        };
        (targets.filter_map(glance).collect(), others.map(|(.., text)| text).collect())
    }

    fn verdict(&self, agent: AgentId, thing: &Visible) -> Option<(Verdict, String)> {
        let (header, data) = self.agents.get(agent.0).ok()?;
        let (space, eye) = (&self.space, data.observer(header.position));
        let length = (space.torus.offset(eye.position, thing.position).length_squared() as f64)
            .sqrt()
            / f64::from(space.subdivision());
        let range =
            data.senses().sight.map_or(0, |sight| (sight.range / space.subdivision()).into());
        // Without a grid the host's unit has no name.
        let unit = space
            .terrain()
            .map_or("", |_| if space.subdivision() == 1 { " cells" } else { " tiles" });
        let distance = format!("{}{unit}", decimal_beside(length, range));
        let percent = |share: u32| share * 100 / ONE as u32;
        let is_hidden = thing.hiding_place.is_some() && thing.posture.exposure == 0;
        let is_reported = !is_hidden
            && self
                .sightings
                .iter()
                .any(|it| it.agent == agent && Subject::Target(it.target) == thing.subject);
        let (attention, relation) = (
            data.attention(agent.0, header.position, &self.space, self.tick),
            thing.relation_to(eye.team, &self.relations),
        );
        let is_ignored = attention
            .significance(thing, if is_reported { Relation::Hostile } else { relation })
            .is_none();
        let verdict = |verdict, detail: &str| Some((verdict, detail.into()));
        let is_asleep = header.ticks_to_sleep > 0 && !header.is_always_awake;
        let sight = match &data.senses().sight {
            _ if header.is_disabled => return verdict(Verdict::NotLooking, "it is disabled"),
            _ if is_asleep => return verdict(Verdict::NotLooking, "it looks only when it thinks"),
            _ if is_reported && !is_ignored => return verdict(Verdict::Seen, "the host said so"),
            _ if data.is_sighted_by_host && !is_reported => {
                return verdict(Verdict::NotLooking, "the host reported no sighting");
            }
            None if !is_reported => return verdict(Verdict::NotLooking, "it is blind"),
            _ if !space.floors().are_same(eye.position, thing.position) => {
                return verdict(Verdict::OtherFloor, "that is another floor");
            }
            Some(sight) if !is_ignored => sight,
            _ if attention.has_noticed(thing) => {
                return verdict(Verdict::Ignored, "it had noticed that before");
            }
            _ if thing.team == Some(eye.team) => {
                return verdict(Verdict::OwnTeam, "they are on one team");
            }
            _ if relation == Relation::Hostile && attention.kinds.is_disguise(thing.kind) => {
                return verdict(Verdict::Ignored, "that disguise passes there");
            }
            _ if relation == Relation::Hostile => {
                return verdict(Verdict::Ignored, "that kind is no threat to it");
            }
            _ => return verdict(Verdict::Ignored, "their teams are not hostile"),
        };
        let is_tracked = || attention.is_tracked(thing.subject);
        let miss = match sight
            .sees(space, eye, thing.position, attention.posture(thing), is_tracked)
            .map(percent)
        {
            Ok(it) => {
                return verdict(Verdict::Seen, &format!("{distance} off, with {it}% clarity"));
            }
            Err(miss) => miss,
        };
        // A wall is the plainest reason, wherever the target is in range.
        let wall = space.obstacle(eye.position, thing.position).filter(|_| miss != Miss::TooFar);
        Some(match (wall, miss) {
            (Some(cell), _) => {
                let thing = match space.terrain().map(|grid| grid.is_wall(cell)) {
                    _ if space.is_shut(cell) => "shut door",
                    Some(false) => "curtain",
                    _ => "wall",
                };
                let cell = space.floors().unpack(cell);
                (Verdict::Blocked(cell), format!("the {thing} at {cell} was in the way"))
            }
            (_, Miss::Crouched(cell)) => {
                let cell = space.floors().unpack(cell);
                (Verdict::Blocked(cell), format!("it crouched behind the low wall at {cell}"))
            }
            (_, Miss::ViewerCrouched(cell)) => {
                let cell = space.floors().unpack(cell);
                (
                    Verdict::Blocked(cell),
                    format!("it was itself crouching behind the low wall at {cell}"),
                )
            }
            (_, Miss::OutsideCone) => (Verdict::OutsideCone, "that was outside its cone".into()),
            (_, Miss::TooDark) => {
                let light = percent(space.light_at(thing.position));
                (Verdict::TooDark, format!("{light}% light was too dark, {distance} off"))
            }
            (_, Miss::Concealed) if thing.hiding_place.is_some() => {
                (Verdict::Concealed, "it was in a hiding place".into())
            }
            (_, Miss::Concealed) => {
                let exposure = percent(thing.posture.exposure);
                (Verdict::Concealed, format!("only {exposure}% of it showed, {distance} off"))
            }
            (_, Miss::TooFar | Miss::Blocked) => (
                Verdict::TooFar,
                format!("{distance} was too far, since it sees {}", decimal(range)),
            ),
        })
    }
}
