//! Changes a TOML text so that it says something else, and leaves every other byte as it is.
//!
//! `toml_edit` reads the values and spells new ones. Its own writer is not used, because that
//! gathers dotted keys which the file keeps apart. Each change is a splice at the places that its
//! parser reports.

mod outline;
mod spelling;
mod splice;

use super::{Path, Step, Table, Value};
use outline::Outline;
use splice::Splicer;

/// The text must say `old`. The result says `new`.
pub fn rewritten(text: &str, old: &Value, new: &Value) -> String {
    let lacks_line_end = !text.is_empty() && !text.ends_with('\n');
    let mut splicer = Splicer::new(if lacks_line_end { format!("{text}\n") } else { text.into() });
    patch(&mut splicer, &[], old, new);
    let mut text = splicer.into_text();
    if lacks_line_end && text.ends_with('\n') {
        text.pop();
    }
    text
}

/// The innermost value that is written at each of these byte offsets.
pub fn paths_at(text: &str, offsets: impl Iterator<Item = usize>) -> Vec<Path> {
    let outline = Outline::new(text);
    offsets.map(|offset| outline.path_at(offset)).collect()
}

fn child(path: &[Step], step: Step) -> Path {
    [path, &[step]].concat()
}

fn patch(splicer: &mut Splicer, path: &[Step], old: &Value, new: &Value) {
    match (old, new) {
        _ if old == new => {}
        // A table that only its keys spell out would vanish with the last of them.
        (Value::Table(old), Value::Table(new)) if !new.is_empty() || splicer.has_header(path) => {
            patch_table(splicer, path, old, new)
        }
        (Value::List(old), Value::List(new)) if splicer.can_hold(path, new) => {
            patch_list(splicer, path, old, new)
        }
        _ => splicer.replace(path, new),
    }
}

fn patch_table(splicer: &mut Splicer, path: &[Step], old: &Table, new: &Table) {
    let at = |key: &str| child(path, key.into());
    let removed = Vec::from_iter(old.keys().filter(|&key| !new.contains_key(key)));
    let added = Vec::from_iter(new.keys().filter(|&key| !old.contains_key(key)));
    if let (&[from], &[to]) = (&removed[..], &added[..]) {
        splicer.rename(&at(from), to);
        patch(splicer, &at(to), &old[from], &new[to]);
    } else {
        for key in added {
            let mut later = new.keys().skip_while(|&it| it != key);
            let next = later.find(|&it| old.contains_key(it));
            splicer.add(path, key, &new[key], next.map(String::as_str));
        }
        removed.into_iter().for_each(|key| splicer.remove(&at(key)));
    }
    for (key, value) in new {
        old.get(key).into_iter().for_each(|old| patch(splicer, &at(key), old, value));
    }
}

fn patch_list(splicer: &mut Splicer, path: &[Step], old: &[Value], new: &[Value]) {
    if let Some((from, to)) = moved_item(old, new) {
        let mut swaps = Vec::from_iter(from.min(to)..from.max(to));
        if to < from {
            swaps.reverse();
        }
        return swaps.into_iter().for_each(|index| splicer.swap_with_next(path, index));
    }
    // The text's items before `index` are already those of `new`.
    let (mut rest, mut index) = (old, 0);
    while !rest.is_empty() || index < new.len() {
        let (at, wanted) = (child(path, Step::Index(index)), &new[index..]);
        if rest.len() == wanted.len() || rest.first() == wanted.first() {
            patch(splicer, &at, &rest[0], &wanted[0]);
            (rest, index) = (&rest[1..], index + 1);
        } else if rest.len() > wanted.len() {
            splicer.remove(&at);
            rest = &rest[1..];
        } else {
            splicer.insert(path, index, &wanted[0]);
            index += 1;
        }
    }
}

/// Where an item went from and to, if that is the only difference. Its comments then go with it.
fn moved_item(old: &[Value], new: &[Value]) -> Option<(usize, usize)> {
    (old.len() == new.len()).then_some(())?;
    let differs = |&index: &usize| old[index] != new[index];
    let (first, last) = ((0..old.len()).find(differs)?, (0..old.len()).rfind(differs)?);
    let moves_down = |old: &[Value], new: &[Value]| {
        old[first] == new[last] && old[first + 1..=last] == new[first..last]
    };
    (moves_down(old, new).then_some((first, last)))
        .or(moves_down(new, old).then_some((last, first)))
}
