//! A compiled behaviour: its names are resolved, and its numbers are in fixed point.

use std::ops::Index;
use std::sync::Arc;

use smallvec::SmallVec;

use super::explain::Wording;
use super::flock::FlockDef;
use super::net::Net;
use super::pattern::{Pattern, Step};
use super::scores::Choice;
use super::vocabulary::{ActionEntry, Aspect, CONDITIONS, ConditionEntry, Need, Takes};
use crate::checksum::Detail;
use crate::kinds::Kinds;
use crate::memory::MemoryDef;
use crate::motion::BodyDef;
use crate::names::{NameId, Names, Namespace, PlaceId, StateId};
use crate::position::PositionDef;
use crate::random::Random;
use crate::sense::Senses;
use crate::squad::SquadDef;
use crate::suspicion::SuspicionDef;
use crate::targeting::TargetingDef;
use crate::task::TaskArgs;

/// How deeply states may be nested, counting the outermost.
pub(crate) const MAX_NESTING: usize = 8;

/// The lists of states, shared rules, patterns, nets, positions and tokens are in the order of their `names`.
#[derive(Debug)]
pub(crate) struct Program {
    pub name: Option<Arc<str>>,
    pub names: Names,
    pub senses: Senses,
    pub memory: Option<MemoryDef>,
    pub suspicion: Option<SuspicionDef>,
    pub kinds: Kinds,
    /// Whether the file has a `[target]` table, and its settings or else the defaults.
    pub has_target_table: bool,
    pub targeting: TargetingDef,
    pub body: Option<BodyDef>,
    pub squad: Option<SquadDef>,
    pub flock: Option<FlockDef>,
    /// The kinds of link that it takes, or `None` for all.
    pub links: Option<Vec<NameId>>,
    /// In degrees a second.
    pub turn_speed: u32,
    /// The file's `speed`, or the default if that is 0.
    pub speed_when_sent: u32,
    /// The host must give this many of the places, counted from the first.
    pub required_places: usize,
    pub place_ids: Vec<NameId>,
    pub signals: Vec<SignalDef>,
    pub states: Vec<State>,
    /// Lists of rules that several states try.
    pub shared: Vec<Vec<Rule>>,
    pub patterns: Vec<Pattern>,
    pub nets: Vec<Net>,
    pub positions: Vec<PositionDef>,
    /// For each token, how many members of a squad may have it at once.
    pub token_limits: Vec<u32>,
    pub tasks: Vec<TaskDef>,
    pub choices: Vec<Choice>,
    /// Each use of a name that needs no declaration, for the checker.
    pub mentions: Vec<Mention>,
    pub start: StateId,
    pub on_birth: Vec<Action>,
    /// The results of [`Program::find_parts`] without a grid, and on one.
    pub parts: [Parts; 2],
    /// The most memory that is taken by what the compiler may make many times from one text.
    pub copied_bytes: usize,
}

/// Who else has the same value of a signal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sharing {
    Own,
    Squad,
    World,
}

