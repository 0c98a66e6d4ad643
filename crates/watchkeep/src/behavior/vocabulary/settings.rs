//! The tables of a behaviour file, with each key's shape, default and help.
//!
//! The compiler takes a table's keys by position, so a new one goes at the end.

use super::arguments::{ACTION_LIST, RULE_LIST, SCORE_PART};
use super::shape::Fallback::*;
use super::shape::Shape::*;
use super::shape::{Derived, Setting, Shape, setting};
use crate::behavior::units::*;
use crate::names::Namespace::*;

const PLACES: Shape = List(&NewName(Place));
const SIGNALS: Shape =
    Either(&[Map(&NewName(Signal), &Either(&[Number(SIGNAL), Flag])), List(&NewName(Signal))]);
const ZONES: Shape = List(&Text("zone"));

#[rustfmt::skip]
pub(crate) static FILE: [Setting; 29] = [
    setting("version", Whole(VERSION), Required, "The version of the file format."),
    setting("name", Text("name"), Unset, "A name for the host, which may pick a sprite by it."),
    setting("start", Name(State), Required, "The state that an agent begins in."),
    setting("places", PLACES, Unset, "Places that the host must give each agent."),
    setting("optional_places", PLACES, Unset, "Places that the host may leave out, or that the agent remembers."),
    setting("timers", List(&NewName(Timer)), Unset, "Timers, which `set_timer` sets and the condition `timer` tests."),
    setting("signals", SIGNALS, Unset, "Numbers that an agent shares with the host, such as health, with their starting values."),
    setting("speed", Number(SPEED), Is(4.0), "How fast it moves, unless its state says otherwise."),
    setting("turn_speed", Number(TURN_SPEED), Is(450.0), "How fast it turns."),
    setting("on_birth", ACTION_LIST, Unset, "Actions that run once, in the agent's first tick."),
    setting("sight", Table(&SIGHT), Unset, "It sees threats, unless a wall is in the way. Without this it is blind."),
    setting("hearing", Table(&HEARING), Unset, "It hears noises. Without this it is deaf."),
    setting("memory", Table(&MEMORY), Unset, "What it hears or sees becomes a lead: a place that it can go and check."),
    setting("suspicion", Table(&SUSPICION), Unset, "A meter from 0 to 100 that rises with what it notices."),
    setting("body", Table(&BODY), Unset, "It takes up room, turns at a limited rate, and can look about."),
    setting("squad", Table(&SQUAD), Unset, "How it reports to a squad and hunts with it. Without this it joins none."),
    setting("flock", Table(&FLOCK), Unset, "How it keeps with others of its behaviour, after the action `flock`."),
    setting("patterns", Map(&NewName(Pattern), &List(&Derived(Derived::Step))), Unset, "Sequences of actions, waits, repeats and random choices. The action `play` starts one."),
    setting("nets", Map(&NewName(Net), &Table(&NET)), Unset, "Neural nets. The action `net` runs one."),
    setting("shared", Map(&NewName(SharedRules), &RULE_LIST), Unset, "Lists of rules for several states. A state names one as `first`."),
    setting("states", Map(&NewName(State), &Table(&STATE)), Unset, "The states of its state machine."),
    setting("extends", Text("behaviour"), Unset, "A stock behaviour or another file to begin from. This file gives only what differs."),
    setting("squad_signals", SIGNALS, Unset, "Signals that have one value for a whole squad."),
    setting("world_signals", SIGNALS, Unset, "Signals that have one value for all agents."),
    setting("kinds", Map(&Text("kind"), &Table(&KIND)), Unset, "How it treats each kind of noise, target or trail."),
    setting("target", Table(&TARGET), Unset, "How it picks one threat as its target, and keeps it."),
    setting("links", List(&Text("link")), Unset, "The kinds of link that it takes, such as ladders. By default it takes all."),
    setting("positions", Map(&NewName(Position), &Table(&POSITION)), Unset, "Ways to score nearby points, for `take_position`."),
    setting("tokens", Map(&NewName(Token), &Whole(MEMBERS)), Unset, "How many squad mates may hold each token at once, such as one to attack."),
];

#[rustfmt::skip]
pub(crate) static STATE: [Setting; 8] = [
    setting("remembers", Flag, Unset, "With false, it takes no new leads in this state. By default it is as the parent, or true."),
    setting("first", Name(SharedRules), Unset, "A shared list, whose rules are tried before the state's own."),
    setting("speed", Number(SPEED), Unset, "Its speed in this state. By default it is the parent's, or the file's."),
    setting("on_entry", ACTION_LIST, Unset, "Actions that run when the state is entered."),
    setting("rules", RULE_LIST, Unset, "Rules, tried in order whenever it thinks, until one changes the state."),
    setting("on_exit", ACTION_LIST, Unset, "Actions that run when the state is left."),
    setting("parent", Name(State), Unset, "The state that this one is nested in. Both are active, and the parent's rules come first."),
    setting("initial", Name(State), Unset, "The nested state that is entered with this one."),
];

