//! Edits that keep an input well formed, so that it reaches the checks behind the parser.

use std::ops::Range;

use watchkeep::Random;

use crate::cbor::{self, Item};
use crate::envelope::{STREAM, VERSION_2};

/// libFuzzer's own mutation. It takes a buffer, the input's size and the largest size, and gives the
/// new size.
pub type Plain = fn(&mut [u8], usize, usize) -> usize;

/// The ends of the integer types, and of cells, points and ticks.
const EXTREMES: [i128; 12] = [
    0,
    0xff,
    4095,
    0xffff,
    1_000_000,
    1_024_000_000,
    2_048_000_000,
    i32::MAX as i128,
    u32::MAX as i128,
    u32::MAX as i128 - 1,
    (1 << 62) - 1,
    u64::MAX as i128,
];
const FLOATS: [f32; 12] =
    [0.0, -1.0, 0.5, 1e-4, 1e-38, 7.5, 100.0, 4096.0, 1e6, 3e38, f32::INFINITY, f32::NAN];
const NUMERALS: &str = "0 1 2 -1 7 8 64 255 256 1000 4096 4097 65535 65536 100000 1000000 0.5 -0.5 \
    0.001 1e-30 1e9 1e38 1e308 -1e308 2147483647 -2147483648 4294967295 9223372036854775807 nan inf";

struct Mutator {
    random: Random,
    plain: Plain,
}

/// Draws an item. Those that the same tags lead to share a lot, and a second lot decides among them.
#[derive(Default)]
struct Places {
    salt: u64,
    path: Vec<usize>,
    best: Option<([u64; 2], Vec<usize>)>,
}

impl Places {
    fn visit(&mut self, item: &mut Item, index: usize, kind: u64, random: &mut Random) {
        self.path.push(index);
        let lots = [Random::new(self.salt, kind).next_u64(), random.next_u64()];
        if self.best.as_ref().is_none_or(|best| lots > best.0) {
            self.best = Some((lots, self.path.clone()));
        }
        let (is_map, is_list) = (matches!(item, Item::Map(_)), matches!(item, Item::Array(_)));
        let children = item.children();
        for index in (0..children.len()).filter(|index| !is_map || index % 2 == 1) {
            let step = match children[index.saturating_sub(1)] {
                Item::Integer(tag) if is_map => tag as u64,
                _ if is_list => index.min(2) as u64,
                _ => index as u64 % 64,
            };
            self.visit(&mut children[index], index, Random::new(kind, step).next_u64(), random);
        }
        self.path.pop();
    }
}

/// Changes a value, a field or a list in a save or a recording. It returns the new size.
pub fn contents(buffer: &mut [u8], [size, most]: [usize; 2], seed: u32, plain: Plain) -> usize {
    let mut mutator = Mutator { random: Random::new(seed.into(), 0), plain };
    let edited = match &buffer[..size] {
        &[form @ (VERSION_2 | STREAM), ref rest @ ..] if mutator.below(16) > 0 => {
            cbor::decode(rest).map(|mut items| {
                mutator.tree(&mut items);
                [vec![form], cbor::encode(&items)].concat()
            })
        }
        _ => None,
    };
    put(edited, buffer, most).unwrap_or_else(|| plain(buffer, size, most))
}

/// Changes a number, a word or a line in a text. It returns the new size.
pub fn text(buffer: &mut [u8], [size, most]: [usize; 2], seed: u32, plain: Plain) -> usize {
    let mut mutator = Mutator { random: Random::new(seed.into(), 0), plain };
    let edited = mutator.text(&buffer[..size]);
    put(edited, buffer, most).unwrap_or_else(|| plain(buffer, size, most))
}

fn put(edited: Option<Vec<u8>>, buffer: &mut [u8], most: usize) -> Option<usize> {
    let edited = edited.filter(|it| it.len() <= most)?;
    buffer.get_mut(..edited.len())?.copy_from_slice(&edited);
    Some(edited.len())
}

