//! The states of a behaviour and the arrows between them. It is read from the file's values and not
//! from a compiled behaviour, so that a file with errors still has a chart.

use watchkeep::Behavior;

use super::inheritance::Base;
use super::{Path, Step, Value, wording};

/// Whose rules they are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    State(String),
    Shared(String),
}

impl Owner {
    pub fn name(&self) -> &str {
        let (Self::State(name) | Self::Shared(name)) = self;
        name
    }

    /// The schema's word for it.
    pub fn noun(&self) -> &'static str {
        if matches!(self, Self::State(_)) { "state" } else { "shared list" }
    }

    pub fn path(&self) -> Path {
        let table = if matches!(self, Self::State(_)) { "states" } else { "shared" };
        vec![table.into(), self.name().into()]
    }

    pub fn rules_path(&self) -> Path {
        let mut path = self.path();
        path.extend(matches!(self, Self::State(_)).then(|| "rules".into()));
        path
    }
}

/// A state, or a shared list. A list is drawn once, which saves repeating its arrows for each state.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub owner: Owner,
    /// An index into the nodes. Parents never go in a circle.
    pub parent: Option<usize>,
    /// Whether an agent begins in it, or enters it along with its parent.
    pub is_initial: bool,
    /// The shared list that it tries first.
    pub first: Option<String>,
    /// Whether one of its rules goes back to an interrupted state.
    pub resumes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArrowKind {
    Enter,
    Interrupt,
}

/// All the rules that lead from one node to one state.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    /// That of the first rule.
    pub kind: ArrowKind,
    /// For each rule, the path of the value that names the state.
    pub targets: Vec<Path>,
    /// The conditions of the first rule.
    pub label: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub arrows: Vec<Arrow>,
}

/// The library refuses deeper nesting, and such states are drawn at the top level.
const MAX_NESTING: usize = 8;

impl Graph {
    pub fn of_behavior(behavior: &Behavior) -> Self {
        let values = |text: &str| Value::parse(text).unwrap_or_default();
        let base = Base::new(behavior.bases().map(|(_, text)| values(text)).collect());
        Self::of(&base.merged(&values(behavior.source())))
    }

    pub fn of(file: &Value) -> Self {
        let entries = |key| file.get(key).into_iter().flat_map(Value::entries);
        let states = file.get("states").and_then(Value::table);
        let index_of = |name: &str| states?.get_index_of(name);
        let parent_of = |index: usize| index_of(states?[index].text_of("parent")?);

        let mut graph = Self::default();
        let owners = entries("states").map(|(name, state)| (Owner::State(name.into()), state));
        let lists = entries("shared").map(|(name, list)| (Owner::Shared(name.into()), list));
        for (index, (owner, value)) in owners.chain(lists).enumerate() {
            let is_state = matches!(owner, Owner::State(_));
            let mut chain = std::iter::successors(is_state.then_some(index), |&it| parent_of(it));
            let parent =
                (is_state && chain.nth(MAX_NESTING).is_none()).then(|| parent_of(index)).flatten();
            let initial = parent.and_then(|parent| states?[parent].text_of("initial"));
            let rules = file.at(&owner.rules_path()).map_or(&[][..], Value::items);
            for (rule, number) in rules.iter().zip(0..) {
                let path = [owner.rules_path(), vec![Step::Index(number)]].concat();
                for (kind, target, label) in ways_out(rule) {
                    let to = rule.at(&target).and_then(Value::text).and_then(index_of);
                    let targets = vec![[path.clone(), target].concat()];
                    graph.add(to.map(|to| Arrow { from: index, to, kind, targets, label }));
                }
            }
            graph.nodes.push(Node {
                is_initial: is_state
                    && [file.text_of("start"), initial].contains(&Some(owner.name())),
                first: value.text_of("first").map(String::from),
                resumes: rules.iter().any(|rule| rule.get("resume").is_some()),
                owner,
                parent,
            });
        }
        graph
    }

    fn add(&mut self, arrow: Option<Arrow>) {
        let Some(arrow) = arrow else { return };
        let mut of_this_node = self.arrows.iter_mut().rev().take_while(|it| it.from == arrow.from);
        match of_this_node.find(|it| it.to == arrow.to) {
            Some(known) => known.targets.extend(arrow.targets),
            None => self.arrows.push(arrow),
        }
    }

    pub fn find(&self, owner: &Owner) -> Option<usize> {
        self.nodes.iter().position(|node| node.owner == *owner)
    }

    /// The node, its parent, and so on outward.
    pub fn chain(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(move |&node| self.nodes[node].parent == parent)
    }
}

/// Where in the rule it may name a state, with the label for each such place.
fn ways_out(rule: &Value) -> Vec<(ArrowKind, Path, Vec<String>)> {
    let conditions = wording::conditions(rule);
    let mut ways = vec![
        (ArrowKind::Enter, vec!["enter".into()], conditions.clone()),
        (ArrowKind::Interrupt, vec!["interrupt".into()], conditions.clone()),
    ];
    for (option, index) in rule.get("choose").map_or(&[][..], Value::items).iter().zip(0..) {
        let label = [conditions.clone(), wording::conditions(option), vec!["best score".into()]];
        ways.push((
            ArrowKind::Enter,
            vec!["choose".into(), Step::Index(index), "enter".into()],
            label.concat(),
        ));
    }
    ways
}
