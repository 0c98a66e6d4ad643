//! The numbers that a behaviour keeps by name: signals, the variables of actions, and timers.

use smallvec::SmallVec;

use super::{Context, Mind};
use crate::behavior::program::{Program, Sharing};
use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Field, Fields, Record, Tags, Writer, clone_fields, record};
use crate::math::{MAX_COORDINATE, ONE};
use crate::names::{ByName, Names, Namespace};

/// A variable that has no value yet, or the length of a timer that is not set.
const UNSET: u32 = u32::MAX;
/// Added to a variable, so that `UNSET` stands for `i32::MIN`, which no behaviour can give.
const VARIABLE_OFFSET: u32 = i32::MAX as u32;

/// All of them share one list, so that a few need no allocation. The signals come first, and then
/// the variables. The timers are counted from the end, and each takes two slots: its length, and the
/// time since it last fired. Both are in microseconds.
#[derive(Debug)]
pub(crate) struct Blackboard {
    slots: SmallVec<[u32; 6]>,
}

clone_fields!(Blackboard { slots });

impl Blackboard {
    pub fn new(program: &Program) -> Self {
        let count = |kind| program.names.of(kind).len();
        let mut slots =
            SmallVec::from_iter(program.signals.iter().map(|it| it.start.cast_unsigned()));
        slots.resize(slots.len() + count(Namespace::Variable), UNSET);
        (0..count(Namespace::Timer)).for_each(|_| slots.extend([UNSET, 0]));
        Self { slots }
    }

    /// Takes from another behaviour's blackboard each value that has the same name.
    pub fn copy_from(&mut self, names: &Names, other: &Self, others: &Names) {
        let pairs = |kind| {
            let own = names.of(kind).iter().zip(0..);
            own.filter_map(move |(name, own)| Some((own, others.find(kind, name)?)))
        };
        pairs(Namespace::Signal)
            .for_each(|(own, theirs)| self.set_signal(own, other.signal(theirs)));
        pairs(Namespace::Timer)
            .for_each(|(own, theirs)| *self.timer_mut(own) = other.timer(theirs));
        for (own, theirs) in pairs(Namespace::Variable) {
            other
                .variable(others, theirs)
                .into_iter()
                .for_each(|it| self.set_variable(names, own, it));
        }
    }

    #[inline]
    pub fn signal(&self, signal: u16) -> i32 {
        self.slots[usize::from(signal)].cast_signed()
    }

    pub fn set_signal(&mut self, signal: u16, value: i32) {
        self.slots[usize::from(signal)] = value.cast_unsigned();
    }

    pub fn variable(&self, names: &Names, variable: u16) -> Option<i32> {
        let slot = self.slots[names.of(Namespace::Signal).len() + usize::from(variable)];
        (slot != UNSET).then(|| slot.wrapping_sub(VARIABLE_OFFSET).cast_signed())
    }

    pub fn set_variable(&mut self, names: &Names, variable: u16, value: i32) {
        let index = names.of(Namespace::Signal).len() + usize::from(variable);
        self.slots[index] = VARIABLE_OFFSET.wrapping_add_signed(value);
    }

    /// The time until the timer is due, if it is set.
    #[inline]
    pub fn micros_left(&self, timer: u16) -> Option<u32> {
        let [length, elapsed] = self.timer(timer);
        (length != UNSET).then(|| length.saturating_sub(elapsed))
    }

    /// The time that has already passed still counts.
    pub fn set_timer(&mut self, timer: u16, micros: u32) {
        self.timer_mut(timer)[0] = micros;
    }

    pub fn restart_timer(&mut self, timer: u16) {
        self.timer_mut(timer)[1] = 0;
    }

    #[inline]
    pub fn advance_timers(&mut self, names: &Names, micros: u32) {
        for timer in self.slots.rchunks_exact_mut(2).take(names.of(Namespace::Timer).len()) {
            timer[1] = timer[1].saturating_add(micros).min(UNSET - 1);
        }
    }

    #[inline]
    fn timer(&self, timer: u16) -> [u32; 2] {
        let (_, timers) = self.slots.as_rchunks();
        timers[timers.len() - 1 - usize::from(timer)]
    }

    fn timer_mut(&mut self, timer: u16) -> &mut [u32; 2] {
        let (_, timers) = self.slots.as_rchunks_mut();
        &mut timers[timers.len() - 1 - usize::from(timer)]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum SignalChange {
    Set(i32),
    Add(i32),
}

impl SignalChange {
    /// A sum stops at the limits of a signal.
    pub fn applied_to(self, value: i32) -> i32 {
        const MAX: i32 = MAX_COORDINATE as i32 * ONE;
        match self {
            Self::Set(new) => new,
            Self::Add(amount) => value.saturating_add(amount).clamp(-MAX, MAX),
        }
    }
}

impl Mind {
    /// The others who share the signal get the new value after all have thought.
    #[inline]
    pub fn change_signal(&mut self, signal: u16, change: SignalChange, context: &mut Context<'_>) {
        self.blackboard.set_signal(signal, change.applied_to(self.blackboard.signal(signal)));
        if context.program.signals[usize::from(signal)].sharing != Sharing::Own {
            context.outbox.signals.push((context.agent, signal, change));
        }
    }
}

record! {
    struct SavedBlackboard {
        timers: ByName<{ Namespace::Timer as usize }, Vec<Option<[u32; 2]>>> = 10,
        variables: ByName<{ Namespace::Variable as usize }, Vec<Option<i32>>> = 11,
        signals: ByName<{ Namespace::Signal as usize }, Vec<i32>> = 19,
    }
}

impl Record for Blackboard {
    const TAGS: Tags = SavedBlackboard::TAGS;

    #[inline]
    fn digest_fields(&self, sum: &mut Checksum) {
        self.slots.iter().for_each(|slot| slot.digest(sum));
    }

    fn save_fields(&self, writer: &mut Writer) {
        let names = &writer.behavior().program().names;
        let ids = |kind| 0..names.of(kind).len() as u16;
        let saved = SavedBlackboard {
            timers: ByName(ids(Namespace::Timer).map(|id| Some(self.timer(id))).collect()),
            variables: ByName(
                ids(Namespace::Variable).map(|id| self.variable(names, id)).collect(),
            ),
            signals: ByName(ids(Namespace::Signal).map(|id| self.signal(id)).collect()),
        };
        saved.save_fields(writer);
    }

    fn load_fields(fields: &mut Fields<'_, '_>) -> Result<Self, Error> {
        let SavedBlackboard { timers, variables, signals } = Record::load_fields(fields)?;
        let program = fields.reader.behavior()?.program();
        let (mut board, names) = (Self::new(program), &program.names);
        if board.slots.spilled() {
            fields.reader.allowance.spend_on::<u32>(board.slots.capacity())?;
        }
        (0..).zip(timers.0).for_each(|(id, it)| *board.timer_mut(id) = it.unwrap_or([UNSET, 0]));
        (0..).zip(signals.0).for_each(|(id, value)| board.set_signal(id, value));
        for (id, value) in (0..).zip(variables.0) {
            value.into_iter().for_each(|value| board.set_variable(names, id, value));
        }
        Ok(board)
    }
}
