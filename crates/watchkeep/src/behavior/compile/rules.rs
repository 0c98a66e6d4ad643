//! Compiles rules. A choice by score becomes one rule for each of its options.

use super::conditions::best_score;
use super::errors::nearest;
use super::names::{Compiler, name};
use super::value::{Value, is_empty};
use crate::behavior::net::NetInput;
use crate::behavior::program::{Action, Condition, Rule, Transition};
use crate::behavior::scores::{Choice, Consideration, MAX_OPTIONS, ScoredOption};
use crate::behavior::units::COORDINATE;
use crate::behavior::vocabulary::arguments::{OPTION, RULE, SCORE_PART};
use crate::behavior::vocabulary::{Aspect, CONDITIONS, ConditionEntry, Syntax, condition};
use crate::math::Curve;
use crate::names::{MAX_NAMES, Namespace, StateId};

/// Every option repeats its rule's conditions and actions, so these are limited.
const MAX_SHARED_BY_OPTIONS: usize = 64;
const MAX_CONSIDERATIONS: usize = 64;

fn rule(
    offset: usize,
    conditions: Vec<Condition>,
    actions: Vec<Action>,
    (transition, enter): (Transition, Option<StateId>),
) -> Rule {
    let timer = conditions.iter().find(|it| it.requires(Aspect::Timer)).map(|it| it.id);
    Rule { conditions, timer, actions, enter, transition, offset }
}

