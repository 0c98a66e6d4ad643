//! Behaviours. `compile` turns a TOML file into a `program`, which a `mind` runs. Both get the
//! meaning of each condition and action from the `vocabulary`.

mod check;
mod compile;
mod diagram;
mod explain;
mod flock;
mod mind;
mod net;
mod pattern;
mod program;
mod units;
mod vocabulary;
mod weights;

use std::sync::{Arc, LazyLock};

pub(crate) use explain::{FiredRule, cells, seconds};
pub(crate) use flock::{FlockDef, Neighbor};
pub(crate) use mind::{Context, Goal, Mind, Navigation, Outbox, Patrol, SteeringMode, Stop};
pub(crate) use net::Port;
pub(crate) use program::{Parts, Program};
pub(crate) use vocabulary::{Aspect, WANTED_Y};

use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Field, Reader, Writer};
use crate::names::Kind;

/// How an agent senses, remembers and decides: a state machine, compiled from a behaviour file.
/// Clones are cheap.
///
/// `docs/behaviors.md` in the repository is the reference for the file, and the [stock
/// guard](Behavior::guard) a full example. A file measures in cells and milliseconds.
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
    source: Box<str>,
    /// A hash of the file's values. Its comments, layout and `name` make no difference.
    checksum: u64,
}

impl Behavior {
    /// The largest behaviour file, in bytes of UTF-8.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a behaviour file.
    ///
    /// # Errors
    /// [`Error::Behavior`], with the line, the column and the cause of each of the file's errors.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let (program, checksum) = compile::compile(without_bom(text))?;
        Ok(Self(Arc::new(Compiled { program, source: text.into(), checksum })))
    }

    /// The classic sentry. An agent with this behaviour needs a place called `alarm`.
    ///
    /// ```toml
    #[doc = include_str!("../../behaviors/sentry.toml")]
    /// ```
    pub fn sentry() -> Self {
        static SENTRY: LazyLock<Behavior> =
            LazyLock::new(|| stock(include_str!("../../behaviors/sentry.toml")));
        SENTRY.clone()
    }

    /// A guard for stealth games, with a cone of sight, suspicion and a body. Give it a
    /// [route](crate::AgentDef::with_route), and any number of places called `alarm`. In a
    /// [squad](crate::AgentDef::with_squad) it hunts with the others.
    ///
    /// ```toml
    #[doc = include_str!("../../behaviors/guard.toml")]
    /// ```
    pub fn guard() -> Self {
        static GUARD: LazyLock<Behavior> =
            LazyLock::new(|| stock(include_str!("../../behaviors/guard.toml")));
        GUARD.clone()
    }

    /// The classic crow, for a world [without a grid](crate::WorldDef::without_grid) that is
    /// measured in pixels. It dodges the nearest target.
    ///
    /// ```toml
    #[doc = include_str!("../../behaviors/crow.toml")]
    /// ```
    pub fn crow() -> Self {
        static CROW: LazyLock<Behavior> =
            LazyLock::new(|| stock(include_str!("../../behaviors/crow.toml")));
        CROW.clone()
    }

    /// The text that it was read from. A stock behaviour's text is a good start for your own.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The file's `name`, by which a host may pick a sprite.
    pub fn name(&self) -> Option<&str> {
        self.program().name.as_deref()
    }

    /// The names of the states, in alphabetical order.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names(Kind::State)
    }

    /// The name of the state that an agent begins in.
    pub fn start_state(&self) -> &str {
        &self.program().names[self.program().start]
    }

    /// Each pair of states such that some rule leads from the first to the second, in order.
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
        self.names(Kind::Place)
    }

    /// The names of its signals: the blackboard values that an agent and its host
    /// [share](crate::World::set_agent_signal).
    #[doc(alias = "blackboard")]
    pub fn signals(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names(Kind::Signal)
    }

    /// The source without a byte-order mark. The program's offsets refer to this.
    fn text(&self) -> &str {
        without_bom(self.source())
    }

    #[inline]
    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }

    fn names(&self, kind: Kind) -> impl ExactSizeIterator<Item = &str> {
        self.program().names.of(kind).iter().map(|name| &**name)
    }

    pub(crate) fn checksum(&self) -> u64 {
        self.0.checksum
    }
}

/// Two are equal if they were read from the same text.
impl PartialEq for Behavior {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.checksum() == other.checksum() && self.source() == other.source())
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

fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

fn stock(text: &str) -> Behavior {
    Behavior::from_toml(text).expect("the stock behaviours are checked by the tests")
}
