//! Finds out whether a level of your game can be won.
//!
//! | Your game | Implement | And run |
//! |---|---|---|
//! | Has turns, or any other list of moves | [`Game`] | A [`Solver`], which can also prove that there is no win |
//! | Runs in real time, with its agents in a [`World`](watchkeep::World) | [`Rules`] | A [`Playtest`], which brings its own player |
//!
//! Every win is replayed from the start before it is reported. Like `watchkeep`, this crate uses no
//! clock and starts no thread, so the same question always gets the same answer.
//!
//! ```
//! use watchkeep_solver::{Game, Outcome, SolveStatus, Solver};
//!
//! /// Reach a number exactly, by doubling and by adding three.
//! struct Reach(u32);
//!
//! impl Game for Reach {
//!     type State = u32;
//!     type Move = char;
//!
//!     fn moves(&self, _: &u32, moves: &mut Vec<char>) {
//!         moves.extend(['*', '+']);
//!     }
//!
//!     fn play(&self, number: &mut u32, sign: &char) -> u32 {
//!         *number = if *sign == '*' { *number * 2 } else { *number + 3 };
//!         1
//!     }
//!
//!     fn outcome(&self, number: &u32) -> Outcome {
//!         match number.cmp(&self.0) {
//!             std::cmp::Ordering::Less => Outcome::Playing,
//!             std::cmp::Ordering::Equal => Outcome::Won,
//!             std::cmp::Ordering::Greater => Outcome::Lost,
//!         }
//!     }
//!
//!     fn exact_hash(&self, number: &u32) -> Option<u128> {
//!         Some((*number).into())
//!     }
//! }
//!
//! let status = |goal| Solver::new().solve(&Reach(goal), &1, &mut |_| true).status;
//! assert_eq!(status(11), SolveStatus::Solved(vec!['+', '*', '+']));
//! assert_eq!(status(12), SolveStatus::Unsolvable);
//! ```

#![forbid(unsafe_code)]

mod answer;
mod eager;
mod game;
mod host_model;
mod lazy;
mod playtest;
mod snapshots;
mod solver;
mod tree;
mod workers;
mod world_size;

pub use answer::{Answer, Limit, SolveStatus};
pub use game::{CoarseHashes, Game, Outcome};
pub use host_model::{HostModel, Missing};
pub use playtest::{Body, Findings, FloorPoint, Player, Playtest, PlaytestError, Rules, Step, Win};
pub use solver::{Solver, Strategy};
