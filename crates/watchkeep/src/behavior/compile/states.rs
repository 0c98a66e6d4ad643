//! Compiles states, and works out how they are nested.

use smallvec::SmallVec;

use super::names::Compiler;
use super::value::{Entry, Value};
use crate::behavior::program::{MAX_NESTING, Rule, State};
use crate::behavior::vocabulary::Aspect;
use crate::behavior::vocabulary::settings::STATE;
use crate::names::{Id, Namespace, StateId};

impl Compiler {
    pub fn states(
        &mut self,
        entries: &[Entry<'_>],
        file_speed: u32,
        shared: &[Vec<Rule>],
    ) -> Vec<State> {
        let tables =
            Vec::from_iter(entries.iter().map(|(_, table)| table.fields_or_list(5, &STATE)));
        let parents =
            Vec::from_iter(tables.iter().map(|&[.., parent, _]| (parent, self.state(parent))));
        let shared_waits = Vec::from_iter(shared.iter().map(|rules| longest_wait(rules)));
        let settings =
            Vec::from_iter(tables.iter().map(|table| (table[0].flag(), table[2].unsigned())));

        let mut states = Vec::new();
        for (((name, _), table), id) in entries.iter().zip(&tables).zip((0..).map(Id)) {
            let &[_, first, _, on_entry, rules, on_exit, _, initial] = table;
            let (first, rules) = (self.find(Namespace::SharedRules, first), self.rules(rules));
            let chain = self.chain(id, &parents);
            // A state inherits these from the nearest ancestor that gives them.
            let settings = chain.iter().rev().map(|state| settings[state.index()]);
            let is_child = |child: &StateId| {
                let message = "`initial` must name a state whose `parent` is this one";
                initial.check(parents[child.index()].1 == Some(id), message)
            };
            states.push(State {
                offset: name.offset,
                remembers: settings.clone().find_map(|it| it.0).unwrap_or(true),
                speed: settings.clone().find_map(|it| it.1).unwrap_or(file_speed),
                longest_wait: longest_wait(&rules)
                    .max(first.map_or(0, |it| shared_waits[usize::from(it)])),
                chain,
                initial: self.state(initial).filter(is_child),
                on_entry: self.actions(on_entry),
                on_exit: self.actions(on_exit),
                first,
                rules,
            });
        }
        states
    }

    pub fn state(&self, name: Value<'_>) -> Option<StateId> {
        self.find(Namespace::State, name).map(Id)
    }

    /// The state's ancestors, the outermost first, and then itself.
    fn chain(
        &self,
        state: StateId,
        parents: &[(Value<'_>, Option<StateId>)],
    ) -> SmallVec<[StateId; MAX_NESTING]> {
        let (mut chain, value) = (vec![state], parents[state.index()].0);
        while let Some(parent) = parents[chain[chain.len() - 1].index()].1 {
            if chain.contains(&parent) {
                // Only the first state of the circle reports it.
                if parent == state && chain.iter().min() == Some(&state) {
                    let names =
                        Vec::from_iter(chain.iter().chain([&state]).map(|&it| &*self.names[it]));
                    let circle = names.join("\" is in \"");
                    value.error::<()>(format!("these parents go in a circle: \"{circle}\""));
                }
                return SmallVec::from_elem(state, 1);
            }
            chain.push(parent);
        }
        value.check(
            chain.len() <= MAX_NESTING,
            &format!("states may be nested at most {MAX_NESTING} deep"),
        );
        chain.into_iter().rev().collect()
    }
}

fn longest_wait(rules: &[Rule]) -> u32 {
    let conditions = rules.iter().flat_map(|rule| &rule.conditions);
    let waits = conditions.filter(|condition| condition.requires(Aspect::TimeInState));
    waits.map(|condition| condition.min as u32).max().unwrap_or(0)
}
