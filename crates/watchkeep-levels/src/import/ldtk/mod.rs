//! LDtk's projects, and the choice of a level in one.

mod json;
mod layers;
mod tilesets;

use super::drawing::Drawing;
use super::error::{Outcome, listed, refuse};
use super::files::{Document, Files, from_json, path_of};
use json::{Level, Project, Signs};

pub(super) fn is_ldtk(text: &str) -> Outcome<bool> {
    let Signs { json_version, defs, px_wid } = from_json(text, text)?;
    Ok(json_version.or(defs).or(px_wid).is_some())
}

pub(super) fn read(text: &str, wanted: Option<&str>, files: &mut Files<'_>) -> Outcome<Drawing> {
    let mut project: Project<'_> = from_json(text, text)?;
    if from_json::<Signs>(text, text)?.px_wid.is_some() {
        // A level's own file does without its project, but for the names of values.
        project.levels.push(from_json(text, text)?);
    }
    let has_worlds = project.worlds.len() > 1;
    let in_worlds = project.worlds.iter().flat_map(|world| {
        world.levels.iter().map(move |level| {
            (format!("{:.256}/{}", world.identifier, level.identifier), level, &world.world_layout)
        })
    });
    let plain =
        project.levels.iter().map(|level| (level.identifier.clone(), level, &project.world_layout));
    let levels: Vec<_> = plain.chain(in_worlds).collect();
    let name_of = |(path, level, _): &(String, &Level<'_>, _)| {
        if has_worlds { path.clone() } else { level.identifier.clone() }
    };
    let level_names: Vec<_> = levels.iter().map(name_of).collect();

    let is_wanted = |(path, level, _): &&(String, &Level<'_>, _)| {
        wanted.is_none_or(|name| name == path || name == level.identifier)
    };
    let found: Vec<_> = levels.iter().filter(is_wanted).collect();
    let (name, (_, level, layout)) = match (wanted, &found[..]) {
        (None, [first, ..]) | (Some(_), [first]) => (name_of(first), first),
        (None, []) => return refuse("this project has no levels"),
        (Some(name), []) => {
            return refuse(format!(
                "there is no level \"{name}\"; it has {}",
                listed(level_names.iter().map(String::as_str))
            ));
        }
        (Some(name), _) => {
            return refuse(format!(
                "\"{name}\" could be any of {}",
                listed(found.iter().map(|(path, ..)| &**path))
            ));
        }
    };

    let mut drawing = match (level.layer_instances, &level.external_rel_path) {
        (None, Some(reference)) => {
            let path = path_of(reference, "");
            let (Document::Json(text) | Document::Xml(text)) = files.open("level", &path)?;
            from_json(&text, &text)
                .and_then(|level| layers::read(&text, &level, &project.defs))
                .map_err(|error| error.in_file(&path))?
        }
        _ => layers::read(text, level, &project.defs)
            .map_err(|error| error.within(format_args!("level \"{name}\"")))?,
    };
    if !layout.as_deref().is_some_and(|layout| layout.starts_with("Linear")) {
        drawing.world_offset = [level.world_x, level.world_y].map(|at| at.unwrap_or(0).into());
    }
    if found.len() > 1 {
        drawing.notes.push(format!(
            "No level was named, so the first of {} was taken: {name}.",
            found.len()
        ));
    }
    Ok(Drawing { level_names, ..drawing })
}
