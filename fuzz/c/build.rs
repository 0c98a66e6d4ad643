//! Compiles `calls.cpp`, with a list of every call in the C interface.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const LISTING: &str = "../../api/c.txt";
const INCLUDE: &str = "../../bindings/c/include";

fn main() -> Result<(), Box<dyn Error>> {
    for path in ["calls.cpp", "arguments.hpp", LISTING, INCLUDE] {
        println!("cargo::rerun-if-changed={path}");
    }
    if env::var_os("CARGO_FEATURE_ENGINE").is_none() {
        return Ok(());
    }
    let listing = fs::read_to_string(LISTING)?;
    let calls = listing.lines().filter_map(|line| line.strip_prefix("WkResult ")?.split_once('('));
    let list: String = calls.map(|(name, _)| format!("call<{name}>,\n")).collect();
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("calls.inc"), list)?;
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .opt_level(0)
        .warnings_into_errors(true)
        .includes([INCLUDE.into(), folder])
        .file("calls.cpp")
        .try_compile("calls")?;
    Ok(())
}