impl Sharing {
    /// For an agent in that squad: `None` if the signal is its own, and otherwise the number of the
    /// squad that shares it, or `None` for the world.
    #[inline]
    pub fn key(self, squad: Option<u32>) -> Option<Option<u32>> {
        match self {
            Self::Own => None,
            Self::Squad => squad.map(Some),
            Self::World => Some(None),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SignalDef {
    pub id: NameId,
    pub start: i32,
    pub sharing: Sharing,
}

#[derive(Debug, PartialEq)]
pub(crate) struct TaskDef {
    pub name: Arc<str>,
    pub args: TaskArgs,
    pub timeout_micros: Option<u32>,
    /// Whether it is about the top lead, even if the agent has a target.
    pub is_on_lead: bool,
}

#[derive(Debug)]
pub(crate) struct Mention {
    /// `"kind"`, `"task"` or `"zone"`.
    pub noun: &'static str,
    pub name: Arc<str>,
    pub offset: usize,
}

/// Which optional parts an agent with some behaviour has. A simple agent has none, and stays small.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Parts {
    pub navigation: bool,
    pub awareness: bool,
    /// Whether it chooses a target. This is within its awareness.
    pub targeting: bool,
    pub controllers: bool,
    /// These two are within its controllers.
    pub tasks: bool,
    pub hierarchy: bool,
    /// Whether it may be turning on the spot between thinks.
    pub turns: bool,
    /// How much of the agent's state can affect what it does.
    pub detail: Detail,
}

impl Index<StateId> for Program {
    type Output = State;

    #[inline]
    fn index(&self, state: StateId) -> &State {
        &self.states[state.index()]
    }
}

impl Program {
    #[inline]
    pub fn parts(&self, has_grid: bool) -> Parts {
        self.parts[usize::from(has_grid)]
    }

    pub fn find_parts(&self, has_grid: bool) -> Parts {
        let needs = |need| self.actions().flat_map(|it| self.effects(it)).any(|it| it.needs(need));
        // An agent with a plain stack of leads and no body is the classic sentry, which has none.
        let ranks_targets =
            self.memory.is_some_and(|it| it.importance.is_some() || self.body.is_some());
        let targeting =
            ranks_targets || self.asks_for_target() || (has_grid && needs(Need::Chasing));
        let has_tables = self.memory.is_some() || self.suspicion.is_some() || self.squad.is_some();
        let awareness = has_tables || targeting || !self.kinds.is_empty();
        let navigation = awareness
            || self.body.is_some()
            || needs(Need::Navigation)
            || self.reads().any(|aspect| aspect == Aspect::Places)
            || (has_grid && needs(Need::Steering));

        let mut outputs = self.nets.iter().flat_map(|net| &net.outputs);
        let turns = needs(Need::Turning) || outputs.any(|port| port.role.needs(Need::Turning));
        let hierarchy = self.states.iter().any(|state| state.chain.len() > 1)
            || self.rules().any(|rule| rule.transition == Transition::Interrupt);
        let tasks = !self.tasks.is_empty() || needs(Need::Tasks);
        let has_tables = self.flock.is_some() || !self.patterns.is_empty() || !self.nets.is_empty();
        let controllers = has_tables || turns || tasks || hierarchy || needs(Need::Steering);

        let aspects = self.reads().chain(targeting.then_some(Aspect::Target));
        let detail = aspects.map(Aspect::detail).max().unwrap_or_default();
        Parts { navigation, awareness, targeting, controllers, tasks, hierarchy, turns, detail }
    }

    /// Whether the file itself speaks of a chosen target.
    pub fn asks_for_target(&self) -> bool {
        self.has_target_table || self.reads().any(|aspect| aspect == Aspect::Target)
    }

    /// Every entry of the vocabulary that a rule, a score or a net measures.
    pub fn measured(&self) -> impl Iterator<Item = &'static ConditionEntry> {
        let conditions = self.rules().flat_map(|rule| &rule.conditions).map(Condition::entry);
        let ports = self.nets.iter().flat_map(|net| &net.inputs).map(|port| port.role);
        let inputs = ports.chain(self.choices.iter().flat_map(Choice::inputs));
        conditions.chain(inputs.filter_map(|input| input.condition()))
    }

    /// Everything that the behaviour reads. An omission here would make the solver's proofs wrong.
    fn reads(&self) -> impl Iterator<Item = Aspect> {
        // There is no `..`, so a new field does not compile until it is considered here.
        #[rustfmt::skip]
        let Self {
            senses, memory, body, squad, flock, nets: _, name: _, names: _, suspicion: _, turn_speed: _,
            required_places: _, states: _, shared: _, patterns: _, start: _, on_birth: _, parts: _,
            kinds, has_target_table: _, targeting: _, place_ids: _, signals: _, tasks: _, choices: _,
            mentions: _, speed_when_sent: _, links: _,
            positions: _, token_limits: _, copied_bytes: _,
        } = self;
        let ranks_leads =
            memory.is_some_and(|it| it.lifetime_micros.is_some() || it.importance.is_some());
        let by_tables = [
            (Aspect::MemoryDetails, ranks_leads),
            (Aspect::MemoryDetails, senses.sight.is_some_and(|it| it.keep_range > it.range)),
            (Aspect::Facing, senses.sight.is_some_and(|sight| sight.cone.is_some())),
            (Aspect::Facing, body.is_some() || flock.is_some()),
            (Aspect::SquadWork, squad.is_some()),
            (Aspect::Kinds, !kinds.is_empty()),
        ];
        let actions = self.actions().flat_map(|action| self.effects(action));
        let origins = self.actions().filter_map(|action| match action.origin {
            Origin::Target => Some(&Aspect::Target),
            Origin::Place(_) => Some(&Aspect::Places),
            Origin::Nothing | Origin::Here | Origin::Lead | Origin::Seen(_) => None,
        });
        (self.measured().flat_map(|entry| entry.reads))
            .chain(origins)
            .chain(actions.flat_map(|action| action.entry.reads))
            .copied()
            .chain(by_tables.into_iter().filter_map(|(aspect, is_read)| is_read.then_some(aspect)))
    }

    #[inline]
    pub fn find_signal(&self, name: NameId) -> Option<u16> {
        self.signals.iter().position(|signal| signal.id == name).map(|index| index as u16)
    }

    pub fn notices_doors(&self) -> bool {
        self.suspicion.as_ref().is_some_and(|suspicion| suspicion.door > 0)
    }

    /// The largest turn in that time, in millionths of a degree.
    pub fn turn_in(&self, micros: u32) -> u64 {
        u64::from(self.turn_speed) * u64::from(micros)
    }

    /// The state that an agent ends up in when it enters this one.
    pub fn innermost(&self, state: StateId) -> StateId {
        self[state].initial.map_or(state, |child| self.innermost(child))
    }

    /// A state's shared rules, and then its own. Those of its ancestors are not included.
    #[inline]
    pub fn rules_of<'p>(&'p self, state: &'p State) -> impl Iterator<Item = &'p Rule> {
        let shared = state.first.map_or(&[][..], |first| &self.shared[usize::from(first)]);
        shared.iter().chain(&state.rules)
    }

    /// Every rule in the file, once.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.shared.iter().chain(self.states.iter().map(|state| &state.rules)).flatten()
    }

