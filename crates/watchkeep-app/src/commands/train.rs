//! `watchkeep train crows`.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::{Map, Value, json};
use watchkeep_games::training::{
    BOUT_SECONDS, Generation, Scores, Style, Survival, TEST_BOUTS, Training,
};

use crate::cli::TrainArgs;
use crate::failure::Failure;
use crate::output::{self, note, printable, progress_bar};
use crate::words::counted;
use crate::{destination, interrupt};

const CHART_SIZE: (usize, usize) = (60, 10);

pub fn crows(args: &TrainArgs) -> Result<ExitCode, Failure> {
    destination::require_a_place_for(&args.output, &[])?;
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0) as usize).build();
    let pool = pool.map_err(|cause| Failure::Message(format!("--threads: {cause}")))?;
    let mut training = Training::new(args.common.seed);
    // Before any time is spent, and without harm to a file that is there.
    if !args.output.exists() {
        destination::write(&args.output, Ok::<_, io::Error>(training.file().into_bytes()))?;
    }

    interrupt::catch();
    let bar = progress_bar(args.generations.into(), "Evolving");
    for _ in 0..args.generations {
        let Generation { best, .. } = pool.install(|| training.advance());
        bar.set_message(format!("Best {best:4.1} s"));
        bar.inc(1);
        if interrupt::has_come() {
            break;
        }
    }
    drop(bar);
    destination::write(&args.output, Ok::<_, io::Error>(training.file().into_bytes()))?;
    let is_cut_short = training.curve().len() < args.generations as usize;
    if is_cut_short {
        let done = counted(training.curve().len(), "generation");
        note(format_args!("Interrupted after {done}. The best so far is kept."));
    }

    let scores = pool.install(|| training.scores());
    if args.common.json {
        print_json(&scores, training.curve(), is_cut_short)?;
    } else {
        print_for_people(&scores, training.curve(), &args.output.display().to_string())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn contenders(scores: &Scores) -> [(&'static str, Survival); 3] {
    [("trained", scores.trained), ("rules", scores.rules), ("constant", scores.constant)]
}

fn print_json(scores: &Scores, curve: &[Generation], is_cut_short: bool) -> io::Result<()> {
    let each = |seconds: &dyn Fn(Survival) -> f64| {
        Map::from_iter(contenders(scores).map(|(name, it)| (name.into(), seconds(it).into())))
    };
    let against =
        |style: Style| (style.name().into(), Value::from(each(&|it| it.0[style as usize])));
    let (vx, vy) = scores.constant_velocity;
    output::print_json(&json!({
        "scores": each(&Survival::mean),
        "by_gunner": Map::from_iter(Style::ALL.map(against)),
        "constant_velocity": [vx, vy],
        "curve": Vec::from_iter(curve.iter().map(|it| json!({ "best": it.best, "mean": it.mean }))),
        "interrupted": is_cut_short,
    }))
}

fn print_for_people(scores: &Scores, curve: &[Generation], file: &str) -> io::Result<()> {
    let mut out = output::stdout();
    print_curve(&mut out, curve)?;
    let bouts = TEST_BOUTS as usize * Style::ALL.len();
    writeln!(
        out,
        "\nSeconds alive, of {BOUT_SECONDS}, in {bouts} bouts that training never saw:\n"
    )?;
    let gunners = Style::ALL.map(|style| format!("{:>9}", style.name())).concat();
    writeln!(out, "{:10}{:>6}{gunners}", "", "all")?;
    for (name, survival) in contenders(scores) {
        let each = survival.0.map(|seconds| format!("{seconds:9.1}")).concat();
        writeln!(out, "{name:10}{:6.1}{each}", survival.mean())?;
    }
    let [rules, constant] =
        [scores.rules, scores.constant].map(|it| scores.trained.mean() / it.mean());
    let quote = if file.contains(' ') { "\"" } else { "" };
    let ((vx, vy), file) = (scores.constant_velocity, printable(file));
    writeln!(
        out,
        "\nIt lives {rules:.2} times as long as the rule-based crow, and {constant:.2} times as long as"
    )?;
    writeln!(out, "the best constant policy (vx = {vx}, vy = {vy}).")?;
    writeln!(out, "Fly against it: watchkeep crows --behavior {quote}{file}{quote}")?;
    out.flush()
}

fn print_curve(out: &mut impl Write, curve: &[Generation]) -> io::Result<()> {
    let (columns, rows) = (CHART_SIZE.0.min(curve.len()), CHART_SIZE.1);
    let top = curve.iter().fold(1.0, |top: f64, it| top.max(it.best).max(it.mean));
    let top = (top / rows as f64).ceil() * rows as f64;
    let row_of = |seconds: f64| (seconds / top * rows as f64).round() as usize;
    writeln!(out, "Seconds alive while it learned: * the champion, . the generation's mean\n")?;
    for row in (1..=rows).rev() {
        let mark = |column: usize| match curve[(column + 1) * curve.len() / columns - 1] {
            Generation { best, .. } if row_of(best) == row => '*',
            Generation { mean, .. } if row_of(mean) == row => '.',
            _ => ' ',
        };
        let line = String::from_iter((0..columns).map(mark));
        writeln!(out, "{:3} |{}", top as usize * row / rows, line.trim_end())?;
    }
    writeln!(out, "    +{} {}", "-".repeat(columns), counted(curve.len(), "generation"))
}
