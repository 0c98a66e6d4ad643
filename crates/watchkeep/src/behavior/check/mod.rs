//! Finds what is allowed in a behaviour file, but is unlikely to be meant.

mod logic;
mod rules;
mod spelling;

use std::collections::{BTreeMap, BTreeSet};

use super::Behavior;
use super::program::{Condition, Program, Transition};
use super::source::Lines;
use super::vocabulary::Source;
use crate::error::Warning;
use crate::names::{Id, Namespace, StateId};
use crate::sense::{Senses, Sight};
use logic::{DISTANCE, Prover, is_near};
use rules::{Dead, RuleModel};

const MAX_WARNINGS: usize = 1000;

impl Behavior {
    /// What is probably a mistake, in the order of the file: states that cannot be reached, rules
    /// that never apply, rules that restart a state or flip between two for ever, misspelt kinds and
    /// tasks, and patterns, nets, positions and shared rules that nothing uses. It lists up to 1,000, and later releases may find more kinds.
    ///
    /// ```
    /// let warnings = watchkeep::Behavior::crow().warnings();
    /// assert!(warnings[0].message.contains("flip"));
    /// ```
    pub fn warnings(&self) -> Vec<Warning> {
        let (program, lines) = (self.program(), self.lines());
        let mut checker = Checker { program, lines, prover: Prover::new(), found: BTreeMap::new() };
        checker.check_rules();
        checker.check_uses();
        checker.found.extend(spelling::misspellings(&program.mentions));
        let Checker { lines, prover, mut found, .. } = checker;
        if prover.is_spent() {
            found.insert(0, "there are too many rules to compare them all".into());
        }
        let warning = |(offset, message)| lines.warning(offset, message);
        found.into_iter().take(MAX_WARNINGS).map(warning).collect()
    }
}