    /// Every action in the file.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let on_entry =
            self.states.iter().flat_map(|state| [&state.on_entry, &state.on_exit]).flatten();
        let steps = self.patterns.iter().flat_map(|pattern| &pattern.steps);
        let in_patterns = steps.filter_map(|step| match step {
            Step::Do(action) => Some(action),
            _ => None,
        });
        let in_rules = self.rules().flat_map(|rule| &rule.actions);
        self.on_birth.iter().chain(on_entry).chain(in_rules).chain(in_patterns)
    }

    /// The action and, if it runs a net, the actions of that net's outputs.
    pub fn effects<'p>(&'p self, action: &'p Action) -> impl Iterator<Item = &'p Action> {
        let net = action.name_of(Namespace::Net).map(|net| &self.nets[usize::from(net)]);
        [action].into_iter().chain(net.into_iter().flat_map(|net| &net.outputs).map(|it| &it.role))
    }
}

#[derive(Debug)]
pub(crate) struct State {
    /// The byte offset of its name in the file.
    pub offset: usize,
    pub remembers: bool,
    /// In fixed-point cells a second.
    pub speed: u32,
    /// The longest time in this state that any rule tests, in microseconds.
    pub longest_wait: u32,
    /// Its ancestors, the outermost first, and then itself. A state's *depth* is its index here.
    pub chain: SmallVec<[StateId; MAX_NESTING]>,
    /// The child that is entered with it.
    pub initial: Option<StateId>,
    pub on_entry: Vec<Action>,
    pub on_exit: Vec<Action>,
    /// The list of shared rules that is tried before its own.
    pub first: Option<u16>,
    pub rules: Vec<Rule>,
}

impl State {
    pub fn ancestors(&self) -> &[StateId] {
        &self.chain[..self.chain.len() - 1]
    }
}

/// How a rule changes the state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Transition {
    /// It enters its state, if it has one.
    Enter,
    /// The same, and it remembers the state that it leaves.
    Interrupt,
    /// It enters the state that was interrupted last.
    Resume,
    /// It is an option of a choice, so it does not restart a state that is active.
    Select,
}

