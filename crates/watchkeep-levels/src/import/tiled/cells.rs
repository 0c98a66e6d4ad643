//! A tile layer's data, in each of its encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use serde_json::Value as Tree;

use crate::import::drawing::EMPTY;
use crate::import::error::{ImportError, Outcome, refuse};
use crate::import::tiles::{FLIP_BITS, ID_BITS};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) fn decode(
    data: &Tree,
    encoding: &str,
    compression: &str,
    [width, height]: [usize; 2],
) -> Outcome<Vec<u32>> {
    let count = width * height;
    let bad = |number: &dyn std::fmt::Display| {
        ImportError::new(format!(
            "its data holds {:.20}, which is no tile's number",
            number.to_string()
        ))
    };
    let ids: Vec<u32> = match (data, encoding) {
        (Tree::Array(ids), _) => {
            // Some exporters write flipped tiles as negative numbers.
            let id = |id: &Tree| {
                id.as_f64()
                    .filter(|id| id.fract() == 0.0 && (-2147483648.0..4294967296.0).contains(id))
            };
            ids.iter()
                .map(|item| id(item).map(|id| id as i64 as u32).ok_or_else(|| bad(item)))
                .collect::<Outcome<_>>()?
        }
        (Tree::String(text), "" | "csv") => {
            let numbers = text.split([',', ' ', '\t', '\n']).filter(|number| !number.is_empty());
            numbers
                .map(|number| number.parse().map_err(|_| bad(&format!("\"{number}\""))))
                .collect::<Outcome<_>>()?
        }
        (Tree::String(text), "base64") => unpack(text, compression, count)?,
        (Tree::String(_), _) => {
            return refuse(format!(
                "its encoding is \"{encoding}\", and Tiled's are csv and base64"
            ));
        }
        _ => return refuse("it has no data"),
    };
    if ids.len() != count {
        return refuse(format!(
            "its data has the wrong length: {} tiles, where {width} × {height} needs {count}",
            ids.len()
        ));
    }
    Ok(ids
        .into_iter()
        .map(|id| if id & ID_BITS == 0 { EMPTY } else { id & (ID_BITS | FLIP_BITS) })
        .collect())
}

/// Never unpacks more than one byte past what so many tiles take.
fn unpack(text: &str, compression: &str, count: usize) -> Outcome<Vec<u32>> {
    let letters: Vec<u8> = text.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
    let packed =
        BASE64.decode(letters).map_err(|_| ImportError::new("its data is not valid base64"))?;
    let damaged = |cause: &dyn std::fmt::Display| {
        ImportError::new(format!("its {compression} data is damaged: {cause}"))
    };
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(&packed[..])
                .map_err(|cause| damaged(&cause))?,
        ),
        _ => {
            return refuse(format!(
                "its compression is \"{compression}\", and Tiled's are zlib, gzip and zstd"
            ));
        }
    };
    let mut bytes = Vec::new();
    reader.take(4 * count as u64 + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    if bytes.len() > 4 * count {
        return refuse(format!(
            "its data has the wrong length: more than the {count} tiles that its size needs"
        ));
    }
    Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
