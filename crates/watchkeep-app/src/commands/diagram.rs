//! `watchkeep diagram`.

use std::io::Write;
use std::process::ExitCode;

use serde_json::json;

use crate::cli::{DiagramArgs, DiagramFormat};
use crate::failure::Failure;
use crate::output::{self, printable};
use crate::source;

pub fn run(args: &DiagramArgs) -> Result<ExitCode, Failure> {
    let behavior = source::behavior(&args.behavior)?;
    let diagram = match args.format {
        DiagramFormat::Graphviz => behavior.to_graphviz(),
        DiagramFormat::Mermaid => behavior.to_mermaid(),
    };
    if args.common.json {
        output::print_json(&json!({ "diagram": diagram }))?;
    } else {
        let mut out = output::stdout();
        diagram.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        out.flush()?;
    }
    Ok(ExitCode::SUCCESS)
}
