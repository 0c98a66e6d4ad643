//! Finds kinds and tasks whose names look like misspellings of each other.

use std::collections::BTreeMap;

use crate::behavior::program::Mention;

/// The offset of the first use of each suspect name, and a message. Of two similar names, the one
/// that is used less often is the suspect.
pub(super) fn misspellings(mentions: &[Mention]) -> Vec<(usize, String)> {
    let mut uses = BTreeMap::<_, (usize, usize)>::new();
    for Mention { noun, name, offset } in mentions {
        let (count, first) = uses.entry((*noun, &**name)).or_insert((0, *offset));
        (*count, *first) = (*count + 1, (*first).min(*offset));
    }
    let mut names =
        Vec::from_iter(uses.into_iter().map(|(name, uses)| (uses, name, letters(name.1))));
    names.sort_by_key(|&((count, first), ..)| (std::cmp::Reverse(count), first));
    let suspects =
        names.iter().enumerate().filter_map(|(index, ((_, offset), (noun, name), own))| {
            let mut earlier = names[..index].iter().filter(|(_, other, _)| other.0 == *noun);
            let (_, (_, meant), _) = earlier.find(|(.., other)| are_alike(own, other))?;
            Some((
                *offset,
                format!("the {noun} \"{name}\" looks like a misspelling of \"{meant}\""),
            ))
        });
    suspects.collect()
}

/// In lower case, and without what separates words.
fn letters(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Short words such as "cat" and "rat" are not alike, and nor are "guard1" and "guard2".
fn are_alike(one: &str, other: &str) -> bool {
    let (length, others) = (one.chars().count(), other.chars().count());
    let is_numbered =
        one.trim_end_matches(char::is_numeric) == other.trim_end_matches(char::is_numeric);
    let sorted =
        |word: &str| std::collections::BinaryHeap::from_iter(word.chars()).into_sorted_vec();
    one == other
        || (length.abs_diff(others) <= 1
            && !is_numbered
            && (length.max(others) > 4
                || (length.max(others) == 4 && (length != others || sorted(one) == sorted(other))))
            && strsim::osa_distance(one, other) == 1)
}
