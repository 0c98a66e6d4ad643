//! `watchkeep generate`.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::json;
use watchkeep_games::generator::generate;
use watchkeep_games::sentry::spell;

use crate::cli::GenerateArgs;
use crate::destination;
use crate::failure::{Failure, UNDECIDED};
use crate::output::{self, note};
use crate::words::counted;

pub fn run(args: &GenerateArgs) -> Result<ExitCode, Failure> {
    args.output.iter().try_for_each(|path| destination::require_a_place_for_a_level(path, &[]))?;
    let bar = output::spinner("Mazes tried");
    let generated = generate(args.common.seed, args.size, args.difficulty, &mut || bar.inc(1));
    drop(bar);
    let Ok((level, moves)) = generated.map_err(|cause| Failure::message(cause).report()) else {
        return Ok(UNDECIDED.into());
    };
    let text = level.to_text();
    if let Some(path) = &args.output {
        destination::write(path, Ok::<_, io::Error>(text.clone().into_bytes()))?;
    }
    if args.common.json {
        output::print_json(
            &json!({ "level": text, "moves": spell(&moves), "turns": moves.len() }),
        )?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut out = output::stdout();
    write!(out, "{}", if args.output.is_none() { &text } else { "" })?;
    out.flush()?;
    note(format_args!(
        "It can be won unseen in {}, and not by walking straight to the gem.",
        counted(moves.len(), "turn")
    ));
    Ok(ExitCode::SUCCESS)
}
