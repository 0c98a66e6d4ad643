//! Finds what is allowed in a behaviour file, but is unlikely to be meant.

mod effects;
mod logic;
mod rules;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::Behavior;
use super::fault::Lines;
use super::program::{Action, Condition, Fact, Program, Quantity, Rule};
use crate::sense::Senses;
use logic::Prover;
use rules::{Doom, Reading};

const MOST_WARNINGS: usize = 1000;

/// Something in a behaviour file that is probably a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Its line, from 1.
    pub line: usize,
    /// Its column, in characters from 1.
    pub column: usize,
    /// What is amiss, in words that may change. It may quote the file, so escape it before it
    /// reaches a terminal.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl Behavior {
    /// What is probably a mistake, in the order of the file: states that cannot be reached, rules
    /// that never apply, pairs of rules that flip between two states for ever, and patterns, nets
    /// and shared rules that nothing uses. It lists up to 1,000, and later releases may find more kinds.
    ///
    /// ```
    /// let warnings = watchkeep::Behavior::crow().warnings();
    /// assert!(warnings[0].message.contains("flip"));
    /// ```
    pub fn warnings(&self) -> Vec<Warning> {
        let (program, lines) = (self.program(), Lines::of(self.text()));
        let mut checker = Checker { program, lines, prover: Prover::new(), found: BTreeMap::new() };
        checker.check_rules();
        checker.check_uses();
        let Checker { lines, prover, mut found, .. } = checker;
        if prover.is_spent() {
            found.insert(0, "there are too many rules to compare them all".into());
        }
        let warning = |(offset, message)| {
            let (line, column) = lines.place(offset);
            Warning { line, column, message }
        };
        found.into_iter().take(MOST_WARNINGS).map(warning).collect()
    }
}

struct Checker<'p> {
    program: &'p Program,
    lines: Lines<'p>,
    prover: Prover,
    /// By offset, so that a shared rule is spoken of once.
    found: BTreeMap<usize, String>,
}

