//! Turns Tiled's XML into the tree that its JSON has, so that one reader serves both.

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use serde_json::{Map, Value};

use crate::diagnostic::Diagnostic;
use crate::import::error::Outcome;

const MAX_DEPTH: usize = 128;

struct Element {
    tag: String,
    fields: Map<String, Value>,
    text: String,
}

/// The root's tag becomes its `type`, as in JSON.
pub(super) fn to_tree(text: &str) -> Outcome<Value> {
    let mut reader = Reader::from_str(text);
    read(&mut reader).map_err(|cause| {
        let offset = if reader.error_position() > 0 {
            reader.error_position()
        } else {
            reader.buffer_position()
        };
        Diagnostic::at_offset(text, offset as usize, cause.to_string()).into()
    })
}

fn read(reader: &mut Reader<&[u8]>) -> Result<Value, Box<dyn std::error::Error>> {
    let mut open = Vec::<Element>::new();
    loop {
        let mut text =
            |more: &str| open.last_mut().into_iter().for_each(|element| element.text += more);
        let closed = match reader.read_event()? {
            Event::Text(more) => {
                text(&more.decode()?);
                None
            }
            Event::CData(more) => {
                text(&more.decode()?);
                None
            }
            Event::GeneralRef(name) => {
                let letter = name.resolve_char_ref()?.map(String::from);
                text(
                    letter.as_deref().or(resolve_predefined_entity(&name.decode()?)).unwrap_or(""),
                );
                None
            }
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err("it is nested more than 128 deep".into());
            }
            Event::Start(start) => {
                open.push(Element::of(&start)?);
                None
            }
            Event::Empty(start) => Some(Element::of(&start)?),
            Event::End(_) => open.pop(),
            Event::Eof => return Err("the file ends too soon".into()),
            _ => None,
        };
        match (closed, open.last_mut()) {
            (Some(child), Some(parent)) => parent.adopt(child),
            (Some(Element { tag, mut fields, .. }), None) => {
                fields.insert("type".into(), tag.into());
                return Ok(fields.into());
            }
            (None, _) => {}
        }
    }
}

impl Element {
    fn of(start: &BytesStart<'_>) -> Result<Self, Box<dyn std::error::Error>> {
        let mut fields = Map::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = quick_xml::escape::unescape(str::from_utf8(&attribute.value)?)?;
            fields
                .insert(str::from_utf8(attribute.key.local_name().as_ref())?.into(), value.into());
        }
        Ok(Self {
            tag: str::from_utf8(start.local_name().as_ref())?.into(),
            fields,
            text: String::new(),
        })
    }

    fn adopt(&mut self, Self { tag, mut fields, text }: Self) {
        match (&*self.tag, &*tag) {
            // One element a cell is only another way to write CSV.
            ("data" | "chunk", "tile") => {
                self.text.push_str(fields.get("gid").and_then(Value::as_str).unwrap_or("0"));
                self.text.push(',');
            }
            ("layer", "data") => {
                self.fields.extend(fields);
                self.fields.insert("data".into(), text.into());
            }
            ("data", "chunk") => {
                fields.insert("data".into(), text.into());
                self.push("chunks", fields);
            }
            ("map" | "group", "layer" | "objectgroup" | "group") => {
                fields
                    .insert("type".into(), if tag == "layer" { "tilelayer" } else { &tag }.into());
                self.push("layers", fields);
            }
            ("properties", "property") => {
                fields.entry("value").or_insert(text.into());
                self.push("properties", fields);
            }
            ("property" | "item", "item") => {
                fields.entry("value").or_insert(text.into());
                self.push("value", fields);
            }
            ("objecttypes", "objecttype") => self.push("objecttypes", fields),
            ("objecttype", "property") => {
                let default = fields.remove("default").unwrap_or_default();
                fields.insert("value".into(), default);
                self.push("properties", fields);
            }
            (_, "properties") => self.fields.extend(fields),
            ("map", "tileset") => self.push("tilesets", fields),
            ("tileset", "tile") => self.push("tiles", fields),
            ("objectgroup", "object") => self.push("objects", fields),
            ("tile", "image") => self
                .fields
                .extend(fields.into_iter().map(|(key, value)| (format!("image{key}"), value))),
            ("object", "polygon" | "polyline") => {
                let points =
                    fields.get("points").and_then(Value::as_str).unwrap_or("").split_whitespace();
                let point = |pair: &str| {
                    pair.split_once(',').map(|(x, y)| serde_json::json!({ "x": x, "y": y }))
                };
                self.fields.insert(tag, points.map(point).collect());
            }
            ("object", "ellipse" | "capsule" | "point") => {
                drop(self.fields.insert(tag, true.into()))
            }
            ("template", _)
            | ("tileset", "tileoffset" | "grid")
            | ("tile", "objectgroup")
            | ("object", "text") => drop(self.fields.insert(tag, fields.into())),
            _ => {}
        }
    }

    fn push(&mut self, list: &str, item: Map<String, Value>) {
        if let Value::Array(list) = self.fields.entry(list).or_insert(Value::Array(Vec::new())) {
            list.push(item.into());
        }
    }
}
