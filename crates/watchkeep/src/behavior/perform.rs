//! What each action does.

use super::errands::Errands;
use super::mind::{Beliefs, Outcome, View};
use super::net::{Muscle, Net, Port, Sensor};
use super::pattern::{Cursor, Progress, STEPS_A_THINK};
use super::program::{Action, Goal, Program};
use super::skills::{Drive, Skills};
use crate::math::{ONE, Point, UNIT};
use crate::squad::Word;
use crate::suspicion::POINT;

const EAST: Point = Point { x: UNIT, y: 0 };

impl Beliefs {
    pub(super) fn perform(
        &mut self,
        actions: &[Action],
        program: &Program,
        view: &View<'_>,
        tell: &mut impl FnMut(Outcome<'_>),
    ) {
        for action in actions {
            match *action {
                Action::GoTo(goal) => {
                    self.take_course(goal, Point::ZERO);
                    self.with_skills(|skills| skills.is_flocking = false);
                }
                Action::Look(look) => {
                    self.errands.iter_mut().for_each(|errands| errands.set_look(look));
                    self.with_skills(|skills| skills.aim = None);
                }
                Action::ForgetLead => {
                    self.errands.iter_mut().for_each(|errands| errands.memory.forget_top())
                }
                Action::ForgetAll => {
                    self.errands.iter_mut().for_each(|errands| errands.memory.forget_all())
                }
                Action::ReportCheck => {
                    self.say(|errands| errands.memory.top().copied().map(Word::Check), tell)
                }
                Action::ReportTarget => self.say(|errands| errands.news.map(Word::Target), tell),
                Action::ReportDone => self.say(|_| Some(Word::Done), tell),
                Action::Emit(ref name) => tell(Outcome::Emitted(name)),
                Action::ThinkEvery(millis) => {
                    self.think_micros = millis.draw_micros(&mut self.random)
                }
                Action::SetTimer(timer, millis) => {
                    self.timers[usize::from(timer)]
                        .set_length(millis.draw_micros(&mut self.random));
                }
                Action::WantY(y) => self.wanted_y = Some(y.draw(&mut self.random)),
                Action::SetVx(speed) => {
                    let x = speed.draw(&mut self.random);
                    self.take_course(Goal::Nowhere, Point { x, ..self.heading });
                }
                Action::SetVy(speed) => {
                    let y = speed.draw(&mut self.random);
                    self.take_course(Goal::Nowhere, Point { y, ..self.heading });
                }
                Action::SeekY { speed, slack } => {
                    let gap =
                        self.wanted_y.map_or(0, |wanted| wanted.saturating_sub(view.position.y));
                    let y = if gap.saturating_abs() > slack { speed * gap.signum() } else { 0 };
                    self.take_course(Goal::Nowhere, Point { y, ..self.heading });
                }
                Action::Chase => self.drive(Drive::Chase),
                Action::Flee => self.drive(Drive::Flee),
                Action::Wander => self.drive(Drive::Wander(EAST, 0)),
                Action::Heading(degrees) => {
                    let way = EAST.turned(degrees.draw(&mut self.random));
                    self.drive(Drive::Heading(way));
                }
                Action::Turn(degrees) => {
                    let degrees = degrees.draw(&mut self.random);
                    self.turn(degrees, view);
                }
                Action::Face(degrees) => {
                    let degrees = degrees.draw(&mut self.random);
                    self.with_skills(|skills| skills.aim = Some(skills.home.turned(degrees)));
                }
                Action::Flock(joins) => self.flock(joins),
                Action::Play(pattern) => self.with_skills(|skills| {
                    if skills.cursor.as_ref().is_none_or(|cursor| cursor.pattern != pattern) {
                        skills.cursor = Some(Cursor::at_start_of(pattern));
                    }
                }),
                Action::StopPattern => self.with_skills(|skills| skills.cursor = None),
                Action::SetSignal(signal, value) => {
                    let value = value.draw(&mut self.random);
                    self.with_skills(|skills| skills.signals[usize::from(signal)] = value);
                }
                Action::RunNet(net) => {
                    self.run_net(net.into(), &program.nets()[net as usize], view)
                }
            }
        }
    }

    /// Takes the steps of its pattern that are due, `waited_micros` after its last think.
    pub(super) fn play_on(
        &mut self,
        waited_micros: u32,
        program: &Program,
        view: &View<'_>,
        tell: &mut impl FnMut(Outcome<'_>),
    ) {
        let cursor = self.skills.as_ref().and_then(|skills| skills.cursor.as_ref());
        let has_begun = cursor.is_some_and(|cursor| cursor.wait_micros > 0);
        let mut spare_micros = if has_begun { waited_micros } else { 0 };
        for _ in 0..STEPS_A_THINK {
            let Some(Skills { cursor: playing, .. }) = self.skills.as_deref_mut() else { return };
            let Some(cursor) = playing else { return };
            match cursor.advance(program.patterns(), &mut spare_micros, &mut self.random) {
                Progress::Do(action) => {
                    self.perform(std::slice::from_ref(action), program, view, tell)
                }
                Progress::Moved => {}
                Progress::Waiting => return,
                Progress::Finished => *playing = None,
            }
        }
    }

    fn run_net(&mut self, number: usize, net: &Net, view: &View<'_>) {
        let Some(skills) = &mut self.skills else { return };
        let mut reading = std::mem::take(&mut skills.readings[number]);
        reading.inputs.clear();
        reading.inputs.extend(net.inputs.iter().map(|port| self.sense(port, view)));
        reading.outputs.clear();
        reading.outputs.extend(net.run(&reading.inputs));
        for (port, &value) in net.outputs.iter().zip(&reading.outputs) {
            match port.role {
                Muscle::Vx => self.take_course(Goal::Nowhere, Point { x: value, ..self.heading }),
                Muscle::Vy => self.take_course(Goal::Nowhere, Point { y: value, ..self.heading }),
                Muscle::Heading => self.drive(Drive::Heading(EAST.turned(value))),
                Muscle::Turn => self.turn(value, view),
                Muscle::Signal(signal) => {
                    self.with_skills(|skills| skills.signals[usize::from(signal)] = value)
                }
            }
        }
        self.with_skills(|skills| skills.readings[number] = reading);
    }

    fn sense(&mut self, port: &Port<Sensor>, view: &View<'_>) -> Option<i32> {
        Some(match port.role {
            Sensor::Quantity(quantity) => {
                self.measure(quantity, view)?.try_into().unwrap_or(i32::MAX)
            }
            Sensor::Fact(fact) => ONE * i32::from(self.is_true(fact, view)),
            Sensor::Suspicion => self.errands.as_ref().map_or(0, |errands| {
                (i64::from(errands.suspicion.value) * i64::from(ONE) / i64::from(POINT)) as i32
            }),
            Sensor::Chance => self.random.range(port.low..=port.high),
        })
    }

    fn say(&self, word: impl FnOnce(&Errands) -> Option<Word>, tell: &mut impl FnMut(Outcome<'_>)) {
        let errands = self.errands.as_deref().filter(|errands| errands.briefing.is_in_squad);
        errands.and_then(word).into_iter().for_each(|word| tell(Outcome::Said(word)));
    }

    #[inline]
    fn with_skills(&mut self, change: impl FnOnce(&mut Skills)) {
        self.skills.as_deref_mut().map(change);
    }

    /// An errand, a heading and a fixed algorithm each call off the others.
    fn take_course(&mut self, goal: Goal, heading: Point) {
        self.heading = heading;
        if let Some(errands) = &mut self.errands {
            errands.set_goal(goal);
        }
        self.with_skills(|skills| skills.drive = None);
    }

    /// One that is already under way goes on undisturbed.
    fn drive(&mut self, drive: Drive) {
        let present = self.skills.as_ref().and_then(|skills| skills.drive);
        let is_wandering_on =
            matches!((present, drive), (Some(Drive::Wander(..)), Drive::Wander(..)));
        if present != Some(drive) && !is_wandering_on {
            self.take_course(Goal::Nowhere, self.heading);
            self.with_skills(|skills| skills.drive = Some(drive));
        }
    }

    fn flock(&mut self, joins: bool) {
        if let Some(errands) = &mut self.errands
            && joins
            && !matches!(errands.goal, Goal::Spot(_))
        {
            errands.set_goal(Goal::Nowhere);
        }
        self.with_skills(|skills| skills.is_flocking = joins);
    }

    /// Turns the heading that it holds, or else its velocity, or else the way that it faces.
    fn turn(&mut self, degrees: i32, view: &View<'_>) {
        let Some(skills) = &mut self.skills else { return };
        match (&mut skills.drive, self.heading) {
            (Some(Drive::Heading(way)), _) => *way = way.turned(degrees),
            (_, Point::ZERO) => {
                skills.aim = Some(skills.aim.unwrap_or(view.facing).turned(degrees))
            }
            (_, heading) => self.heading = heading.turned(degrees).with_length(heading.length()),
        }
    }
}