/// The runs of bytes that pass the test.
fn runs(text: &[u8], test: fn(&u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let runs = text.chunk_by(|one, next| test(one) == test(next)).filter_map(|run| {
        end += run.len();
        test(&run[0]).then_some(end - run.len()..end)
    });
    runs.collect()
}

impl Mutator {
    fn below(&mut self, count: usize) -> usize {
        (self.random.next_u64() % count.max(1) as u64) as usize
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.below(options.len())).cloned()
    }

    fn text(&mut self, text: &[u8]) -> Option<Vec<u8>> {
        let (old, new) = match self.below(8) {
            0 | 1 => {
                let numbers = runs(text, |byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'));
                let numerals = Vec::from_iter(NUMERALS.split(' '));
                (self.pick(&numbers)?, self.pick(&numerals)?.as_bytes())
            }
            2 => {
                let words = runs(text, |byte| byte.is_ascii_alphabetic() || *byte == b'_');
                (self.pick(&words)?, &text[self.pick(&words)?])
            }
            3 => {
                let lines = runs(text, |&byte| byte != b'\n');
                let (line, other) = (self.pick(&lines)?, self.pick(&lines)?);
                match self.below(2) {
                    0 => (line, &[][..]),
                    _ => (line.end..line.end, &text[other.start.saturating_sub(1)..other.end]),
                }
            }
            _ => return None,
        };
        Some([&text[..old.start], new, &text[old.end..]].concat())
    }

    /// Any item. Each kind of field is as likely as the next, so a long list hides no lone value.
    fn item<'a>(&mut self, items: &'a mut [Item]) -> Option<&'a mut Item> {
        let mut places = Places { salt: self.random.next_u64(), ..Places::default() };
        for (index, item) in items.iter_mut().enumerate() {
            places.visit(item, index, 0, &mut self.random);
        }
        let (_, path) = places.best?;
        let top = items.get_mut(path[0]);
        path[1..].iter().fold(top, |item, &index| item?.children().get_mut(index))
    }

    fn tree(&mut self, items: &mut Vec<Item>) {
        let donor = self.item(items).map_or(Item::Null, |it| it.clone());
        if items.len() > 1 && self.below(8) == 0 {
            return self.list(items, 1, donor);
        }
        let Some(item) = self.item(items) else { return };
        match item {
            _ if self.below(16) == 0 => *item = donor,
            Item::Null => *item = self.value(donor),
            Item::Flag(flag) => *flag ^= true,
            Item::Integer(number) => *number = self.integer(*number),
            Item::Float(number) => *number = self.pick(&FLOATS).unwrap_or(*number),
            Item::Text(text) => {
                let edited = self.text(text.as_bytes());
                let edited = edited.unwrap_or_else(|| self.bytes(text.as_bytes()));
                *text = String::from_utf8_lossy(&edited).into();
            }
            Item::Bytes(bytes) => *bytes = self.bytes(bytes),
            // A field at its default is not in the file, so only a new entry can change it.
            Item::Map(entries) if self.below(4) > 0 => {
                // Tags are given out in order, so an unused one is mostly near those that are used.
                let near = match entries.get(self.below(entries.len() / 2) * 2) {
                    Some(&Item::Integer(tag)) => tag,
                    _ => 1,
                };
                let reach = self.pick(&[4, 8, 8, 64]).unwrap_or(0);
                let tag = near + self.below(reach) as i128 - 1;
                entries.extend([Item::Integer(tag), self.value(donor)]);
            }
            Item::Map(entries) => self.list(entries, 2, donor),
            Item::Array(items) | Item::Nested(items) => {
                let width = 1 + self.below(2) * self.below(5);
                self.list(items, width, donor);
            }
        }
    }

    /// Removes, repeats or adds `width` items.
    fn list(&mut self, items: &mut Vec<Item>, width: usize, donor: Item) {
        let at = self.below(items.len().div_ceil(width)) * width;
        let part = at..items.len().min(at + width);
        match self.below(8) {
            0 => items.truncate(at),
            1 => items.insert(at, self.value(donor)),
            2 | 3 => drop(items.drain(part)),
            kind => {
                let times = if kind == 4 { self.below(70) } else { 1 };
                let copies = vec![items[part].to_vec(); times].concat();
                let to = self.below(items.len() / width + 1) * width;
                items.splice(to..to, copies);
            }
        }
    }

    fn value(&mut self, donor: Item) -> Item {
        let mut pair = || Item::Array([0, 0].map(|old| Item::Integer(self.integer(old))).into());
        let pair = pair();
        match self.below(8) {
            0 => Item::Flag(true),
            1..=3 => Item::Integer(self.integer(0)),
            4 => pair,
            5 => Item::Array(vec![pair]),
            6 => Item::Array(vec![donor]),
            _ => donor,
        }
    }

    fn integer(&mut self, old: i128) -> i128 {
        match self.below(12) {
            0 => old + 1,
            1 => old - 1,
            2 => self.below(4) as i128,
            3 => self.below(70) as i128,
            4 => old ^ 1 << self.below(32),
            5 => -self.pick(&EXTREMES).unwrap_or(0) - self.below(2) as i128,
            _ => self.pick(&EXTREMES).unwrap_or(0),
        }
    }

    fn bytes(&mut self, old: &[u8]) -> Vec<u8> {
        let most = old.len() + 1 + self.below(8);
        let mut bytes = old.to_vec();
        bytes.resize(most, 0);
        let size = (self.plain)(&mut bytes, old.len(), most);
        bytes.truncate(size);
        bytes
    }
}
