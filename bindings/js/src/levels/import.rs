//! The importer of Tiled and LDtk files.

use js_sys::Function;
use wasm_bindgen::JsValue;
use watchkeep_levels::{
    ImportError, Imported, Importer, LeftOut, MapObject, ObjectShape, PropertyValue, Purpose, Rule,
    RuleCount, WorldLayout,
};

use super::File;
use crate::behavior::call_resolver;
use crate::bridge;
use crate::export::functions;
use crate::failure::{Failure, Result, diagnostic};
use crate::input::{Dictionary, Fields, Input, OneOrMany, from_js};
use crate::output::{camel_case, dictionary, into_js, list, object};
use crate::values::{read_names, write_names};

write_names!(ObjectShape, Purpose);

read_names! {
    WorldLayout: OneMap Floors;
    Purpose: Start Gem Alarm Guard Route Door LockedDoor Key Lamp Creaky Curtain Glass Chest OilLamp
        Disguise Zone Dog Stairs Ladder Teleporter Nothing;
}

functions! {
    import_map(file: File, options: Importer, resolve: Option<Function>) =>
        options.read(&file.0, |path| read_file(resolve.as_ref(), path));
}

fn read_file(resolve: Option<&Function>, path: &str) -> std::result::Result<Vec<u8>, String> {
    let file = call_resolver(resolve.ok_or("no resolve function was given")?, path)?;
    match Input::argument(&file, "file").read() {
        Ok(File(bytes)) => Ok(bytes),
        Err(_) => {
            Err(format!("resolve gave {}, not a string or a Uint8Array", bridge::describe(&file)))
        }
    }
}

fn importer(fields: &mut Fields<'_>) -> Result<Importer> {
    let mut importer = Importer::new();
    for (key, with_rule) in [
        ("walls", Importer::with_walls as fn(Importer, Rule) -> Importer),
        ("floor", Importer::with_floor),
        ("creaky", Importer::with_creaky),
    ] {
        let with_all = |importer, OneOrMany(rules)| Vec::into_iter(rules).fold(importer, with_rule);
        importer = fields.apply(importer, key, with_all)?;
    }
    let importer = fields.apply(importer, "purposes", |importer, Dictionary(purposes)| {
        purposes.into_iter().fold(importer, |it, (name, purpose)| it.with_purpose(name, purpose))
    })?;
    let importer = fields.apply(importer, "subdivision", Importer::with_subdivision)?;
    let importer = fields.apply(importer, "level", |it, name: String| it.with_level(name))?;
    let importer = fields.apply(importer, "worldLayout", Importer::with_world_layout)?;
    let importer = fields.apply(importer, "project", |it, path: String| it.with_project(path))?;
    fields.apply(importer, "fileNames", |it, names: Vec<String>| it.with_file_names(names))
}

from_js! {
    Importer as input => input.record(importer);
    Rule as input => input.read::<String>()?.parse().map_err(|error: ImportError| {
        input.expected(&format!("a rule ({error})"))
    });
}

impl From<ImportError> for Failure {
    fn from(error: ImportError) -> Self {
        let details = object! {
            diagnostics: list(error.position.map(|(line, column)| diagnostic(line, column, &error.message))),
            file: error.file.as_ref(), unresolved: error.unresolved.as_ref(),
            candidates: list(&error.candidates),
        };
        Self::new("import", error, details)
    }
}

fn placed(imported: &Imported) -> JsValue {
    let counts = imported.placed.iter().map(|(it, &count)| (camel_case(&format!("{it:?}")), count));
    dictionary(Vec::from_iter(counts).iter().map(|(name, count)| (name.as_str(), *count)))
}

into_js! {
    Imported as it => object! {
        problems: it.problems(), placed: placed(&it), walls: list(&it.walls), floor: list(&it.floor),
        creaky: list(&it.creaky), objects: list(&it.objects), leftOut: it.left_out, notes: it.notes,
        levelNames: it.level_names, placements: it.placements, level: it.level,
    };
    &RuleCount as it => object! { rule: it.rule.to_string(), cells: it.cells };
    LeftOut as it => object! {
        name: it.name, reason: it.reason, count: it.count, first: it.first, floor: it.floor,
        isTerrain: it.is_terrain,
    };
    &MapObject as it => object! {
        id: &it.id, class: &it.class, name: &it.name, layer: &it.layer, level: &it.level,
        floor: it.floor, purpose: it.purpose, cell: it.cell, position: it.position, shape: it.shape,
        points: list(it.points.iter().copied()), properties: dictionary(it.properties()),
    };
    &PropertyValue as value => match value {
        PropertyValue::Bool(flag) => flag.into_js(),
        PropertyValue::Number(number) => number.into_js(),
        PropertyValue::Text(text) => text.into_js(),
        PropertyValue::List(items) => list(items),
        PropertyValue::Point(at) => object! { type: "point", x: at.x, y: at.y },
        PropertyValue::Reference(id) => object! { type: "reference", id: id },
        PropertyValue::Members(members) => {
            let members = dictionary(members.iter().map(|(name, it)| (name.as_str(), it)));
            object! { type: "members", members: members }
        }
        _ => JsValue::NULL,
    };
}
