//! Behaviours. `compile` turns a TOML file into a `program`, which a `mind` runs. Both get the
//! meaning of each condition and action from the `vocabulary`.

mod awaited;
mod check;
mod compile;
mod diagram;
mod explain;
mod flock;
mod mind;
mod net;
mod pattern;
mod probe;
mod program;
mod schema;
mod scores;
mod source;
mod units;
mod vocabulary;
mod weights;

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

pub(crate) use explain::{FiredRule, decimal, decimal_beside, seconds};
pub(crate) use flock::{FlockDef, Neighbor};
pub(crate) use mind::{
    Answer, Claim, Context, Goal, Leader, Mind, Navigation, Opening, Order, Outbox, Patrol,
    SignalChange, SteeringMode, Stop, Wanted,
};
pub(crate) use net::Port;
pub(crate) use probe::{Candidate, Probe};
pub(crate) use program::{Parts, Program, Sharing};
pub(crate) use vocabulary::{Aspect, WANTED_Y, action};

use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Field, Reader, Writer};
use crate::math::ONE;
use crate::names::{Id, Namespace, StateId};
use source::{Lines, Source};

/// The name and text of each stock behaviour.
const STOCK: [(&str, &str); 7] = [
    ("guard", include_str!("../../behaviors/guard.toml")),
    ("sentry", include_str!("../../behaviors/sentry.toml")),
    ("crow", include_str!("../../behaviors/crow.toml")),
    ("soldier", include_str!("../../behaviors/soldier.toml")),
    ("civilian", include_str!("../../behaviors/civilian.toml")),
    ("dog", include_str!("../../behaviors/dog.toml")),
    ("companion", include_str!("../../behaviors/companion.toml")),
];

/// How an agent senses, remembers and decides: a state machine, compiled from a behaviour file.
/// Clones are cheap.
///
/// In the repository, `docs/reference/behaviors.md` explains the file, and `vocabulary.md` beside it
/// lists the keys. The [stock guard](Behavior::guard) is a full example. A file measures in cells and
/// milliseconds.
///
/// ```
/// use watchkeep::Behavior;
///
/// let dog = Behavior::from_toml(
///     r#"
///     version = 1
///     start = "dozing"
///
///     [hearing]
///     range = 6
///
///     [states.dozing]
///     rules = [{ if = { hears = true }, do = [{ emit = "bark" }] }]
///     "#,
/// )?;
/// assert!(dog.states().eq(["dozing"]));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[doc(alias("state machine", "fsm"))]
#[derive(Clone, Debug)]
pub struct Behavior(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    program: Program,
    source: Source,
    /// A hash of its values, inherited or not. Comments, layout and `name` make no difference.
    checksum: u64,
    /// For each state. Only a solver asks for them.
    awaited_signals: OnceLock<Vec<Vec<awaited::Awaited>>>,
}

