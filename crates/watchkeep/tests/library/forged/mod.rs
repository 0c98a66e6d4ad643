//! Files that have valid checksums but that no world wrote, and the means to make them.

mod memory;

use minicbor::{Decoder, Encoder};

use crate::support::{contents, with_contents};

/// The tags of a file's outermost record.
const BEHAVIORS: u8 = 1;
const NAMES: u8 = 2;
const WORLD: u8 = 3;
const ATTACHMENT: u8 = 4;
const CALLS: u8 = 6;
const BASES: u8 = 8;
const KEYFRAMES: u8 = 9;

/// The tags of a world.
const AGENTS: u8 = 11;
const SQUADS: u8 = 12;

const EMPTY_RECORD: &[u8] = &[0xbf, 0xff];

fn cbor(value: impl minicbor::Encode<()>) -> Vec<u8> {
    minicbor::to_vec(value).unwrap()
}

fn bytes(bytes: &[u8]) -> Vec<u8> {
    cbor(<&minicbor::bytes::ByteSlice>::from(bytes))
}

fn repeated(item: &[u8], times: usize) -> Vec<u8> {
    let mut head = Encoder::new(Vec::new());
    head.array(times as u64).unwrap();
    [head.into_writer(), item.repeat(times)].concat()
}

/// The items of a list, or the tags and values of a record by turns.
fn items(value: &[u8]) -> Vec<&[u8]> {
    let (mut decoder, is_record) = (Decoder::new(value), value[0] == EMPTY_RECORD[0]);
    if is_record { decoder.map() } else { decoder.array() }.unwrap();
    let mut items = Vec::new();
    while decoder.position() < value.len() - usize::from(is_record) {
        let start = decoder.position();
        decoder.skip().unwrap();
        items.push(&value[start..decoder.position()]);
    }
    items
}

fn field(record: &[u8], tag: u8) -> &[u8] {
    items(record).chunks(2).find(|entry| entry[0] == cbor(tag)).unwrap()[1]
}

fn without(record: &[u8], tag: u8) -> Vec<u8> {
    let items = items(record);
    let kept = items.chunks(2).filter(|entry| entry[0] != cbor(tag)).flatten();
    [&[0xbf][..], &Vec::from_iter(kept.copied()).concat(), &[0xff]].concat()
}

fn with(record: &[u8], tag: u8, value: &[u8]) -> Vec<u8> {
    let record = without(record, tag);
    [&record[..record.len() - 1], &cbor(tag), value, &[0xff]].concat()
}

/// The file with another value in its outermost record.
fn file_with(file: &[u8], tag: u8, value: &[u8]) -> Vec<u8> {
    with_contents(file, &with(&contents(file), tag, value))
}

fn world_of(file: &[u8]) -> Vec<u8> {
    Decoder::new(field(&contents(file), WORLD)).bytes().unwrap().to_vec()
}

/// The file with another value in its world.
fn world_with(file: &[u8], tag: u8, value: &[u8]) -> Vec<u8> {
    file_with(file, WORLD, &bytes(&with(&world_of(file), tag, value)))
}
