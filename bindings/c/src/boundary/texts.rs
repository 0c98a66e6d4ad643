//! Text that is lent to C.

use std::collections::HashMap;
use std::ffi::{CString, c_char};
use std::ptr;

/// Keeps one C string for each different text, until it is cleared or dropped.
#[derive(Default)]
pub struct Texts(HashMap<String, CString>);

impl Texts {
    pub fn lend(&mut self, text: &str) -> *const c_char {
        match self.0.get(text) {
            Some(kept) => kept.as_ptr(),
            None => self.0.entry(text.into()).or_insert(c_string(text)).as_ptr(),
        }
    }

    pub fn lend_or_null(&mut self, text: Option<&str>) -> *const c_char {
        text.map_or(ptr::null(), |text| self.lend(text))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// A NUL in the text becomes U+FFFD.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}