#[derive(Debug)]
pub(crate) struct Rule {
    /// All must hold.
    pub conditions: Vec<Condition>,
    /// The timer that restarts when the rule applies.
    pub timer: Option<u16>,
    pub actions: Vec<Action>,
    pub enter: Option<StateId>,
    pub transition: Transition,
    /// Its byte offset in the file.
    pub offset: usize,
}

impl Rule {
    pub fn changes_state(&self) -> bool {
        self.enter.is_some() || self.transition == Transition::Resume
    }

    /// Whether it would enter a state that is active and that it may not restart. `depth` is that
    /// of the state whose rule it is, and `active` is the innermost state.
    #[inline]
    pub fn is_satisfied(&self, depth: usize, active: &State) -> bool {
        let first = if self.transition == Transition::Select { 0 } else { depth + 1 };
        self.enter.is_some_and(|state| active.chain[first..].contains(&state))
    }
}

/// It holds when its entry measures a number from `min` to `max`.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    /// Index into [`CONDITIONS`].
    pub index: usize,
    /// The index of its signal, timer, place, filter or option, or 0.
    pub id: u16,
    pub min: i64,
    pub max: i64,
    /// False if it holds when there is nothing to notice, as `hears = false` does.
    pub is_positive: bool,
    pub wording: Box<Wording>,
}

impl Condition {
    #[inline]
    pub fn entry(&self) -> &'static ConditionEntry {
        &CONDITIONS[self.index]
    }

    /// Whether it holds only if there is something of that aspect.
    pub fn requires(&self, aspect: Aspect) -> bool {
        self.is_positive && self.entry().reads.contains(&aspect)
    }
}

/// An entry of the vocabulary, with the values for its `Argument`.
#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub entry: &'static ActionEntry,
    pub name: Arc<str>,
    pub id: u16,
    pub number: RandomRange,
    pub slack: i32,
    pub origin: Origin,
}

/// Where an action takes a position from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    Nothing,
    Here,
    Lead,
    Target,
    /// The nearest thing in sight that passes the filter at this index.
    Seen(u16),
    /// The nearest of its places of that name, in a straight line.
    Place(PlaceId),
}

impl Action {
    /// Whether it has that entry's key.
    pub fn is(&self, entry: &ActionEntry) -> bool {
        self.entry.key == entry.key
    }

    pub fn new(entry: &'static ActionEntry) -> Self {
        let (name, number) = Default::default();
        Self { entry, name, id: 0, number, slack: 0, origin: Origin::Nothing }
    }

    /// Whether it does what an action of another program does.
    pub fn is_same(&self, program: &Program, other: &Self, others: &Program) -> bool {
        let task = |it: &Self| matches!(it.entry.takes, Takes::Task).then_some(usize::from(it.id));
        let has_same_origin = match (self.origin, other.origin) {
            (Origin::Place(own), Origin::Place(its)) => program.names[own] == others.names[its],
            (own, its) => own == its,
        };
        std::ptr::eq(self.entry, other.entry)
            && has_same_origin
            && (&self.name, self.number, self.slack) == (&other.name, other.number, other.slack)
            && task(self).map(|id| &program.tasks[id]) == task(other).map(|id| &others.tasks[id])
    }

    pub fn needs(&self, need: Need) -> bool {
        self.entry.needs.contains(&need)
    }

    /// The index of the name in its value, if that is of this kind.
    pub fn name_of(&self, kind: Namespace) -> Option<u16> {
        matches!(self.entry.takes, Takes::Name(it) | Takes::NumberByName(it, _) if it == kind)
            .then_some(self.id)
    }
}

/// `step` times a random whole number from `low` to `high`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RandomRange {
    pub low: i32,
    pub high: i32,
    pub step: i32,
}

impl RandomRange {
    /// A range of one value leaves the random stream as it is.
    #[inline]
    pub fn draw(self, random: &mut Random) -> i32 {
        self.step
            * if self.low == self.high { self.low } else { random.range(self.low..=self.high) }
    }
}
