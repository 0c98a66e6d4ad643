//! The numbers that a behaviour keeps by name: signals, the variables of actions, and timers.

use smallvec::SmallVec;

use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Field, Fields, Record, Tags, Writer, clone_fields, record};
use crate::names::{ByName, Kind, Names};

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
    pub fn new(names: &Names) -> Self {
        let count = |kind| names.of(kind).len();
        let mut slots = SmallVec::from_elem(0, count(Kind::Signal));
        slots.resize(slots.len() + count(Kind::Variable), UNSET);
        (0..count(Kind::Timer)).for_each(|_| slots.extend([UNSET, 0]));
        Self { slots }
    }

    #[inline]
    pub fn signal(&self, signal: u16) -> i32 {
        self.slots[usize::from(signal)].cast_signed()
    }

    pub fn set_signal(&mut self, signal: u16, value: i32) {
        self.slots[usize::from(signal)] = value.cast_unsigned();
    }

    pub fn variable(&self, names: &Names, variable: u16) -> Option<i32> {
        let slot = self.slots[names.of(Kind::Signal).len() + usize::from(variable)];
        (slot != UNSET).then(|| slot.wrapping_sub(VARIABLE_OFFSET).cast_signed())
    }

    pub fn set_variable(&mut self, names: &Names, variable: u16, value: i32) {
        let index = names.of(Kind::Signal).len() + usize::from(variable);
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
        for timer in self.slots.rchunks_exact_mut(2).take(names.of(Kind::Timer).len()) {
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

record! {
    struct SavedBlackboard {
        timers: ByName<{ Kind::Timer as usize }, Vec<Option<[u32; 2]>>> = 10,
        variables: ByName<{ Kind::Variable as usize }, Vec<Option<i32>>> = 11,
        signals: ByName<{ Kind::Signal as usize }, Vec<i32>> = 19,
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
            timers: ByName(ids(Kind::Timer).map(|id| Some(self.timer(id))).collect()),
            variables: ByName(ids(Kind::Variable).map(|id| self.variable(names, id)).collect()),
            signals: ByName(ids(Kind::Signal).map(|id| self.signal(id)).collect()),
        };
        saved.save_fields(writer);
    }

    fn load_fields(fields: &mut Fields<'_, '_>) -> Result<Self, Error> {
        let SavedBlackboard { timers, variables, signals } = Record::load_fields(fields)?;
        let names = &fields.reader.behavior()?.program().names;
        let mut board = Self::new(names);
        (0..).zip(timers.0).for_each(|(id, it)| *board.timer_mut(id) = it.unwrap_or([UNSET, 0]));
        (0..).zip(signals.0).for_each(|(id, value)| board.set_signal(id, value));
        for (id, value) in (0..).zip(variables.0) {
            value.into_iter().for_each(|value| board.set_variable(names, id, value));
        }
        Ok(board)
    }
}
