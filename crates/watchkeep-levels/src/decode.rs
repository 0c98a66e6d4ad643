//! From a text file's bytes, however it was saved, to a string with `\n` line ends.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::Diagnostic;

/// The largest file that is read: room for the largest level in UTF-16, twice over.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252, and turns every line end into `\n`.
///
/// # Errors
/// The file is larger than [`MAX_FILE_BYTES`], damaged, or not text.
pub fn decode_text(bytes: &[u8]) -> Result<String, Diagnostic> {
    if bytes.len() > MAX_FILE_BYTES {
        let limit = "the file is larger than 64 MiB; a level has at most 4096 × 4096 cells";
        return Err(Diagnostic::error(1, 1, limit));
    }
    // A byte-order mark overrides this guess.
    let guess = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, encoding, damaged) = guess.decode(bytes);
    // DOS tools end a file with Ctrl-Z, and CRLF converted twice has two CRs.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");

    if let Some(offset) = text.find('\0') {
        let cause = "this is not a text file in UTF-8 or UTF-16; save it as plain text in UTF-8";
        return Err(Diagnostic::at_offset(&text, offset, cause));
    }
    if damaged {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let cause = format!("this is not valid {}; save the file again as UTF-8", encoding.name());
        return Err(Diagnostic::at_offset(&text, offset, cause));
    }
    Ok(text)
}
