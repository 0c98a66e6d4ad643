//! What a playtest finds.

use watchkeep::Recording;

use super::body::FloorPoint;
use super::step::Step;
use crate::answer::Limit;
use crate::host_model::Missing;

/// The wins of a [`Playtest`](super::Playtest). If there are none, the level may still be winnable.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings<A> {
    /// Each by a different route. The one with the most slack is first, and of equals the quickest.
    pub wins: Vec<Win<A>>,
    /// The centres of the cells that every one of those routes crosses or touches, in the order of the
    /// first. It is empty unless there are several.
    #[doc(alias("chokepoints", "bottlenecks"))]
    pub must_pass: Vec<FloorPoint>,
    /// What the behaviours may ask for and the [model](crate::HostModel) does not supply. No win
    /// depends on these.
    pub missing: Vec<Missing>,
    /// How many states were stored, over all searches.
    pub states: usize,
    /// Why there are fewer wins than were asked for, or why the last one's slack was not measured in full.
    pub limit: Option<Limit>,
}

/// A win that has been replayed from the start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Win<A> {
    /// What the player does, each with the tick at which he begins it. That is an index into `path`.
    pub steps: Vec<(usize, Step<A>)>,
    /// Where he is at the start, and after each tick.
    pub path: Vec<FloorPoint>,
    /// How long it takes. A quicker win may exist.
    pub seconds: f32,
    /// He still wins if he sets off so many seconds early or late, from the start or from any one of
    /// his waits. He may make up the time in later waits. Errors of 0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1,
    /// 1.5, 2 and 3 seconds are tried. Play that needs something [missing](Findings::missing) counts as
    /// a loss.
    pub slack: f32,
    /// It opens in the debugger.
    pub recording: Recording,
}
