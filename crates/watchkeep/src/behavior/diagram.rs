//! A behaviour's states and the rules between them, in two diagram languages.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Behavior;
use super::program::{Condition, Fact, Program, Quantity, Rule};
use crate::math::ONE;

/// An arrow lists no more of its rules than this.
const MOST_LABELS: usize = 6;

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
        _ = writeln!(dot, "    start -> s{}", self.program().start);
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
        _ = writeln!(chart, "    start((\" \")) --> s{}", self.program().start);
        for ((from, to), labels) in arrows(self.program()) {
            let label = Vec::from_iter(labels.iter().map(|label| escape(label))).join("<br>");
            _ = writeln!(chart, "    s{from} -->|\"{label}\"| s{to}");
        }
        chart
    }
}

fn arrows(program: &Program) -> BTreeMap<(usize, u16), Vec<String>> {
    let mut arrows = BTreeMap::<_, Vec<_>>::new();
    for (from, state) in program.states.iter().enumerate() {
        for (rule, to) in program.rules_of(state).filter_map(|rule| Some((rule, rule.enter?))) {
            let labels = arrows.entry((from, to)).or_default();
            match labels.len() {
                ..MOST_LABELS => labels.push(label(rule, program)),
                MOST_LABELS => labels.push("and more".into()),
                _ => {}
            }
        }
    }
    arrows
}

fn label(rule: &Rule, program: &Program) -> String {
    let terms = rule.conditions.iter().take(MOST_LABELS).map(|&it| term(it, program));
    let more = (rule.conditions.len() > MOST_LABELS).then(|| "and more".into());
    if rule.conditions.is_empty() {
        "always".into()
    } else {
        Vec::from_iter(terms.chain(more)).join(", ")
    }
}

/// Much as the file has it.
fn term(condition: Condition, program: &Program) -> String {
    match condition {
        Condition::Is(Fact::SeesAnyone, false) => "sees nobody".into(),
        Condition::Is(fact, is_so) => {
            let key = match fact {
                Fact::SeesAnyone => "sees anyone",
                Fact::SeesNear => "sees near",
                Fact::Hears => "hears",
                Fact::HasLead => "has lead",
                Fact::Arrived => "arrived",
                Fact::Stuck => "stuck",
                Fact::NoWay => "no way",
                Fact::InSquad => "in squad",
                Fact::Hunting => "hunting",
                Fact::HasNews => "has news",
                Fact::Playing => "playing",
            };
            format!("{}{key}", if is_so { "" } else { "not " })
        }
        Condition::Compares(quantity, order, bound) => {
            let key = match quantity {
                Quantity::Distance => "distance",
                Quantity::Dx => "dx",
                Quantity::Dy => "dy",
                Quantity::XGap => "x gap",
                Quantity::YGap => "y gap",
                Quantity::Vx => "vx",
                Quantity::Vy => "vy",
                Quantity::X => "x",
                Quantity::Y => "y",
                Quantity::Signal(signal) => &program.signals()[usize::from(signal)],
            };
            let bound = (f64::from(bound) * 100.0 / f64::from(ONE)).round() / 100.0;
            format!("{key} {} {bound}", ["below", "=", "above"][(order as i8 + 1) as usize])
        }
        Condition::HasLevel(level, is_so) => {
            format!("{} {}", if is_so { "at least" } else { "below" }, program.level_name(level))
        }
        Condition::HasRole(role) => format!("role {}", role.map_or("none", |role| role.name())),
        Condition::Plays(pattern) => {
            format!("playing {}", program.patterns()[usize::from(pattern)].name)
        }
        Condition::After(micros) => format!("after {} ms", micros / 1000),
        Condition::Fires(timer) => format!("timer {}", program.timers[usize::from(timer)]),
    }
}
