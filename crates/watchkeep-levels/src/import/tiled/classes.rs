//! Reads properties, with the classes and enums that a project defines for them.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde_json::Value as Tree;

use super::node::{self, MAX_PARTS, flag, id, is_set, list, text};
use crate::import::error::{Outcome, refuse};
use crate::import::files::{Files, path_of};
use crate::import::properties::{Properties, Value};

/// Classes may hold classes this deep. Tiled does not let one hold itself.
const MAX_DEPTH: usize = 128;

#[derive(Default)]
pub(super) struct Classes {
    /// The project's classes and enums by name, as they are written.
    types: BTreeMap<String, Vec<Tree>>,
    /// The default properties, by the name of the class and what it may be used for.
    defaults: BTreeMap<String, Vec<(Vec<String>, Properties)>>,
    /// How many values have been copied from classes and groups.
    copies: Cell<usize>,
}

type Values = Vec<(String, Value)>;

impl Classes {
    pub fn read(path: &str, files: &mut Files<'_>, notes: &mut Vec<String>) -> Outcome<Self> {
        let path = path_of(path, "");
        let project =
            node::parse(&files.open("project", &path)?).map_err(|error| error.in_file(&path))?;
        let mut types = list(&project, "propertyTypes").to_vec();
        // Before 1.9 the defaults of objects and tiles were in a file of their own.
        let reference = text(&project, "objectTypesFile");
        if !reference.is_empty() {
            let path = path_of(reference, &path);
            match files.open("file of object types", &path) {
                Err(error) if error.unresolved.is_some() => {
                    notes.push(format!("Some classes may lack their defaults, since {error}."));
                }
                document => {
                    let tree = node::parse(&document?).map_err(|error| error.in_file(&path))?;
                    let old = tree.as_array().map_or(list(&tree, "objecttypes"), Vec::as_slice);
                    types.extend_from_slice(old);
                }
            }
        }
        let mut classes = Self::default();
        for definition in &types {
            let name = text(definition, "name").to_owned();
            classes.types.entry(name).or_default().push(definition.clone());
        }
        for class in types.iter().filter(|it| !is_enum(it) && !text(it, "name").is_empty()) {
            let uses = list(class, "useAs").iter().map(id).collect();
            let members = classes.properties(members(class)).map_err(|it| it.in_file(&path))?;
            classes.defaults.entry(text(class, "name").into()).or_default().push((uses, members));
        }
        Ok(classes)
    }

    /// What a class gives to a `map`, `tileset`, `layer`, `tile` or `object`.
    pub fn defaults(&self, class: &str, owner: &str) -> Properties {
        let mut known = self.defaults.get(class).into_iter().flatten();
        let found = known.find(|(uses, _)| uses.is_empty() || uses.iter().any(|it| it == owner));
        found.map(|(_, members)| members.clone()).unwrap_or_default()
    }

    /// The properties of a `map`, `tileset` or `layer`, and then those of its class.
    pub fn with_defaults(&self, node: &Tree, owner: &str) -> Outcome<Properties> {
        let own = self.properties(&node["properties"])?;
        Ok(own.inheriting(&self.defaults(text(node, "class"), owner)))
    }

    /// From a list of named values, or from the table of them that Tiled wrote before 1.2.
    pub fn properties(&self, node: &Tree) -> Outcome<Properties> {
        let mut values = Vec::new();
        self.gather(node, ("", None), 0, &mut values)?;
        Ok(values.into_iter().collect())
    }

    /// The same values in one list, which many objects can share however deep their groups are.
    pub fn flattened(&self, properties: &Properties) -> Outcome<Properties> {
        let copy = |(name, value): (&str, &Value)| {
            self.count_copies(1 + (name.len() + bytes_in(value)) / 128)?;
            Ok((name.to_owned(), value.clone()))
        };
        properties.iter().map(copy).collect()
    }

    /// `class` is that of the value whose members these are, and `prefix` is its name and a dot.
    fn gather(
        &self,
        node: &Tree,
        (prefix, class): (&str, Option<&Tree>),
        depth: usize,
        values: &mut Values,
    ) -> Outcome<()> {
        if depth > MAX_DEPTH {
            return refuse("its classes are nested more than 128 deep, or one holds itself");
        }
        let listed = node.as_array().into_iter().flatten();
        let listed = listed.map(|item| (text(item, "name"), item, value_of(item)));
        // In JSON the members of a class value are a bare table, and only the class has their types.
        let declared = class.and_then(|class| members(class).as_array()).into_iter().flatten();
        let declared = BTreeMap::from_iter(declared.map(|member| (text(member, "name"), member)));
        let tabled = node.as_object().into_iter().flatten().map(|(name, value)| {
            (&**name, declared.get(&**name).copied().unwrap_or(&Tree::Null), value)
        });
        for (name, declaration, value) in listed.chain(tabled) {
            let name = format!("{prefix}{name}");
            if depth > 0 {
                self.count_copies(1 + value.as_str().map_or(0, str::len) / 128)?;
            }
            let kind = text(declaration, "type");
            if kind == "class" || value.is_object() {
                self.gather_members((declaration, value), &format!("{name:.200}."), depth, values)?;
            } else if kind == "list" || value.is_array() {
                let mut items = Vec::new();
                self.gather_items(value, depth, &mut items)?;
                self.count_copies(items.len())?;
                values.push((name, Value::List(items)));
            } else if let Some(value) = self.single(declaration, value) {
                values.push((name, value));
            }
        }
        Ok(())
    }

