//! A page has no folders, so a file goes by the last part of its path. Those that the program writes
//! are kept in `localStorage`, and those that the user uploads for as long as the page is open.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{Blob, HtmlAnchorElement, Storage, Url};

use super::short_name;
use crate::browser;

thread_local! {
    static UPLOADS: RefCell<BTreeMap<String, Vec<u8>>> = RefCell::default();
}

/// Other pages of the same site share the storage. This is a public promise, as is one character
/// for each byte.
fn key_of(path: &Path) -> String {
    format!("watchkeep/{}", short_name(path))
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("this browser keeps nothing for the page"))
}

pub fn take_upload(path: &Path, bytes: Vec<u8>) {
    UPLOADS.with_borrow_mut(|uploads| uploads.insert(key_of(path), bytes));
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let stored = || storage().ok()?.get_item(&key_of(path)).ok()?;
    (UPLOADS.with_borrow(|uploads| uploads.get(&key_of(path)).cloned()))
        .or_else(|| Some(stored()?.chars().map(|c| c as u8).collect()))
        .ok_or(io::ErrorKind::NotFound.into())
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let text = String::from_iter(bytes.iter().copied().map(char::from));
    let stored = storage()?.set_item(&key_of(path), &text);
    stored.map_err(|_| io::Error::other("the browser's storage is full"))?;
    UPLOADS.with_borrow_mut(|uploads| uploads.remove(&key_of(path)));
    Ok(())
}

/// For a file that the user is to have: it is downloaded. Only `map.txt`, which the menu offers, takes
/// up storage too, if there is room.
pub fn hand_over(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let download = || -> Result<(), JsValue> {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
        let link: HtmlAnchorElement = browser::document()?.create_element("a")?.unchecked_into();
        link.set_href(&Url::create_object_url_with_blob(&blob)?);
        link.set_download(&short_name(path));
        link.click();
        Ok(())
    };
    download().map_err(|_| io::Error::other("the browser refused the download"))?;
    if short_name(path) != crate::load::DEFAULT_FILE || write(path, bytes).is_err() {
        take_upload(path, bytes.into());
    }
    Ok(())
}

pub fn is_file(path: &Path) -> bool {
    read(path).is_ok()
}

pub(super) fn is_taken(path: &Path) -> bool {
    is_file(path)
}

pub(super) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &read(from)?)
}

pub fn remove(path: &Path) -> io::Result<()> {
    storage()?.remove_item(&key_of(path)).map_err(|_| io::ErrorKind::PermissionDenied.into())
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    key_of(one) == key_of(other)
}

/// A page has no folders, so these are the names of all the wanted uploads, in order.
pub fn nearest(_folder: &Path, is_wanted: fn(&str) -> bool) -> Vec<String> {
    UPLOADS.with_borrow(|uploads| {
        uploads.keys().map(|key| short_name(Path::new(key))).filter(|it| is_wanted(it)).collect()
    })
}
