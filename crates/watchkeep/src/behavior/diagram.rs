//! A behaviour's states and the rules between them, in two diagram languages.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Behavior;
use super::program::{Program, Rule};

/// The most rules that an arrow lists, and the most conditions for each.
const MAX_LABELS: usize = 6;

impl Behavior {
    /// Its state diagram in Graphviz's DOT language. An arrow has a line for each rule.
    pub fn to_graphviz(&self) -> String {
        // Graphviz reads entities in labels, so `&` is escaped too.
        let escape =
            |text: &str| text.replace('&', "&amp;").replace('\\', "\\\\").replace('"', "\\\"");
        let mut dot = String::from(
            "digraph {\n    node [shape=box, style=rounded]\n    edge [fontsize=10]\n    start [shape=point]\n",
        );
        for (number, name) in self.states().enumerate() {
            _ = writeln!(dot, "    s{number} [label=\"{}\"]", escape(name));
        }
        _ = writeln!(dot, "    start -> s{}", self.program().start.index());
        for ((from, to), labels) in arrows(self.program()) {
            let label = Vec::from_iter(labels.iter().map(|label| escape(label))).join("\\n");
            _ = writeln!(dot, "    s{from} -> s{to} [label=\"{label}\"]");
        }
        dot + "}\n"
    }

    /// Its state diagram as a Mermaid flowchart. An arrow has a line for each rule.
    pub fn to_mermaid(&self) -> String {
        // Labels may hold HTML and Markdown, so all that could be either is written as an entity.
        let escape = |text: &str| -> String {
            let is_plain = |c: char| c.is_alphanumeric() || " ,.-=".contains(c);
            text.chars()
                .map(|c| if is_plain(c) { c.into() } else { format!("#{};", c as u32) })
                .collect()
        };
        let mut chart = String::from("flowchart TD\n");
        for (number, name) in self.states().enumerate() {
            _ = writeln!(chart, "    s{number}(\"{}\")", escape(name));
        }
        _ = writeln!(chart, "    start((\" \")) --> s{}", self.program().start.index());
        for ((from, to), labels) in arrows(self.program()) {
            let label = Vec::from_iter(labels.iter().map(|label| escape(label))).join("<br>");
            _ = writeln!(chart, "    s{from} -->|\"{label}\"| s{to}");
        }
        chart
    }
}

fn arrows(program: &Program) -> BTreeMap<(usize, usize), Vec<String>> {
    let mut arrows = BTreeMap::<_, Vec<_>>::new();
    for (from, state) in program.states.iter().enumerate() {
        for (rule, to) in program.rules_of(state).filter_map(|rule| Some((rule, rule.enter?))) {
            let labels = arrows.entry((from, to.index())).or_default();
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
    if rule.conditions.is_empty() {
        "always".into()
    } else {
        Vec::from_iter(terms.chain(more)).join(", ")
    }
}
