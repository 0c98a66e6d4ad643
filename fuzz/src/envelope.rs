//! Turns a fuzzer's input into a file with valid lengths, packing and checksums, and back.
//!
//! An input's first byte is its form, and the rest are the contents.

use minicbor::Decoder;
use xxhash_rust::xxh3::xxh3_64;

/// The contents of a file of version 1.
pub const VERSION_1: u8 = 1;
/// The contents of a file of version 2.
pub const VERSION_2: u8 = 2;
/// CBOR items. An integer is the next chunk's number, a byte string goes into the file as it is, and
/// anything else is the contents of a chunk.
pub const STREAM: u8 = 3;
/// A whole file, which tests the envelope itself. So does any other form.
pub const RAW: u8 = 0;

const HEADER_BYTES: usize = 28;
const STREAM_HEADER: &[u8] = b"WKEEPSTR\x01\0\0\0";
const CHUNK_MARKER: &[u8] = b"\x89WKc";
const CHUNK_PREFIX_BYTES: usize = 16;
const CHECKSUM_BYTES: usize = 8;

/// The file for an input. `magic` tells a save from a recording.
pub fn wrap(magic: &[u8; 8], input: &[u8]) -> Vec<u8> {
    match input {
        &[version @ (VERSION_1 | VERSION_2), ref plain @ ..] => {
            // One block after another without compression, which is far quicker than a compressor.
            let mut packed = Vec::new();
            for block in plain.chunks(u16::MAX.into()) {
                let length = block.len() as u16;
                packed.extend([&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes()].concat());
                packed.extend(block);
            }
            packed.extend([1, 0, 0, 0xff, 0xff]);
            let lengths = [packed.len(), plain.len()].map(|length| (length as u64).to_le_bytes());
            sealed([magic, &[version, 0, 0, 0][..], lengths.as_flattened(), &packed].concat())
        }
        [STREAM, items @ ..] => stream(items),
        [_, file @ ..] => file.into(),
        [] => Vec::new(),
    }
}

fn stream(items: &[u8]) -> Vec<u8> {
    let (mut file, mut decoder, mut number) = (STREAM_HEADER.to_vec(), Decoder::new(items), 0);
    loop {
        let (start, mut probe) = (decoder.position(), decoder.clone());
        if decoder.skip().is_err() {
            return file;
        } else if let Ok(next) = probe.clone().u64() {
            number = next;
        } else if let Ok(bytes) = probe.bytes() {
            file.extend(bytes);
        } else {
            let contents = &items[start..decoder.position()];
            let length = (contents.len() as u32).to_le_bytes();
            file.extend(sealed([CHUNK_MARKER, &length, &number.to_le_bytes(), contents].concat()));
            number = number.wrapping_add(1);
        }
    }
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// The input for a file that the library wrote. A stream must not have gone round its ring.
pub fn unwrap(file: &[u8]) -> Option<Vec<u8>> {
    let Some(mut chunks) = file.strip_prefix(STREAM_HEADER) else {
        let packed = file.get(HEADER_BYTES..file.len().checked_sub(CHECKSUM_BYTES)?)?;
        let plain = miniz_oxide::inflate::decompress_to_vec(packed).ok()?;
        return Some([&file[8..9], &plain].concat());
    };
    let mut input = vec![STREAM];
    while let Some(length) = chunks.strip_prefix(CHUNK_MARKER).and_then(<[u8]>::first_chunk) {
        let end = CHUNK_PREFIX_BYTES + u32::from_le_bytes(*length) as usize;
        input.extend(chunks.get(CHUNK_PREFIX_BYTES..end)?);
        chunks = chunks.get(end + CHECKSUM_BYTES..)?;
    }
    Some(input)
}
