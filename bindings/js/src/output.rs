//! Turns Rust's values into plain JavaScript values. `None` becomes `undefined`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use js_sys::{Array, Object, Reflect, Uint8Array};
use wasm_bindgen::JsValue;

pub trait IntoJs {
    fn into_js(self) -> JsValue;
}

/// Makes an object: `object! { isOpen: link.is_open() }`.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {
        $crate::output::object_of(
            &[$(stringify!($key)),*],
            &[$($crate::output::IntoJs::into_js($value)),*],
        )
    };
}
pub(crate) use object;

/// Implements [`IntoJs`] for several types: `into_js! { Cell as cell => expression; }`.
macro_rules! into_js {
    ($($type:ty as $value:pat => $body:expr;)*) => {$(
        impl $crate::output::IntoJs for $type {
            fn into_js(self) -> wasm_bindgen::JsValue {
                let $value = self;
                $body
            }
        }
    )*};
}
pub(crate) use into_js;

pub fn object_of(keys: &[&'static str], values: &[JsValue]) -> JsValue {
    let object = JsValue::from(Object::new());
    for (key, value) in keys.iter().zip(values) {
        // Setting a property of a new, plain object cannot fail.
        _ = Reflect::set(&object, &interned(key), value);
    }
    object
}

/// An object whose keys come from a file. Even `__proto__` becomes an ordinary property.
pub fn dictionary<'a>(entries: impl IntoIterator<Item = (&'a str, impl IntoJs)>) -> JsValue {
    let pairs = list(entries.into_iter().map(|(key, value)| [key.into(), value.into_js()]));
    Object::from_entries(&pairs).map_or(JsValue::UNDEFINED, JsValue::from)
}

pub fn list(items: impl IntoIterator<Item = impl IntoJs>) -> JsValue {
    items.into_iter().map(IntoJs::into_js).collect::<Array>().into()
}

/// The JavaScript string for a constant. Each is decoded from UTF-8 only once.
pub fn interned(text: &'static str) -> JsValue {
    thread_local! {
        static STRINGS: RefCell<BTreeMap<(*const u8, usize), JsValue>> = RefCell::default();
    }
    STRINGS.with_borrow_mut(|strings| {
        strings.entry((text.as_ptr(), text.len())).or_insert_with(|| text.into()).clone()
    })
}

/// Both `has_radio` and `HasRadio` become `hasRadio`.
pub fn camel_case(name: &str) -> String {
    let mut result = String::with_capacity(name.len());
    for word in name.split('_') {
        let mut letters = word.chars();
        result.extend(letters.next().map(|first| match result.is_empty() {
            true => first.to_ascii_lowercase(),
            false => first.to_ascii_uppercase(),
        }));
        result.extend(letters);
    }
    result
}

/// A tick or a count, as a `number`. Other 64-bit integers become a `bigint`.
pub fn count(value: u64) -> f64 {
    value as f64
}

/// Becomes a `Uint8Array`.
pub struct Bytes(pub Vec<u8>);

into_js! {
    JsValue as value => value;
    () as () => JsValue::UNDEFINED;
    bool as value => value.into();
    u8 as value => value.into();
    i32 as value => value.into();
    u32 as value => value.into();
    usize as value => (value as f64).into();
    u64 as value => value.into();
    u128 as value => value.into();
    f32 as value => value.into();
    f64 as value => value.into();
    &str as text => text.into();
    String as text => text.into();
    &String as text => text.into();
    &Arc<str> as text => (&**text).into();
    Bytes as Bytes(bytes) => Uint8Array::from(&bytes[..]).into();
}

impl<T: IntoJs> IntoJs for Option<T> {
    fn into_js(self) -> JsValue {
        self.map_or(JsValue::UNDEFINED, T::into_js)
    }
}

impl<T: IntoJs> IntoJs for Vec<T> {
    fn into_js(self) -> JsValue {
        list(self)
    }
}

impl<T: IntoJs, const N: usize> IntoJs for [T; N] {
    fn into_js(self) -> JsValue {
        list(self)
    }
}
