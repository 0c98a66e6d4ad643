//! Finds what is allowed in a behaviour file, but is unlikely to be meant.

mod logic;
mod rules;

use std::collections::{BTreeMap, BTreeSet};

use super::Behavior;
use super::compile::Lines;
use super::program::{Condition, Program, Rule};
use super::vocabulary::Source;
use crate::error::Warning;
use crate::names::{Id, Kind};
use crate::sense::{Senses, Sight};
use logic::{DISTANCE, Prover, is_near};
use rules::{Dead, RuleModel};

const MAX_WARNINGS: usize = 1000;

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
        let warning = |(offset, message)| lines.warning(offset, message);
        found.into_iter().take(MAX_WARNINGS).map(warning).collect()
    }
}

struct Checker<'p> {
    program: &'p Program,
    lines: Lines<'p>,
    prover: Prover,
    /// The warnings by byte offset, so that a shared rule gets only one.
    found: BTreeMap<usize, String>,
}

impl Checker<'_> {
    fn check_rules(&mut self) {
        let program = self.program;
        let mut models: BTreeMap<_, _> =
            program.rules().map(|rule| (rule.offset, RuleModel::of(rule, program))).collect();
        self.check_sources();
        models.retain(|offset, _| !self.found.contains_key(offset));

        let mut live = Vec::new();
        for state in &program.states {
            let mut earlier = Vec::new();
            for model in program.rules_of(state).filter_map(|rule| models.get(&rule.offset)) {
                match model.why_dead(&earlier, &mut self.prover) {
                    Some(why) => self.warn_of_dead_rule(model.rule, why),
                    None => earlier.push(model),
                }
            }
            live.push(earlier);
        }
        let reached = self.check_reach(&live);
        self.check_flips(&live, &reached);
    }

    /// Warns of rules with a condition that needs something which the file lacks.
    fn check_sources(&mut self) {
        let program = self.program;
        let set = BTreeSet::from_iter(program.actions().filter_map(|it| it.name_of(Kind::Timer)));
        let lacks =
            |table: &str, has_it: bool| (!has_it).then(|| format!("the file has no [{table}]"));
        let Senses { sight, hearing } = program.senses;
        let is_out_of_sight = |condition: &Condition, sight: Sight| {
            (condition.index, condition.max) == (DISTANCE.0, i64::MAX)
                && condition.min as u64 > u64::from(sight.max_range()).pow(2)
        };
        let missing = |condition: &Condition| match condition.entry().needs? {
            _ if !condition.is_positive => None,
            Source::Sight if is_near(condition) && sight.is_some_and(|sight| sight.near == 0) => {
                Some("nothing is near until [sight] has a `near`".into())
            }
            Source::Sight if sight.is_some_and(|sight| is_out_of_sight(condition, sight)) => {
                Some("it sees nobody so far off; try `sees = \"nobody\"`".into())
            }
            Source::Sight => lacks("sight", sight.is_some()),
            Source::Hearing => lacks("hearing", hearing.is_some()),
            Source::Memory if sight.is_none() && hearing.is_none() && program.squad.is_none() => {
                Some("a lead comes from [sight] or [hearing], and the file has neither".into())
            }
            Source::Memory => lacks("memory", program.memory.is_some()),
            Source::Squad => lacks("squad", program.squad.is_some()),
            Source::Patterns => lacks("patterns", !program.patterns.is_empty()),
            Source::TimerLength => (!set.contains(&condition.id)).then(|| {
                let name = &program.names.of(Kind::Timer)[usize::from(condition.id)];
                format!("nothing sets the timer \"{name}\"")
            }),
        };
        for rule in program.rules() {
            if let Some(cause) = rule.conditions.iter().find_map(missing) {
                self.found.insert(rule.offset, format!("this rule never applies: {cause}"));
            }
        }
    }

    fn warn_of_dead_rule(&mut self, rule: &Rule, why: Dead) {
        let shadowed =
            |by| format!("this rule is shadowed: whenever it would apply, {by} does first");
        let message = match why {
            Dead::Contradictory => {
                "this rule never applies: its conditions rule each other out".into()
            }
            Dead::Shadowed(Some(by)) => {
                shadowed(format!("the rule on line {}", self.lines.line(by)))
            }
            Dead::Shadowed(None) => shadowed("an earlier one".into()),
        };
        self.found.insert(rule.offset, message);
    }

    /// Returns which states can be reached. `live` lists the rules that can apply in each state.
    fn check_reach(&mut self, live: &[Vec<&RuleModel<'_>>]) -> Vec<bool> {
        let program = self.program;
        let (mut reached, mut open) = (vec![false; live.len()], vec![program.start]);
        while let Some(state) = open.pop().map(Id::index) {
            if !std::mem::replace(&mut reached[state], true) {
                open.extend(BTreeSet::from_iter(live[state].iter().filter_map(|it| it.rule.enter)));
            }
        }
        let entered = BTreeSet::from_iter(program.rules().filter_map(|rule| rule.enter));
        for (state, number) in program.states.iter().zip(0..).filter(|it| !reached[it.1 as usize]) {
            let cause = match entered.contains(&Id(number)) {
                true => "no rule that enters it ever applies",
                false => "no rule enters it",
            };
            let message = format!(
                "the state \"{}\" cannot be reached: {cause}",
                program.names.of(Kind::State)[usize::from(number)]
            );
            self.found.insert(state.offset, message);
        }
        reached
    }

    fn check_flips(&mut self, live: &[Vec<&RuleModel<'_>>], reached: &[bool]) {
        let (states, names) = (&self.program.states, self.program.names.of(Kind::State));
        let exits = |from: usize| {
            let rules = live[from].iter().enumerate();
            rules.filter_map(move |(index, it)| {
                Some((&live[from][..=index], it.rule.enter?.index()))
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
                        let [out, back] = [out, back].map(|it| it[it.len() - 1].rule.offset);
                        let (line, one, other) =
                            (self.lines.line(out.min(back)), &names[one], &names[other]);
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
        let unused = |kind| {
            let used = BTreeSet::from_iter(program.actions().filter_map(|it| it.name_of(kind)));
            let names = program.names.of(kind).iter().enumerate();
            names.filter(move |&(index, _)| !used.contains(&(index as u16)))
        };
        for (index, name) in unused(Kind::Pattern).filter(|it| !program.patterns[it.0].is_part) {
            let message = format!("nothing plays the pattern \"{name}\"");
            self.found.insert(program.patterns[index].offset, message);
        }
        for (index, name) in unused(Kind::Net) {
            self.found
                .insert(program.nets[index].offset, format!("nothing runs the net \"{name}\""));
        }
        let tried = BTreeSet::from_iter(program.states.iter().filter_map(|state| state.first));
        let untried = program.shared.iter().zip(0..).filter(|it| !tried.contains(&it.1));
        for rule in untried.filter_map(|(rules, _)| rules.first()) {
            let message = "no state tries these rules; name them in its `first`";
            self.found.insert(rule.offset, message.into());
        }
    }
}
