//! Checks and compiles actions.

use super::names::{Names, plain_name};
use super::numbers::{BEARING, COORDINATE, LENGTH, SIGNAL, SPEED, TIME, TURN, VELOCITY};
use crate::behavior::fault::{Fault, fault};
use crate::behavior::program::{Action, Goal, Look};
use crate::behavior::v1;

const ONLY_IN_PATTERNS: &str =
    "only a pattern can wait, repeat or choose; put these steps in [patterns], and `play` them";

pub(super) fn compile_actions(actions: &[v1::Action], names: &Names) -> Result<Vec<Action>, Fault> {
    let mut compiled = Vec::new();
    for action in actions {
        compiled.push(match action {
            v1::Action::GoTo(place) => Action::GoTo(names.goal(place)?),
            v1::Action::Stop => Action::GoTo(Goal::Nowhere),
            v1::Action::Look(v1::Look::Ahead) => Action::Look(Look::Ahead),
            v1::Action::Look(v1::Look::Lead) => Action::Look(Look::Lead),
            v1::Action::Look(v1::Look::Around) => Action::Look(Look::Around),
            v1::Action::Forget(v1::Forget::Lead) => Action::ForgetLead,
            v1::Action::Forget(v1::Forget::All) => Action::ForgetAll,
            v1::Action::Report(v1::Topic::Check) => Action::ReportCheck,
            v1::Action::Report(v1::Topic::Target) => Action::ReportTarget,
            v1::Action::Report(v1::Topic::Done) => Action::ReportDone,
            v1::Action::Emit(name) => Action::Emit(plain_name(name)?),
            v1::Action::ThinkEvery(time) => Action::ThinkEvery(TIME.draw(time)?),
            v1::Action::Vx(speed) => Action::SetVx(VELOCITY.draw(speed)?),
            v1::Action::Vy(speed) => Action::SetVy(VELOCITY.draw(speed)?),
            v1::Action::WantY(y) => Action::WantY(COORDINATE.draw(y)?),
            v1::Action::SeekY(v1::Seek { speed, slack }) => Action::SeekY {
                speed: SPEED.one(speed)?,
                slack: slack.as_ref().map_or(Ok(0), |slack| LENGTH.one(slack))?,
            },
            v1::Action::Chase => Action::Chase,
            v1::Action::Flee => Action::Flee,
            v1::Action::Wander => Action::Wander,
            v1::Action::Heading(degrees) => Action::Heading(BEARING.draw(degrees)?),
            v1::Action::Turn(degrees) => Action::Turn(TURN.draw(degrees)?),
            v1::Action::Face(degrees) => Action::Face(BEARING.draw(degrees)?),
            v1::Action::Flock(joins) if names.has_flock => Action::Flock(*joins.get_ref()),
            v1::Action::Flock(joins) => {
                return fault(joins.span(), "flocking needs a [flock] table with a `range`");
            }
            v1::Action::Net(name) => Action::RunNet(names.net(name)?),
            v1::Action::Play(name) => Action::Play(names.pattern(name)?),
            v1::Action::StopPattern => Action::StopPattern,
            v1::Action::Wait(time) => return fault(time.span(), ONLY_IN_PATTERNS),
            v1::Action::Repeat(repeat) => return fault(repeat.span(), ONLY_IN_PATTERNS),
            v1::Action::Choose(options) => return fault(options.span(), ONLY_IN_PATTERNS),
            v1::Action::SetSignal(values) => {
                for (signal, value) in values {
                    compiled.push(Action::SetSignal(names.signal(signal)?, SIGNAL.draw(value)?));
                }
                continue;
            }
            v1::Action::SetTimer(lengths) => {
                for (timer, time) in lengths {
                    compiled.push(Action::SetTimer(names.timer(timer)?, TIME.draw(time)?));
                }
                continue;
            }
        });
    }
    Ok(compiled)
}
