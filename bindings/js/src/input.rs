//! Reads JavaScript values without coercing them. Each error names the argument at fault.

use std::fmt::{self, Display};

use js_sys::{Array, Function, Object, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

use crate::bridge;
use crate::failure::{Failure, Result};
use crate::output::{Bytes, camel_case, interned};

/// Refuses a sparse array with a huge `length` before it uses up the module's memory.
const MAX_ITEMS: u32 = 1 << 24;

pub trait FromJs: Sized {
    fn from_js(input: Input<'_>) -> Result<Self>;
}

/// Implements [`FromJs`] for several types: `from_js! { Cell as input => expression; }`.
macro_rules! from_js {
    ($($type:ty as $input:ident => $body:expr;)*) => {$(
        impl $crate::input::FromJs for $type {
            fn from_js($input: $crate::input::Input<'_>) -> $crate::failure::Result<Self> {
                $body
            }
        }
    )*};
}
pub(crate) use from_js;

/// Where a value lies in a call's arguments, such as `def.route[2].x`.
#[derive(Clone, Copy)]
enum Path<'a> {
    Argument(&'a str),
    Property(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, u32),
}

impl Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(name) => f.write_str(&camel_case(name)),
            Self::Property(parent, key) => write!(f, "{parent}.{key}"),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

/// A value that has yet to be checked.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub value: &'a JsValue,
    path: Path<'a>,
}

impl<'a> Input<'a> {
    pub fn argument(value: &'a JsValue, name: &'a str) -> Self {
        Self { value, path: Path::Argument(name) }
    }

    pub fn read<T: FromJs>(self) -> Result<T> {
        T::from_js(self)
    }

    /// The error for a value that is not what was `wanted`.
    #[cold]
    pub fn expected(self, wanted: &str) -> Failure {
        let found = bridge::describe(self.value);
        Failure::invalid_argument(format!("{} must be {wanted}, but is {found}", self.path))
    }

    /// Reads an object that may have other properties too, as a sprite has besides `x` and `y`.
    pub fn fields(self, wanted: &str) -> Result<Fields<'a>> {
        match self.value.is_object() && !Array::is_array(self.value) {
            true => Ok(Fields { object: self, known: Vec::new() }),
            false => Err(self.expected(wanted)),
        }
    }

    /// Reads an object of options, and refuses any key that `read` did not ask for.
    pub fn record<T>(self, read: impl FnOnce(&mut Fields<'a>) -> Result<T>) -> Result<T> {
        let mut fields = self.fields("an object")?;
        let value = read(&mut fields)?;
        fields.refuse_unknown_keys()?;
        Ok(value)
    }

    /// Reads one of several strings, and gives its index.
    pub fn choice(self, names: &[&str]) -> Result<usize> {
        let given = self.value.as_string();
        let index = names.iter().position(|name| Some(camel_case(name)) == given);
        index.ok_or_else(|| {
            let quoted = Vec::from_iter(names.iter().map(|it| format!("\"{}\"", camel_case(it))));
            self.expected(&format!("one of {}", quoted.join(", ")))
        })
    }

    pub fn typed_array<T: JsCast>(self, class: &'static str) -> Result<T> {
        match bridge::is_typed_array(self.value, &interned(class)) {
            true => Ok(self.value.clone().unchecked_into()),
            false => Err(self.expected(&format!("a {class}"))),
        }
    }

    fn integer(self, min: f64, max: f64) -> Result<f64> {
        let number = self.value.as_f64().filter(|it| it.fract() == 0.0 && (min..=max).contains(it));
        number.ok_or_else(|| self.expected(&format!("an integer from {min} to {max}")))
    }
}

/// The properties of an object.
pub struct Fields<'a> {
    object: Input<'a>,
    known: Vec<&'static str>,
}