/// A rule that can apply, with the state whose rule it is.
type Tried<'m, 'p> = (StateId, &'m RuleModel<'p>);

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

        // A rule is dead only if it is so in every state that tries it.
        let (mut live, mut dead, mut alive) = (Vec::new(), BTreeMap::new(), BTreeSet::new());
        for active in &program.states {
            let (mut earlier, mut rivals) = (Vec::new(), Vec::new());
            let owners = active.chain.iter().enumerate().filter(|_| active.initial.is_none());
            for (depth, &owner) in owners {
                // After a rule for the active child, one for another child may be passed over.
                let mut may_keep_child = false;
                for model in
                    program.rules_of(&program[owner]).filter_map(|it| models.get(&it.offset))
                {
                    let is_for_child =
                        model.rule.enter.is_some_and(|it| program[it].ancestors().contains(&owner));
                    if model.rule.is_satisfied(depth, active) {
                        may_keep_child |= is_for_child;
                        continue;
                    }
                    match model.why_dead(&rivals, &mut self.prover) {
                        Some(why) => _ = dead.insert(model.rule.offset, why),
                        None => {
                            earlier.push((owner, model));
                            rivals.extend((!(may_keep_child && is_for_child)).then_some(model));
                        }
                    }
                }
                rivals.retain(|rival| !rival.is_about_its_state());
            }
            alive.extend(earlier.iter().map(|(_, model)| model.rule.offset));
            live.push(earlier);
        }
        dead.retain(|offset, _| !alive.contains(offset));
        dead.into_iter().for_each(|(offset, why)| self.warn_of_dead_rule(offset, why));
        let reached = self.check_reach(&live);
        self.check_flips(&live, &reached);
    }

    /// Warns of rules with a condition that needs something which the file lacks.
    fn check_sources(&mut self) {
        let program = self.program;
        let set =
            BTreeSet::from_iter(program.actions().filter_map(|it| it.name_of(Namespace::Timer)));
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
            Source::Tasks => (!program.parts(true).tasks).then(|| "nothing starts a task".into()),
            Source::Memory => lacks("memory", program.memory.is_some()),
            Source::Squad => lacks("squad", program.squad.is_some()),
            Source::Patterns => lacks("patterns", !program.patterns.is_empty()),
            Source::TokenRequest => {
                let mut asked =
                    program.actions().filter(|it| it.is(const { super::action("request_token") }));
                let name = &program.names.of(Namespace::Token)[usize::from(condition.id)];
                (!asked.any(|it| it.id == condition.id))
                    .then(|| format!("nothing asks for the token \"{name}\""))
            }
            Source::TimerLength => (!set.contains(&condition.id)).then(|| {
                let name = &program.names.of(Namespace::Timer)[usize::from(condition.id)];
                format!("nothing sets the timer \"{name}\"")
            }),
        };
        for rule in program.rules() {
            if let Some(cause) = rule.conditions.iter().find_map(missing) {
                self.found.insert(rule.offset, format!("this rule never applies: {cause}"));
            }
        }
        if !program.rules().any(|rule| rule.transition == Transition::Interrupt) {
            let message = "no rule has an `interrupt`, so this one always resumes the first state";
            let resuming = program.rules().filter(|rule| rule.transition == Transition::Resume);
            self.found.extend(resuming.map(|rule| (rule.offset, message.into())));
        }
    }

    fn warn_of_dead_rule(&mut self, offset: usize, why: Dead) {
        let shadowed =
            |by| format!("this rule is shadowed: whenever it would apply, {by} does first");
        let message = match why {
            Dead::Contradictory => {
                "this rule never applies: its conditions rule each other out".into()
            }
            Dead::Shadowed(Some(by)) => shadowed(format!("the rule on {}", self.lines.cite(by))),
            Dead::Shadowed(None) => shadowed("an earlier one".into()),
        };
        self.found.insert(offset, message);
    }

    /// Returns which states can be reached. `live` lists the rules that can apply in each state.
    fn check_reach(&mut self, live: &[Vec<Tried<'_, '_>>]) -> Vec<bool> {
        let program = self.program;
        let (mut reached, mut open) = (vec![false; live.len()], vec![program.start]);
        while let Some(state) = open.pop().map(|state| program.innermost(state).index()) {
            if !std::mem::replace(&mut reached[state], true) {
                open.extend(BTreeSet::from_iter(
                    live[state].iter().filter_map(|it| it.1.rule.enter),
                ));
            }
        }
        let active = program.states.iter().zip(&reached).filter(|(_, is_reached)| **is_reached);
        let around =
            BTreeSet::from_iter(active.flat_map(|(state, _)| &state.chain).map(|it| it.index()));
        let entered = BTreeSet::from_iter(program.rules().filter_map(|rule| rule.enter));
        for (state, number) in
            program.states.iter().zip(0..).filter(|it| !around.contains(&usize::from(it.1)))
        {
            let cause = match entered.contains(&Id(number)) {
                true => "no rule that enters it ever applies",
                false => "no rule enters it",
            };
            let message = format!(
                "the state \"{}\" cannot be reached: {cause}",
                program.names.of(Namespace::State)[usize::from(number)]
            );
            self.found.insert(state.offset, message);
        }
        reached
    }

    fn check_flips(&mut self, live: &[Vec<Tried<'_, '_>>], reached: &[bool]) {
        let (program, names) = (self.program, self.program.names.of(Namespace::State));
        let models =
            Vec::from_iter(live.iter().map(|rules| Vec::from_iter(rules.iter().map(|it| it.1))));
        // Each rule that enters a state: the rules up to it, its own state, and where it leads.
        let exits = |from: usize| {
            let (rules, models) = (live[from].iter().enumerate(), &models[from]);
            rules.filter_map(move |(index, &(owner, model))| {
                Some((
                    (&program.states[from], &models[..=index]),
                    owner,
                    program.innermost(model.rule.enter?).index(),
                ))
            })
        };
        let offset = |(_, rules): rules::Exit<'_, '_>| rules[rules.len() - 1].rule.offset;
        for one in (0..live.len()).filter(|&state| reached[state]) {
            for (out, owner, other) in exits(one).filter(|&(.., other)| other >= one) {
                if !self.prover.spend(live[other].len()) {
                    return;
                } else if other == one {
                    // A state's own rule may be meant to restart it.
                    let is_shared = program[owner].rules.iter().all(|it| it.offset != offset(out));
                    if is_shared && rules::flip([out; 2], program, &mut self.prover) {
                        self.found.entry(offset(out)).or_insert(format!(
                            "while this rule holds, it restarts \"{}\" at every think, and the rules after it never run",
                            names[one]
                        ));
                    }
                    continue;
                }
                // Of one parent's rules for its children, the first that holds keeps its child.
                for (back, ..) in exits(other).filter(|&(_, by, to)| to == one && by != owner) {
                    if rules::flip([out, back], program, &mut self.prover) {
                        let (first, last) =
                            (offset(out).min(offset(back)), offset(out).max(offset(back)));
                        let (line, one, other) =
                            (self.lines.cite(first), &names[one], &names[other]);
                        self.found.entry(last).or_insert(format!(
                            "this rule and the one on {line} can both hold, and then it flips \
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
        for (index, name) in unused(Namespace::Pattern).filter(|it| !program.patterns[it.0].is_part)
        {
            let message = format!("nothing plays the pattern \"{name}\"");
            self.found.insert(program.patterns[index].offset, message);
        }
        for (index, name) in unused(Namespace::Net) {
            self.found
                .insert(program.nets[index].offset, format!("nothing runs the net \"{name}\""));
        }
        for (index, name) in unused(Namespace::Position) {
            self.found.insert(
                program.positions[index].offset,
                format!("nothing takes the position \"{name}\""),
            );
        }
        let tried = BTreeSet::from_iter(program.states.iter().filter_map(|state| state.first));
        let untried = program.shared.iter().zip(0..).filter(|it| !tried.contains(&it.1));
        for rule in untried.filter_map(|(rules, _)| rules.first()) {
            let message = "no state tries these rules; name them in its `first`";
            self.found.insert(rule.offset, message.into());
        }
    }
}