    /// The members that a class value sets, and then its class's defaults.
    fn gather_members(
        &self,
        (declaration, value): (&Tree, &Tree),
        prefix: &str,
        depth: usize,
        values: &mut Values,
    ) -> Outcome<()> {
        let class = self.type_of(declaration, false);
        self.count_copies(class.map_or(0, |class| list(class, "members").len()))?;
        self.gather(value, (prefix, class), depth + 1, values)?;
        class.map_or(Ok(()), |class| self.gather(members(class), (prefix, None), depth + 1, values))
    }

    /// Lists within the list are joined to it.
    fn gather_items(&self, list: &Tree, depth: usize, items: &mut Vec<Value>) -> Outcome<()> {
        for item in list.as_array().into_iter().flatten() {
            let value = if item.is_object() { value_of(item) } else { item };
            match value {
                _ if text(item, "type") == "class" => {
                    let mut members = Vec::new();
                    self.gather_members((item, value), "", depth, &mut members)?;
                    items.push(Value::Members(members));
                }
                Tree::Array(_) => self.gather_items(value, depth, items)?,
                _ => items.extend(self.single(item, value)),
            }
        }
        Ok(())
    }

    fn single(&self, declaration: &Tree, value: &Tree) -> Option<Value> {
        Some(match (text(declaration, "type"), value) {
            (_, Tree::Null | Tree::Array(_) | Tree::Object(_)) => return None,
            ("bool", _) | (_, Tree::Bool(_)) => {
                Value::Bool(is_set(value) || Value::Text(id(value)).is_true())
            }
            ("object", _) if matches!(&*id(value), "0" | "") => Value::Null,
            ("object", _) => Value::Reference(id(value)),
            ("int", _) if let Some(name) = self.enum_name(declaration, value) => Value::Text(name),
            ("int" | "float", Tree::String(text))
                if let Some(number) = Value::Text(text.clone()).number() =>
            {
                Value::Number(number)
            }
            (_, Tree::String(text)) => Value::Text(text.clone()),
            (_, Tree::Number(number)) => Value::Number(number.as_f64().unwrap_or(0.0)),
        })
    }

    /// For an enum that is stored as a number, what it would be if it were stored as text.
    fn enum_name(&self, declaration: &Tree, value: &Tree) -> Option<String> {
        let (definition, number) =
            (self.type_of(declaration, true)?, id(value).parse::<u32>().ok()?);
        let (names, short) = (list(definition, "values"), |name| format!("{:.64}", id(name)));
        if !flag(definition, "valuesAsFlags") {
            return names.get(number as usize).map(short);
        }
        let set = names.iter().zip(0..u32::BITS).filter(|&(_, bit)| number >> bit & 1 == 1);
        Some(Vec::from_iter(set.map(|(name, _)| short(name))).join(","))
    }

    /// The enum or the class that a property is declared to have. Maps and projects spell the key differently.
    fn type_of(&self, declaration: &Tree, wants_enum: bool) -> Option<&Tree> {
        let names = ["propertytype", "propertyType"].map(|key| text(declaration, key));
        let known = self.types.get(names.into_iter().find(|name| !name.is_empty())?)?;
        known.iter().find(|definition| is_enum(definition) == wants_enum)
    }

    fn count_copies(&self, count: usize) -> Outcome<()> {
        self.copies.set(self.copies.get() + count);
        if self.copies.get() > 2 * MAX_PARTS {
            return refuse("its classes, lists and groups hand down more than 3,000,000 values");
        }
        Ok(())
    }
}

/// Roughly what a copy of the value takes.
fn bytes_in(value: &Value) -> usize {
    match value {
        Value::Text(text) | Value::Reference(text) => text.len(),
        Value::List(items) => items.iter().map(|item| 32 + bytes_in(item)).sum(),
        Value::Members(all) => all.iter().map(|(name, it)| 64 + name.len() + bytes_in(it)).sum(),
        Value::Bool(_) | Value::Number(_) | Value::Point(_) | Value::Null => 0,
    }
}

fn is_enum(definition: &Tree) -> bool {
    text(definition, "type") == "enum"
}

/// The object types of Tiled before 1.9 call them properties.
fn members(class: &Tree) -> &Tree {
    class.get("members").unwrap_or(&class["properties"])
}

/// XML puts the members of a class value in `properties`.
fn value_of(property: &Tree) -> &Tree {
    property.get("properties").unwrap_or(&property["value"])
}