pub(super) fn parts_of_score(list: Value<'_>) -> Vec<Value<'_>> {
    let parts = list.list();
    list.check(
        parts.len() <= MAX_CONSIDERATIONS,
        &format!("a score has at most {MAX_CONSIDERATIONS} parts"),
    );
    parts
}

/// For a flag, `from` and `to` may be left out.
pub(super) fn curve(
    table: Value<'_>,
    [from, to, weight]: [Value<'_>; 3],
    is_flag: bool,
) -> Option<Curve> {
    let weight = weight.fixed_or_default();
    let [from, to] = [(from, 0), (to, COORDINATE.scale)].map(|(end, usual)| {
        if is_flag && end.is_absent() { Some(usual) } else { end.required().fixed(COORDINATE) }
    });
    let (from, to) = from.zip(to)?;
    table.check(from != to, "`from` and `to` must differ").then_some(Curve { from, to, weight })
}

/// The conditions that measure a number or a flag, with their indices.
pub(in crate::behavior) fn scored_conditions()
-> impl Iterator<Item = (usize, &'static ConditionEntry)> + Clone {
    CONDITIONS.iter().enumerate().filter(|(_, entry)| {
        matches!(
            entry.syntax,
            Syntax::Comparison { .. } | Syntax::Distance { .. } | Syntax::Flag { .. }
        ) || entry.key == const { CONDITIONS[condition("target_unseen_for")].key }
    })
}

impl Compiler {
    pub fn rules(&mut self, list: Value<'_>) -> Vec<Rule> {
        list.inheritable_list().into_iter().flat_map(|table| self.rule(table)).collect()
    }

    fn rule(&mut self, table: Value<'_>) -> Vec<Rule> {
        let [conditions, actions, enter, interrupt, resume, choose, bonus] =
            table.fields_or_list(3, &RULE);
        let ways = [enter, interrupt, resume, choose].iter().filter(|it| !it.is_absent()).count();
        let has_no_actions = actions.is_absent() || actions.raw().is_some_and(is_empty);
        table.check(!has_no_actions || ways > 0, "this rule does nothing; give it `do` or `enter`");
        let message = "a rule takes only one of `enter`, `interrupt`, `resume` and `choose`";
        table.check(
            [enter, interrupt, resume, choose].iter().filter(|it| it.is_given()).count() < 2,
            message,
        );
        bonus.check(!bonus.is_given() || !choose.is_absent(), "`bonus` belongs with `choose`");
        resume.check(resume.flag() != Some(false), "write `resume = true`, or leave it out");

        let (conditions, actions) = (self.conditions(conditions), self.actions(actions));
        let transition = match () {
            () if choose.is_given() => return self.choice(choose, bonus, &conditions, &actions),
            () if resume.is_given() => (Transition::Resume, None),
            () if interrupt.is_given() => (Transition::Interrupt, self.state(interrupt)),
            () => (Transition::Enter, self.state(enter)),
        };
        vec![rule(table.offset, conditions, actions, transition)]
    }

    fn choice(
        &mut self,
        list: Value<'_>,
        bonus: Value<'_>,
        conditions: &[Condition],
        actions: &[Action],
    ) -> Vec<Rule> {
        let (tables, first_id) = (list.list(), self.choices.len() as u16 * MAX_OPTIONS);
        let limits = [
            (
                (1..=MAX_OPTIONS.into()).contains(&tables.len()),
                format!("a choice has 1 to {MAX_OPTIONS} options"),
            ),
            (
                self.choices.len() < MAX_NAMES,
                format!("a behaviour has at most {MAX_NAMES} choices"),
            ),
            (
                conditions.len().max(actions.len()) <= MAX_SHARED_BY_OPTIONS,
                format!(
                    "a choice has at most {MAX_SHARED_BY_OPTIONS} conditions, and as many actions"
                ),
            ),
        ];
        if !list.raw().is_some_and(|it| it.is_array())
            || !limits.iter().all(|(holds, message)| list.check(*holds, message))
        {
            return Vec::new();
        }
        let (mut options, mut rules) = (Vec::new(), Vec::new());
        // A condition's wording has its label, and two texts that are each about as long.
        let bytes = conditions.iter().map(|it| 512 + 4 * it.wording.label.len()).sum::<usize>();
        for table in tables {
            if self.count_copy(bytes + size_of_val(actions), list).is_none() {
                return Vec::new();
            }
            let [enter, own_conditions, own_actions, base, score] = table.fields(&OPTION);
            let (own_conditions, own_actions) =
                (self.conditions(own_conditions), self.actions(own_actions));
            let considerations =
                parts_of_score(score).into_iter().filter_map(|it| self.consideration(it)).collect();
            let base = base.fixed_or_default();
            let Some(state) = self.state(enter) else { continue };

            let best = best_score(first_id + options.len() as u16, &self.names[state]);
            let all = [conditions, &own_conditions, &[best]].concat();
            rules.push(rule(
                table.offset,
                all,
                [actions, &own_actions].concat(),
                (Transition::Select, Some(state)),
            ));
            options.push(ScoredOption { state, conditions: own_conditions, base, considerations });
        }
        self.choices.push(Choice { options, bonus: bonus.fixed_or_default() });
        rules
    }

    fn consideration(&self, table: Value<'_>) -> Option<Consideration> {
        let [of, from, to, weight] = table.fields(&SCORE_PART);
        let (input, curve) = (self.input(of), curve(table, [from, to, weight], false));
        Some(Consideration { input: input?, curve: curve? })
    }

    /// A signal, the distance to a place, suspicion, or a condition that measures a number or a flag.
    fn input(&self, value: Value<'_>) -> Option<NetInput> {
        let name = name(value)?;
        let named = |kind, index| {
            let names = self.names.of(kind).iter().zip(0..);
            names.map(move |(name, id)| (&**name, NetInput::Condition(index, id)))
        };
        let known = named(Namespace::Signal, const { condition("signal") })
            .chain(named(Namespace::Place, const { condition("distance_to") }))
            .chain([("suspicion", NetInput::Suspicion)])
            .chain(
                scored_conditions()
                    .map(|(index, entry)| (entry.key, NetInput::Condition(index, 0))),
            );
        let found = known.clone().find(|&(key, _)| key == &*name).map(|(_, input)| input);
        found.or_else(|| {
            (!value.errors.is_full()).then_some(())?;
            let guess =
                nearest(&name, known.map(|it| it.0)).map(|it| format!(". Did you mean \"{it}\"?"));
            let kinds =
                "a signal, a place, \"suspicion\", or a condition such as \"target_distance\"";
            value.error(format!(
                "nothing called \"{name}\" can be scored; use {kinds}{}",
                guess.unwrap_or_default()
            ))
        })
    }
}
