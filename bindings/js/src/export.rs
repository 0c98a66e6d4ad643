//! Macros that export calls to JavaScript, with every argument checked by `input`.
//!
//! A call is written `name[handles](arguments) => expression;`. The handles are optional. They are
//! other objects of this module, whose class and lifetime `lib/resource.ts` has checked.

/// Declares the class by which JavaScript holds a Rust value.
macro_rules! handle {
    ($handle:ident($type:ty)) => {
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub struct $handle(pub(crate) $type);

        $crate::output::into_js! { $type as value => $handle(value).into(); }
    };
}
pub(crate) use handle;

macro_rules! functions {
    ($(
        $name:ident $([$($other:ident: $class:ident),*])? ($($arg:ident: $type:ty),*) => $body:expr;
    )*) => {$(
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn $name(
            $($($other: &$class,)*)?
            $($arg: wasm_bindgen::JsValue),*
        ) -> $crate::failure::Result<wasm_bindgen::JsValue> {
            $($(let $other = &$other.0;)*)?
            $(let $arg: $type = $crate::input::Input::argument(&$arg, stringify!($arg)).read()?;)*
            $crate::failure::Reply::reply($body)
        }
    )*};
}
pub(crate) use functions;

/// In each expression, `$this` is the value that the handle holds.
macro_rules! methods {
    ($handle:ident as $this:ident; $(
        $name:ident $([$($other:ident: $class:ident),*])? ($($arg:ident: $type:ty),*) => $body:expr;
    )*) => {
        #[wasm_bindgen::prelude::wasm_bindgen]
        impl $handle {$(
            pub fn $name(
                &mut self,
                $($($other: &$class,)*)?
                $($arg: wasm_bindgen::JsValue),*
            ) -> $crate::failure::Result<wasm_bindgen::JsValue> {
                let $this = &mut self.0;
                $($(let $other = &$other.0;)*)?
                $(let $arg: $type = $crate::input::Input::argument(&$arg, stringify!($arg)).read()?;)*
                $crate::failure::Reply::reply($body)
            }
        )*}
    };
}
pub(crate) use methods;

/// Exports methods of the library as they are.
macro_rules! forward {
    ($handle:ident; $($name:ident($($arg:ident: $type:ty),*);)*) => {
        $crate::export::methods! { $handle as this;
            $($name($($arg: $type),*) => this.$name($($arg),*);)*
        }
    };
}
pub(crate) use forward;
