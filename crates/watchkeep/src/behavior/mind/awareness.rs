//! What an agent believes about intruders: its memory, its suspicion, and what its squad told it.

use super::{Context, Mind};
use crate::behavior::Program;
use crate::event::Event;
use crate::format::state;
use crate::math::Cell;
use crate::memory::{Memory, Now};
use crate::sense::Percepts;
use crate::squad::{Briefing, Message, Role, outdates};
use crate::stimulus::{Stimulus, StimulusKind};
use crate::suspicion::Suspicion;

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
    }
    needed_if = |parts, _| parts.awareness;
}

impl Awareness {
    #[inline]
    pub(super) fn update(&mut self, context: &mut Context<'_>) {
        let (program, before) = (context.program, self.suspicion.level);
        if let Some(def) = &program.suspicion {
            self.suspicion.update(def, &context.percepts, context.now.tick_micros);
        }
        if self.suspicion.level != before {
            let level = self.suspicion.level.map(|level| program.names[level].clone());
            context.outbox.events.push(Event::SuspicionChanged { agent: context.agent, level });
        }
        self.news = self.briefing.is_in_squad.then(|| self.latest_clue(context.now)).flatten();
    }

    /// A sighting counts even if it left no lead, which happens when it was through glass.
    fn latest_clue(&self, now: Now) -> Option<Stimulus> {
        let is_later = |clue: &Stimulus, other: &Stimulus| outdates(clue, other, now.tick_micros);
        let clues = self.memory.latest_sighting().into_iter().chain(self.memory.top());
        let latest = *clues.reduce(|one, other| if is_later(other, one) { other } else { one })?;
        self.briefing.clue.is_none_or(|known| is_later(&latest, &known)).then_some(latest)
    }
}

impl Mind {
    /// Adds this tick's percepts to its memory, and forgets what is too old.
    #[inline]
    pub fn remember(&mut self, program: &Program, percepts: Percepts<'_>, here: Cell, now: Now) {
        let (Some(def), Some(awareness)) = (&program.memory, &mut self.awareness) else { return };
        for stimulus in percepts.stimuli(here, now.tick) {
            if stimulus.kind == StimulusKind::Sighting {
                awareness.memory.note_sighting(stimulus);
            }
            if program.states[self.state.index()].remembers {
                awareness.memory.add_lead(def, stimulus);
            }
        }
        awareness.memory.age(def, now);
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
