//! What stands between C and the library.

mod failure;
mod objects;
mod pointers;
mod settings;
mod texts;

pub use failure::{Failure, Outcome, WkResult, run};
pub use objects::{Handle, create, destroy};
pub use pointers::{List, give, optional_text, reference, slice, text, writable};
pub use settings::{Settings, init, optional, small};
pub use texts::Texts;

/// Converts between an enum of the library and its copy in C, whose variants have the same names.
/// What C gives is checked, since an `int` there can have any value.
macro_rules! same_variants {
    ($c:ident from $rust:ty { $($variant:ident),* } else $other:ident) => {
        impl From<$rust> for $c {
            fn from(value: $rust) -> Self {
                match value {
                    $(<$rust>::$variant => Self::$variant,)*
                    _ => Self::$other,
                }
            }
        }
    };
    ($c:ident to $rust:ty { $($variant:ident),* }) => {
        impl $c {
            pub unsafe fn check(value: std::mem::MaybeUninit<Self>) -> $crate::boundary::Outcome<$rust> {
                let number = value.as_ptr().cast::<std::ffi::c_int>().read();
                $(if number == Self::$variant as std::ffi::c_int {
                    return Ok(<$rust>::$variant);
                })*
                Err($crate::boundary::Failure::invalid(format!("{number} is no {}", stringify!($c))))
            }
        }
    };
}
pub(crate) use same_variants;
