//! The table of actions.

use super::Aspect::*;
use super::{ActionEntry, Argument, Need, Takes};
use crate::behavior::mind::{Formation, Goal, Look, SignalChange, SteeringMode, Wanted};
use crate::behavior::units::{BEARING, COORDINATE, SIGNAL, SPACING, TIME, TURN, VELOCITY};
use crate::event::Event;
use crate::math::{Point, UNIT};
use crate::names::{Id, NameId, Namespace};
use crate::squad::Message;

/// The variable in which `want_y` keeps its height.
pub(crate) const WANTED_Y: &str = "wanted_y";

const EAST: Point = Point { x: UNIT, y: 0 };

#[rustfmt::skip]
pub(crate) static ACTIONS: &[ActionEntry] = &[
    ActionEntry {
        key: "go_to", takes: Takes::Word("post"), wording: "go to its post",
        reads: &[], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, _| mind.go_to(Goal::Post),
        help: "Head for where it was added.",
    },
    ActionEntry {
        key: "go_to", takes: Takes::Word("route"), wording: "walk its route",
        reads: &[], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, _| mind.go_to(Goal::Route),
        help: "Walk its route.",
    },
    ActionEntry {
        key: "go_to", takes: Takes::Word("lead"), wording: "go to its lead",
        reads: &[Leads], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, _| mind.go_to(Goal::Lead),
        help: "Head for whichever lead is on top.",
    },
    ActionEntry {
        key: "go_to", takes: Takes::Word("hunt"), wording: "join the search",
        reads: &[SquadWork], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, _| mind.go_to(Goal::Hunt),
        help: "Search its share of its squad's map.",
    },
    ActionEntry {
        key: "go_to", takes: Takes::Word("target"), wording: "go to its target",
        reads: &[Target], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, _| mind.go_to(Goal::Target),
        help: "Head for where it last saw its target.",
    },
    ActionEntry {
        key: "go_to", takes: Takes::Name(Namespace::Place), wording: "go to \"{}\"",
        reads: &[], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, place| mind.go_to(Goal::Place(Id(place.id))),
        help: "Head for the nearest place of that name.",
    },
    ActionEntry {
        key: "take_position", takes: Takes::Name(Namespace::Position), wording: "take the position \"{}\"",
        reads: &[Target, Leads, MemoryDetails, Position], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, context, it| mind.ask_for(Wanted::Position(Id(it.id)), context.depth),
        help: "Claim the nearby point that scores best, and head for it.",
    },
    ActionEntry {
        key: "use_spot", takes: Takes::Spot, wording: "use a spot \"{}\"",
        reads: &[Leads, Position], changes: &[Course, Task], needs: &[Need::Navigation, Need::Tasks],
        run: |mind, context, Argument { name, number: within, origin, .. }| {
            let (near, within) = (mind.locate(origin, context), within.unsigned_abs());
            mind.ask_for(Wanted::Spot(NameId::of(name), near, within), context.depth);
        },
        help: "Claim a free spot of that kind, and head for it.",
    },
    ActionEntry {
        key: "request_token", takes: Takes::Name(Namespace::Token), wording: "ask for the token \"{}\"",
        reads: &[], changes: &[Tokens], needs: &[Need::Navigation],
        run: |mind, context, token| mind.request_token(Id(token.id), context.depth),
        help: "Ask its squad for a token. It keeps it until it leaves the state.",
    },
    ActionEntry {
        key: "release_token", takes: Takes::Name(Namespace::Token), wording: "give up the token \"{}\"",
        reads: &[], changes: &[Tokens], needs: &[],
        run: |mind, _, token| mind.release_token(Id(token.id)),
        help: "Give up a token.",
    },
    ActionEntry {
        key: "crouch", takes: Takes::Flag(true), wording: "crouch",
        reads: &[], changes: &[Sight, Target], needs: &[Need::Navigation],
        run: |mind, context, _| mind.crouch(Some(context.depth)),
        help: "Crouch, so that low walls hide it.",
    },
    ActionEntry {
        key: "crouch", takes: Takes::Flag(false), wording: "stand up",
        reads: &[], changes: &[Sight, Target], needs: &[],
        run: |mind, _, _| mind.crouch(None),
        help: "Stand up.",
    },
    ActionEntry {
        key: "set_route", takes: Takes::Word("own"), wording: "take up its own route again",
        reads: &[], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, _| mind.navigation.iter_mut().for_each(|it| it.resume_own_route()),
        help: "Take up its own route again.",
    },
    ActionEntry {
        key: "set_route", takes: Takes::Name(Namespace::Place), wording: "make \"{}\" its route",
        reads: &[Places], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, place| mind.navigation.iter_mut().for_each(|it| it.use_as_route(Id(place.id))),
        help: "Walk the places of that name as its route.",
    },
    ActionEntry {
        key: "scale", takes: Takes::FactorByStat, wording: "scale its {}",
        reads: &[], changes: &[], needs: &[],
        run: |_, context, it| context.outbox.scales.push((context.agent, it.id, it.number.unsigned_abs())),
        help: "Multiply the range of its sight or hearing, or its speed.",
    },
    ActionEntry {
        key: "tell", takes: Takes::Filter, wording: "tell {} what it has noticed",
        reads: &[Kinds, Leads, MemoryDetails], changes: &[], needs: &[],
        run: |mind, context, it| mind.tell(it.origin, context),
        help: "Tell the nearest such agent in sight what it has noticed.",
    },
    ActionEntry {
        key: "stop", takes: Takes::Nothing, wording: "stop",
        reads: &[], changes: &[Course], needs: &[],
        run: |mind, _, _| mind.go_to(Goal::Nowhere),
        help: "Stand still.",
    },
    ActionEntry {
        key: "look", takes: Takes::Word("ahead"), wording: "look ahead",
        reads: &[], changes: &[], needs: &[],
        run: |mind, _, _| mind.look(Look::Ahead),
        help: "Face as its route says.",
    },
    ActionEntry {
        key: "look", takes: Takes::Word("lead"), wording: "look at its lead",
        reads: &[MemoryDetails], changes: &[], needs: &[],
        run: |mind, _, _| mind.look(Look::Lead),
        help: "Face its top lead.",
    },
    ActionEntry {
        key: "look", takes: Takes::Word("around"), wording: "look around",
        reads: &[], changes: &[], needs: &[],
        run: |mind, _, _| mind.look(Look::Around),
        help: "Look around, a quarter turn at a time.",
    },
    ActionEntry {
        key: "look", takes: Takes::Word("target"), wording: "look at its target",
        reads: &[Target], changes: &[], needs: &[],
        run: |mind, _, _| mind.look(Look::Target),
        help: "Face its target.",
    },
    ActionEntry {
        key: "look", takes: Takes::Word("leader"), wording: "look at its leader",
        reads: &[], changes: &[], needs: &[],
        run: |mind, _, _| mind.look(Look::Leader),
        help: "Face its leader.",
    },
    ActionEntry {
        key: "keep_from_target", takes: Takes::Band, wording: "keep its distance from its target",
        reads: &[Target, Facing], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, it| mind.follow(Formation::FromTarget(it.number, it.slack)),
        help: "Stay between these distances from its target.",
    },
    ActionEntry {
        key: "keep_from_leader", takes: Takes::Band, wording: "keep its distance from its leader",
        reads: &[Facing], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, it| mind.follow(Formation::FromLeader(it.number, it.slack)),
        help: "Stay between these distances from its leader.",
    },
    ActionEntry {
        key: "walk_in_file", takes: Takes::Number(SPACING), wording: "walk in file",
        reads: &[Facing], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, spacing| mind.follow(Formation::File(spacing.number)),
        help: "Follow its leader in single file, this far apart.",
    },
    ActionEntry {
        key: "walk_abreast", takes: Takes::Number(SPACING), wording: "walk abreast",
        reads: &[Facing], changes: &[Course], needs: &[Need::Navigation],
        run: |mind, _, spacing| mind.follow(Formation::Abreast(spacing.number)),
        help: "Walk beside its leader, this far apart.",
    },
    ActionEntry {
        key: "forget", takes: Takes::Word("lead"), wording: "forget its lead",
        reads: &[], changes: &[Leads], needs: &[],
        run: |mind, _, _| mind.awareness.iter_mut().for_each(|it| it.memory.forget_top()),
        help: "Drop its top lead.",
    },
    ActionEntry {
        key: "forget", takes: Takes::Word("all"), wording: "forget all its leads",
        reads: &[], changes: &[Leads], needs: &[],
        run: |mind, _, _| mind.awareness.iter_mut().for_each(|it| it.memory.forget_all()),
        help: "Drop all its leads.",
    },
    ActionEntry {
        key: "forget", takes: Takes::Word("target"), wording: "forget its target",
        reads: &[Target], changes: &[Target], needs: &[],
        run: |mind, _, _| mind.awareness.iter_mut().for_each(|it| it.targeting = Default::default()),
        help: "Drop its target.",
    },
    ActionEntry {
        key: "remember", takes: Takes::OriginByPlace, wording: "remember \"{}\"",
        reads: &[Leads, Position], changes: &[Places, Course], needs: &[Need::Navigation],
        run: |mind, context, place| mind.remember_place(Id(place.id), place.origin, context),
        help: "Set one of its places to where it, its lead, its target, another place or something in sight is.",
    },
    ActionEntry {
        key: "task", takes: Takes::Task, wording: "start the task \"{}\"",
        reads: &[Target, Leads], changes: &[Task], needs: &[],
        run: |mind, context, task| mind.start_task(&context.program.tasks[usize::from(task.id)], context),
        help: "Ask the host to carry out a task, such as an attack or an animation.",
    },
    ActionEntry {
        key: "cancel_task", takes: Takes::Nothing, wording: "cancel its task",
        reads: &[], changes: &[Task], needs: &[],
        run: |mind, context, _| mind.cancel_task_now(context),
        help: "Cancel the task that is running.",
    },
    ActionEntry {
        key: "report", takes: Takes::Word("check"), wording: "offer to check",
        reads: &[SquadWork], changes: &[SquadWork], needs: &[],
        run: |mind, context, _| {
            mind.tell_squad(mind.top_lead().copied().map(Message::Check), context)
        },
        help: "Offer to check its top lead for the squad.",
    },
    ActionEntry {
        key: "report", takes: Takes::Word("target"), wording: "report the target",
        reads: &[SquadWork], changes: &[SquadWork], needs: &[],
        run: |mind, context, _| mind.tell_squad(mind.news().map(Message::Target), context),
        help: "Tell the squad its news, so that they hunt from there.",
    },
    ActionEntry {
        key: "report", takes: Takes::Word("done"), wording: "report that it is done",
        reads: &[], changes: &[SquadWork], needs: &[],
        run: |mind, context, _| mind.tell_squad(Some(Message::Done), context),
        help: "Give up the role \"alarm\".",
    },
    ActionEntry {
        key: "emit", takes: Takes::Text, wording: "emit \"{}\"",
        reads: &[], changes: &[], needs: &[],
        run: |_, context, Argument { name, .. }| {
            context.outbox.events.push(Event::Emitted { agent: context.agent, name: name.clone() });
        },
        help: "Send the host an event with this name.",
    },
    ActionEntry {
        key: "think_every", takes: Takes::Number(TIME), wording: "set how often it thinks",
        reads: &[], changes: &[], needs: &[],
        run: |mind, _, millis| mind.think_micros = millis.number.unsigned_abs() * 1000,
        help: "Set the time from one think to the next.",
    },
    ActionEntry {
        key: "set_timer",
        takes: Takes::NumberByName(Namespace::Timer, TIME),
        wording: "set the timer \"{}\"",
        reads: &[], changes: &[Timer], needs: &[],
        run: |mind, _, it| mind.blackboard.set_timer(it.id, it.number.unsigned_abs() * 1000),
        help: "Set the length of one or more timers.",
    },
    ActionEntry {
        key: "vx", takes: Takes::Number(VELOCITY), wording: "set vx",
        reads: &[], changes: &[Course], needs: &[],
        run: |mind, _, x| mind.keep_velocity(Point { x: x.number, ..mind.velocity }),
        help: "Keep this speed along x, walls or not.",
    },
    ActionEntry {
        key: "vy", takes: Takes::Number(VELOCITY), wording: "set vy",
        reads: &[], changes: &[Course], needs: &[],
        run: |mind, _, y| mind.keep_velocity(Point { y: y.number, ..mind.velocity }),
        help: "Keep this speed along y, walls or not.",
    },
    ActionEntry {
        key: "want_y", takes: Takes::Number(COORDINATE), wording: "choose a height",
        reads: &[], changes: &[], needs: &[Need::Variable(WANTED_Y)],
        run: |mind, context, y| {
            mind.blackboard.set_variable(&context.program.names, y.id, y.number)
        },
        help: "Choose a height for `seek_y`.",
    },
    ActionEntry {
        key: "seek_y", takes: Takes::SpeedAndSlack, wording: "make for its height",
        reads: &[Position], changes: &[Course], needs: &[Need::Variable(WANTED_Y)],
        run: |mind, context, Argument { id, number: speed, slack, .. }| {
            let wanted = mind.blackboard.variable(&context.program.names, id);
            let gap = wanted.map_or(0, |wanted| wanted.saturating_sub(context.position_in_tiles().y));
            let y = if gap.saturating_abs() > slack { speed * gap.signum() } else { 0 };
            mind.keep_velocity(Point { y, ..mind.velocity });
        },
        help: "Set `vy` toward the height that `want_y` chose.",
    },
    ActionEntry {
        key: "chase", takes: Takes::Nothing, wording: "chase",
        reads: &[Sight, Leads, Facing], changes: &[Course], needs: &[Need::Steering, Need::Chasing],
        run: |mind, _, _| mind.start_steering(SteeringMode::Chase),
        help: "Run after its target, or else its top lead.",
    },
    ActionEntry {
        key: "flee", takes: Takes::Nothing, wording: "flee",
        reads: &[Sight, Leads, Facing], changes: &[Course], needs: &[Need::Steering],
        run: |mind, _, _| mind.start_steering(SteeringMode::Flee),
        help: "Run away from its target, or else its top lead.",
    },
    ActionEntry {
        key: "wander", takes: Takes::Nothing, wording: "wander",
        reads: &[Facing], changes: &[Course], needs: &[Need::Steering],
        run: |mind, _, _| mind.start_steering(SteeringMode::Wander(EAST, 0)),
        help: "Walk about at random.",
    },
    ActionEntry {
        key: "heading", takes: Takes::Number(BEARING), wording: "hold a heading",
        reads: &[Facing], changes: &[Course], needs: &[Need::Steering],
        run: |mind, _, it| mind.start_steering(SteeringMode::Heading(EAST.turned(it.number))),
        help: "Keep going in this direction: 0 is right, and 90 is down.",
    },
    ActionEntry {
        key: "turn", takes: Takes::Number(TURN), wording: "turn",
        reads: &[Facing], changes: &[Course], needs: &[Need::Turning],
        run: |mind, context, degrees| mind.turn(degrees.number, context.facing),
        help: "Turn clockwise by this angle.",
    },
    ActionEntry {
        key: "face", takes: Takes::Number(BEARING), wording: "turn",
        reads: &[Facing], changes: &[], needs: &[Need::Turning],
        run: |mind, _, degrees| mind.face(degrees.number),
        help: "While it stands, turn to this angle from the way that it faced at birth.",
    },
    ActionEntry {
        key: "flock", takes: Takes::Flag(true), wording: "flock",
        reads: &[Facing], changes: &[Course], needs: &[Need::FlockTable, Need::Steering],
        run: |mind, _, _| mind.set_flocking(true),
        help: "Start to flock with others of its behaviour.",
    },
    ActionEntry {
        key: "flock", takes: Takes::Flag(false), wording: "leave its flock",
        reads: &[], changes: &[Course], needs: &[Need::FlockTable],
        run: |mind, _, _| mind.set_flocking(false),
        help: "Stop flocking.",
    },
    ActionEntry {
        key: "set_signal", takes: Takes::NumberByName(Namespace::Signal, SIGNAL), wording: "set \"{}\"",
        reads: &[], changes: &[Signal], needs: &[],
        run: |mind, context, it| mind.change_signal(it.id, SignalChange::Set(it.number), context),
        help: "Set one or more signals.",
    },
    ActionEntry {
        key: "add_signal", takes: Takes::NumberByName(Namespace::Signal, SIGNAL), wording: "add to \"{}\"",
        reads: &[Signal], changes: &[Signal], needs: &[],
        run: |mind, context, it| mind.change_signal(it.id, SignalChange::Add(it.number), context),
        help: "Add to one or more signals.",
    },
    // It also reads and changes whatever the net's inputs and outputs do.
    ActionEntry {
        key: "net", takes: Takes::Name(Namespace::Net), wording: "run the net \"{}\"",
        reads: &[], changes: &[], needs: &[],
        run: |mind, context, net| mind.run_net(net.id.into(), context),
        help: "Run a neural net once.",
    },
    ActionEntry {
        key: "play", takes: Takes::Name(Namespace::Pattern), wording: "play \"{}\"",
        reads: &[], changes: &[Pattern], needs: &[],
        run: |mind, context, pattern| mind.play(Id(pattern.id), context.depth),
        help: "Start a pattern.",
    },
    ActionEntry {
        key: "stop_pattern", takes: Takes::Nothing, wording: "stop its pattern",
        reads: &[], changes: &[Pattern], needs: &[],
        run: |mind, _, _| mind.stop_pattern(0),
        help: "End the pattern that is playing.",
    },
];
