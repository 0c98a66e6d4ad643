//! Whether an agent saw a target, and if not, what kept it from doing so.

use super::words::Nouns;
use crate::behavior::cells;
use crate::id::{AgentId, TargetId};
use crate::math::{Cell, ONE};
use crate::sense::{Miss, Target};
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
    /// Whether it was seen.
    pub verdict: Verdict,
    /// The same as a sentence.
    pub text: String,
}

impl State {
    /// The checks of the tick that this state is about to run, the nearest target first.
    pub(super) fn glances(&self, agent: AgentId, nouns: &Nouns) -> Vec<Glance> {
        let Ok((header, _)) = self.agents.get(agent.0) else { return Vec::new() };
        let mut targets: Vec<_> =
            self.targets.iter().map(|(key, &target)| (TargetId(key), target)).collect();
        let is_only = targets.len() == 1;
        targets.sort_by_key(|(_, target)| {
            self.space.torus.offset(header.position, target.position).length_squared()
        });
        let glance = |(id, target): (TargetId, Target)| {
            let ((verdict, detail), at) =
                (self.verdict(agent, id, target)?, target.position.cell());
            let verb = if verdict == Verdict::Seen { "saw" } else { "did not see" };
            let text = format!("It {verb} {} at {at}: {detail}.", nouns.target(id, is_only));
            Some(Glance { target: id, at, verdict, text })
        };
        targets.into_iter().take(MAX_TARGETS).filter_map(glance).collect()
    }

    fn verdict(&self, agent: AgentId, id: TargetId, target: Target) -> Option<(Verdict, String)> {
        let (header, data) = self.agents.get(agent.0).ok()?;
        let (space, eye) = (&self.space, data.observer(header.position));
        let distance = cells(space.torus.offset(eye.position, target.position).length().into());
        // Without a grid the host's unit has no name.
        let distance =
            format!("{distance}{}", if space.terrain().is_some() { " cells" } else { "" });
        let percent = |share: u32| share * 100 / ONE as u32;
        let is_ally = target.team == Some(eye.team);
        let is_reported =
            self.sightings.iter().any(|seen| (seen.agent, seen.target) == (agent, id));
        let verdict = |verdict, detail: &str| Some((verdict, detail.into()));
        let is_asleep = header.ticks_to_sleep > 0 && !header.is_always_awake;
        let sight = match &data.program().senses.sight {
            _ if is_asleep => return verdict(Verdict::NotLooking, "it looks only when it thinks"),
            _ if is_reported => return verdict(Verdict::Seen, "the host said so"),
            _ if data.is_sighted_by_host => {
                return verdict(Verdict::NotLooking, "the host reported no sighting");
            }
            None => return verdict(Verdict::NotLooking, "it is blind"),
            _ if is_ally => return verdict(Verdict::OwnTeam, "they are on one team"),
            Some(sight) => sight,
        };
        let is_tracked = || data.saw_in(self.tick, id);
        let seen = sight.sees(space, eye, target.position, target.exposure, is_tracked);
        let miss = match seen.map(percent) {
            Ok(it) => {
                return verdict(Verdict::Seen, &format!("{distance} off, with {it}% clarity"));
            }
            Err(miss) => miss,
        };
        // A wall is the plainest reason, wherever the target is in range.
        let wall = space.obstacle(eye.position, target.position).filter(|_| miss != Miss::TooFar);
        Some(match (wall, miss) {
            (Some(cell), _) => {
                let thing = match space.terrain().map(|grid| grid.is_wall(cell)) {
                    _ if space.is_shut(cell) => "shut door",
                    Some(false) => "curtain",
                    _ => "wall",
                };
                (Verdict::Blocked(cell), format!("the {thing} at {cell} was in the way"))
            }
            (_, Miss::OutsideCone) => (Verdict::OutsideCone, "that was outside its cone".into()),
            (_, Miss::TooDark) => {
                let light = percent(space.light_at(target.position));
                (Verdict::TooDark, format!("{light}% light was too dark, {distance} off"))
            }
            (_, Miss::Concealed) => {
                let exposure = percent(target.exposure);
                (Verdict::Concealed, format!("only {exposure}% of it showed, {distance} off"))
            }
            (_, Miss::TooFar | Miss::Blocked) => (
                Verdict::TooFar,
                format!("{distance} was too far, since it sees {}", cells(sight.range.into())),
            ),
        })
    }
}
