//! Scripted scenes that pin down what agents do, tick by tick, on every platform.
//!
//! Each scene writes a [`Trace`] through the public API alone. `golden.txt` holds the hashes of
//! those traces. A change to the library's insides must leave that file as it is.

mod cast;
pub mod check;
mod creatures;
pub mod exchange;
pub mod fixtures;
mod games;
mod guards;
mod host;
mod trace;

pub use trace::Trace;

/// Whatever went wrong in a scene.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A script that runs a world and writes down what happens in it.
pub struct Scene {
    /// Its name in `golden.txt`.
    pub name: String,
    script: Box<dyn Fn(&mut Trace) -> Result>,
}

impl Scene {
    fn new(name: impl Into<String>, script: impl Fn(&mut Trace) -> Result + 'static) -> Self {
        Self { name: name.into(), script: Box::new(script) }
    }

    /// Plays the scene.
    ///
    /// # Panics
    /// If the library refuses a call of the script.
    pub fn play(&self) -> Trace {
        let mut trace = Trace::default();
        (self.script)(&mut trace).unwrap_or_else(|error| panic!("{}: {error}", self.name));
        trace
    }
}

/// Every scene, in the order of `golden.txt`.
pub fn scenes() -> Vec<Scene> {
    let groups = [
        guards::scenes(),
        creatures::scenes(),
        games::scenes(),
        fixtures::scenes(),
        cast::scenes(),
    ];
    groups.into_iter().flatten().collect()
}