impl Behavior {
    /// The largest behaviour file, in bytes of UTF-8.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a behaviour file. It may extend a stock behaviour.
    ///
    /// # Errors
    /// [`Error::Behavior`], with the line, the column and the cause of each of the file's errors.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::from_toml_with(text, |_| Err("only a stock behaviour can be extended here"))
    }

    /// Reads a behaviour file that may extend one of your own. `read` is given each name in an
    /// `extends` that is not a stock behaviour's, and returns that file's text.
    ///
    /// ```
    /// use watchkeep::Behavior;
    ///
    /// let read = |name: &str| match name {
    ///     "sharp.toml" => Ok("version = 1\nextends = 'guard'\nsight.range = 10".to_owned()),
    ///     _ => Err("there is no such file"),
    /// };
    /// let captain = Behavior::from_toml_with("version = 1\nextends = 'sharp.toml'\nspeed = 3", read)?;
    /// assert_eq!(captain.start_state(), "patrol");
    /// # Ok::<(), watchkeep::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Behavior`], also for an error of `read` and for files that extend each other.
    pub fn from_toml_with<E: std::fmt::Display>(
        text: &str,
        mut read: impl FnMut(&str) -> Result<String, E>,
    ) -> Result<Self, Error> {
        Self::compile(text, &mut |name| match STOCK.iter().find(|stock| stock.0 == name) {
            Some((_, text)) => Ok(text.to_string()),
            None => read(name).map_err(|cause| {
                let names = Vec::from_iter(STOCK.iter().map(|stock| stock.0)).join("\", \"");
                format!("{cause}; the stock behaviours are \"{names}\"")
            }),
        })
    }

    /// Reads a behaviour with the given bases, even in place of stock ones, which may have changed.
    pub(crate) fn with_bases(text: &str, bases: &[(String, String)]) -> Result<Self, Error> {
        Self::compile(text, &mut |name| {
            let base = bases.iter().find(|base| base.0 == name);
            base.map(|base| base.1.clone()).ok_or_else(|| "it is missing".into())
        })
    }

    fn compile(text: &str, read: compile::ReadBase<'_>) -> Result<Self, Error> {
        let (program, source, checksum) = compile::compile(text, read)?;
        Ok(Self(Arc::new(Compiled { program, source, checksum, awaited_signals: OnceLock::new() })))
    }

    /// The stock behaviour of that name, such as `"guard"`.
    pub fn stock(name: &str) -> Option<Self> {
        static READ: [OnceLock<Behavior>; STOCK.len()] = [const { OnceLock::new() }; STOCK.len()];
        let index = Self::stock_names().position(|stock| stock == name)?;
        let read =
            || Self::from_toml(STOCK[index].1).expect("the tests check the stock behaviours");
        Some(READ[index].get_or_init(read).clone())
    }

    /// The names that [`Behavior::stock`] knows.
    pub fn stock_names() -> impl ExactSizeIterator<Item = &'static str> {
        STOCK.iter().map(|stock| stock.0)
    }

    /// The classic sentry. An agent with this behaviour needs a place called `alarm`.
    ///
    /// ```toml
    #[doc = include_str!("../../behaviors/sentry.toml")]
    /// ```
    pub fn sentry() -> Self {
        stock("sentry")
    }

    /// A guard for stealth games, with a cone of sight, suspicion and a body. Give it a
    /// [route](crate::AgentDef::with_route), and any number of places called `alarm`. In a
    /// [squad](crate::AgentDef::with_squad) it hunts with the others.
    ///
    /// ```toml
    #[doc = include_str!("../../behaviors/guard.toml")]
    /// ```
    pub fn guard() -> Self {
        stock("guard")
    }

    /// A guard who shoots, takes cover, flanks, and wakes a mate who is down. You carry out his
    /// [tasks](crate::Task).
    ///
    /// ```toml
    #[doc = include_str!("../../behaviors/soldier.toml")]
    /// ```
    pub fn soldier() -> Self {
        stock("soldier")
    }

    /// Somebody who works and chats at [spots](crate::SpotDef), flees, and fetches a guard.
    ///
    /// ```toml
    #[doc = include_str!("../../behaviors/civilian.toml")]
    /// ```
    pub fn civilian() -> Self {
        stock("civilian")
    }

    /// A guard dog, who follows a [trail](crate::World::leave_trail) of the kind `"scent"`.
    ///
    /// ```toml
    #[doc = include_str!("../../behaviors/dog.toml")]
    /// ```
    pub fn dog() -> Self {
        stock("dog")
    }

    /// Follows its [leader](crate::World::set_agent_leader), and hides near him from threats.
    ///
    /// ```toml
    #[doc = include_str!("../../behaviors/companion.toml")]
    /// ```
    pub fn companion() -> Self {
        stock("companion")
    }

    /// The classic crow, for a world [without a grid](crate::WorldDef::without_grid) that is
    /// measured in pixels. It dodges the nearest target.
    ///
    /// ```toml
    #[doc = include_str!("../../behaviors/crow.toml")]
    /// ```
    pub fn crow() -> Self {
        stock("crow")
    }

    /// The text that it was read from. A stock behaviour's text is a good start for your own.
    pub fn source(&self) -> &str {
        &self.0.source.files[0].text
    }

    /// The name and text of the behaviour that it extends, then of the one that this extends, and
    /// so on. A save holds these too, so a later change to one does not change what was saved.
    pub fn bases(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.source.files[1..].iter().map(|file| (&*file.name, &*file.text))
    }

    /// The file's `name`, by which a host may pick a sprite.
    pub fn name(&self) -> Option<&str> {
        self.program().name.as_deref()
    }

    /// The names of the states, in alphabetical order.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names(Namespace::State)
    }

    /// The state in which that one is nested.
    pub fn parent_of(&self, state: &str) -> Option<&str> {
        let program = self.program();
        let state: StateId = Id(program.names.find(Namespace::State, state)?);
        Some(&program.names[*program[state].ancestors().last()?])
    }

    /// The name of the state that an agent begins in.
    pub fn start_state(&self) -> &str {
        &self.program().names[self.program().start]
    }

    /// Each pair of states such that a rule of the first enters the second, in order.
    pub fn transitions(&self) -> Vec<(&str, &str)> {
        let program = self.program();
        let pairs = self.states().zip(&program.states).flat_map(|(from, state)| {
            let entered = program.rules_of(state).filter_map(|rule| rule.enter);
            let entered = std::collections::BTreeSet::from_iter(entered).into_iter();
            entered.map(move |to| (from, &*program.names[to]))
        });
        pairs.collect()
    }

    /// The names of the places that an agent must or may be [given](crate::AgentDef::with_place).
    pub fn places(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names(Namespace::Place)
    }

    /// The names of its signals: the blackboard values that an agent and its host
    /// [share](crate::World::set_agent_signal).
    #[doc(alias = "blackboard")]
    pub fn signals(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names(Namespace::Signal)
    }

    /// The name of each [task](crate::Task) that the file starts. A name may come more than once.
    pub fn tasks(&self) -> impl Iterator<Item = &str> {
        self.program().tasks.iter().map(|task| &*task.name)
    }

    /// The name of each event that the file [emits](crate::Event::Emitted). A name may come more than once.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.program().actions().filter(|it| it.is(const { action("emit") })).map(|it| &*it.name)
    }

    /// The signals that an agent in that state may wait for its host to set, each with the values that
    /// it waits for. A rule tests for those values, and no action of the behaviour's leads to them. The
    /// range is empty if a score or a net reads a signal that the behaviour never changes.
    pub fn awaited_signals<'b>(
        &'b self,
        state: &str,
    ) -> impl Iterator<Item = (&'b str, RangeInclusive<f32>)> + use<'b> {
        let (program, awaited) = (self.program(), &self.0.awaited_signals);
        let has_signals = !program.signals.is_empty();
        let state = has_signals.then(|| program.names.find(Namespace::State, state)).flatten();
        let of_state =
            move |state| &awaited.get_or_init(|| awaited::by_state(program))[usize::from(state)];
        let names = program.names.of(Namespace::Signal);
        let value = |fixed: i64| fixed as f32 / ONE as f32;
        let awaited = state.into_iter().flat_map(of_state);
        awaited
            .map(move |&(signal, min, max)| (&*names[usize::from(signal)], value(min)..=value(max)))
    }

    /// Whether the two differ at most in their comments, layout and `name`.
    pub fn acts_like(&self, other: &Self) -> bool {
        self.checksum() == other.checksum()
    }

    fn lines(&self) -> Lines<'_> {
        self.0.source.lines()
    }

    #[inline]
    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }

    fn names(&self, kind: Namespace) -> impl ExactSizeIterator<Item = &str> {
        self.program().names.of(kind).iter().map(|name| &**name)
    }

    pub(crate) fn checksum(&self) -> u64 {
        self.0.checksum
    }
}

/// Two are equal if they were read from the same texts.
impl PartialEq for Behavior {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.checksum() == other.checksum()
                && self.source() == other.source()
                && self.bases().eq(other.bases()))
    }
}

impl Eq for Behavior {}

/// A file holds each behaviour's text once. The fields after this one use the behaviour's names.
impl Field for Behavior {
    fn digest(&self, sum: &mut Checksum) {
        self.checksum().digest(sum);
    }

    fn save(&self, writer: &mut Writer) {
        writer.behavior = writer.intern(self, |tables| &mut tables.behaviors);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        reader.behavior = Some(reader.interned(&reader.tables.behaviors)?);
        reader.behavior().cloned()
    }
}

fn stock(name: &str) -> Behavior {
    Behavior::stock(name).expect("the table has this name")
}
