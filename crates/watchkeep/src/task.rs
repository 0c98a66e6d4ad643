//! Tasks: actions that a behaviour asks its host to carry out.

use std::sync::Arc;

use crate::format::{field_as, record, variants};
use crate::grid::FloorId;
use crate::id::{AgentId, MAX_SLOTS, SpotId, Subject};
use crate::math::Vec2;

/// The low bits of an id hold the agent's slot.
const SLOT_BITS: u32 = MAX_SLOTS.next_power_of_two().ilog2();
/// The rest count up from the tick's number, shifted by this.
const PER_TICK_BITS: u32 = 10;

/// Names one run of a [`Task`]. A world does not give the same id twice, unless it is rolled back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TaskId(u64);

field_as!(TaskId as u64, save = |id| id.0, load = |bits| Ok(TaskId(bits)));

impl TaskId {
    /// The id as a number, to put in your own save data.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that gave that number.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The id after this one, for the same agent. It needs no counter that agents share.
    pub(crate) fn next(self, agent: AgentId, tick: u64) -> Self {
        let serial = (tick << PER_TICK_BITS).max((self.0 >> SLOT_BITS) + 1);
        Self(serial << SLOT_BITS | u64::from(agent.number()))
    }

    pub(crate) fn slot(self) -> usize {
        (self.0 % (1 << SLOT_BITS)) as usize
    }
}

/// The value of one argument of a [`Task`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TaskArg {
    /// A number, as the file has it.
    Number(f32),
    /// A text in quotes.
    Text(Arc<str>),
    /// `true` or `false`.
    Flag(bool),
}

variants!(TaskArg { Number(number) = 0, Text(text) = 1, Flag(flag) = 2 });

/// The `args` of a [`Task`], from the behaviour file. Clones are cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TaskArgs(pub(crate) Arc<[(Arc<str>, TaskArg)]>);

field_as!(
    TaskArgs as Arc<[(Arc<str>, TaskArg)]>,
    save = |args| args.0.clone(),
    load = |list| Ok(TaskArgs(list))
);

impl TaskArgs {
    /// Each argument's name and value, in alphabetical order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &TaskArg)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }

    /// The argument of that name, if it is a number.
    pub fn number(&self, name: &str) -> Option<f32> {
        if let &TaskArg::Number(number) = self.get(name)? { Some(number) } else { None }
    }

    /// The argument of that name, if it is a text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let TaskArg::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// Whether the argument of that name is `true`.
    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&TaskArg::Flag(true))
    }

    fn get(&self, name: &str) -> Option<&TaskArg> {
        self.iter().find(|&(key, _)| key == name).map(|(_, value)| value)
    }
}

record! {
    /// An action that an agent has asked its host to carry out, such as a shot or an animation. It
    /// runs until the host [answers](crate::World::finish_task), or it is
    /// [cancelled](crate::Event::TaskCancelled).
    #[doc(alias("action", "latent action"))]
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Task {
        /// What to answer it with.
        pub id: TaskId = 1 if Displayed,
        /// Its name in the behaviour file.
        pub name: Arc<str> = 2,
        /// Its arguments there.
        pub args: TaskArgs = 3,
        /// The agent's [chosen target](crate::Agent::target) when it began, or whom its top lead was
        /// about if the task is `on` that.
        pub target: Option<Subject> = 4,
        /// Where the agent last saw that target, or else the place of its top lead.
        pub position: Option<Vec2> = 5,
        /// The floor of that position, or else the agent's own.
        pub floor: FloorId = 6,
        /// The [spot](crate::SpotDef) whose task it is. The position is then where the agent stands.
        pub spot: Option<SpotId> = 7,
    }
}
