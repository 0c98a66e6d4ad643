//! What a plan is made of.

use watchkeep::{Cell, LinkId, Vec2};

/// One step of the player's plan. Positions and cells are on the floor where he is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step<A> {
    /// He runs straight to that position.
    GoTo(Vec2),
    /// He stops in the middle of his cell, for so many seconds.
    Wait(f32),
    /// He throws something, which makes a noise at that position.
    Throw(Vec2),
    /// He opens the door beside him.
    Open(Cell),
    /// He closes it, and locks it if it was locked at the start.
    Close(Cell),
    /// He takes the link on which he stands.
    TakeLink(LinkId),
    /// He does one of the game's own [actions](super::Rules::actions).
    Act(A),
}
