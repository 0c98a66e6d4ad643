//! Who noticed a clue and how, and each note in words.

use super::explanation::{Cause, CauseKind};
use super::journal::{Deed, Note};
use super::why::Inquiry;
use super::words::{self, sentence};
use crate::id::AgentId;
use crate::math::Cell;
use crate::squad::{Report, Topic};
use crate::stimulus::{Stimulus, StimulusKind};
use crate::world::Event;

pub(super) struct Noticing {
    kind: CauseKind,
    verb: &'static str,
    /// Such as `a creak`.
    thing: String,
    /// Where it was, and where the agent took it to be.
    at: Cell,
    believed_at: Cell,
    /// The door that a noise came through, and where its hearer stood.
    door: Option<(Cell, Cell)>,
}

impl Noticing {
    pub fn as_believed(&self) -> String {
        format!("{} at {}", self.thing, self.believed_at)
    }

    /// Such as `, through the east door at (6, 2)`, after words that have named a cell.
    fn way(&self, before: &str, named: Cell) -> String {
        self.door.map_or(String::new(), |(door, here)| {
            let place = if door == named { "there".into() } else { format!("at {door}") };
            format!("{before} through the {} door {place}", words::side(door, here))
        })
    }
}

impl Inquiry<'_> {
    /// Who noticed a clue that the agent knows of. It is unknown if that was before the recording
    /// began and the agent may only have been told.
    pub(super) fn witness(&self, id: AgentId, clue: Stimulus) -> Option<AgentId> {
        let has_reported = |agent| {
            self.since(agent, clue)
                .any(|note| matches!(note.deed, Deed::Reported(told) if told == clue))
        };
        let agent = self.world.agent(id).ok()?;
        let holds_it = agent
            .leads()
            .chain(clue.target.and_then(|target| agent.last_seen(target)))
            .any(|own| own == clue);
        if agent.squad().is_none() || holds_it || has_reported(id) {
            return Some(id);
        }
        let mate = self.journal.lives.keys().copied().find(|&other| has_reported(other));
        mate.or((clue.tick > self.journal.first_tick).then_some(id))
    }

    /// How an agent came to know of a clue: as a clause, and step by step.
    pub(super) fn trace_back(&self, id: AgentId, clue: Stimulus) -> (String, Vec<Cause>) {
        let (witness, tick) = (self.witness(id, clue), clue.tick);
        let noticing = self.noticing(witness.unwrap_or(id), &clue);
        let Noticing { verb, thing, at, .. } = &noticing;
        let believed = noticing.as_believed();
        let alone = |kind, clause: String| {
            let cause = Cause {
                tick,
                kind,
                agent: id,
                at: clue.cell,
                state: None,
                text: sentence(&clause),
            };
            (clause, vec![cause])
        };
        match witness {
            _ if clue.kind == StimulusKind::Sighting && clue.target.is_none() => {
                alone(CauseKind::Tip, format!("the host reported {believed} in tick {tick}"))
            }
            None => alone(
                noticing.kind,
                format!("someone in its squad {verb} {believed} in tick {tick}"),
            ),
            Some(own) if own == id => (
                format!("it {verb} {thing} at {at} in tick {tick}{}", noticing.way(",", *at)),
                vec![self.noticed(id, &clue)],
            ),
            Some(mate) => {
                let is_telling = |note: &&Note| matches!(note.deed, Deed::Published(Event::Told { report, .. }) if report.about == clue);
                let told = self
                    .since(id, clue)
                    .filter(is_telling)
                    .last()
                    .and_then(|note| self.cause(id, note));
                let (name, way) = (self.nouns.agent(mate), noticing.way(", heard", clue.cell));
                (
                    format!("{name} reported {believed} in tick {tick}{way}"),
                    told.into_iter().chain([self.noticed(mate, &clue)]).collect(),
                )
            }
        }
    }

    pub(super) fn noticing(&self, id: AgentId, what: &Stimulus) -> Noticing {
        let mut notes =
            self.journal.back_from(id, what.tick).take_while(|note| note.tick == what.tick);
        let heard = notes.find_map(|note| match &note.deed {
            Deed::Noticed(noted, hearing)
                if (noted.kind, noted.cell) == (StimulusKind::Noise, what.cell)
                    && what.kind == noted.kind =>
            {
                Some((hearing, note.here))
            }
            _ => None,
        });
        let is_only = self.world.state.targets.iter().nth(1).is_none();
        let (kind, verb, thing) = match what.kind {
            StimulusKind::Noise => (
                CauseKind::Noise,
                "heard",
                heard.and_then(|(it, _)| it.name.as_deref()).unwrap_or("a noise").into(),
            ),
            StimulusKind::OpenDoor => (CauseKind::OpenDoor, "saw", "a door left open".into()),
            StimulusKind::Sighting => (
                CauseKind::Sighting,
                "saw",
                what.target.map_or("someone".into(), |target| self.nouns.target(target, is_only)),
            ),
        };
        let (at, door) = (
            heard.map_or(what.cell, |(it, _)| it.made_at),
            heard.and_then(|(it, here)| Some((it.door?, here))),
        );
        Noticing { kind, verb, thing, at, believed_at: what.cell, door }
    }

    fn since(&self, agent: AgentId, clue: Stimulus) -> impl Iterator<Item = &Note> {
        self.journal
            .back_from(agent, self.world.tick())
            .take_while(move |note| note.tick >= clue.tick)
    }

    fn noticed(&self, agent: AgentId, what: &Stimulus) -> Cause {
        let noticing @ Noticing { kind, verb, thing, at, believed_at, .. } =
            &self.noticing(agent, what);
        let mistake = if at == believed_at {
            String::new()
        } else {
            format!(", and took it to be at {believed_at}")
        };
        let text = format!(
            "{} {verb} {thing} at {at}{}{mistake}",
            self.nouns.agent(agent),
            noticing.way(",", *at)
        );
        Cause { tick: what.tick, kind: *kind, agent, at: *at, state: None, text: sentence(&text) }
    }

    pub(super) fn cause(
        &self,
        agent: AgentId,
        &Note { tick, here, ref deed }: &Note,
    ) -> Option<Cause> {
        let (name, behavior) = (self.nouns.agent(agent), &self.journal.lives.get(&agent)?.behavior);
        let (kind, at, state, text) = match deed {
            Deed::Noticed(what, _) => return Some(self.noticed(agent, what)),
            Deed::Reported(_) => return None,
            Deed::Removed => (CauseKind::Removal, here, None, format!("{name} was removed")),
            Deed::Fired(firing) => {
                let (left, entered) = firing.states(behavior);
                let text = format!(
                    "{name} went from \"{left}\" to \"{}\": {}",
                    entered?,
                    firing.reason(behavior)
                );
                (CauseKind::State, here, entered.map(String::from), text)
            }
            &Deed::Published(Event::Told {
                report: Report { from, topic, about, by_radio, .. },
                ..
            }) => {
                let (sender, thing) =
                    (self.nouns.agent(from), self.noticing(from, &about).as_believed());
                let means = if by_radio { "by radio" } else { "in a shout" };
                let news = if topic == Topic::Check { "offered to check" } else { "reported" };
                (
                    CauseKind::Report,
                    about.cell,
                    None,
                    format!("{name} heard {means} that {sender} {news} {thing}"),
                )
            }
            Deed::Published(event) => {
                (CauseKind::Event, here, None, format!("{name} {}", words::happening(event)?))
            }
        };
        Some(Cause { tick, kind, agent, at, state, text: sentence(&text) })
    }
}
