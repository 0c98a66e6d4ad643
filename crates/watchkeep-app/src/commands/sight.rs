//! `watchkeep sight`.

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use serde::Serialize;
use watchkeep::FieldOfView;
use watchkeep_levels::LevelFloor;

use super::locations::floor_for;
use crate::cli::SightArgs;
use crate::failure::Failure;
use crate::output::{self, pair};
use crate::source::Need;
use crate::terminal::{Frame, print_picture, tile_style};
use crate::words::counted;

/// How many cells are drawn beyond the radius.
const MARGIN: f32 = 8.0;

#[derive(Serialize)]
struct Report {
    visible: Vec<[i32; 2]>,
}

pub fn look(args: &SightArgs) -> Result<ExitCode, Failure> {
    let level = args.import.source(&args.level)?.open_aloud(Need::Terrain)?.level;
    let floor = floor_for("--from", args.from, &level)?;
    let (grid, mut view) = (floor.grid(), FieldOfView::new());
    view.look(grid, args.from.cell, args.radius).map_err(Failure::in_flag("--from"))?;
    if let Some(facing) = args.facing {
        view.look_in_cone(grid, args.from.cell, args.radius, facing, args.angle)
            .map_err(Failure::in_flag("--angle"))?;
    }
    if args.common.json {
        output::print_json(&Report { visible: view.cells().map(pair).collect() })?;
    } else {
        print_for_people(args, floor, &view)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print_for_people(args: &SightArgs, floor: &LevelFloor, view: &FieldOfView) -> io::Result<()> {
    let (mut out, side) = (output::stdout(), (2.0 * (args.radius + MARGIN) + 1.0) as i32);
    let frame =
        Frame::around(floor.grid(), args.from.cell, side.clamp(80, 160), side.clamp(30, 100));
    let lit = AnsiColor::Yellow.on_default();
    print_picture(&mut out, floor.grid(), frame, |cell| match cell {
        _ if cell == args.from.cell => ('a', lit.bold()),
        _ if view.contains(cell) => ('*', lit),
        _ => (floor.tile(cell).symbol(), tile_style(floor.tile(cell))),
    })?;
    let (cells, SightArgs { from, radius, .. }) = (counted(view.cells().count(), "cell"), args);
    writeln!(out, "\nIn sight (*) within {radius} of a {from}: {cells}, with the viewer's own.")?;
    out.flush()
}
