//! What an agent believes about intruders: its memory, its suspicion, and what its squad told it.

use super::{Context, Mind};
use crate::behavior::program::{Origin, Program};
use crate::event::Event;
use crate::format::state;
use crate::kinds::Significance;
use crate::math::Cell;
use crate::memory::{Memory, Now};
use crate::sense::Percepts;
use crate::squad::{Briefing, Message, Role, outdates};
use crate::stimulus::{Stimulus, StimulusKind};
use crate::suspicion::Suspicion;
use crate::targeting::{Chosen, Targeting};

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Awareness {
        pub memory: Memory = flatten,
        pub suspicion: Suspicion = flatten,
        /// The number of its squad.
        pub squad: Option<u32> = 35,
        pub briefing: Briefing = flatten,
        /// What the agent has seen or heard that its squad does not know yet.
        news: Option<Stimulus> = transient,
        pub targeting: Targeting = flatten,
        /// The latest noise, lead and piece of evidence of each kind since its last think.
        recent: Vec<Stimulus> = 83,
        /// Likewise, what squad mates have reported.
        told: Vec<Stimulus> = 90,
        /// Whether its behaviour uses none of this, which is kept for a later one.
        pub is_dormant: bool = 91,
    }
    needed_if = |parts, fields| parts.awareness || fields.has(91);
}

impl Awareness {
    #[inline]
    pub(super) fn update(&mut self, context: &mut Context<'_>) {
        let (program, before) = (context.program, self.suspicion.level);
        if let Some(def) = &program.suspicion {
            self.suspicion.update(def, &program.kinds, &context.percepts, context.now.tick_micros);
        }
        if !program.kinds.defs.is_empty() && self.suspicion.is_sure(program.suspicion.as_ref()) {
            for seen in context.percepts.seen_as(Significance::Threat) {
                self.memory.recognize(&program.kinds, seen.subject, seen.kind);
            }
        }
        if self.suspicion.level != before {
            let level = self.suspicion.level.map(|level| program.names[level].clone());
            context.outbox.events.push(Event::SuspicionChanged { agent: context.agent, level });
        }
        self.news = self.briefing.is_in_squad.then(|| self.news(context.now)).flatten();
    }

    #[inline]
    pub(super) fn end_think(&mut self) {
        self.recent.clear();
        self.told.clear();
    }

    /// It stays in its squad and its hunt.
    pub fn forget_everything(&mut self) {
        // The level falls in the next tick, which publishes the event.
        let mut suspicion = Suspicion::default();
        suspicion.level = self.suspicion.level;
        let &mut Self { squad, briefing, is_dormant, .. } = self;
        *self = Self { suspicion, squad, briefing, is_dormant, ..Self::default() };
    }

    /// A sighting counts even if it left no lead, which happens when it was through glass.
    fn latest_clue(&self, now: Now) -> Option<Stimulus> {
        let clues = self.memory.latest_sighting().into_iter().chain(self.memory.top());
        clues
            .reduce(|one, other| if outdates(other, one, now.tick_micros) { other } else { one })
            .copied()
    }

    fn news(&self, now: Now) -> Option<Stimulus> {
        let known = self.briefing.clue;
        self.latest_clue(now)
            .filter(|it| known.is_none_or(|known| outdates(it, &known, now.tick_micros)))
    }
}

/// Adds a stimulus to a list that has one of each kind.
fn latch(list: &mut Vec<Stimulus>, program: &Program, stimulus: Stimulus) {
    if program.kinds.filters.iter().any(|filter| filter.has_kind(stimulus.named_kind)) {
        list.retain(|it| (it.kind, it.named_kind) != (stimulus.kind, stimulus.named_kind));
        list.push(stimulus);
    }
}

impl Mind {
    /// Adds this tick's percepts to its memory, and forgets what is too old.
    #[inline]
    pub fn remember(&mut self, program: &Program, percepts: Percepts<'_>, here: Cell, now: Now) {
        let Some(awareness) = &mut self.awareness else { return };
        if !program.kinds.is_empty() {
            let evidence = percepts.seen_as(Significance::Evidence);
            evidence.for_each(|seen| awareness.memory.note_evidence((seen.subject, seen.changes)));
            awareness.memory.follow(percepts.noises.iter().filter_map(|it| it.mark()), now);
            let brief = percepts
                .stimuli(here, now.tick)
                .filter(|it| it.named_kind.is_some() && it.kind != StimulusKind::Sighting);
            brief.for_each(|stimulus| latch(&mut awareness.recent, program, stimulus));
        }
        let Some(def) = &program.memory else { return };
        percepts.stimuli(here, now.tick).for_each(|stimulus| self.add_lead(program, stimulus));
        self.awareness.iter_mut().for_each(|it| it.memory.age(def, &program.kinds, now));
    }

