//! LDtk's projects, and the choice of a level or a world in one.

mod json;
mod layers;
mod tilesets;

use super::drawing::Drawing;
use super::error::{Outcome, listed, refuse};
use super::files::{Document, Files, from_json, path_of};
use super::world::{self, Member};
use super::{Importer, WorldLayout};
use json::{Definitions, Level, Project, Signs};
use tilesets::Tilesets;

pub(super) fn is_ldtk(text: &str) -> Outcome<bool> {
    let Signs { json_version, defs, px_wid } = from_json(text, text)?;
    Ok(json_version.or(defs).or(px_wid).is_some())
}

struct Entry<'p> {
    level: &'p Level<'p>,
    /// Unless the project is from before there were several worlds.
    world: Option<&'p str>,
    /// With its world's name.
    path: String,
    /// If its world lays its levels out in a row, the axis of the row.
    row: Option<usize>,
}

pub(super) fn read(text: &str, importer: &Importer, files: &mut Files<'_>) -> Outcome<Drawing> {
    let mut project: Project<'_> = from_json(text, text)?;
    if from_json::<Signs>(text, text)?.px_wid.is_some() {
        // A level's own file does without its project, but for the names of values.
        project.levels.push(from_json(text, text)?);
    }
    let (entries, has_worlds) = (entries(&project), project.worlds.len() > 1);
    let name_of = |it: &Entry<'_>| if has_worlds { &it.path } else { &it.level.identifier }.clone();
    let level_names = Vec::from_iter(entries.iter().map(name_of));
    let wanted = importer.level.as_deref();
    let of_that_world = entries.iter().find(|it| importer.layout.is_some() && it.world == wanted);
    let chosen = of_that_world.map_or_else(|| find(&entries, wanted, &level_names), Ok)?;

    let tilesets = Tilesets::of(&project.defs);
    let mut read = |entry: &Entry<'_>| {
        read_level(text, entry, (&project.defs, &tilesets), files)
            .map_err(|error| error.within(format_args!("level \"{}\"", name_of(entry))))
    };
    let (mut drawing, taken) = match importer.layout {
        None => (read(chosen)?, (entries.len() > 1).then(|| (entries.len(), name_of(chosen)))),
        Some(layout) => {
            let levels = Vec::from_iter(entries.iter().filter(|it| it.world == chosen.world));
            let name = chosen.world.filter(|_| has_worlds);
            let title = name.unwrap_or("").replace('_', " ");
            let drawing = Drawing { title, ..read_world(&levels, layout, read)? };
            (drawing, name.map(|name| (project.worlds.len(), name.into())))
        }
    };
    if let Some((count, name)) = taken.filter(|_| wanted.is_none()) {
        let what = if importer.layout.is_some() { "world" } else { "level" };
        drawing
            .notes
            .push(format!("No {what} was named, so the first of {count} was taken: {name}."));
    }
    Ok(Drawing { level_names, ..drawing })
}

fn entries<'p>(project: &'p Project<'p>) -> Vec<Entry<'p>> {
    let worlds =
        project.worlds.iter().map(|it| (Some(&*it.identifier), &it.levels, &it.world_layout));
    let mut entries = Vec::new();
    for (world, levels, layout) in
        [(None, &project.levels, &project.world_layout)].into_iter().chain(worlds)
    {
        let rows = ["LinearHorizontal", "LinearVertical"];
        let row = rows.iter().position(|&row| layout.as_deref() == Some(row));
        let prefix = world.map_or(String::new(), |world| format!("{world:.256}/"));
        entries.extend(levels.iter().map(|level| Entry {
            level,
            world,
            path: format!("{prefix}{}", level.identifier),
            row,
        }));
    }
    entries
}

/// The level with that name, or else the first.
fn find<'e, 'p>(
    entries: &'e [Entry<'p>],
    wanted: Option<&str>,
    names: &[String],
) -> Outcome<&'e Entry<'p>> {
    let Some(name) = wanted else {
        return entries.first().map_or_else(|| refuse("this project has no levels"), Ok);
    };
    let is_wanted = |entry: &&Entry<'_>| name == entry.path || name == entry.level.identifier;
    match Vec::from_iter(entries.iter().filter(is_wanted))[..] {
        [found] => Ok(found),
        [] => {
            let names = listed(names.iter().map(String::as_str));
            refuse(format!("there is no level \"{name}\"; it has {names}"))
        }
        ref found => {
            let paths = listed(found.iter().map(|entry| &*entry.path));
            refuse(format!("\"{name}\" could be any of {paths}"))
        }
    }
}

/// `text` is the project's.
fn read_level(
    text: &str,
    &Entry { level, row, .. }: &Entry<'_>,
    (definitions, tilesets): (&Definitions, &Tilesets<'_>),
    files: &mut Files<'_>,
) -> Outcome<Drawing> {
    let mut drawing = match (level.layer_instances, &level.external_rel_path) {
        (None, Some(reference)) => {
            let path = path_of(reference, "");
            let (Document::Json(text) | Document::Xml(text)) = files.open("level", &path)?;
            from_json(&text, &text)
                .and_then(|level| layers::read(&text, &level, definitions, tilesets))
                .map_err(|error| error.in_file(&path))?
        }
        _ => layers::read(text, level, definitions, tilesets)?,
    };
    if row.is_none() {
        let position = [level.world_x, level.world_y].map(|at| at.unwrap_or(0).into());
        drawing.maps[0].world_offset = position;
    }
    Ok(drawing)
}

fn read_world(
    levels: &[&Entry<'_>],
    layout: WorldLayout,
    mut read: impl FnMut(&Entry<'_>) -> Outcome<Drawing>,
) -> Outcome<Drawing> {
    layout.require_room(levels.len())?;
    let (mut members, mut end_of_row) = (Vec::new(), 0.0);
    for entry in levels {
        let mut drawing = read(entry)?;
        if let Some(axis) = entry.row.filter(|_| layout == WorldLayout::OneMap) {
            let map = &mut drawing.maps[0];
            map.world_offset[axis] = end_of_row;
            end_of_row += map.lattice.size[axis] as f64 * map.lattice.step[axis];
        }
        let depth = entry.level.world_depth.unwrap_or(0);
        members.push(Member { drawing, depth, is_tiled: false });
    }
    let mut drawing = world::join(members, layout)?;
    if end_of_row > 0.0 && levels.len() > 1 {
        drawing.notes.push("Its levels are in a row, and were joined with no gaps.".into());
    }
    Ok(drawing)
}