impl Checker<'_> {
    fn check_rules(&mut self) {
        let program = self.program;
        let mut readings: BTreeMap<_, _> =
            program.rules().map(|rule| (rule.offset, Reading::of(rule, program))).collect();
        self.check_faculties();
        readings.retain(|offset, _| !self.found.contains_key(offset));

        let mut live = Vec::new();
        for state in &program.states {
            let mut earlier = Vec::new();
            for reading in program.rules_of(state).filter_map(|rule| readings.get(&rule.offset)) {
                match reading.doom(&earlier, &mut self.prover) {
                    Some(doom) => self.tell_doom(reading.rule, doom),
                    None => earlier.push(reading),
                }
            }
            live.push(earlier);
        }
        let reached = self.check_reach(&live);
        self.check_flips(&live, &reached);
    }

    fn check_faculties(&mut self) {
        let program = self.program;
        let set = program.actions().filter_map(|action| match action {
            Action::SetTimer(timer, _) => Some(*timer),
            _ => None,
        });
        let set = BTreeSet::from_iter(set);
        let lacks =
            |table: &str, has_it: bool| (!has_it).then(|| format!("the file has no [{table}]"));
        let (Senses { sight, hearing }, is_alone) = (program.senses, program.squad.is_none());
        let want = |condition: &Condition| match *condition {
            Condition::Is(Fact::SeesNear, true) if sight.is_some_and(|sight| sight.near == 0) => {
                Some("nothing is near until [sight] has a `near`".into())
            }
            Condition::Compares(Quantity::Distance, Ordering::Greater, bound)
                if sight.is_some_and(|sight| bound.unsigned_abs() >= sight.farthest()) =>
            {
                Some("it sees nobody so far off; try `sees = \"nobody\"`".into())
            }
            Condition::Is(Fact::HasLead, true)
                if sight.is_none() && hearing.is_none() && is_alone =>
            {
                Some("a lead comes from [sight] or [hearing], and the file has neither".into())
            }
            Condition::Is(Fact::Playing, true) => lacks("patterns", !program.patterns().is_empty()),
            Condition::Is(Fact::SeesAnyone | Fact::SeesNear, true) => {
                lacks("sight", program.senses.sight.is_some())
            }
            Condition::Compares(quantity, ..) if quantity.needs_a_target() => {
                lacks("sight", program.senses.sight.is_some())
            }
            Condition::Is(Fact::Hears, true) => lacks("hearing", program.senses.hearing.is_some()),
            Condition::Is(Fact::HasLead, true) => lacks("memory", program.memory.is_some()),
            Condition::Is(Fact::InSquad | Fact::Hunting | Fact::HasNews, true)
            | Condition::HasRole(Some(_)) => lacks("squad", program.squad.is_some()),
            Condition::Fires(timer) if !set.contains(&timer) => {
                Some(format!("nothing sets the timer \"{}\"", program.timers[usize::from(timer)]))
            }
            _ => None,
        };
        for rule in program.rules() {
            if let Some(cause) = rule.conditions.iter().find_map(want) {
                self.found.insert(rule.offset, format!("this rule never applies: {cause}"));
            }
        }
    }

    fn tell_doom(&mut self, rule: &Rule, doom: Doom) {
        let message = match doom {
            Doom::Contradicts => {
                "this rule never applies: its conditions rule each other out".into()
            }
            Doom::Shadowed(Some(offset)) => format!(
                "this rule is shadowed: whenever it would apply, the rule on line {} does first",
                self.lines.line(offset)
            ),
            Doom::Shadowed(None) => {
                "this rule is shadowed: whenever it would apply, an earlier one does first".into()
            }
        };
        self.found.insert(rule.offset, message);
    }

    /// Gives which states can be reached by the rules that are `live` in each.
    fn check_reach(&mut self, live: &[Vec<&Reading<'_>>]) -> Vec<bool> {
        let program = self.program;
        let (mut reached, mut open) = (vec![false; live.len()], vec![program.start]);
        while let Some(state) = open.pop().map(usize::from) {
            if !std::mem::replace(&mut reached[state], true) {
                open.extend(BTreeSet::from_iter(live[state].iter().filter_map(|it| it.rule.enter)));
            }
        }
        let entered = BTreeSet::from_iter(program.rules().filter_map(|rule| rule.enter));
        for (state, number) in program.states.iter().zip(0..).filter(|it| !reached[it.1 as usize]) {
            let cause = match entered.contains(&number) {
                true => "no rule that enters it ever applies",
                false => "no rule enters it",
            };
            let message = format!("the state \"{}\" cannot be reached: {cause}", state.name);
            self.found.insert(state.offset, message);
        }
        reached
    }

    fn check_flips(&mut self, live: &[Vec<&Reading<'_>>], reached: &[bool]) {
        let states = &self.program.states;
        let exits = |from: usize| {
            let rules = live[from].iter().enumerate();
            rules.filter_map(move |(place, it)| {
                Some((&live[from][..=place], usize::from(it.rule.enter?)))
            })
        };
        for one in (0..states.len()).filter(|&state| reached[state]) {
            for (out, other) in exits(one).filter(|&(_, other)| other > one) {
                if !self.prover.spend(live[other].len()) {
                    return;
                }
                for (back, _) in exits(other).filter(|&(_, to)| to == one) {
                    let pair = [(&states[one], out), (&states[other], back)];
                    if rules::flip(pair, self.program, &mut self.prover) {
                        let [out, back] =
                            [out, back].map(|rules| rules[rules.len() - 1].rule.offset);
                        let (line, one, other) = (
                            self.lines.line(out.min(back)),
                            &states[one].name,
                            &states[other].name,
                        );
                        self.found.entry(out.max(back)).or_insert(format!(
                            "this rule and the one on line {line} can both hold, and then it flips \
                             between \"{one}\" and \"{other}\" at every think"
                        ));
                    }
                }
            }
        }
    }

    fn check_uses(&mut self) {
        let program = self.program;
        let (mut played, mut run) = (BTreeSet::new(), BTreeSet::new());
        for action in program.actions() {
            match *action {
                Action::Play(pattern) => played.extend([pattern]),
                Action::RunNet(net) => run.extend([net]),
                _ => {}
            }
        }
        for (pattern, number) in program.patterns().iter().zip(0..) {
            if !pattern.is_part && !played.contains(&number) {
                let message = format!("nothing plays the pattern \"{}\"", pattern.name);
                self.found.insert(pattern.offset, message);
            }
        }
        let tried = BTreeSet::from_iter(program.states.iter().filter_map(|state| state.first));
        let untried = program.shared.iter().zip(0..).filter(|it| !tried.contains(&it.1));
        for rule in untried.filter_map(|(rules, _)| rules.first()) {
            self.found
                .insert(rule.offset, "no state tries these rules; name them in its `first`".into());
        }
        for (net, _) in program.nets().iter().zip(0..).filter(|it| !run.contains(&it.1)) {
            self.found.insert(net.offset, format!("nothing runs the net \"{}\"", net.name));
        }
    }
}
