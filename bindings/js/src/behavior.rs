//! Behaviours.

use js_sys::Function;
use wasm_bindgen::JsValue;
use watchkeep::Behavior;

use crate::bridge;
use crate::export::{functions, handle, methods};
use crate::failure::diagnostic;
use crate::input::Finite;
use crate::output::{list, object};

handle!(BehaviorHandle(Behavior));

functions! {
    civilian() => Behavior::civilian();
    companion() => Behavior::companion();
    crow() => Behavior::crow();
    dog() => Behavior::dog();
    guard() => Behavior::guard();
    sentry() => Behavior::sentry();
    soldier() => Behavior::soldier();
    behavior_from_toml(text: String, resolve: Option<Function>) => match resolve {
        Some(resolve) => Behavior::from_toml_with(&text, |name| read_base(&resolve, name)),
        None => Behavior::from_toml(&text),
    };
}

methods! { BehaviorHandle as behavior;
    name() => behavior.name();
    source() => behavior.source();
    bases() => list(behavior.bases().map(|(name, text)| object! { name: name, source: text }));
    states() => list(behavior.states());
    start_state() => behavior.start_state();
    parent_of(state: String) => behavior.parent_of(&state);
    transitions() => list(behavior.transitions().iter().map(|&(from, to)| object! { from: from, to: to }));
    places() => list(behavior.places());
    signals() => list(behavior.signals());
    warnings() => list(behavior.warnings().iter().map(|it| diagnostic(it.line, it.column, &it.message)));
    color_of(state: String) => behavior.color_of(&state);
    graphviz() => behavior.to_graphviz();
    mermaid() => behavior.to_mermaid();
    weights(net: String) => behavior.weights(&net);
    with_weights(net: String, weights: Vec<Finite>) =>
        behavior.with_weights(&net, &Vec::from_iter(weights.iter().map(|weight| weight.0)));
}

fn read_base(resolve: &Function, name: &str) -> Result<String, String> {
    let text = call_resolver(resolve, name)?;
    text.as_string()
        .ok_or_else(|| format!("resolve gave {}, not a string", bridge::describe(&text)))
}

/// Asks the caller's function for a file. The library puts the cause of a failure in its own error.
pub fn call_resolver(resolve: &Function, name: &str) -> Result<JsValue, String> {
    match resolve.call1(&JsValue::UNDEFINED, &name.into()) {
        Ok(file) if file.is_null_or_undefined() => Err("there is no such file".into()),
        Ok(file) => Ok(file),
        Err(thrown) => Err(bridge::message_of(&thrown)),
    }
}
