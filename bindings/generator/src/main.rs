//! Writes every file that is generated from the source of `bindings/c`. CI fails if that changes one.
//!
//! `cargo run -p watchkeep-generator`

mod csharp;
mod header;

use std::error::Error;
use std::path::Path;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    header::write(&root)?;
    csharp::write(&root)
}
