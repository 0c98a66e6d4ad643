//! `watchkeep resume`.

use std::process::ExitCode;

use watchkeep_games::history::Match;

use super::{play, run_crows, run_sentry};
use crate::cli::ResumeArgs;
use crate::failure::Failure;
use crate::source::Source;

pub fn run(args: &ResumeArgs) -> Result<ExitCode, Failure> {
    let (keep, json) = (&args.keep, args.common.json);
    keep.check(&[], Some(&args.file))?;
    let needs_a_run = json || keep.save.is_some() || keep.record.is_some();
    let advice = match (Source::file(&args.file, "")?.saved_game()?, &args.moves, args.ticks) {
        (Match::Sentry(game), Some(moves), _) => {
            return run_sentry::play(game, &run_sentry::moves(moves)?, keep, json);
        }
        (Match::Crows(waves), _, Some(ticks)) => {
            return run_crows::fly(waves, ticks, &args.flight, keep, json);
        }
        (saved, None, None) if !needs_a_run => return play::resume(saved, args.turn),
        (Match::Sentry(_), ..) => "the stealth game, so give --moves",
        (Match::Crows(_), ..) => "the crows game, so give --ticks",
    };
    Err(Failure::Message(format!("{} is a save of {advice}", args.file.display())))
}