#[rustfmt::skip]
pub(crate) static SIGHT: [Setting; 7] = [
    setting("range", Number(LENGTH), Unset, "How far it sees. By default there is no limit."),
    setting("near", Number(LENGTH), Is(0.0), "A target within this distance is near."),
    setting("angle", Number(ANGLE), Unset, "The whole width of its cone of sight. By default it sees all round."),
    setting("peripheral", Table(&PERIPHERAL), Unset, "A second cone, wider and shorter."),
    setting("keep_range", Number(LENGTH), Unset, "How far it follows a target that it already sees. By default this is `range`."),
    setting("dark_range", Number(LENGTH), Unset, "How far it sees an unlit target. By default this is `range`."),
    setting("touch", Number(LENGTH), Is(0.0), "Within this distance it sees in any direction and any light."),
];

#[rustfmt::skip]
pub(crate) static PERIPHERAL: [Setting; 2] = [
    setting("angle", Number(ANGLE), Required, "The whole width of this cone."),
    setting("range", Number(LENGTH), Unset, "How far this cone reaches. By default it is as far as the main one."),
];

#[rustfmt::skip]
pub(crate) static HEARING: [Setting; 2] = [
    setting("range", Number(LENGTH), Unset, "How far it hears a noise of loudness 1. By default there is no limit."),
    setting("through_walls", Flag, Switch(true), "With false, sound goes round walls, which needs a `range`."),
];

#[rustfmt::skip]
pub(crate) static MEMORY: [Setting; 4] = [
    setting("capacity", Whole(CAPACITY), Unset, "How many leads it keeps. By default there is no limit."),
    setting("drop", List(&Words(&["reached", "unreachable"])), Unset, "When the top lead is dropped: once it is reached, or if no path leads there."),
    setting("forget_after", Number(TIME), Unset, "How long it remembers anything. By default it never forgets."),
    setting("importance", Table(&LEAD_IMPORTANCE), Unset, "Ranks its leads by their source and age. By default the newest is on top."),
];

#[rustfmt::skip]
pub(crate) static LEAD_IMPORTANCE: [Setting; 3] = [
    setting("sighting", Number(IMPORTANCE), Is(1.0), "The importance of something that it saw."),
    setting("noise", Number(IMPORTANCE), Is(1.0), "The importance of a noise."),
    setting("door", Number(IMPORTANCE), Is(1.0), "The importance of a door left open."),
];

#[rustfmt::skip]
pub(crate) static SUSPICION: [Setting; 7] = [
    setting("sight", Number(POINTS_PER_SECOND), Is(100.0), "Points for a second of clear sight of a threat."),
    setting("noise", Number(POINTS), Is(0.0), "Points for a tick in which it hears anything."),
    setting("door", Number(POINTS), Is(0.0), "Points for a door left open. At 0 it notices none."),
    setting("ceiling", Number(POINTS), Is(100.0), "Noises and doors raise suspicion no higher."),
    setting("drain", Number(POINTS_PER_SECOND), Is(10.0), "Points lost in each second after the grace time."),
    setting("grace", Number(TIME), Is(0.0), "How long suspicion holds after the last thing noticed."),
    setting("levels", List(&Table(&LEVEL)), Unset, "Named levels for the condition `suspicion`, the lowest first."),
];

#[rustfmt::skip]
pub(crate) static LEVEL: [Setting; 3] = [
    setting("name", NewName(Level), Required, "The level's name."),
    setting("enter", Number(POINTS), Required, "The level is reached at so many points."),
    setting("leave", Number(POINTS), Unset, "It is left again at so many. By default it is left below `enter`."),
];

#[rustfmt::skip]
pub(crate) static BODY: [Setting; 3] = [
    setting("radius", Number(RADIUS), Is(0.4), "The radius of its body."),
    setting("patience", Number(TIME), Is(3000.0), "How long it gets nowhere before it counts as stuck."),
    setting("acceleration", Number(ACCELERATION), Unset, "What the host's physics can do. By default this is measured."),
];

#[rustfmt::skip]
pub(crate) static SQUAD: [Setting; 9] = [
    setting("shout", Number(SHOUT), Is(14.0), "How far a shout carries."),
    setting("radio_delay", Number(TIME), Is(400.0), "How long a report by radio takes."),
    setting("alarm", Name(Place), Unset, "The place that one member is chosen to run for."),
    setting("target_speed", Number(SPEED), Is(5.0), "How fast the squad expects a lost target to move. Set it to the player's speed."),
    setting("range", Number(STEPS), Is(100.0), "How far from the clue they search."),
    setting("persistence", Number(TIME), Is(30_000.0), "They give up so long after the last clue."),
    setting("thoroughness", Number(PERCENT), Is(100.0), "Below 100, they also give up once their search had this chance of success."),
    setting("foresight", Number(PERCENT), Is(40.0), "The chance that they give to the target watching them and keeping away."),
    setting("cuts_off", Flag, Switch(true), "Whether they keep out of each other's tracks, and so come from several sides."),
];

