//! The functions of `lib/bridge.ts`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../bridge.js")]
extern "C" {
    /// Makes a `WatchkeepError`.
    pub fn error(code: &str, message: &str, details: &JsValue) -> JsValue;

    /// Words for a value in an error message.
    pub fn describe(value: &JsValue) -> String;

    /// The message of whatever was thrown.
    #[wasm_bindgen(js_name = messageOf)]
    pub fn message_of(thrown: &JsValue) -> String;

    /// Makes `{ x, y }`.
    pub fn point(x: f64, y: f64) -> JsValue;

    /// Whether the value is a typed array of that class, even one from another frame or sandbox.
    #[wasm_bindgen(js_name = isTypedArray)]
    pub fn is_typed_array(value: &JsValue, class: &JsValue) -> bool;
}
