//! What actions change of the things that conditions ask about.

use std::collections::BTreeSet;

use super::logic::Variable;
use crate::behavior::net::Muscle;
use crate::behavior::program::{Action, Fact, Program, Quantity};

pub(super) type Changes = BTreeSet<Variable>;

pub(super) fn changes_by(actions: &[Action], program: &Program) -> Changes {
    let fact = Variable::Fact;
    let trip = [fact(Fact::Arrived), fact(Fact::Stuck)];
    let course = [Quantity::Vx, Quantity::Vy].map(Variable::Quantity).into_iter().chain(trip);
    let signal = |signal| Variable::Quantity(Quantity::Signal(signal));
    let mut changes = Changes::new();
    for action in actions {
        match *action {
            Action::ForgetLead | Action::ForgetAll => {
                changes.extend(trip.into_iter().chain([Fact::HasLead, Fact::HasNews].map(fact)))
            }
            Action::ReportCheck | Action::ReportTarget | Action::ReportDone => {
                changes.extend([Variable::Role, fact(Fact::Hunting), fact(Fact::HasNews)])
            }
            Action::SetTimer(timer, _) => changes.extend([Variable::Timer(timer)]),
            Action::SetSignal(number, _) => changes.extend([signal(number)]),
            Action::Play(_) | Action::StopPattern => changes.extend([fact(Fact::Playing)]),
            Action::RunNet(net) => {
                for port in &program.nets()[usize::from(net)].outputs {
                    match port.role {
                        Muscle::Signal(number) => changes.extend([signal(number)]),
                        Muscle::Vx | Muscle::Vy | Muscle::Turn | Muscle::Heading => {
                            changes.extend(course.clone())
                        }
                    }
                }
            }
            Action::GoTo(_)
            | Action::SetVx(_)
            | Action::SetVy(_)
            | Action::SeekY { .. }
            | Action::Chase
            | Action::Flee
            | Action::Wander
            | Action::Heading(_)
            | Action::Turn(_)
            | Action::Flock(_) => changes.extend(course.clone()),
            Action::Look(_)
            | Action::Face(_)
            | Action::Emit(_)
            | Action::ThinkEvery(_)
            | Action::WantY(_) => {}
        }
    }
    changes
}
