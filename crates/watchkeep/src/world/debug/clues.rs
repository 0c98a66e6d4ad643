//! Finds who noticed a clue and how, and turns notes of the journal into causes.

use super::explanation::{Cause, CauseKind};
use super::journal::{Happening, Note};
use super::why::Explainer;
use super::words;
use crate::event::Event;
use crate::grid::Floors;
use crate::id::AgentId;
use crate::math::Cell;
use crate::squad::{Report, Topic};
use crate::stimulus::{Stimulus, StimulusKind};

pub(super) struct Observation<'a> {
    floors: &'a Floors,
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

impl Observation<'_> {
    pub fn as_believed(&self) -> String {
        format!("{} at {}", self.thing, self.floors.describe(self.believed_at))
    }

    /// Such as `, through the east door at (6, 2)`, after words that have named a cell.
    fn way(&self, before: &str, named: Cell) -> String {
        self.door.map_or(String::new(), |(door, here)| {
            let place = if door == named {
                "there".into()
            } else {
                format!("at {}", self.floors.describe(door))
            };
            format!("{before} through the {} door {place}", words::side(door, here))
        })
    }
}

impl Explainer<'_> {
    /// Who noticed a clue that the agent knows. `None` if that was before the recording began, and
    /// the agent may only have been told.
    pub(super) fn witness(&self, id: AgentId, clue: Stimulus) -> Option<AgentId> {
        let has_reported = |agent| {
            self.since(agent, clue)
                .any(|note| matches!(note.happening, Happening::Reported(told) if told == clue))
        };
        let agent = self.world.agent(id).ok()?;
        let holds_it = agent
            .packed_leads()
            .chain(clue.subject().and_then(|subject| agent.data.mind.memory()?.last_seen(subject)))
            .any(|own| own == clue);
        if agent.squad().is_none() || holds_it || has_reported(id) {
            return Some(id);
        }
        let mate = self.journal.logs.keys().copied().find(|&other| has_reported(other));
        mate.or((clue.tick > self.journal.first_tick).then_some(id))
    }

    /// How an agent learned of a clue, as one clause and as a list of causes.
    pub(super) fn trace_back(&self, id: AgentId, clue: Stimulus) -> (String, Vec<Cause>) {
        let (witness, tick) = (self.witness(id, clue), clue.tick);
        let observation = self.observation(witness.unwrap_or(id), &clue);
        let Observation { kind, verb, thing, at, .. } = &observation;
        let believed = observation.as_believed();
        let alone = |kind, clause: String| {
            (vec![Cause::new(tick, kind, id, (clue.cell, self.floors()), &clause)], clause)
        };
        let (causes, clause) = match witness {
            _ if clue.kind == StimulusKind::Sighting && clue.subject().is_none() => {
                alone(CauseKind::Tip, format!("the host reported {believed} in tick {tick}"))
            }
            None => alone(*kind, format!("someone in its squad {verb} {believed} in tick {tick}")),
            Some(own) if own == id => {
                let way = observation.way(",", *at);
                (
                    vec![self.noticed(id, &clue)],
                    format!(
                        "it {verb} {thing} at {} in tick {tick}{way}",
                        self.floors().describe(*at)
                    ),
                )
            }
            Some(mate) => {
                let told = self
                    .since(id, clue)
                    .filter(|it| it.report().is_some_and(|it| it.about == clue));
                let told = told.last().and_then(|note| self.cause(id, note));
                let causes = told.into_iter().chain([self.noticed(mate, &clue)]).collect();
                let (name, way) = (self.nouns.agent(mate), observation.way(", heard", clue.cell));
                (causes, format!("{name} reported {believed} in tick {tick}{way}"))
            }
        };
        (clause, causes)
    }

    pub(super) fn observation(&self, id: AgentId, what: &Stimulus) -> Observation<'_> {
        let notes = self.journal.back_from(id, what.tick);
        let heard = notes.take_while(|note| note.tick == what.tick).find_map(|note| {
            let Happening::Noticed(noted, source) = &note.happening else { return None };
            let is_same = (noted.kind, noted.named_kind, noted.cell)
                == (what.kind, what.named_kind, what.cell);
            (is_same && what.kind == StimulusKind::Noise).then_some((source, note.here))
        });
        let is_only = self.world.state.targets.iter().nth(1).is_none();
        let noise = heard.and_then(|(source, _)| source.name.as_deref()).unwrap_or("a noise");
        let target = what.subject().map_or("someone".into(), |it| self.nouns.subject(it, is_only));
        let (kind, verb, thing) = match what.kind {
            StimulusKind::Noise => (CauseKind::Noise, "heard", noise.into()),
            StimulusKind::OpenDoor => (CauseKind::OpenDoor, "saw", "a door left open".into()),
            StimulusKind::Sighting | StimulusKind::Evidence => (CauseKind::Sighting, "saw", target),
            StimulusKind::Lead => (CauseKind::Lead, "was told by the host of", "something".into()),
            StimulusKind::Trail => (CauseKind::Sighting, "found", "a trail".into()),
            StimulusKind::Told => (CauseKind::Report, "was told of", "something".into()),
        };
        let mut thing = words::with_kind(thing, what.named_kind, &self.world.state.kinds);
        if what.hiding_place.is_some() {
            thing += " going into a hiding place";
        }
        let mut notes = self.journal.back_from(id, what.tick).take_while(|it| it.tick == what.tick);
        if let Some(report) =
            notes.find_map(Note::report).filter(|_| what.kind == StimulusKind::Told)
        {
            thing += &format!(" by {}", self.nouns.agent(report.from));
        }
        let at = heard.map_or(what.cell, |(source, _)| source.made_at);
        let door = heard.and_then(|(source, here)| Some((source.door?, here)));
        Observation { floors: self.floors(), kind, verb, thing, at, believed_at: what.cell, door }
    }

    fn since(&self, agent: AgentId, clue: Stimulus) -> impl Iterator<Item = &Note> {
        self.journal
            .back_from(agent, self.world.tick())
            .take_while(move |note| note.tick >= clue.tick)
    }

    fn noticed(&self, agent: AgentId, what: &Stimulus) -> Cause {
        let observation @ Observation { kind, verb, thing, at, believed_at, .. } =
            &self.observation(agent, what);
        let mistake = (at != believed_at)
            .then(|| format!(", and took it to be at {}", self.floors().describe(*believed_at)));
        let (name, way) = (self.nouns.agent(agent), observation.way(",", *at));
        let text = format!(
            "{name} {verb} {thing} at {}{way}{}",
            self.floors().describe(*at),
            mistake.unwrap_or_default()
        );
        Cause::new(what.tick, *kind, agent, (*at, self.floors()), &text)
    }

    pub(super) fn cause(&self, agent: AgentId, note: &Note) -> Option<Cause> {
        let name = self.nouns.agent(agent);
        let cause = |kind, at, text: &str| {
            Cause::new(note.tick, kind, agent, (at, self.floors()), &format!("{name} {text}"))
        };
        Some(match &note.happening {
            Happening::Noticed(what, _) => self.noticed(agent, what),
            Happening::Reported(_) => return None,
            Happening::Removed => cause(CauseKind::Removal, note.here, "was removed"),
            Happening::Ordered(text, state) => {
                let kind = if state.is_some() { CauseKind::State } else { CauseKind::Order };
                Cause { state: state.as_deref().map(String::from), ..cause(kind, note.here, text) }
            }
            Happening::Fired(fired, behavior) => {
                let ((left, entered), reason) = (fired.states(behavior), fired.reason(behavior));
                let text = format!("went from \"{left}\" to \"{}\": {reason}", entered?);
                Cause {
                    state: entered.map(String::from),
                    ..cause(CauseKind::State, note.here, &text)
                }
            }
            Happening::Published(Event::Told { report, .. }) => {
                let &Report { from, topic, about, by_radio, .. } = report;
                let thing = self.observation(from, &about).as_believed();
                let means = if by_radio { "by radio" } else { "in a shout" };
                let news = if topic == Topic::Check { "offered to check" } else { "reported" };
                let text = format!("heard {means} that {} {news} {thing}", self.nouns.agent(from));
                cause(CauseKind::Report, about.cell, &text)
            }
            Happening::Published(event) => {
                cause(CauseKind::Event, note.here, &words::describe_event(event, self.world)?)
            }
        })
    }
}
