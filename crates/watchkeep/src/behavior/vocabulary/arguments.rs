//! The tables inside rules, conditions, actions and patterns, described as in `settings`.

use super::shape::Fallback::*;
use super::shape::Shape::*;
use super::shape::{Derived, Setting, Shape, setting};
use crate::behavior::units::*;
use crate::names::Namespace::{Level, Place, State};

pub(super) const ACTION_LIST: Shape = List(&Derived(Derived::Action));
pub(super) const RULE_LIST: Shape = List(&Derived(Derived::Rule));
const STEP_LIST: Shape = List(&Derived(Derived::Step));
pub(crate) const KINDS: Shape = Either(&[Text("kind"), List(&Text("kind"))]);
/// Where a position is taken from.
pub(crate) static ORIGIN: Shape =
    Either(&[Words(&["here", "lead", "target"]), Name(Place), SomeOf(&FILTER)]);
/// The same, or a word for no position.
pub(crate) static ORIGIN_OR_NOTHING: Shape =
    Either(&[Words(&["here", "lead", "target", "nothing"]), Name(Place), SomeOf(&FILTER)]);

#[rustfmt::skip]
pub(crate) static RULE: [Setting; 7] = [
    setting("if", Derived(Derived::Conditions), Unset, "The rule applies if all of these hold. With none it always applies."),
    setting("do", ACTION_LIST, Unset, "Actions that run when the rule applies."),
    setting("enter", Name(State), Unset, "The state to change to."),
    setting("interrupt", Name(State), Unset, "The state to change to, remembering this one for `resume`."),
    setting("resume", True, Unset, "Go back to the state that was last interrupted."),
    setting("choose", List(&Table(&OPTION)), Unset, "Enter the option with the highest score."),
    setting("bonus", Number(SCORE), Is(0.1), "With `choose`: added to the score of the option that is active."),
];

#[rustfmt::skip]
pub(crate) static OPTION: [Setting; 5] = [
    setting("enter", Name(State), Required, "The state that this option enters."),
    setting("if", Derived(Derived::Conditions), Unset, "The option is left out unless all of these hold."),
    setting("do", ACTION_LIST, Unset, "Actions that run when the option is taken."),
    setting("base", Number(SCORE), Is(0.0), "The option's score before its parts."),
    setting("score", List(&Table(&SCORE_PART)), Unset, "The parts that add to its score."),
];

#[rustfmt::skip]
pub(crate) static SCORE_PART: [Setting; 4] = [
    setting("of", Derived(Derived::ScoreInput), Required, "A signal, the distance to a place, or what a condition measures."),
    setting("from", Number(SIGNAL), Required, "At this value the part adds 0."),
    setting("to", Number(SIGNAL), Required, "At this value the part adds its whole weight."),
    setting("weight", Number(SCORE), Is(1.0), "The most that the part adds."),
];

/// The unit is that of the condition.
#[rustfmt::skip]
pub(crate) static BOUNDS: [Setting; 5] = [
    setting("below", Number(SIGNAL), Unset, "It is less than this."),
    setting("equals", Number(SIGNAL), Unset, "It is exactly this."),
    setting("above", Number(SIGNAL), Unset, "It is more than this."),
    setting("at_least", Number(SIGNAL), Unset, "It is this or more."),
    setting("at_most", Number(SIGNAL), Unset, "It is this or less."),
];

#[rustfmt::skip]
pub(crate) static LEVEL_BOUNDS: [Setting; 2] = [
    setting("at_least", Name(Level), Unset, "It has reached this level."),
    setting("below", Name(Level), Unset, "It has not reached this level."),
];

#[rustfmt::skip]
pub(crate) static FILTER: [Setting; 3] = [
    setting("kind", KINDS, Unset, "A kind that the host gives, or a list for any of them."),
    setting("team", Words(&["hostile", "neutral", "friendly"]), Unset, "How its team relates to the agent's. Only sight can tell."),
    setting("not", Flag, Switch(false), "With true, the condition holds when there is no such thing."),
];

#[rustfmt::skip]
pub(crate) static TASK: [Setting; 4] = [
    setting("name", Text("task"), Required, "The name that the host knows the task by."),
    setting("args", Map(&Text("argument"), &Either(&[Number(TASK_ARG), Flag, Text("text")])), Unset, "Values to hand to the host."),
    setting("timeout", Number(TIME), Unset, "The task fails if the host has not finished it after this long."),
    setting("on", Words(&["target", "lead"]), FirstWord, "What the task is about."),
];

#[rustfmt::skip]
pub(crate) static SPOT: [Setting; 3] = [
    setting("kind", Text("kind"), Required, "The kind of spot."),
    setting("near", ORIGIN, Unset, "It takes the spot nearest to this. By default that is where it stands."),
    setting("within", Number(LENGTH), Unset, "How far from there the spot may be. By default there is no limit."),
];

#[rustfmt::skip]
pub(crate) static SEEK: [Setting; 2] = [
    setting("speed", Number(SPEED), Required, "How fast it climbs or sinks."),
    setting("slack", Number(LENGTH), Is(0.0), "Within this distance of the height, it stops."),
];

#[rustfmt::skip]
pub(crate) static FACTORS: [Setting; 3] = [
    setting("sight", Random(FACTOR), Unset, "The factor for how far it sees."),
    setting("hearing", Random(FACTOR), Unset, "The factor for how far it hears."),
    setting("speed", Random(FACTOR), Unset, "The factor for its speed."),
];

/// The steps of a pattern that are not actions.
#[rustfmt::skip]
pub(crate) static PATTERN_STEPS: [Setting; 3] = [
    setting("wait", Either(&[Random(TIME), Words(&["task"])]), Unset, "Let this long go by, or wait until no task is running."),
    setting("repeat", Table(&REPEAT), Unset, "Take some steps several times, or for ever."),
    setting("choose", List(&Table(&RANDOM_OPTION)), Unset, "Take one of these options at random."),
];

#[rustfmt::skip]
pub(crate) static REPEAT: [Setting; 2] = [
    setting("times", Random(REPEATS), Unset, "How many times. By default it is for ever, which needs a `wait`."),
    setting("steps", STEP_LIST, Required, "The steps to repeat."),
];

#[rustfmt::skip]
pub(crate) static RANDOM_OPTION: [Setting; 2] = [
    setting("weight", Number(CHOICE_WEIGHT), Is(1.0), "How likely this option is, compared with the others."),
    setting("steps", STEP_LIST, Required, "The steps of this option."),
];
