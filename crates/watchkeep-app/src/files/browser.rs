//! A page has no folders, so a file goes by the last part of its path. Those that the program writes
//! are kept in `localStorage`. Those that the user uploads are kept apart for as long as the page is
//! open, so that none can hide or replace a stored one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{Blob, Document, HtmlAnchorElement, Storage, Url};

use super::short_name;
use crate::source::DEFAULT_FILE;

const PREFIX: &str = "watchkeep/";

thread_local! {
    static UPLOADS: RefCell<BTreeMap<String, Vec<u8>>> = RefCell::default();
    static READS_UPLOADS: Cell<bool> = const { Cell::new(false) };
}

pub fn document() -> Result<Document, JsValue> {
    web_sys::window().and_then(|window| window.document()).ok_or("there is no page".into())
}

/// Other pages of the same site share the storage. This is a public promise, as is one character
/// for each byte.
fn key_of(path: &Path) -> String {
    format!("{PREFIX}{}", short_name(path))
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("the browser allows the page no storage"))
}

pub fn take_upload(path: &Path, bytes: Vec<u8>) {
    UPLOADS.with_borrow_mut(|uploads| uploads.insert(key_of(path), bytes));
}

pub fn forget_uploads(is_stale: fn(&Path) -> bool) {
    UPLOADS.with_borrow_mut(|uploads| uploads.retain(|key, _| !is_stale(key.as_ref())));
}

/// While `open` runs, paths are those of uploaded files and not of stored ones.
pub fn among_uploads<T>(open: impl FnOnce() -> T) -> T {
    let before = READS_UPLOADS.replace(true);
    let opened = open();
    READS_UPLOADS.set(before);
    opened
}

/// `map.txt` comes first, and then the rest by name.
pub fn stored_levels() -> Vec<PathBuf> {
    let Ok(storage) = storage() else { return Vec::new() };
    let keys = (0..).map_while(|index| storage.key(index).ok()?);
    let names = keys.filter_map(|key| Some(key.strip_prefix(PREFIX)?.to_owned()));
    let is_a_level = |name: &String| {
        name.ends_with(".txt") || !(name.starts_with("progress.json") || name.ends_with(".wksave"))
    };
    let mut names = Vec::from_iter(names.filter(is_a_level));
    names.sort_by_key(|name| (name != DEFAULT_FILE, name.ends_with(".bak"), name.to_lowercase()));
    names.into_iter().map(PathBuf::from).collect()
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let bytes = if READS_UPLOADS.get() {
        UPLOADS.with_borrow(|uploads| uploads.get(&key_of(path)).cloned())
    } else {
        let text = storage().ok().and_then(|storage| storage.get_item(&key_of(path)).ok()?);
        text.map(|text| text.chars().map(|c| c as u8).collect())
    };
    bytes.ok_or(io::ErrorKind::NotFound.into())
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let text = String::from_iter(bytes.iter().copied().map(char::from));
    let stored = storage()?.set_item(&key_of(path), &text);
    stored.map_err(|_| io::Error::other("the browser's storage is full"))
}

/// For a file that the user is to have: it is downloaded, and not stored.
pub fn hand_over(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let download = || -> Result<(), JsValue> {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
        let link: HtmlAnchorElement = document()?.create_element("a")?.unchecked_into();
        link.set_href(&Url::create_object_url_with_blob(&blob)?);
        link.set_download(&short_name(path));
        link.click();
        Ok(())
    };
    download().map_err(|_| io::Error::other("the browser refused the download"))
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
