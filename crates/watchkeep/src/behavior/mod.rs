//! Behaviours: TOML files (`v1`), checked and compiled (`compile`) to a `program` that a `mind`
//! runs.

mod check;
mod compile;
mod diagram;
mod digests;
mod errands;
mod fault;
mod firing;
mod flock;
mod mind;
mod net;
mod patrol;
mod pattern;
mod perform;
mod program;
mod saved;
mod skills;
mod steer;
mod timer;
mod v1;
mod weights;

use std::sync::{Arc, LazyLock};

pub use check::Warning;
pub(crate) use errands::{Errands, Moment};
pub(crate) use firing::{Firing, cells, seconds};
pub(crate) use flock::{FlockDef, Mate};
pub(crate) use mind::{Mind, Outcome, View};
pub(crate) use net::Port;
pub(crate) use patrol::{Patrol, Stop};
pub(crate) use program::{Goal, Program};
pub(crate) use saved::Shelf;
pub(crate) use skills::{Drive, Skills};

use crate::checksum::Checksum;
use crate::error::Error;

/// How an agent senses, remembers and decides: a compiled behaviour file. Clones are cheap.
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
#[derive(Clone, Debug)]
pub struct Behavior(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    program: Program,
    source: Box<str>,
    /// Of the program, so that comments and layout make no difference.
    checksum: u64,
    /// In the open, and on a grid.
    runs_errands: [bool; 2],
    turns: bool,
}

impl Behavior {
    /// The largest behaviour file, in bytes of UTF-8.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a behaviour file.
    ///
    /// # Errors
    /// [`Error::Behavior`], with the line, the column and the cause.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let program = compile::compile(without_mark(text))?;
        let (checksum, turns) = (Checksum::of(&program), program.turns());
        let runs_errands = [false, true].map(|is_on_grid| program.runs_errands(is_on_grid));
        Ok(Self(Arc::new(Compiled { program, source: text.into(), checksum, runs_errands, turns })))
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

    /// A guard for stealth games, with a cone of sight, suspicion and a body. Give him a
    /// [route](crate::AgentDef::with_route), and any number of places called `alarm`. In a
    /// [squad](crate::AgentDef::with_squad) he hunts with the others.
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

    /// The text that it was read from. That of a stock behaviour is a start for one of your own.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The file's `name`, by which a host may pick a sprite.
    pub fn name(&self) -> Option<&str> {
        self.program().name.as_deref()
    }

    /// The names of the states, in alphabetical order.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &str> {
        self.program().states.iter().map(|state| &*state.name)
    }

    /// The name of the state that an agent begins in.
    pub fn start_state(&self) -> &str {
        &self.program().states[usize::from(self.program().start)].name
    }

    /// Each pair of states such that some rule leads from the first to the second, in order.
    pub fn transitions(&self) -> Vec<(&str, &str)> {
        let program = self.program();
        let pairs = program.states.iter().flat_map(|from| {
            let entered = program.rules_of(from).filter_map(|rule| rule.enter);
            let entered = std::collections::BTreeSet::from_iter(entered).into_iter();
            entered.map(|to| (&*from.name, &*program.states[usize::from(to)].name))
        });
        pairs.collect()
    }

    /// The names of the places that an agent must or may be [given](crate::AgentDef::with_place).
    pub fn places(&self) -> impl ExactSizeIterator<Item = &str> {
        self.program().places.iter().map(|place| &**place)
    }

    /// The names of the numbers that an agent and its host [share](crate::World::set_agent_signal).
    pub fn signals(&self) -> impl ExactSizeIterator<Item = &str> {
        self.program().signals().iter().map(|signal| &**signal)
    }

    /// The source as the program's offsets count it.
    fn text(&self) -> &str {
        without_mark(self.source())
    }

    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }

    pub(crate) fn runs_errands(&self, is_on_grid: bool) -> bool {
        self.0.runs_errands[usize::from(is_on_grid)]
    }

    fn turns(&self) -> bool {
        self.0.turns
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

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

fn stock(text: &str) -> Behavior {
    Behavior::from_toml(text).expect("the stock behaviours are checked by the tests")
}
