//! Writing to standard output and error, such that text from a file stays text.

use std::fmt;
use std::io::{self, Write};

#[cfg(not(target_family = "wasm"))]
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::{Serialize, Serializer};
use watchkeep::Cell;
use watchkeep_levels::Location;

/// Standard output. It drops colours unless it is a terminal and `NO_COLOR` is unset.
pub fn stdout() -> impl Write {
    io::BufWriter::new(anstream::stdout().lock())
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
pub fn note(line: fmt::Arguments<'_>) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// Control characters, and those that reorder or break the text around them.
fn steers_a_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with everything that could steer a terminal spelled out.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if steers_a_terminal(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut out = stdout();
    write_json(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_string(value)?;
    // JSON itself escapes only the controls below a space.
    for piece in json.split_inclusive(steers_a_terminal) {
        match piece.char_indices().next_back().filter(|&(_, c)| steers_a_terminal(c)) {
            Some((at, c)) => write!(out, "{}\\u{:04x}", &piece[..at], u32::from(c))?,
            None => out.write_all(piece.as_bytes())?,
        }
    }
    Ok(())
}

/// Printable, and broken into lines, with one indent for the first and one for the rest.
#[cfg(not(target_family = "wasm"))]
pub fn wrapped(text: &str, [first, rest]: [&str; 2]) -> String {
    let options = textwrap::Options::new(100).initial_indent(first).subsequent_indent(rest);
    textwrap::fill(&printable(text), options)
}

/// A bar on standard error, if that is a terminal. It goes when it is dropped.
#[cfg(not(target_family = "wasm"))]
pub fn progress_bar(length: u64, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:10} {bar:40} {pos}/{len}");
    let bar = ProgressBar::new(length).with_message(message).with_finish(ProgressFinish::AndClear);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.tick();
    bar
}

/// Likewise, for work whose end is not known.
#[cfg(not(target_family = "wasm"))]
pub fn spinner(message: &'static str) -> ProgressBar {
    let bar = progress_bar(0, message);
    bar.set_style(
        ProgressStyle::with_template("{msg}: {pos}")
            .unwrap_or_else(|_| ProgressStyle::default_spinner()),
    );
    bar
}

/// A path's cost, which is written without a fraction if it has none.
#[derive(Clone, Copy)]
pub struct Cost(pub f64);

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_u64(self.0 as u64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.*}", if self.0.fract() == 0.0 { 0 } else { 3 }, self.0)
    }
}

/// A cell as JSON has it.
pub fn pair(cell: Cell) -> [i32; 2] {
    [cell.x, cell.y]
}

/// As in a level file: `[x, y]` on the ground floor, and `[x, y, floor]` on any other.
pub fn numbers(Location { floor, cell }: Location) -> Vec<i32> {
    pair(cell).into_iter().chain((floor > 0).then_some(floor as i32)).collect()
}

pub fn as_numbers<S: serde::Serializer>(at: &Location, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(numbers(*at))
}
