//! Debug shapes and explanations. `lib/debug.ts` has their types.

use wasm_bindgen::JsValue;
use watchkeep::{
    AgentId, AppliedRule, Cause, Explanation, FailedRule, Glance, NetReading, NetValue, Overlay,
    Shape, Verdict,
};

use crate::export::functions;
use crate::input::from_js;
use crate::output::{camel_case, count, into_js, list, object};
use crate::values::Bounds;

functions! { overlays() => list(Overlay::all()); }

pub struct ShapeOptions {
    pub view: Option<Bounds>,
    pub only: Option<AgentId>,
}

from_js! {
    ShapeOptions as input => input.record(|it| Ok(Self { view: it.get("view")?, only: it.get("only")? }));
}

/// `None` for a kind of shape that the library has gained and this binding has not.
pub fn shape(shape: Shape) -> Option<JsValue> {
    Some(match shape {
        Shape::Line { from, to, color, .. } => {
            object! { type: "line", from: from, to: to, color: color }
        }
        Shape::Rect { min, max, color, .. } => {
            object! { type: "rect", min: min, max: max, color: color }
        }
        Shape::Disc { center, radius, color, .. } => {
            object! { type: "disc", center: center, radius: radius, color: color }
        }
        Shape::Label { at, text, color, .. } => {
            object! { type: "label", at: at, text: text, color: color }
        }
        _ => return None,
    })
}

into_js! {
    Explanation as it => object! {
        summary: it.summary, causes: it.causes, rules: it.rules, glances: it.glances,
        glancesAtAgents: it.glances_at_agents, memories: it.memories, timers: it.timers,
        nets: it.nets,
    };
    Cause as it => object! {
        kind: it.kind, tick: count(it.tick), agent: it.agent, at: it.at, floor: it.floor,
        state: it.state, text: it.text,
    };
    AppliedRule as it => object! { line: it.line, text: it.text };
    FailedRule as it => object! { line: it.line, text: it.text, isActive: it.is_active };
    Glance as it => object! {
        target: it.target, at: it.at, floor: it.floor, verdict: camel_case(it.verdict.name()),
        blockedAt: if let Verdict::Blocked(cell) = it.verdict { Some(cell) } else { None },
        text: it.text,
    };
    NetReading as it => object! { name: it.name, inputs: it.inputs, outputs: it.outputs };
    NetValue as it => object! {
        name: it.name, value: it.value, min: *it.range.start(), max: *it.range.end(),
    };
}