    #[inline]
    pub fn add_lead(&mut self, program: &Program, stimulus: Stimulus) {
        let (Some(def), Some(awareness)) = (&program.memory, &mut self.awareness) else { return };
        if stimulus.kind == StimulusKind::Sighting {
            awareness.memory.note_sighting(stimulus);
        }
        if program[self.state].remembers {
            awareness.memory.add_lead(def, &program.kinds, stimulus);
        }
    }

    #[inline]
    pub fn memory(&self) -> Option<&Memory> {
        self.awareness.as_ref().map(|awareness| &awareness.memory)
    }

    #[inline]
    pub fn top_lead(&self) -> Option<&Stimulus> {
        self.memory()?.top()
    }

    #[inline]
    pub fn suspicion(&self) -> Suspicion {
        self.awareness.as_ref().map(|awareness| awareness.suspicion).unwrap_or_default()
    }

    #[inline]
    pub fn chosen(&self) -> Option<&Chosen> {
        self.awareness.as_ref()?.targeting.chosen.as_ref()
    }

    /// The nearest thing in sight that passes the filter, or else one that it has just noticed.
    pub fn seen(&self, context: &Context<'_>, filter: u16) -> Option<Stimulus> {
        let wanted = context.filter(filter);
        let in_sight =
            context.percepts.sightings.iter().filter(|it| wanted.matches(it.kind, it.relation));
        let nearest = in_sight.min_by_key(|seen| seen.from_target.length_squared());
        nearest.map(|seen| seen.stimulus(context.now.tick)).or_else(|| {
            let is_seen =
                |it: &&Stimulus| it.kind != StimulusKind::Noise && wanted.relation.is_none();
            let recent = self.awareness.as_ref()?.recent.iter().filter(is_seen);
            recent.copied().rfind(|it| wanted.has_kind(it.named_kind))
        })
    }

    pub fn heard(&self, context: &Context<'_>, filter: u16) -> Option<Stimulus> {
        let recent =
            self.awareness.as_ref()?.recent.iter().filter(|it| it.kind != StimulusKind::Evidence);
        recent.copied().rfind(|it| context.filter(filter).has_kind(it.named_kind))
    }

    pub fn told(&self, context: &Context<'_>, filter: u16) -> Option<Stimulus> {
        self.awareness
            .as_ref()?
            .told
            .iter()
            .copied()
            .rfind(|it| context.filter(filter).has_kind(it.named_kind))
    }

    pub fn hear_report(&mut self, program: &Program, about: Stimulus) {
        self.awareness.iter_mut().for_each(|awareness| latch(&mut awareness.told, program, about));
    }

    /// It is no longer fooled by the disguise in which somebody else saw this threat.
    pub fn learn_disguise(&mut self, program: &Program, clue: &Stimulus) {
        if let Some((awareness, subject)) = self.awareness.as_mut().zip(clue.subject()) {
            awareness.memory.recognize(&program.kinds, subject, clue.named_kind);
        }
    }

    /// Tells its latest clue to the nearest agent in sight that passes the filter.
    pub fn tell(&self, listener: Origin, context: &mut Context<'_>) {
        let Origin::Seen(filter) = listener else { return };
        let (wanted, in_sight) = (context.filter(filter), context.percepts.sightings.iter());
        let agents = in_sight
            .filter(|it| wanted.matches(it.kind, it.relation) && it.subject.agent().is_some());
        let listener = agents
            .min_by_key(|it| it.from_target.length_squared())
            .and_then(|it| it.subject.agent());
        let clue = self.awareness.as_ref().and_then(|it| it.latest_clue(context.now));
        context
            .outbox
            .tellings
            .extend(listener.zip(clue).map(|(to, clue)| (context.agent, to, clue)));
    }

    /// What another agent tells it face to face becomes a lead, and is as suspicious as a noise.
    pub fn be_told(&mut self, program: &Program, clue: Stimulus, tick: u64) {
        let (named_kind, hiding_place) = (clue.named_kind, clue.hiding_place);
        self.add_lead(
            program,
            Stimulus {
                named_kind,
                hiding_place,
                ..Stimulus::at(StimulusKind::Told, clue.point(), tick)
            },
        );
        self.hear_report(program, clue);
        self.learn_disguise(program, &clue);
        if let Some((awareness, def)) = self.awareness.as_mut().zip(program.suspicion.as_ref()) {
            awareness.suspicion.raise(def, program.kinds.def(named_kind));
        }
    }

    pub fn squad(&self) -> Option<u32> {
        self.awareness.as_ref()?.squad
    }

    /// `None` if it is in no squad.
    #[inline]
    pub fn briefing(&self) -> Option<&Briefing> {
        Some(&self.awareness.as_ref()?.briefing).filter(|briefing| briefing.is_in_squad)
    }

    pub fn role(&self) -> Option<Role> {
        self.briefing()?.role
    }

    pub fn news(&self) -> Option<Stimulus> {
        self.awareness.as_ref()?.news
    }

    pub fn tell_squad(&self, message: Option<Message>, context: &mut Context<'_>) {
        let message = message.filter(|_| self.briefing().is_some());
        context.outbox.messages.extend(message.map(|message| (context.agent, message)));
    }
}
