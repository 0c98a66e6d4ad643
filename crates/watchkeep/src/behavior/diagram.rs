//! A behaviour's states and the rules between them, in two diagram languages.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Behavior;
use super::program::{Program, Rule, Transition};
use crate::names::{Id, StateId};

/// The most rules that an arrow lists, and the most conditions for each.
const MAX_LABELS: usize = 6;

/// The node to which a rule that resumes leads. State charts mark it with an H, for history.
const RESUME: &str = "resume";

/// How one language writes a diagram.
struct Language {
    escape: fn(&str) -> String,
    /// It takes a node's id and its escaped name.
    node: fn(&str, &str) -> String,
    begin_group: fn(&str) -> String,
    end_group: &'static str,
    /// It takes two ids and the lines of a label.
    arrow: fn(&str, &str, &[String]) -> String,
}

impl Behavior {
    /// Its state diagram in Graphviz's DOT language. An arrow has a line for each rule, and a state
    /// is drawn in one box with those nested in it.
    pub fn to_graphviz(&self) -> String {
        let language = Language {
            // Graphviz reads entities in labels, so `&` is escaped too.
            escape: |text| text.replace('&', "&amp;").replace('\\', "\\\\").replace('"', "\\\""),
            node: |id, name| format!("{id} [label=\"{name}\"]"),
            begin_group: |id| format!("subgraph cluster_{id} {{"),
            end_group: "}",
            arrow: |from, to, lines| format!("{from} -> {to} [label=\"{}\"]", lines.join("\\n")),
        };
        let start = format!("start -> s{}", self.program().start.index());
        let header = "digraph {\n    node [shape=box, style=rounded]\n    edge [fontsize=10]\n    start [shape=point]\n";
        language.draw(self.program(), header, &start) + "}\n"
    }

    /// The same as a Mermaid flowchart.
    pub fn to_mermaid(&self) -> String {
        let language = Language {
            // Labels may hold HTML and Markdown, so all that could be either is written as an entity.
            escape: |text| {
                let is_plain = |c: char| c.is_alphanumeric() || " ,.-=".contains(c);
                let escape = |c| if is_plain(c) { c.into() } else { format!("#{};", c as u32) };
                text.chars().map(escape).collect()
            },
            node: |id, name| format!("{id}(\"{name}\")"),
            begin_group: |id| format!("subgraph in_{id} [\" \"]"),
            end_group: "end",
            arrow: |from, to, lines| format!("{from} -->|\"{}\"| {to}", lines.join("<br>")),
        };
        let start = format!("start((\" \")) --> s{}", self.program().start.index());
        language.draw(self.program(), "flowchart TD\n", &start)
    }
}

impl Language {
    fn draw(&self, program: &Program, header: &str, start: &str) -> String {
        let mut text = String::from(header);
        self.draw_children(program, None, &mut text);
        let arrows = arrows(program);
        if arrows.keys().any(|(_, to)| to.is_none()) {
            _ = writeln!(text, "    {}", (self.node)(RESUME, "the interrupted state"));
        }
        _ = writeln!(text, "    {start}");
        for ((from, to), labels) in arrows {
            let labels = Vec::from_iter(labels.iter().map(|label| (self.escape)(label)));
            let to = to.map_or(RESUME.into(), id);
            _ = writeln!(text, "    {}", (self.arrow)(&id(from), &to, &labels));
        }
        text
    }

    fn draw_children(&self, program: &Program, parent: Option<StateId>, text: &mut String) {
        let children = |parent| {
            let states = (0..program.states.len() as u16).map(Id);
            states.filter(move |&state| program[state].ancestors().last().copied() == parent)
        };
        for state in children(parent) {
            let indent = "    ".repeat(program[state].chain.len());
            let node = (self.node)(&id(state), &(self.escape)(&program.names[state]));
            if children(Some(state)).next().is_none() {
                _ = writeln!(text, "{indent}{node}");
            } else {
                _ = writeln!(
                    text,
                    "{indent}{}\n{indent}    {node}",
                    (self.begin_group)(&id(state))
                );
                self.draw_children(program, Some(state), text);
                _ = writeln!(text, "{indent}{}", self.end_group);
            }
        }
    }
}

fn id(state: StateId) -> String {
    format!("s{}", state.index())
}

/// The labels between each two states. `None` is the state that was interrupted.
fn arrows(program: &Program) -> BTreeMap<(StateId, Option<StateId>), Vec<String>> {
    let mut arrows = BTreeMap::<_, Vec<_>>::new();
    for (state, from) in program.states.iter().zip(0..) {
        arrows
            .extend(state.initial.map(|child| ((Id(from), Some(child)), vec!["at first".into()])));
        for rule in program.rules_of(state).filter(|rule| rule.changes_state()) {
            let labels = arrows.entry((Id(from), rule.enter)).or_default();
            match labels.len() {
                ..MAX_LABELS => labels.push(label(rule)),
                MAX_LABELS => labels.push("and more".into()),
                _ => {}
            }
        }
    }
    arrows
}

fn label(rule: &Rule) -> String {
    let terms = rule.conditions.iter().take(MAX_LABELS).map(|it| it.wording.label.as_str());
    let more = (rule.conditions.len() > MAX_LABELS).then_some("and more");
    let always = rule.conditions.is_empty().then_some("always");
    let interrupts = (rule.transition == Transition::Interrupt).then_some("as an interruption");
    Vec::from_iter(terms.chain(more).chain(always).chain(interrupts)).join(", ")
}