#[rustfmt::skip]
pub(crate) static FLOCK: [Setting; 5] = [
    setting("range", Number(LENGTH), Required, "How far off a mate counts."),
    setting("spacing", Number(LENGTH), Unset, "Nearer than this, a mate is in its way. By default it is a third of `range`."),
    setting("separation", Number(FLOCK_WEIGHT), Is(3.0), "The push away from each mate that is in its way."),
    setting("alignment", Number(FLOCK_WEIGHT), Is(1.0), "The pull toward the way that its mates go."),
    setting("cohesion", Number(FLOCK_WEIGHT), Is(1.0), "The pull toward the middle of its mates."),
];

#[rustfmt::skip]
pub(crate) static TARGET: [Setting; 4] = [
    setting("by", Words(&["path", "line"]), FirstWord, "How the distance to a threat is measured. A straight line suits a gunner."),
    setting("margin", Number(PERCENT), Is(25.0), "How much better another threat must be before it switches."),
    setting("patience", Number(TIME), Is(1000.0), "How long it keeps a target that is out of sight while another is in sight."),
    setting("forget_after", Number(TIME), Unset, "How long it keeps a target that is out of sight. By default it is as for `memory`."),
];

#[rustfmt::skip]
pub(crate) static KIND: [Setting; 10] = [
    setting("suspicion", Number(POINTS_PER_SECOND), Unset, "Points for a second of seeing such a threat, or at once for anything else."),
    setting("ceiling", Number(POINTS), Unset, "This kind raises suspicion no higher."),
    setting("importance", Number(IMPORTANCE), Unset, "Ranks its leads, and threats as targets. At 0 it leaves no lead."),
    setting("once", Flag, Switch(false), "Each agent notices such a thing once, on any team, as if it were a noise."),
    setting("threat", Flag, Switch(true), "With false it is never a threat, whatever its team."),
    setting("needs_light", Flag, Switch(true), "With false it is seen as in full light."),
    setting("allowed_in", ZONES, Unset, "It is a disguise, which passes in these kinds of zone."),
    setting("barred_from", ZONES, Unset, "It is a disguise, which fails in these kinds of zone."),
    setting("fails_within", Number(LENGTH), Unset, "It is a disguise, which fails this near to the agent."),
    setting("trail", Table(&TRAIL), Unset, "The agent notices trails of this kind."),
];

#[rustfmt::skip]
pub(crate) static TRAIL: [Setting; 2] = [
    setting("range", Number(TRAIL_RANGE), Is(3.0), "How far off it notices a trail."),
    setting("by", Words(&["smell", "sight"]), FirstWord, "The sense that it notices the trail with."),
];

#[rustfmt::skip]
pub(crate) static POSITION: [Setting; 5] = [
    setting("range", Number(POSITION_RANGE), Is(8.0), "How far it would walk."),
    setting("require", Derived(Derived::Requirements), Unset, "A point that fails any of these is left out."),
    setting("score", List(&Table(&POSITION_PART)), Unset, "The parts that add up to a point's score."),
    setting("review", Number(TIME), Unset, "How often it chooses again. By default it never does."),
    setting("bonus", Number(SCORE), Is(0.1), "Added to the score of the point that it already has."),
];

#[rustfmt::skip]
pub(crate) static POSITION_PART: [Setting; 4] = [
    setting("of", Derived(Derived::Measure), Required, "What is measured about the point."),
    // A flag needs no ends.
    Setting { fallback: Unset, ..SCORE_PART[1] },
    Setting { fallback: Unset, ..SCORE_PART[2] },
    Setting { ..SCORE_PART[3] },
];

#[rustfmt::skip]
pub(crate) static REQUIREMENT: [Setting; 4] = [
    setting("above", Number(LENGTH), Unset, "The measure must be more than this."),
    setting("below", Number(LENGTH), Unset, "The measure must be less than this."),
    setting("at_least", Number(LENGTH), Unset, "The measure must be this or more."),
    setting("at_most", Number(LENGTH), Unset, "The measure must be this or less."),
];

#[rustfmt::skip]
pub(crate) static NET: [Setting; 4] = [
    setting("inputs", List(&Table(&NET_INPUT)), Required, "What the net reads."),
    setting("hidden", List(&Whole(NEURONS)), Unset, "The size of each hidden layer."),
    setting("outputs", List(&Table(&NET_OUTPUT)), Required, "What the net sets."),
    setting("weights", List(&List(&Number(NET_WEIGHT))), Required, "A row for each hidden neuron and output, with the bias last. An empty list is all 0."),
];

#[rustfmt::skip]
pub(crate) static NET_INPUT: [Setting; 2] = [
    setting("name", Derived(Derived::NetInput), Required, "A measurement or a signal."),
    setting("range", Interval(SIGNAL), Unset, "The values that the net reads as -1 and 1."),
];

#[rustfmt::skip]
static NET_OUTPUT: [Setting; 2] = [
    setting("name", Derived(Derived::NetOutput), Required, "An action that takes a number, or a signal."),
    setting("range", Interval(SIGNAL), Required, "The values that the net's -1 and 1 stand for."),
];