impl Fields<'_> {
    pub fn get<T: FromJs>(&mut self, key: &'static str) -> Result<T> {
        self.allow(key);
        self.peek(key)
    }

    /// As `get`, where unknown keys will not be looked for.
    pub fn peek<T: FromJs>(&self, key: &'static str) -> Result<T> {
        let value = Reflect::get(self.object.value, &interned(key))?;
        Input { value: &value, path: Path::Property(&self.object.path, key) }.read()
    }

    /// Accepts a key that is read elsewhere.
    pub fn allow(&mut self, key: &'static str) {
        self.known.push(key);
    }

    /// Calls a builder's method if the option is given.
    pub fn apply<B, T: FromJs>(
        &mut self,
        builder: B,
        key: &'static str,
        with: impl FnOnce(B, T) -> B,
    ) -> Result<B> {
        Ok(match self.get(key)? {
            Some(value) => with(builder, value),
            None => builder,
        })
    }

    /// Calls a builder's method if the option is `true`.
    pub fn apply_if<B>(&mut self, builder: B, key: &'static str, with: fn(B) -> B) -> Result<B> {
        self.apply(builder, key, |builder, is_on| if is_on { with(builder) } else { builder })
    }

    fn keys(&self) -> impl Iterator<Item = String> + use<> {
        let keys = Object::keys(self.object.value.unchecked_ref::<Object>());
        keys.into_iter().filter_map(|key| key.as_string())
    }

    fn refuse_unknown_keys(&self) -> Result<()> {
        match self.keys().find(|key| !self.known.contains(&key.as_str())) {
            None => Ok(()),
            Some(key) => Err(Failure::invalid_argument(format!(
                "{} has the unknown key {key:?}; its keys are {}",
                self.object.path,
                self.known.join(", ")
            ))),
        }
    }
}

/// A plain object whose keys the caller chooses.
pub struct Dictionary<T>(pub Vec<(String, T)>);

impl<T: FromJs> FromJs for Dictionary<T> {
    fn from_js(input: Input<'_>) -> Result<Self> {
        // A `Map` has no keys of this kind, so it would seem empty.
        if input.value.is_instance_of::<js_sys::Map>() {
            return Err(input.expected("a plain object"));
        }
        let entry = |key: String| {
            let value = Reflect::get(input.value, &key.as_str().into())?;
            let item = Input { value: &value, path: Path::Property(&input.path, &key) }.read()?;
            Ok((key, item))
        };
        input.fields("a plain object")?.keys().map(entry).collect::<Result<_>>().map(Self)
    }
}

/// An array, or a single item that stands for an array of one.
pub struct OneOrMany<T>(pub Vec<T>);

impl<T: FromJs> FromJs for OneOrMany<T> {
    fn from_js(input: Input<'_>) -> Result<Self> {
        Ok(Self(if Array::is_array(input.value) { input.read()? } else { vec![input.read()?] }))
    }
}

impl<T: FromJs> FromJs for Vec<T> {
    fn from_js(input: Input<'_>) -> Result<Self> {
        let array = input.value.dyn_ref::<Array>().ok_or_else(|| input.expected("an array"))?;
        if array.length() > MAX_ITEMS {
            return Err(input.expected(&format!("an array of at most {MAX_ITEMS} items")));
        }
        let item = |index| {
            let value = Reflect::get_u32(array, index)?;
            Input { value: &value, path: Path::Item(&input.path, index) }.read()
        };
        (0..array.length()).map(item).collect()
    }
}

impl<T: FromJs> FromJs for Option<T> {
    fn from_js(input: Input<'_>) -> Result<Self> {
        if input.value.is_null_or_undefined() { Ok(None) } else { input.read().map(Some) }
    }
}

/// A number that is still finite as an `f32`. A plain `f32` may be infinite, for the library to judge.
pub struct Finite(pub f32);

from_js! {
    JsValue as input => Ok(input.value.clone());
    bool as input => input.value.as_bool().ok_or_else(|| input.expected("true or false"));
    String as input => input.value.as_string().ok_or_else(|| input.expected("a string"));
    u8 as input => Ok(input.integer(0.0, u8::MAX.into())? as u8);
    u32 as input => Ok(input.integer(0.0, u32::MAX.into())? as u32);
    i32 as input => Ok(input.integer(i32::MIN.into(), i32::MAX.into())? as i32);
    usize as input => Ok(input.read::<u32>()? as usize);
    u64 as input => match input.value.is_bigint() {
        true => u64::try_from(input.value.clone()).map_err(|_| input.expected("from 0 to 2^64 - 1")),
        false => Ok(input.integer(0.0, js_sys::Number::MAX_SAFE_INTEGER)? as u64),
    };
    f32 as input => {
        let number = input.value.as_f64().filter(|it| !it.is_nan());
        number.map(|it| it as f32).ok_or_else(|| input.expected("a number"))
    };
    Finite as input => {
        let number = input.value.as_f64().map(|it| it as f32).filter(|it| it.is_finite());
        number.map(Finite).ok_or_else(|| input.expected("a finite number"))
    };
    Function as input => input.value.clone().dyn_into().map_err(|_| input.expected("a function"));
    Bytes as input => {
        let array: Uint8Array = input.typed_array("Uint8Array")?;
        // An array whose buffer was transferred is empty, and cannot be copied from.
        Ok(Bytes(if array.length() == 0 { Vec::new() } else { array.to_vec() }))
    };
}
