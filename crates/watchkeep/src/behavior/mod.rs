//! Behaviours: TOML files (`v1`), checked and compiled (`compile`) to a `program` that a `mind`
//! runs.

mod compile;
mod mind;
mod program;
mod v1;

use std::sync::{Arc, LazyLock};

pub(crate) use mind::{Mind, Outcome};
pub(crate) use program::Program;

use crate::checksum::Checksum;
use crate::error::Error;

/// How an agent senses, remembers and decides: a compiled behaviour file. Clones are cheap.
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
    /// Of the program, so that comments and layout make no difference.
    checksum: u64,
}

impl Behavior {
    /// The largest behaviour file, in bytes of UTF-8.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a behaviour file.
    ///
    /// # Errors
    /// [`Error::Behavior`], with the line, the column and the cause.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let program = compile::compile(text)?;
        Ok(Self(Arc::new(Compiled { checksum: Checksum::of(&program), program })))
    }

    /// The classic sentry. An agent with this behaviour needs a place called `alarm`.
    ///
    /// ```toml
    #[doc = include_str!("../../behaviors/sentry.toml")]
    /// ```
    pub fn sentry() -> Self {
        static SENTRY: LazyLock<Behavior> = LazyLock::new(|| {
            Behavior::from_toml(include_str!("../../behaviors/sentry.toml"))
                .expect("the stock behaviours are checked by the tests")
        });
        SENTRY.clone()
    }

    /// The names of the states, in alphabetical order.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &str> {
        self.program().states.iter().map(|state| &*state.name)
    }

    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }

    pub(crate) fn checksum(&self) -> u64 {
        self.0.checksum
    }
}
